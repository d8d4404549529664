//! The stops: the distances at which every column samples the ground, and how finely it does there.

use glam::DVec3;

use crate::{Settings, Terrain};

/// The nearest stop of a view that looks at the ground under the eye, and the finest step.
const FINEST_STEP: f64 = 1.0 / 16.0;
/// With `smooth`, no step is longer than this fraction of its distance from the eye.
const SMOOTH_STEP_FRACTION: f64 = 1.0 / 32.0;
/// With `mips`, far steps are at least [`FAR_STEP_FRACTION`] of their depth past this fraction of the
/// map's side, so that a long view adds few samples. Up to depth 1000 the classic steps are longer.
const FAR_SIDE_FRACTION: f64 = 0.8;
const FAR_STEP_FRACTION: f64 = 1.0 / 64.0;

/// A mip's texel is about this many pixels wide, and at least this many steps. More is steadier,
/// and less is sharper.
const TEXEL_PIXELS: f64 = 1.25;
const TEXEL_STEPS: f64 = 0.8;
/// In a narrower view, steps count for less: each is many pixels long, and a mip that wide would
/// flatten far summits.
const NARROW_DEGREES: f64 = 50.0;

/// A blend between one mip and the next coarser.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mip {
    pub index: usize,
    /// The coarser one's fraction, in 256ths.
    pub coarser: u8,
}

impl Mip {
    /// The mip whose texels are about `footprint_texels` wide.
    fn fitting(footprint_texels: f64, mip_count: usize) -> Self {
        let sixteenths = (footprint_texels.max(1.0) * 16.0) as u32;
        let index = sixteenths.ilog2() as usize - 4;
        if index + 1 >= mip_count {
            return Self { index: mip_count - 1, coarser: 0 };
        }
        // Two mips cost twice the loads, so only the second half of each octave blends.
        let octave = footprint_texels / f64::from(1 << index);
        Self { index, coarser: ((octave - 1.5) * 512.0) as u8 }
    }

    /// The finer mip, and the coarser if it has any fraction.
    #[inline(always)]
    pub fn grids(self) -> (usize, Option<usize>) {
        (self.index, (self.coarser > 0).then_some(self.index + 1))
    }

    /// No texel of the full map that is farther than this from a sample has a fraction in it: a
    /// sample reaches one texel of its mip, which was made from one of each finer mip.
    pub fn reach_texels(self) -> f64 {
        f64::from((2 << (self.index + usize::from(self.coarser > 0))) - 1)
    }
}

/// One stop of the march.
#[derive(Clone, Copy, Debug)]
pub struct Stop {
    /// World units ahead.
    pub z: f64,
    /// Of the heights.
    pub mip: Mip,
    /// The rows of the upright screen by which the planet's curve lowers its samples.
    pub sag_rows: i32,
}

/// Lists the stops, nearest first. `underfoot` adds some nearer than the classic first one.
pub fn list_stops(
    stops: &mut Vec<Stop>,
    terrain: &Terrain,
    settings: &Settings,
    eye: DVec3,
    underfoot: bool,
) {
    // Ground that lies far below needs no finer steps than ground that lies as far ahead.
    let radius = (settings.step / SMOOTH_STEP_FRACTION).min(settings.distance);
    let clearance = (eye.z - terrain.height_around(eye.x, eye.y, radius)).min(radius);
    let longest_step = |z: f64| z.max(clearance) * SMOOTH_STEP_FRACTION;
    let far_depth = FAR_SIDE_FRACTION * terrain.extent[0].max(terrain.extent[1]).max(1024.0);
    stops.clear();
    let mut push = |z: f64| {
        let z = settings.coarsen(z);
        if z > 0.0 {
            stops.push(Stop { z, mip: Mip::default(), sag_rows: 0 });
        }
    };
    if underfoot {
        (1..16).for_each(|count| push(f64::from(count) * FINEST_STEP));
    }
    let (mut z, mut step) = (1.0, settings.step);
    while z < settings.distance {
        let far_step =
            if settings.effects.mips { (z - far_depth) * FAR_STEP_FRACTION } else { 0.0 };
        let next = z + step.max(far_step);
        push(z);
        while settings.effects.smooth && z + longest_step(z) < next.min(settings.distance) {
            z += (next - z) / ((next - z) / longest_step(z)).ceil().max(2.0);
            push(z);
        }
        z = next;
        step += settings.step_growth;
    }
}

/// Gives each stop the mip whose texels match its pixels and its steps, so that neither can fall
/// between two texels and flicker.
pub fn choose_mips(
    stops: &mut [Stop],
    terrain: &Terrain,
    settings: &Settings,
    eye_z: f64,
    focal_pixels: f64,
) {
    let texel_steps = TEXEL_STEPS * (settings.fov_degrees / NARROW_DEGREES).min(1.0);
    let [lowest, highest] = terrain.height_range();
    let altitude = (eye_z - (lowest + highest) / 2.0).max(0.0);
    let mips = &terrain.heights.layouts;
    let texel_units = terrain.texel_units(mips[0]);
    let mut previous_z = 0.0;
    for stop in stops {
        let pixel = (stop.z * stop.z + altitude * altitude).sqrt() / focal_pixels;
        let footprint = (TEXEL_PIXELS * pixel).max(texel_steps * (stop.z - previous_z));
        stop.mip = Mip::fitting(footprint / texel_units, mips.len());
        previous_z = stop.z;
    }
}
