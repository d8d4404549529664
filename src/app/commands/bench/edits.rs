//! Timing edits of the ground.

use std::time::Instant;

use anyhow::Result;
use glam::{DVec2, dvec2};
use voxelspace::World;

pub const RADIUS_UNITS: f64 = 10.0;
const MOST_CRATERS: usize = 33;
const MOST_TRIES: u32 = 1000;
/// Multiples of it, in fractions of the map, spread evenly over it.
const STRIDE: DVec2 = dvec2(0.754_877_666, 0.569_840_291);

pub struct EditTimes {
    pub craters: usize,
    pub median_ms: f64,
    pub worst_ms: f64,
}

impl EditTimes {
    /// `None` if it finds no dry ground. The world must have no clone, or an edit would copy it.
    pub fn measure(mut world: World) -> Result<Option<Self>> {
        let terrain = world.terrain();
        let point = |number| (STRIDE * f64::from(number)).fract() * DVec2::from(terrain.extent());
        let dry = (1..=MOST_TRIES).map(point).filter(|at| !terrain.is_water_at(at.x, at.y));
        let mut times_ms = Vec::new();
        for at in Vec::from_iter(dry.take(MOST_CRATERS)) {
            let start = Instant::now();
            world.crater(at.into(), RADIUS_UNITS)?;
            times_ms.push(start.elapsed().as_secs_f64() * 1e3);
        }
        times_ms.sort_by(f64::total_cmp);
        let craters = times_ms.len();
        Ok(times_ms.last().map(|&worst_ms| Self {
            craters,
            median_ms: times_ms[craters / 2],
            worst_ms,
        }))
    }
}
