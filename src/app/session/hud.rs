//! The words and figures over the picture, and in the window's title.

use glam::{DVec2, DVec3, IVec2, ivec2};
use voxelspace::{Camera, Effects, Settings};

use super::{Explain, Session, keys::BINDINGS};
use crate::{
    compare::describe,
    draw::{self, Anchor, Canvas, GLYPH, GOLD, GREY, INK, PADDING, WHITE},
    viewpoint,
};

const RED: u32 = 0xffff_6858;
const COMPASS: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
/// Notices stand clear of the panels along the top.
const NOTICE_TOP_DOTS: i32 = 64;
const BAR_SIZE: IVec2 = ivec2(200, 6);
/// Characters for the keys, and for what they do, in each of the help's two columns.
const HELP_COLUMNS: [(usize, usize); 2] = [(15, 20), (10, 19)];

type Lines = Vec<(String, u32)>;

/// One frame's HUD, ready to draw.
#[derive(Default)]
pub struct Hud {
    panels: Vec<(Anchor, Lines)>,
    notice: Option<String>,
    loading_share: Option<f64>,
    /// Which way the next gate is on the screen.
    gate_direction: Option<DVec2>,
    shows_help: bool,
}

impl Session {
    pub fn title(&self) -> String {
        let view = match (&self.comparison, self.explain) {
            (Some(comparison), _) => format!(" - {}", comparison.layout.name()),
            (None, Some(Explain::Column)) => " - column".into(),
            (None, Some(Explain::Sweep { .. })) => " - sweep".into(),
            (None, None) => String::new(),
        };
        let paused = if self.paused { " - paused" } else { "" };
        format!(
            "voxelspace - {}{view} - {:.0} fps{paused}",
            mode(&self.settings),
            self.display.meter.fps
        )
    }

    pub(super) fn hud(&self, camera: &Camera, settings: &Settings) -> Hud {
        let mut hud = Hud {
            notice: self.notice.as_ref().map(|notice| notice.0.clone()),
            loading_share: self.loader.progress(),
            shows_help: self.shows_help,
            ..Hud::default()
        };
        if !self.shows_hud {
            return hud;
        }
        let flags = [
            (self.paused, "PAUSED", GOLD),
            (self.recorder.is_some(), "RECORDING", RED),
            (self.replay.is_some(), "REPLAY", WHITE),
            (self.pilot.autopilot, "AUTOPILOT", WHITE),
        ];
        let flags = flags
            .into_iter()
            .filter(|flag| flag.0)
            .map(|(_, text, color)| (text.into(), color))
            .collect();
        if self.comparison.is_some() {
            hud.panels.push((Anchor::BOTTOM_RIGHT, flags));
            return hud;
        }

        let (meter, (width, height)) = (&self.display.meter, self.display.frame.size());
        let timing = format!("{width}x{height} {:5.2} ms {:3.0} fps", meter.render_ms, meter.fps);
        hud.panels.extend([
            (Anchor::TOP_LEFT, vec![(mode(settings), WHITE), (timing, GREY)]),
            (Anchor::TOP_RIGHT, flags),
        ]);
        match self.explain {
            Some(Explain::Column) => {}
            Some(Explain::Sweep { .. }) => {
                let caption = format!(
                    "Painting from front to back: depth {:4.0} of {:.0}",
                    settings.distance, self.settings.distance
                );
                hud.panels.push((Anchor::BOTTOM, vec![(caption, GOLD)]));
            }
            None => {
                hud.panels.extend([
                    (Anchor::BOTTOM_LEFT, self.instruments(camera)),
                    (Anchor::BOTTOM_RIGHT, self.trial_lines()),
                ]);
                let gate = self.pilot.trial.as_ref().and_then(|trial| trial.next_gate());
                hud.gate_direction =
                    gate.map(|gate| direction_to(gate, camera, settings, (width, height)));
            }
        }
        hud
    }

    fn instruments(&self, camera: &Camera) -> Lines {
        let bearing = camera.yaw_degrees.round().rem_euclid(360.0);
        let point = COMPASS[(bearing / 45.0).round() as usize % COMPASS.len()];
        let altitude = camera.z - self.place.world.terrain().height_at(camera.x, camera.y);
        let speed = match &self.replay {
            Some(flight) => flight.units_per_second(self.seconds - flight.keyframes()[0].seconds),
            None => self.pilot.units_per_second(),
        };
        vec![(format!("{bearing:03.0}° {point:<2}  alt {altitude:3.0}  speed {speed:3.0}"), WHITE)]
    }

    fn trial_lines(&self) -> Lines {
        let Some(trial) = &self.pilot.trial else { return Vec::new() };
        let run = trial.progress().map(|(seconds, passed, gates)| {
            (format!("gate {}/{gates} {seconds:6.2} s", passed + 1), GOLD)
        });
        let last =
            trial.last_seconds.map(|seconds| (format!("finished {seconds:.2} s, T again"), GOLD));
        let best = trial.best_seconds().map(|seconds| (format!("best {seconds:.2} s"), WHITE));
        [run, last, best].into_iter().flatten().collect()
    }
}

fn mode(settings: &Settings) -> String {
    let look = match settings.effects {
        Effects::NONE => "classic",
        Effects::ALL => "scenic",
        _ => "custom",
    };
    format!("{} {look}", describe(settings))
}

/// Straight up the screen while the point is dead ahead, and towards it otherwise.
fn direction_to(point: DVec3, camera: &Camera, settings: &Settings, size: (usize, usize)) -> DVec2 {
    let way = point - DVec3::new(camera.x, camera.y, camera.z);
    let turn_degrees = viewpoint::bearing_degrees(way.truncate()) - camera.yaw_degrees;
    let screen = DVec2::new(size.0 as f64, size.1 as f64);
    let seen = voxelspace::project(point.into(), camera, settings, size)
        .map(|at| DVec2::new(at.x, at.y) / screen);
    match seen.filter(|at| (0.0..1.0).contains(&at.x) && !(0.0..1.0).contains(&at.y)) {
        Some(above_or_below) => (above_or_below - 0.5).normalize(),
        None => viewpoint::heading(turn_degrees),
    }
}

impl Hud {
    pub fn draw(&self, canvas: &mut Canvas) {
        for (anchor, lines) in self.panels.iter().filter(|panel| !panel.1.is_empty()) {
            canvas.panel(*anchor, lines);
        }
        if let Some(direction) = self.gate_direction {
            draw_arrow(canvas, direction);
        }
        if self.shows_help {
            draw_help(canvas);
        } else if let Some(notice) = &self.notice {
            let lines = wrap(notice, (canvas.size().x / GLYPH.x - 4).max(1) as usize);
            let corner = canvas.place(Anchor::TOP, draw::panel_size(&lines));
            canvas.panel_at(ivec2(corner.x, NOTICE_TOP_DOTS), &lines);
        }
        if let Some(share) = self.loading_share {
            let corner = canvas.place(Anchor::BOTTOM, BAR_SIZE) - ivec2(0, 48);
            canvas.shade(corner - 2, BAR_SIZE + 4);
            canvas.fill(corner, ivec2((share * f64::from(BAR_SIZE.x)) as i32, BAR_SIZE.y), GOLD);
        }
    }
}

fn draw_arrow(canvas: &mut Canvas, direction: DVec2) {
    let centre = canvas.dot_at(DVec2::new(0.5, 0.9)).as_dvec2();
    let at = |ahead: f64, aside: f64| {
        (centre + direction * ahead + direction.perp() * aside).round().as_ivec2()
    };
    canvas.fill_triangle([at(19.0, 0.0), at(-12.0, 11.0), at(-12.0, -11.0)], INK);
    canvas.fill_triangle([at(14.0, 0.0), at(-10.0, 8.0), at(-10.0, -8.0)], GOLD);
}

fn draw_help(canvas: &mut Canvas) {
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

/// Breaks at spaces, or inside a word that is longer than a line.
fn wrap(text: &str, width: usize) -> Lines {
    let (mut rest, mut lines) = (text.trim(), Vec::new());
    while let Some((limit, _)) = rest.char_indices().nth(width) {
        let (line, others) = rest.split_at(rest[..limit].rfind(' ').unwrap_or(limit));
        lines.push((line.to_owned(), WHITE));
        rest = others.trim_start();
    }
    lines.push((rest.to_owned(), WHITE));
    lines
}
