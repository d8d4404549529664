//! The session's side of the player's settings and keyboard.

use std::collections::HashMap;

use anyhow::Context;

use super::Session;
use crate::{
    canvas::has_letter,
    keycaps,
    ui::{Preferences, keys},
};

impl Session {
    pub fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    /// Puts a change into effect, and keeps it for the next launch.
    pub(super) fn prefer(&mut self, now: Preferences) {
        let before = std::mem::replace(&mut self.preferences, now);
        if now == before {
            return;
        }
        if now.wants_chase != before.wants_chase {
            self.viewer.wants_chase = now.wants_chase;
        }
        (self.missions.difficulty, self.listener.is_muted) = (now.difficulty, now.is_muted);
        self.label_keys();
        let kept = self.preferences_file.keep(before, now);
        self.hud.report(kept.context("The settings were not saved"));
    }

    /// Takes the characters that are printed on the keys, by their places.
    pub fn follow_layout(&mut self, layout: HashMap<&'static str, char>) {
        self.layout = layout;
        self.label_keys();
    }

    pub(super) fn label_keys(&self) {
        keycaps::set(keys::names().map(|usual| {
            let place = self.preferences.keymap.place_of(usual);
            // Keyboards of other scripts bear the US letters as well, and all bear the digits.
            let is_digit = place.starts_with(|it: char| it.is_ascii_digit());
            let printed = self.layout.get(place).filter(|&&it| !is_digit && has_letter(it));
            (usual, printed.map_or(place.into(), |it| it.to_ascii_uppercase().into()))
        }));
    }
}
