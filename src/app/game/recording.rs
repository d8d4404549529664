//! The file, if any, to which the flight is being written.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::{
    files::{
        self,
        flight::{Fact, Recorder},
    },
    flight::Keyframe,
};

#[derive(Default)]
pub struct Recording(Option<(PathBuf, Recorder)>);

impl Recording {
    pub fn is_on(&self) -> bool {
        self.0.is_some()
    }

    pub fn start(&mut self, path: &Path, world: &[Fact]) -> Result<()> {
        let recorder = Recorder::create(path, world).with_context(|| {
            format!("{}: cannot record to it; name a new file in a writable folder", path.display())
        })?;
        self.0 = Some((path.into(), recorder));
        Ok(())
    }

    /// Starts in a numbered file, or ends. Returns the file.
    pub fn switch(&mut self, world: &[Fact]) -> Result<PathBuf> {
        match self.0.take() {
            Some((path, _)) => Ok(path),
            None => self.start_numbered(Path::new("flight"), world),
        }
    }

    /// If it is on, goes on in a numbered file beside the present one. Returns that file.
    pub fn start_anew(&mut self, world: &[Fact]) -> Result<Option<PathBuf>> {
        let Some((path, _)) = self.0.take() else { return Ok(None) };
        let stem = path.with_extension("");
        let is_count = |digits: &str| digits.len() == 4 && digits.parse::<u16>().is_ok();
        let counted = stem.to_str().and_then(|stem| stem.rsplit_once('-'));
        let stem = counted.filter(|it| is_count(it.1)).map_or(&*stem, |it| Path::new(it.0));
        self.start_numbered(stem, world).map(Some)
    }

    fn start_numbered(&mut self, stem: &Path, world: &[Fact]) -> Result<PathBuf> {
        let started = files::create_numbered(stem, "csv", |path| Recorder::create(path, world))?;
        Ok(self.0.insert(started).0.clone())
    }

    /// Passes over a moment that it has already. A failure ends the recording.
    pub fn push(&mut self, keyframe: Keyframe) -> Result<()> {
        let Some((path, recorder)) = &mut self.0 else { return Ok(()) };
        if !recorder.accepts(keyframe.seconds) {
            return Ok(());
        }
        let pushed = recorder.push(keyframe);
        pushed
            .with_context(|| format!("{}: the recording stopped here", path.display()))
            .inspect_err(|_| self.0 = None)
    }
}
