//! Times float against fixed point, steadily enough to be shown as it comes out.
//!
//! Whatever else a machine does only ever slows a frame. So each frame is short enough to fit
//! between two interruptions, all take turns, and only the fastest turn of each counts.

use std::time::{Duration, Instant};

use voxelspace::{Camera, Error, Filter, Frame, Kernel, Perspective, Renderer, Settings, Terrain};

use super::Arithmetic;

const SIZE: (usize, usize) = (640, 480);
/// The plain kernels draw every tenth column of that, which keeps a soft frame short.
const PLAIN_COLUMNS: usize = 64;
const YAWS_DEGREES: [f64; 4] = [20.0, 110.0, 200.0, 290.0];
const MOST_ROUNDS: usize = 40;
/// No further round starts after this long.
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
    let mut frames = [Frame::new(PLAIN_COLUMNS, SIZE.1)?, Frame::new(SIZE.0, SIZE.1)?];
    let mut settings = Settings::classic();
    settings.filter = Filter::Nearest;
    settings.perspective = Some(Perspective::Table);
    settings.scale_pixels = Some(SIZE.0 as f64 / 2.0);
    fastest_turns(|(arithmetic, kernel), yaw_degrees| {
        arithmetic.apply(&mut settings);
        settings.kernel = kernel;
        let camera = Camera::level(eye.x, eye.y, eye.z, yaw_degrees);
        let frame = &mut frames[usize::from(kernel == Kernel::Simd)];
        let start = Instant::now();
        renderer.render(terrain, &camera, &settings, frame).map(|_| start.elapsed())
    })
}

fn fastest_turns(
    mut time: impl FnMut((Arithmetic, Kernel), f64) -> Result<Duration, Error>,
) -> Result<Ratios, Error> {
    let mut fastest = [[Duration::MAX; YAWS_DEGREES.len()]; RUNNERS.len()];
    let deadline = Instant::now() + PATIENCE;
    for _ in (0..MOST_ROUNDS).take_while(|&round| round == 0 || Instant::now() < deadline) {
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
