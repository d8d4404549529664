//! Today's instruments, which keep to the top and the foot of the picture.

use glam::{DVec2, dvec2};

use super::reading::{Banner, Reading, compass_point};
use crate::{
    canvas::{Align, CYAN, Canvas, GOLD, INK, Ink, RED, WHITE, faded, shorten, text_width, wrap},
    compass::heading,
};

const SMOKE: Ink = 0x980a_121c;
pub const DARK_SMOKE: Ink = 0xd80a_121c;
const PALE: Ink = 0xffc4_d2dc;
const UNLIT: Ink = 0x40ff_ffff;
const SKY: Ink = 0xff3c_86c8;
const EARTH: Ink = 0xff7c_5430;

/// In dots.
const LEAST_WIDTH: f64 = 640.0;
const MARGIN: f64 = 8.0;
pub const ROUNDING: f64 = 5.0;
const TAPE_REACH: f64 = 94.0;
const TAPE_DOTS_PER_DEGREE: f64 = 1.6;
const MAP_RADIUS: f64 = 46.0;
const BALL_RADIUS: f64 = 21.0;
const GAUGE: DVec2 = dvec2(96.0, 38.0);
const GAUGE_BARS: u32 = 16;
/// What fits to the left of the tape.
const NAME_CHARACTERS: usize = 21;
const MODE_CHARACTERS: usize = 33;

pub fn draw(canvas: &mut Canvas, reading: &Reading) {
    let canvas = &mut canvas.at_least(LEAST_WIDTH);
    let size = canvas.size().as_dvec2();
    let middle = (size.x / 2.0).floor();
    draw_caption(canvas, reading);
    draw_tape(canvas, reading, dvec2(middle, MARGIN));
    draw_map(canvas, reading, dvec2(size.x - MARGIN - MAP_RADIUS - 4.0, MARGIN + MAP_RADIUS + 4.0));
    draw_gauges(canvas, reading, dvec2(middle, size.y - MARGIN - BALL_RADIUS - 3.0));
    draw_clock(canvas, reading, dvec2(middle, MARGIN + 34.0));
    draw_reminder(canvas, dvec2(MARGIN, size.y - MARGIN - 16.0));
    if let Some(banner) = reading.banner() {
        draw_banner(canvas, &banner, dvec2(middle, (0.32 * size.y).round()));
    }
}

/// The world's name, the mode, the timings, the position and the lamps.
fn draw_caption(canvas: &mut Canvas, reading: &Reading) {
    let mode = wrap(&reading.mode.to_uppercase(), MODE_CHARACTERS, PALE);
    let mut lines = Vec::from_iter(mode.into_iter().map(|line| line.0));
    lines.push(reading.timing.to_uppercase());
    lines.extend(reading.position_texts().map(|texts| texts.join("  ")));
    let size = dvec2(208.0, 24.0 + 10.0 * lines.len() as f64);
    canvas.plate(DVec2::splat(MARGIN), size, ROUNDING, SMOKE);
    let mut at = DVec2::splat(MARGIN) + 7.0;
    let name = shorten(&reading.world_name, NAME_CHARACTERS).to_uppercase();
    canvas.label(at, Align::Left, &name, 1.5, WHITE);
    at.y += 15.0;
    for line in &lines {
        canvas.text(at, line, PALE);
        at.y += 10.0;
    }

    let mut at = dvec2(MARGIN, MARGIN + size.y + 4.0);
    for ((word, is_lit), ink) in reading.lamps().into_iter().zip([GOLD, RED, WHITE, CYAN]) {
        if is_lit {
            let size = dvec2(f64::from(text_width(word) + 8), 12.0);
            canvas.plate(at, size, 3.0, ink);
            canvas.text(at + dvec2(5.0, 3.0), word, INK);
            at.x += size.x + 4.0;
        }
    }
}

fn draw_reminder(canvas: &mut Canvas, corner: DVec2) {
    let hints = [("F1", GOLD), ("KEYS ", WHITE), ("ENTER", GOLD), ("WORLDS", WHITE)];
    let span = |word| f64::from(text_width(word) + 5);
    let width = hints.iter().map(|hint| span(hint.0)).sum::<f64>() + 7.0;
    canvas.plate(corner, dvec2(width, 16.0), ROUNDING, SMOKE);
    let mut at = corner + dvec2(7.0, 5.0);
    for (word, ink) in hints {
        canvas.text(at, word, ink);
        at.x += span(word);
    }
}

fn draw_tape(canvas: &mut Canvas, reading: &Reading, top: DVec2) {
    canvas.plate(top - dvec2(TAPE_REACH, 0.0), dvec2(2.0 * TAPE_REACH, 26.0), ROUNDING, SMOKE);
    let reach_degrees = (TAPE_REACH - 6.0) / TAPE_DOTS_PER_DEGREE;
    for (turn_degrees, bearing) in reading.compass_marks(5, reach_degrees) {
        let across = turn_degrees * TAPE_DOTS_PER_DEGREE;
        let clearness = (reach_degrees - turn_degrees.abs()) / 12.0;
        let length = if bearing % 15 == 0 { 5.0 } else { 2.0 };
        let tick = [dvec2(across, 23.0 - length), dvec2(across, 23.0)];
        canvas.lines(top, &[tick], 1.1, faded(PALE, clearness));
        // Labels give way to the readout.
        let clearness = clearness.min((across.abs() - 26.0) / 8.0);
        let at = top + dvec2(across, 6.0);
        if let Some(point) = compass_point(bearing) {
            let ink = if bearing == 0 { GOLD } else { WHITE };
            canvas.label(at, Align::Centre, point, 1.0, faded(ink, clearness));
        } else if bearing % 15 == 0 {
            canvas.label(
                at,
                Align::Centre,
                &bearing.to_string(),
                1.0,
                faded(PALE, 0.6 * clearness),
            );
        }
    }
    canvas.label(top + dvec2(0.0, 4.0), Align::Centre, &reading.bearing_text(), 1.7, WHITE);
    canvas.arrow(top + dvec2(0.0, 25.0), DVec2::NEG_Y, 6.0, CYAN);
    if let Some(to_gate) = reading.degrees_to_gate() {
        let across = to_gate.x.clamp(-reach_degrees, reach_degrees) * TAPE_DOTS_PER_DEGREE;
        canvas.ring(top + dvec2(across, 22.0), 3.5, 2.0, GOLD);
    }
}

fn draw_map(canvas: &mut Canvas, reading: &Reading, centre: DVec2) {
    canvas.ring(centre, MAP_RADIUS + 1.5, 5.0, SMOKE);
    canvas.disc(centre, MAP_RADIUS, reading.map(MAP_RADIUS * canvas.dot_pixels));
    let cone = |point: DVec2| {
        faded(0x70ff_ffff, f64::from(-point.y > point.x.abs()) * (1.0 - point.length()))
    };
    canvas.disc(centre, MAP_RADIUS, cone);
    canvas.ring(centre, MAP_RADIUS, 1.2, PALE);
    for (index, gate) in reading.gates_on_map().enumerate() {
        if index == 0 || gate.length() < 0.92 {
            let at = centre + gate.clamp_length_max(0.92) * MAP_RADIUS;
            canvas.disc(at, 3.6, |_| INK);
            canvas.disc(at, 2.4, |_| if index == 0 { GOLD } else { WHITE });
        }
    }
    canvas.arrow(centre, DVec2::NEG_Y, 8.0, INK);
    canvas.arrow(centre, DVec2::NEG_Y, 5.5, WHITE);
    let north = (centre + heading(-reading.pose.yaw_degrees) * MAP_RADIUS).round();
    canvas.disc(north, 6.5, |_| INK);
    canvas.label(north - dvec2(0.0, 3.0), Align::Centre, "N", 1.0, GOLD);
}

/// Speed and altitude, on either side of the horizon or, in a race, of the way to the next gate.
fn draw_gauges(canvas: &mut Canvas, reading: &Reading, centre: DVec2) {
    let left = centre - dvec2(BALL_RADIUS + 8.0 + GAUGE.x, GAUGE.y / 2.0);
    let speed = reading.units_per_second();
    draw_gauge(canvas, left, "SPD", speed, reading.speed_share(), CYAN);
    let right = centre + dvec2(BALL_RADIUS + 8.0, -GAUGE.y / 2.0);
    let ink = if reading.is_low() { GOLD } else { CYAN };
    draw_gauge(canvas, right, "ALT", reading.altitude_units(), reading.altitude_share(), ink);

    canvas.disc(centre, BALL_RADIUS + 3.0, |_| SMOKE);
    if let Some(to_gate) = reading.degrees_to_gate() {
        canvas.arrow(centre, heading(to_gate.x), 15.0, GOLD);
        if let Some(advice) = reading.gate_advice() {
            let top = centre - dvec2(0.0, BALL_RADIUS + 20.0);
            canvas.plate(top - dvec2(20.0, 0.0), dvec2(40.0, 12.0), 3.0, GOLD);
            canvas.label(top + dvec2(0.0, 3.0), Align::Centre, advice, 1.0, INK);
        }
    } else {
        let on_horizon = reading.on_horizon();
        let below_dots = |point| on_horizon(point).y * BALL_RADIUS;
        canvas.disc(centre, BALL_RADIUS, |point| if below_dots(point) < 0.0 { SKY } else { EARTH });
        canvas.disc(centre, BALL_RADIUS, |point| faded(WHITE, 1.2 - below_dots(point).abs()));
        let wings = [-1.0, 1.0].map(|side| {
            let root = dvec2(5.0 * side, 0.0);
            [[dvec2(14.0 * side, 0.0), root], [root, dvec2(0.0, 4.0)]]
        });
        canvas.lines(centre, wings.as_flattened(), 4.0, INK);
        canvas.lines(centre, wings.as_flattened(), 2.0, GOLD);
    }
    canvas.ring(centre, BALL_RADIUS, 1.2, PALE);
}

fn draw_gauge(canvas: &mut Canvas, corner: DVec2, label: &str, value: f64, share: f64, ink: Ink) {
    canvas.plate(corner, GAUGE, ROUNDING, SMOKE);
    canvas.text(corner + dvec2(8.0, 16.0), label, PALE);
    let figure = (value.round() as i64).clamp(-9999, 99_999).to_string();
    let size = if figure.len() > 3 { 1.7 } else { 2.5 };
    canvas.label(
        corner + dvec2(GAUGE.x - 9.0, 22.0 - 6.0 * size),
        Align::Right,
        &figure,
        size,
        WHITE,
    );
    for bar in 0..GAUGE_BARS {
        let at = corner + dvec2(8.0 + 5.0 * f64::from(bar), 28.0);
        let is_lit = f64::from(bar) + 0.5 < share * f64::from(GAUGE_BARS);
        canvas.plate(at, dvec2(3.0, 4.0), 0.0, if is_lit { ink } else { UNLIT });
    }
}

/// The run's gates, its time and the time to beat.
fn draw_clock(canvas: &mut Canvas, reading: &Reading, top: DVec2) {
    let Some(run) = reading.progress() else { return };
    canvas.plate(top - dvec2(TAPE_REACH, 0.0), dvec2(2.0 * TAPE_REACH, 24.0), ROUNDING, SMOKE);
    let right = top + dvec2(TAPE_REACH - 8.0, 5.0);
    canvas.label(right, Align::Right, &format!("{:.2}", run.seconds), 2.3, GOLD);
    let left = top + dvec2(8.0 - TAPE_REACH, 4.0);
    let gate = format!("GATE {}/{}", run.gates_passed + 1, run.gate_count);
    canvas.text(left, &gate, WHITE);
    let best = reading.best_text().unwrap_or("FIRST RUN".into());
    canvas.text(left + dvec2(0.0, 10.0), &best, PALE);
}

fn draw_banner(canvas: &mut Canvas, banner: &Banner, centre: DVec2) {
    let Some(title) = banner.title else {
        // Clear of the first gate.
        let centre = centre - dvec2(0.0, 22.0);
        canvas.disc(centre, 40.0, |_| SMOKE);
        canvas.ring(centre, 37.0, 2.5, GOLD);
        return canvas.label(
            centre - dvec2(0.0, 15.0),
            Align::Centre,
            &banner.headline,
            5.0,
            WHITE,
        );
    };
    let line = |down: f64| centre + dvec2(0.0, down);
    canvas.plate(centre - dvec2(125.0, 60.0), dvec2(250.0, 124.0), 2.0 * ROUNDING, DARK_SMOKE);
    canvas.label(line(-46.0), Align::Centre, title, 2.0, GOLD);
    canvas.label(line(-20.0), Align::Centre, &banner.headline, 6.0, WHITE);
    canvas.lines(line(28.0), &[[dvec2(-100.0, 0.0), dvec2(100.0, 0.0)]], 1.0, UNLIT);
    for (index, text) in (0..).zip(&banner.lines) {
        canvas.label(line(36.0 + 12.0 * f64::from(index)), Align::Centre, text, 1.0, PALE);
    }
}
