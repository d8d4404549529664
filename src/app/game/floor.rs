//! What the craft flies over and lands on, and the measure of everything in the game.

use glam::{DVec2, DVec3};
use voxelspace::{Edge, Terrain};

use crate::compass::heading;

/// What a pace stands for over a real place. The trees of a generated world have this scale.
const PACE_METRES: f64 = 7.0;
/// However coarse a real place's cells, a pace is this fraction of what the map's size would make it.
const LEAST_REAL_FRACTION: f64 = 0.125;
/// With a smaller pace, a crater would be lost between the texels. A real place gives up some of
/// that, and not so much of its scale.
const LEAST_PACE_UNITS: f64 = 0.35;
const LEAST_REAL_PACE_UNITS: f64 = 0.15;

/// All in paces.
pub const PAD_RADIUS: f64 = 6.0;
/// The ceiling's height over the highest ground of a 1024² map. From higher up, the view would end
/// short of the horizon.
const CEILING_UNITS: f64 = 1200.0;
/// The view's distance has a limit, so on large maps the ceiling stops growing.
const HIGHEST_CEILING_UNITS: f64 = 2000.0;
/// The upward part of the normal of the steepest ground that can be landed on: about 20°.
const LEAST_LEVELNESS: f64 = 0.94;

/// A line of sight is sounded every so many paces, and at most so often.
const SOUNDING_PACES: f64 = 4.0;
const MOST_SOUNDINGS: f64 = 36.0;

/// The world units in a *pace*, the game's own unit of length. It is 1 on a 1024² map and grows
/// with the map, except over a real place, whose own scale it keeps.
pub fn pace(terrain: &Terrain) -> f64 {
    let by_size = terrain.scale();
    let real = |metres: f64| (PACE_METRES / metres).clamp(LEAST_REAL_FRACTION * by_size, by_size);
    terrain
        .metres_per_unit()
        .map_or(by_size.max(LEAST_PACE_UNITS), |it| real(it).max(LEAST_REAL_PACE_UNITS))
}

/// The height that the eye must keep above, with either filter.
pub fn ground_under(terrain: &Terrain, at: DVec2) -> f64 {
    terrain.height_at(at.x, at.y).max(terrain.height_at(at.x.floor() + 0.5, at.y.floor() + 0.5))
}

/// The height that no climb goes past.
pub fn ceiling(terrain: &Terrain) -> f64 {
    terrain.height_range()[1] + (CEILING_UNITS * terrain.scale()).min(HIGHEST_CEILING_UNITS)
}

/// The distances after which the ground repeats, unless it ends.
pub fn period(terrain: &Terrain) -> Option<DVec2> {
    (terrain.edge() != Edge::End).then(|| terrain.period().into())
}

/// The ground, with the pad if there is one.
#[derive(Clone, Copy)]
pub struct Floor<'a> {
    pub terrain: &'a Terrain,
    /// The middle of its deck.
    pub pad: Option<DVec3>,
    pub pace: f64,
}

impl<'a> Floor<'a> {
    pub fn new(terrain: &'a Terrain, pad: Option<DVec3>) -> Self {
        Self { terrain, pad, pace: pace(terrain) }
    }

    /// The pad, if a point is within so many of its radii.
    pub fn pad_within(&self, radii: f64, at: DVec2) -> Option<DVec3> {
        self.pad.filter(|pad| pad.truncate().distance(at) < radii * PAD_RADIUS * self.pace)
    }

    /// Over the ground.
    pub fn paces(&self, from: DVec3, to: DVec3) -> f64 {
        from.truncate().distance(to.truncate()) / self.pace
    }

    pub fn height(&self, at: DVec2) -> f64 {
        let ground = self.terrain.height_at(at.x, at.y);
        self.pad_within(1.0, at).map_or(ground, |pad| pad.z.max(ground))
    }

    pub fn normal(&self, at: DVec2) -> DVec3 {
        self.pad_within(1.0, at).map_or(self.terrain.normal_at(at.x, at.y).into(), |_| DVec3::Z)
    }

    /// From the nearest of the ground to a point. It is zero on the map, and on any that repeats.
    pub fn beyond_border(&self, at: DVec2) -> DVec2 {
        let within = at.clamp(DVec2::ZERO, self.terrain.extent().into());
        if period(self.terrain).is_some() { DVec2::ZERO } else { at - within }
    }

    pub fn is_dry_land(&self, at: DVec2) -> bool {
        self.beyond_border(at) == DVec2::ZERO && !self.terrain.is_water_at(at.x, at.y)
    }

    /// Eight points, so many paces round another.
    pub fn around(&self, at: DVec2, paces: f64) -> impl Iterator<Item = DVec2> + Clone + use<> {
        let radius = paces * self.pace;
        (0..8).map(move |step| at + heading(45.0 * f64::from(step)) * radius)
    }

    /// How many paces a craft can rise over a point before an eye sees it.
    pub fn hidden_height(&self, eye: DVec3, at: DVec2) -> f64 {
        let soundings = (eye.truncate().distance(at) / (SOUNDING_PACES * self.pace))
            .clamp(2.0, MOST_SOUNDINGS) as u32;
        let rise = |count: u32| {
            let fraction = f64::from(count) / f64::from(soundings);
            (self.height(eye.truncate().lerp(at, fraction)) - eye.z) / fraction
        };
        (eye.z + (1..=soundings).map(rise).fold(f64::MIN, f64::max) - self.height(at)) / self.pace
    }

    pub fn can_land(&self, at: DVec2) -> bool {
        self.pad_within(1.0, at).is_some()
            || self.normal(at).z > LEAST_LEVELNESS && self.is_dry_land(at)
    }
}
