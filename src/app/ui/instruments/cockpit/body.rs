//! The parts of the cockpit that never move: the canopy, the panel and the instruments' faces.

use glam::{DVec2, IVec2, dvec2, ivec2};

use crate::{
    canvas::{Align, Canvas, retro::*},
    compass::heading,
};

pub const PANEL_ROW: i32 = 134;
pub const SCREEN: IVec2 = ivec2(56, 35);
pub const MAP_CORNER: IVec2 = ivec2(13, 156);
pub const LOG_CORNER: IVec2 = ivec2(251, 156);
pub const TAPE: IVec2 = ivec2(73, 9);
pub const TAPE_CORNER: IVec2 = ivec2(124, 143);
pub const BALL_CENTRE: IVec2 = ivec2(160, 177);
pub const BALL_ROWS: f64 = 18.5;
pub const SPEED_CENTRE: IVec2 = ivec2(106, 169);
pub const ALTITUDE_CENTRE: IVec2 = ivec2(214, 169);
const DIAL_ROWS: f64 = 16.5;
pub const LAMP: IVec2 = ivec2(27, 9);
pub const LAMP_CORNERS: [IVec2; 4] =
    [ivec2(79, 190), ivec2(107, 190), ivec2(187, 190), ivec2(215, 190)];

/// Where a dial's needle points for a fraction of its range.
pub fn needle(fraction: f64) -> DVec2 {
    heading(240.0 * fraction - 120.0)
}

/// Columns from the middle, which falls between two of them.
fn aside(x: i32) -> i32 {
    (2 * x + 1 - SIZE.x).abs() / 2
}

/// The first row of the glare shield: a hump in the middle, and shoulders that fall away.
fn shield_row(x: i32) -> i32 {
    let aside = aside(x);
    PANEL_ROW + ((aside - 44) / 2).clamp(0, 7) + ((aside - 84) / 14).max(0)
}

/// Two pillars, and the beam overhead.
pub fn draw_canopy(sheet: &mut Canvas) {
    let pillar_aside = |y: i32| 112 + y * 3 / 11 + y * y / 2600;
    sheet.paint(IVec2::ZERO, ivec2(SIZE.x, 150), |at| {
        let across =
            [BLACK, SOOT, ASH, STEEL, STEEL, SLATE, SLATE, SLATE, SLATE, SOOT, SOOT, BLACK];
        let column = usize::try_from(aside(at.x) - pillar_aside(at.y)).ok()?;
        across
            .get(column)
            .map(|&color| if column == 5 { dither(at, 0.5, color, STEEL) } else { color })
    });
    for y in (24..140).step_by(16) {
        for x in [153 - pillar_aside(y), 166 + pillar_aside(y)] {
            sheet.fill(ivec2(x, y), IVec2::ONE, SILVER);
            sheet.fill(ivec2(x, y + 1), IVec2::ONE, BLACK);
        }
    }
    sheet.paint(IVec2::ZERO, ivec2(SIZE.x, 24), |at| {
        // Gussets where the pillars meet it.
        let foot = 12 + (8 - (aside(at.x) - 121).abs() / 2).clamp(0, 5);
        match foot - at.y {
            ..0 => None,
            0 => Some(BLACK),
            1 => Some(OLIVE),
            2 => Some(LIGHT_OLIVE),
            _ => Some(dither(at, 1.0 - f64::from(at.y) / 5.0, OLIVE, SOOT)),
        }
    });
    sheet.bevel(ivec2(62, 0), ivec2(196, 9), [BLACK, SOOT, LIGHT_OLIVE]);
    for x in [8, 38, 54, 265, 281, 311] {
        screw(sheet, ivec2(x, if aside(x) == 121 { 10 } else { 5 }));
    }
}

pub fn draw_panel(sheet: &mut Canvas) {
    sheet.paint(IVec2::ZERO, SIZE, |at| match at.y - shield_row(at.x) {
        ..0 => None,
        0 | 6 => Some(BLACK),
        1 => Some(LIGHT_OLIVE),
        2 => Some(dither(at, 0.5, OLIVE, LIGHT_OLIVE)),
        3 | 4 => Some(OLIVE),
        5 => Some(dither(at, 0.5, OLIVE, SOOT)),
        depth @ 7..12 => Some(dither(at, f64::from(12 - depth) / 5.0, SLATE, SOOT)),
        _ => Some(SLATE),
    });
    for x in [77, 242] {
        sheet.fill(ivec2(x, 148), ivec2(1, 52), BLACK);
        sheet.fill(ivec2(x + 1, 151), ivec2(1, 49), STEEL);
    }
    for at in [ivec2(83, 154), ivec2(83, 185), ivec2(131, 185), ivec2(133, 157)] {
        screw(sheet, at);
        screw(sheet, ivec2(SIZE.x - at.x, at.y));
    }
    screen(sheet, MAP_CORNER);
    screen(sheet, LOG_CORNER);
    sheet.bevel(TAPE_CORNER - 1, TAPE + 2, [BLACK, BLACK, ASH]);
    bezel(sheet, BALL_CENTRE, BALL_ROWS);
    dial(sheet, SPEED_CENTRE, "SPD", |fraction| {
        if fraction > 0.8 {
            RED
        } else if fraction > 0.42 {
            AMBER
        } else {
            GREEN
        }
    });
    dial(sheet, ALTITUDE_CENTRE, "ALT", |_| BLUE);
}

fn screw(sheet: &mut Canvas, centre: IVec2) {
    sheet.stamp(centre, &[" # ", "#o#", " #o"], ASH);
    sheet.fill(centre - IVec2::Y, IVec2::ONE, SILVER);
}

/// A screen's case, with buttons down its sides and along its foot.
fn screen(sheet: &mut Canvas, corner: IVec2) {
    sheet.fill(corner - ivec2(9, 4), SCREEN + ivec2(17, 13), BLACK);
    sheet.bevel(corner - ivec2(8, 3), SCREEN + ivec2(15, 11), [ASH, STEEL, SOOT]);
    sheet.bevel(corner - 1, SCREEN + 2, [BLACK, BLACK, ASH]);
    for row in 0..4 {
        for x in [-6, SCREEN.x + 2] {
            sheet.bevel(corner + ivec2(x, 2 + 9 * row), ivec2(4, 5), [SILVER, SLATE, BLACK]);
        }
    }
    for column in 0..5 {
        let face = if column == 0 { AMBER } else { SLATE };
        let at = corner + ivec2(3 + 11 * column, SCREEN.y + 2);
        sheet.bevel(at, ivec2(7, 4), [SILVER, face, BLACK]);
    }
}

/// A metal ring, lit from the upper left, round a black face.
fn bezel(sheet: &mut Canvas, centre: IVec2, face_rows: f64) {
    sheet.disc(centre, face_rows + 3.6, |_| BLACK);
    sheet.disc(centre, face_rows + 2.7, |point| {
        let light = point.normalize_or_zero().dot(dvec2(-0.5, -0.87));
        [SOOT, STEEL, STEEL, ASH, ASH, SILVER][((light + 1.0) * 2.9) as usize]
    });
    sheet.disc(centre, face_rows + 1.0, |_| BLACK);
}

/// Colours a dial's rim, and so many rows within it, by the fraction of its range.
pub fn draw_band(sheet: &mut Canvas, centre: IVec2, rows: f64, band: impl Fn(f64) -> Option<u32>) {
    for fraction in (0..=120).map(|step| f64::from(step) / 120.0) {
        if let Some(color) = band(fraction) {
            sheet.spoke(centre, needle(fraction), [DIAL_ROWS - 1.5 - rows, DIAL_ROWS - 1.5], color);
        }
    }
}

fn dial(sheet: &mut Canvas, centre: IVec2, label: &str, band: impl Fn(f64) -> u32) {
    bezel(sheet, centre, DIAL_ROWS - 1.0);
    sheet.disc(
        centre,
        DIAL_ROWS - 1.0,
        |point| if point.x + point.y < -0.5 { SOOT } else { BLACK },
    );
    draw_band(sheet, centre, 0.0, |fraction| Some(band(fraction)));
    for mark in 0..=12 {
        let (length, color) = if mark % 2 == 0 { (2.0, WHITE) } else { (0.0, ASH) };
        let outer = DIAL_ROWS - 3.0;
        sheet.spoke(centre, needle(f64::from(mark) / 12.0), [outer - length, outer], color);
    }
    sheet.label(centre - ivec2(0, 8), Align::Centre, label, 1.0, ASH);
}
