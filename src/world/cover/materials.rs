//! The maps from which the `detail` effect works out each pixel's material and light.

use super::{
    own_colors,
    rules::{Borders, Rules},
    survey::{Spot, Surveyor},
};
use crate::{
    noise::{mix, ramp},
    raster::Raster,
    rect::Rect,
    terrain::form::{Cover, DRIEST, Form, SNOW_AND_FOREST_MARGIN, lean_of},
    world::plan::GivenColors,
};

/// The share of water round a point at which the waterline lies. It is over a half, since the
/// ground starts to rise from the centre of the last wet texel.
const WATERLINE_SHARE: f32 = 0.62;
/// Between these burns, the snow and the forest go; and between these, the soil turns to rubble.
const CLEARING_BURNS: [f32; 2] = [0.05, 0.3];
const BREAKING_BURNS: [f32; 2] = [0.3, 0.75];
/// Inside the border of scree, and outside that of rock.
const RUBBLE: f32 = -0.04;

/// A rectangle of the form map and of the cover map, in full light.
pub fn maps(surveyor: Surveyor, own_colors: Option<&GivenColors>, rect: Rect) -> [Raster<u32>; 2] {
    let both = Raster::fill_rows(
        rect.size(),
        |_| (),
        |row, texels: &mut [[u32; 2]]| {
            let y = rect.rows().start + row;
            let spots = surveyor.spots(rect.columns(), y);
            for ((x, spot), texels) in rect.columns().zip(&spots).zip(texels) {
                let size = surveyor.relief.size();
                let (form, cover) =
                    match own_colors.and_then(|it| own_colors::under(it, [x, y], size)) {
                        Some(color) => {
                            let form = form(surveyor.rules, &own_colors::with_narrow_bank(spot));
                            let cover = cover(own_colors::borders(color, form), spot);
                            (form, Cover { dryness: own_colors::bankness(spot), ..cover })
                        }
                        None => {
                            let borders = surveyor.rules.borders(&spot.site);
                            (form(surveyor.rules, spot), cover(borders, spot))
                        }
                    };
                *texels = [form.pack(), cover.pack()];
            }
        },
    );
    [0, 1].map(|map| both.map(|texels| texels[map]))
}

#[inline]
pub fn form(rules: &Rules, spot: &Spot) -> Form {
    Form {
        lean: lean_of(rules.form_gradient(&spot.site) * (1.0 - spot.wetness)),
        openness: 1.6 * (spot.openness - 1.0),
        shore: if rules.has_water { shore(rules, spot) } else { 1.0 },
    }
}

#[inline]
pub fn cover(borders: Borders, &Spot { wetness, burn, .. }: &Spot) -> Cover {
    let Borders { rock, snow, forest, dryness } = borders;
    let [snow, forest] =
        [snow, forest].map(|inside| (inside - wetness + SNOW_AND_FOREST_MARGIN).max(0.0));
    let growth = snow - forest * ramp(SNOW_AND_FOREST_MARGIN, 0.0, snow);
    let cover = Cover { rock: rock - wetness, growth, dryness: dryness.min(DRIEST) };
    if burn == 0.0 {
        return cover;
    }
    let [cleared, broken] = [CLEARING_BURNS, BREAKING_BURNS].map(|[from, to]| ramp(from, to, burn));
    Cover {
        rock: mix(cover.rock, cover.rock.clamp(RUBBLE, 0.1), broken),
        growth: cover.growth.clamp(-1.0, 1.0) * (1.0 - cleared),
        dryness: mix(mix(cover.dryness, DRIEST, cleared), 1.0, burn * cleared),
    }
}

/// No map has a bed under its water, so the shares of land around stand in for its depth.
#[inline]
fn shore(rules: &Rules, &Spot { ref site, land_around, wetness, .. }: &Spot) -> f32 {
    let waterline = 0.22 * (WATERLINE_SHARE - wetness);
    let inland = site.up_the_beach();
    if wetness == 0.0 {
        return waterline + 0.12 * inland;
    }
    let shallows = rules.habits.shallows * (0.8 + 0.25 * site.patches.y);
    let shelf = land_around.y.max(0.0).sqrt() * shallows;
    let depth = (1.0 - 1.7 * land_around.x).max(0.0) * (1.0 - shelf).max(0.22);
    waterline + 0.12 * inland * ramp(WATERLINE_SHARE, 0.0, wetness)
        - 0.9 * depth * ramp(WATERLINE_SHARE, 1.0, wetness)
}
