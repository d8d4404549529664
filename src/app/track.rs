//! A track over the Earth, and the flight that follows it over a map.

use glam::{DVec2, dvec2, uvec2};
use voxelspace::{Camera, Position, Terrain, World};

use crate::{
    compass::{bearing_degrees, short_way},
    flight::{Flight, Keyframe},
};

const METRES_PER_DEGREE: f64 = 111_195.0;
const UNTIMED_METRES_PER_SECOND: f64 = 50.0;
/// The camera keeps the larger of these over the ground.
const CLEARANCE_METRES: f64 = 30.0;
const CLEARANCE_UNITS: f64 = 2.0;
/// The camera looks at a point so many clearances ahead, which a fix's jitter hardly moves.
const LEAD_CLEARANCES: f64 = 4.0;
/// How steeply it climbs before high ground, and sinks after it.
const STEEPEST_SLOPE: f64 = 1.0;
/// Poses are added between the points: one for each world unit, up to so many.
const MOST_ADDED_POSES: f64 = 1e6;
const PROBES_PER_UNIT: f64 = 4.0;
const LARGEST_PROBED_UNITS: f64 = 4.0;

/// A point as a device gives it.
#[derive(Clone, Copy)]
pub struct Fix {
    pub latitude_degrees: f64,
    pub longitude_degrees: f64,
    pub metres: Option<f64>,
    pub unix_seconds: Option<f64>,
}

impl Fix {
    fn metres_to(&self, other: &Self) -> f64 {
        let east = short_way(other.longitude_degrees - self.longitude_degrees);
        let north = other.latitude_degrees - self.latitude_degrees;
        dvec2(east * libm::cos(self.latitude_degrees.to_radians()), north).length()
            * METRES_PER_DEGREE
    }

    /// Never 0, so that times rise.
    fn untimed_seconds_to(&self, other: &Self) -> f64 {
        self.metres_to(other).max(1.0) / UNTIMED_METRES_PER_SECOND
    }
}

/// At least one fix, each with its seconds from the start, which rise.
pub struct Track(Vec<(f64, Fix)>);

impl Track {
    /// Fixes that repeat a time or lack one are spread, by distance, up to the next time.
    pub fn new(segments: Vec<Vec<Fix>>) -> Option<Self> {
        let stamped = stamp(join(segments));
        let start = stamped.first()?.0;

        let mut timed = Vec::new();
        for run in stamped.chunk_by(|a, b| a.0 == b.0) {
            let next = stamped.get(timed.len() + run.len());
            let mut along_metres = vec![0.0];
            for (from, to) in run.iter().zip(run[1..].iter().chain(next)) {
                along_metres.push(along_metres[along_metres.len() - 1] + from.1.metres_to(&to.1));
            }
            let seconds_per_metre = next.map_or(1.0 / UNTIMED_METRES_PER_SECOND, |next| {
                (next.0 - run[0].0) / along_metres[run.len()].max(1e-3)
            });
            timed.extend(run.iter().zip(along_metres).map(|(&(seconds, fix), metres)| {
                (seconds - start + metres * seconds_per_metre, fix)
            }));
        }
        timed.dedup_by(|later, earlier| later.0 < earlier.0 + 1e-6);
        Some(Self(timed))
    }

    #[cfg(test)]
    pub fn duration_seconds(&self) -> f64 {
        self.0[self.0.len() - 1].0
    }

    /// The flight through the points that are on the map, if any is, and how many are not.
    pub fn over(&self, world: &World) -> Option<(Flight, usize)> {
        let terrain = world.terrain();
        let mut clearance = CLEARANCE_UNITS;
        let (mut last_on_map, mut skipped_seconds) = (None::<usize>, 0.0);
        let place = |(index, &(seconds, fix)): (usize, &(f64, Fix))| {
            let Fix { latitude_degrees, longitude_degrees, metres, .. } = fix;
            let at =
                |metres| world.point_at(Position { latitude_degrees, longitude_degrees, metres });
            let [x, y, clearance_z] = at(CLEARANCE_METRES)?;
            let [width, height] = terrain.extent();
            ((0.0..=width).contains(&x) && (0.0..=height).contains(&y)).then_some(())?;
            clearance = clearance_z.max(CLEARANCE_UNITS);
            let z = metres.and_then(at).map_or(terrain.height_range()[0], |[_, _, z]| z);
            // Time that is spent off the map is cut to that of the straight way.
            if let Some(left) = last_on_map.replace(index).filter(|&left| left + 1 < index) {
                let (left_seconds, left) = self.0[left];
                skipped_seconds +=
                    (seconds - left_seconds - left.untimed_seconds_to(&fix)).max(0.0);
            }
            Some(Keyframe {
                seconds: seconds - skipped_seconds,
                camera: Camera::level(x, y, z, 0.0),
            })
        };
        let points = Flight::new(self.0.iter().enumerate().filter_map(place).collect())?;
        let mut poses = subdivide(&points);
        lift(&mut poses, terrain, clearance);
        face_forwards(&mut poses, LEAD_CLEARANCES * clearance);
        Some((Flight::new(poses)?, self.0.len() - points.keyframes().len()))
    }
}

/// In the order of their times, unless the file's own order joins their ends more closely.
fn join(mut segments: Vec<Vec<Fix>>) -> Vec<Fix> {
    segments.retain(|segment| !segment.is_empty());
    let start = |segment: &Vec<Fix>| segment.iter().find_map(|fix| fix.unix_seconds);
    let gaps_metres = |segments: &[Vec<Fix>]| -> f64 {
        segments.windows(2).map(|pair| pair[0][pair[0].len() - 1].metres_to(&pair[1][0])).sum()
    };
    if segments.iter().all(|segment| start(segment).is_some()) {
        let mut sorted = segments.clone();
        sorted.sort_by(|a, b| start(a).partial_cmp(&start(b)).expect("times are finite"));
        if gaps_metres(&sorted) < gaps_metres(&segments) + 1.0 {
            segments = sorted;
        }
    }
    segments.concat()
}

/// Each fix with a time that never falls. One that has none takes the time before it.
fn stamp(mut fixes: Vec<Fix>) -> Vec<(f64, Fix)> {
    let timed =
        fixes.iter().enumerate().filter_map(|(index, fix)| Some((index, fix.unix_seconds?)));
    for around in Vec::from_iter(timed).windows(3) {
        let [(_, before), (index, own), (_, after)] = [around[0], around[1], around[2]];
        // A lone time that is out of step is a slip, and no change of clock.
        fixes[index].unix_seconds.take_if(|_| before <= after && !(before..=after).contains(&own));
    }
    let mut latest = fixes.iter().find_map(|fix| fix.unix_seconds).unwrap_or_default();
    let (mut shift_seconds, mut untimed_seconds) = (0.0, 0.0);
    let mut stamped: Vec<(f64, Fix)> = Vec::new();
    for fix in fixes {
        untimed_seconds += stamped.last().map_or(0.0, |last| last.1.untimed_seconds_to(&fix));
        if let Some(seconds) = fix.unix_seconds {
            if seconds + shift_seconds < latest {
                // The clock has stepped back, as where two logs were spliced.
                shift_seconds = latest + untimed_seconds - seconds;
            }
            (latest, untimed_seconds) = (seconds + shift_seconds, 0.0);
        }
        stamped.push((latest, fix));
    }
    stamped
}

fn spot(pose: &Keyframe) -> DVec2 {
    dvec2(pose.camera.x, pose.camera.y)
}

/// The same curve, in steps that are short enough to follow the ground.
fn subdivide(points: &Flight) -> Vec<Keyframe> {
    let legs = points.keyframes().windows(2);
    let length = |leg: &[Keyframe]| spot(&leg[0]).distance(spot(&leg[1]));
    let step_units = (legs.clone().map(length).sum::<f64>() / MOST_ADDED_POSES).max(1.0);
    let mut poses = Vec::new();
    for leg in legs {
        let steps = (length(leg) / step_units).ceil().max(1.0);
        poses.extend((0..steps as u32).map(|step| {
            let seconds =
                leg[0].seconds + (leg[1].seconds - leg[0].seconds) * f64::from(step) / steps;
            Keyframe { seconds, camera: points.camera_at(seconds - points.start_seconds()) }
        }));
    }
    poses.extend(points.keyframes().last());
    poses.dedup_by(|later, earlier| later.seconds <= earlier.seconds);
    poses
}

/// A flight stays in the box of the two poses around it, so both must clear all ground under that.
fn lift(poses: &mut [Keyframe], terrain: &Terrain, clearance: f64) {
    let spots = Vec::from_iter(poses.iter().map(spot));
    let mut floors = Vec::from_iter(spots.iter().map(|at| terrain.height_at(at.x, at.y)));
    for (index, leg) in spots.windows(2).enumerate() {
        let top = highest_in_box(terrain, leg[0], leg[1]);
        floors[index..index + 2].iter_mut().for_each(|floor| *floor = floor.max(top));
    }
    let forwards = (1..spots.len()).map(|index| (index - 1, index));
    for (from, to) in forwards.clone().chain(forwards.rev().map(|(from, to)| (to, from))) {
        floors[to] =
            floors[to].max(floors[from] - STEEPEST_SLOPE * spots[from].distance(spots[to]));
    }
    for (pose, floor) in poses.iter_mut().zip(floors) {
        pose.camera.z = pose.camera.z.max(floor + clearance);
    }
}

/// [`Terrain::height_around`] looks several cells further than it is asked to, which would lift a
/// track that is clear of a slope. So it serves only for a box that is too large to probe.
fn highest_in_box(terrain: &Terrain, from: DVec2, to: DVec2) -> f64 {
    if from.distance(to) > LARGEST_PROBED_UNITS {
        return terrain.height_around(from.x, from.y, from.distance(to));
    }
    let steps = ((to - from).abs() * PROBES_PER_UNIT).ceil().max(DVec2::ONE);
    let probes = (0..=steps.x as u32).flat_map(|x| (0..=steps.y as u32).map(move |y| uvec2(x, y)));
    let spots = probes.map(|probe| from + (to - from) * probe.as_dvec2() / steps);
    spots.map(|at| terrain.height_at(at.x, at.y)).fold(f64::MIN, f64::max)
}

/// Each pose faces a point that is drawn back along the track from its end, on a rope.
fn face_forwards(poses: &mut [Keyframe], rope_units: f64) {
    let end = spot(&poses[poses.len() - 1]);
    let before = poses.iter().map(spot).rfind(|at| at.distance(end) >= rope_units);
    let onwards = (end - before.unwrap_or(spot(&poses[0]))).normalize_or(DVec2::NEG_Y);
    let mut lead = end + onwards * rope_units;
    for pose in poses.iter_mut().rev() {
        let ahead = (lead - spot(pose)).clamp_length_max(rope_units);
        lead = spot(pose) + ahead;
        pose.camera.yaw_degrees = bearing_degrees(ahead);
    }
}

#[cfg(test)]
mod tests {
    use voxelspace::{LoadOptions, Source};

    use super::*;

    /// Level ground at 500 m from 46° N, 7° E, in 64² cells of 0.001°, with a wall of 900 m halfway east.
    fn walled_plain() -> World {
        let folder = tempfile::tempdir().unwrap();
        let heights = folder.path().join("a.asc");
        let header = "ncols 64\nnrows 64\nxllcorner 7\nyllcorner 46\ncellsize 0.001\n";
        let row = format!("{0}900 {0}501\n", "500 ".repeat(31));
        std::fs::write(&heights, header.to_owned() + &row.repeat(64)).unwrap();
        std::fs::write(heights.with_extension("prj"), "EPSG:4326").unwrap();
        let mut options = LoadOptions::default();
        options.water_level = Some(0.0);
        World::load(&Source::Files { heights, colors: None }, &options, &|_| ()).unwrap()
    }

    /// Eastwards by thousandths of a degree, which are 77 m and take 1.544 s when untimed.
    fn flown(segments: &[&[(f64, f64)]]) -> (Vec<f64>, f64) {
        let fix = |&(seconds, east): &(f64, f64)| Fix {
            latitude_degrees: 46.03,
            longitude_degrees: 7.0 + east / 1000.0,
            metres: None,
            unix_seconds: Some(1.6e9 + seconds),
        };
        let track =
            Track::new(segments.iter().map(|it| it.iter().map(fix).collect()).collect()).unwrap();
        let easts = track.0.iter().map(|(_, fix)| ((fix.longitude_degrees - 7.0) * 1000.0).round());
        (easts.collect(), track.over(&walled_plain()).unwrap().0.duration_seconds())
    }

    #[test]
    fn points_keep_their_order_whatever_the_clock_does() {
        let (early, late) = ([(0., 1.), (3., 2.)], [(10., 3.), (13., 4.)]);
        let set_back = [(-3594., 3.), (-3591., 4.)];
        for (segments, expected_seconds) in [
            (&[&[early, set_back].concat()[..]][..], 7.544),
            (&[&early, &set_back], 7.544),
            (&[&late, &early], 13.0),
            (&[&[(0., 1.), (-1.6e9, 2.), (6., 3.), (9., 4.)]], 9.0),
            (&[&[(0., 1.), (3., 2.), (1e9, 3.), (9., 4.)]], 9.0),
        ] {
            let (easts, seconds) = flown(segments);
            assert_eq!(easts, [1., 2., 3., 4.], "{segments:?}");
            assert!((seconds - expected_seconds).abs() < 0.01, "{segments:?}: {seconds}");
        }
    }

    #[test]
    fn time_off_the_map_does_not_count() {
        let (_, seconds) =
            flown(&[&[(0., -900.), (1e5, 1.), (2e5, -900.), (3e5, 2.), (4e5, 900.)]]);
        assert!((seconds - 1.544).abs() < 0.01, "{seconds}");
    }

    #[test]
    fn a_track_keeps_its_places_and_times_and_clears_the_ground_between_its_points() {
        let world = walled_plain();
        // A unit is 111 m, so the clearance is the one in units.
        for (metres, flown_metres) in
            [(Some(800.0), 790.0..810.0), (Some(0.0), 722.0..723.0), (None, 722.0..723.0)]
        {
            let fix = |(seconds, longitude_degrees)| Fix {
                latitude_degrees: 46.03,
                longitude_degrees,
                metres,
                unix_seconds: Some(1.6e9 + seconds),
            };
            let fixes = [(0.0, 6.9), (5.0, 7.002), (6.0, 7.004), (40.0, 7.06)].map(fix);
            let (flight, left_out) = Track::new(vec![fixes.into()]).unwrap().over(&world).unwrap();
            assert_eq!((flight.duration_seconds(), left_out), (35.0, 1));
            for (seconds, longitude) in [(0.0, 7.002), (1.0, 7.004), (35.0, 7.06)] {
                let Camera { x, y, z, .. } = flight.camera_at(seconds);
                let at = world.position_of([x, y, z]).unwrap();
                assert!((at.longitude_degrees - longitude).abs() < 1e-7, "{at:?}");
                assert!(flown_metres.contains(&at.metres), "{at:?}");
            }
            for step in 0..=3500 {
                let camera = flight.camera_at(f64::from(step) / 100.0);
                let ground = world.terrain().height_at(camera.x, camera.y);
                assert!(camera.z > ground + 1.0, "{camera:?}");
                assert!((camera.yaw_degrees - 90.0).abs() < 0.1, "{camera:?}");
            }
        }
    }
}
