//! Shows on the terminal how far long work has come.

use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use voxelspace::{LoadOptions, Source, World};

/// Quick work shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(250);

pub fn load_world(source: &Source, options: &LoadOptions) -> Result<World> {
    let bar = Bar::new("Making the world");
    Ok(World::load(source, options, &|done| bar.show(done.into()))?)
}

/// A progress bar on standard error, if that is a terminal. It clears itself when dropped.
pub struct Bar(ProgressBar);

impl Bar {
    pub fn new(task: &'static str) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%")
            .expect("the template is valid");
        Self(
            ProgressBar::new(1000)
                .with_style(style)
                .with_message(task)
                .with_finish(ProgressFinish::AndClear),
        )
    }

    pub fn show(&self, share_done: f64) {
        if self.0.elapsed() > BAR_DELAY {
            self.0.set_position((share_done * 1000.0) as u64);
        }
    }
}
