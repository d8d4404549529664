//! Where two frames differ, as a picture with its legend.

use fearless_simd::{Level, dispatch};
use glam::{IVec2, ivec2};

use super::difference::channel_errors;
use crate::canvas::{Canvas, GLYPH, PADDING, SHADE, WHITE};

/// For each class of error: the least error in it, its name and its colour.
const ERROR_CLASSES: [(u8, &str, u32); 4] = [
    (1, "1", 0xff38_78ff),
    (2, "2-3", 0xff30_e0a0),
    (4, "4-15", 0xffff_e040),
    (16, "16+", 0xffff_4040),
];

/// Colours each differing pixel by its class of error, and dims the rest to grey.
pub fn draw(a: &[u32], b: &[u32], map: &mut [u32]) {
    dispatch!(Level::new(), _ => for ((&a, &b), pixel) in a.iter().zip(b).zip(map) {
        *pixel = map_color(a, b);
    });
}

#[inline(always)]
fn map_color(a: u32, b: u32) -> u32 {
    let [blue, green, red] = channel_errors(a, b);
    let error = blue.max(green).max(red);
    let grey = a >> 10 & 0x3f;
    let mut color = 0xff00_0000 | grey << 16 | grey << 8 | grey;
    for (least, _, class_color) in ERROR_CLASSES {
        color = if error >= u32::from(least) { class_color } else { color };
    }
    color
}

pub const LEGEND_SIZE: IVec2 = ivec2(32 * GLYPH.x, GLYPH.y + 2 * PADDING - 3);

pub fn draw_legend(canvas: &mut Canvas, corner: IVec2) {
    canvas.fill(corner, LEGEND_SIZE, SHADE);
    let mut at = corner + PADDING;
    canvas.text(at, "error", WHITE);
    at.x += 7 * GLYPH.x;
    for (_, name, color) in ERROR_CLASSES {
        canvas.fill(at, ivec2(7, 7), color);
        canvas.text(at + ivec2(10, 0), name, WHITE);
        at.x += (name.len() as i32 + 3) * GLYPH.x;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_map_shows_a_one_level_error_brightly() {
        let mut map = [0; 3];
        draw(&[0xff80_8080; 3], &[0xff80_8080, 0xff80_8180, 0xff00_8080], &mut map);
        assert_eq!(map, [0xff20_2020, ERROR_CLASSES[0].2, ERROR_CLASSES[3].2]);
    }
}
