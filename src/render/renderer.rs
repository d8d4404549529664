//! The renderer: threads and memory that last, and the choice of path for each frame.

use glam::DVec3;

use super::{
    columns::{self, StripMarkers},
    depths::Depth,
    effects::{self, Sprite},
    fan::{self, Fan},
    lens::Lens,
    march::{self, March, Slices, Work},
    pool::Pool,
    scenic::{self, Scene},
    view::{Upright, View},
};
use crate::{
    Camera, Effects, Error, Frame, Object, Settings, Terrain, limits,
    simd::{self, Level, with_simd},
};

/// Draws frames. Keep one: it owns the threads, and reuses its memory from frame to frame.
pub struct Renderer {
    pool: Pool<Scratch>,
    pub(super) simd: (&'static str, Level),
    depths: Vec<Depth>,
    tables: march::Tables,
    fan: Fan,
    sprites: Vec<Sprite>,
    hazes: Vec<u8>,
}

/// One thread's memory.
#[derive(Default)]
struct Scratch {
    slices: Slices,
    strip: StripMarkers,
    scenic: scenic::Scratch,
}

impl Default for Renderer {
    /// A renderer with a thread for each core, up to 16.
    fn default() -> Self {
        Self::spawn(std::thread::available_parallelism().map_or(1, |cores| cores.get().min(16)))
    }
}

impl Renderer {
    /// A renderer with 1 to 256 threads, the caller's included.
    pub fn with_threads(threads: usize) -> Result<Self, Error> {
        limits::check("threads", threads, 1..=256)?;
        Ok(Self::spawn(threads))
    }

    fn spawn(threads: usize) -> Self {
        Self {
            pool: Pool::new(threads),
            simd: simd::levels()[0],
            depths: Vec::new(),
            tables: march::Tables::default(),
            fan: Fan::default(),
            sprites: Vec::new(),
            hazes: Vec::new(),
        }
    }

    /// The threads that render, the caller's included.
    pub fn threads(&self) -> usize {
        self.pool.threads()
    }

    /// The name of the SIMD instructions in use.
    pub fn simd_level(&self) -> &'static str {
        self.simd.0
    }

    /// Fills the frame. Its pixels depend on neither the kernel, the SIMD level nor the threads.
    pub fn render(
        &mut self,
        terrain: &Terrain,
        camera: &Camera,
        settings: &Settings,
        frame: &mut Frame,
    ) -> Result<Work, Error> {
        self.render_with(terrain, &[], camera, settings, frame)
    }

    /// Like [`render`](Self::render), with objects of the caller's own, which do not repeat.
    pub fn render_with(
        &mut self,
        terrain: &Terrain,
        objects: &[Object],
        camera: &Camera,
        settings: &Settings,
        frame: &mut Frame,
    ) -> Result<Work, Error> {
        settings.check()?;
        camera.check()?;
        let lens = Lens::new(camera, settings, frame.size());
        let classic = lens.is_level() && settings.effects == Effects::NONE && objects.is_empty();
        let upright = if classic { Upright::of_level(&lens) } else { fan::upright_screen(&lens) };
        let view = View::new(terrain, camera, settings, lens, upright, &mut self.depths);
        let level = self.simd.1;
        let march = March::new(&view, &mut self.tables, level);
        let (pixels, depths) = frame.layers_mut();

        if classic {
            self.pool.for_each(columns::strips(lens.size, pixels, depths), |own, strip| {
                with_simd!(level, simd => strip.draw(simd, &view, &march, &mut own.slices, &mut own.strip));
            });
        } else {
            self.sprites.clear();
            effects::list_sprites(
                &mut self.sprites,
                &view,
                objects,
                DVec3::new(camera.x, camera.y, camera.z),
            );
            let scene = Scene::new(&view, &self.sprites, &mut self.hazes);
            let with_depths = !(depths.is_empty() && self.sprites.is_empty());
            self.fan.lay_out(&lens, with_depths);
            self.pool.for_each(self.fan.blocks(with_depths), |own, block| {
                with_simd!(level, simd => scene.draw_block(simd, &march, &mut own.slices, &mut own.scenic, block));
            });
            self.pool.for_each(scenic::bands(lens.size[0], pixels, depths), |own, band| {
                with_simd!(level, simd => scene.draw_band(simd, &self.fan, &mut own.scenic, band));
            });
        }

        let mut work = Work::default();
        self.pool.scratches().for_each(|own| work += std::mem::take(&mut own.slices.work));
        Ok(work)
    }
}
