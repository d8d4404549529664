//! Pictures on the screen: the part of drawing that plants and sprites share.

use glam::{Mat2, Vec2};

use super::canvas::{Area, Canvas, columns_from};
use crate::{
    fixed_point::Q15,
    render::{
        texture::{Atlas, Phases, Sampler, Spot, TILE_ROWS, Texels},
        view::Lens,
    },
    simd::*,
};

/// A parallelogram of the screen that shows a picture, all at one depth.
pub struct Card {
    pub depth: f32,
    pub area: Area,
    /// From the screen, measured from `corner`, to fractions of the picture.
    to_page: Mat2,
    corner: Vec2,
    /// A pixel of the finished frame, in the lens's.
    pixel_width: f32,
}

/// Blocks of a card that wait to be painted together.
pub struct Blocks<S: Simd> {
    pub count: usize,
    pub corners: [[usize; 2]; TILE_ROWS],
    /// In fractions of the picture.
    pub places: [[Q15s<S>; 2]; TILE_ROWS],
    pub texels: Texels<S>,
    shown: [S::mask16s; TILE_ROWS],
    sampler: Sampler<S>,
}

impl Card {
    /// `None` if it is off the screen, or too thin to see.
    #[inline]
    pub fn new(lens: &Lens, corner: Vec2, sides: [Vec2; 2], depth: f32) -> Option<Self> {
        let least = corner + sides[0].min(Vec2::ZERO) + sides[1].min(Vec2::ZERO);
        let most = corner + sides[0].max(Vec2::ZERO) + sides[1].max(Vec2::ZERO);
        let area = Area::between(lens, least, most)?;
        let to_screen = Mat2::from_cols(sides[0], sides[1]);
        let is_visible = to_screen.determinant().abs() > 0.1;
        let pixel_width = (lens.column_span as f32).recip();
        is_visible.then(|| Self { depth, area, to_page: to_screen.inverse(), corner, pixel_width })
    }

    /// As [`Spot`] takes it, for a picture of this many texels.
    #[inline(always)]
    pub fn footprint(&self, size: Vec2) -> Q15 {
        let per_pixel =
            Mat2::from_cols(self.to_page.x_axis * self.pixel_width, self.to_page.y_axis)
                .transpose();
        let widest = (per_pixel.x_axis * size.x)
            .length_squared()
            .max((per_pixel.y_axis * size.y).length_squared());
        // A float's bits are close to its logarithm. Half of that undoes the square.
        let footprint = ((0.5 * widest).to_bits() as i32 - (127 << 23)) >> 14;
        Q15::from_bits(footprint.clamp(0, i16::MAX.into()) as i16)
    }
}

impl<S: Simd> Blocks<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = Q15::ZERO.lanes(simd);
        Self {
            count: 0,
            corners: [[0; 2]; TILE_ROWS],
            places: [[zero; 2]; TILE_ROWS],
            texels: [[zero; 4]; TILE_ROWS],
            shown: [zero.exceeds(zero); TILE_ROWS],
            sampler: Sampler::new(simd),
        }
    }

    /// Takes the next blocks that show any of a card. Returns whether there were any.
    #[inline(always)]
    pub fn gather(
        &mut self,
        card: &Card,
        corners: &mut impl Iterator<Item = [usize; 2]>,
        canvas: &Canvas,
    ) -> bool {
        self.count = 0;
        for corner in corners {
            self.offer(card, canvas, corner);
            if self.count == TILE_ROWS {
                break;
            }
        }
        self.count > 0
    }

    /// Takes a block if any of it is inside the card, and not hidden.
    #[inline(always)]
    fn offer(&mut self, card: &Card, canvas: &Canvas, [column, row]: [usize; 2]) {
        let simd = self.shown[0].token();
        let [upper, lower] = canvas.depths_at(simd, [column, row]);
        let mut shown = upper.simd_gt(card.depth).narrow(lower.simd_gt(card.depth));
        if !shown.any_true() {
            return;
        }
        let x = columns_from(simd, column);
        let inside = card.area.holds::<S>(x);
        shown &= inside.narrow(inside);
        let x = x + (0.5 - card.corner.x);
        let y = row as i32 as f32 + 0.5 - card.corner.y;
        for (axis, place) in self.places[self.count].iter_mut().enumerate() {
            let per_row = card.to_page.y_axis[axis];
            let upper = x * card.to_page.x_axis[axis] + y * per_row;
            *place = Q15s::from_floats([upper, upper + per_row]);
            shown &= place.exceeds(Q15::ZERO) & place.rest().exceeds(Q15::ZERO);
        }
        self.corners[self.count] = [column, row];
        self.shown[self.count] = shown;
        self.count += usize::from(shown.any_true());
    }

    /// Fills `texels`.
    #[inline(always)]
    pub fn read(&mut self, atlas: &Atlas, page: u8, footprint: Q15) {
        let simd = self.shown[0].token();
        self.sampler.read(
            atlas,
            &mut self.texels[..self.count],
            #[inline(always)]
            |block| {
                let [across, up] = self.places[block];
                Spot {
                    place: [Phases::of_fractions(across), Phases::of_fractions(up)],
                    footprint: footprint.lanes(simd),
                    page: S::i16s::splat(simd, page.into()),
                }
            },
        );
    }

    /// The top bytes of a block's texels, where they show. `None` if all are clear.
    #[inline(always)]
    pub fn opacity(&self, block: usize) -> Option<Q15s<S>> {
        let opacity = (self.texels[block][3] + q(0.5)).replace(!self.shown[block], Q15::ZERO);
        opacity.exceeds(Q15::ZERO).any_true().then_some(opacity)
    }
}
