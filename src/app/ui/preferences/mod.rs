//! The player's settings. Each has a name and a value in words, for its page and its file alike.

mod file;
mod keymap;
mod page;
#[cfg(test)]
mod tests;

pub use file::PreferencesFile;
use keymap::{JOBS, Keymap};
pub use page::PreferencesPage;

use crate::{game::Difficulty, values};

/// The [`JOBS`] of the keys follow these.
const NAMES: [&str; 9] = [
    "volume",
    "mute",
    "mouse speed",
    "inverted look",
    "dead zone",
    "difficulty",
    "view",
    "full screen",
    "less flash and shake",
];
/// A setting is known by its place among all of them.
const COUNT: usize = NAMES.len() + JOBS.len();

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Preferences {
    pub volume_percent: u32,
    pub is_muted: bool,
    pub mouse_percent: u32,
    pub inverts_look: bool,
    /// Sticks rest a little off centre. Inside this much of their travel they count as still.
    pub dead_zone_percent: u32,
    pub difficulty: Difficulty,
    pub wants_chase: bool,
    pub is_full_screen: bool,
    pub is_calm: bool,
    pub keymap: Keymap,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            volume_percent: 100,
            is_muted: false,
            mouse_percent: 100,
            inverts_look: false,
            dead_zone_percent: 25,
            difficulty: Difficulty::default(),
            wants_chase: true,
            is_full_screen: false,
            is_calm: false,
            keymap: Keymap::usual(),
        }
    }
}

enum Field<'a> {
    /// With its least, its most and its step.
    Percent(&'a mut u32, [u32; 3]),
    /// With its words for false and true.
    Switch(&'a mut bool, [&'static str; 2]),
    Difficulty(&'a mut Difficulty),
    Key(&'a mut Keymap, usize),
}

fn name(setting: usize) -> &'static str {
    job(setting).map_or_else(|| NAMES[setting], |job| JOBS[job].0)
}

/// Unless it is no key.
fn job(setting: usize) -> Option<usize> {
    setting.checked_sub(NAMES.len())
}

impl Preferences {
    fn field(&mut self, setting: usize) -> Field<'_> {
        let switch = |is_on| Field::Switch(is_on, ["off", "on"]);
        match name(setting) {
            "volume" => Field::Percent(&mut self.volume_percent, [0, 100, 10]),
            "mute" => switch(&mut self.is_muted),
            "mouse speed" => Field::Percent(&mut self.mouse_percent, [10, 400, 10]),
            "inverted look" => switch(&mut self.inverts_look),
            "dead zone" => Field::Percent(&mut self.dead_zone_percent, [0, 60, 5]),
            "difficulty" => Field::Difficulty(&mut self.difficulty),
            "view" => Field::Switch(&mut self.wants_chase, ["cockpit", "chase"]),
            "full screen" => switch(&mut self.is_full_screen),
            "less flash and shake" => switch(&mut self.is_calm),
            _ => Field::Key(&mut self.keymap, setting - NAMES.len()),
        }
    }

    fn value(mut self, setting: usize) -> String {
        match self.field(setting) {
            Field::Percent(percent, _) => format!("{percent}%"),
            Field::Switch(is_on, words) => words[usize::from(*is_on)].into(),
            Field::Difficulty(difficulty) => values::name(*difficulty),
            Field::Key(keymap, job) => keymap.0[job].into(),
        }
    }

    fn set(&mut self, setting: usize, value: &str) -> Result<(), String> {
        match self.field(setting) {
            Field::Percent(percent, [least, most, _]) => {
                *percent = values::whole(value.trim_end_matches('%'), least..=most)?
            }
            Field::Switch(is_on, words) => {
                let place = words.iter().position(|word| word.eq_ignore_ascii_case(value));
                *is_on = place.ok_or(format!("give {}", words.join(" or ")))? == 1;
            }
            Field::Difficulty(difficulty) => *difficulty = values::named(value)?,
            Field::Key(keymap, job) => keymap.bind(job, value)?,
        }
        Ok(())
    }

    /// By −1 or 1.
    fn step(&mut self, setting: usize, by: i32) {
        match self.field(setting) {
            Field::Percent(percent, [least, most, step]) => {
                *percent = percent.saturating_add_signed(by * step as i32).clamp(least, most)
            }
            Field::Switch(is_on, _) => *is_on ^= true,
            Field::Difficulty(difficulty) => {
                let all = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];
                *difficulty = all[(*difficulty as i32 + by).rem_euclid(all.len() as i32) as usize];
            }
            Field::Key(..) => {}
        }
    }

    /// What looking up is multiplied by.
    pub fn look_sign(&self) -> f64 {
        if self.inverts_look { -1.0 } else { 1.0 }
    }
}
