//! The page of settings: the keys stand in a column of their own.

use glam::{DVec2, IVec2, ivec2};

use super::{COUNT, JOBS, NAMES, Preferences, job, name};
use crate::{
    canvas::{Align, CYAN, Canvas, GOLD, INK, Tone, WHITE},
    keycaps,
    ui::page::Page,
};

const CELL: IVec2 = ivec2(308, 26);
const WORD_SIZE: f64 = 1.4;
/// The middle of a value, as a fraction of its cell's width.
const VALUE_FRACTION: f64 = 0.8;
const HINTS: [(&str, &str); 4] =
    [("Arrows", "choose, change"), ("Enter", "change"), ("Bksp", "as usual"), ("Esc", "back")];

#[derive(Default)]
pub struct PreferencesPage {
    chosen: usize,
    awaits_key: bool,
    /// The first cell as it was last drawn, in fractions of the picture.
    corner: DVec2,
    cell_size: DVec2,
}

fn cell_of(setting: usize) -> IVec2 {
    job(setting).map_or(ivec2(0, setting as i32), |job| ivec2(1, job as i32))
}

fn shown_value(setting: usize, preferences: &Preferences) -> String {
    job(setting).map_or_else(|| preferences.value(setting), |job| keycaps::label(JOBS[job].1))
}

impl PreferencesPage {
    /// Such as "volume 80%".
    pub fn chosen_in_words(&self, preferences: &Preferences) -> String {
        let value =
            if self.awaits_key { "?".into() } else { shown_value(self.chosen, preferences) };
        format!("{} {value}", name(self.chosen))
    }

    pub fn is_on_volume(&self) -> bool {
        name(self.chosen) == NAMES[0]
    }

    pub fn step(&mut self, down: i32) {
        self.chosen = (self.chosen as i32 + down).rem_euclid(COUNT as i32) as usize;
        self.awaits_key = false;
    }

    /// Takes a key by its place. Returns whether it means something here.
    pub fn press(&mut self, key: &str, preferences: &mut Preferences) -> bool {
        match key {
            _ if self.awaits_key => {
                self.awaits_key = key != "Escape" && preferences.set(self.chosen, key).is_err()
            }
            "Up" | "W" => self.step(-1),
            "Down" | "S" => self.step(1),
            "Enter" if job(self.chosen).is_some() => self.awaits_key = true,
            "Left" | "A" => preferences.step(self.chosen, -1),
            "Right" | "D" | "Enter" => preferences.step(self.chosen, 1),
            "Backspace" => {
                _ = preferences.set(self.chosen, &Preferences::default().value(self.chosen))
            }
            _ => return false,
        }
        true
    }

    /// Chooses the setting at fractions of the picture. Returns the key that a click there is.
    pub fn point(&mut self, at: DVec2) -> Option<&'static str> {
        let cells = (at - self.corner) / self.cell_size;
        let pointed = (0..COUNT).find(|&it| cell_of(it).as_dvec2() == cells.floor());
        self.chosen = pointed.filter(|_| !self.awaits_key)?;
        let left_of_value = 2.0 * VALUE_FRACTION - 1.0..VALUE_FRACTION;
        Some(if left_of_value.contains(&cells.x) { "Left" } else { "Enter" })
    }

    /// A notice takes the place of the last line.
    pub fn draw(&mut self, canvas: &mut Canvas, preferences: &Preferences, notice: Option<&str>) {
        let page = Page::open(canvas, "SETTINGS", CELL * ivec2(2, JOBS.len() as i32));
        let picture = canvas.size().as_dvec2();
        (self.corner, self.cell_size) =
            (page.corner.as_dvec2() / picture, CELL.as_dvec2() / picture);
        match notice {
            _ if self.awaits_key => page.footnote(canvas, "Press the new key, or Esc", GOLD),
            Some(notice) => page.footnote(canvas, notice, WHITE),
            None => page.hints(canvas, &HINTS),
        }
        for setting in 0..COUNT {
            let at = page.corner + CELL * cell_of(setting);
            let (mut value, mut inks) = (shown_value(setting, preferences), [WHITE, CYAN]);
            if setting == self.chosen {
                canvas.chip(at.into(), (CELL - ivec2(6, 1)).into(), Tone::Accent);
                inks = [INK; 2];
                value = match job(setting) {
                    None => format!("< {value} >"),
                    Some(_) if self.awaits_key => "?".into(),
                    Some(_) => value,
                };
            }
            let (first, rest) = name(setting).split_at(1);
            let words = first.to_uppercase() + rest;
            canvas.label(at + 8, Align::Left, &words, WORD_SIZE, inks[0]);
            let middle = at + ivec2((VALUE_FRACTION * f64::from(CELL.x)) as i32, 8);
            canvas.label(middle, Align::Centre, &value, WORD_SIZE, inks[1]);
        }
    }
}
