//! The menu of a pause. It keeps to one side, and leaves the picture as bright as it was.

use glam::{DVec2, dvec2};

use super::keys::{self, Action};
use crate::{
    canvas::{Align, Canvas, Tone},
    game::MissionKind,
    keycaps,
};

const ITEMS: [(&str, Action); 15] = [
    ("Resume", Action::Pause),
    ("Restart", Action::Restart),
    ("Campaign", Action::Campaign),
    ("Raid", Action::Play(MissionKind::Raid)),
    ("Time trial", Action::Play(MissionKind::Trial)),
    ("Free flight", Action::GiveUp),
    ("Worlds", Action::Shelf),
    ("Filter", Action::Filter),
    ("Fixed / float", Action::Math),
    ("Compare", Action::CompareLayout),
    ("Tour", Action::Tour),
    ("More", Action::More),
    ("Settings", Action::Settings),
    ("Keys", Action::Help),
    ("Quit", Action::Quit),
];
/// For keyboards without F keys, and for controllers.
const MORE: [(&str, Action); 10] = [
    ("1992 / today", Action::Retro),
    ("Cockpit", Action::Chase),
    ("Resolution", Action::Resolution),
    ("Autopilot", Action::Autopilot),
    ("Mend ground", Action::Restore),
    ("Screenshot", Action::Screenshot),
    ("4K photo", Action::Photo),
    ("Slide", Action::Slide),
    ("Record", Action::Record),
    ("Back", Action::Back),
];
const WORD_SIZE: f64 = 1.7;

pub struct Menu {
    items: Vec<(&'static str, Action)>,
    chosen: usize,
    /// The first item as it was last drawn, in fractions of the picture.
    corner: DVec2,
    item_size: DVec2,
}

impl Menu {
    pub fn new(is_in_game: bool) -> Self {
        let items = ITEMS
            .into_iter()
            .filter(|item| is_in_game || !matches!(item.1, Action::GiveUp | Action::Restart));
        Self { items: items.collect(), chosen: 0, corner: DVec2::ONE, item_size: DVec2::ONE }
    }

    pub fn more() -> Self {
        Self { items: MORE.into(), ..Self::new(false) }
    }

    /// Whether it stays open after its choice, so that the next can be tried.
    pub fn stays_open(&self) -> bool {
        self.items == MORE && self.chosen().1 != Action::Back
    }

    /// Its name, and what it does.
    pub fn chosen(&self) -> (&'static str, Action) {
        self.items[self.chosen]
    }

    /// Past either end lies the other.
    pub fn step(&mut self, down: i32) {
        self.chosen = (self.chosen as i32 + down).rem_euclid(self.items.len() as i32) as usize;
    }

    /// Chooses the item at fractions of the picture. Returns whether there is one.
    pub fn point(&mut self, at: DVec2) -> bool {
        let cell = ((at - self.corner) / self.item_size).floor();
        let is_on_item = cell.x == 0.0 && (0.0..self.items.len() as f64).contains(&cell.y);
        if is_on_item {
            self.chosen = cell.y as usize;
        }
        is_on_item
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let picture = canvas.size().as_dvec2();
        let (item, margin) = canvas.either((dvec2(172.0, 24.0), 8.0), (dvec2(76.0, 11.0), 4.0));
        let count = self.items.len() as f64;
        let item = item.with_y(item.y.min(((picture.y - 2.0 * margin) / count).floor().max(1.0)));
        let size = item * dvec2(1.0, count);
        let corner = dvec2(2.0 * margin, canvas.either(0.5, 0.39) * picture.y - size.y / 2.0);
        let corner = corner.round().max(dvec2(0.0, canvas.either(margin, 14.0)));
        (self.corner, self.item_size) = (corner / picture, item / picture);
        canvas.backing(corner - margin, size + 2.0 * margin);
        for (index, &(name, action)) in self.items.iter().enumerate() {
            let at = corner + item * dvec2(0.0, index as f64);
            let mut tones = [Tone::Plain, Tone::Accent];
            if index == self.chosen {
                canvas.chip(at, item, Tone::Accent);
                tones = [Tone::Dark; 2];
            }
            // Enter has another job here.
            let key = keys::name_of(action).filter(|&key| key != "Enter").unwrap_or_default();
            let sides = [(margin, Align::Left), (item.x - margin, Align::Right)];
            let words = [(name, WORD_SIZE), (&keycaps::label(key), 1.0)];
            for (((across, align), (word, size)), tone) in sides.into_iter().zip(words).zip(tones) {
                let down = ((item.y - canvas.label_size(word, size).y) / 2.0).floor();
                canvas.label(at + dvec2(across, down), align, word, size, canvas.ink(tone));
            }
        }
    }
}
