//! What covers the ground at a spot: sand, grass, forest, rock or snow.

use glam::{Vec2, Vec3};

use super::Relief;
use super::noise::{Noise, fraction, mix, ramp};
use super::palette::Palette;
use crate::color::unpack;

/// Gentler maps are shaded as if their slopes averaged this, so that plains still show their shape.
const LEAST_MEAN_SLOPE: f32 = 0.2;
/// On steeper maps the cliffs start later, so that not everything is rock.
const GREATEST_MEAN_SLOPE: f32 = 0.8;
/// Relief, as a share of the map's side, from which the summits reach the full altitude of 1.
const MOUNTAIN_RELIEF: f32 = 0.08;

/// One spot on the map.
#[derive(Clone, Copy)]
pub struct Site {
    /// From 0 at the lowest ground to at most 1.
    pub altitude: f32,
    /// Rise over run, eastwards and southwards.
    pub gradient: Vec2,
    /// Steepness, on the scale of [`Palette::cliff_slope`].
    pub slope: f32,
    /// From about −1 on a ridge to 1 in a gully.
    pub hollow: f32,
    /// Slow noise: where woods grow, where soil is dry, and how the rock is folded.
    pub patches: Vec3,
    /// Noise a few texels wide, which frays every border.
    pub fray: f32,
}

/// A palette fitted to one map's heights and slopes.
pub struct Ground<'a> {
    relief: &'a Relief<'a>,
    pub palette: &'static Palette,
    lowest_level: f32,
    altitude_per_level: f32,
    /// The vertical scale for shading, which may be exaggerated.
    pub texels_per_level: f32,
    slope_scale: f32,
    patches: [Noise; 3],
}

impl<'a> Ground<'a> {
    pub fn new(relief: &'a Relief<'a>, palette: &'static Palette) -> Self {
        let size = relief.size();
        let (lowest, highest) = relief.level_range();
        let lowest = relief.water_level.unwrap_or(0).clamp(lowest, highest);
        let span_levels = f32::from(highest - lowest).max(1.0);
        let relief_share = span_levels * relief.texels_per_level / size[0].max(size[1]) as f32;
        let mean_slope = (mean_rise_levels(relief) * relief.texels_per_level).max(1e-4);
        Self {
            relief,
            palette,
            lowest_level: f32::from(lowest),
            altitude_per_level: mix(0.4, 1.0, ramp(0.0, MOUNTAIN_RELIEF, relief_share))
                / span_levels,
            texels_per_level: relief.texels_per_level
                * (LEAST_MEAN_SLOPE / mean_slope).clamp(1.0, 20.0),
            slope_scale: (GREATEST_MEAN_SLOPE / mean_slope).min(1.0),
            patches: [(1, 70.0), (2, 45.0), (3, 130.0)]
                .map(|(seed, texels)| Noise::spaced(seed, texels, size)),
        }
    }

    pub fn patches(&self, place: Vec2) -> Vec3 {
        let [_, soil, folds] = self.patches;
        Vec3::new(self.woods(place), soil.fractal(place, 3, 0.65), folds.fractal(place, 2, 0.5))
    }

    /// The first of [`Self::patches`], alone.
    pub fn woods(&self, place: Vec2) -> f32 {
        self.patches[0].fractal(place, 3, 0.65)
    }

    /// The site at a texel as its nearest neighbours show it, with no noise.
    #[inline]
    pub fn site(&self, x: usize, y: usize) -> Site {
        let around = self.relief.around(x, y);
        let gradient = rise_levels(around) * self.texels_per_level;
        let [[_, north, _], [west, centre, east], [_, south, _]] = around;
        let level = f32::from(centre);
        let rim = f32::from(north) + f32::from(west) + f32::from(east) + f32::from(south);
        Site {
            altitude: (level - self.lowest_level) * self.altitude_per_level,
            gradient,
            slope: gradient.length_squared().sqrt() * self.slope_scale,
            hollow: (0.25 * rim - level) * self.texels_per_level * self.slope_scale,
            patches: Vec3::ZERO,
            fray: 0.0,
        }
    }

    /// How thickly trees grow, from 0 to 1.
    #[inline]
    pub fn forest(&self, site: &Site) -> f32 {
        let Palette { tree_line, beach_line, forest_share, cliff_slope, .. } = *self.palette;
        let thinning = ramp(0.55 * tree_line, 1.5 * tree_line, site.altitude);
        let vigour = site.patches.x + 0.3 * site.fray + 1.6 * (forest_share - 0.5) - 1.9 * thinning
            + 0.5 * (site.slope.min(0.6) - 0.3);
        ramp(-0.1, 0.12, vigour)
            * ramp(1.05 * cliff_slope, 0.85 * cliff_slope, site.slope)
            * ramp(beach_line, 1.8 * beach_line, site.altitude)
            * ramp(1.0, 0.9, thinning)
    }

    /// The colour in full daylight, and how rough the surface is, from 0 to 1.
    #[inline]
    pub fn surface(&self, site: &Site) -> (Vec3, f32) {
        let palette = self.palette;
        let Site { altitude, slope, hollow, patches, fray, .. } = *site;
        let dryness = patches.y + 0.25 * fray - 0.8 * hollow;
        let mut color = rgb(palette.lush).lerp(rgb(palette.dry), ramp(-0.9, 0.9, dryness));
        let mut roughness = 0.2;
        let mut cover = |layer: Vec3, layer_roughness: f32, share: f32| {
            color = color.lerp(layer, share);
            roughness = mix(roughness, layer_roughness, share);
        };

        let exposure = altitude + 0.07 * dryness;
        let upland = ramp(0.6 * palette.tree_line, palette.tree_line + 0.12, exposure);
        cover(rgb(palette.upland), 0.25, 0.8 * upland);

        // Rock breaks through on ribs and towards the snow; its debris gathers in the gullies.
        let frost = ramp(palette.snow_line - 0.3, palette.snow_line + 0.05, exposure);
        let steepness = slope / palette.cliff_slope + 0.1 * fray + 0.1 * patches.y + 0.4 * frost;
        cover(rgb(palette.scree), 0.45, ramp(0.8, 1.1, steepness + 0.1 * hollow));
        cover(self.rock(site), 1.0, ramp(0.92, 1.1, steepness - 0.35 * hollow));

        let sand = ramp(1.5, 0.7, altitude / palette.beach_line + 0.4 * dryness + slope);
        if self.relief.water_level.is_some() {
            cover(rgb(palette.beach), 0.1, sand);
        }
        cover(rgb(palette.forest) * (1.0 + 0.16 * dryness), 1.0, self.forest(site));

        // Snow lingers in gullies and on northern faces, and slides off cliffs.
        let shelter = 0.16 * hollow + 0.04 * site.gradient.y.clamp(-1.0, 1.0);
        let depth = altitude - palette.snow_line + shelter + 0.05 * patches.y + 0.02 * fray;
        let grip = 0.85 + depth.min(0.3) + 0.6 * hollow + 0.12 * fray - slope / palette.cliff_slope;
        cover(rgb(palette.snow), 0.1, ramp(-0.015, 0.02, depth) * ramp(-0.08, 0.08, grip));
        (color, roughness)
    }

    #[inline]
    fn rock(&self, site: &Site) -> Vec3 {
        let Palette { strata, strata_repeats, strata_folding, .. } = self.palette;
        let repeats = site.altitude * strata_repeats + site.patches.z * strata_folding;
        let position = fraction(repeats + 0.012 * site.fray) * strata.len() as f32;
        let bed = |above: usize| rgb(strata[(position as usize + above) % strata.len()]);
        bed(0).lerp(bed(1), ramp(0.2, 0.8, fraction(position)))
    }
}

/// Red, green and blue from 0 to 255.
#[inline]
pub fn rgb(color: u32) -> Vec3 {
    Vec3::from_array(unpack(color).map(f32::from))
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

/// The mean rise per texel over a sample of the dry land.
fn mean_rise_levels(relief: &Relief) -> f32 {
    let [columns, rows] = relief.size().map(|len| (0..len).step_by(len.div_ceil(64)));
    let samples = rows.flat_map(|y| columns.clone().map(move |x| relief.around(x, y)));
    let rises = samples.filter(|around| !relief.is_water(around[1][1])).map(rise_levels);
    let (sum, count) = rises.fold((0.0, 0), |(sum, count), rise| (sum + rise.length(), count + 1));
    sum / count.max(1) as f32
}
