//! `voxelspace render`.

use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use voxelspace::Frame;

use super::{progress::Bar, setup::Setup, sortie_film::SortieFilm};
use crate::{
    cli::RenderArgs,
    files::{self, DepthFormat, Film, Output, Video},
    flight::{Flight, Keyframe, at_time},
    game::{Controls, GameLoop, Orders, Simulation},
    supersample::Supersampler,
};

const MOST_VIDEO_FRAMES: f64 = 1e6;
const DEMO_POSES_PER_SECOND: f64 = 60.0;

pub fn run(args: &RenderArgs) -> Result<()> {
    let sampler = Supersampler::new(args.view.frame_size(), args.supersample.into())?;
    if args.view.flight.is_none() && args.demo.or(args.view.duration).is_none() {
        render_frame(args, sampler)
    } else {
        render_video(args, sampler)
    }
}

fn fly_demo(setup: &Setup, seconds: f64) -> Result<Flight> {
    // It fires no shot, so the clone stays one with the world.
    let mut world = setup.loaded.clone();
    let mut game =
        GameLoop::new(Simulation::new(&setup.poses()[0].camera, world.world.terrain()), None);
    game.simulation.switch_autopilot();
    let steps = (seconds * DEMO_POSES_PER_SECOND).ceil();
    let pose = |step: u32| {
        let camera = game.camera(world.world.terrain());
        game.advance(seconds / steps, &Controls::default(), &mut world)?;
        Ok(Keyframe { seconds: seconds * f64::from(step) / steps, camera })
    };
    Flight::new((0..=steps as u32).map(pose).collect::<Result<_>>()?)
        .context("--camera: the autopilot cannot start so far out; give a place nearer the map")
}

fn render_frame(args: &RenderArgs, mut sampler: Supersampler) -> Result<()> {
    files::check_png_name(&args.output)?;
    let (mut setup, (picture, depths)) =
        Setup::after(&args.map, &args.view, sampler.samples(), |inputs, _| {
            let picture = Output::create(&args.output, inputs)?;
            let depths = args.depth.as_ref().map(|path| {
                anyhow::Ok((
                    DepthFormat::of(path)?,
                    Output::create(path, inputs).context("--depth")?,
                ))
            });
            Ok((picture, depths.transpose()?))
        })?;
    setup.loaded.show_villages(args.view.wants_villages())?;
    setup.objects.extend(&args.object);
    let settings = setup.settings();
    let (mut camera, mut objects) = (setup.poses()[0].camera, Vec::new());
    if let Some(orders) = args.mission.orders() {
        let film = SortieFilm::new(orders, setup.loaded, &settings, setup.frame.size())?;
        ((camera, objects), setup.loaded) = (film.shot(), film.world);
    }
    objects.extend(&setup.objects);
    let Setup { mut renderer, mut frame, loaded, .. } = setup;
    if depths.is_some() {
        frame = frame.with_depths();
    }

    sampler.render(
        &mut renderer,
        loaded.world.terrain(),
        &loaded.with_villages(&objects, &camera, settings.time_seconds),
        &camera,
        &settings,
        &mut frame,
    )?;
    let mut written = vec![picture.write(|out| files::write_png(out, &frame))?];
    if let Some((format, file)) = depths {
        written.push(file.write(|out| format.write(out, &frame))?);
    }
    files::finish(written)
}

fn render_video(args: &RenderArgs, mut sampler: Supersampler) -> Result<()> {
    let fps = f64::from(args.fps);
    // The addend keeps the last frame of a length that rounds to just under it.
    let frames_in = |seconds: f64| (seconds * fps + 1e-6).floor() + 1.0;
    let count_frames = |seconds: f64| {
        let (flag, remedy) = match args.demo {
            Some(_) => ("--demo", "lower --fps"),
            None => (
                "--flight",
                "give a shorter --duration or a lower --fps, and check that times are in seconds",
            ),
        };
        let count = frames_in(seconds);
        ensure!(
            count <= MOST_VIDEO_FRAMES,
            "{flag}: {count} frames are more than {MOST_VIDEO_FRAMES}; {remedy}"
        );
        Ok(count)
    };
    let (mut setup, video) =
        Setup::after(&args.map, &args.view, sampler.samples(), |inputs, flight_seconds| {
            let most_frames =
                flight_seconds.or(args.demo).map_or(Ok(MOST_VIDEO_FRAMES), count_frames)?;
            Video::create(
                &args.output,
                inputs,
                args.view.frame_size(),
                most_frames as u64,
                args.fps,
            )
        })?;
    setup.loaded.show_villages(args.view.wants_villages())?;
    setup.objects.extend(&args.object);
    if let Some(orders) = args.mission.orders() {
        let most_frames = frames_in(args.demo.unwrap_or_default()) as u64;
        return film_sortie(args, orders, setup, sampler, video, most_frames);
    }
    let mut flight = match setup.flight.take() {
        Some(flight) => flight,
        None => fly_demo(&setup, args.demo.unwrap_or_default())?,
    };
    let frame_count = count_frames(flight.duration_seconds())?;
    let settings = at_time(&setup.settings(), flight.start_seconds());
    let Setup { mut renderer, frame, mut loaded, objects, .. } = setup;
    let bar = Bar::new("Rendering");
    let draw = &mut |number: u64, frame: &mut Frame| {
        let seconds = number as f64 / fps;
        bar.show(number as f64 / frame_count);
        loaded.replay(flight.take_changes(seconds), settings.effects)?;
        let (camera, settings) = (flight.camera_at(seconds), at_time(&settings, seconds));
        let objects = loaded.with_villages(&objects, &camera, settings.time_seconds);
        sampler.render(
            &mut renderer,
            loaded.world.terrain(),
            &objects,
            &camera,
            &settings,
            frame,
        )?;
        Ok(())
    };
    video.write(Film { frame, frame_count: frame_count as u64, fps: args.fps, draw })
}

fn film_sortie(
    args: &RenderArgs,
    orders: Orders,
    setup: Setup,
    mut sampler: Supersampler,
    video: Video,
    most_frames: u64,
) -> Result<()> {
    let (fps, settings) = (f64::from(args.fps), setup.settings());
    let Setup { mut renderer, frame, loaded, objects: given, .. } = setup;
    let mut film = SortieFilm::new(orders, loaded, &settings, frame.size())?;
    let (frame_count, ending) = film.rehearse(most_frames, fps)?;
    let bar = Bar::new("Rendering");
    let draw = &mut |number: u64, frame: &mut Frame| {
        bar.show(number as f64 / frame_count as f64);
        let (camera, mut objects) = film.shot();
        objects.extend(&given);
        let settings = at_time(&settings, number as f64 / fps);
        sampler.render(
            &mut renderer,
            film.world.world.terrain(),
            &film.world.with_villages(&objects, &camera, settings.time_seconds),
            &camera,
            &settings,
            frame,
        )?;
        film.advance(1.0 / fps)
    };
    video.write(Film { frame, frame_count, fps: args.fps, draw })?;
    drop(bar);
    Ok(writeln!(io::stderr(), "{ending}")?)
}
