//! The session's side of where the pilot sits: behind the helicopter or in it, today or in 1992.

use anyhow::Result;
use voxelspace::{Camera, Settings};

use super::Session;
use crate::{
    lab::View,
    ui::{
        Preferences,
        instruments::{HORIZON_FRACTION, PANEL_FRACTION},
    },
};

impl Session {
    pub(super) fn switch_chase(&mut self) {
        if self.game.has_helicopter() {
            self.viewer.wants_chase ^= true;
            if !self.tuning.settings().retro {
                self.prefer(Preferences {
                    wants_chase: self.viewer.wants_chase,
                    ..self.preferences
                });
            }
        } else {
            self.hud.notify("The free camera has no craft: N brings the helicopter back");
        }
    }

    /// The retro look brings its own resolution and its own seat, and gives the old ones back.
    pub(super) fn follow_look(&mut self) -> Result<()> {
        if self.display.follow_look(self.tuning.settings().retro)? {
            self.viewer.swap_seats();
        }
        self.fit_chase();
        self.follow_villages()
    }

    /// The lab's views show the land alone.
    pub(super) fn follow_villages(&mut self) -> Result<()> {
        let are_wanted = self.tuning.wants_villages() && matches!(self.lab.view, View::Flying);
        Ok(self.worlds.current_mut().show_villages(are_wanted)?)
    }

    /// Tells the chase how much room the picture has for the craft.
    pub(super) fn fit_chase(&mut self) {
        let settings = self.shot().1;
        let open_fraction = if settings.retro { PANEL_FRACTION } else { 1.0 };
        self.viewer.fit_chase(&settings, self.display.frame.size(), open_fraction);
    }

    /// The lab shows the craft's own pose, and has no panel for the horizon to keep clear of.
    pub(super) fn take_seat(&self, camera: &mut Camera, settings: &mut Settings) {
        if let View::Flying = self.lab.view {
            *camera = self.viewer.eye(&self.game, self.worlds.terrain());
            if settings.retro {
                let rows = self.display.frame.size().1 as f64;
                settings.horizon_row.get_or_insert((rows * HORIZON_FRACTION).round());
            }
        }
    }
}
