//! One sample of the float march, with every number on the way.

use super::{FloatMarch, plain::ray};
use crate::{
    color,
    render::march::{Number, Packet, Working},
};

impl FloatMarch<'_> {
    /// The packet's first column at one stop.
    pub fn trace(&self, packet: &Packet, stop_index: usize) -> Working {
        let step = &self.steps[stop_index];
        let position = self.position(ray::<f32>(packet.rays[0]), step);
        let point = self.onto_map(position);
        let level = self.level(&self.heights(self.view.stops[stop_index].mip), point);
        let colors = self.map(self.view.terrain.colors.grid(0));
        let (texels, fractions) = self.quad(&colors, point);
        Working {
            depth: Number::float(step.z),
            table_entry: None,
            reciprocal: (!self.divides).then(|| Number::float(step.z.recip())),
            gain: (!self.divides).then(|| Number::float(step.gain)),
            position: position.map(Number::float),
            height: Number::float(level),
            row: Number::float(self.row(level, step)),
            texels: texels.map(|pair| pair.map(color::unpack)),
            fractions: fractions.map(Number::float),
            color: color::unpack(self.color(&colors, point)),
        }
    }
}
