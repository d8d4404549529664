//! Surveys each texel of a map: its slope, its surroundings and its water.

use std::ops::{Add, Mul};

use glam::{Vec2, Vec3};

use super::grain::{self, Grain, TILE_TEXELS};
use super::rules::{Rules, Site};
use super::{Country, Relief};
use crate::field::{bilinear, bilinear_row, blur, place_of, shrink};
use crate::noise::mix;
use crate::raster::Raster;

/// Texels to a cell of the near grid, and near cells to a cell of the far one.
const STEP: usize = 4;

/// All that is known about one texel before it is coloured.
pub struct Spot {
    pub site: Site,
    pub grain: Grain,
    /// The share of the texel that is water.
    pub water: f32,
    /// The shares of land near and far.
    pub land_around: Vec2,
    /// How much sky it sees; 1 on a plain.
    pub openness: f32,
}

pub struct Surveyor<'a> {
    relief: &'a Relief<'a>,
    pub rules: Rules<'a>,
    survey: Raster<Survey>,
    grain: Raster<Grain>,
}

impl<'a> Surveyor<'a> {
    pub fn new(relief: &'a Relief<'a>, country: Country) -> Self {
        let rules = Rules::new(relief, country);
        Self { relief, survey: survey(relief, &rules), grain: grain::tile(), rules }
    }

    /// One row of the map.
    pub fn spots(&self, y: usize) -> Vec<Spot> {
        let surveys = bilinear_row(&self.survey, y, self.relief.size(), self.relief.edge);
        surveys.enumerate().map(|(x, survey)| self.spot(x, y, survey)).collect()
    }

    #[inline]
    fn spot(&self, x: usize, y: usize, Survey { near, far, patches }: Survey) -> Spot {
        let level = f32::from(self.relief.levels.row(y)[x]);
        let depth_texels = |survey: Vec2| (survey.x - level) * self.rules.texels_per_level;
        let grain = self.grain.row(y % TILE_TEXELS)[x % TILE_TEXELS];
        let site = self.rules.site(x, y);
        let hollow = (1.2 * site.hollow + 0.4 * depth_texels(near)).clamp(-1.0, 1.0);
        let water = self.water_share(x, y, near.y);
        let openness = (1.0 - 0.3 * hollow - 0.014 * depth_texels(far)).clamp(0.6, 1.2);
        Spot {
            site: Site {
                hollow,
                inland: self.rules.inland(&site, near.y),
                patches,
                fray: grain.fray,
                ..site
            },
            grain,
            water,
            land_around: 1.0 - Vec2::new(near.y, far.y),
            openness: mix(openness, 1.0, water),
        }
    }

    /// 1 on open water and 0 on land. The water's edge is partly land, which smooths the shore.
    #[inline]
    fn water_share(&self, x: usize, y: usize, share_nearby: f32) -> f32 {
        let relief = self.relief;
        if share_nearby == 0.0 || !relief.is_water(x, y) {
            return 0.0;
        }
        let around = relief.water_around(x, y);
        let wet = around.as_flattened().iter().filter(|&&is_wet| is_wet).count();
        (wet as f32 / 9.0).max(0.4)
    }
}

/// What changes slowly across a map, and is worked out on a coarse grid.
#[derive(Clone, Copy, Default)]
struct Survey {
    /// The mean level and the share of water within about 5 texels.
    near: Vec2,
    /// The same within about 30.
    far: Vec2,
    /// See [`Rules::patches`].
    patches: Vec3,
}

fn survey(relief: &Relief, rules: &Rules) -> Raster<Survey> {
    let edge = relief.edge;
    let near = shrink(relief.size(), STEP, |x, y| {
        let level = relief.levels.row(y)[x];
        Vec2::new(f32::from(level), f32::from(relief.is_water(x, y)))
    });
    let near = blur(&near, edge);
    let size = [near.width, near.height];
    let far = shrink(size, STEP, |x, y| near.row(y)[x]);
    let far = blur(&blur(&far, edge), edge);
    Raster::tabulate(size, |x, y| {
        let place = place_of(x, y, size);
        let patches = rules.patches(place);
        Survey { near: near.row(y)[x], far: bilinear(&far, place, edge), patches }
    })
}

impl Add for Survey {
    type Output = Self;

    #[inline]
    fn add(self, Self { near, far, patches }: Self) -> Self {
        Self { near: self.near + near, far: self.far + far, patches: self.patches + patches }
    }
}

impl Mul<f32> for Survey {
    type Output = Self;

    #[inline]
    fn mul(self, weight: f32) -> Self {
        Self { near: self.near * weight, far: self.far * weight, patches: self.patches * weight }
    }
}
