//! Writes a flight as it happens.

use std::{
    fs::{self, File},
    io::{self, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use super::{Fact, HEADER, world};
use crate::flight::Keyframe;

/// Nothing is buffered, so a killed program loses no row. A file that gets no row is removed.
pub struct Recorder {
    path: PathBuf,
    file: File,
    last_seconds: f64,
}

impl Recorder {
    /// Fails if the file exists.
    pub fn create(path: &Path, world: &[Fact]) -> io::Result<Self> {
        let file = File::create_new(path)?;
        let mut recorder = Self { path: path.into(), file, last_seconds: f64::NEG_INFINITY };
        recorder.file.write_all(format!("{HEADER}\n{}", world::lines(world)).as_bytes())?;
        Ok(recorder)
    }

    /// Whether a keyframe at this time would be later than the last.
    pub fn accepts(&self, seconds: f64) -> bool {
        seconds > self.last_seconds
    }

    /// Refuses a keyframe that would make the file unreadable, such as one that repeats a time.
    pub fn push(&mut self, keyframe: Keyframe) -> io::Result<()> {
        if !keyframe.is_in_range() || !self.accepts(keyframe.seconds) {
            let problem = "a pose must be finite and later than the one before";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, problem));
        }
        let whole_rows_bytes = self.file.metadata()?.len();
        if let Err(error) = write_row(&keyframe, &mut self.file) {
            // A full disk may have taken half of the row.
            self.file.set_len(whole_rows_bytes)?;
            self.file.seek(SeekFrom::End(0))?;
            return Err(error);
        }
        self.last_seconds = keyframe.seconds;
        Ok(())
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        if self.last_seconds == f64::NEG_INFINITY {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// In one write, and with as many digits as it takes to read back the same numbers.
pub(super) fn write_row(keyframe: &Keyframe, out: &mut impl Write) -> io::Result<()> {
    let row = keyframe.numbers().map(|number| number.to_string()).join(",") + "\n";
    out.write_all(row.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::{super::read, *};

    #[test]
    fn a_recording_loads_exactly_at_any_moment_and_is_never_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("flight.csv");
        let mut recorder = Recorder::create(&path, &[]).unwrap();
        let mut random = fastrand::Rng::with_seed(2);
        let mut keyframes = Vec::new();
        for tick in 0..20 {
            let numbers = [(); 7].map(|()| (random.f64() - 0.5) * 10f64.powi(random.i32(-9..9)));
            let keyframe =
                Keyframe { seconds: f64::from(tick) / 60.0, ..Keyframe::from_numbers(numbers) };
            recorder.push(keyframe).unwrap();
            assert!(recorder.push(keyframe).is_err());
            keyframes.push(keyframe);
            assert_eq!(read(&path).unwrap().0.keyframes(), keyframes);
        }
        assert!(Recorder::create(&path, &[]).is_err());
        drop((recorder, Recorder::create(&folder.path().join("empty.csv"), &[]).unwrap()));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
