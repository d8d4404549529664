//! What edits have done to the heights, kept only where they have done something.

use glam::{IVec2, ivec2};

use super::plan::Water;
use crate::{Terrain, raster::Raster, rect::Rect};

const TILE_SIDE: usize = 32;
/// Once this fraction of the tiles has edits, working out the whole map is quicker than each tile.
const MOST_TILES_FRACTION: f64 = 0.2;

/// One texel of the heights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TexelState {
    /// Before any edit.
    pub first_level: u16,
    pub level: u16,
    pub is_wet: bool,
    /// In 255ths.
    pub burn: u8,
}

type Tile = [Option<TexelState>; TILE_SIDE * TILE_SIDE];

#[derive(Clone, Debug)]
pub struct EditLayer {
    size: [usize; 2],
    tiles: Raster<Option<Box<Tile>>>,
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
        Self { first_level: level, level, is_wet: water.covers(texel, level), burn: 0 }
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
        self.tiles.values[tile].get_or_insert_with(|| Box::new([None; _]))[index] = Some(state);
    }

    /// Whether the tile that holds a texel has any.
    #[inline]
    pub fn may_be_at(&self, texel: [usize; 2]) -> bool {
        self.tiles.values[self.indices(texel)[0]].is_some()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut TexelState> {
        self.tiles.values.iter_mut().flatten().flat_map(|tile| tile.iter_mut().flatten())
    }

    /// Rectangles inside the heights that hold them all.
    pub fn areas(&self) -> Vec<Rect> {
        let whole = Rect::whole(self.size);
        let side = TILE_SIDE as i32;
        let tiles = Rect::whole(self.tiles.size()).texels().zip(&self.tiles.values);
        let areas: Vec<_> = (tiles.filter(|(_, tile)| tile.is_some()))
            .map(|(at, _)| Rect { first: at * side, end: (at + 1) * side }.within(whole))
            .collect();
        let are_few = areas.len() as f64 <= MOST_TILES_FRACTION * self.tiles.values.len() as f64;
        if are_few { areas } else { vec![whole] }
    }
}

impl Land<'_> {
    pub fn size(self) -> [usize; 2] {
        self.edits.size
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
