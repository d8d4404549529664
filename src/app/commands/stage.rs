//! What every command that renders starts with.

use anyhow::Result;
use voxelspace::{Frame, Renderer, Settings, World};

use super::progress;
use crate::{
    cli::{MapArgs, ViewArgs},
    files,
    flight::{Flight, Keyframe},
    game,
};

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
        let flight = view.flight.as_deref().map(files::flight::read).transpose()?;
        let stage = Self {
            map,
            view,
            renderer,
            frame,
            flight,
            world: progress::load_world(&map.source(), &map.options())?,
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
        let opening = || game::opening_view(self.world.terrain(), &self.map.source());
        vec![Keyframe { seconds: 0.0, camera: self.view.camera.unwrap_or_else(opening) }]
    }
}
