//! Makes worlds on another thread, so that the window never freezes.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    thread::{self, JoinHandle},
};

use anyhow::{Result, anyhow, bail};
use clap::ValueEnum;
use voxelspace::{Biome, LoadOptions, Progress, Source, Sun, World};

use crate::cli::{DEFAULT_SIDE, name};

/// A world, and what would load it again.
#[derive(Clone)]
pub struct Place {
    pub world: World,
    pub source: Source,
    pub options: LoadOptions,
}

pub enum Loaded {
    New(Place),
    Relit(Place),
}

/// One job runs at a time. Of the wishes that come meanwhile, the latest of each kind waits.
#[derive(Default)]
pub struct Loader {
    running: Option<JoinHandle<Result<Loaded>>>,
    percent_done: Arc<AtomicU32>,
    /// Sources to try in turn.
    next_world: Option<(Vec<Source>, LoadOptions)>,
    next_light: Option<(Sun, f64)>,
    /// The latest wishes, until all are met, so that each key press builds on the one before.
    wished_light: Option<(Sun, f64)>,
    wished_world: Option<(Source, Biome)>,
}

impl Place {
    pub fn name(&self) -> String {
        match &self.source {
            Source::Files { heights, .. } => {
                heights.file_name().unwrap_or_default().to_string_lossy().into()
            }
            Source::Seed { seed, .. } => {
                format!("--seed {seed} --biome {}", name(self.world.biome().unwrap_or_default()))
            }
            _ => "The built-in world".into(),
        }
    }

    /// The flags that told how to read the last file do not hold for the next.
    fn options_for_another(&self) -> LoadOptions {
        let mut options = LoadOptions::default();
        (options.sun, options.biome) = (self.options.sun, self.options.biome);
        options
    }
}

impl Loader {
    /// A pair may come in either order.
    pub fn open(&mut self, files: Vec<PathBuf>, current: &Place) -> Result<()> {
        let source = |heights: &PathBuf, colors: Option<&PathBuf>| Source::Files {
            heights: heights.clone(),
            colors: colors.cloned(),
        };
        let sources = match &files[..] {
            [heights] => vec![source(heights, None)],
            [a, b] => vec![source(a, Some(b)), source(b, Some(a))],
            _ => bail!("Drop a height map, alone or with its colour map"),
        };
        let mut options = current.options_for_another();
        options.biome = options.biome.filter(|_| matches!(current.source, Source::Files { .. }));
        self.next_world = Some((sources, options));
        Ok(())
    }

    /// Generates the next biome, and after the last one goes on to the next seed.
    pub fn next_biome(&mut self, current: &Place) {
        let (source, biome) = self
            .wished_world
            .take()
            .unwrap_or((current.source.clone(), current.world.biome().unwrap_or_default()));
        let (seed, side) =
            if let Source::Seed { seed, side } = source { (seed, side) } else { (1, DEFAULT_SIDE) };
        let later = Biome::value_variants().iter().skip_while(|&&other| other != biome).nth(1);
        let source = Source::Seed { seed: seed.wrapping_add(later.is_none().into()), side };
        let mut options = current.options_for_another();
        let biome = *options.biome.insert(later.copied().unwrap_or_default());
        self.next_world = Some((vec![source.clone()], options));
        self.wished_world = Some((source, biome));
    }

    pub fn relight(&mut self, sun: Sun, height_scale: f64) {
        self.next_light = Some((sun, height_scale));
        self.wished_light = self.next_light;
    }

    /// The sun and the height scale, once all wishes are met.
    pub fn light_to_come(&self, current: &Place) -> (Sun, f64) {
        self.wished_light.unwrap_or((current.world.terrain().sun(), current.world.height_scale()))
    }

    /// The share done, while there is work.
    pub fn progress(&self) -> Option<f64> {
        let busy = self.running.is_some() || self.next_world.is_some() || self.next_light.is_some();
        busy.then(|| f64::from(self.percent_done.load(Ordering::Relaxed)) / 100.0)
    }

    /// Hands over a finished job, or starts a waiting one.
    pub fn poll(&mut self, current: &Place) -> Option<Result<Loaded>> {
        if let Some(job) = self.running.take_if(|job| job.is_finished()) {
            return Some(
                job.join().unwrap_or_else(|_| Err(anyhow!("The world could not be made"))),
            );
        }
        if self.running.is_some() {
            return None;
        }
        let started = if let Some((sources, options)) = self.next_world.take() {
            self.start(move |progress| load_first(&sources, &options, progress).map(Loaded::New))
        } else if let Some((sun, height_scale)) = self.next_light.take() {
            let mut place = current.clone();
            self.start(move |progress| {
                place.world = place.world.relit(sun, height_scale, progress)?;
                (place.options.sun, place.options.height_scale) = (Some(sun), height_scale);
                Ok(Loaded::Relit(place))
            })
        } else {
            (self.wished_light, self.wished_world) = (None, None);
            Ok(())
        };
        started.err().map(Err)
    }

    fn start(
        &mut self,
        job: impl FnOnce(Progress) -> Result<Loaded> + Send + 'static,
    ) -> Result<()> {
        self.percent_done = Arc::default();
        let percent = Arc::clone(&self.percent_done);
        let run = move || job(&|done| percent.store((done * 100.0) as u32, Ordering::Relaxed));
        self.running = Some(thread::Builder::new().spawn(run)?);
        Ok(())
    }
}

/// The first source that loads, or else why the first did not.
fn load_first(sources: &[Source], options: &LoadOptions, progress: Progress) -> Result<Place> {
    let load = |source: &Source| {
        let world = World::load(source, options, progress)?;
        Ok(Place { world, source: source.clone(), options: options.clone() })
    };
    load(&sources[0])
        .or_else(|error| sources[1..].iter().find_map(|other| load(other).ok()).ok_or(error))
}
