//! The world from above, with the view cone, and in a mission the ground that the enemy sees.

use std::collections::HashMap;

use glam::{DVec2, IVec2, ivec2};
use voxelspace::{Camera, Edge, Settings, Terrain};

use super::instruments::pins;
use crate::{
    canvas::{self, Anchor, Canvas, GOLD, INK, WHITE},
    compass::heading,
    game::{Simulation, pace},
};

/// Of the picture's height, or of its width for a wide map.
const SIZE_FRACTION: f64 = 0.8;
/// Beside a briefing.
const SMALL_FRACTION: f64 = 0.42;
/// Round all that a mission has placed.
const MISSION_MARGIN_PACES: f64 = 90.0;
/// The cone reaches this fraction of the map at most.
const CONE_FRACTION: f64 = 0.16;
/// A map that ends has a dashed border, and round that this fraction of its side in sea and mist.
const MARGIN_FRACTION: f64 = 0.05;
const DASH_DOTS: i32 = 4;
/// Ground on which an enemy would see a craft that is so low is tinted, in cells of so many dots.
const LOW_PACES: f64 = 6.0;
const CELL_DOTS: i32 = 3;
const SEEN: u32 = 0xffc8_0820;
/// It is hatched, so that it shows on red rock too.
const SEEN_OPACITIES: [u32; 2] = [70, 190];
const OPAQUE: u32 = 0xff00_0000;

#[derive(Default)]
pub struct Minimap {
    is_small: bool,
    /// The corner and the size of the ground on show: the whole map, or all of a mission.
    area: Option<[DVec2; 2]>,
    /// The map's own corner and size in dots, as they were last drawn.
    corner: IVec2,
    size: IVec2,
    canvas_size: IVec2,
    /// With the margin.
    colors: Vec<u32>,
}

impl Minimap {
    pub fn small() -> Self {
        Self { is_small: true, ..Self::default() }
    }

    /// The terrain's colours have changed.
    pub fn forget(&mut self) {
        self.colors.clear();
    }

    /// The point of the map under fractions of the picture, if the map is there.
    pub fn world_point(&self, fractions: DVec2) -> Option<DVec2> {
        let on_map = (fractions * self.canvas_size.as_dvec2() - self.corner.as_dvec2())
            / self.size.as_dvec2();
        let inside = on_map.cmpge(DVec2::ZERO).all() && on_map.cmplt(DVec2::ONE).all();
        self.area.filter(|_| inside).map(|[origin, extent]| origin + on_map * extent)
    }

    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        terrain: &Terrain,
        camera: &Camera,
        settings: &Settings,
        simulation: &Simulation,
    ) {
        let is_combat = simulation.sortie.as_ref().is_some_and(|it| it.mission.combat.is_some());
        let [origin, extent] = *self.area.get_or_insert_with(|| match is_combat {
            true => mission_area(simulation, terrain),
            false => [DVec2::ZERO, terrain.extent().into()],
        });
        let has_margin = terrain.edge() == Edge::End && !is_combat;
        let margin_units = f64::from(has_margin) * MARGIN_FRACTION * extent.max_element();
        let locate =
            |point| if is_combat { (point - origin, DVec2::ONE) } else { fold(point, terrain) };
        let (fraction, anchor) = if self.is_small {
            (SMALL_FRACTION, Anchor::LEFT)
        } else {
            (SIZE_FRACTION, Anchor::MIDDLE)
        };
        let dots_per_unit =
            (canvas.size().as_dvec2() * fraction / (extent + 2.0 * margin_units)).min_element();
        let size = (extent * dots_per_unit).as_ivec2().max(IVec2::ONE);
        let margin = (margin_units * dots_per_unit) as i32;
        let whole = size + 2 * margin;
        if self.size != size || self.colors.len() != whole.element_product() as usize {
            let dots = (0..whole.y).flat_map(|y| (0..whole.x).map(move |x| ivec2(x, y) - margin));
            let mut cells = HashMap::new();
            let color = |dot: IVec2| {
                let at = origin + (dot.as_dvec2() + 0.5) / dots_per_unit;
                let ground = canvas::rgb(terrain.color_at(at.x, at.y, 1.0 / dots_per_unit));
                let is_seen = || {
                    let cover = simulation.cover_height(at.extend(0.0), terrain);
                    cover.is_some_and(|paces| paces < LOW_PACES)
                };
                let is_seen = is_combat && *cells.entry(dot / CELL_DOTS).or_insert_with(is_seen);
                let opacity = SEEN_OPACITIES[usize::from(dot.element_sum() % 4 == 0)];
                let ground = if is_seen { canvas::mix(ground, SEEN, opacity) } else { ground };
                match (-1 - dot).max(dot - size).max_element() {
                    ..0 => ground,
                    0 if dot.element_sum().rem_euclid(2 * DASH_DOTS) < DASH_DOTS => WHITE,
                    0 => INK,
                    _ => halved(ground) | OPAQUE,
                }
            };
            self.colors = dots.map(color).collect();
        }
        self.corner =
            canvas.place(anchor, size) + ivec2(8, canvas.size().y / 8) * i32::from(self.is_small);
        self.size = size;
        self.canvas_size = canvas.size();

        let (eye, sense) = locate(DVec2::new(camera.x, camera.y));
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

        for path in &simulation.field.paths {
            let dots = Vec::from_iter(
                path.points.iter().step_by(4).map(|&at| locate(at).0 * dots_per_unit),
            );
            for (width, ink) in [(2.6, INK), (1.0, GOLD)] {
                dots.windows(2).for_each(|leg| {
                    canvas.lines(self.corner.as_dvec2(), &[[leg[0], leg[1]]], width, ink)
                });
            }
        }
        for (entity, pin) in pins(simulation) {
            let at = locate(entity.position.truncate()).0 * dots_per_unit;
            pin.draw(canvas, self.corner.as_dvec2() + at);
        }
        let held = eye.clamp(DVec2::splat((-margin).into()), (size + margin).into());
        for (length, ink) in [(8.0, INK), (5.5, WHITE)] {
            canvas.arrow(self.corner.as_dvec2() + held, ahead, length, ink);
        }
    }
}

/// The corner and the size of a square round all that a mission has placed, and the craft.
fn mission_area(simulation: &Simulation, terrain: &Terrain) -> [DVec2; 2] {
    let places =
        simulation.field.standing().map(|it| it.position).chain([simulation.craft.position]);
    let paths = simulation.field.paths.iter().flat_map(|path| path.points.iter().copied());
    let points = places.map(|at| at.truncate()).chain(paths);
    let [least, most] =
        points.fold([DVec2::MAX, DVec2::MIN], |[least, most], at| [least.min(at), most.max(at)]);
    let side = (most - least).max_element() + 2.0 * MISSION_MARGIN_PACES * pace(terrain);
    [least.midpoint(most) - side / 2.0, DVec2::splat(side)]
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
