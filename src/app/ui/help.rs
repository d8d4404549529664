//! The list of keys, over the picture.

use glam::{IVec2, ivec2};

use super::keys::BINDINGS;
use crate::canvas::{Anchor, Canvas, GLYPH, GOLD, GREY, PADDING, WHITE};

/// Characters for the keys, and for what they do, in each of the help's two columns.
const HELP_COLUMNS: [(usize, usize); 2] = [(15, 20), (10, 19)];

pub fn draw(canvas: &mut Canvas) {
    let rows = BINDINGS.len().div_ceil(2);
    let characters: usize = HELP_COLUMNS.iter().map(|(keys, help)| keys + help).sum();
    let size = ivec2(characters as i32, rows as i32 + 3) * GLYPH + 4 * PADDING;
    let corner = canvas.place(Anchor::MIDDLE, size);
    canvas.shade(corner, size);
    let mut at = corner + 2 * PADDING;
    for (bindings, (keys_width, help_width)) in BINDINGS.chunks(rows).zip(HELP_COLUMNS) {
        for (row, binding) in (0..).zip(bindings) {
            canvas.text(at + ivec2(0, row) * GLYPH, &binding.key_names().join(" "), GOLD);
            canvas.text(at + ivec2(keys_width as i32, row) * GLYPH, binding.help, WHITE);
        }
        at.x += (keys_width + help_width) as i32 * GLYPH.x;
    }
    let footer = corner + 2 * PADDING + ivec2(0, rows as i32 + 1) * GLYPH;
    canvas.text(footer, "Click to look with the mouse. Game controllers work too.", GREY);
    canvas.text(
        footer + IVec2::Y * GLYPH,
        "Drop a height map, or a pair of maps, on the window.",
        GREY,
    );
}
