//! What the session does with a key, a click or a dropped file.

use std::path::PathBuf;

use anyhow::Result;
use glam::DVec2;
use voxelspace::Math;

use super::Session;
use crate::{
    change::Change,
    game::{Handling, MissionKind},
    lab::{View, compare::Axis},
    ui::{
        Preferences,
        keys::{self, Action},
        menu::Menu,
        minimap::Minimap,
        screens::Screen,
        screenshot,
    },
    values::name,
};

impl Session {
    /// What the key in this place does now.
    pub fn action_of(&self, pressed: &str) -> Option<Action> {
        let key = self.preferences.keymap.usual_of(pressed);
        // A finger is still on the cannon as the result comes up.
        let is_armed = self.game.simulation.craft.is_armoured && !self.is_paused();
        let in_combat = keys::IN_COMBAT.iter().filter(|_| is_armed);
        let in_comparison =
            keys::IN_COMPARISON.iter().filter(|_| self.lab.compared_axis().is_some());
        in_combat.chain(in_comparison).find(|it| it.0 == key).map(|it| it.1).or(keys::action(key))
    }

    pub fn is_fighting(&self) -> bool {
        self.is_in_combat() && !self.is_paused()
    }

    /// Whether a mission's clock is running.
    pub(super) fn is_playing(&self) -> bool {
        let status = self.game.simulation.status();
        status.is_some_and(|it| it.sortie.seconds().is_some()) && !self.is_paused()
    }

    /// Says it, unless something else is being said.
    pub fn mention(&mut self, news: &str) {
        if self.hud.notice.is_none() {
            self.hud.notify(news);
        }
    }

    /// Does it, and shows any failure as a notice.
    pub fn act(&mut self, action: Action) {
        self.hud.end_welcome();
        // The menu gets out of the way of whatever changes the picture or keeps it.
        if !matches!(
            action,
            Action::Back
                | Action::Help
                | Action::Shelf
                | Action::More
                | Action::Settings
                | Action::FullScreen
        ) {
            self.screens.close_menu();
        }
        if let Some(reason) = self.objection(action) {
            return self.hud.notify(reason);
        }
        let outcome = self.try_action(action);
        self.hud.report(outcome);
        self.follow_view();
    }

    /// The tour and an explanation's look end with their views.
    pub(super) fn follow_view(&mut self) {
        if let View::Flying = self.lab.view {
            self.guide.end(&mut self.tuning, &mut self.lab);
        }
        self.tuning.follow_explanation(self.lab.explains(), self.worlds.terrain());
        let outcome = self.follow_look();
        self.hud.report(outcome);
    }

    /// Why an action would change nothing that is on show, and what to press instead.
    fn objection(&self, action: Action) -> Option<&'static str> {
        let shows = |math| self.lab.shows(math, self.tuning.settings());
        let is_by_hand = self.is_playing() && self.game.simulation.autopilot.is_none();
        match (action, self.lab.compared_axis()) {
            (Action::Math, Some(Axis::Math))
            | (Action::Filter, Some(Axis::Filter))
            | (Action::Kernel, Some(Axis::Kernel))
            | (Action::Perspective, Some(Axis::Perspective)) => {
                Some("Both are on show already: V compares something else")
            }
            (Action::Restore, _) if self.game.simulation.is_competing() => {
                Some("The craters stay until the game is over")
            }
            (Action::Time, _) if self.is_in_combat() => Some("The hour is part of the mission"),
            (Action::Kernel, _) if self.tuning.settings().soft_float => {
                Some("With no floating-point unit there is only the plain kernel: M leaves it")
            }
            // A race is short, and its own key starts it again.
            (Action::Play(MissionKind::Trial), _) if !self.is_in_combat() => None,
            (Action::Play(_) | Action::Campaign | Action::World(_) | Action::HeightScale(_), _)
                if self.is_playing() =>
            {
                Some("That would end the mission: pause with P first")
            }
            (Action::Autopilot | Action::Handling, _) if is_by_hand => {
                Some("That would cost the medal: pause with P first")
            }
            _ if is_by_hand && action.bends_picture() => {
                Some("That would change the picture: pause with P first")
            }
            (Action::Look | Action::Retro, _) if self.lab.explains() => {
                Some("This view explains the classic look, and keeps to it")
            }
            (Action::Precision(_) | Action::WholeBits(_), _) if !shows(Math::Fixed) => {
                Some("Only fixed point has bits to take away: M switches to it")
            }
            (Action::OriginDistance, _)
                if !shows(Math::Float) && self.tuning.settings().origin_distance == 0.0 =>
            {
                Some("Fixed point is the same at any distance: M or C shows float, which is not")
            }
            _ => None,
        }
    }

    fn try_action(&mut self, action: Action) -> Result<()> {
        let (preferences, is_playing) = (self.preferences, self.is_playing());
        let Self { worlds, game, tuning, lab, display, hud, .. } = self;
        let terrain = worlds.terrain();
        let frame_size = display.frame.size();
        match action {
            Action::Filter => self.switch_filter()?,
            Action::Math if is_playing => _ = tuning.switch_math(),
            Action::Math => hud.notify(tuning.switch_math()),
            Action::SoftFloat => hud.notify(tuning.switch_soft_float()),
            Action::Perspective => hud.notify(tuning.switch_perspective()),
            Action::Kernel => hud.notify(tuning.switch_kernel()),
            Action::Look => tuning.switch_look(terrain),
            Action::Retro => {
                hud.notice = None;
                tuning.switch_retro(terrain);
            }
            Action::Distance(step) => hud.notify(tuning.step_distance(step)?),
            Action::FieldOfView(step) => hud.notify(tuning.step_field_of_view(step)),
            Action::Precision(step) => hud.notify(tuning.step_precision(step)),
            Action::WholeBits(step) => hud.notify(tuning.step_whole_bits(step)),
            Action::OriginDistance => hud.notify(tuning.next_origin_distance()),

            Action::CompareLayout => {
                hud.notice = None;
                if lab.compared_axis().is_none() {
                    hud.notify("Look alike? Try [ for fewer bits, V to compare something else, O for a tour");
                }
                lab.next_layout(frame_size)?;
            }
            Action::CompareAxis => {
                hud.notify(format!("Comparing by {}", name(lab.next_axis(frame_size)?)))
            }
            Action::Magnifier => {
                lab.shows_magnifier ^= true;
                hud.notify(if lab.shows_magnifier {
                    "Point at the picture to magnify it"
                } else {
                    "No magnifier"
                });
            }
            Action::Explain => lab.next_explanation(game.seconds()),
            Action::Numbers => lab.next_numbers(),
            Action::Tour => self.step_tour(1)?,

            Action::Pause => self.switch_pause(),
            Action::Back => self.go_back(),
            Action::GiveUp => {
                game.simulation.give_up();
                self.resume();
            }
            Action::Quit => self.wants_to_quit = true,
            Action::Chase => self.switch_chase(),
            Action::Autopilot => {
                game.leave_replay(terrain);
                game.simulation.switch_autopilot();
            }
            Action::Lamp => self.missions.is_lamp_on ^= true,
            Action::Handling => hud.notify(match game.switch_handling(terrain) {
                Handling::Helicopter => "Helicopter",
                Handling::Free => "Free camera",
            }),
            Action::Play(kind) => self.play(kind)?,
            Action::Campaign => self.continue_campaign()?,
            Action::Restart => self.restart_mission()?,
            Action::Restore => {
                worlds.current_mut().apply(Change::Restore)?;
                hud.notify("The ground is whole again");
            }
            Action::Record => {
                let file = self.recording.switch(&worlds.current().pinned_spec())?;
                hud.notify(match self.recording.is_on() {
                    true => format!("Recording to {}", file.display()),
                    false => format!("Saved: voxelspace --flight {} replays it", file.display()),
                });
                self.record();
            }

            Action::Shelf => self.use_shelf(),
            Action::World(step) => hud.notify(worlds.step(step)),
            Action::Time => hud.notify(match self.daylight.switch_time(terrain.sun()) {
                true => "Time runs: 7 to stop it",
                false => "Time stands still",
            }),
            Action::HeightScale(step) => hud.notify(worlds.step_height_scale(step)),

            Action::Resolution => hud.notify(display.next_resolution()?),
            Action::Map if self.screens.close_map() => {}
            Action::Map => self.screens.open(Screen::Map(Minimap::default())),
            Action::Hud => hud.shows_panels ^= true,
            Action::Mute => {
                hud.notify(if preferences.is_muted { "Sound on" } else { "Sound off" });
                self.prefer(Preferences { is_muted: !preferences.is_muted, ..preferences });
            }
            Action::FullScreen => self
                .prefer(Preferences { is_full_screen: !preferences.is_full_screen, ..preferences }),
            Action::More => self.screens.open(Screen::Menu(Menu::more())),
            Action::Settings => self.screens.open(Screen::Settings(Default::default())),
            Action::Help => self.switch_help(),
            Action::Screenshot => {
                worlds.current_mut().world.finish_light();
                self.screens.map_mut().into_iter().for_each(Minimap::forget);
                let saved = self.screenshot().save(&mut self.renderer)?;
                self.hud.notify(saved);
            }
            Action::Photo => {
                let begun = self.photo_job.start(self.screenshot(), self.display.picture_size())?;
                self.hud.notify(begun);
            }
            Action::Slide => {
                hud.notice = None;
                let (camera, settings) = self.shot();
                self.compose(&camera, &settings)?;
                let saved = screenshot::save_slide(self.display.picture())?;
                self.hud.notify(saved);
            }
            // The window keeps track of what is held.
            Action::Hold(_) => {}
        }
        Ok(())
    }

    /// Turns the view at once, as a mouse does.
    pub fn look(&mut self, right_degrees: f64, up_degrees: f64) {
        // A narrow view turns more slowly.
        let fraction = self.tuning.settings().fov_degrees.min(90.0) / 90.0;
        if self.is_paused() {
            self.aim.turn(right_degrees * fraction, up_degrees * fraction, &self.shot().0);
        } else {
            self.game.look(right_degrees * fraction, up_degrees * fraction);
        }
    }

    /// The pointer is at fractions of the picture's width and height, or has left it.
    pub fn point(&mut self, pointer: Option<DVec2>, dragging: bool) {
        self.pointer = pointer;
        let Some(at) = pointer else { return };
        match (self.screens.top_mut(), &mut self.lab.view) {
            (Some(Screen::Worlds(picker)), _) => _ = picker.point(at, &self.worlds.list),
            (Some(Screen::Menu(menu)), _) => _ = menu.point(at),
            (Some(Screen::Settings(page)), _) => _ = page.point(at),
            (None, View::Comparison(comparison)) if dragging => comparison.divider = at.x,
            _ => {}
        }
    }

    pub fn click(&mut self, at: DVec2) {
        let terrain = self.worlds.terrain();
        match self.screens.top_mut() {
            Some(Screen::Worlds(picker)) => {
                if picker.point(at, &self.worlds.list) {
                    self.use_shelf();
                }
            }
            Some(Screen::Menu(menu)) => match menu.point(at) {
                true => self.use_menu(),
                false => _ = self.screens.close_menu(),
            },
            Some(Screen::Settings(page)) => _ = page.point(at).map(|key| self.offer_key(key)),
            Some(Screen::Map(map)) => match map.world_point(at) {
                Some(_) if self.game.simulation.is_competing() => {
                    self.hud.notify("No short cuts in a race or a sortie")
                }
                Some(to) => self.game.jump(to, terrain),
                None => {}
            },
            Some(_) => {}
            None => self.point(Some(at), true),
        }
    }

    /// Loads dropped files while the flight goes on.
    pub fn drop_files(&mut self, files: Vec<PathBuf>) {
        self.screens.close(Screen::is_page);
        self.hud.report(self.worlds.open(files));
    }
}
