//! Shows on the terminal how far long work has come, and what looked wrong on the way.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
    sync::{
        atomic::{AtomicU32, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use voxelspace::{LoadOptions, Progress, Source};

use crate::{files::maps, game::LoadedWorld, world_spec::WorldSpec};

/// Quick work shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(250);
const REDRAW_PERIOD: Duration = Duration::from_millis(100);

pub fn load(spec: WorldSpec) -> Result<LoadedWorld> {
    let loaded = watch("Making the world", |progress| spec.load(progress))?;
    loaded.world.warnings().iter().for_each(warn);
    Ok(loaded)
}

pub fn list_folder(folder: &Path, options: &LoadOptions) -> Result<Vec<Source>> {
    watch("Looking for maps", |_| maps::in_folder(folder, &options.read))
}

pub fn warn(warning: impl Display) {
    // A closed standard error is no reason to stop.
    let _ = writeln!(io::stderr(), "warning: {warning}");
}

/// Draws a bar from another thread, so that it also shows during steps that tell nothing.
pub fn watch<T>(task: &'static str, work: impl FnOnce(Progress) -> T) -> T {
    let thousandths = &AtomicU32::new(0);
    thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            let bar = Bar::new(task);
            while finished.recv_timeout(REDRAW_PERIOD) == Err(RecvTimeoutError::Timeout) {
                bar.show(f64::from(thousandths.load(Ordering::Relaxed)) / 1000.0);
            }
        });
        work(&|done| thousandths.store((done * 1000.0) as u32, Ordering::Relaxed))
    })
}

/// A progress bar on standard error, if that is a terminal. It clears itself when dropped.
pub struct Bar(ProgressBar);

impl Bar {
    pub fn new(task: &'static str) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}% {elapsed:>3}")
            .expect("the template is valid");
        Self(
            ProgressBar::new(1000)
                .with_style(style)
                .with_message(task)
                .with_finish(ProgressFinish::AndClear),
        )
    }

    pub fn show(&self, fraction_done: f64) {
        if self.0.elapsed() > BAR_DELAY {
            self.0.set_position((fraction_done * 1000.0) as u64);
        }
    }
}
