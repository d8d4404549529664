//! The words and figures over the picture.

use glam::{IVec2, ivec2};
use voxelspace::{Effects, Position, Settings, Terrain};

use super::{
    instruments::{self, Cockpit, Reading},
    meter::Meter,
    notice::{self, Notice},
};
use crate::{
    canvas::{Anchor, Canvas, GOLD, GREY, RED, SHADE, WHITE},
    game::Journey,
    lab::{View, compare::describe},
};

const BAR_DOTS: i32 = 4;

pub struct Hud {
    /// Without them, only notices and the loading bar show.
    pub shows_panels: bool,
    pub notice: Option<Notice>,
    cockpit: Cockpit,
}

/// What the HUD reports on, for one frame.
pub struct Readings<'a> {
    pub terrain: &'a Terrain,
    pub world_name: &'a str,
    /// The eye's, over a real place.
    pub position: Option<Position>,
    pub settings: &'a Settings,
    pub frame_size: (usize, usize),
    /// The view distance, which a sweep's frame has not reached yet.
    pub full_distance: f64,
    pub journey: &'a Journey,
    pub view: &'a View,
    pub meter: &'a Meter,
    /// Whether the view fills the top of the picture, so that words must go to its foot.
    pub is_top_taken: bool,
    pub loading_share: Option<f64>,
}

impl Hud {
    pub fn new() -> Self {
        Self { shows_panels: true, notice: None, cockpit: Cockpit::new() }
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

    pub fn draw_panels(&self, canvas: &mut Canvas, readings: &Readings) {
        if self.shows_panels {
            draw_panels(canvas, readings, &self.cockpit);
        }
    }

    /// The notice and the loading bar, which nothing may cover.
    pub fn draw_news(&self, canvas: &mut Canvas, readings: &Readings) {
        notice::draw(canvas, self.notice.as_ref(), readings.is_top_taken);
        if let Some(share) = readings.loading_share {
            let width = canvas.size().x;
            canvas.fill(IVec2::ZERO, ivec2(width, BAR_DOTS), SHADE);
            canvas.fill(IVec2::ZERO, ivec2((share * f64::from(width)) as i32, BAR_DOTS), GOLD);
        }
    }
}

pub fn look(settings: &Settings) -> &'static str {
    match settings.effects {
        _ if settings.retro => "retro",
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

fn draw_panels(canvas: &mut Canvas, readings: &Readings, cockpit: &Cockpit) {
    let &Readings { terrain, world_name, settings, frame_size, journey, view, meter, .. } =
        readings;
    if readings.is_top_taken {
        return;
    }
    if let View::Comparison(_) = view {
        // It has its own panels along the top.
        return canvas.panel(Anchor::BOTTOM_RIGHT, &lamps(journey));
    }
    let (width, height) = frame_size;
    let half = if settings.columns == voxelspace::Columns::Half { " half" } else { "" };
    let timing = format!("{width}x{height}{half}  {:.2} ms  {:.0} fps", meter.render_ms, meter.fps);
    let mode = mode(settings);
    if let View::Flying = view {
        let reading = Reading::new(terrain, journey, world_name, readings.position, &mode, &timing);
        return match settings.retro {
            true => cockpit.draw(canvas, &reading),
            false => instruments::draw_glass(canvas, &reading),
        };
    }
    let lines: Vec<_> =
        mode.split(", ").map(|part| (part, WHITE)).chain([(&*timing, GREY)]).collect();
    canvas.panel(Anchor::TOP_LEFT, &lines);
    canvas.panel(Anchor::TOP_RIGHT, &lamps(journey));
    match view {
        View::Sweep { .. } => {
            let caption = format!(
                "Painting from front to back: depth {:4.0} of {:.0}",
                settings.distance, readings.full_distance
            );
            canvas.panel(Anchor::BOTTOM, &[(caption, GOLD)]);
        }
        View::Flying | View::Comparison(_) | View::Column | View::Numbers(_) | View::Board(_) => {}
    }
}

fn lamps(journey: &Journey) -> Vec<(&'static str, u32)> {
    let lamps = [
        journey.is_paused().then_some(("PAUSED", GOLD)),
        journey.recording.is_on().then_some(("RECORDING", RED)),
        journey.is_replay().then_some(("REPLAY", WHITE)),
        journey.is_on_autopilot().then_some(("AUTOPILOT", WHITE)),
    ];
    lamps.into_iter().flatten().collect()
}
