//! What covers the ground at a spot: sand, grass, forest, rock or snow.

use glam::{Vec2, Vec3};

use super::palette::Palette;
use super::{Country, Relief};
use crate::color::rgb;
use crate::noise::{Noise, fraction, mix, ramp};

/// Gentler maps are shaded as if their slopes averaged this, so that plains still show their shape.
const LEAST_MEAN_SLOPE: f32 = 0.32;
/// On steeper maps the cliffs start later, so that not everything is rock.
const GREATEST_MEAN_SLOPE: f32 = 0.8;
/// Relief, as a share of the map's side, from which the summits reach the full altitude of 1.
const MOUNTAIN_RELIEF: f32 = 0.08;
/// In a real place: the metres in an altitude of 1, and in the height of a beach.
const ALTITUDE_METRES: f32 = 4500.0;
const BEACH_METRES: f32 = 4.0;
/// A survey's cells blur its cliffs, which are this much steeper than they seem.
const SURVEYED_STEEPNESS: f32 = 1.45;
/// Exaggeration may make real ground steep enough for woods, but never for rock.
const WOODED_SLOPE: f32 = 0.45;
/// Nor for a wall, whose textures are laid on from the side and would smear on gentle ground.
const WALL_SLOPE: f32 = 0.8;

/// One spot on the map.
#[derive(Clone, Copy)]
pub struct Site {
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
    /// Slow noise: where woods grow, where soil is dry, and how the rock is folded.
    pub patches: Vec3,
    /// Noise a few texels wide, which frays every border.
    pub fray: f32,
}

/// A palette fitted to one map's heights and slopes.
pub struct Rules<'a> {
    relief: &'a Relief<'a>,
    pub palette: Palette,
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
    patches: [Noise; 3],
}

impl<'a> Rules<'a> {
    pub fn new(relief: &'a Relief<'a>, country: Country) -> Self {
        let palette = *country.palette;
        let size = relief.size();
        let (lowest, highest) = relief.level_range();
        let lowest = relief.water_level.unwrap_or(0).clamp(lowest, highest);
        let span_levels = f32::from(highest - lowest).max(1.0);
        let relief_share = span_levels * relief.texels_per_level / size[0].max(size[1]) as f32;
        let summit_altitude = mix(0.6, 1.0, ramp(0.0, MOUNTAIN_RELIEF, relief_share));
        let altitude_per_level = summit_altitude / span_levels;

        let land = sample_land(relief);
        let total_rise: f32 = land.iter().map(|&around| rise_levels(around).length()).sum();
        let mean_slope =
            (total_rise / land.len().max(1) as f32 * relief.texels_per_level).max(1e-4);
        let exaggeration = (LEAST_MEAN_SLOPE / mean_slope).clamp(1.0, 20.0);
        let snow_rank = (land.len() as f32 * (1.0 - palette.max_snow_share)) as usize;
        let snow_level = land.get(snow_rank).map_or(highest, |around| around[1][1]);
        let snow_altitude = f32::from(snow_level.saturating_sub(lowest)) * altitude_per_level;
        let fitted = Self {
            relief,
            // The snow line rises where it would bury a plateau.
            palette: Palette { snow_line: palette.snow_line.max(snow_altitude), ..palette },
            base_level: f32::from(lowest),
            altitude_per_level,
            altitude_range: [0.0, summit_altitude],
            texels_per_level: relief.texels_per_level * exaggeration,
            exaggeration,
            true_slope_scale: None,
            slope_scale: (GREATEST_MEAN_SLOPE / mean_slope).min(1.0),
            patches: [(1, 70.0), (2, 45.0), (3, 90.0)]
                .map(|(seed, texels)| Noise::spaced(seed, texels, size)),
        };
        let Some(zones) = country.zones else { return fitted };
        let [first, last] = zones.range.map(|metres| metres / ALTITUDE_METRES);
        let altitude_per_level = (last - first) / f32::from(u16::MAX);
        // Beaches lie along a flood, if that is not at sea level.
        let flood =
            relief.water_level.map_or(0.0, |level| first + f32::from(level) * altitude_per_level);
        let line = |metres: f32| (metres / ALTITUDE_METRES - flood).max(0.005);
        Self {
            palette: Palette {
                beach_line: BEACH_METRES / ALTITUDE_METRES,
                tree_line: line(zones.tree_line),
                snow_line: line(zones.snow_line),
                ..palette
            },
            base_level: (flood - first) / altitude_per_level,
            altitude_per_level,
            altitude_range: [lowest, highest]
                .map(|level| first - flood + f32::from(level) * altitude_per_level),
            true_slope_scale: Some(SURVEYED_STEEPNESS / exaggeration),
            ..fitted
        }
    }

    /// Real plains are often as low as a beach, so there it needs water nearby too.
    #[inline]
    pub fn inland(&self, site: &Site, water_nearby: f32) -> f32 {
        match self.true_slope_scale {
            Some(_) => site.inland.abs() + 3.0 * ramp(0.25, 0.0, water_nearby),
            None if self.relief.is_wet.is_some() => site.inland.abs(),
            None => site.inland,
        }
    }

    /// The gradient that the `detail` effect lights and textures.
    #[inline]
    pub fn form_gradient(&self, site: &Site) -> Vec2 {
        if self.exaggeration == 1.0 {
            return site.gradient;
        }
        site.gradient.clamp_length_max(WALL_SLOPE.max(site.gradient.length() / self.exaggeration))
    }

    /// Where open ground has become upland, as a share of the way from the lowest to the highest.
    pub fn upland_line(&self) -> f32 {
        let [lowest, highest] = self.altitude_range;
        (self.palette.tree_line + 0.12 - lowest) / (highest - lowest).max(1e-6)
    }

    pub fn patches(&self, place: Vec2) -> Vec3 {
        let [woods, soil, folds] = self.patches;
        Vec3::new(woods.fractal(place, 3, 0.65), soil.fractal(place, 3, 0.65), folds.at(place))
    }

    /// The site at a texel as its nearest neighbours show it, with no noise.
    #[inline]
    pub fn site(&self, x: usize, y: usize) -> Site {
        let around = self.relief.around(x, y);
        let gradient = rise_levels(around) * self.texels_per_level;
        let [[_, north, _], [west, centre, east], [_, south, _]] = around;
        let level = f32::from(centre);
        let rim = f32::from(north) + f32::from(west) + f32::from(east) + f32::from(south);
        let altitude = (level - self.base_level) * self.altitude_per_level;
        let slope = gradient.length_squared().sqrt() * self.slope_scale / self.palette.cliff_slope;
        Site {
            altitude,
            inland: altitude / self.palette.beach_line,
            gradient,
            slope: self
                .true_slope_scale
                .map_or(slope, |scale| (slope * scale).max(slope.min(WOODED_SLOPE))),
            hollow: (0.25 * rim - level) * self.texels_per_level * self.slope_scale,
            patches: Vec3::ZERO,
            fray: 0.0,
        }
    }

    /// How thickly trees grow, from 0 to 1.
    #[inline]
    fn forest(&self, site: &Site) -> f32 {
        let Palette { tree_line, forest_share, .. } = self.palette;
        let height = site.altitude / tree_line;
        if height > 1.4 {
            return 0.0;
        }
        // Trees thin out with height, and leave level ground to the meadows.
        let soil = site.patches.x + 0.3 * site.fray + 1.6 * (forest_share - 0.5);
        let vigour = soil - 2.0 * ramp(0.55, 1.5, height) + 1.3 * (site.slope.min(0.45) - 0.36);
        ramp(-0.1, 0.12, vigour) * ramp(1.1, 0.9, site.slope) * ramp(1.0, 1.8, site.inland)
    }

    /// The colour of land in full daylight, and how rough it is, from 0 to 1.
    #[inline]
    pub fn land(&self, site: &Site) -> (Vec3, f32) {
        let palette = &self.palette;
        let Site { altitude, slope, hollow, patches, fray, .. } = *site;
        let dryness = patches.y + 0.35 * fray - 0.8 * hollow;
        let mut color = rgb(palette.lush).lerp(rgb(palette.dry), ramp(-0.9, 0.9, dryness));
        let mut roughness = palette.roughness;
        // Most layers are absent from most texels, so a colour is worked out only on demand.
        let mut cover = |share: f32, layer_roughness: f32, layer: &dyn Fn() -> Vec3| {
            if share > 0.0 {
                color = color.lerp(layer(), share);
                roughness = mix(roughness, layer_roughness, share);
            }
        };

        let exposure = altitude + 0.07 * dryness;
        let upland = ramp(0.6 * palette.tree_line, palette.tree_line + 0.12, exposure);
        cover(0.8 * upland, palette.roughness, &|| rgb(palette.upland));

        // Rock breaks through on ribs and towards the snow; its debris gathers in the gullies.
        let frost = ramp(-0.2, 0.1, exposure - self.palette.snow_line);
        let steepness = slope + 0.17 * fray + 0.1 * patches.y + 0.55 * frost;
        cover(ramp(0.85, 1.15, steepness + 0.1 * hollow), 0.5, &|| rgb(palette.scree));
        cover(ramp(0.98, 1.08, steepness - 0.35 * hollow), 1.0, &|| self.rock(site));

        if self.relief.has_water() && site.inland < 3.0 {
            let inland = site.inland + 0.4 * dryness + slope;
            cover(ramp(1.5, 0.7, inland), 0.1, &|| rgb(palette.beach));
        }
        cover(self.forest(site), 1.0, &|| rgb(palette.forest) * (1.0 + 0.16 * dryness));

        // Snow lingers in gullies and on northern faces, and slides off all but the highest cliffs.
        let shelter = 0.13 * hollow + 0.04 * site.gradient.y.clamp(-1.0, 1.0);
        let depth = altitude - self.palette.snow_line + shelter + 0.05 * patches.y + 0.025 * fray;
        if depth > 0.0 {
            let grip = 0.9 + 2.6 * depth.min(0.36) + 0.3 * hollow + 0.25 * fray - slope;
            cover(ramp(0.0, 0.035, depth) * ramp(-0.1, 0.1, grip), 0.25, &|| rgb(palette.snow));
        }
        (color, roughness)
    }

    /// How far inside the borders of rock, snow and forest a site is, and how dry, from −1 to 1.
    #[inline]
    pub fn borders(&self, site: &Site) -> [f32; 4] {
        let Palette { tree_line, forest_share, .. } = self.palette;
        let Site { altitude, slope, hollow, patches, fray, .. } = *site;
        let dryness = patches.y + 0.2 * fray - 0.6 * hollow;
        let frost = ramp(-0.2, 0.1, altitude + 0.07 * dryness - self.palette.snow_line);
        let rock = slope + 0.05 * fray + 0.1 * patches.y + 0.5 * frost - 0.3 * hollow - 1.0;

        let shelter = 0.13 * hollow + 0.04 * site.gradient.y.clamp(-1.0, 1.0);
        let depth = altitude - self.palette.snow_line + shelter + 0.05 * patches.y;
        let grip = 0.95 + 2.6 * depth.min(0.36) + 0.3 * hollow - slope;

        let soil = patches.x + 0.15 * fray + 1.6 * (forest_share - 0.5);
        let vigour =
            soil - 2.0 * ramp(0.55, 1.5, altitude / tree_line) + 1.3 * (slope.min(0.45) - 0.36);
        let forest = vigour.min(-2.0 * rock - 0.2).min(0.6 * (site.inland - 1.4));
        [rock, (5.0 * depth).min(0.7 * grip), 0.8 * forest, 0.5 * dryness]
    }

    /// The colour of water in full daylight. The shares of land around it stand in for depth.
    #[inline]
    pub fn water(&self, site: &Site, land_near: f32, land_far: f32) -> Vec3 {
        let palette = &self.palette;
        let shelf = land_far.max(0.0).sqrt() * palette.shallows * (1.0 + 0.25 * site.patches.y);
        let shallowness = ramp(0.0, 1.0, shelf + 0.8 * land_near);
        let water = rgb(palette.deep_water).lerp(rgb(palette.shallow_water), shallowness);
        water.lerp(rgb(palette.beach), 0.45 * ramp(0.1, 0.7, land_near))
    }

    #[inline]
    fn rock(&self, site: &Site) -> Vec3 {
        let Palette { strata, strata_repeats, strata_folding, .. } = &self.palette;
        let repeats = site.altitude * strata_repeats + site.patches.z * strata_folding;
        let position = fraction(repeats + 0.012 * site.fray) * strata.len() as f32;
        let bed = |above| rgb(strata[usize::from(position as u8 + above) % strata.len()]);
        bed(0).lerp(bed(1), ramp(0.2, 0.8, fraction(position)))
    }
}

/// The gradient by Scharr's weights, which favour no direction.
#[inline]
fn rise_levels(around: [[u16; 3]; 3]) -> Vec2 {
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
    let dry = samples.filter(|&(x, y)| !relief.is_water(x, y));
    let mut land: Vec<_> = dry.map(|(x, y)| relief.around(x, y)).collect();
    land.sort_by_key(|around| around[1][1]);
    land
}
