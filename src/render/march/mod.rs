//! The march: from rays over the ground to the samples that rise above all nearer ones.
//!
//! It is the only part that exists once for each arithmetic and kernel. Start with
//! docs/algorithm.rs, and then `float/plain.rs`.

mod fixed;
mod float;
mod lanes;
mod packet;
mod runs;
mod tuned;

pub use packet::{Packet, Slice, Slices, Work};

use super::view::View;
use crate::{
    Kernel, Math,
    simd::{InstructionSet, with_simd},
};

/// The memory of a march's per-frame tables, kept from frame to frame.
#[derive(Default)]
pub struct Tables {
    fixed: Vec<fixed::Step>,
    runs: Vec<runs::Run>,
}

/// A march, set up for one frame.
pub struct March<'a> {
    view: &'a View<'a>,
    arithmetic: Arithmetic<'a>,
    runs: &'a [runs::Run],
    instructions: InstructionSet,
}

enum Arithmetic<'a> {
    Fixed(fixed::FixedMarch<'a>),
    Float(float::FloatMarch<'a>),
}

impl<'a> March<'a> {
    pub fn new(view: &'a View<'a>, tables: &'a mut Tables, instructions: InstructionSet) -> Self {
        runs::list_runs(&mut tables.runs, view);
        let arithmetic = match view.settings.math {
            Math::Fixed => Arithmetic::Fixed(fixed::FixedMarch::new(view, &mut tables.fixed)),
            Math::Float => Arithmetic::Float(float::FloatMarch::new(view)),
        };
        Self { view, arithmetic, runs: &tables.runs, instructions }
    }

    /// Replaces `slices` with what the packet's columns see.
    pub fn run(&self, packet: &Packet, slices: &mut Slices) {
        slices.restart(packet, self.view.stops.len());
        let Self { view, runs, .. } = *self;
        match (&self.arithmetic, view.settings.kernel) {
            (Arithmetic::Fixed(march), Kernel::Plain) => march.plain(packet, slices),
            (Arithmetic::Float(march), Kernel::Plain) => march.plain(packet, slices),
            (Arithmetic::Fixed(march), Kernel::Simd) if march.is_tiling() => {
                with_simd!(self.instructions, simd => {
                    tuned::march(&march.lanes::<_, true>(simd, packet), view, runs, packet, slices)
                })
            }
            (Arithmetic::Fixed(march), Kernel::Simd) => with_simd!(self.instructions, simd => {
                tuned::march(&march.lanes::<_, false>(simd, packet), view, runs, packet, slices)
            }),
            (Arithmetic::Float(march), Kernel::Simd) => with_simd!(self.instructions, simd => {
                tuned::march(&march.lanes(simd, packet), view, runs, packet, slices)
            }),
        }
    }
}
