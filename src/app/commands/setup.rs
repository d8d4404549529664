//! What every command that renders starts with.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use voxelspace::{Camera, Effects, Frame, Object, Renderer, Reservation, Settings, Source, World};

use super::progress::{self, warn};
use crate::{
    cli::{self, At, MapArgs, ViewArgs},
    files::flight::{FlightFile, locate, scene},
    flight::{Flight, Keyframe},
    game,
    game::LoadedWorld,
    supersample::LARGEST_SIDE,
    track::Track,
    world_spec::WorldSpec,
};

/// Of a frame, its passes and its file, with a tilted camera and room for buffers that grow.
const BYTES_PER_PIXEL: u64 = 28;

pub struct Setup<'a> {
    view: &'a ViewArgs,
    pub renderer: Renderer,
    pub frame: Frame<'static>,
    pub loaded: LoadedWorld,
    /// The maps of the folder that was named, if one was.
    pub folder: Vec<Source>,
    pub flight: Option<Flight>,
    /// The one pose that was given, in either way.
    pub camera: Option<Camera>,
    /// Of the scene file.
    pub objects: Vec<Object>,
}

impl<'a> Setup<'a> {
    pub fn new(map: &MapArgs, view: &'a ViewArgs) -> Result<Self> {
        Ok(Self::after(map, view, 1, |_, _| Ok(()))?.0)
    }

    /// The world comes last, so that any other fault is reported at once. Just before it,
    /// `open_outputs` is given the files that no output may replace, and the flight's seconds if the
    /// map has no say in them. Memory must suffice for the pixels of so many `frames`.
    pub fn after<T>(
        map: &MapArgs,
        view: &'a ViewArgs,
        frames: u64,
        open_outputs: impl FnOnce(&[PathBuf], Option<f64>) -> Result<T>,
    ) -> Result<(Self, T)> {
        ensure!(
            view.duration.is_none() || view.flight.is_some(),
            "--duration: give a --flight too"
        );
        let (width, height) = view.frame_size();
        // A frame that is too large is refused as such, just below.
        let pixels = (width.min(LARGEST_SIDE) * height.min(LARGEST_SIDE)) as u64;
        let what = format!("drawing at --size {width}x{height}");
        let reserve = || Reservation::new(what.clone(), pixels * frames * BYTES_PER_PIXEL);
        drop(reserve()?);
        let (renderer, frame) = view.prepare()?;
        // Held while the world loads, which must fit beside it.
        let _reserved = reserve()?;
        let file = view.flight.as_deref().map(|path| FlightFile::read(path, warn)).transpose()?;
        let (mut spec, objects) = match (&file, &view.scene) {
            (Some(FlightFile::Poses(_, recorded)), _) => (*recorded.clone(), Vec::new()),
            (_, Some(path)) => scene::read(path, cli::object)?,
            _ => Default::default(),
        };
        let stored = view.flight.as_ref().or(view.scene.as_ref());
        if let Some(path) = stored.filter(|_| !map.names_a_world()) {
            locate(&mut spec, path)?;
        }
        let mut spec = map.over(spec);
        spec.has_villages = view.lists_villages().unwrap_or(spec.has_villages);
        let mut folder = Vec::new();
        if let Some(path) = map.height.as_deref().filter(|path| path.is_dir()) {
            ensure!(
                map.others.is_empty(),
                "{}: a folder's maps are paired by their names; leave the colour map out",
                path.display()
            );
            folder = progress::list_folder(path, &spec.options)?;
        }
        let seconds = match &file {
            Some(FlightFile::Poses(flight, _)) => Some(flight.duration_seconds()),
            _ => None,
        };
        let outputs = open_outputs(&inputs(&spec, view, &folder), view.duration.or(seconds))?;
        let mut loaded = load_first(&spec, &folder)?;
        if let Some((recorded, found)) = spec.options.decisions.zip(loaded.world.decisions())
            && recorded.checksum != found.checksum
            && let ([map, ..], Some(flight)) = (loaded.spec.source.files().0, stored)
        {
            warn(format_args!(
                "{}: it was recorded over other ground: the heights in {} have another checksum; \
                 name the map that it was flown over",
                flight.display(),
                map.display()
            ));
        }
        let flight = file.zip(view.flight.as_ref()).map(|(file, path)| match file {
            FlightFile::Poses(flight, _) => Ok(flight),
            FlightFile::Track(track) => fly_track(&track, path, &loaded.world),
        });
        let mut flight = flight.transpose()?;
        if let Some(seconds) = view.duration {
            flight = flight.map(|flight| flight.lasting(seconds));
        }
        if let Some(flight) = &mut flight {
            if map.look.sun.is_some() {
                flight.hold_sun();
            }
            // A flight whose first rows were cut off begins in the world as it was by then.
            loaded.replay(flight.take_changes(0.0), Effects::NONE)?;
        }
        let camera = view.at.map(|at| camera_at(at, &loaded.world)).transpose()?.or(view.camera);
        let setup = Self { view, renderer, frame, loaded, folder, flight, camera, objects };
        setup.settings().check()?;
        Ok((setup, outputs))
    }

    pub fn settings(&self) -> Settings {
        self.view.settings(self.loaded.world.terrain())
    }

    /// The flight's rows, or else the one pose that was given or that suits the map.
    pub fn poses(&self) -> Vec<Keyframe> {
        if let Some(flight) = &self.flight {
            return flight.keyframes().to_vec();
        }
        let opening = || game::opening_view(self.loaded.world.terrain(), &self.loaded.spec.source);
        vec![Keyframe { seconds: 0.0, camera: self.camera.unwrap_or_else(opening) }]
    }
}

fn inputs(spec: &WorldSpec, view: &ViewArgs, folder: &[Source]) -> Vec<PathBuf> {
    let mut inputs = Vec::from_iter(view.flight.iter().chain(&view.scene).cloned());
    for source in folder.iter().chain([&spec.source]) {
        let (heights, colors) = source.files();
        inputs.extend(heights.iter().chain(colors).cloned());
    }
    inputs
}

/// The world that the flags name, or the folder's first map that loads.
fn load_first(spec: &WorldSpec, folder: &[Source]) -> Result<LoadedWorld> {
    let load =
        |source: &Source| progress::load(WorldSpec { source: source.clone(), ..spec.clone() });
    let Some((last, others)) = folder.split_last() else { return load(&spec.source) };
    for (index, source) in others.iter().enumerate() {
        match load(source) {
            Err(error) if matches!(error.downcast_ref(), Some(voxelspace::Error::File { .. })) => {
                warn(format_args!("skipped {error}"))
            }
            loaded => {
                // A file that cannot say where it lies may be a tile of this map.
                let options = &spec.options.read;
                let later =
                    folder[index + 1..].iter().filter_map(|it| it.check_headers(options).err());
                let skipped = BTreeSet::from_iter(later.map(|error| format!("skipped {error}")));
                skipped.iter().for_each(warn);
                return loaded;
            }
        }
    }
    load(last)
}

/// The map's bounds in words, if its system is known.
fn coverage(world: &World) -> Option<String> {
    let [west, south, east, north] = world.bounds()?;
    Some(format!("latitudes {south:.4} to {north:.4} and longitudes {west:.4} to {east:.4}"))
}

fn fly_track(track: &Track, path: &Path, world: &World) -> Result<Flight> {
    let path = path.display();
    let covered = coverage(world).with_context(|| {
        format!(
            "{path}: a track needs a map with a known coordinate system; name one of that place"
        )
    })?;
    let (flight, left_out) = track
        .over(world)
        .with_context(|| format!("{path}: the track is outside the map, which covers {covered}"))?;
    if left_out > 0 {
        warn(format_args!(
            "{path}: left out {left_out} of its points, which are outside {covered}"
        ));
    }
    Ok(flight)
}

/// It may be a little off the map, to look in, but not as far as a slip of a sign would put it.
fn camera_at(At { position, yaw_degrees, pitch_degrees }: At, world: &World) -> Result<Camera> {
    let covered = coverage(world).context(
        "--at: this map has no known coordinate system; use --camera, or put its .prj beside it",
    )?;
    let terrain = world.terrain();
    let is_within = |[x, y, _]: [f64; 3], sides: f64| {
        let [width, height] = terrain.extent();
        (x / width - 0.5).abs().max((y / height - 0.5).abs()) <= 0.5 + sides
    };
    let point = world.point_at(position).filter(|&point| is_within(point, 1.0));
    let [x, y, z] = point.with_context(|| {
        format!("--at: that is outside the map, which covers {covered}; give the latitude first")
    })?;
    if !is_within([x, y, z], 0.0) {
        warn(format_args!("--at is outside {covered}, where the map has no ground"));
    } else if let Some(ground) = world.position_of([x, y, terrain.height_at(x, y)])
        && ground.metres > position.metres
    {
        warn(format_args!(
            "--at is under the ground, which is {:.0} m above sea level there",
            ground.metres
        ));
    }
    let yaw_degrees = yaw_degrees + world.north_yaw_degrees(x, y);
    Ok(Camera { pitch_degrees, ..Camera::level(x, y, z, yaw_degrees) })
}
