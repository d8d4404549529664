//! What both looks draw over the land itself: the sight, the sites, the threats and the call.

use glam::{DVec2, DVec3, dvec2};

use super::{alarms::Call, pins::Pin, reading::Reading};
use crate::{
    canvas::{Align, Canvas, Tone, faded},
    compass::heading,
    game::Sortie,
    ui::card,
};

/// All of these are in today's dots, which are half as many in 1992.
const SIGHT_RADII: [f64; 2] = [4.0, 10.0];
const LOCK_RADII: [f64; 2] = [14.0, 40.0];
const LOCK_ARM: f64 = 6.0;
const PIN_LIFT: f64 = 8.0;
const THREAT_RADIUS: f64 = 62.0;
const THREAT_ARROW: f64 = 9.0;
/// From a site's head to its top, in paces. Marks keep outside that, so as not to hide it.
const SITE_RADIUS: f64 = 5.0;

pub fn draw(canvas: &mut Canvas, reading: &Reading) {
    if let Some(sortie) = reading.sortie() {
        draw_sites(canvas, reading, sortie);
        draw_threats(canvas, reading, sortie);
    }
    draw_sight(canvas, reading);
    if reading.journey.is_paused() {
        return;
    }
    if reading.alarms.flash_fraction() > 0.0 {
        canvas.flash(reading.alarms.flash_fraction());
    }
    let top = at_fraction(canvas, dvec2(0.5, canvas.either(0.24, 0.15)));
    if let Some(count) = reading.countdown() {
        let advice = card::line("W flies    Shift wins medals", Tone::Plain);
        card::draw(canvas, top.y, &[card::Row::Score(count, None), advice]);
    } else if let Some(call) = reading.call() {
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

/// A cross where the next rocket would end, which closes round a site that is locked.
fn draw_sight(canvas: &mut Canvas, reading: &Reading) {
    let Some(point) = reading.sight() else { return };
    let Some(at) = on_canvas(canvas, reading, point) else { return };
    if reading.journey.pilot.rockets.lock.is_none() {
        let tick = SIGHT_RADII.map(|radius| DVec2::X * radius);
        return draw_fourfold(canvas, at, &[tick], canvas.either(Tone::Plain, Tone::Friendly));
    }
    let top = on_canvas(canvas, reading, point + DVec3::Z * (SITE_RADIUS * reading.floor().pace));
    let radius = (top.map_or(0.0, |top| top.distance(at)) / zoom(canvas)).round();
    let corner = DVec2::splat(radius.clamp(LOCK_RADII[0], LOCK_RADII[1]));
    let bracket = [DVec2::X, DVec2::Y].map(|side| [corner, corner - side * LOCK_ARM]);
    draw_fourfold(canvas, at, &bracket, Tone::Plain);
    let under = at + DVec2::Y * ((corner.y + 5.0) * zoom(canvas));
    draw_tag(canvas, under, "LOCK", 1.0, Tone::Plain);
}

fn draw_sites(canvas: &mut Canvas, reading: &Reading, sortie: &Sortie) {
    let pilot = &reading.journey.pilot;
    let sites = pilot.sites().iter().enumerate();
    let seen = sites.filter(|(index, site)| site.is_in_sight && pilot.rockets.lock != Some(*index));
    let pace = reading.floor().pace;
    let seen = seen.map(|(_, site)| (site.head(pace), Pin::Site(site.kind)));
    let home = reading.goal().filter(|goal| goal.1 == Pin::Pad).map(|_| (sortie.pad, Pin::Pad));
    for (point, pin) in seen.chain(home) {
        if let Some(at) = on_canvas(canvas, reading, point + DVec3::Z * (SITE_RADIUS * pace)) {
            pin.draw(canvas, at - DVec2::Y * (PIN_LIFT * zoom(canvas)));
        }
    }
}

/// Arrows round the middle of the view, to whatever sees the craft. Up is ahead, as on the map.
fn draw_threats(canvas: &mut Canvas, reading: &Reading, sortie: &Sortie) {
    let centre = at_fraction(canvas, dvec2(0.5, canvas.either(0.5, 0.42)));
    let zoom = zoom(canvas);
    for site in sortie.standing().filter(|site| site.is_threat) {
        let way = heading(reading.degrees_to(site.foot).x);
        let at = centre + way * dvec2(1.6, 1.0) * (THREAT_RADIUS * zoom);
        for (length, tone) in [(2.5, Tone::Dark), (0.0, Pin::Site(site.kind).tone())] {
            canvas.arrow(at, way, THREAT_ARROW * zoom + length, canvas.ink(tone));
        }
    }
}

fn draw_call(canvas: &mut Canvas, top: DVec2, &Call(words, advice, tone): &Call) {
    let foot = draw_tag(canvas, top, words, canvas.either(1.7, 1.0), tone);
    if !advice.is_empty() {
        let margin = canvas.either(dvec2(7.0, 4.0), dvec2(2.0, 1.0));
        let size = canvas.label_size(advice, 1.0);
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
