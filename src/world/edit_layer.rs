//! What edits have done to the ground, kept only where they have done something.

use std::sync::Arc;

use glam::{IVec2, ivec2};

use super::plan::Water;
use crate::{
    Terrain,
    raster::Raster,
    rect::Rect,
    terrain::{Mipmap, Paint},
};

const TILE_SIDE: usize = 32;
/// Once this fraction of the tiles has edits, working them out together is quicker than each alone.
const MOST_TILES_FRACTION: f64 = 0.2;

/// One texel of the heights.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TexelState {
    /// Before any edit.
    pub first_level: u16,
    pub level: u16,
    /// What rounding took from the level, so that small edits add up.
    pub level_fraction: f32,
    pub is_wet: bool,
    /// In 255ths.
    pub burn: f32,
    pub paint: Paint,
}

/// A part of the heights in which two layers differ.
#[derive(Clone, Copy)]
pub struct Difference {
    pub area: Rect,
    /// Whether more than the paint does.
    pub is_reshaped: bool,
}

type Tile = [Option<TexelState>; TILE_SIDE * TILE_SIDE];

/// Clones share each tile until it is changed.
#[derive(Clone, Debug)]
pub struct EditLayer {
    pub size: [usize; 2],
    tiles: Raster<Option<Arc<Tile>>>,
}

/// The ground as it is now, texel by texel of the heights.
#[derive(Clone, Copy)]
pub struct Land<'a> {
    pub terrain: &'a Terrain,
    pub water: &'a Water,
    pub edits: &'a EditLayer,
}

impl TexelState {
    /// A texel that no edit has changed.
    #[inline]
    pub fn unedited(texel: [usize; 2], level: u16, water: &Water) -> Self {
        Self { first_level: level, level, is_wet: water.covers(texel, level), ..Self::default() }
    }

    /// All that the relief takes from it.
    pub fn shape(self) -> (u16, bool, u8) {
        (self.level, self.is_wet, self.rounded_burn())
    }

    /// In whole 255ths.
    #[inline]
    pub fn rounded_burn(self) -> u8 {
        self.burn.round() as u8
    }
}

impl EditLayer {
    pub fn none(size: [usize; 2]) -> Self {
        let [width, height] = size.map(|side| side.div_ceil(TILE_SIDE));
        Self { size, tiles: Raster { width, height, values: vec![None; width * height] } }
    }

    #[inline]
    fn indices(&self, [x, y]: [usize; 2]) -> [usize; 2] {
        [
            y / TILE_SIDE * self.tiles.width + x / TILE_SIDE,
            y % TILE_SIDE * TILE_SIDE + x % TILE_SIDE,
        ]
    }

    #[inline]
    pub fn get(&self, texel: [usize; 2]) -> Option<TexelState> {
        let [tile, index] = self.indices(texel);
        self.tiles.values[tile].as_ref()?[index]
    }

    pub fn set(&mut self, texel: [usize; 2], state: TexelState) {
        let [tile, index] = self.indices(texel);
        let tile = self.tiles.values[tile].get_or_insert_with(|| Arc::new([None; _]));
        Arc::make_mut(tile)[index] = Some(state);
    }

    /// Whether the tile that holds a texel has any.
    #[inline]
    pub fn may_be_at(&self, texel: [usize; 2]) -> bool {
        self.tiles.values[self.indices(texel)[0]].is_some()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut TexelState> {
        self.tiles
            .values
            .iter_mut()
            .flatten()
            .flat_map(|tile| Arc::make_mut(tile).iter_mut().flatten())
    }

    /// The levels of some heights that have these edits, as they were before.
    pub fn first_levels(&self, heights: &Mipmap<u16>) -> Raster<u16> {
        Raster::of_rect(Rect::whole(self.size), |texel| {
            let state = self.get(texel.as_usizevec2().into());
            state.map_or_else(|| heights.grid(0).texel(texel), |state| state.first_level)
        })
    }
}

impl Difference {
    fn joined(self, Self { area, is_reshaped }: Self) -> Self {
        Self { area: self.area.joined(area), is_reshaped: self.is_reshaped || is_reshaped }
    }
}

impl Land<'_> {
    pub fn size(self) -> [usize; 2] {
        self.edits.size
    }

    /// Rectangles inside the heights that hold all that other edits would change.
    pub fn differences(self, other: &EditLayer) -> Vec<Difference> {
        let in_texel = |texel: IVec2| {
            let (now, inside) = (self.at(texel), texel.as_usizevec2().into());
            let unedited = TexelState::unedited(inside, now.first_level, self.water);
            let then = other.get(inside).unwrap_or(unedited);
            let is_reshaped = now.shape() != then.shape();
            (now != then).then_some(Difference { area: Rect::of_texel(texel), is_reshaped })
        };
        let in_tile = |at: IVec2| {
            let tile = Rect { first: at * TILE_SIDE as i32, end: (at + 1) * TILE_SIDE as i32 };
            let texels = tile.within(Rect::whole(self.size())).texels();
            texels.filter_map(in_texel).reduce(Difference::joined)
        };
        let address = |tile: &Option<Arc<Tile>>| tile.as_ref().map(Arc::as_ptr);
        let pairs = self.edits.tiles.values.iter().zip(&other.tiles.values);
        let all: Vec<_> = (Rect::whole(other.tiles.size()).texels().zip(pairs))
            .filter(|(_, (a, b))| address(a) != address(b))
            .filter_map(|(at, _)| in_tile(at))
            .collect();
        let are_few = all.len() as f64 <= MOST_TILES_FRACTION * other.tiles.values.len() as f64;
        if are_few { all } else { Vec::from_iter(all.into_iter().reduce(Difference::joined)) }
    }

    /// Any texel, inside the map or not.
    #[inline]
    pub fn at(self, texel: IVec2) -> TexelState {
        let inside @ [x, y] = self.terrain.edge.resolve_texel(texel, self.size());
        self.edits.get(inside).unwrap_or_else(|| {
            let level = self.terrain.heights.grid(0).texel(ivec2(x as i32, y as i32));
            TexelState::unedited(inside, level, self.water)
        })
    }
}
