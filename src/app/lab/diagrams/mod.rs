//! The tour's diagrams, each of one idea.

mod formats;
mod rulers;
mod speed;
mod table;

use glam::{DVec2, IVec2, ivec2};
use voxelspace::Error;

use super::{
    Shot,
    panel::{FULL_WIDTH_DOTS, Panel},
    timing::Ratios,
};
use crate::canvas::{Anchor, Canvas, Ink};

const BACKDROP: Ink = 0xff28_303c;
const HEIGHT_DOTS: i32 = 340;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Diagram {
    /// One number, among the ticks of both formats.
    Rulers,
    /// A fixed-point number's bits, and a sum.
    Fixed,
    /// A float's bits, and the same sum.
    Float,
    /// What the reciprocal table saves.
    Table,
    /// Float's time against fixed point's, once it has been measured.
    Speed(Option<Ratios>),
}

impl Diagram {
    pub fn draw(
        self,
        canvas: &mut Canvas,
        shot: Shot,
        pointer: Option<DVec2>,
    ) -> Result<(), Error> {
        // The ground has no part in a diagram.
        canvas.fill(IVec2::ZERO, canvas.size() + 1, BACKDROP);
        let size = ivec2(FULL_WIDTH_DOTS, HEIGHT_DOTS);
        let corner = canvas.place(Anchor::BOTTOM, size);
        let pointer_x = pointer.map(|at| canvas.dot_at(at).x - corner.x);
        let panel = &mut Panel::new(canvas, corner, size);
        match self {
            Self::Rulers => rulers::draw(panel, pointer_x),
            Self::Fixed => formats::draw_fixed(panel),
            Self::Float => formats::draw_float(panel),
            Self::Table => table::draw(panel, shot.size.0, shot.samples(0)?.len(), shot.settings),
            Self::Speed(ratios) => speed::draw(panel, ratios),
        }
        Ok(())
    }
}
