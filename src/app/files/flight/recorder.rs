//! Writes a flight as it happens.

use std::{
    fs::{self, File},
    io::{self, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use super::{HEADER, changes, world};
use crate::{flight::Keyframe, world_spec::WorldSpec};

/// Nothing is buffered, so a killed program loses no row. A file that gets no row is removed.
pub struct Recorder {
    path: PathBuf,
    file: File,
    last_seconds: Option<f64>,
    /// As the file has it so far.
    world: WorldSpec,
}

impl Recorder {
    /// Fails if the file exists.
    pub fn create(path: &Path, world: &WorldSpec) -> io::Result<Self> {
        let file = File::create_new(path)?;
        let mut recorder =
            Self { path: path.into(), file, last_seconds: None, world: world.clone() };
        recorder.file.write_all(format!("{HEADER}\n{}", world::lines(world, path)).as_bytes())?;
        Ok(recorder)
    }

    /// Whether a keyframe at this time would be later than the last.
    pub fn accepts(&self, seconds: f64) -> bool {
        self.last_seconds.is_none_or(|last| seconds > last)
    }

    /// Refuses a keyframe that would make the file unreadable, such as one that repeats a time.
    /// What has happened to the `world` meanwhile is written with it.
    pub fn push(&mut self, keyframe: Keyframe, world: &WorldSpec) -> io::Result<()> {
        if !keyframe.is_in_range() || !self.accepts(keyframe.seconds) {
            let problem = "a pose must be finite and later than the one before";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, problem));
        }
        let changes = self.world.changes_to(world);
        // They come before their row, so that one which is cut short lies past the flight's end.
        let lines = changes.iter().map(|change| changes::line(keyframe.seconds, change));
        let text = String::from_iter(lines.chain([row(&keyframe)]));
        let whole_rows_bytes = self.file.metadata()?.len();
        if let Err(error) = self.file.write_all(text.as_bytes()) {
            // A full disk may have taken half of the row.
            self.file.set_len(whole_rows_bytes)?;
            self.file.seek(SeekFrom::End(0))?;
            return Err(error);
        }
        self.last_seconds = Some(keyframe.seconds);
        changes.into_iter().for_each(|change| self.world.note(change));
        Ok(())
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        if self.last_seconds.is_none() {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// With as many digits as it takes to read back the same numbers.
pub(super) fn row(keyframe: &Keyframe) -> String {
    keyframe.numbers().map(|number| number.to_string()).join(",") + "\n"
}

#[cfg(test)]
mod tests {
    use voxelspace::Sun;

    use super::{
        super::{FlightFile, read, try_mutations},
        *,
    };
    use crate::{change::Change, crater::Crater};

    fn world(elevation_degrees: f64, craters: &[Crater]) -> WorldSpec {
        let mut spec = WorldSpec { craters: craters.into(), ..WorldSpec::default() };
        spec.options.sun = Some(Sun { elevation_degrees, ..Sun::default() });
        spec
    }

    /// The changes of each second.
    fn changes(path: &Path) -> anyhow::Result<Vec<Vec<Change>>> {
        let FlightFile::Poses(mut flight, _) = FlightFile::read(path, drop)? else {
            panic!("a track")
        };
        Ok((0..flight.keyframes().len()).map(|second| flight.take_changes(second as f64)).collect())
    }

    #[test]
    fn changes_read_back_with_their_times_wherever_the_file_is_cut() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("flight.csv");
        let [a, b] = [12.25, 100.0 / 3.0].map(|radius| Crater { centre: [-radius, 7.0], radius });
        let mut recorder = Recorder::create(&path, &world(26.0, &[a])).unwrap();
        let low = Change::Sun(world(-1.0 / 7.0, &[]).options.sun.unwrap());
        let steps = [
            (world(26.0, &[a]), vec![]),
            (world(26.0, &[a, b, b]), vec![Change::Crater(b); 2]),
            (world(26.0, &[a, b, b]), vec![]),
            (world(-1.0 / 7.0, &[b]), vec![low, Change::Restore, Change::Crater(b)]),
            (world(-1.0 / 7.0, &[]), vec![Change::Restore]),
        ];
        let (worlds, expected): (Vec<_>, Vec<_>) = steps.into_iter().unzip();
        let mut row_ends = Vec::new();
        for (second, world) in (0..).zip(worlds) {
            recorder.push(Keyframe::from_numbers([1e9 + f64::from(second); 7]), &world).unwrap();
            row_ends.push(fs::metadata(&path).unwrap().len() as usize);
        }
        let whole = fs::read(&path).unwrap();
        for length in row_ends[0]..=whole.len() {
            fs::write(&path, &whole[..length]).unwrap();
            let (kept, rows) =
                (changes(&path).unwrap(), row_ends.partition_point(|&end| end <= length));
            assert!(kept.len() >= rows && expected.starts_with(&kept), "{length}: {kept:?}");
        }
        try_mutations(&path, || changes(&path).map(drop));
    }

    #[test]
    fn a_recording_loads_exactly_at_any_moment_and_is_never_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("flight.csv");
        let mut recorder = Recorder::create(&path, &WorldSpec::default()).unwrap();
        let mut random = fastrand::Rng::with_seed(2);
        let mut keyframes = Vec::new();
        for tick in 0..20 {
            let numbers = [(); 7].map(|()| (random.f64() - 0.5) * 10f64.powi(random.i32(-9..9)));
            let keyframe =
                Keyframe { seconds: f64::from(tick) / 60.0, ..Keyframe::from_numbers(numbers) };
            recorder.push(keyframe, &world(0.0, &[])).unwrap();
            assert!(recorder.push(keyframe, &world(0.0, &[])).is_err());
            keyframes.push(keyframe);
            assert_eq!(read(&path).unwrap().keyframes(), keyframes);
        }
        assert!(Recorder::create(&path, &WorldSpec::default()).is_err());
        drop((
            recorder,
            Recorder::create(&folder.path().join("empty.csv"), &WorldSpec::default()).unwrap(),
        ));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
