//! `voxelspace render`.

use anyhow::{Context, Result, ensure};
use voxelspace::Frame;

use super::{progress::Bar, stage::Stage};
use crate::{
    cli::RenderArgs,
    files::{self, DepthFormat, Film, Output},
    flight::{Flight, Keyframe, at_time},
    game::{Controls, Journey},
    supersample::Supersampler,
};

const MOST_VIDEO_FRAMES: f64 = 1e6;
const DEMO_POSES_PER_SECOND: f64 = 60.0;

pub fn run(args: &RenderArgs) -> Result<()> {
    if args.view.flight.is_none() && args.demo.is_none() {
        files::check_png_name(&args.output)?;
    }
    let sampler = Supersampler::new(args.view.frame_size(), args.supersample.into())?;
    let mut stage = Stage::new(&args.map, &args.view)?;
    let demo = args.demo.map(|seconds| fly_demo(&stage, seconds)).transpose()?;
    match demo.or(stage.flight.take()) {
        Some(flight) => render_video(args, stage, sampler, &flight),
        None => render_frame(args, stage, sampler),
    }
}

fn fly_demo(stage: &Stage, seconds: f64) -> Result<Flight> {
    let terrain = stage.place.world.terrain();
    let mut journey = Journey::new(&stage.poses()[0].camera, None, terrain);
    journey.switch_autopilot(terrain);
    let steps = (seconds * DEMO_POSES_PER_SECOND).ceil();
    let pose = |step: u32| {
        let camera = journey.camera(terrain);
        journey.advance(seconds / steps, &Controls::default(), terrain);
        Keyframe { seconds: seconds * f64::from(step) / steps, camera }
    };
    Flight::new((0..=steps as u32).map(pose).collect())
        .context("--camera: the autopilot cannot start so far out; give a place nearer the map")
}

fn render_frame(args: &RenderArgs, stage: Stage, mut sampler: Supersampler) -> Result<()> {
    let inputs = stage.inputs();
    let settings = stage.settings();
    let camera = stage.poses()[0].camera;
    let Stage { mut renderer, mut frame, place, .. } = stage;
    let mut picture = Output::create(&args.output, &inputs)?;
    let mut depths = None;
    if let Some(path) = &args.depth {
        ensure!(
            *path != args.output,
            "--depth: {} is the frame's file; give another",
            path.display()
        );
        depths = Some((DepthFormat::of(path)?, Output::create(path, &inputs)?));
        frame = frame.with_depths();
    }

    sampler.render(&mut renderer, place.world.terrain(), &camera, &settings, &mut frame)?;
    picture.write(|out| files::write_png(out, &frame))?;
    if let Some((format, file)) = depths {
        file.save(|out| format.write(out, &frame))?;
    }
    picture.finish()
}

fn render_video(
    args: &RenderArgs,
    stage: Stage,
    mut sampler: Supersampler,
    flight: &Flight,
) -> Result<()> {
    let settings = at_time(&stage.settings(), flight.start_seconds());
    let fps = f64::from(args.fps);
    settings.check()?;
    // The addend keeps the last frame of a length that rounds to just under it.
    let frame_count = (flight.duration_seconds() * fps + 1e-6).floor() + 1.0;
    ensure!(
        frame_count <= MOST_VIDEO_FRAMES,
        "{}: {frame_count} frames are more than {MOST_VIDEO_FRAMES}; lower --fps, and check that times are in seconds",
        if args.demo.is_some() { "--demo" } else { "--flight" }
    );

    let inputs = stage.inputs();
    let Stage { mut renderer, frame, place, .. } = stage;
    let bar = Bar::new("Rendering");
    let draw = &mut |number: u64, frame: &mut Frame| {
        let seconds = number as f64 / fps;
        bar.show(number as f64 / frame_count);
        sampler.render(
            &mut renderer,
            place.world.terrain(),
            &flight.camera_at(seconds),
            &at_time(&settings, seconds),
            frame,
        )?;
        Ok(())
    };
    let film = Film { frame, frame_count: frame_count as u64, fps: args.fps, draw };
    files::write_video(&args.output, &inputs, film)
}
