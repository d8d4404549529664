//! The player's own keys for flying and firing. Whatever loses its key to one of them takes a key
//! that has become free, so nothing is ever left without.

use crate::ui::keys;

/// Each one's name in the settings, and its usual key.
pub const JOBS: [(&str, &str); 14] = [
    ("forward", "W"),
    ("back", "S"),
    ("turn left", "A"),
    ("turn right", "D"),
    ("slide left", "Z"),
    ("slide right", "X"),
    ("climb", "R"),
    ("sink", "F"),
    ("look down", "Q"),
    ("look up", "E"),
    ("faster", "Shift"),
    ("rocket", "Space"),
    ("cannon", "C"),
    ("lamp", "V"),
];
/// Every page needs these.
const RESERVED: [&str; 6] = ["Enter", "Alt+Enter", "Escape", "Tab", "Backspace", "F1"];
const SPARE: &str = "`,CapsLock,Insert,Delete,Home,End,F11,Keypad 0,Keypad 1,Keypad 2,Keypad 3,\
                     Keypad 4,Keypad 5,Keypad 6,Keypad 7,Keypad 8,Keypad 9,Keypad +,Keypad -";

/// The key of each of the [`JOBS`]. No two are the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Keymap(pub [&'static str; JOBS.len()]);

impl Keymap {
    pub fn usual() -> Self {
        Self(JOBS.map(|job| job.1))
    }

    pub fn bind(&mut self, job: usize, key: &str) -> Result<(), String> {
        let mut free = keys::names().chain(SPARE.split(',')).filter(|it| !RESERVED.contains(it));
        let key = free.find(|it| it.eq_ignore_ascii_case(key));
        let key = key.ok_or("give a key such as W, Space, Up or Keypad 8")?;
        match self.0.iter().position(|&it| it == key) {
            Some(other) => self.0.swap(job, other),
            None => self.0[job] = key,
        }
        Ok(())
    }

    /// The key that now does what this one usually does.
    pub fn place_of<'a>(&self, usual: &'a str) -> &'a str {
        carry(usual, &Self::usual(), self)
    }

    /// The key that usually does what this one does now.
    pub fn usual_of<'a>(&self, pressed: &'a str) -> &'a str {
        carry(pressed, self, &Self::usual())
    }
}

fn carry<'a>(mut key: &'a str, from: &Keymap, to: &Keymap) -> &'a str {
    let job = |map: &Keymap, key: &str| map.0.iter().position(|&it| it == key);
    if let Some(job) = job(from, key) {
        return to.0[job];
    }
    while let Some(job) = job(to, key) {
        key = from.0[job];
    }
    key
}
