//! The words and figures over the picture.

use glam::{IVec2, ivec2};
use voxelspace::{Camera, Columns, Effects, Position, Settings, Terrain};

use super::{
    briefing, card,
    instruments::{self, Alarms, Caption, Cockpit, Lamp, Reading, Viewpoint},
    meter::Meter,
    minimap::Minimap,
    notice::Notice,
};
use crate::{
    canvas::{Anchor, Canvas, GOLD, GREY, RED, SHADE, WHITE},
    game::{Controls, Event, GameLoop, LONGEST_FRAME_SECONDS},
    lab::{View, compare::describe},
};

const BAR_DOTS: i32 = 4;
/// How long the welcome stays, and how long once the player has begun to fly.
const WELCOME_SECONDS: [f64; 2] = [30.0, 3.0];
/// Clear of what is along the top: today, and in 1992.
const CARD_ROWS: [f64; 2] = [72.0, 28.0];
const CARD_GAP_DOTS: f64 = 4.0;

pub struct Hud {
    /// Without them, only notices and the loading bar show.
    pub shows_panels: bool,
    pub notice: Option<Notice>,
    welcome_seconds: f64,
    pub alarms: Alarms,
    pub best: briefing::Best,
    pub briefing_map: Minimap,
    cockpit: Cockpit,
}

/// What the HUD reports on, for one frame.
pub struct Readings<'a> {
    pub terrain: &'a Terrain,
    pub world_name: &'a str,
    /// The eye's, over a real place.
    pub position: Option<Position>,
    pub north_yaw_degrees: f64,
    pub eye: &'a Camera,
    pub settings: &'a Settings,
    pub frame_size: (usize, usize),
    /// The view distance, which a sweep's frame has not reached yet.
    pub full_distance: f64,
    pub game: &'a GameLoop,
    pub is_chased: bool,
    pub is_paused: bool,
    pub is_recording: bool,
    pub view: &'a View,
    pub meter: Meter,
    /// Whether the view fills the top of the picture, so that words must go to its foot.
    pub is_top_taken: bool,
    /// Whether the menu or the map is open, for which cards make way.
    pub is_crowded: bool,
    pub loading_fraction: Option<f64>,
}

impl Hud {
    pub fn new(welcomes: bool) -> Self {
        Self {
            shows_panels: true,
            notice: None,
            welcome_seconds: if welcomes { WELCOME_SECONDS[0] } else { 0.0 },
            alarms: Alarms::default(),
            best: briefing::Best::default(),
            briefing_map: Minimap::small(),
            cockpit: Cockpit::new(),
        }
    }

    pub fn end_welcome(&mut self) {
        self.welcome_seconds = 0.0;
    }

    /// Follows a stretch of the flight.
    pub fn advance(
        &mut self,
        seconds: f64,
        events: &[Event],
        game: &GameLoop,
        controls: &Controls,
        terrain: &Terrain,
    ) {
        let most_seconds = WELCOME_SECONDS[usize::from(controls.steers() || controls.fire)];
        self.welcome_seconds = self.welcome_seconds.min(most_seconds) - seconds;
        self.alarms.advance(seconds.min(LONGEST_FRAME_SECONDS), events, game, controls, terrain);
    }

    /// The welcome, a briefing or a result.
    pub fn card(&self, game: &GameLoop) -> Option<Vec<card::Row>> {
        let of_sortie =
            game.simulation.sortie.as_ref().and_then(|it| briefing::of_sortie(it, self.best));
        of_sortie.or_else(|| (self.welcome_seconds > 0.0).then(briefing::welcome))
    }

    /// What the instruments show.
    fn reading<'a>(&'a self, readings: &Readings<'a>) -> Reading<'a> {
        let &Readings { terrain, game, eye, settings, frame_size, position, .. } = readings;
        let caption = Caption {
            world_name: readings.world_name.into(),
            position,
            north_yaw_degrees: readings.north_yaw_degrees,
            mode: short_mode(settings),
            timing: timing(readings),
            lamps: lamps(readings),
            best_seconds: self.best.seconds,
        };
        let viewpoint = Viewpoint { eye, settings, frame_size, is_chased: readings.is_chased };
        Reading::new(terrain, game, viewpoint, &self.alarms, caption)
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
        match readings.view {
            _ if !self.shows_panels => {}
            View::Flying if readings.settings.retro => {
                self.cockpit.draw(canvas, &self.reading(readings))
            }
            View::Flying => instruments::draw_glass(canvas, &self.reading(readings)),
            _ => draw_lab_panels(canvas, readings),
        }
    }

    /// The card, the notice and the loading bar, which nothing may cover.
    pub fn draw_news(&mut self, canvas: &mut Canvas, readings: &Readings) {
        let has_room = matches!(readings.view, View::Flying) && !readings.is_crowded;
        let card = self.card(readings.game).filter(|_| self.shows_panels && has_room);
        let simulation = &readings.game.simulation;
        if card.is_some() && simulation.is_competing() {
            self.briefing_map.draw(
                canvas,
                readings.terrain,
                readings.eye,
                readings.settings,
                simulation,
            );
        }
        draw_cards(canvas, readings, [card, self.notice.as_ref().map(Notice::rows)]);
        if let Some(fraction) = readings.loading_fraction {
            let width = canvas.size().x;
            canvas.fill(IVec2::ZERO, ivec2(width, BAR_DOTS), SHADE);
            canvas.fill(IVec2::ZERO, ivec2((fraction * f64::from(width)) as i32, BAR_DOTS), GOLD);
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

/// The math and the filter, and of the rest only what has been changed.
fn short_mode(settings: &Settings) -> String {
    let usual = ["simd", "table", "scenic", "retro"];
    usual.iter().fold(mode(settings), |mode, word| mode.replace(&format!(" {word}"), ""))
}

fn timing(&Readings { frame_size: (width, height), meter, settings, .. }: &Readings) -> String {
    let half = if settings.columns == Columns::Half { " half" } else { "" };
    format!("{width}x{height}{half}  {:.2} ms  {:.0} fps", meter.render_ms, meter.fps)
}

/// One under the other.
fn draw_cards(canvas: &mut Canvas, readings: &Readings, cards: [Option<Vec<card::Row>>; 2]) {
    if cards.iter().any(Option::is_some) {
        let is_retro = readings.settings.retro && matches!(readings.view, View::Flying);
        canvas.in_look(is_retro, |canvas| {
            let mut top = canvas.either(CARD_ROWS[0], CARD_ROWS[1]);
            for rows in cards.iter().flatten() {
                if readings.is_top_taken {
                    top = f64::from(canvas.size().y) - card::size(canvas, rows).y - CARD_GAP_DOTS;
                }
                top = card::draw(canvas, top, rows) + CARD_GAP_DOTS;
            }
        });
    }
}

fn draw_lab_panels(canvas: &mut Canvas, readings: &Readings) {
    let &Readings { settings, view, .. } = readings;
    if readings.is_top_taken {
        return;
    }
    if let View::Comparison(_) = view {
        // It has its own panels along the top.
        return canvas.panel(Anchor::BOTTOM_RIGHT, &lit_lamps(readings));
    }
    let (mode, timing) = (mode(settings), timing(readings));
    let lines: Vec<_> =
        mode.split(", ").map(|part| (part, WHITE)).chain([(&*timing, GREY)]).collect();
    canvas.panel(Anchor::TOP_LEFT, &lines);
    canvas.panel(Anchor::TOP_RIGHT, &lit_lamps(readings));
    match view {
        View::Sweep { .. } => {
            let caption = format!(
                "Painting from front to back: depth {:4.0} of {:.0}",
                settings.distance, readings.full_distance
            );
            canvas.panel(Anchor::BOTTOM, &[(caption, GOLD)]);
        }
        View::Flying | View::Comparison(_) | View::Column | View::Numbers(_) | View::Diagram(_) => {
        }
    }
}

fn lamps(readings: &Readings) -> [Lamp; 4] {
    [
        ("PAUSE", readings.is_paused),
        ("REC", readings.is_recording),
        ("REPLAY", readings.game.is_replay()),
        ("AUTO", readings.game.simulation.autopilot.is_some()),
    ]
}

fn lit_lamps(readings: &Readings) -> Vec<(&'static str, u32)> {
    let lamps = lamps(readings).into_iter().zip([GOLD, RED, WHITE, WHITE]);
    lamps.filter(|((_, is_lit), _)| *is_lit).map(|((word, _), ink)| (word, ink)).collect()
}
