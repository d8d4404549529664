//! The session's side of what opens over the flight: the menu, the help, the shelf, and Esc.

use glam::ivec2;

use super::Session;
use crate::{
    canvas::Canvas,
    game::{Handling, Stage},
    keycaps,
    lab::View,
    ui::{
        help, hud,
        keys::{self, Action, Motion},
        menu::Menu,
        screens::Screen,
        world_list::Picker,
    },
    values::name,
};

impl Session {
    /// Closes the uppermost thing that is open, or ends a pause. Else it quits, but never from a game.
    pub(super) fn go_back(&mut self) {
        let has_closed = self.screens.pop().is_some_and(|top| !matches!(top, Screen::Menu(_)));
        if has_closed || matches!(self.screens.top(), Some(Screen::Menu(_))) {
            return;
        }
        if self.lab.view_name().is_some() {
            self.lab.view = View::Flying;
            self.hud.notice = None;
        } else if self.screens.is_paused() {
            self.resume();
        } else if self.is_in_game() {
            self.screens.pause();
            self.open_menu();
        } else {
            self.wants_to_quit = true;
        }
    }

    /// A picture that is being studied, or has been cleared of its HUD, is paused without the menu.
    pub(super) fn switch_pause(&mut self) {
        if self.screens.is_paused() {
            return self.resume();
        }
        self.screens.pause();
        let is_plain = self.lab.view_name().is_none() && self.screens.top().is_none();
        if is_plain && self.hud.shows_panels {
            self.open_menu();
        }
    }

    /// The window has lost the keyboard or a controller, so a game that is flown by hand must wait.
    pub fn lose_controls(&mut self) {
        let is_by_hand =
            self.game.simulation.is_competing() && self.game.simulation.autopilot.is_none();
        if is_by_hand && !self.is_paused() {
            self.switch_pause();
        }
    }

    fn open_menu(&mut self) {
        self.hud.notice = None;
        self.screens.open(Screen::Menu(Menu::new(self.is_in_game())));
    }

    pub(super) fn resume(&mut self) {
        self.screens.resume();
        if self.game.has_replay_ended() {
            self.game.leave_replay(self.worlds.terrain());
        }
    }

    pub(super) fn use_menu(&mut self) {
        let Some(Screen::Menu(menu)) = self.screens.top() else { return };
        let ((_, action), stays_open) = (menu.chosen(), menu.stays_open());
        if action == Action::Tour && !self.game.simulation.is_competing() {
            self.resume();
        }
        let open = if stays_open { self.screens.take_menus() } else { Vec::new() };
        self.act(action);
        open.into_iter().for_each(|menu| self.screens.open(menu));
    }

    /// Whether a page, the menu, the tour or a result is waiting for a choice.
    pub fn is_asking(&self) -> bool {
        let is_open = self.screens.top().is_some_and(|top| !matches!(top, Screen::Map(_)));
        is_open || self.guide.lesson().is_some() || self.is_mission_over()
    }

    /// Offers a key to what is open. Returns whether that has taken it.
    pub fn offer_key(&mut self, key: &str) -> bool {
        use Action::*;
        let is_finished = self.is_mission_over();
        let works_on_a_page =
            matches!(self.action_of(key), Some(Shelf | Help | Slide | FullScreen | Back));
        match (self.screens.top_mut(), key) {
            (Some(Screen::Worlds(picker)), _) => {
                return picker.press(key, &mut self.worlds.list, &self.missions.progress)
                    || !works_on_a_page;
            }
            (Some(Screen::Settings(page)), _) => {
                let mut preferences = self.preferences;
                let is_taken = page.press(key, &mut preferences);
                self.prefer(preferences);
                return is_taken || !works_on_a_page;
            }
            (Some(Screen::Help { shows_all }), "Tab" | "Left" | "Right") => *shows_all ^= true,
            (Some(Screen::Menu(menu)), "Up" | "W") => menu.step(-1),
            (Some(Screen::Menu(menu)), "Down" | "S") => menu.step(1),
            (Some(Screen::Menu(_)), "Enter") => self.use_menu(),
            (None, "Enter") if self.lab.view_name().is_none() && is_finished => {
                let outcome = self.go_on_from_result();
                self.hud.report(outcome);
            }
            _ => return self.offer_key_to_tour(key),
        }
        true
    }

    /// Turns the mouse's wheel, by rows.
    pub fn scroll(&mut self, rows_down: i32) {
        match self.screens.top_mut() {
            Some(Screen::Worlds(picker)) => {
                picker.step(ivec2(0, rows_down.signum()), &self.worlds.list)
            }
            Some(Screen::Help { shows_all }) => *shows_all = rows_down > 0,
            Some(Screen::Menu(menu)) => menu.step(rows_down.signum()),
            Some(Screen::Settings(page)) => page.step(rows_down.signum()),
            _ => {}
        }
    }

    pub(super) fn switch_help(&mut self) {
        self.hud.notice = None;
        if !self.screens.close(|screen| matches!(screen, Screen::Help { .. })) {
            self.screens.open(Screen::Help { shows_all: false });
        }
    }

    /// On a stage of a campaign, or else on the world on show.
    pub(super) fn open_shelf(&mut self, stage: Option<Stage>) {
        let mut picker = Picker::new(&self.worlds.list, &self.worlds.current().spec);
        stage.into_iter().for_each(|stage| picker.show_campaign(stage));
        self.screens.open(Screen::Worlds(picker));
    }

    /// Opens the shelf, or goes to the world that is chosen on it.
    pub(super) fn use_shelf(&mut self) {
        let current = self.worlds.current().spec.clone();
        let Some(Screen::Worlds(picker)) = self.screens.top() else {
            return self.open_shelf(
                self.game.simulation.sortie.as_ref().and_then(|it| it.mission.orders.stage),
            );
        };
        if let Some(stage) = picker.chosen_stage() {
            let outcome = self.missions.progress.is_open(stage).then(|| self.fly_stage(stage));
            return self.hud.report(outcome.unwrap_or(Ok(())));
        }
        let chosen = picker.chosen(&self.worlds.list);
        if !chosen.is_same_ground(&current) || self.worlds.progress().is_some() {
            self.hud.notify(self.worlds.go_to(chosen));
        }
        self.screens.pop();
        if self.screens.close_menu() {
            self.resume();
        }
    }

    /// Returns whether the open shelf has a new preview.
    pub(super) fn advance_previews(&mut self) -> bool {
        let Some(Screen::Worlds(picker)) = self.screens.top() else { return false };
        self.previews.poll(&picker.in_sight(&self.worlds.list))
    }

    pub(super) fn draw_page(&mut self) -> anyhow::Result<()> {
        let actions = keys::bindings().map(|binding| binding.keys[0].1);
        let settings: Vec<_> = actions.map(|action| (action, self.setting(action))).collect();
        let current = self.worlds.current().spec.clone();
        let picture = self.display.begin_picture()?;
        let canvas = &mut Canvas::for_window(picture);
        if let Some(Screen::Worlds(picker)) = self.screens.top_mut() {
            picker.draw(
                canvas,
                &self.worlds.list,
                &self.previews,
                &current,
                &self.missions.progress,
            );
        } else {
            let canvas = &mut help::fitting(canvas);
            let notice = self.hud.notice.as_ref().map(|notice| keycaps::sentence(&notice.text));
            let notice = notice.as_deref();
            let setting = |action| settings.iter().find(|it| it.0 == action)?.1.clone();
            match self.screens.top_mut() {
                Some(Screen::Settings(page)) => page.draw(canvas, &self.preferences, notice),
                Some(Screen::Help { shows_all: true }) => {
                    help::draw_all(canvas, &current.name(), notice, setting)
                }
                _ => help::draw_for_players(canvas),
            }
            if self.tuning.settings().retro {
                self.worlds.terrain().reduce_to_palette(picture.pixels_mut());
            }
        }
        Ok(())
    }

    /// What an action's key has set, in a word.
    fn setting(&self, action: Action) -> Option<String> {
        let settings = self.tuning.settings();
        let world = &self.worlds.current().world;
        let sun = world.terrain().sun();
        let on = |is_on: bool| is_on.then(|| "on".to_owned());
        let bits = |bits: Option<u32>| Some(bits.map_or("all".into(), |bits| bits.to_string()));
        let (width, height) = self.display.frame.size();
        match action {
            Action::Filter => Some(name(settings.filter)),
            Action::Math => Some(name(settings.math)),
            Action::SoftFloat => on(settings.soft_float),
            Action::Kernel => Some(name(settings.kernel)),
            Action::Perspective => Some(name(settings.perspective_in_use())),
            Action::Look => Some(hud::look(settings).into()),
            Action::Distance(_) => Some(format!("{:.0}", settings.distance)),
            Action::FieldOfView(_) => Some(format!("{:.0}°", settings.fov_degrees)),
            Action::Resolution => Some(format!("{width}x{height}")),
            Action::Precision(_) => bits(settings.fraction_bits),
            Action::WholeBits(_) => bits(settings.whole_bits),
            Action::OriginDistance => Some(format!("{:.0}", settings.origin_distance)),
            Action::CompareLayout => on(self.lab.compared_axis().is_some()),
            Action::CompareAxis => self.lab.compared_axis().map(name),
            Action::Magnifier => on(self.lab.shows_magnifier),
            Action::Handling => Some(match self.game.simulation.handling {
                Handling::Helicopter => "helicopter".into(),
                Handling::Free => "free".into(),
            }),
            Action::Chase => {
                Some(if self.viewer.is_chasing(&self.game) { "chase" } else { "cockpit" }.into())
            }
            Action::Retro => Some(if settings.retro { "1992" } else { "today" }.into()),
            Action::Autopilot => on(self.game.simulation.autopilot.is_some()),
            Action::Play(kind) => on(self
                .game
                .simulation
                .sortie
                .as_ref()
                .is_some_and(|it| it.mission.orders.kind == kind)),
            Action::Pause => on(self.screens.is_paused()),
            Action::Record => on(self.recording.is_on()),
            Action::Time => on(self.daylight.is_running()),
            Action::Hud => on(!self.hud.shows_panels),
            Action::Mute => on(self.listener.is_muted),
            Action::HeightScale(_) => Some(format!("x{:.2}", world.height_scale())),
            Action::Hold(Motion::SunRight(_)) => Some(format!("{:.0}°", sun.azimuth_degrees)),
            Action::Hold(Motion::SunUp(_)) => Some(format!("{:.0}°", sun.elevation_degrees)),
            _ => None,
        }
    }
}
