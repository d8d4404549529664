//! Reading the maps in f32, one sample at a time.

use super::{Float, FloatMarch, plain::Point};
use crate::{
    Filter, color,
    interpolate::{bilinear, mix},
    render::view::Mip,
    terrain::Grid,
};

/// A grid, and its texels in a world unit along each axis.
pub struct Map<'a, T, F> {
    grid: Grid<'a, T>,
    texels_per_unit: [F; 2],
}

/// The heights that one stop reads: a mip, and perhaps the next coarser with its fraction.
pub struct Heights<'a, F> {
    finer: Map<'a, u16, F>,
    coarser: Option<(Map<'a, u16, F>, F)>,
}

impl<'a> FloatMarch<'a> {
    #[inline(always)]
    pub(super) fn map<T, F: Float>(&self, grid: Grid<'a, T>) -> Map<'a, T, F> {
        let along = |side: i32, per_unit: f32| F::from_whole(side as u16) * per_unit.into();
        let texels_per_unit = [
            along(grid.layout.width, self.maps_per_unit.x),
            along(grid.layout.height, self.maps_per_unit.y),
        ];
        Map { grid, texels_per_unit }
    }

    #[inline(always)]
    pub(super) fn heights<F: Float>(&self, mip: Mip) -> Heights<'a, F> {
        let map = |index| self.map(self.view.terrain.heights.grid(index));
        let fraction = || F::from_whole(mip.coarser.into()) / F::from(256.0);
        let (finer, coarser) = mip.grids();
        Heights { finer: map(finer), coarser: coarser.map(|index| (map(index), fraction())) }
    }

    /// The place inside the map that any point of the world shows. Tiling maps are wrapped later.
    #[inline(always)]
    pub(super) fn onto_map<F: Float>(&self, point: Point<F>) -> Point<F> {
        let inside = |axis: usize| {
            let periods = (point[axis] * self.periods_per_unit[axis].into()).floor();
            let along = point[axis] - periods * self.period[axis].into();
            let folded = along.at_most(F::from(self.mirror[axis]) - along);
            folded.at_least(F::from(0.0)).at_most(self.far_corner[axis].into())
        };
        if self.tiling { point } else { [inside(0), inside(1)] }
    }

    #[inline(always)]
    pub(super) fn level<F: Float>(&self, heights: &Heights<F>, point: Point<F>) -> F {
        let finer = self.level_in(&heights.finer, point);
        match &heights.coarser {
            Some((coarser, fraction)) => mix(finer, self.level_in(coarser, point), *fraction),
            None => finer,
        }
    }

    #[inline(always)]
    fn level_in<F: Float>(&self, map: &Map<u16, F>, point: Point<F>) -> F {
        match self.view.settings.filter {
            Filter::Nearest => F::from_whole(self.nearest(map, point)),
            Filter::Bilinear => {
                let (quad, between) = self.quad(map, point);
                bilinear(quad, F::from_whole, between)
            }
        }
    }

    #[inline(always)]
    pub(super) fn color<F: Float>(&self, map: &Map<u32, F>, point: Point<F>) -> u32 {
        match self.view.settings.filter {
            _ if !self.view.is_classic() => 0,
            Filter::Nearest => self.nearest(map, point),
            Filter::Bilinear => {
                let (quad, between) = self.quad(map, point);
                color::pack(std::array::from_fn(|index| {
                    let channel = |texel: u32| F::from_whole(color::unpack(texel)[index].into());
                    (bilinear(quad, channel, between) + F::from(0.5)).whole_part() as u8
                }))
            }
        }
    }

    #[inline(always)]
    fn nearest<T: Copy, F: Float>(&self, map: &Map<T, F>, [x, y]: Point<F>) -> T {
        let column = self.whole(x * map.texels_per_unit[0], map.grid.layout.width);
        let row = self.whole(y * map.texels_per_unit[1], map.grid.layout.height);
        map.grid.at(column + 1, row + 1)
    }

    /// The four texels whose centres surround the point, and how far between them it is.
    #[inline(always)]
    pub(super) fn quad<T: Copy, F: Float>(
        &self,
        Map { grid, texels_per_unit }: &Map<T, F>,
        [x, y]: Point<F>,
    ) -> ([[T; 2]; 2], [F; 2]) {
        // Centres are half a texel in, and the border adds a whole one.
        let x = x * texels_per_unit[0] + F::from(0.5);
        let y = y * texels_per_unit[1] + F::from(0.5);
        let quad = grid.quad(self.whole(x, grid.layout.width), self.whole(y, grid.layout.height));
        (quad, [x - x.floor(), y - y.floor()])
    }

    #[inline(always)]
    fn whole<F: Float>(&self, texels: F, side: i32) -> usize {
        match self.tiling {
            true => (texels.whole_floor() & (side - 1)) as usize,
            false => texels.whole_part() as usize,
        }
    }
}
