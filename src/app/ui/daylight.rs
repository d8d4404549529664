//! Moves the sun: by its keys, or along a day's arc.

use std::f64::consts::TAU;

use voxelspace::Sun;

use crate::game::Controls;

const BEARING_DEGREES_PER_SECOND: f64 = 45.0;
const HEIGHT_DEGREES_PER_SECOND: f64 = 20.0;
const DAY_SECONDS: f64 = 120.0;
/// The sun climbs this high, unless it starts higher.
const NOON_DEGREES: f64 = 55.0;
/// The fraction of its pace that the sun loses at the horizon, and gains at noon and midnight.
const LINGERING: f64 = 0.5;

#[derive(Default)]
pub struct Daylight {
    /// `None` while time stands still.
    day: Option<Day>,
}

/// The sun's great circle, as at an equinox, and its place on it.
struct Day {
    noon: Sun,
    /// The angle since noon.
    hour_radians: f64,
}

impl Daylight {
    /// Returns whether time now runs.
    pub fn switch_time(&mut self, sun: Sun) -> bool {
        self.day = self.day.is_none().then(|| Day::through(sun));
        self.day.is_some()
    }

    pub fn is_running(&self) -> bool {
        self.day.is_some()
    }

    /// Where the sun is after so long, unless it rests. The keys overrule the day, and a pause holds it.
    pub fn advance(
        &mut self,
        sun: Sun,
        seconds: f64,
        controls: &Controls,
        is_paused: bool,
    ) -> Option<Sun> {
        if !controls.moves_sun() {
            return self.day.as_mut().filter(|_| !is_paused).map(|day| day.advance(seconds));
        }
        let turn_degrees = controls.sun_right * BEARING_DEGREES_PER_SECOND * seconds;
        let rise_degrees = controls.sun_up * HEIGHT_DEGREES_PER_SECOND * seconds;
        let sun = Sun {
            azimuth_degrees: (sun.azimuth_degrees + turn_degrees).rem_euclid(360.0),
            elevation_degrees: (sun.elevation_degrees + rise_degrees).clamp(-90.0, 90.0),
        };
        self.day.iter_mut().for_each(|day| *day = Day::through(sun));
        Some(sun)
    }
}

impl Day {
    /// A sun in the east is rising, and one in the west is setting.
    fn through(sun: Sun) -> Self {
        let elevation_degrees = sun.elevation_degrees.abs().max(NOON_DEGREES);
        let height_fraction =
            sun.elevation_degrees.to_radians().sin() / elevation_degrees.to_radians().sin();
        let westward = -sun.azimuth_degrees.to_radians().sin();
        let mut day = Self {
            noon: Sun { azimuth_degrees: 0.0, elevation_degrees },
            hour_radians: height_fraction.clamp(-1.0, 1.0).acos().copysign(westward),
        };
        day.noon.azimuth_degrees = sun.azimuth_degrees - day.sun().azimuth_degrees;
        day
    }

    fn advance(&mut self, seconds: f64) -> Sun {
        // The root makes up for the time that an uneven pace loses.
        let pace = (1.0 + LINGERING * (2.0 * self.hour_radians).cos())
            / (1.0 - LINGERING * LINGERING).sqrt();
        self.hour_radians += pace * TAU * seconds / DAY_SECONDS;
        self.sun()
    }

    fn sun(&self) -> Sun {
        let (aside, noonward) = self.hour_radians.sin_cos();
        let (up, level) = self.noon.elevation_degrees.to_radians().sin_cos();
        let turn_degrees = aside.atan2(noonward * level).to_degrees();
        Sun {
            azimuth_degrees: (self.noon.azimuth_degrees + turn_degrees).rem_euclid(360.0),
            elevation_degrees: (noonward * up).asin().to_degrees(),
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;
    use crate::compass::heading;

    fn degrees_between(suns: [Sun; 2]) -> f64 {
        let [a, b]: [DVec3; 2] = suns.map(|sun| {
            let (up, level) = sun.elevation_degrees.to_radians().sin_cos();
            (heading(sun.azimuth_degrees) * level).extend(up)
        });
        a.distance(b).to_degrees()
    }

    #[test]
    fn a_day_goes_on_from_any_sun_lingers_at_the_horizon_and_is_back_in_two_minutes() {
        for start in [[285.0, 26.0], [80.0, 0.0], [0.0, 90.0], [-200.0, -90.0], [180.0, 70.0]] {
            let start = Sun { azimuth_degrees: start[0], elevation_degrees: start[1] };
            let mut daylight = Daylight::default();
            assert!(daylight.switch_time(start));
            let mut suns = vec![start];
            for step in 0..2400 {
                suns.extend(daylight.advance(suns[step], 0.05, &Controls::default(), false));
            }
            for pair in suns.windows(2) {
                let degrees_per_second = degrees_between([pair[0], pair[1]]) / 0.05;
                let most = if pair[0].elevation_degrees.abs() < 5.0 { 2.0 } else { 5.5 };
                assert!((1.5..most).contains(&degrees_per_second), "{start:?}: {pair:?}");
            }
            assert!(suns.iter().any(|sun| sun.elevation_degrees > 50.0), "{start:?}");
            assert!(suns.iter().any(|sun| sun.elevation_degrees < -50.0), "{start:?}");
            assert!(degrees_between([start, suns[2400]]) < 0.5, "{start:?}");

            assert_eq!(daylight.advance(start, 0.05, &Controls::default(), true), None);
            assert!(!daylight.switch_time(start));
            assert_eq!(daylight.advance(start, 0.05, &Controls::default(), false), None);
        }
    }

    #[test]
    fn the_sun_rises_in_the_east_and_sets_in_the_west() {
        for (azimuth_degrees, rises) in [(100.0, true), (260.0, false)] {
            let later = Day::through(Sun { azimuth_degrees, elevation_degrees: 10.0 }).advance(1.0);
            assert_eq!(later.elevation_degrees > 10.0, rises);
            assert!(later.azimuth_degrees > azimuth_degrees);
        }
    }
}
