//! Lays out a world's lowlands before erosion, and shapes its surface afterwards.

use glam::Vec2;

use super::recipe::{Floor, Lowland, Recipe};
use crate::field::{bicubic, place_of};
use crate::raster::{Edge, Raster};
use crate::{
    interpolate::{fract, mix, smoothstep},
    noise::{Noise, hash},
};

const PLAN_SIZE: [usize; 2] = [256; 2];

/// The plan of one world.
pub struct Landform {
    seed: u32,
    recipe: &'static Recipe,
    /// For each place, the fraction of the map that lies lower in the plan.
    rank: Raster<f32>,
}

impl Landform {
    pub fn new(seed: u32, recipe: &'static Recipe) -> Self {
        let plan = Raster::tabulate(PLAN_SIZE, |x, y| {
            plan(seed, &recipe.lowland, place_of(x, y, PLAN_SIZE))
        });
        // Ranking gives every seed the same amount of water and of mountain.
        let mut sorted = plan.values.clone();
        sorted.sort_unstable_by(f32::total_cmp);
        let rank = |value| sorted.partition_point(|&other| other < value) as f32;
        Self { seed, recipe, rank: plan.map(|value| rank(value) / sorted.len() as f32) }
    }

    fn noise(&self, layer: u32, cells: u32) -> Noise {
        Noise::new(hash(self.seed, layer, 1), cells)
    }

    /// The slope of ground that no stream crosses: negative on the floor, and about 1 in mountains.
    pub fn steepness(&self) -> Raster<f32> {
        let Recipe { floor_fraction, foothill_fraction, variety, .. } = *self.recipe;
        Raster::tabulate(PLAN_SIZE, |x, y| {
            let inland = (self.rank.row(y)[x] - floor_fraction) / foothill_fraction;
            let place = place_of(x, y, PLAN_SIZE);
            let range = 1.0 + variety * self.noise(0, 4).fractal(place, 2, 0.5);
            let bluff = smoothstep(0.0, 0.7, self.noise(1, 7).at(place));
            let shore = mix(0.12, 0.6, bluff);
            mix(shore, range.max(0.2), smoothstep(0.0, 1.0, inland))
                * (12.0 * inland).clamp(-1.0, 1.0)
        })
    }

    /// The height above the water, in texels of a 1024² map. Crags have `octaves` layers.
    pub fn height_texels(&self, eroded: &Raster<f32>, place: Vec2, octaves: u32) -> f32 {
        let recipe = self.recipe;
        // Streams still lean towards the axes of the erosion grid; bending the grid hides that.
        let bent = self.noise(11, 9).warp(place, 3, 0.0095).map(fract);
        let mut height = follow(recipe.profile, bicubic(eroded, bent, Edge::Wrap));
        if height > 0.0 {
            let crags = self.noise(2, 70).fractal(place, octaves, 0.6);
            height += crags * recipe.crag_texels * (height / 60.0).min(1.0);
        }
        // From 0 at the foot of the land to 1 at the farthest place from it.
        let remoteness = || 1.0 - bicubic(&self.rank, place, Edge::Wrap) / recipe.floor_fraction;
        match recipe.floor {
            Floor::Reefs if height < 2.0 => height.max(self.reef_texels(place, remoteness())),
            Floor::Floes if height < 2.0 => height.max(self.floe_texels(place)),
            Floor::Dunes => height + self.dune_texels(place, remoteness()),
            _ => height,
        }
    }

    /// A broken ring of sandbars, with a lagoon behind it.
    fn reef_texels(&self, place: Vec2, remoteness: f32) -> f32 {
        let off_crest = (remoteness - 0.36) / 0.09;
        1.9 * (self.noise(3, 11).fractal(place, 4, 0.5) - off_crest * off_crest).min(1.3) - 0.2
    }

    /// Plates of ice, split by leads of open water.
    fn floe_texels(&self, place: Vec2) -> f32 {
        let pack = self.noise(4, 5).fractal(place, 2, 0.5);
        let lead = |layer| self.noise(layer, 34).fractal(place, 2, 0.3).abs();
        let lead_width = 0.04 + 0.5 * smoothstep(0.55, -0.3, pack) + smoothstep(0.0, -0.5, pack);
        1.3 * smoothstep(0.0, 0.12, lead(5).min(lead(6)) - lead_width) - 0.1
    }

    /// Crests across the wind, which fade out at the buttes and sink into oases.
    fn dune_texels(&self, place: Vec2, remoteness: f32) -> f32 {
        const CREST: f32 = 0.68;
        let wave = |layer, crests: Vec2, cells| {
            let bend = 0.9 * self.noise(layer, cells).fractal(place, 2, 0.35);
            let phase = fract(crests.dot(place) + bend);
            let rise = (phase / CREST).min((1.0 - phase) / (1.0 - CREST));
            rise * rise
                * (2.0 - rise)
                * smoothstep(-0.9, 0.6, self.noise(layer + 1, cells).at(place))
        };
        let dunes =
            11.5 * wave(7, Vec2::new(12.0, 5.0), 8) + 2.0 * wave(9, Vec2::new(33.0, -9.0), 19);
        let basin = smoothstep(0.78, 1.03, remoteness);
        mix(7.0 + dunes * smoothstep(-0.15, 0.3, remoteness), -2.0, basin)
    }
}

/// A value that is least where the lowland is.
fn plan(seed: u32, lowland: &Lowland, place: Vec2) -> f32 {
    let noise = |layer, cells| Noise::new(hash(seed, layer, 0), cells);
    match *lowland {
        Lowland::Valleys => {
            let bent = noise(0, 4).warp(place, 4, 0.06);
            noise(1, 2).fractal(bent, 2, 0.3).abs() + 0.1 * noise(2, 4).fractal(place, 4, 0.45)
        }
        Lowland::River => {
            let bent = noise(0, 5).warp(noise(1, 2).warp(place, 1, 0.16), 3, 0.05);
            let meander = 0.17 * libm::sinf(2.0 * std::f32::consts::TAU * bent.x);
            (fract(bent.y + meander) - 0.5).abs() + 0.008 * noise(2, 8).at(place)
        }
        Lowland::Around(masses) => {
            noise(1, masses).fractal(noise(0, 5).warp(place, 2, 0.03), 4, 0.33)
        }
    }
}

/// The value at `x` of the straight lines between `points`.
fn follow(points: &[(f32, f32)], x: f32) -> f32 {
    let next = points.partition_point(|point| point.0 < x).clamp(1, points.len() - 1);
    let (x0, y0) = points[next - 1];
    let (x1, y1) = points[next];
    mix(y0, y1, (x - x0) / (x1 - x0))
}
