//! How a texture is laid over the world.

use glam::DVec2;

use super::{Phases, Spot};
use crate::{fixed_point::Q15, simd::*, terrain::Mipmap};

/// Textures are read as if their texels were this much smaller than they are, which keeps them crisp.
const SHARPNESS: f64 = 0.8;

/// A texture repeats a whole number of times in the world's period, so it has no seam there.
#[derive(Clone, Copy)]
pub struct Tiling {
    /// Repeats across the texture for a period east, and down it for a period south.
    along: [u16; 2],
    /// What turning it adds: repeats across for a period south, and up it for a period east.
    turned: [u16; 2],
    /// How far the wind has moved it.
    drift: [u16; 2],
    /// The logarithm of the texels in a world unit.
    density: Q15,
}

impl Tiling {
    /// Each repeat is about `size_units` wide.
    pub fn new(
        texture: &Mipmap<u32>,
        period: [f64; 2],
        size_units: f64,
        turn_degrees: f64,
    ) -> Self {
        let repeats = DVec2::from(period) / size_units;
        let (sin, cos) = libm::sincos(turn_degrees.to_radians());
        let along = (repeats * cos).round().clamp(DVec2::ONE, DVec2::splat(u16::MAX.into()));
        let turned = (repeats * sin).round();
        let side = f64::from(texture.layouts[0].width);
        Self {
            along: [along.x as u16, along.y as u16],
            turned: [turned.y as u16, turned.x as u16],
            drift: [0; 2],
            density: octaves(SHARPNESS * side * DVec2::new(along.x, turned.x).length() / period[0]),
        }
    }

    /// Moved by so many repeats across and down.
    pub fn drifted(self, repeats: DVec2) -> Self {
        Self {
            drift: (repeats - repeats.floor())
                .to_array()
                .map(|fraction| (fraction * 65_536.0) as u16),
            ..self
        }
    }

    /// Laid flat. `footprint` is the logarithm of a pixel's width in world units.
    #[inline(always)]
    pub fn on_top<S: Simd>(
        &self,
        place: [Phases<S>; 3],
        footprint: Q15s<S>,
        page: S::i16s,
    ) -> Spot<S> {
        let [across, down] = self.phases(place);
        let place = [Phases::coarse(across), Phases::coarse(down)];
        Spot { place, footprint: footprint + self.density, page }
    }

    /// As [`on_top`](Self::on_top), but bent by two waves of a larger tiling, so that the repeats
    /// do not line up.
    #[inline(always)]
    pub fn bent_on_top<S: Simd>(
        &self,
        bends: &Self,
        place: [Phases<S>; 3],
        footprint: Q15s<S>,
        page: S::i16s,
    ) -> Spot<S> {
        let [across, down] = bends.phases(place);
        let first = Q15s::<S>::sine(across.cast_signed()).0;
        let second = Q15s::<S>::sine(down.cast_signed() + first).0;
        let mut spot = self.on_top(place, footprint, page);
        spot.place[0].high += (second << 1).cast_unsigned();
        spot.place[1].high += (first << 1).cast_unsigned();
        spot
    }

    /// Where a place is in the texture when it is laid flat.
    #[inline(always)]
    pub fn phases<S: Simd>(&self, [x, y, _]: [Phases<S>; 3]) -> [S::u16s; 2] {
        let repeats = |count| S::u16s::splat(x.high.token(), count);
        let across = x.times(repeats(self.along[0])) + y.times(repeats(self.turned[0]));
        let down = y.times(repeats(self.along[1])) - x.times(repeats(self.turned[1]));
        [across + self.drift[0], down + self.drift[1]]
    }

    /// A wave from −½ to ½ that runs aslant through space, a few times in each repeat.
    #[inline(always)]
    pub fn zigzag<S: Simd>(&self, [x, y, z]: [Phases<S>; 3]) -> Q15s<S> {
        let east = S::u16s::splat(x.high.token(), self.along[0]);
        let up = z.times(east);
        let triangle = |phase: S::u16s| Q15s::<S>(phase.cast_signed()).abs() - q(0.5);
        triangle(up * 3 + (x.high + y.high) * east).mix(triangle(up * 8), q(0.4))
    }

    /// Hung upright in the lanes of `wall`, along y in those that also face east or west, and
    /// otherwise laid flat. It is never turned. Heights repeat with the period from west to east.
    #[inline(always)]
    pub fn on_any_face<S: Simd>(
        &self,
        [x, y, z]: [Phases<S>; 3],
        [wall, faces_east]: [S::mask16s; 2],
        footprint: Q15s<S>,
        page: S::i16s,
    ) -> Spot<S> {
        let east = S::u16s::splat(page.token(), self.along[0]);
        let south = S::u16s::splat(page.token(), self.along[1]);
        let across = x.replace(wall & faces_east, y).times((wall & faces_east).select(south, east));
        let down = y.replace(wall, z).times(wall.select(east, south));
        let place = [Phases::coarse(across), Phases::coarse(down)];
        Spot { place, footprint: footprint + self.density, page }
    }
}
