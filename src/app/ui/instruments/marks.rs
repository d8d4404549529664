//! What both looks draw over the land itself: the sight, the targets, the threats and the call.

use glam::{DVec2, DVec3, dvec2};

use super::{
    alarms::Call,
    pins::{Pin, pins},
    reading::Reading,
};
use crate::{
    canvas::{Align, Canvas, Tone, faded},
    compass::heading,
    game::{Entity, Kind, Simulation, Threat, Weapon},
    ui::card,
};

/// All of these are in today's dots, which are half as many in 1992.
const SIGHT_RADII: [f64; 2] = [4.0, 10.0];
const LOCK_RADII: [f64; 2] = [14.0, 40.0];
const LOCK_ARM: f64 = 6.0;
const PIN_LIFT: f64 = 8.0;
const THREAT_RADIUS: f64 = 62.0;
const THREAT_ARROW: f64 = 9.0;
/// From an entity's head to its top, in paces. Marks keep outside that, so as not to hide it.
const ENTITY_RADIUS: f64 = 3.0;
/// Within so many paces, an enemy is marked even behind the ground.
const HIDDEN_RANGE: f64 = 200.0;

pub fn draw(canvas: &mut Canvas, reading: &Reading) {
    if reading.combat().is_some() {
        draw_entities(canvas, reading);
        draw_threats(canvas, reading);
    }
    draw_sight(canvas, reading);
    if reading.is_paused() {
        return;
    }
    if reading.alarms.flash_fraction() > 0.0 {
        canvas.flash(reading.alarms.flash_fraction());
    }
    let top = at_fraction(canvas, dvec2(0.5, canvas.either(0.24, 0.15)));
    if let Some(count) = reading.countdown() {
        let advice = card::line("W flies    Shift wins medals", Tone::Plain);
        card::draw(canvas, top.y, &[card::Row::Score(count, None), advice]);
    } else if let Some(call) = reading.alarms.call {
        draw_call(canvas, top, &call);
    }
}

fn at_fraction(canvas: &Canvas, fractions: DVec2) -> DVec2 {
    (fractions * canvas.size().as_dvec2() - 0.5).round()
}

fn on_canvas(canvas: &Canvas, reading: &Reading, point: DVec3) -> Option<DVec2> {
    Some(at_fraction(canvas, reading.viewpoint.fractions_of(point)?))
}

fn zoom(canvas: &Canvas) -> f64 {
    canvas.either(1.0, 0.5)
}

/// The same strokes in each of four directions, edged so that they show on snow and on forest.
fn draw_fourfold(canvas: &mut Canvas, at: DVec2, strokes: &[[DVec2; 2]], tone: Tone) {
    let zoom = zoom(canvas);
    let turned = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].map(|turn| {
        strokes.iter().map(move |ends| ends.map(|end| (turn.rotate(end) * zoom).round()))
    });
    let strokes: Vec<_> = turned.into_iter().flatten().collect();
    let dark = canvas.ink(Tone::Dark);
    let (edge, width) = canvas.either((faded(dark, 0.55), 1.4), (dark, 1.0));
    canvas.lines(at, &strokes, width + 1.8, edge);
    canvas.lines(at, &strokes, width, canvas.ink(tone));
}

/// A cross where the next rocket would end, which closes round a target that is locked, and is
/// gold within the cannon's range.
fn draw_sight(canvas: &mut Canvas, reading: &Reading) {
    let Some(point) = reading.sight() else { return };
    let locked = reading.simulation.armament.lock().map(|id| &reading.simulation.field[id]);
    let Some(at) = on_canvas(canvas, reading, point) else { return };
    let Some(target) = locked else {
        let tick = SIGHT_RADII.map(|radius| DVec2::X * radius);
        draw_fourfold(canvas, at, &[tick], canvas.either(Tone::Plain, Tone::Friendly));
        let Simulation { armament, field, .. } = reading.simulation;
        let ranges = |it: &Entity| {
            it.position.distance(reading.craft.position)
                / (armament.rocket.range * reading.floor().pace)
        };
        let is_far = |it: &&Entity| {
            (1.0..1.6).contains(&ranges(it))
                && reading.goal().is_some_and(|goal| goal.0.is_target())
        };
        let far = armament.ahead(&reading.craft, field).filter(is_far);
        if let Some(at) = far.and_then(|it| on_canvas(canvas, reading, it.position)) {
            draw_tag(canvas, at + DVec2::Y * PIN_LIFT * zoom(canvas), "TOO FAR", 1.0, Tone::Quiet);
        }
        return;
    };
    let top = on_canvas(canvas, reading, point + DVec3::Z * (ENTITY_RADIUS * reading.floor().pace));
    let radius = (top.map_or(0.0, |top| top.distance(at)) / zoom(canvas)).round();
    let corner = DVec2::splat(radius.clamp(LOCK_RADII[0], LOCK_RADII[1]));
    let bracket = [DVec2::X, DVec2::Y].map(|side| [corner, corner - side * LOCK_ARM]);
    let is_close =
        point.distance(reading.craft.position) < Weapon::CANNON.range * reading.floor().pace;
    let tone = if is_close && !target.row().has_roof { Tone::Accent } else { Tone::Plain };
    draw_fourfold(canvas, at, &bracket, tone);
    let under = at + DVec2::Y * ((corner.y + 5.0) * zoom(canvas));
    // What has a roof is locked through the ground before it.
    let is_buried = point.distance(target.head(reading.floor().pace)) > reading.floor().pace;
    let name = if is_buried { "DIG".into() } else { target.row().name.to_uppercase() };
    draw_tag(canvas, under, &name, 1.0, tone);
}

/// Over all that is in plain view. The goal and the guns near by show through the ground, as rings.
fn draw_entities(canvas: &mut Canvas, reading: &Reading) {
    let (pace, goal) = (reading.floor().pace, reading.goal().map(|goal| goal.0.id));
    for (entity, pin) in pins(reading.simulation) {
        let is_goal = goal == Some(entity.id);
        let is_near = entity.position.distance(reading.craft.position) < HIDDEN_RANGE * pace;
        let is_wanted = is_goal
            || entity.kind != Kind::Pad && (entity.is_in_sight || is_near && entity.is_target());
        let top = entity.head(pace) + DVec3::Z * (ENTITY_RADIUS * pace);
        let Some(at) = on_canvas(canvas, reading, top) else { continue };
        let at = at - DVec2::Y * (PIN_LIFT * zoom(canvas));
        if !is_wanted || reading.simulation.armament.lock() == Some(entity.id) {
        } else if entity.is_in_sight || pin == Pin::Pad {
            pin.draw(canvas, at);
        } else {
            canvas.ring(at, canvas.either(3.0, 1.6), 1.1, canvas.ink(pin.tone()));
        }
    }
}

/// Arrows round the middle of the view, to whatever sees the craft and to shots bound for it. Up is ahead, as
/// on the map. Each grows until it fires.
fn draw_threats(canvas: &mut Canvas, reading: &Reading) {
    let centre = at_fraction(canvas, dvec2(0.5, canvas.either(0.5, 0.42)));
    let (zoom, field) = (zoom(canvas), &reading.simulation.field);
    let watchers =
        field.standing().filter_map(|it| Some((it.position, it.threat()?, it.alertness)));
    let shots =
        field.shots.iter().filter_map(|it| Some((it.position, it.threat(&reading.craft)?, 1.5)));
    for (at, threat, alertness) in watchers.chain(shots) {
        let way = heading(reading.degrees_to(at).x);
        let at = centre + way * dvec2(1.6, 1.0) * (THREAT_RADIUS * zoom);
        let tone =
            if threat == Threat::Watched || alertness < 0.6 { Tone::Accent } else { Tone::Danger };
        for (length, tone) in [(2.5, Tone::Dark), (0.0, tone)] {
            canvas.arrow(
                at,
                way,
                THREAT_ARROW * (0.6 + 0.8 * alertness) * zoom + length,
                canvas.ink(tone),
            );
        }
    }
}

fn draw_call(canvas: &mut Canvas, top: DVec2, &Call(words, advice, tone): &Call) {
    let size = canvas.either(1.7, 1.0);
    let foot = if words.is_empty() {
        top.y
    } else {
        draw_tag(canvas, top, &words.to_uppercase(), size, tone)
    };
    if !advice.is_empty() {
        let margin = canvas.either(dvec2(7.0, 4.0), dvec2(2.0, 1.0));
        let size = canvas.label_size(&crate::keycaps::sentence(advice), 1.0);
        let corner = dvec2(top.x - size.x / 2.0, foot + 2.0 * margin.y).round();
        canvas.chip(corner - margin, size + 2.0 * margin, Tone::Dark);
        card::phrase(canvas, corner, advice, 1.0, Tone::Plain);
    }
}

/// Dark words on a bright chip, under a point. Returns the row of its foot.
pub(super) fn draw_tag(canvas: &mut Canvas, top: DVec2, words: &str, size: f64, tone: Tone) -> f64 {
    let margin = (canvas.either(dvec2(4.0, 2.6), dvec2(2.0, 1.0)) * size).round();
    let whole = canvas.label_size(words, size).round() + 2.0 * margin;
    let corner = (top - dvec2(whole.x / 2.0, 0.0)).round();
    canvas.chip(corner, whole, tone);
    canvas.label(corner + margin, Align::Left, words, size, canvas.ink(Tone::Dark));
    corner.y + whole.y
}
