//! Colours that every retro palette has, so that what must be seen is seen in 1992 too.

use voxelspace::PANEL_COLORS;

pub type Color = [u8; 3];

pub const SOOT: Color = panel(1);
pub const GREY: Color = panel(4);
pub const ASH: Color = panel(5);
pub const WHITE: Color = panel(6);
pub const GREEN: Color = panel(8);
pub const AMBER: Color = panel(9);
pub const RED: Color = panel(10);
pub const EARTH: Color = panel(12);

const fn panel(index: usize) -> Color {
    let [_, red, green, blue] = PANEL_COLORS[index].to_be_bytes();
    [red, green, blue]
}

pub fn mix(from: Color, to: Color, fraction: f64) -> Color {
    [0, 1, 2]
        .map(|at| (f64::from(from[at]) * (1.0 - fraction) + f64::from(to[at]) * fraction) as u8)
}
