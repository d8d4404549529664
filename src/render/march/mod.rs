//! The march: from rays over the ground to the samples that rise above all nearer ones.
//!
//! It is the only part that exists once for each arithmetic and kernel. Start with
//! docs/algorithm.rs, and then `float/plain.rs`.

mod fixed;
mod float;
mod lanes;
mod outskirts;
mod packet;
mod runs;
mod tuned;
mod working;
mod world;

pub use packet::{Packet, Slice, Slices, Work};
pub use working::{Number, Working};

use super::view::View;
use crate::{
    Kernel, Math,
    simd::{InstructionSet, with_simd},
};

/// The memory of a march's per-frame tables, kept from frame to frame.
#[derive(Default)]
pub struct Tables {
    fixed: Vec<fixed::Step>,
    float: Vec<float::Step>,
    runs: Vec<runs::Run>,
}

/// A march, set up for one frame.
pub struct March<'a> {
    view: &'a View<'a>,
    arithmetic: Arithmetic<'a>,
    runs: &'a [runs::Run],
    outskirts: Option<outskirts::OutskirtsMarch<'a>>,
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
            Math::Float => Arithmetic::Float(float::FloatMarch::new(view, &mut tables.float)),
        };
        let outskirts = outskirts::OutskirtsMarch::new(view);
        Self { view, arithmetic, runs: &tables.runs, outskirts, instructions }
    }

    /// Replaces `slices` with what the packet's columns see.
    pub fn run(&self, packet: &Packet, slices: &mut Slices) {
        slices.restart(packet, self.view.stops.len());
        let Some(outskirts) = &self.outskirts else {
            return self.run_kernel(packet, self.runs, slices);
        };
        let packet = &Packet { on_map: outskirts.stops_on_map(packet), ..*packet };
        self.run_kernel(packet, runs::reaching(self.runs, packet.on_map.of_any()), slices);
        with_simd!(self.instructions, simd => outskirts.surround(simd, packet, slices));
    }

    fn run_kernel(&self, packet: &Packet, runs: &[runs::Run], slices: &mut Slices) {
        let view = self.view;
        macro_rules! tuned {
            ($march:ident, $($switch:literal),+) => {
                with_simd!(self.instructions, simd => {
                    tuned::march(&$march.lanes::<_, $($switch),+>(simd, packet), view, runs, packet, slices)
                })
            };
        }
        match (&self.arithmetic, view.settings.kernel) {
            (Arithmetic::Fixed(march), Kernel::Plain) => march.plain(packet, slices),
            (Arithmetic::Float(march), _) if view.settings.soft_float => {
                march.plain::<float::Soft>(packet, slices)
            }
            (Arithmetic::Float(march), Kernel::Plain) => march.plain::<f32>(packet, slices),
            (Arithmetic::Fixed(march), _) if march.is_altered() => tuned!(march, false, true),
            (Arithmetic::Fixed(march), _) if march.is_tiling() => tuned!(march, true, false),
            (Arithmetic::Fixed(march), _) => tuned!(march, false, false),
            (Arithmetic::Float(march), _) if march.is_tiling() => tuned!(march, true),
            (Arithmetic::Float(march), _) => tuned!(march, false),
        }
    }

    /// The numbers of the packet's first column at one stop, with their errors left at zero.
    pub fn trace(&self, packet: &Packet, stop_index: usize) -> Working {
        match &self.arithmetic {
            Arithmetic::Fixed(march) => march.trace(packet, stop_index),
            Arithmetic::Float(march) => march.trace(packet, stop_index),
        }
    }
}
