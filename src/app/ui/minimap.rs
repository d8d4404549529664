//! The world from above, with the view cone.

use glam::{DVec2, IVec2, ivec2};
use voxelspace::{Camera, Edge, Settings, Terrain};

use super::instruments::Pin;
use crate::{
    canvas::{self, Anchor, Canvas, INK, WHITE},
    compass::heading,
    game::Entity,
};

/// Of the picture's height, or of its width for a wide map.
const SIZE_FRACTION: f64 = 0.8;
/// The cone reaches this fraction of the map at most.
const CONE_FRACTION: f64 = 0.16;
/// A map that ends has a dashed border, and round that this fraction of its side in sea and mist.
const MARGIN_FRACTION: f64 = 0.05;
const DASH_DOTS: i32 = 4;
const OPAQUE: u32 = 0xff00_0000;

#[derive(Default)]
pub struct Minimap {
    /// The map's own corner and size in dots, as they were last drawn.
    corner: IVec2,
    size: IVec2,
    canvas_size: IVec2,
    /// With the margin.
    colors: Vec<u32>,
}

impl Minimap {
    /// The terrain's colours have changed.
    pub fn forget(&mut self) {
        self.colors.clear();
    }

    /// The point of the map under fractions of the picture, if the map is there.
    pub fn world_point(&self, fractions: DVec2, terrain: &Terrain) -> Option<DVec2> {
        let on_map = (fractions * self.canvas_size.as_dvec2() - self.corner.as_dvec2())
            / self.size.as_dvec2();
        let inside = on_map.cmpge(DVec2::ZERO).all() && on_map.cmplt(DVec2::ONE).all();
        inside.then(|| on_map * DVec2::from(terrain.extent()))
    }

    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        terrain: &Terrain,
        camera: &Camera,
        settings: &Settings,
        pins: &[(&Entity, Pin)],
    ) {
        let extent = DVec2::from(terrain.extent());
        let margin_units =
            if terrain.edge() == Edge::End { MARGIN_FRACTION * extent.max_element() } else { 0.0 };
        let dots_per_unit = (canvas.size().as_dvec2() * SIZE_FRACTION
            / (extent + 2.0 * margin_units))
            .min_element();
        let size = (extent * dots_per_unit).as_ivec2().max(IVec2::ONE);
        let margin = (margin_units * dots_per_unit) as i32;
        let whole = size + 2 * margin;
        if self.size != size || self.colors.len() != whole.element_product() as usize {
            let dots = (0..whole.y).flat_map(|y| (0..whole.x).map(move |x| ivec2(x, y) - margin));
            let color = |dot: IVec2| {
                let at = (dot.as_dvec2() + 0.5) / dots_per_unit;
                let ground = canvas::rgb(terrain.color_at(at.x, at.y, 1.0 / dots_per_unit));
                match (-1 - dot).max(dot - size).max_element() {
                    ..0 => ground,
                    0 if dot.element_sum().rem_euclid(2 * DASH_DOTS) < DASH_DOTS => WHITE,
                    0 => INK,
                    _ => halved(ground) | OPAQUE,
                }
            };
            self.colors = dots.map(color).collect();
        }
        self.corner = canvas.place(Anchor::MIDDLE, size);
        self.size = size;
        self.canvas_size = canvas.size();

        let (eye, sense) = fold(DVec2::new(camera.x, camera.y), terrain);
        let eye = eye * dots_per_unit;
        let ahead = heading(camera.yaw_degrees) * sense;
        let reach =
            (settings.distance * dots_per_unit).min(CONE_FRACTION * f64::from(size.max_element()));
        let edge_cosine = (settings.fov_degrees / 2.0).to_radians().cos();
        canvas.fill(self.corner - margin - 2, whole + 4, INK);
        canvas.paint(self.corner - margin, whole, |dot| {
            let color = self.colors[(dot.y * whole.x + dot.x) as usize];
            let way = (dot - margin).as_dvec2() + 0.5 - eye;
            let seen =
                way.length_squared() < reach * reach && way.dot(ahead) > way.length() * edge_cosine;
            Some(if seen { halved(color) + 0xff80_7860 } else { color })
        });

        for &(entity, pin) in pins {
            let at = fold(entity.position.truncate(), terrain).0 * dots_per_unit;
            pin.draw(canvas, self.corner.as_dvec2() + at);
        }
        let held = eye.clamp(DVec2::splat((-margin).into()), (size + margin).into());
        for (length, ink) in [(8.0, INK), (5.5, WHITE)] {
            canvas.arrow(self.corner.as_dvec2() + held, ahead, length, ink);
        }
    }
}

/// With no opacity.
fn halved(color: u32) -> u32 {
    color >> 1 & 0x7f_7f7f
}

/// The place on the map that a point of the world shows, and −1 for each axis that is mirrored there.
fn fold(point: DVec2, terrain: &Terrain) -> (DVec2, DVec2) {
    if terrain.edge() == Edge::End {
        return (point, DVec2::ONE);
    }
    let period = DVec2::from(terrain.period());
    let along = point.rem_euclid(period);
    let mirrored = along.cmpgt(terrain.extent().into());
    (
        DVec2::select(mirrored, period - along, along),
        DVec2::select(mirrored, DVec2::NEG_ONE, DVec2::ONE),
    )
}
