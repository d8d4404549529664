//! Finds the highest resolution that keeps the frame rate.

use std::time::Duration;

/// A frame's side is the screen's over one of these.
const DIVISORS: [f64; 9] = [1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0, 6.0, 8.0];
/// Sixty frames a second, with time left to show them.
const BUDGET: Duration = Duration::from_millis(13);
/// A finer frame must fit in this share of the budget, or the two would take turns.
const FINER_SHARE: f64 = 0.8;
/// Past this the picture is not worth its frame rate.
const LEAST_ROWS: f64 = 340.0;
/// It decides after so many frames, or sooner if they take this long.
const FRAMES: usize = 45;
const PATIENCE: Duration = Duration::from_millis(700);

pub struct Governor {
    rows: f64,
    divisor: f64,
    times: Vec<Duration>,
}

impl Governor {
    /// Starts at about 540 of the screen's rows.
    pub fn new(screen_rows: usize) -> Self {
        let rows = screen_rows as f64;
        let divisor = DIVISORS.into_iter().rfind(|divisor| rows / divisor >= 540.0).unwrap_or(1.0);
        Self { rows, divisor, times: Vec::new() }
    }

    pub fn divisor(&self) -> f64 {
        self.divisor
    }

    /// Takes the time that a frame took to draw.
    pub fn count(&mut self, drawing: Duration) {
        self.times.push(drawing);
        let is_tired = self.times.len() >= 3 && self.times.iter().sum::<Duration>() > PATIENCE;
        if self.times.len() < FRAMES && !is_tired {
            return;
        }
        // The median, so that one stall changes nothing.
        self.times.sort();
        let typical = self.times[self.times.len() / 2];
        self.times.clear();
        let fits = |divisor: &f64| {
            let share = if *divisor < self.divisor { FINER_SHARE } else { 1.0 };
            typical.mul_f64((self.divisor / divisor).powi(2)) <= BUDGET.mul_f64(share)
        };
        let mut allowed = DIVISORS.into_iter().filter(|divisor| self.rows / divisor >= LEAST_ROWS);
        self.divisor = allowed.clone().find(fits).or(allowed.next_back()).unwrap_or(1.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_settles_on_the_finest_frame_that_fits_and_ignores_a_stall() {
        for (full_ms, expected) in [(8.0, 1.0), (22.0, 1.5), (50.0, 2.0), (60.0, 2.5), (900.0, 3.0)]
        {
            let mut governor = Governor::new(1080);
            for frame in 0..500 {
                let ms = if frame == 300 { 2000.0 } else { full_ms / governor.divisor().powi(2) };
                governor.count(Duration::from_secs_f64(ms / 1e3));
                assert!(frame < 100 || governor.divisor() == expected, "{full_ms}: {frame}");
            }
        }
    }
}
