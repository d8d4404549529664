//! Times float against fixed point, steadily enough to be shown as it comes out.
//!
//! Whatever else a machine does only ever slows a frame. So each frame is short enough to fit
//! between two interruptions, all take turns, and only the fastest turn of each counts.

use std::{
    ops::RangeInclusive,
    time::{Duration, Instant},
};

use voxelspace::{Camera, Error, Filter, Frame, Kernel, Perspective, Renderer, Settings, Terrain};

use super::Arithmetic;

const SIMD_SIZE: (usize, usize) = (640, 480);
/// The plain kernels draw a thumbnail, with a third of the depths, to keep a soft frame short.
const PLAIN_SIZE: (usize, usize) = (64, 48);
const PLAIN_STEP_GROWTH: f64 = 0.08;
const YAWS_DEGREES: [f64; 4] = [20.0, 110.0, 200.0, 290.0];
const ROUNDS: RangeInclusive<usize> = 8..=40;
/// After this long, the least number of rounds will do.
const PATIENCE: Duration = Duration::from_secs(3);
const RUNNERS: [(Arithmetic, Kernel); 5] = [
    (Arithmetic::Fixed, Kernel::Plain),
    (Arithmetic::Soft, Kernel::Plain),
    (Arithmetic::Float, Kernel::Plain),
    (Arithmetic::Fixed, Kernel::Simd),
    (Arithmetic::Float, Kernel::Simd),
];

/// Float's time over fixed point's: with no floating-point unit, with one, and with SIMD.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ratios(pub [f64; 3]);

/// Races classic frames, looking all round from the eye, on the caller's thread.
pub fn run(terrain: &Terrain, eye: &Camera) -> Result<Ratios, Error> {
    let mut renderer = Renderer::with_threads(1)?;
    let [plain, simd] = [PLAIN_SIZE, SIMD_SIZE].map(|(width, height)| Frame::new(width, height));
    let [mut plain, mut simd] = [plain?, simd?];
    fastest_turns(|(arithmetic, kernel), yaw_degrees| {
        let mut settings = Settings::classic();
        arithmetic.apply(&mut settings);
        settings.kernel = kernel;
        settings.filter = Filter::Nearest;
        settings.perspective = Some(Perspective::Table);
        let frame = if kernel == Kernel::Plain {
            settings.step_growth = PLAIN_STEP_GROWTH;
            &mut plain
        } else {
            &mut simd
        };
        let camera = Camera::level(eye.x, eye.y, eye.z, yaw_degrees);
        let start = Instant::now();
        renderer.render(terrain, &camera, &settings, frame).map(|_| start.elapsed())
    })
}

fn fastest_turns(
    mut time: impl FnMut((Arithmetic, Kernel), f64) -> Result<Duration, Error>,
) -> Result<Ratios, Error> {
    let mut fastest = [[Duration::MAX; YAWS_DEGREES.len()]; RUNNERS.len()];
    let deadline = Instant::now() + PATIENCE;
    for _ in
        (0..*ROUNDS.end()).take_while(|round| round < ROUNDS.start() || Instant::now() < deadline)
    {
        for (view, yaw_degrees) in YAWS_DEGREES.into_iter().enumerate() {
            for (runner, fastest) in RUNNERS.into_iter().zip(&mut fastest) {
                // The first turn brings the maps into the cache, so that no runner does so for the next.
                for _ in 0..2 {
                    fastest[view] = fastest[view].min(time(runner, yaw_degrees)?);
                }
            }
        }
    }
    let [fixed, soft, float, simd_fixed, simd_float] =
        fastest.map(|views| views.iter().sum::<Duration>().as_secs_f64());
    Ok(Ratios([soft / fixed, float / fixed, simd_float / simd_fixed]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn interruptions_of_two_frames_in_three_leave_the_ratios_alone() {
        let mut random = fastrand::Rng::with_seed(4);
        let ratios = fastest_turns(|runner, _| {
            let seconds = [4, 48, 8, 2, 3][RUNNERS.iter().position(|&it| it == runner).unwrap()];
            let lost = if random.u8(..3) == 0 { 0 } else { random.u64(1..500) };
            Ok(Duration::from_secs(seconds + lost))
        });
        assert_eq!(ratios.unwrap(), Ratios([12.0, 2.0, 1.5]));
    }
}
