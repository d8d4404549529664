//! The maps from which the `detail` effect works out each pixel's material and light.

use rayon::prelude::*;

use super::{
    Country, Relief,
    survey::{Spot, Surveyor},
};
use crate::{
    color::signed_bytes,
    noise::ramp,
    raster::Raster,
    terrain::{SNOW_AND_FOREST_MARGIN, form_texel},
};

/// The share of water round a point at which the waterline lies. It is over a half, since the
/// ground starts to rise from the centre of the last wet texel.
const WATERLINE_SHARE: f32 = 0.62;

/// See [`crate::terrain::Materials`] and [`form_texel`].
pub struct MaterialMaps {
    pub form: Raster<u32>,
    pub cover: Raster<u32>,
    pub upland_line: f32,
}

pub fn material_maps(relief: &Relief, country: Country) -> MaterialMaps {
    let surveyor = Surveyor::new(relief, country);
    let [width, height] = relief.size();
    let [mut form, mut cover] =
        [(); 2].map(|()| Raster { width, height, values: vec![0; width * height] });
    let rows = form.values.par_chunks_mut(width).zip(cover.values.par_chunks_mut(width));
    rows.enumerate().for_each(|(y, (form, cover))| {
        for (x, ((form, cover), spot)) in
            form.iter_mut().zip(cover).zip(&surveyor.spots(y)).enumerate()
        {
            let wet = if spot.land_around.x < 1.0 { wet_share(relief, x, y) } else { 0.0 };
            let shore = if relief.has_water() { shore(&surveyor, spot, wet) } else { 1.0 };
            let gradient = surveyor.rules.form_gradient(&spot.site) * (1.0 - wet);
            *form = form_texel(gradient, 1.6 * (spot.openness - 1.0), shore);
            let [rock, snow, forest, dryness] = surveyor.rules.borders(&spot.site);
            let [snow, forest] =
                [snow, forest].map(|inside| (inside - wet + SNOW_AND_FOREST_MARGIN).max(0.0));
            let growth = snow - forest * ramp(SNOW_AND_FOREST_MARGIN, 0.0, snow);
            *cover = signed_bytes([rock - wet, growth, dryness, 1.0]);
        }
    });
    MaterialMaps { form, cover, upland_line: surveyor.rules.upland_line() }
}

/// The share of water round a texel, counting its own for most.
#[inline]
fn wet_share(relief: &Relief, x: usize, y: usize) -> f32 {
    let weigh = |[a, b, c]: [f32; 3]| (a + 4.0 * b + c) / 6.0;
    weigh(relief.water_around(x, y).map(|row| weigh(row.map(f32::from))))
}

/// No map has a bed under its water, so the shares of land around stand in for its depth.
#[inline]
fn shore(surveyor: &Surveyor, Spot { site, land_around, .. }: &Spot, wet: f32) -> f32 {
    let palette = &surveyor.rules.palette;
    let waterline = 0.22 * (WATERLINE_SHARE - wet);
    let inland = site.inland + 0.4 * site.patches.y + 1.5 * site.slope;
    if wet == 0.0 {
        return waterline + 0.12 * inland;
    }
    let shelf = land_around.y.max(0.0).sqrt() * palette.shallows * (0.8 + 0.25 * site.patches.y);
    let depth = (1.0 - 1.7 * land_around.x).max(0.0) * (1.0 - shelf).max(0.22);
    waterline + 0.12 * inland * ramp(WATERLINE_SHARE, 0.0, wet)
        - 0.9 * depth * ramp(WATERLINE_SHARE, 1.0, wet)
}
