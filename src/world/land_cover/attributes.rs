//! The terrain attributes of each texel: its slope, its surroundings and its water.

use std::{
    ops::{Add, Mul, Range},
    sync::Arc,
};

use glam::{IVec2, Vec2};

use super::{
    classifier::{Attributes, Classifier},
    grain,
    relief::Relief,
};
use crate::{
    Terrain,
    field::{bilinear, bilinear_row, block_mean, blur, blurred, place_of},
    interpolate::mix,
    noise::Noise,
    raster::Raster,
    rect::Rect,
};

/// Texels to a cell of the near grid, and near cells to a cell of the far one.
const STEP: usize = 4;
const WET: u8 = 0;

/// All that is known about one texel before it is given its materials.
pub struct Spot {
    pub attributes: Attributes,
    /// The fraction of water round it, counting its own for most.
    pub wetness: f32,
    /// The fractions of land near and far.
    pub land_around: Vec2,
    /// How much sky it sees; 1 on a plain.
    pub ao: f32,
    /// From 0 to 1.
    pub burn: f32,
    /// The material map's growth before any edit, once that is known.
    pub first_growth: Option<f32>,
    /// Whether an edit has raised it out of the water.
    pub is_new_land: bool,
}

/// What changes slowly across a map, on a coarse grid.
#[derive(Clone, Debug)]
pub struct CoarseAttributes {
    /// The mean level and the fraction of water in each cell.
    means: Raster<Vec2>,
    surroundings: Raster<Surroundings>,
    /// For each texel of the relief, before any edit: the material map's growth, or [`WET`].
    first_growth: Option<Arc<Raster<u8>>>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Surroundings {
    /// The mean level and the fraction of water within about 5 texels.
    near: Vec2,
    /// The same within about 30, before any edit, which keeps an edit's reach short.
    far: Vec2,
    /// Slow noise: where woods grow, and where soil is dry.
    patches: Vec2,
}

#[derive(Clone, Copy)]
pub struct AttributeSampler<'a> {
    pub relief: &'a Relief,
    pub classifier: &'a Classifier,
    pub coarse: &'a CoarseAttributes,
}

impl CoarseAttributes {
    pub fn new(relief: &Relief) -> Self {
        let size = relief.size().map(|side| side.div_ceil(STEP));
        let means = Raster::of_rect(Rect::whole(size), |cell| mean(relief, size, cell));
        let near = blur(&means, relief.edge);
        let far_size = size.map(|side| side.div_ceil(STEP));
        let far_mean = |cell| block_mean(size, far_size, cell, |x, y| near.row(y)[x]);
        let far = Raster::of_rect(Rect::whole(far_size), far_mean);
        let far = blur(&blur(&far, relief.edge), relief.edge);
        let [woods, soil] =
            [(1, 70.0), (2, 45.0)].map(|(seed, texels)| Noise::spaced(seed, texels, relief.size()));
        let surroundings = Raster::tabulate(size, |x, y| {
            let place = place_of(x, y, size);
            Surroundings {
                near: near.row(y)[x],
                far: bilinear(&far, place, relief.edge),
                patches: Vec2::new(woods.fractal(place, 3, 0.65), soil.fractal(place, 3, 0.65)),
            }
        });
        Self { means, surroundings, first_growth: None }
    }

    pub fn remember_growth(&mut self, terrain: &Terrain, relief: &Relief) {
        let growth = |at: IVec2| match relief.cells.row(at.y as usize)[at.x as usize].is_wet {
            true => WET,
            false => terrain.materials.grid(0).texel(at).to_le_bytes()[1].max(WET + 1),
        };
        self.first_growth = Some(Raster::of_rect(Rect::whole(relief.size()), growth).into());
    }

    /// Takes in a change to an area of the relief. Returns the area in which spots have changed.
    pub fn follow(&mut self, relief: &Relief, area: Rect) -> Rect {
        let size = self.means.size();
        let cells = area.rescaled(relief.size(), size);
        for part in cells.parts(size, relief.edge) {
            self.means.paste(part, Raster::of_rect(part, |cell| mean(relief, size, cell)));
        }
        for IVec2 { x, y } in cells.grown(1).parts(size, relief.edge).flat_map(Rect::texels) {
            self.surroundings.values[y as usize * size[0] + x as usize].near =
                blurred(&self.means, x as isize, y as isize, relief.edge);
        }
        cells.grown(2).rescaled(size, relief.size())
    }
}

fn mean(relief: &Relief, size: [usize; 2], cell: IVec2) -> Vec2 {
    block_mean(relief.size(), size, cell, |x, y| {
        let cell = relief.cells.row(y)[x];
        Vec2::new(cell.level.into(), cell.is_wet.into())
    })
}

impl AttributeSampler<'_> {
    /// Part of one row of the map.
    pub fn spots(self, columns: Range<usize>, y: usize) -> Vec<Spot> {
        let Relief { cells, edge, .. } = self.relief;
        let row =
            bilinear_row(&self.coarse.surroundings, (columns.clone(), y), cells.size(), *edge);
        columns.zip(row).map(|(x, surroundings)| self.spot_among(x, y, surroundings)).collect()
    }

    pub fn spot(self, x: usize, y: usize) -> Spot {
        let place = place_of(x, y, self.relief.size());
        self.spot_among(x, y, bilinear(&self.coarse.surroundings, place, self.relief.edge))
    }

    #[inline]
    fn spot_among(self, x: usize, y: usize, surroundings: Surroundings) -> Spot {
        let Surroundings { near, far, patches } = surroundings;
        let around = self.relief.around(x, y);
        let cell = around[1][1];
        let depth_texels =
            |mean: Vec2| (mean.x - f32::from(cell.level)) * self.classifier.texels_per_level;
        let attributes = self.classifier.attributes(around.map(|row| row.map(|cell| cell.level)));
        let hollow = (1.2 * attributes.hollow + 0.4 * depth_texels(near)).clamp(-1.0, 1.0);
        let weigh = |[a, b, c]: [f32; 3]| (a + 4.0 * b + c) / 6.0;
        let wetness = match near.y > 0.0 {
            true => weigh(around.map(|row| weigh(row.map(|cell| cell.is_wet.into())))),
            false => 0.0,
        };
        let tidal_flats = self.classifier.tidal_flats.as_ref();
        let is_tidal = tidal_flats.is_some_and(|it| it.under([x, y], self.relief.size()));
        let ao = (1.0 - 0.3 * hollow - 0.014 * depth_texels(far)).clamp(0.6, 1.2);
        let first_growth = self.coarse.first_growth.as_ref().map(|growth| growth.row(y)[x]);
        Spot {
            attributes: Attributes {
                hollow,
                inland: self.classifier.inland(&attributes, near.y, is_tidal),
                patches,
                fray: grain::at(x, y).fray,
                ..attributes
            },
            wetness,
            land_around: 1.0 - Vec2::new(near.y, far.y),
            ao: mix(ao, 1.0, wetness * f32::from(cell.is_wet)),
            burn: f32::from(cell.burn) / 255.0,
            first_growth: first_growth
                .filter(|&byte| byte != WET || !cell.is_wet)
                .map(|byte| if byte == WET { 0.0 } else { f32::from(byte) / 128.0 - 1.0 }),
            is_new_land: first_growth == Some(WET) && !cell.is_wet,
        }
    }
}

impl Add for Surroundings {
    type Output = Self;

    #[inline]
    fn add(self, Self { near, far, patches }: Self) -> Self {
        Self { near: self.near + near, far: self.far + far, patches: self.patches + patches }
    }
}

impl Mul<f32> for Surroundings {
    type Output = Self;

    #[inline]
    fn mul(self, weight: f32) -> Self {
        Self { near: self.near * weight, far: self.far * weight, patches: self.patches * weight }
    }
}
