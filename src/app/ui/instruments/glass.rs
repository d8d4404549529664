//! Today's instruments, which keep to the top and the foot of the picture.

use glam::{DVec2, dvec2};

use super::{
    marks,
    reading::{Reading, compass_point},
};
use crate::{
    canvas::{
        Align, CYAN, Canvas, GOLD, INK, Ink, LEAST_WIDTH_DOTS, RED, Tone, WHITE, faded, mix,
        shorten, text_width, wrap,
    },
    compass::heading,
    game::Status,
    ui::card,
};

const SMOKE: Ink = 0x980a_121c;
const PALE: Ink = 0xffc4_d2dc;
const UNLIT: Ink = 0x40ff_ffff;
const SKY: Ink = 0xff3c_86c8;
const EARTH: Ink = 0xff7c_5430;

/// In dots.
const MARGIN: f64 = 8.0;
const ROUNDING: f64 = 5.0;
const TAPE_REACH: f64 = 94.0;
const TAPE_DOTS_PER_DEGREE: f64 = 1.6;
const MAP_RADIUS: f64 = 46.0;
/// Of the field of view on the map, in 256ths.
const CONE_OPACITY: f64 = 112.0;
const BALL_RADIUS: f64 = 21.0;
const GAUGE: DVec2 = dvec2(96.0, 38.0);
const GAUGE_BARS: u32 = 16;
/// Beside the gauges: the armour over the rockets, and the score.
const STORES: DVec2 = dvec2(112.0, 38.0);
/// What fits to the left of the tape.
const NAME_CHARACTERS: usize = 21;
const MODE_CHARACTERS: usize = 33;

pub fn draw(canvas: &mut Canvas, reading: &Reading) {
    let canvas = &mut canvas.at_least(LEAST_WIDTH_DOTS);
    let size = canvas.size().as_dvec2();
    let middle = (size.x / 2.0).floor();
    marks::draw(canvas, reading);
    draw_caption(canvas, reading);
    draw_tape(canvas, reading, dvec2(middle, MARGIN));
    draw_map(canvas, reading, dvec2(size.x - MARGIN - MAP_RADIUS - 4.0, MARGIN + MAP_RADIUS + 4.0));
    draw_gauges(canvas, reading, dvec2(middle, size.y - MARGIN - BALL_RADIUS - 3.0));
    draw_clock(canvas, reading, dvec2(middle, MARGIN + 34.0));
    draw_reminder(canvas, reading, dvec2(MARGIN, size.y - MARGIN - 16.0));
}

/// The world's name, the mode, the timings, the position and the lamps.
fn draw_caption(canvas: &mut Canvas, reading: &Reading) {
    let mode = wrap(&reading.caption.mode.to_uppercase(), MODE_CHARACTERS, PALE);
    let mut lines = Vec::from_iter(mode.into_iter().map(|line| line.0));
    lines.push(reading.caption.timing.to_uppercase());
    lines.extend(reading.position_texts().map(|texts| texts.join("  ")));
    let size = dvec2(208.0, 24.0 + 10.0 * lines.len() as f64);
    canvas.plate(DVec2::splat(MARGIN), size, ROUNDING, SMOKE);
    let mut at = DVec2::splat(MARGIN) + 7.0;
    let name = shorten(&reading.caption.world_name, NAME_CHARACTERS).to_uppercase();
    canvas.label(at, Align::Left, &name, 1.5, WHITE);
    at.y += 15.0;
    for line in &lines {
        canvas.text(at, line, PALE);
        at.y += 10.0;
    }

    let mut at = dvec2(MARGIN, MARGIN + size.y + 4.0);
    for ((word, is_lit), ink) in reading.caption.lamps.into_iter().zip([GOLD, RED, WHITE, CYAN]) {
        if is_lit {
            let size = dvec2(f64::from(text_width(word) + 8), 12.0);
            canvas.plate(at, size, 3.0, ink);
            canvas.text(at + dvec2(5.0, 3.0), word, INK);
            at.x += size.x + 4.0;
        }
    }
}

fn draw_reminder(canvas: &mut Canvas, reading: &Reading, corner: DVec2) {
    let words = match reading.is_paused() {
        // The stores take its place.
        _ if reading.combat().is_some() => return,
        true => "Esc resume",
        // The result says what Esc does.
        false if reading.simulation.sortie.is_some() && reading.status.is_none() => return,
        false => "P menu  F1 keys",
    };
    canvas.plate(
        corner,
        dvec2(f64::from(text_width(&crate::keycaps::sentence(words)) + 12), 16.0),
        ROUNDING,
        SMOKE,
    );
    card::phrase(canvas, corner + dvec2(7.0, 5.0), words, 1.0, Tone::Plain);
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
    if let Some((goal, pin)) = reading.goal() {
        let turn_degrees = reading.degrees_to(goal.position).x.clamp(-reach_degrees, reach_degrees);
        pin.draw(canvas, top + dvec2(turn_degrees * TAPE_DOTS_PER_DEGREE, 22.0));
    }
}

fn draw_map(canvas: &mut Canvas, reading: &Reading, centre: DVec2) {
    canvas.rim(centre, MAP_RADIUS + 1.5, 5.0, SMOKE);
    let land = reading.map(MAP_RADIUS);
    canvas.smooth_disc(centre, MAP_RADIUS, |point| match -point.y > point.x.abs() {
        true => mix(land(point), WHITE, (CONE_OPACITY * (1.0 - point.length())) as u32),
        false => land(point),
    });
    canvas.rim(centre, MAP_RADIUS, 1.2, PALE);
    for beam in reading.beams_on_map() {
        canvas.lines(centre, &[beam.map(|end| end * MAP_RADIUS)], 3.0, 0xd0ff_f4c0);
    }
    for (at, pin, is_kept) in reading.pins_on_map() {
        if is_kept || at.length() < 0.92 {
            pin.draw(canvas, centre + at.clamp_length_max(0.92) * MAP_RADIUS);
        }
    }
    canvas.arrow(centre, DVec2::NEG_Y, 8.0, INK);
    canvas.arrow(centre, DVec2::NEG_Y, 5.5, WHITE);
    let north = (centre + heading(-reading.bearing_degrees()) * MAP_RADIUS).round();
    canvas.disc(north, 6.5, |_| INK);
    canvas.label(north - dvec2(0.0, 3.0), Align::Centre, "N", 1.0, GOLD);
}

/// Speed and altitude, on either side of the horizon or, in a game, of the way to its goal.
fn draw_gauges(canvas: &mut Canvas, reading: &Reading, centre: DVec2) {
    let left = centre - dvec2(BALL_RADIUS + 8.0 + GAUGE.x, GAUGE.y / 2.0);
    let speed = reading.units_per_second();
    draw_gauge(canvas, left, "SPD", speed, reading.speed_fraction(), CYAN);
    let right = centre + dvec2(BALL_RADIUS + 8.0, -GAUGE.y / 2.0);
    let cover = reading.cover_fraction();
    let ink = if cover.is_some_and(|it| reading.altitude_fraction() > it) { RED } else { CYAN };
    draw_gauge(canvas, right, "ALT", reading.altitude_units(), reading.altitude_fraction(), ink);
    if let Some(cover) = cover {
        let [from, to] =
            [cover, 1.0].map(|it| right + dvec2(7.0 + 5.0 * f64::from(GAUGE_BARS) * it, 35.0));
        canvas.lines(DVec2::ZERO, &[[from - dvec2(0.0, 9.0), from], [from, to]], 1.6, RED);
    }
    if let Some(status) = reading.combat() {
        draw_stores(canvas, reading, &status, left - dvec2(STORES.x + 5.0, 0.0));
        draw_score(canvas, &status, right + dvec2(GAUGE.x + 5.0, 0.0));
    }

    canvas.disc(centre, BALL_RADIUS + 3.0, |_| SMOKE);
    if let Some((goal, pin)) = reading.goal() {
        canvas.arrow(
            centre,
            heading(reading.degrees_to(goal.position).x),
            15.0,
            canvas.ink(pin.goal_tone()),
        );
        if let Some(words) = reading.goal_text() {
            marks::draw_tag(
                canvas,
                centre - dvec2(0.0, BALL_RADIUS + 18.0),
                &words,
                1.0,
                pin.goal_tone(),
            );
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
    canvas.rim(centre, BALL_RADIUS, 1.2, PALE);
}

fn draw_gauge(
    canvas: &mut Canvas,
    corner: DVec2,
    label: &str,
    value: f64,
    fraction: f64,
    ink: Ink,
) {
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
        let is_lit = f64::from(bar) + 0.5 < fraction * f64::from(GAUGE_BARS);
        canvas.plate(at, dvec2(3.0, 4.0), 0.0, if is_lit { ink } else { UNLIT });
    }
}

/// The armour, over a stroke for each rocket.
fn draw_stores(canvas: &mut Canvas, reading: &Reading, status: &Status, corner: DVec2) {
    canvas.plate(corner, STORES, ROUNDING, SMOKE);
    canvas.text(corner + 7.0, "ARMOUR", PALE);
    let (armour, width) = (reading.craft.armour, STORES.x - 56.0);
    for (fraction, ink) in [(1.0, UNLIT), (armour, if armour < 0.3 { RED } else { CYAN })] {
        canvas.plate(corner + dvec2(48.0, 7.0), dvec2(width * fraction, 6.0), 1.0, ink);
    }
    let all = status.sortie.mission.combat.map_or(1, |combat| combat.rockets);
    for rocket in 0..all {
        let at = corner + dvec2(8.0 + (STORES.x - 14.0) * f64::from(rocket) / f64::from(all), 19.0);
        let is_left = Some(rocket) < reading.simulation.armament.rockets_left;
        canvas.plate(at, dvec2(4.0, 13.0), 2.0, if is_left { GOLD } else { UNLIT });
    }
}

/// With the multiplier, and the way to its next step.
fn draw_score(canvas: &mut Canvas, status: &Status, corner: DVec2) {
    let score = &status.sortie.score;
    canvas.plate(corner, STORES, ROUNDING, SMOKE);
    let ink = if score.multiplier() > 1 { GOLD } else { PALE };
    canvas.label(
        corner + dvec2(8.0, 10.0),
        Align::Left,
        &format!("x{}", score.multiplier()),
        2.0,
        ink,
    );
    canvas.label(
        corner + dvec2(STORES.x - 9.0, 10.0),
        Align::Right,
        &score.points.to_string(),
        2.0,
        WHITE,
    );
    for (fraction, ink) in [(1.0, UNLIT), (score.steps.fract(), GOLD)] {
        canvas.plate(corner + dvec2(8.0, 28.0), dvec2((STORES.x - 16.0) * fraction, 4.0), 0.0, ink);
    }
}

/// A mission's time, beside what is left to do.
fn draw_clock(canvas: &mut Canvas, reading: &Reading, top: DVec2) {
    let Some(status) = &reading.status else { return };
    canvas.plate(top - dvec2(TAPE_REACH, 0.0), dvec2(2.0 * TAPE_REACH, 24.0), ROUNDING, SMOKE);
    canvas.label(
        top + dvec2(TAPE_REACH - 8.0, 5.0),
        Align::Right,
        &reading.time_text(status),
        2.3,
        GOLD,
    );
    for ((text, ink), down) in
        reading.tally_texts(status).iter().zip([WHITE, PALE]).zip([4.0, 14.0])
    {
        canvas.text(top + dvec2(8.0 - TAPE_REACH, down), text, ink);
    }
}
