//! A flight as timed poses, the smooth path through them, and the timed changes to its world.

use voxelspace::{Camera, Settings};

use crate::change::Change;

/// No number in a flight is larger, so no difference of two overflows.
pub const LARGEST_NUMBER: f64 = 1e15;
/// The renderer's clock goes no further, so ours starts again there.
const LATEST_SECONDS: f64 = 1e12;
/// Moments this near are one, so that rounding puts no change off to the next frame.
const INSTANT_SECONDS: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Keyframe {
    pub seconds: f64,
    pub camera: Camera,
}

impl Keyframe {
    /// From t, x, y, z, yaw, pitch and roll.
    pub fn from_numbers(numbers: [f64; 7]) -> Self {
        let [seconds, x, y, z, yaw_degrees, pitch_degrees, roll_degrees] = numbers;
        Self { seconds, camera: Camera { x, y, z, yaw_degrees, pitch_degrees, roll_degrees } }
    }

    pub fn numbers(&self) -> [f64; 7] {
        let Camera { x, y, z, yaw_degrees, pitch_degrees, roll_degrees } = self.camera;
        [self.seconds, x, y, z, yaw_degrees, pitch_degrees, roll_degrees]
    }

    pub fn is_in_range(&self) -> bool {
        self.numbers().iter().all(|number| number.abs() <= LARGEST_NUMBER)
    }
}

/// The settings at a moment of a flight.
pub fn at_time(settings: &Settings, seconds: f64) -> Settings {
    let mut settings = *settings;
    settings.time_seconds += seconds;
    if settings.time_seconds.abs() > LATEST_SECONDS {
        settings.time_seconds %= LATEST_SECONDS;
    }
    settings
}

/// At least one keyframe, in strictly rising time.
#[derive(Clone, Debug, PartialEq)]
pub struct Flight {
    keyframes: Vec<Keyframe>,
    /// By the keyframes' clock, in the order of their times.
    changes: Vec<(f64, Change)>,
    /// How many of them have been taken.
    changes_taken: usize,
}

impl Flight {
    /// None if there are no keyframes, their times do not rise, or a number is out of range.
    pub fn new(keyframes: Vec<Keyframe>) -> Option<Self> {
        let valid = !keyframes.is_empty()
            && keyframes.iter().all(Keyframe::is_in_range)
            && keyframes.is_sorted_by(|earlier, later| earlier.seconds < later.seconds);
        valid.then_some(Self { keyframes, changes: Vec::new(), changes_taken: 0 })
    }

    /// Changes of the same time keep their order.
    pub fn with_changes(mut self, mut changes: Vec<(f64, Change)>) -> Self {
        changes.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.changes = changes;
        self
    }

    /// The same flight and changes, faster or slower, by a clock that starts at 0. A lone pose holds.
    pub fn lasting(mut self, seconds: f64) -> Self {
        if let [only] = self.keyframes[..] {
            self.keyframes.push(Keyframe { seconds: only.seconds + 1.0, ..only });
        }
        let (start, own_seconds) = (self.start_seconds(), self.duration_seconds());
        let retime = |time: &mut f64| *time = (*time - start) / own_seconds * seconds;
        self.keyframes.iter_mut().for_each(|key| retime(&mut key.seconds));
        self.keyframes.dedup_by(|later, earlier| later.seconds <= earlier.seconds);
        self.changes.iter_mut().for_each(|(time, _)| retime(time));
        self
    }

    /// Leaves out the moves of the sun.
    pub fn hold_sun(&mut self) {
        self.changes.retain(|(_, change)| !matches!(change, Change::Sun(_)));
    }

    /// The changes that are due by this time, and that have not been taken before.
    pub fn take_changes(&mut self, seconds_from_start: f64) -> Vec<Change> {
        let start_seconds = self.start_seconds();
        let due = self.changes[self.changes_taken..].iter().take_while(|(seconds, _)| {
            seconds - start_seconds <= seconds_from_start + INSTANT_SECONDS
        });
        let due = Vec::from_iter(due.map(|(_, change)| change.clone()));
        self.changes_taken += due.len();
        due
    }

    pub fn keyframes(&self) -> &[Keyframe] {
        &self.keyframes
    }

    pub fn start_seconds(&self) -> f64 {
        self.keyframes[0].seconds
    }

    pub fn end_seconds(&self) -> f64 {
        self.keyframes[self.keyframes.len() - 1].seconds
    }

    pub fn duration_seconds(&self) -> f64 {
        self.end_seconds() - self.start_seconds()
    }

    /// The speed over the last tenth of a second.
    pub fn units_per_second(&self, seconds_from_start: f64) -> f64 {
        let [from, to] = [0.1, 0.0].map(|ago| self.camera_at(seconds_from_start - ago));
        (to.x - from.x).hypot(to.y - from.y).hypot(to.z - from.z) / 0.1
    }

    /// The pose on a monotone cubic: its speed never jumps, and no number leaves the range of the
    /// two keyframes around it. The first and last poses hold outside the flight.
    pub fn camera_at(&self, seconds_from_start: f64) -> Camera {
        let keys = &self.keyframes;
        let elapsed = |key: &Keyframe| key.seconds - keys[0].seconds;
        let index = keys.partition_point(|key| elapsed(key) <= seconds_from_start).max(1) - 1;
        let from = &keys[index];
        let Some(to) = keys.get(index + 1).filter(|_| seconds_from_start > elapsed(from)) else {
            return from.camera;
        };
        let fraction = (seconds_from_start - elapsed(from)) / (elapsed(to) - elapsed(from));
        let leg = Leg::between(from, to);
        let before = index.checked_sub(1).map_or(leg, |index| Leg::between(&keys[index], from));
        let after = keys.get(index + 2).map_or(leg, |next| Leg::between(to, next));

        let rest = 1.0 - fraction;
        let numbers = std::array::from_fn(|axis| {
            from.numbers()[axis]
                + leg.change[axis] * fraction * fraction * (3.0 - 2.0 * fraction)
                + leg.tangent(&before, axis) * fraction * rest * rest
                - leg.tangent(&after, axis) * fraction * fraction * rest
        });
        Keyframe::from_numbers(numbers).camera
    }
}

/// How much each of a keyframe's numbers changes on the way to the next.
#[derive(Clone, Copy)]
struct Leg {
    change: [f64; 7],
}

impl Leg {
    fn between(from: &Keyframe, to: &Keyframe) -> Self {
        let [seconds, x, y, z, yaw, pitch, roll] =
            std::array::from_fn(|axis| to.numbers()[axis] - from.numbers()[axis]);
        let short_way = |degrees: f64| degrees - 360.0 * (degrees / 360.0).round();
        Self { change: [seconds, x, y, z, short_way(yaw), pitch, short_way(roll)] }
    }

    /// The rate of change where this leg meets its neighbour, in units for each whole leg.
    ///
    /// Fritsch and Butland's harmonic mean is zero at a turning point, and never more than three
    /// times either leg's own rate, which is what keeps the cubic from overshooting.
    fn tangent(&self, neighbour: &Self, axis: usize) -> f64 {
        let own_seconds = self.change[0];
        let other_seconds = neighbour.change[0];
        let own = self.change[axis];
        let other = neighbour.change[axis] / other_seconds * own_seconds;
        if own * other > 0.0 {
            let weight = (1.0 + other_seconds / (own_seconds + other_seconds)) / 3.0;
            1.0 / (weight / own + (1.0 - weight) / other)
        } else {
            0.0
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flight(rows: &[[f64; 7]]) -> Option<Flight> {
        Flight::new(rows.iter().copied().map(Keyframe::from_numbers).collect())
    }

    fn uneven_flight() -> Flight {
        let mut random = fastrand::Rng::with_seed(1);
        let mut seconds = 7.3;
        let rows = [(); 40].map(|()| {
            seconds += 0.1 + 5.0 * random.f64();
            let mut row = [(); 7].map(|()| 100.0 * random.f64());
            row[0] = seconds;
            row
        });
        flight(&rows).unwrap()
    }

    #[test]
    fn needs_finite_keyframes_in_rising_time() {
        assert_eq!(flight(&[]), None);
        assert_eq!(flight(&[[1.0; 7], [1.0; 7]]), None);
        assert_eq!(flight(&[[f64::NAN; 7]]), None);
    }

    #[test]
    fn meets_each_keyframe_exactly_and_holds_the_ends() {
        let flight = uneven_flight();
        let keys = flight.keyframes();
        for key in keys {
            assert_eq!(flight.camera_at(key.seconds - keys[0].seconds), key.camera);
        }
        assert_eq!(flight.camera_at(-1.0), keys[0].camera);
        assert_eq!(flight.camera_at(f64::NAN), keys[0].camera);
        assert_eq!(flight.camera_at(flight.duration_seconds() + 1.0), keys[39].camera);
    }

    #[test]
    fn neither_overshoots_nor_jerks() {
        let flight = uneven_flight();
        let z = |seconds| flight.camera_at(seconds - flight.keyframes()[0].seconds).z;
        for pair in flight.keyframes()[1..].windows(2) {
            let from = pair[0];
            let to = pair[1];
            for step in 1..50 {
                let z = z(from.seconds + (to.seconds - from.seconds) * f64::from(step) / 50.0);
                assert!((z - from.camera.z) * (z - to.camera.z) <= 0.0);
            }
            let arriving = (from.camera.z - z(from.seconds - 1e-7)) / 1e-7;
            let leaving = (z(from.seconds + 1e-7) - from.camera.z) / 1e-7;
            assert!((arriving - leaving).abs() < 0.01, "{arriving} then {leaving}");
        }
    }

    #[test]
    fn two_keyframes_make_a_steady_line_that_turns_the_short_way() {
        let rows = [[0., 0., 0., 0., 350., 0., -170.], [4., 8., 0., 0., 10., 0., 170.]];
        let camera = flight(&rows).unwrap().camera_at(1.0);
        assert!((camera.x - 2.0).abs() < 1e-9);
        assert!((camera.yaw_degrees - 355.0).abs() < 1e-9);
        assert!((camera.roll_degrees + 175.0).abs() < 1e-9);
    }
}
