//! The world on show. The next is made on another thread, so that the window never freezes.

use std::{
    mem,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
};

use anyhow::{Result, ensure};
use voxelspace::{LoadOptions, Progress, Source, Sun, Terrain};

use super::{job::Job, world_list::WorldList};
use crate::{
    change::Change, crater::Crater, files::maps, game::LoadedWorld, world_spec::WorldSpec,
};

const HEIGHT_SCALE_STEP: f64 = 1.25;

/// How a finished job's world stands to the one before.
pub enum Arrival {
    Replaced,
    /// The same ground, at another height scale.
    Rescaled,
}

/// One job runs at a time. Of the requests that come meanwhile, the latest of each kind waits.
pub struct Worlds {
    pub list: WorldList,
    current: LoadedWorld,
    running: Job<(Arrival, LoadedWorld)>,
    percent_done: Arc<AtomicU32>,
    /// As of the last [`catch_up`](Self::catch_up).
    seen_craters: Vec<Crater>,
    /// The sun when the next world was asked for.
    requested_under: Option<Sun>,
    /// To try in turn.
    next_world: Option<Vec<WorldSpec>>,
    next_height_scale: Option<f64>,
    /// The latest request, until all are met, so that each key press builds on the one before.
    requested_height_scale: Option<f64>,
    /// Where a step along the list starts, even if it has not loaded or cannot.
    requested_world: WorldSpec,
}

impl Worlds {
    /// `folder` holds the maps that were named with the first.
    pub fn new(current: LoadedWorld, folder: &[Source]) -> Self {
        Self {
            list: WorldList::new(current.spec.clone(), folder),
            requested_world: current.spec.clone(),
            seen_craters: current.spec.craters.clone(),
            current,
            running: Job::default(),
            percent_done: Arc::default(),
            requested_under: None,
            next_world: None,
            next_height_scale: None,
            requested_height_scale: None,
        }
    }

    pub fn current(&self) -> &LoadedWorld {
        &self.current
    }

    /// It may be changed at any time, whatever is being made meanwhile.
    pub fn current_mut(&mut self) -> &mut LoadedWorld {
        &mut self.current
    }

    pub fn terrain(&self) -> &Terrain {
        self.current.world.terrain()
    }

    /// Puts files and folders on the list, and goes to the first. Two files alone are a pair, in
    /// either order.
    pub fn open(&mut self, paths: Vec<PathBuf>) -> Result<()> {
        // The flags that told how to read the last file do not hold for the next.
        let (current, mut options) = (&self.current.spec, LoadOptions::default());
        options.sun = current.options.sun;
        options.biome = current.options.biome.filter(|_| !current.source.files().0.is_empty());
        let (folders, files): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| path.is_dir());
        let sources = match (&folders[..], &files[..]) {
            ([], [_]) => vec![Source::of_files(&files, &options.read)],
            ([], [a, b]) => [[a, b], [b, a]]
                .map(|pair| Source::of_files(&pair.map(Clone::clone), &options.read))
                .into(),
            _ => {
                let mut sources = Source::maps_among(&files, &options.read);
                for folder in &folders {
                    sources.extend(maps::in_folder(folder, &options.read)?);
                }
                ensure!(!sources.is_empty(), "These are all colour maps: drop their heights too");
                sources.iter().for_each(|source| self.list.add(source, &options));
                sources
            }
        };
        let spec = |source| WorldSpec::new(source, options.clone());
        self.next_world = Some(sources.into_iter().map(spec).collect());
        Ok(())
    }

    /// Goes under the present sun. Returns where, in words.
    pub fn go_to(&mut self, world: WorldSpec) -> String {
        let mut lit = world.clone();
        lit.options.sun = self.current.spec.options.sun;
        self.load(lit, world)
    }

    /// Goes to a world under its own sun. Returns where, in words.
    pub fn go_exactly_to(&mut self, world: WorldSpec) -> String {
        self.load(world.clone(), world)
    }

    fn load(&mut self, lit: WorldSpec, world: WorldSpec) -> String {
        self.requested_under = self.current.spec.options.sun;
        self.next_world = Some(vec![lit]);
        self.next_height_scale = None;
        self.requested_height_scale = None;
        self.requested_world = world;
        format!("{}...", self.requested_world.name())
    }

    /// Goes along the list. Returns where, in words.
    pub fn step(&mut self, step: i32) -> String {
        self.go_to(self.list.step_from(&self.requested_world, step))
    }

    /// A step is −1 or 1. Returns the scale to come, in words.
    pub fn step_height_scale(&mut self, step: i32) -> String {
        let before = self.requested_height_scale.unwrap_or(self.current.world.height_scale());
        let scale = before * HEIGHT_SCALE_STEP.powi(step);
        // Rounded, so that a step up and a step down come back to 1.
        let scale = ((scale * 1e9).round() / 1e9).clamp(0.001, 1000.0);
        self.next_height_scale = Some(scale);
        self.requested_height_scale = Some(scale);
        format!("Heights x{scale:.2}")
    }

    /// Moves the sun, unless it rests, and lets the shadows and the colour map follow. Returns
    /// whether the colour map has changed since the last call.
    pub fn catch_up(&mut self, moved: Option<Sun>) -> Result<bool> {
        moved.map(|sun| self.current.apply(Change::Sun(sun))).transpose()?;
        let is_dug = self.seen_craters != self.current.spec.craters;
        self.seen_craters.clone_from(&self.current.spec.craters);
        Ok(self.current.world.poll_light() || is_dug)
    }

    /// Whether [`catch_up`](Self::catch_up) has news to come.
    pub fn is_behind(&self) -> bool {
        self.seen_craters != self.current.spec.craters || self.current.world.is_light_behind()
    }

    /// The fraction done, while there is work.
    pub fn progress(&self) -> Option<f64> {
        let busy =
            self.running.is_busy() || self.next_world.is_some() || self.next_height_scale.is_some();
        busy.then(|| f64::from(self.percent_done.load(Ordering::Relaxed)) / 100.0)
    }

    /// Starts a waiting job, or shows a finished one's world and returns the world that it replaces.
    pub fn poll(&mut self) -> Option<Result<(Arrival, LoadedWorld)>> {
        if let Some(made) = self.running.poll() {
            return Some(made.and_then(|(arrival, mut made)| {
                if let Arrival::Rescaled = arrival {
                    // The ground may have been dug or restored meanwhile.
                    let changes = made.spec.changes_to(&self.current.spec);
                    changes.into_iter().try_for_each(|change| made.apply(change))?;
                }
                Ok((arrival, self.show(made)?))
            }));
        }
        if self.running.is_busy() {
            return None;
        }
        if let Some(worlds) = self.next_world.take() {
            self.start(move |progress| Ok((Arrival::Replaced, load_first(&worlds, progress)?)))
        } else if let Some(height_scale) = self.next_height_scale.take() {
            let loaded = self.current.clone();
            self.start(move |progress| {
                Ok((Arrival::Rescaled, loaded.rescaled(height_scale, progress)?))
            })
        } else {
            self.requested_height_scale = None;
        }
        None
    }

    /// Returns the world that was on show.
    fn show(&mut self, mut loaded: LoadedWorld) -> Result<LoadedWorld> {
        // The sun may have moved while the world was being made.
        let moved =
            self.current.spec.options.sun.filter(|&sun| Some(sun) != self.requested_under.take());
        moved.map(|sun| loaded.apply(Change::Sun(sun))).transpose()?;
        self.list.add(&loaded.spec.source, &loaded.spec.options);
        if self.next_world.is_none() {
            self.requested_world = loaded.spec.clone();
        }
        Ok(mem::replace(&mut self.current, loaded))
    }

    fn start(
        &mut self,
        job: impl FnOnce(Progress) -> Result<(Arrival, LoadedWorld)> + Send + 'static,
    ) {
        self.percent_done = Arc::default();
        let percent = Arc::clone(&self.percent_done);
        let run = move || job(&|done| percent.store((done * 100.0) as u32, Ordering::Relaxed));
        self.running = Job::start(run);
    }
}

/// The first that loads, or else why the first did not.
fn load_first(worlds: &[WorldSpec], progress: Progress) -> Result<LoadedWorld> {
    let load = |world: &WorldSpec| Ok(world.clone().load(progress)?);
    load(&worlds[0])
        .or_else(|error| worlds[1..].iter().find_map(|other| load(other).ok()).ok_or(error))
}
