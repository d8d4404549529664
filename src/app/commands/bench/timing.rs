//! Timing a pass over a flight.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::flight::Keyframe;

const MOST_PASSES: usize = 16;
/// No further round starts once this much has been spent for each workload.
const TIME_FOR_EACH: Duration = Duration::from_secs(1);

/// The frame times of one pass over the poses.
#[derive(Clone, Copy)]
pub struct Timing {
    pub mean_ms: f64,
    pub median_ms: f64,
    pub p99_ms: f64,
}

impl Timing {
    /// Each workload's fastest pass, since whatever else the machine does only ever slows one.
    /// They take turns, and get as many each, so that a slow spell falls on all alike.
    ///
    /// `draw` returns the milliseconds, if any, that are not to be counted.
    pub fn interleaved<T>(
        workloads: &mut [T],
        poses: &[Keyframe],
        mut draw: impl FnMut(&mut T, usize, &Keyframe) -> Result<f64>,
    ) -> Result<Vec<Self>> {
        let mut best = vec![Self::from_times(vec![f64::INFINITY]); workloads.len()];
        let deadline = Instant::now() + TIME_FOR_EACH * workloads.len() as u32;
        for _ in (0..MOST_PASSES).take_while(|&round| round == 0 || Instant::now() < deadline) {
            for (workload, best) in workloads.iter_mut().zip(&mut best) {
                // One frame to warm up.
                draw(workload, 0, &poses[0])?;
                let time = |(index, pose)| {
                    let start = Instant::now();
                    draw(workload, index, pose)
                        .map(|uncounted_ms| start.elapsed().as_secs_f64() * 1e3 - uncounted_ms)
                };
                let pass =
                    Self::from_times(poses.iter().enumerate().map(time).collect::<Result<_>>()?);
                *best = std::cmp::min_by(*best, pass, |a, b| a.mean_ms.total_cmp(&b.mean_ms));
            }
        }
        Ok(best)
    }

    pub fn from_times(mut times_ms: Vec<f64>) -> Self {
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
