//! What covers the ground at a spot: sand, grass, forest, rock or snow.

use std::sync::Arc;

use glam::Vec2;

use super::relief::Relief;
use crate::{
    interpolate::{mix, smoothstep},
    raster::Raster,
    world::{
        plan::{Plan, Water},
        tables::CoverTuning,
    },
};

/// Gentler maps are shaded as if their slopes averaged this, so that plains still show their shape.
const LEAST_MEAN_SLOPE: f32 = 0.32;
/// On steeper maps the cliffs start later, so that not everything is rock.
const GREATEST_MEAN_SLOPE: f32 = 0.8;
/// Relief, as a fraction of the map's side, from which the summits reach the full altitude of 1.
const MOUNTAIN_RELIEF: f32 = 0.08;
/// In a real place: the metres in an altitude of 1, and in the height of a beach.
const ALTITUDE_METRES: f32 = 4500.0;
const BEACH_METRES: f32 = 4.0;
/// How far inland a tidal flat counts as: so little that no slope or patch ends its sand.
const TIDAL_INLAND: f32 = -0.2;
/// Coarse cells blur cliffs, which are this much steeper than they seem.
const MEASURED_STEEPNESS: f32 = 1.45;
/// Exaggeration may make real ground steep enough for woods, but never for rock.
const WOODED_SLOPE: f32 = 0.45;
/// Nor for a wall, whose textures are laid on from the side and would smear on gentle ground.
const WALL_SLOPE: f32 = 0.8;

/// What the land cover at one spot depends on.
#[derive(Clone, Copy)]
pub struct Attributes {
    /// From 0 at the lowest ground to at most 1, or in a real place from 0 at sea level.
    pub altitude: f32,
    /// From 0 at the waterline, through 1 at the top of the beach.
    pub inland: f32,
    /// Rise over run, eastwards and southwards.
    pub gradient: Vec2,
    /// Steepness, from 0 on the level to 1 where cliffs begin.
    pub slope: f32,
    /// From about −1 on a ridge to 1 in a gully.
    pub hollow: f32,
    /// Slow noise: where woods grow, and where soil is dry.
    pub patches: Vec2,
    /// Noise a few texels wide, which frays every border.
    pub fray: f32,
}

/// How far inside each border a spot is, and how dry, from about −1 to 1.
#[derive(Clone, Copy)]
pub struct Borders {
    pub rock: f32,
    pub snow: f32,
    pub forest: f32,
    pub dryness: f32,
}

/// A country's tuning, fitted to one map's heights and slopes as they were before any edit.
#[derive(Clone, Debug)]
pub struct Classifier {
    pub tuning: CoverTuning,
    pub has_water: bool,
    /// Whether dry land may lie lower than water.
    has_polders: bool,
    pub tidal_flats: Option<Arc<Raster<bool>>>,
    /// The level whose altitude is 0.
    base_level: f32,
    altitude_per_level: f32,
    /// Of the lowest ground and the highest.
    altitude_range: [f32; 2],
    /// The vertical scale for shading, which may be exaggerated.
    pub texels_per_level: f32,
    exaggeration: f32,
    slope_scale: f32,
    /// In a real place, what turns an exaggerated slope into that of its cliffs.
    true_slope_scale: Option<f32>,
}

impl Attributes {
    /// As `inland`, but a beach is narrower in places, and under steep ground.
    #[inline]
    pub fn up_the_beach(&self) -> f32 {
        self.inland + 0.4 * self.patches.y + 1.5 * self.slope
    }
}

impl Classifier {
    pub fn new(relief: &Relief, plan: &Plan) -> Self {
        let tuning = plan.country.table.tuning;
        let size = relief.size();
        let widen = |(low, high): (u16, u16), level: u16| (low.min(level), high.max(level));
        let (lowest, highest) =
            relief.cells.values.iter().map(|it| it.level).fold((u16::MAX, 0), widen);
        let lowest = plan.water.table().unwrap_or(0).clamp(lowest, highest);
        let span_levels = f32::from(highest - lowest).max(1.0);
        let relief_fraction = span_levels * relief.texels_per_level / size[0].max(size[1]) as f32;
        let summit_altitude = mix(0.6, 1.0, smoothstep(0.0, MOUNTAIN_RELIEF, relief_fraction));
        // A level plain has no scale of its own, so what edits raise on it counts at its true size.
        let is_level = highest == lowest;
        let mountain_levels =
            MOUNTAIN_RELIEF * size[0].max(size[1]) as f32 / relief.texels_per_level;
        let altitude_per_level =
            summit_altitude / if is_level { mountain_levels } else { span_levels };

        let land = sample_land(relief);
        let total_rise: f32 = land.iter().map(|&around| rise_levels(around).length()).sum();
        let mean_slope =
            (total_rise / land.len().max(1) as f32 * relief.texels_per_level).max(1e-4);
        // A colour map of the user's own has its relief shaded already.
        let most_exaggeration = if plan.own_colors().is_some() || is_level { 1.0 } else { 20.0 };
        let exaggeration = (LEAST_MEAN_SLOPE / mean_slope).clamp(1.0, most_exaggeration);
        let snow_rank = (land.len() as f32 * (1.0 - tuning.max_snow_fraction)) as usize;
        let snow_level = land.get(snow_rank).map_or(highest, |around| around[1][1]);
        let snow_altitude = f32::from(snow_level.saturating_sub(lowest)) * altitude_per_level;
        let fitted = Self {
            has_water: plan.water.main_level().is_some(),
            tidal_flats: plan.tidal_flats.clone(),
            has_polders: !matches!(plan.water, Water::Level(_)),
            // The snow line rises where it would bury a plateau.
            tuning: CoverTuning { snow_line: tuning.snow_line.max(snow_altitude), ..tuning },
            base_level: f32::from(lowest),
            altitude_per_level,
            altitude_range: [0.0, summit_altitude],
            texels_per_level: relief.texels_per_level * exaggeration,
            exaggeration,
            true_slope_scale: None,
            slope_scale: (GREATEST_MEAN_SLOPE / mean_slope).min(1.0),
        };
        let Some((zones, metres_per_unit)) = plan.country.zones.zip(plan.metres_per_unit) else {
            return fitted;
        };
        let [first, last] = [0, u16::MAX].map(|level| {
            let metres = (plan.altitudes.height(level.into()) * metres_per_unit) as f32;
            (metres - zones.sea_level) / ALTITUDE_METRES
        });
        let altitude_per_level = (last - first) / f32::from(u16::MAX);
        // Beaches lie along a flood, if that is not at sea level.
        let flood =
            plan.water.table().map_or(0.0, |level| first + f32::from(level) * altitude_per_level);
        let line = |metres: f32| (metres / ALTITUDE_METRES - flood).max(0.005);
        Self {
            tuning: CoverTuning {
                beach_line: BEACH_METRES / ALTITUDE_METRES,
                tree_line: line(zones.tree_line),
                snow_line: line(zones.snow_line),
                ..tuning
            },
            base_level: (flood - first) / altitude_per_level,
            altitude_per_level,
            altitude_range: [lowest, highest]
                .map(|level| first - flood + f32::from(level) * altitude_per_level),
            true_slope_scale: Some(MEASURED_STEEPNESS / exaggeration),
            ..fitted
        }
    }

    /// Real plains are often as low as a beach, so there it needs water nearby too, or the tide.
    #[inline]
    pub fn inland(&self, attributes: &Attributes, water_nearby: f32, is_tidal: bool) -> f32 {
        match self.true_slope_scale {
            Some(_) => {
                let inland = attributes.inland.abs() + 3.0 * smoothstep(0.25, 0.0, water_nearby);
                let is_awash = f32::from(is_tidal) * smoothstep(0.0, -0.02, attributes.inland);
                mix(inland, TIDAL_INLAND, is_awash)
            }
            None if self.has_polders => attributes.inland.abs(),
            None => attributes.inland,
        }
    }

    /// The gradient that the `detail` effect lights and textures.
    #[inline]
    pub fn mapped_gradient(&self, attributes: &Attributes) -> Vec2 {
        if self.exaggeration == 1.0 {
            return attributes.gradient;
        }
        attributes
            .gradient
            .clamp_length_max(WALL_SLOPE.max(attributes.gradient.length() / self.exaggeration))
    }

    /// Where open ground has become upland, as a fraction of the way from the lowest to the highest.
    pub fn upland_line(&self) -> f32 {
        let [lowest, highest] = self.altitude_range;
        (self.tuning.tree_line + 0.12 - lowest) / (highest - lowest).max(1e-6)
    }

    /// The attributes that the levels of a texel and its neighbours show, with no noise.
    #[inline]
    pub fn attributes(&self, around: [[u16; 3]; 3]) -> Attributes {
        let gradient = rise_levels(around) * self.texels_per_level;
        let [[_, north, _], [west, centre, east], [_, south, _]] = around;
        let level = f32::from(centre);
        let rim = f32::from(north) + f32::from(west) + f32::from(east) + f32::from(south);
        let altitude = (level - self.base_level) * self.altitude_per_level;
        let slope = gradient.length_squared().sqrt() * self.slope_scale / self.tuning.cliff_slope;
        Attributes {
            altitude,
            inland: altitude / self.tuning.beach_line,
            gradient,
            slope: self
                .true_slope_scale
                .map_or(slope, |scale| (slope * scale).max(slope.min(WOODED_SLOPE))),
            hollow: (0.25 * rim - level) * self.texels_per_level * self.slope_scale,
            patches: Vec2::ZERO,
            fray: 0.0,
        }
    }

    #[inline]
    pub fn borders(&self, attributes: &Attributes) -> Borders {
        let CoverTuning { tree_line, forest_fraction, .. } = self.tuning;
        let Attributes { altitude, slope, hollow, patches, fray, .. } = *attributes;
        let dryness = patches.y + 0.2 * fray - 0.6 * hollow;
        let frost = smoothstep(-0.2, 0.1, altitude + 0.07 * dryness - self.tuning.snow_line);
        let rock = slope + 0.05 * fray + 0.1 * patches.y + 0.5 * frost - 0.3 * hollow - 1.0;

        let shelter = 0.13 * hollow + 0.04 * attributes.gradient.y.clamp(-1.0, 1.0);
        let depth = altitude - self.tuning.snow_line + shelter + 0.05 * patches.y;
        let grip = 0.95 + 2.6 * depth.min(0.36) + 0.3 * hollow - slope;

        let soil = patches.x + 0.15 * fray + 1.6 * (forest_fraction - 0.5);
        let vigour = soil - 2.0 * smoothstep(0.55, 1.5, altitude / tree_line)
            + 1.3 * (slope.min(0.45) - 0.36);
        let forest = vigour.min(-2.0 * rock - 0.2).min(0.6 * (attributes.inland - 1.4));
        let snow = (5.0 * depth).min(0.7 * grip);
        // Grass dries out towards a beach.
        let parched =
            if self.has_water { smoothstep(2.4, 1.0, attributes.up_the_beach()) } else { 0.0 };
        Borders { rock, snow, forest: 0.8 * forest, dryness: 0.5 * dryness + 0.6 * parched }
    }
}

/// The gradient by Scharr's weights, which favour no direction.
#[inline]
pub fn rise_levels(around: [[u16; 3]; 3]) -> Vec2 {
    let rise = |from: u16, to: u16| i32::from(to) - i32::from(from);
    let [[nw, n, ne], [w, _, e], [sw, s, se]] = around;
    let east = 3 * (rise(nw, ne) + rise(sw, se)) + 10 * rise(w, e);
    let south = 3 * (rise(nw, sw) + rise(ne, se)) + 10 * rise(n, s);
    Vec2::new(east as f32, south as f32) / 32.0
}

/// The neighbourhoods of a few thousand dry texels, from the lowest up.
fn sample_land(relief: &Relief) -> Vec<[[u16; 3]; 3]> {
    let [columns, rows] = relief.size().map(|len| (0..len).step_by(len.div_ceil(64)));
    let samples = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
    let dry = samples.filter(|&(x, y)| !relief.cells.row(y)[x].is_wet);
    let levels = |(x, y)| relief.around(x, y).map(|row| row.map(|cell| cell.level));
    let mut land: Vec<_> = dry.map(levels).collect();
    land.sort_by_key(|around| around[1][1]);
    land
}
