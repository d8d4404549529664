//! Words to the user: a notice, which shows for as long as it takes to read.

use std::time::{Duration, Instant};

use super::card;
use crate::canvas::{Tone, WHITE, wrap};

const LEAST_TIME: Duration = Duration::from_secs(2);
const TIME_PER_CHARACTER: Duration = Duration::from_millis(40);
/// Clear of the corner map.
const NOTICE_CHARACTERS: usize = 64;

pub struct Notice {
    pub text: String,
    until: Instant,
}

impl Notice {
    pub fn new(text: String) -> Self {
        Self { until: Instant::now() + LEAST_TIME + TIME_PER_CHARACTER * text.len() as u32, text }
    }

    pub fn is_over(&self) -> bool {
        self.until < Instant::now()
    }

    /// As the rows of a card.
    pub fn rows(&self) -> Vec<card::Row> {
        let lines = self.text.lines().flat_map(|line| wrap(line, NOTICE_CHARACTERS, WHITE));
        lines.map(|line| card::line(line.0, Tone::Plain)).collect()
    }
}
