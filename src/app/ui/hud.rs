//! The words and figures over the picture.

use glam::{DVec2, DVec3, IVec2, ivec2};
use voxelspace::{Camera, Effects, Settings, Terrain};

use super::{
    meter::Meter,
    notice::{self, Notice},
};
use crate::{
    canvas::{Anchor, Canvas, GOLD, GREY, INK, RED, WHITE},
    compass,
    game::{Journey, Trial},
    lab::{View, compare::describe, tour::Lesson},
};

const COMPASS_POINTS: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
const BAR_SIZE: IVec2 = ivec2(200, 6);

pub struct Hud {
    /// Without them, only notices and the loading bar show.
    pub shows_panels: bool,
    pub notice: Option<Notice>,
}

/// What the HUD reports on, for one frame.
pub struct Readings<'a> {
    pub terrain: &'a Terrain,
    pub camera: &'a Camera,
    pub settings: &'a Settings,
    pub frame_size: (usize, usize),
    /// The view distance, which a sweep's frame has not reached yet.
    pub full_distance: f64,
    pub journey: &'a Journey,
    pub view: &'a View,
    pub meter: &'a Meter,
    pub lesson: Option<(usize, &'static Lesson)>,
    /// Whether the view fills the top of the picture, so that words must go to its foot.
    pub is_top_taken: bool,
    pub loading_share: Option<f64>,
}

impl Hud {
    pub fn new() -> Self {
        Self { shows_panels: true, notice: None }
    }

    pub fn notify(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice::new(text.into()));
    }

    /// Shows the error, if there is one.
    pub fn report(&mut self, outcome: anyhow::Result<()>) {
        if let Err(error) = outcome {
            self.notify(format!("{error:#}"));
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, readings: &Readings) {
        if self.shows_panels {
            draw_panels(canvas, readings);
        }
        let lesson = readings.lesson.filter(|_| self.shows_panels);
        notice::draw(canvas, lesson, self.notice.as_ref(), readings.is_top_taken);
        if let Some(share) = readings.loading_share {
            let corner = canvas.place(Anchor::BOTTOM, BAR_SIZE) - ivec2(0, 48);
            canvas.shade(corner - 2, BAR_SIZE + 4);
            canvas.fill(corner, ivec2((share * f64::from(BAR_SIZE.x)) as i32, BAR_SIZE.y), GOLD);
        }
    }
}

pub fn look(settings: &Settings) -> &'static str {
    match settings.effects {
        Effects::NONE => "classic",
        Effects::ALL => "scenic",
        _ => "custom",
    }
}

/// Such as "fixed bilinear simd table scenic".
pub fn mode(settings: &Settings) -> String {
    let look = look(settings);
    let mut mode = describe(settings);
    mode.insert_str(mode.find(',').unwrap_or(mode.len()), &format!(" {look}"));
    mode
}

fn draw_panels(canvas: &mut Canvas, readings: &Readings) {
    let &Readings { camera, settings, frame_size, journey, view, meter, .. } = readings;
    if let View::Comparison(_) = view {
        // It has its own panels along the top.
        return canvas.panel(Anchor::BOTTOM_RIGHT, &lamps(journey));
    }
    if readings.is_top_taken {
        return;
    }
    let (width, height) = frame_size;
    let timing = format!("{width}x{height} {:5.2} ms {:3.0} fps", meter.render_ms, meter.fps);
    let mode = mode(settings);
    let lines: Vec<_> =
        mode.split(", ").map(|part| (part, WHITE)).chain([(&*timing, GREY)]).collect();
    canvas.panel(Anchor::TOP_LEFT, &lines);
    canvas.panel(Anchor::TOP_RIGHT, &lamps(journey));
    match view {
        View::Flying => {
            canvas.panel(Anchor::BOTTOM_LEFT, &[(instruments(readings), WHITE)]);
            let Some(trial) = journey.trial() else { return };
            canvas.panel(Anchor::BOTTOM_RIGHT, &trial_lines(trial));
            if let Some(gate) = trial.next_gate() {
                draw_arrow(canvas, direction_to(gate, camera, settings, frame_size));
            }
        }
        View::Sweep { .. } => {
            let caption = format!(
                "Painting from front to back: depth {:4.0} of {:.0}",
                settings.distance, readings.full_distance
            );
            canvas.panel(Anchor::BOTTOM, &[(caption, GOLD)]);
        }
        View::Comparison(_) | View::Column | View::Numbers(_) => {}
    }
}

fn lamps(journey: &Journey) -> Vec<(&'static str, u32)> {
    let lamps = [
        journey.is_paused().then_some(("PAUSED", GOLD)),
        journey.is_recorded().then_some(("RECORDING", RED)),
        journey.is_replay().then_some(("REPLAY", WHITE)),
        journey.is_on_autopilot().then_some(("AUTOPILOT", WHITE)),
    ];
    lamps.into_iter().flatten().collect()
}

fn instruments(Readings { terrain, camera, journey, .. }: &Readings) -> String {
    let bearing = camera.yaw_degrees.round().rem_euclid(360.0);
    let point = COMPASS_POINTS[(bearing / 45.0).round() as usize % COMPASS_POINTS.len()];
    let altitude = camera.z - terrain.height_at(camera.x, camera.y);
    let speed = journey.units_per_second();
    format!("{bearing:03.0}° {point:<2}  alt {altitude:3.0}  speed {speed:3.0}")
}

fn trial_lines(trial: &Trial) -> Vec<(String, u32)> {
    let run = trial.progress().map(|(seconds, passed, gates)| {
        (format!("gate {}/{gates} {seconds:6.2} s", passed + 1), GOLD)
    });
    let last =
        trial.last_seconds.map(|seconds| (format!("finished {seconds:.2} s, T again"), GOLD));
    let best = trial.best_seconds().map(|seconds| (format!("best {seconds:.2} s"), WHITE));
    [run, last, best].into_iter().flatten().collect()
}

/// Straight up the screen while the point is dead ahead, and towards it otherwise.
fn direction_to(point: DVec3, camera: &Camera, settings: &Settings, size: (usize, usize)) -> DVec2 {
    let way = point - DVec3::new(camera.x, camera.y, camera.z);
    let turn_degrees = compass::bearing_degrees(way.truncate()) - camera.yaw_degrees;
    let screen = DVec2::new(size.0 as f64, size.1 as f64);
    let seen = voxelspace::project(point.into(), camera, settings, size)
        .map(|at| DVec2::new(at.x, at.y) / screen);
    match seen.filter(|at| (0.0..1.0).contains(&at.x) && !(0.0..1.0).contains(&at.y)) {
        Some(above_or_below) => (above_or_below - 0.5).normalize(),
        None => compass::heading(turn_degrees),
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
