//! The maps from which the `detail` effect works out each pixel's material and light.

use super::{
    attributes::{AttributeSampler, Spot},
    classifier::{Borders, Classifier},
    own_colors,
};
use crate::{
    interpolate::{mix, smoothstep},
    raster::Raster,
    rect::Rect,
    terrain::texels::{
        DRIEST, MaterialTexel, NormalTexel, SNOW_AND_FOREST_MARGIN, packed_normal_of,
    },
    world::plan::GivenColors,
};

/// The fraction of water round a point at which the waterline lies. It is over a half, since the
/// ground starts to rise from the centre of the last wet texel.
const WATERLINE_FRACTION: f32 = 0.62;
/// Between these burns, the snow and the forest go; and between these, the soil turns to rubble.
const CLEARING_BURNS: [f32; 2] = [0.05, 0.3];
const BREAKING_BURNS: [f32; 2] = [0.3, 0.75];
/// Inside the border of scree, and outside that of rock.
const RUBBLE: f32 = -0.04;
const BYTE_STEP: f32 = 1.0 / 128.0;

/// A rectangle of the normal map and of the material map, in full light.
pub fn maps(
    sampler: AttributeSampler,
    own_colors: Option<&GivenColors>,
    rect: Rect,
) -> [Raster<u32>; 2] {
    let both = Raster::fill_rows(
        rect.size(),
        |_| (),
        |row, texels: &mut [[u32; 2]]| {
            let y = rect.rows().start + row;
            let spots = sampler.spots(rect.columns(), y);
            for ((x, spot), texels) in rect.columns().zip(&spots).zip(texels) {
                let size = sampler.relief.size();
                let (normals, materials) =
                    match own_colors.and_then(|it| own_colors::under(it, [x, y], size)) {
                        Some(color) => {
                            let normals =
                                normals(sampler.classifier, &own_colors::with_narrow_bank(spot));
                            let materials = materials(own_colors::borders(color, normals), spot);
                            (
                                normals,
                                MaterialTexel { dryness: own_colors::bankness(spot), ..materials },
                            )
                        }
                        None => {
                            let borders = sampler.classifier.borders(&spot.attributes);
                            (normals(sampler.classifier, spot), materials(borders, spot))
                        }
                    };
                *texels = [normals.pack(), materials.pack()];
            }
        },
    );
    [0, 1].map(|map| both.map(|texels| texels[map]))
}

#[inline]
pub fn normals(classifier: &Classifier, spot: &Spot) -> NormalTexel {
    NormalTexel {
        packed_normal: packed_normal_of(
            classifier.mapped_gradient(&spot.attributes) * (1.0 - spot.wetness),
        ),
        ao: 1.6 * (spot.ao - 1.0),
        shore: if classifier.has_water { shore(classifier, spot) } else { 1.0 },
    }
}

#[inline]
pub fn materials(
    borders: Borders,
    &Spot { wetness, burn, first_growth, .. }: &Spot,
) -> MaterialTexel {
    let Borders { rock, snow, forest, dryness } = borders;
    let [snow, forest] =
        [snow, forest].map(|inside| (inside - wetness + SNOW_AND_FOREST_MARGIN).max(0.0));
    let growth = snow - forest * smoothstep(SNOW_AND_FOREST_MARGIN, 0.0, snow);
    // An edit may take snow and forest away, but brings none.
    let growth = match first_growth.map(|first| growth.clamp(first.min(0.0), first.max(0.0))) {
        Some(limited) if (limited - growth.clamp(-1.0, 1.0)).abs() > BYTE_STEP => limited,
        _ => growth,
    };
    let materials = MaterialTexel { rock: rock - wetness, growth, dryness: dryness.min(DRIEST) };
    if burn == 0.0 {
        return materials;
    }
    let [cleared, broken] =
        [CLEARING_BURNS, BREAKING_BURNS].map(|[from, to]| smoothstep(from, to, burn));
    MaterialTexel {
        rock: mix(materials.rock, materials.rock.clamp(RUBBLE, 0.1), broken),
        growth: materials.growth.clamp(-1.0, 1.0) * (1.0 - cleared),
        dryness: mix(mix(materials.dryness, DRIEST, cleared), 1.0, burn * cleared),
    }
}

/// No map has a bed under its water, so the fractions of land around stand in for its depth.
#[inline]
fn shore(
    classifier: &Classifier,
    &Spot { ref attributes, land_around, wetness, .. }: &Spot,
) -> f32 {
    let waterline = 0.22 * (WATERLINE_FRACTION - wetness);
    let inland = attributes.up_the_beach();
    if wetness == 0.0 {
        return waterline + 0.12 * inland;
    }
    let shallows = classifier.tuning.shallows * (0.8 + 0.25 * attributes.patches.y);
    let shelf = land_around.y.max(0.0).sqrt() * shallows;
    let depth = (1.0 - 1.7 * land_around.x).max(0.0) * (1.0 - shelf).max(0.22);
    waterline + 0.12 * inland * smoothstep(WATERLINE_FRACTION, 0.0, wetness)
        - 0.9 * depth * smoothstep(WATERLINE_FRACTION, 1.0, wetness)
}
