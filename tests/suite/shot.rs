//! Frames whose pixels can be found by the points that they show.

use glam::DVec3;
use voxelspace::{
    Camera, Edge, Effects, Frame, Model, Object, Renderer, Settings, Terrain, project,
};

pub const WIDTH: usize = 640;
pub const HEIGHT: usize = 480;

/// A frame, and what it was drawn with.
pub struct Shot {
    pub frame: Frame<'static>,
    camera: Camera,
    settings: Settings,
}

impl Shot {
    pub fn new(
        terrain: &Terrain,
        objects: &[Object<&Model>],
        camera: Camera,
        settings: Settings,
    ) -> Self {
        let mut frame = Frame::new(WIDTH, HEIGHT).unwrap().with_depths();
        Renderer::default().render_with(terrain, objects, &camera, &settings, &mut frame).unwrap();
        Self { frame, camera, settings }
    }

    pub fn color(&self, index: usize) -> DVec3 {
        let [_, red, green, blue] = self.frame.pixels()[index].to_be_bytes().map(f64::from);
        DVec3::new(red, green, blue)
    }

    pub fn brightness(&self, index: usize) -> f64 {
        self.color(index).element_sum() / 3.0
    }

    pub fn depth(&self, index: usize) -> f64 {
        self.frame.depths().unwrap()[index].into()
    }

    /// The pixel that a point of the world falls in.
    pub fn index_of(&self, point: [f64; 3]) -> usize {
        let at = project(point, &self.camera, &self.settings, (WIDTH, HEIGHT)).unwrap();
        assert!((0.0..WIDTH as f64).contains(&at.x) && (0.0..HEIGHT as f64).contains(&at.y));
        at.y as usize * WIDTH + at.x as usize
    }

    /// The mean colour of the square that reaches so many pixels from a point.
    pub fn around(&self, point: [f64; 3], reach: usize) -> DVec3 {
        let side = 2 * reach + 1;
        let corner = self.index_of(point) - reach * WIDTH - reach;
        let colors = (0..side * side).map(|n| self.color(corner + n / side * WIDTH + n % side));
        colors.sum::<DVec3>() / (side * side) as f64
    }
}

/// `smooth`, and the effects that `add` turns on.
pub fn smooth_and(add: fn(&mut Effects)) -> Settings {
    let mut settings = Settings::scenic();
    settings.effects = Effects::NONE;
    settings.effects.smooth = true;
    add(&mut settings.effects);
    settings
}

pub fn flat(color: u32) -> Terrain {
    Terrain::new((1024, 1024), &vec![0; 1 << 20], &vec![color; 1 << 20], Edge::Wrap).unwrap()
}
