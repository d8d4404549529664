//! Finds the finest picture that keeps the frame rate: it gives up half of the columns first, and
//! only then resolution.
//!
//! Much of a picture's cost does not follow its pixels, so it tries a finer one to learn its cost.

use std::time::Duration;

use voxelspace::Columns;

/// At each step, a frame's side is the screen's over this. All but the first have half of the columns.
const DIVISORS: [f64; 11] = [1.0, 1.0, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0, 4.0, 6.0, 8.0];
/// About what half of the columns cost, against all of them.
const HALF_COST: f64 = 0.58;
/// Sixty pictures a second, with time left to show them.
const BUDGET_SECONDS: f64 = 0.015;
/// A finer frame must promise to fit in this fraction of the budget, or the two would take turns.
const FINER_FRACTION: f64 = 0.92;
const FIRST_ROWS: f64 = 700.0;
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
    /// For a frame whose size it may choose.
    pub fn of_screen(screen_rows: usize) -> Self {
        let last_with = |rows: f64| {
            DIVISORS.iter().rposition(|divisor| screen_rows as f64 / divisor >= rows).unwrap_or(0)
        };
        Self::new(last_with(FIRST_ROWS), last_with(LEAST_ROWS))
    }

    /// For a frame that must keep its size.
    pub fn of_columns() -> Self {
        Self::new(0, 1)
    }

    fn new(step: usize, coarsest_step: usize) -> Self {
        Self { step, coarsest_step, dearer: [1.0; _], before: None, times: Vec::new() }
    }

    pub fn divisor(&self) -> f64 {
        DIVISORS[self.step]
    }

    /// For a picture that moves.
    pub fn columns(&self) -> Columns {
        if self.step == 0 { Columns::All } else { Columns::Half }
    }

    /// Takes the time that a picture took to draw. One that is at rest has every column, and may be slow.
    pub fn count(&mut self, drawing: Duration, is_at_rest: bool) {
        let would_halve = is_at_rest && self.columns() == Columns::Half;
        let drawing = if would_halve { drawing.mul_f64(HALF_COST) } else { drawing };
        // That guess is good enough to find a frame too large, but not to learn from.
        if would_halve && drawing.as_secs_f64() <= BUDGET_SECONDS {
            return;
        }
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
        let cost = |step: usize| if step == 0 { 1.0 } else { HALF_COST / DIVISORS[step].powi(2) };
        let cost_fraction = |other: usize| cost(other) / cost(step);
        if let Some((before, seconds_before)) = self.before.replace((step, seconds))
            && before == step + 1
        {
            // Bounded, since the view may have grown dearer at the same moment.
            self.dearer[before] =
                (seconds / seconds_before).clamp(1.0, 1.5 / cost_fraction(before));
        }
        if seconds > BUDGET_SECONDS {
            let may_fit = |&other: &usize| seconds * cost_fraction(other) <= BUDGET_SECONDS;
            self.step = (step..self.coarsest_step).find(may_fit).unwrap_or(self.coarsest_step);
        } else if seconds * self.dearer[step] <= FINER_FRACTION * BUDGET_SECONDS {
            self.step = step.saturating_sub(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use Columns::{All, Half};

    use super::*;

    /// Part of the cost is fixed, and part follows the pixels and the view.
    fn assert_settles(mut governor: Governor, fixed_ms: f64, views: &[(f64, (f64, Columns))]) {
        for &(full_ms, expected) in views {
            for frame in 0..1500 {
                let is_at_rest = frame > 1200;
                let fraction =
                    if governor.columns() == Half && !is_at_rest { HALF_COST } else { 1.0 };
                let usual_ms = fixed_ms + fraction * full_ms / governor.divisor().powi(2);
                let ms = if frame == 900 { 2000.0 } else { usual_ms };
                let is_settled = (governor.divisor(), governor.columns()) == expected;
                assert!(frame < 600 || is_settled, "{full_ms}: {frame}");
                governor.count(Duration::from_secs_f64(ms / 1e3), is_at_rest);
            }
        }
    }

    #[test]
    fn it_settles_on_the_finest_frame_that_fits_each_view_and_ignores_a_stall() {
        let views =
            [(8.0, (1.0, All)), (22.0, (1.0, Half)), (900.0, (3.0, Half)), (45.0, (1.5, Half))];
        assert_settles(Governor::of_screen(1080), 0.0, &views);
        let views = [(12.0, (1.25, Half)), (2.0, (1.0, All)), (80.0, (3.0, Half))];
        assert_settles(Governor::of_screen(1080), 9.0, &views);
    }

    #[test]
    fn a_frame_of_a_given_size_gives_up_only_columns() {
        let views = [(8.0, (1.0, All)), (900.0, (1.0, Half)), (5.0, (1.0, All))];
        assert_settles(Governor::of_columns(), 0.0, &views);
    }
}
