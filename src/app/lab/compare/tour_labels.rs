//! The labels of a comparison, in the tour's words.

use glam::{IVec2, ivec2};
use voxelspace::{Math, Settings};

use super::{Axis, SIDE_COLORS};
use crate::{
    canvas::{Align, Anchor, Canvas, WHITE},
    lab::panel::{LETTER, Panel, grouped},
};

pub const SIZE: IVec2 = ivec2(308, 2 * LETTER.y + 12);

pub fn draw(canvas: &mut Canvas, axis: Axis, settings: &Settings) {
    let names = match axis {
        Axis::Math => {
            ["Fixed point", if settings.soft_float { "Float, with no FPU" } else { "Float" }]
        }
        Axis::Filter => ["Nearest", "Bilinear"],
        Axis::Kernel => ["Eight columns at once", "One sample at a time"],
        Axis::Perspective => ["With the table", "Without the table"],
    };
    for (side, settings) in axis.sides(settings).iter().enumerate() {
        let corner = canvas.place(Anchor::BOTTOM, SIZE);
        let corner = corner + ivec2((2 * side as i32 - 1) * canvas.size().x / 4, 0);
        let mut panel = Panel::new(canvas, corner, SIZE);
        let at = ivec2(SIZE.x / 2, 9);
        panel.align(at, Align::Centre, names[side], SIDE_COLORS[side]);
        panel.align(at + LETTER.with_x(0), Align::Centre, &handicap(settings), WHITE);
    }
}

/// What is meant to make a side fail.
fn handicap(settings: &Settings) -> String {
    let float_step = settings.origin_distance * f64::from(f32::EPSILON);
    match (settings.math, settings.fraction_bits, settings.whole_bits) {
        (Math::Fixed, Some(bits), _) => format!("{bits} fraction bits: ticks of 1/{}", 1 << bits),
        (Math::Fixed, _, Some(bits)) => {
            format!("{bits} whole bits: up to {}", grouped((1 << bits) - 1))
        }
        (Math::Fixed, ..) if float_step > 0.0 => "ticks as fine as ever".into(),
        (Math::Float, ..) if float_step > 0.0 => format!("ticks {float_step} apart"),
        _ => "all 32 bits".into(),
    }
}
