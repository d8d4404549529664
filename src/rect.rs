//! A rectangle of texels: the part of a map that is to be worked out.

use std::ops::Range;

use glam::{I64Vec2, IVec2, ivec2};

use crate::Edge;

/// It may run past the map's edges, until it is cut into [`parts`](Self::parts).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// The north-west texel.
    pub first: IVec2,
    /// One past the south-east texel.
    pub end: IVec2,
}

fn corner([width, height]: [usize; 2]) -> IVec2 {
    ivec2(width as i32, height as i32)
}

impl Rect {
    pub fn whole(size: [usize; 2]) -> Self {
        Self { first: IVec2::ZERO, end: corner(size) }
    }

    pub fn of_texel(texel: IVec2) -> Self {
        Self { first: texel, end: texel + 1 }
    }

    pub fn size(self) -> [usize; 2] {
        (self.end - self.first).max(IVec2::ZERO).to_array().map(|side| side as usize)
    }

    pub fn is_empty(self) -> bool {
        self.size().contains(&0)
    }

    pub fn grown(self, margin_texels: i32) -> Self {
        Self { first: self.first - margin_texels, end: self.end + margin_texels }
    }

    pub fn joined(self, other: Self) -> Self {
        Self { first: self.first.min(other.first), end: self.end.max(other.end) }
    }

    pub fn within(self, other: Self) -> Self {
        Self { first: self.first.max(other.first), end: self.end.min(other.end) }
    }

    pub fn transposed(self) -> Self {
        Self { first: ivec2(self.first.y, self.first.x), end: ivec2(self.end.y, self.end.x) }
    }

    /// The texels that it touches on a map of another size over the same ground.
    pub fn rescaled(self, from_size: [usize; 2], to_size: [usize; 2]) -> Self {
        let [from, to] = [from_size, to_size].map(|size| corner(size).as_i64vec2());
        let scaled = |at: IVec2, rounding: I64Vec2| {
            (at.as_i64vec2() * to + rounding).div_euclid(from).as_ivec2()
        };
        Self { first: scaled(self.first, I64Vec2::ZERO), end: scaled(self.end, from - 1) }
    }

    /// What it covers of a map, as up to four rectangles inside it.
    pub fn parts(self, size: [usize; 2], edge: Edge) -> impl Iterator<Item = Self> {
        let whole = Self::whole(size);
        let (first, end) = if edge == Edge::Wrap {
            let covers = (self.end - self.first).cmpge(whole.end);
            let first = IVec2::select(covers, IVec2::ZERO, self.first.rem_euclid(whole.end));
            (first, first + (self.end - self.first).min(whole.end))
        } else {
            (self.first, self.end.min(whole.end))
        };
        let wrapped = move |turns: IVec2| Self {
            first: first - turns * whole.end,
            end: end - turns * whole.end,
        };
        let parts = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(wrapped);
        parts.into_iter().map(move |part| part.within(whole)).filter(|part| !part.is_empty())
    }

    /// Row by row.
    pub fn texels(self) -> impl Iterator<Item = IVec2> {
        (self.first.y..self.end.y)
            .flat_map(move |y| (self.first.x..self.end.x).map(move |x| ivec2(x, y)))
    }

    /// Of a rectangle inside the map.
    pub fn columns(self) -> Range<usize> {
        self.first.x as usize..self.end.x as usize
    }

    /// Of a rectangle inside the map.
    pub fn rows(self) -> Range<usize> {
        self.first.y as usize..self.end.y as usize
    }
}
