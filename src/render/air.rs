//! How much haze lies between the eye and a point.

use glam::Vec3;

use crate::{Settings, Terrain};

/// The fraction of the air that thins with height. The rest is the same everywhere.
const LOW_HAZE_FRACTION: f64 = 0.72;
/// Real ground is no clearer than this, unless that would hide most of its map.
const CLEAREST_METRES: f64 = 30_000.0;
/// The air is as clear as on a map at least this many times as wide as the ground's relief.
const RELIEFS_PER_SIDE: f64 = 2.5;
/// Nothing shows through air that is thicker than this.
const OPAQUE_THICKNESS: f64 = 4.5;
/// The fraction of the view's reach past which haze closes in, to hide the far limit.
pub const CURTAIN_FROM: f32 = 0.6;
/// `e⁻ˣ` is taken as `1 − x/16`, squared this many times.
pub const SQUARINGS: u32 = 4;

/// The air, as it is seen from one height.
#[derive(Clone, Copy)]
pub struct Air {
    /// The thickness of a world unit of the way to the lowest ground.
    pub thickness_per_unit: f64,
    /// The air on the way to higher ground is thinner by `a·h − b·h²`, where `h` is the fraction of
    /// the way from the lowest ground to the highest.
    pub thinning: [f32; 2],
    /// How far the view goes: its distance, or less if nothing could be seen there.
    pub reach_units: f64,
    height_range: [f64; 2],
    eye_z: f64,
}

impl Air {
    /// `None` without the `fog` effect.
    pub fn new(terrain: &Terrain, settings: &Settings, eye_z: f64) -> Option<Self> {
        let [lowest, highest] = terrain.height_range();
        let side = terrain.extent[0].max(terrain.extent[1]).max(16.0);
        let scale_height = (0.7 * (highest - lowest)).max(0.06 * side);
        let eye = ((eye_z - lowest) / scale_height).max(0.0);
        let mean_density = |height: f64| {
            let ground = (height - lowest) / scale_height;
            let rise = (eye - ground).abs().max(1e-6);
            let low_haze = libm::exp(-eye.min(ground)) * (1.0 - libm::exp(-rise)) / rise;
            1.0 - LOW_HAZE_FRACTION + LOW_HAZE_FRACTION * low_haze
        };
        let [low, middle, high] = [lowest, (lowest + highest) / 2.0, highest].map(mean_density);
        let [half, whole] = [1.0 - middle / low, 1.0 - high / low];
        let clearest =
            terrain.metres_per_unit.map_or(f64::INFINITY, |metres| CLEAREST_METRES / metres);
        // A world that is taller than it is wide must still show its peaks from its valleys.
        let size = side.max(RELIEFS_PER_SIDE * (highest - lowest));
        let visibility = (terrain.climate().visibility_sides * size).min(clearest.max(0.3 * size));
        settings.effects.fog.then(|| Self {
            thickness_per_unit: low / visibility,
            thinning: [4.0 * half - whole, 4.0 * half - 2.0 * whole].map(|term| term as f32),
            reach_units: settings.distance.min(OPAQUE_THICKNESS * visibility / high),
            height_range: [lowest, highest],
            eye_z,
        })
    }

    /// The thickness of a world unit of the way to the highest ground.
    pub fn thickness_to_peaks(&self) -> f64 {
        self.thickness_per_unit * f64::from(1.0 - self.thinning[0] + self.thinning[1])
    }

    /// The fraction of red, green and blue that comes through from a point, given from the eye.
    /// The haze stage does the same for each pixel.
    pub fn clearness(&self, offset: Vec3, scattering: Vec3) -> Vec3 {
        let [lowest, highest] = self.height_range;
        let altitude = (self.eye_z + f64::from(offset.z) - lowest) / (highest - lowest).max(1e-9);
        let altitude = altitude.clamp(0.0, 1.0) as f32;
        let density = 1.0 - altitude * (self.thinning[0] - self.thinning[1] * altitude);
        let thickness = offset.length() * self.thickness_per_unit as f32 * density;
        let clear = (0..SQUARINGS)
            .fold((1.0 - thickness / (1 << SQUARINGS) as f32).max(0.0), |clear, _| clear * clear);
        let fraction = offset.truncate().length() / self.reach_units as f32;
        let curtain =
            crate::interpolate::smoothstep(CURTAIN_FROM * CURTAIN_FROM, 0.96, fraction * fraction);
        (clear - (clear - clear * clear) * scattering) * (1.0 - curtain)
    }
}
