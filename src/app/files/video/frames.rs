//! A video as numbered PNG files.

use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};

use super::film::Film;
use crate::files::{Output, check_folder, create_folder, finish, write_png};

pub struct Frames {
    folder: PathBuf,
    before_number: OsString,
    digits: usize,
    after_number: String,
    /// Whether an older video has these names.
    replaces: bool,
}

impl Frames {
    /// `frame-00001.png` and so on. The folder is made when the first frame is due.
    pub fn in_folder(folder: &Path, count: u64, inputs: &[PathBuf]) -> Result<Self> {
        check_folder(folder)?;
        Self::named_after(&folder.join("frame.png")).checked(count, inputs)
    }

    /// `out.png` becomes `out-00001.png`, unless it has a place for the number, as `out%03d.png` has.
    pub fn beside(path: &Path, count: u64, inputs: &[PathBuf]) -> Result<Self> {
        let frames = Self::named_after(path);
        Output::create(&frames.path(1), inputs)?;
        frames.checked(count, inputs)
    }

    fn named_after(path: &Path) -> Self {
        let stem = path.file_stem().unwrap_or_default();
        let pattern = stem.to_str().and_then(|stem| {
            let (before, rest) = stem.split_once('%')?;
            let (digits, after) = rest.split_once('d')?;
            let digits: u8 = if digits.is_empty() { 0 } else { digits.parse().ok()? };
            Some((before.into(), usize::from(digits), after))
        });
        let (before_number, digits, after) =
            pattern.unwrap_or_else(|| ([stem, "-".as_ref()].into_iter().collect(), 5, ""));
        let folder = path.parent().filter(|folder| *folder != Path::new(""));
        Self {
            folder: folder.unwrap_or(Path::new(".")).into(),
            before_number,
            digits,
            after_number: format!("{after}.png"),
            replaces: false,
        }
    }

    fn path(&self, number: u64) -> PathBuf {
        let mut name = self.before_number.clone();
        name.push(format!("{number:00$}{1}", self.digits, self.after_number));
        self.folder.join(name)
    }

    fn number_of(&self, path: &Path) -> Option<u64> {
        let name = path.file_name()?.as_encoded_bytes();
        let rest = name.strip_prefix(self.before_number.as_encoded_bytes())?;
        let digits = str::from_utf8(rest).ok()?.strip_suffix(&self.after_number)?;
        digits.parse().ok().filter(|&number| self.path(number) == path)
    }

    /// Older frames must all be replaced, or they would pass for part of this video.
    fn checked(mut self, count: u64, inputs: &[PathBuf]) -> Result<Self> {
        for path in fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|e| e.path()) {
            let Some(number) = self.number_of(&path) else { continue };
            ensure!(
                (1..=count).contains(&number),
                "{}: this video has {count} frames, and older ones would be left among them; \
                 remove those, or write somewhere else",
                path.display()
            );
            Output::create(&path, inputs)?;
            self.replaces = true;
        }
        Ok(self)
    }

    /// An older video stays whole until this one is.
    pub fn write(self, mut film: Film) -> Result<()> {
        let frames = self.checked(film.frame_count, &[])?;
        create_folder(&frames.folder)?;
        let mut waiting = Vec::new();
        film.play(|number, frame| {
            let file = Output::create(&frames.path(number + 1), &[])?;
            waiting.push(file.write(|out| write_png(out, frame))?);
            if frames.replaces { Ok(()) } else { finish(waiting.pop()) }
        })?;
        finish(waiting)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_are_numbered_where_the_name_says() {
        for (name, seventh) in [("a/out.png", "a/out-00007.png"), ("f%03d_x.png", "./f007_x.png")] {
            let frames = Frames::named_after(Path::new(name));
            assert_eq!(frames.path(7), Path::new(seventh));
            assert_eq!(frames.number_of(Path::new(seventh)), Some(7));
            assert_eq!(frames.number_of(Path::new(&seventh.replace("07", "7"))), None);
        }
    }
}
