//! What every command that renders starts with.

use std::{path::Path, time::Duration};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use voxelspace::{Frame, LoadOptions, Renderer, Settings, Source, World};

use crate::{
    cli::{MapArgs, ViewArgs},
    flight::{self, Flight, Keyframe},
    viewpoint,
};

/// Quick work shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(250);

pub struct Stage<'a> {
    map: &'a MapArgs,
    view: &'a ViewArgs,
    pub renderer: Renderer,
    pub frame: Frame<'static>,
    pub world: World,
    pub flight: Option<Flight>,
}

impl<'a> Stage<'a> {
    /// The world comes last, so that any other fault is reported at once.
    pub fn new(map: &'a MapArgs, view: &'a ViewArgs) -> Result<Self> {
        let (renderer, frame) = view.prepare()?;
        let flight = view.flight.as_deref().map(flight::file::read).transpose()?;
        let stage = Self {
            map,
            view,
            renderer,
            frame,
            flight,
            world: load(&map.source(), &map.options())?,
        };
        stage.settings().check()?;
        Ok(stage)
    }

    pub fn settings(&self) -> Settings {
        self.view.settings(self.world.terrain())
    }

    /// The flight's rows, or else the one pose that was given or that suits the map.
    pub fn poses(&self) -> Vec<Keyframe> {
        if let Some(flight) = &self.flight {
            return flight.keyframes().to_vec();
        }
        let good_view = || viewpoint::good_view(self.world.terrain(), &self.map.source());
        vec![Keyframe { seconds: 0.0, camera: self.view.camera.unwrap_or_else(good_view) }]
    }
}

/// The files that no output may replace.
pub fn inputs<'a>(map: &'a MapArgs, view: &'a ViewArgs) -> Vec<&'a Path> {
    map.files().chain(view.flight.as_deref()).collect()
}

/// The settings at a moment of a flight.
pub fn at_time(settings: &Settings, seconds: f64) -> Settings {
    let mut settings = *settings;
    settings.time_seconds += seconds;
    settings
}

pub fn load(source: &Source, options: &LoadOptions) -> Result<World> {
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
