//! The file, if any, to which the flight is being written.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Error, Result, ensure};

use crate::{
    files::{self, flight::Recorder},
    flight::Keyframe,
    world_spec::WorldSpec,
};

#[derive(Default)]
pub struct Recording {
    file: Option<(PathBuf, Recorder)>,
    has_failed: bool,
}

impl Recording {
    pub fn is_on(&self) -> bool {
        self.file.is_some()
    }

    pub fn start(&mut self, path: &Path, world: &WorldSpec) -> Result<()> {
        let recorder = Recorder::create(path, world).with_context(|| {
            format!("{}: cannot record to it; name a new file in a writable folder", path.display())
        })?;
        self.file = Some((path.into(), recorder));
        Ok(())
    }

    /// Starts in a numbered file, or ends. Returns the file.
    pub fn switch(&mut self, world: &WorldSpec) -> Result<PathBuf> {
        match self.file.take() {
            Some((path, _)) => Ok(path),
            None => self.start_numbered(Path::new("flight"), world),
        }
    }

    /// If it is on, goes on in a numbered file beside the present one. Returns that file.
    pub fn start_anew(&mut self, world: &WorldSpec) -> Result<Option<PathBuf>> {
        let Some((path, _)) = self.file.take() else { return Ok(None) };
        let stem = path.with_extension("");
        let is_count = |digits: &str| digits.len() == 4 && digits.parse::<u16>().is_ok();
        let counted = stem.to_str().and_then(|stem| stem.rsplit_once('-'));
        let stem = counted.filter(|it| is_count(it.1)).map_or(&*stem, |it| Path::new(it.0));
        self.start_numbered(stem, world).map(Some)
    }

    fn start_numbered(&mut self, stem: &Path, world: &WorldSpec) -> Result<PathBuf> {
        let started = files::create_numbered(stem, "csv", |path| Recorder::create(path, world));
        let started = started.inspect_err(|error| self.fail(error))?;
        Ok(self.file.insert(started).0.clone())
    }

    /// Passes over a moment that it has already. A failure ends the recording.
    pub fn push(&mut self, keyframe: Keyframe, world: &WorldSpec) -> Result<()> {
        let Some((path, recorder)) = &mut self.file else { return Ok(()) };
        if !recorder.accepts(keyframe.seconds) {
            return Ok(());
        }
        let pushed = recorder.push(keyframe, world);
        pushed
            .with_context(|| format!("{}: the recording stopped here", path.display()))
            .inspect_err(|error| self.fail(error))
    }

    /// A notice in the window soon fades, and no script sees it.
    fn fail(&mut self, error: &Error) {
        let _ = writeln!(io::stderr(), "error: {error:#}");
        *self = Self { file: None, has_failed: true };
    }

    /// Fails if any recording did.
    pub fn outcome(&self) -> Result<()> {
        ensure!(!self.has_failed, "the flight was not recorded whole");
        Ok(())
    }
}
