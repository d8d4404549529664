//! Reading the maps in f32, one sample at a time.

use glam::Vec2;

use super::FloatMarch;
use crate::{
    Filter, color,
    render::view::Mip,
    terrain::{Grid, Layout},
};

impl FloatMarch<'_> {
    /// The place inside the map that any point of the world shows. Tiling maps are wrapped later.
    pub(super) fn onto_map(&self, point: Vec2) -> Vec2 {
        if self.tiling {
            return point;
        }
        let along = point - (point * self.periods_per_unit).map(floor) * self.period;
        along.min(self.mirror - along).max(Vec2::ZERO).min(self.far_corner)
    }

    #[inline(always)]
    pub(super) fn texels_per_unit(&self, layout: Layout) -> Vec2 {
        Vec2::new(layout.width as f32, layout.height as f32) * self.maps_per_unit
    }

    #[inline(always)]
    pub(super) fn level(&self, point: Vec2, mip: Mip) -> f32 {
        let level_in = |index: usize| {
            let grid = self.view.terrain.heights.grid(index);
            match self.view.settings.filter {
                Filter::Nearest => f32::from(self.nearest(grid, point)),
                Filter::Bilinear => {
                    let (quad, between) = self.quad(grid, point);
                    bilinear(quad.map(|pair| pair.map(f32::from)), between)
                }
            }
        };
        match mip.coarser {
            0 => level_in(mip.index),
            share => blend(level_in(mip.index), level_in(mip.index + 1), f32::from(share) / 256.0),
        }
    }

    #[inline(always)]
    pub(super) fn color(&self, point: Vec2) -> u32 {
        let grid = self.view.terrain.colors.grid(0);
        match self.view.settings.filter {
            _ if !self.view.is_classic() => 0,
            Filter::Nearest => self.nearest(grid, point),
            Filter::Bilinear => {
                let (quad, between) = self.quad(grid, point);
                color::pack(std::array::from_fn(|index| {
                    let channel = |texel: u32| f32::from(color::unpack(texel)[index]);
                    (bilinear(quad.map(|pair| pair.map(channel)), between) + 0.5) as u8
                }))
            }
        }
    }

    fn nearest<T: Copy>(&self, grid: Grid<T>, point: Vec2) -> T {
        let [column, row] = self.whole(point * self.texels_per_unit(grid.layout), grid.layout);
        grid.at(column + 1, row + 1)
    }

    fn whole(&self, texel: Vec2, layout: Layout) -> [usize; 2] {
        if self.tiling {
            let wrap = |along: f32, side: i32| (whole_floor(along) & (side - 1)) as usize;
            return [wrap(texel.x, layout.width), wrap(texel.y, layout.height)];
        }
        [texel.x as u32 as usize, texel.y as u32 as usize]
    }

    /// The four texels whose centres surround the point, and how far between them it is.
    pub(super) fn quad<T: Copy>(&self, grid: Grid<T>, point: Vec2) -> ([[T; 2]; 2], Vec2) {
        // Centres are half a texel in, and the border adds a whole one.
        let texel = point * self.texels_per_unit(grid.layout) + 0.5;
        let [column, row] = self.whole(texel, grid.layout);
        (grid.quad(column, row), texel - texel.map(floor))
    }
}

/// `f32::floor` for values that fit an `i32`. The standard one is a library call on plain x86-64,
/// which would make float look slower than it is.
pub(super) fn floor(value: f32) -> f32 {
    whole_floor(value) as f32
}

fn whole_floor(value: f32) -> i32 {
    let truncated = value as i32;
    truncated - i32::from(truncated as f32 > value)
}

fn bilinear(quad: [[f32; 2]; 2], between: Vec2) -> f32 {
    let [north, south] = quad.map(|[west, east]| blend(west, east, between.x));
    blend(north, south, between.y)
}

fn blend(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}
