//! Timing a pass over a flight.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::flight::Keyframe;

const MOST_PASSES: usize = 8;
/// No further pass starts once a mode has taken this long.
const TIME_PER_MODE: Duration = Duration::from_millis(900);

/// The frame times of one pass over the poses.
#[derive(Clone, Copy)]
pub struct Timing {
    pub mean_ms: f64,
    pub median_ms: f64,
    pub p99_ms: f64,
}

impl Timing {
    /// The fastest of several passes, since whatever else the machine does only ever slows one.
    /// `draw` returns the milliseconds, if any, that are not to be counted.
    pub fn of(
        poses: &[Keyframe],
        mut draw: impl FnMut(usize, &Keyframe) -> Result<f64>,
    ) -> Result<Self> {
        draw(0, &poses[0])?;
        let start = Instant::now();
        let mut pass = || {
            let time = |(index, pose)| {
                let start = Instant::now();
                draw(index, pose)
                    .map(|uncounted_ms| start.elapsed().as_secs_f64() * 1e3 - uncounted_ms)
            };
            poses.iter().enumerate().map(time).collect::<Result<_>>().map(Self::from_times)
        };
        let mut best = pass()?;
        for _ in (1..MOST_PASSES).take_while(|_| start.elapsed() < TIME_PER_MODE) {
            best = std::cmp::min_by(best, pass()?, |a, b| a.mean_ms.total_cmp(&b.mean_ms));
        }
        Ok(best)
    }

    fn from_times(mut times_ms: Vec<f64>) -> Self {
        times_ms.sort_by(f64::total_cmp);
        let percentile = |percent: usize| times_ms[(times_ms.len() * percent).div_ceil(100) - 1];
        Self {
            mean_ms: times_ms.iter().sum::<f64>() / times_ms.len() as f64,
            median_ms: percentile(50),
            p99_ms: percentile(99),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let timing = Timing::from_times((1..=200).rev().map(f64::from).collect());
        assert_eq!((timing.mean_ms, timing.median_ms, timing.p99_ms), (100.5, 100.0, 198.0));
    }
}
