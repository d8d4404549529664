//! The hole that a rocket leaves.

use glam::DVec2;

use super::{World, edit_layer::TexelState};
use crate::{Error, interpolate::smoothstep, limits, noise::dice};

/// All in radii.
const DEPTH: f64 = 1.0 / 3.0;
const RIM_HEIGHT: f64 = 0.09;
const RIM_HALF_WIDTH: f64 = 0.5;
/// The ground is black inside the first, and unburnt outside the second.
const BURN_REACH: [f32; 2] = [0.6, 1.55];
/// Waves round the crater: how many, and how much they push its edge and its burn outwards.
const LOBES: [(f64, f64); 2] = [(3.0, 0.04), (5.0, 0.03)];
const RAYS: [(f64, f64); 2] = [(7.0, 0.07), (12.0, 0.06)];
/// Nothing changes farther out.
const REACH: f64 = 2.0;

impl World {
    /// Digs a bowl about a third of its radius deep, with a rim, and burns the ground round it.
    /// The radius is from 0.5 to 2,048 world units.
    pub fn crater(&mut self, [x, y]: [f64; 2], radius: f64) -> Result<(), Error> {
        limits::check("crater", radius, 0.5..=2048.0)?;
        [x, y].into_iter().try_for_each(|at| limits::check("crater", at, -1e9..=1e9))?;
        // The same crater in any copy of the map has the same shape.
        let [east, south] =
            self.terrain.fractions([x, y]).map(|fraction| (fraction * 4096.0) as usize);
        let turns = dice(8, east, south).map(f64::from);
        let reach = REACH * radius;
        // Recordings dig their craters again, each from the whole levels that the last one left.
        let rounded = |state: TexelState| TexelState {
            level_fraction: 0.0,
            burn: state.rounded_burn().into(),
            ..state
        };
        self.edit_from([x - reach, y - reach, x + reach, y + reach], rounded, |point, ground| {
            let offset = (DVec2::from(point) - DVec2::new(x, y)) / radius;
            let angle = libm::atan2(offset.y, offset.x);
            let swell = |waves: [(f64, f64); 2], turns: &[f64]| {
                let wave = |((count, size), turn): ((f64, f64), &f64)| {
                    size * libm::sin(count * angle + std::f64::consts::TAU * turn)
                };
                1.0 + waves.into_iter().zip(turns).map(wave).sum::<f64>()
            };
            let distance = offset.length() / swell(LOBES, &turns[..2]);
            let dome = |from_middle: f64| (1.0 - from_middle * from_middle).max(0.0);
            let rim = dome((distance - 1.0) / RIM_HALF_WIDTH);
            if !ground.is_water {
                ground.height += radius * (RIM_HEIGHT * rim * rim - DEPTH * dome(distance));
                let from_blast = distance / swell(RAYS, &turns[2..]);
                let burn = smoothstep(BURN_REACH[1], BURN_REACH[0], from_blast as f32);
                ground.burn = ground.burn.max(burn.into());
            }
        })
    }
}
