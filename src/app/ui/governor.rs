//! Finds the highest resolution that keeps the frame rate.
//!
//! Much of a picture's cost does not follow its pixels, so it tries a finer one to learn its cost.

use std::time::Duration;

/// A frame's side is the screen's over one of these.
const DIVISORS: [f64; 10] = [1.0, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0, 4.0, 6.0, 8.0];
/// Sixty pictures a second, with time left to show them.
const BUDGET_SECONDS: f64 = 0.015;
/// A finer frame must promise to fit in this share of the budget, or the two would take turns.
const FINER_SHARE: f64 = 0.92;
/// Past this the picture is not worth its frame rate.
const LEAST_ROWS: f64 = 340.0;
/// It decides after so many frames, or sooner if they take this long.
const FRAMES: usize = 45;
const PATIENCE: Duration = Duration::from_millis(700);

pub struct Governor {
    /// These two index `DIVISORS`.
    step: usize,
    coarsest_step: usize,
    /// How many times dearer than each step the next finer one has proved.
    dearer: [f64; DIVISORS.len()],
    /// The step and the typical seconds at the last decision.
    before: Option<(usize, f64)>,
    times: Vec<Duration>,
}

impl Governor {
    /// Starts at about 540 of the screen's rows.
    pub fn new(screen_rows: usize) -> Self {
        let last_with = |rows: f64| {
            DIVISORS.iter().rposition(|divisor| screen_rows as f64 / divisor >= rows).unwrap_or(0)
        };
        Self {
            step: last_with(540.0),
            coarsest_step: last_with(LEAST_ROWS),
            dearer: [1.0; _],
            before: None,
            times: Vec::new(),
        }
    }

    pub fn divisor(&self) -> f64 {
        DIVISORS[self.step]
    }

    /// Takes the time that a picture took to draw.
    pub fn count(&mut self, drawing: Duration) {
        self.times.push(drawing);
        let is_tired = self.times.len() >= 3 && self.times.iter().sum::<Duration>() > PATIENCE;
        if self.times.len() >= FRAMES || is_tired {
            // The median, so that one stall changes nothing.
            self.times.sort();
            self.decide(self.times[self.times.len() / 2].as_secs_f64());
            self.times.clear();
        }
    }

    fn decide(&mut self, seconds: f64) {
        let step = self.step;
        let pixel_share = |other: usize| (DIVISORS[step] / DIVISORS[other]).powi(2);
        if let Some((before, seconds_before)) = self.before.replace((step, seconds))
            && before == step + 1
        {
            // Bounded, since the view may have grown dearer at the same moment.
            self.dearer[before] = (seconds / seconds_before).clamp(1.0, 1.5 / pixel_share(before));
        }
        if seconds > BUDGET_SECONDS {
            let may_fit = |&other: &usize| seconds * pixel_share(other) <= BUDGET_SECONDS;
            self.step = (step..self.coarsest_step).find(may_fit).unwrap_or(self.coarsest_step);
        } else if seconds * self.dearer[step] <= FINER_SHARE * BUDGET_SECONDS {
            self.step = step.saturating_sub(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_settles_on_the_finest_frame_that_fits_each_view_and_ignores_a_stall() {
        // Part of the cost is fixed, and part follows the pixels and the view.
        for (fixed_ms, views) in [
            (0.0, [(8.0, 1.0), (22.0, 1.25), (900.0, 3.0), (50.0, 2.0)]),
            (9.0, [(10.0, 1.5), (2.0, 1.0), (40.0, 3.0), (7.0, 1.25)]),
        ] {
            let mut governor = Governor::new(1080);
            for (full_ms, expected) in views {
                for frame in 0..900 {
                    let usual_ms = fixed_ms + full_ms / governor.divisor().powi(2);
                    let ms = if frame == 600 { 2000.0 } else { usual_ms };
                    governor.count(Duration::from_secs_f64(ms / 1e3));
                    assert!(frame < 400 || governor.divisor() == expected, "{full_ms}: {frame}");
                }
            }
        }
    }
}
