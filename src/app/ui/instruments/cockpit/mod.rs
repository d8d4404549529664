//! The cockpit of 1992: sets its instruments, and lays it over the picture.

mod body;

use glam::{DVec2, IVec2, dvec2, ivec2};

use self::body::*;
use super::{
    marks,
    reading::{Reading, compass_point},
};
use crate::{
    canvas::{Align, Canvas, retro::*},
    compass::heading,
    keycaps,
};

/// The panel hides the foot of the frame, so the horizon moves up to this fraction of its height.
pub const HORIZON_FRACTION: f64 = 0.38;
/// The panel begins at this fraction.
pub const PANEL_FRACTION: f64 = PANEL_ROW as f64 / SIZE.y as f64;
const TAPE_PIXELS_PER_DEGREE: f64 = 0.6;

const WINGS: [&str; 5] = [
    "                             ",
    "ooooooooooo  ooo  ooooooooooo",
    "o#########o  o#o  o#########o",
    "ooooooooo#o  ooo  o#ooooooooo",
    "        ooo       ooo        ",
];
const CRAFT: [&str; 7] =
    ["   o   ", " oo#oo ", "o#####o", " oo#oo ", "  o#o  ", " o###o ", "  ooo  "];
const POINTER: [&str; 3] = ["#####", "o###o", " o#o "];

/// What never moves, as it is seen from the seat and from behind the craft.
pub struct Cockpit {
    from_inside: Sheet,
    panel_alone: Sheet,
}

impl Cockpit {
    pub fn new() -> Self {
        let [mut from_inside, mut panel_alone] = [Sheet::new(), Sheet::new()];
        draw_canopy(&mut from_inside.canvas());
        draw_panel(&mut from_inside.canvas());
        draw_panel(&mut panel_alone.canvas());
        Self { from_inside, panel_alone }
    }

    pub fn draw(&self, canvas: &mut Canvas, reading: &Reading) {
        let is_inside = !reading.viewpoint.is_chased;
        let mut cockpit = Sheet::new();
        marks::draw(&mut cockpit.canvas(), reading);
        cockpit.cover_with(if is_inside { &self.from_inside } else { &self.panel_alone });
        let sheet = &mut cockpit.canvas();
        if !is_inside {
            sheet.fill(ivec2(62, 0), ivec2(196, 9), BLACK);
        }
        let mode: String = reading.caption.mode.chars().take(30).collect();
        sheet.text(ivec2(66, 2), &mode, AMBER);
        sheet.text(ivec2(199, 2), &keycaps::sentence("P MENU F1 KEYS"), SILVER);
        draw_compass(sheet, reading);
        draw_horizon(sheet, reading);
        draw_needle(sheet, SPEED_CENTRE, reading.speed_fraction(), reading.units_per_second());
        if let Some(cover) = reading.cover_fraction() {
            draw_band(sheet, ALTITUDE_CENTRE, 2.0, |fraction| (fraction >= cover).then_some(RED));
        }
        draw_needle(sheet, ALTITUDE_CENTRE, reading.altitude_fraction(), reading.altitude_units());
        draw_map(sheet, reading);
        draw_log(sheet, reading);
        draw_lamps(sheet, reading);
        draw_way_to_goal(sheet, reading);
        cockpit.lay_over(canvas);
    }
}

fn draw_compass(sheet: &mut Canvas, reading: &Reading) {
    let top = TAPE_CORNER + ivec2(TAPE.x / 2, 0);
    let reach_degrees = f64::from(TAPE.x / 2 - 3) / TAPE_PIXELS_PER_DEGREE;
    for (turn_degrees, bearing) in reading.compass_marks(15, reach_degrees) {
        let at = top + ivec2((turn_degrees * TAPE_PIXELS_PER_DEGREE).round() as i32, 0);
        match compass_point(bearing) {
            Some(point) => {
                sheet.fill(at, ivec2(1, 2), WHITE);
                let ink = if bearing == 0 { AMBER } else { WHITE };
                sheet.label(at + ivec2(0, 3), Align::Centre, point, 1.0, ink);
            }
            None => sheet.fill(at, ivec2(1, 4), ASH),
        }
    }
    sheet.stamp(top - ivec2(0, 2), &POINTER, RED);
}

fn draw_horizon(sheet: &mut Canvas, reading: &Reading) {
    let on_horizon = reading.on_horizon();
    sheet.disc(BALL_CENTRE, BALL_ROWS, |point| {
        let rows = on_horizon(point) * BALL_ROWS;
        // A rung for each 15° of pitch, every other one long.
        let rung = (rows.y / (BALL_ROWS / 3.0)).round();
        let is_on_rung = (rows.y - rung * BALL_ROWS / 3.0).abs() < 0.5;
        let reach = if rung % 2.0 == 0.0 { 5.5 } else { 3.0 };
        let color = match rows.y {
            _ if is_on_rung && (rung == 0.0 || rows.x.abs() < reach) => return WHITE,
            -2.0..0.0 => CYAN,
            ..0.0 => BLUE,
            _ => BROWN,
        };
        // The ball curves away into shadow.
        let pixel = (point * ROUND * BALL_ROWS).round().as_ivec2();
        dither(pixel, 2.2 * (point.distance(dvec2(-0.1, -0.12)) - 0.85), color, SOOT)
    });
    let up = heading(-reading.pose.roll_degrees);
    sheet.spoke(BALL_CENTRE, up, [BALL_ROWS - 4.0, BALL_ROWS - 1.0], AMBER);
    sheet.stamp(BALL_CENTRE, &WINGS, AMBER);
}

fn draw_needle(sheet: &mut Canvas, centre: IVec2, fraction: f64, value: f64) {
    let figure = format!("{:03}", (value.round() as i32).clamp(-999, 9999));
    sheet.fill(centre + ivec2(-8, 6), ivec2(17, 7), DARK_GREEN);
    sheet.label(centre + ivec2(0, 7), Align::Centre, &figure, 1.0, GREEN);
    sheet.spoke(centre, needle(fraction), [-2.0, 12.0], WHITE);
    sheet.spoke(centre, needle(fraction), [9.0, 12.0], AMBER);
    sheet.disc(centre, 1.8, |point| if point == DVec2::ZERO { SILVER } else { STEEL });
}

fn draw_map(sheet: &mut Canvas, reading: &Reading) {
    let middle = SCREEN / 2;
    let reach = ROUND * f64::from(middle.y);
    let map = reading.map(reach.y);
    sheet.paint(MAP_CORNER, SCREEN, |at| Some(map((at - middle).as_dvec2() / reach)));
    for beam in reading.beams_on_map() {
        let [from, to] = beam.map(|end| MAP_CORNER + middle + (end * reach).as_ivec2());
        sheet.line(from, to, WHITE);
    }
    for (at, pin, is_kept) in reading.pins_on_map() {
        let at = at * reach;
        let overshoot = (at.abs() / (middle - 4).as_dvec2()).max_element();
        if is_kept || overshoot <= 1.0 {
            pin.draw(sheet, (MAP_CORNER + middle).as_dvec2() + at / overshoot.max(1.0));
        }
    }
    sheet.stamp(MAP_CORNER + middle, &CRAFT, GREEN);
}

/// The right-hand screen: the world and the heading, and then the game, the position or the timings.
fn draw_log(sheet: &mut Canvas, reading: &Reading) {
    sheet.paint(LOG_CORNER, SCREEN, |at| Some(if at.y < 7 { DARK_GREEN } else { BLACK }));
    let world = reading.caption.world_name.trim_start_matches("The ");
    let mut lines = vec![world.into(), format!("HEADING {}", reading.bearing_text())];
    if let Some(status) = &reading.status {
        let ([tally, more], time) = (reading.tally_texts(status), reading.time_text(status));
        if let Some(rockets) = reading.simulation.armament.rockets_left {
            let score = &status.sortie.score;
            let first = if status.ward.is_some() {
                more
            } else {
                format!("{} X{}", score.points, score.multiplier())
            };
            lines = vec![
                first,
                tally,
                format!("TIME {time}"),
                format!("ROCKETS {rockets}"),
                "ARMOUR".into(),
            ];
            let armour = reading.craft.armour;
            for (fraction, ink) in [(1.0, SLATE), (armour, if armour < 0.3 { RED } else { GREEN })]
            {
                sheet.fill(
                    LOG_CORNER + ivec2(27, 29),
                    ivec2((27.0 * fraction).ceil() as i32, 5),
                    ink,
                );
            }
        } else {
            lines.extend([tally, format!("TIME {time}"), more]);
        }
    } else if let Some(texts) = reading.position_texts() {
        lines.extend(texts);
    } else {
        lines.extend(reading.caption.timing.split("  ").map(String::from));
    }
    for (row, line) in (0..).zip(&lines) {
        let line: String = line.trim().chars().take(SCREEN.x as usize / 4).collect();
        let color = if row == 0 { WHITE } else { GREEN };
        sheet.text(LOG_CORNER + ivec2(1, 1 + 7 * row), &line, color);
    }
}

fn draw_lamps(sheet: &mut Canvas, reading: &Reading) {
    let lamps = reading.caption.lamps.into_iter().zip([AMBER, RED, CYAN, GREEN]);
    for (((word, is_lit), color), corner) in lamps.zip(LAMP_CORNERS) {
        sheet.bevel(corner, LAMP, [BLACK, if is_lit { color } else { SOOT }, STEEL]);
        let ink = if is_lit { BLACK } else { STEEL };
        sheet.label(corner + ivec2(LAMP.x / 2, 2), Align::Centre, word, 1.0, ink);
    }
}

/// An arrow on the glass, just under the beam.
fn draw_way_to_goal(sheet: &mut Canvas, reading: &Reading) {
    let Some((goal, pin)) = reading.goal() else { return };
    let (centre, way_degrees) = (ivec2(SIZE.x / 2, 20), reading.degrees_to(goal.position).x);
    let tip = centre + (heading(way_degrees) * ROUND * 5.0).round().as_ivec2();
    for (offset, color) in [(IVec2::ONE, BLACK), (IVec2::ZERO, sheet.ink(pin.goal_tone()))] {
        for (turn_degrees, rows) in [(180.0, 10.0), (145.0, 5.0), (-145.0, 5.0)] {
            sheet.spoke(tip + offset, heading(way_degrees + turn_degrees), [0.0, rows], color);
        }
    }
    if let Some(words) = reading.goal_text() {
        marks::draw_tag(sheet, (centre + ivec2(22, -3)).into(), &words, 1.0, pin.goal_tone());
    }
}
