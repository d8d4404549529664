//! The world on show. The next is made on another thread, so that the window never freezes.

use std::{
    mem,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    thread::{self, JoinHandle},
};

use anyhow::{Result, anyhow, bail};
use clap::ValueEnum;
use voxelspace::{Biome, LoadOptions, Progress, Source, Sun, Terrain, World};

use super::place::Place;
use crate::cli::DEFAULT_SIDE;

const HEIGHT_SCALE_STEP: f64 = 1.25;
const SUN_BEARING_STEP_DEGREES: f64 = 15.0;
const SUN_HEIGHT_STEP_DEGREES: f64 = 5.0;

/// How a finished job's place stands to the one before.
pub enum Change {
    Replaced,
    /// The same ground, under another sun or height scale.
    Relit,
}

/// One job runs at a time. Of the wishes that come meanwhile, the latest of each kind waits.
///
/// A step is −1 or 1, and returns the light to come in words.
pub struct Worlds {
    current: Place,
    running: Option<JoinHandle<Result<(Change, Place)>>>,
    percent_done: Arc<AtomicU32>,
    /// Sources to try in turn.
    next_world: Option<(Vec<Source>, LoadOptions)>,
    next_light: Option<(Sun, f64)>,
    /// The latest wishes, until all are met, so that each key press builds on the one before.
    wished_light: Option<(Sun, f64)>,
    wished_world: Option<(Source, Biome)>,
}

impl Worlds {
    pub fn new(current: Place) -> Self {
        Self {
            current,
            running: None,
            percent_done: Arc::default(),
            next_world: None,
            next_light: None,
            wished_light: None,
            wished_world: None,
        }
    }

    pub fn current(&self) -> &Place {
        &self.current
    }

    pub fn terrain(&self) -> &Terrain {
        self.current.world.terrain()
    }

    /// A pair may come in either order.
    pub fn open(&mut self, files: Vec<PathBuf>) -> Result<()> {
        let current = &self.current;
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
    pub fn next_biome(&mut self) {
        let current = &self.current;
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

    pub fn step_sun_bearing(&mut self, step: i32) -> String {
        self.relight(f64::from(step) * SUN_BEARING_STEP_DEGREES, 0.0, 1.0)
    }

    pub fn step_sun_height(&mut self, step: i32) -> String {
        self.relight(0.0, f64::from(step) * SUN_HEIGHT_STEP_DEGREES, 1.0)
    }

    pub fn step_height_scale(&mut self, step: i32) -> String {
        self.relight(0.0, 0.0, HEIGHT_SCALE_STEP.powi(step))
    }

    fn relight(&mut self, bearing_degrees: f64, height_degrees: f64, growth: f64) -> String {
        let world = &self.current.world;
        let (sun, height_scale) =
            self.wished_light.unwrap_or((world.terrain().sun(), world.height_scale()));
        let sun = Sun {
            azimuth_degrees: (sun.azimuth_degrees + bearing_degrees).rem_euclid(360.0),
            elevation_degrees: (sun.elevation_degrees + height_degrees).clamp(1.0, 90.0),
        };
        // Rounded, so that a step up and a step down come back to 1.
        let height_scale = ((height_scale * growth * 1e9).round() / 1e9).clamp(0.001, 1000.0);
        self.next_light = Some((sun, height_scale));
        self.wished_light = self.next_light;
        let baked = if growth == 1.0 && world.biome().is_none() {
            " (this colour map's shadows are baked in)"
        } else {
            ""
        };
        format!(
            "Sun {:.0}°, {:.0}° up; heights x{height_scale:.2}{baked}",
            sun.azimuth_degrees, sun.elevation_degrees
        )
    }

    /// The share done, while there is work.
    pub fn progress(&self) -> Option<f64> {
        let busy = self.running.is_some() || self.next_world.is_some() || self.next_light.is_some();
        busy.then(|| f64::from(self.percent_done.load(Ordering::Relaxed)) / 100.0)
    }

    /// Starts a waiting job, or shows a finished one's place and returns the place that it replaces.
    pub fn poll(&mut self) -> Option<Result<(Change, Place)>> {
        if let Some(job) = self.running.take_if(|job| job.is_finished()) {
            let made = job.join().unwrap_or_else(|_| Err(anyhow!("The world could not be made")));
            return Some(
                made.map(|(change, place)| (change, mem::replace(&mut self.current, place))),
            );
        }
        if self.running.is_some() {
            return None;
        }
        let started = if let Some((sources, options)) = self.next_world.take() {
            self.start(move |progress| {
                Ok((Change::Replaced, load_first(&sources, &options, progress)?))
            })
        } else if let Some((sun, height_scale)) = self.next_light.take() {
            let mut place = self.current.clone();
            self.start(move |progress| {
                place.world = place.world.relit(sun, height_scale, progress)?;
                place.options.sun = Some(sun);
                place.options.height_scale = height_scale;
                Ok((Change::Relit, place))
            })
        } else {
            self.wished_light = None;
            self.wished_world = None;
            Ok(())
        };
        started.err().map(Err)
    }

    fn start(
        &mut self,
        job: impl FnOnce(Progress) -> Result<(Change, Place)> + Send + 'static,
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
