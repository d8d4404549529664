//! What every command that renders starts with.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use voxelspace::{Frame, Renderer, Settings, Source};

use super::progress;
use crate::{
    cli::{MapArgs, ViewArgs},
    files,
    flight::{Flight, Keyframe},
    game,
    ui::Place,
};

pub struct Stage<'a> {
    view: &'a ViewArgs,
    pub renderer: Renderer,
    pub frame: Frame<'static>,
    pub place: Place,
    /// The maps of the folder that was named, if one was.
    pub folder: Vec<Source>,
    pub flight: Option<Flight>,
}

impl<'a> Stage<'a> {
    pub fn new(map: &MapArgs, view: &'a ViewArgs) -> Result<Self> {
        Ok(Self::after(map, view, |_, _| Ok(()))?.0)
    }

    /// The world comes last, so that any other fault is reported at once. Just before it,
    /// `open_outputs` is given the files that no output may replace, and the flight.
    pub fn after<T>(
        map: &MapArgs,
        view: &'a ViewArgs,
        open_outputs: impl FnOnce(&[PathBuf], Option<&Flight>) -> Result<T>,
    ) -> Result<(Self, T)> {
        let (renderer, frame) = view.prepare()?;
        let mut map = map.clone();
        let mut flight = None;
        if let Some(path) = &view.flight {
            let (poses, facts) = files::flight::read(path)?;
            map = map.over_recording(&facts, path)?;
            flight = Some(poses);
        }
        let mut folder = Vec::new();
        if let Some(path) = map.height.as_deref().filter(|path| path.is_dir()) {
            ensure!(
                map.color.is_none(),
                "{}: a folder's maps are paired by their names; leave the colour map out",
                path.display()
            );
            folder = files::maps::in_folder(path)?;
        }
        let outputs = open_outputs(&inputs(&map, view, &folder), flight.as_ref())?;
        let place = load_first(&map, &folder)?;
        let stage = Self { view, renderer, frame, place, folder, flight };
        stage.settings().check()?;
        Ok((stage, outputs))
    }

    pub fn settings(&self) -> Settings {
        self.view.settings(self.place.world.terrain())
    }

    /// The flight's rows, or else the one pose that was given or that suits the map.
    pub fn poses(&self) -> Vec<Keyframe> {
        if let Some(flight) = &self.flight {
            return flight.keyframes().to_vec();
        }
        let opening = || game::opening_view(self.place.world.terrain(), &self.place.source);
        vec![Keyframe { seconds: 0.0, camera: self.view.camera.unwrap_or_else(opening) }]
    }
}

fn inputs(map: &MapArgs, view: &ViewArgs, folder: &[Source]) -> Vec<PathBuf> {
    let mut inputs = Vec::from_iter(view.flight.clone());
    for source in folder.iter().chain([&map.source()]) {
        if let Source::Files { heights, colors } = source {
            inputs.extend([heights].into_iter().chain(colors).cloned());
        }
    }
    inputs
}

/// The world that the flags name, or the folder's first map that loads.
fn load_first(map: &MapArgs, folder: &[Source]) -> Result<Place> {
    let options = map.options();
    let load = |source: &Source| {
        let world = progress::load_world(source, &options)?;
        anyhow::Ok(Place { world, source: source.clone(), options: options.clone() })
    };
    let Some((last, others)) = folder.split_last() else { return load(&map.source()) };
    for source in others {
        match load(source) {
            Err(error) if matches!(error.downcast_ref(), Some(voxelspace::Error::File { .. })) => {
                warn_of_skipping(&error)
            }
            loaded => return loaded,
        }
    }
    load(last)
}

pub fn warn_of_skipping(error: &dyn std::fmt::Display) {
    // A closed standard error is no reason to stop.
    let _ = writeln!(io::stderr(), "warning: skipped {error}");
}
