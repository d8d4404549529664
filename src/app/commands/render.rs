//! `voxelspace render`.

use anyhow::{Result, ensure};
use voxelspace::Frame;

use super::{progress::Bar, stage::Stage};
use crate::{
    cli::RenderArgs,
    files::{self, DepthFormat, Film, Output},
    flight::{Flight, at_time},
};

const MOST_VIDEO_FRAMES: f64 = 1e6;

pub fn run(args: &RenderArgs) -> Result<()> {
    if args.view.flight.is_none() {
        files::check_png_name(&args.output)?;
    }
    let mut stage = Stage::new(&args.map, &args.view)?;
    match stage.flight.take() {
        Some(flight) => render_video(args, stage, &flight),
        None => render_frame(args, stage),
    }
}

fn render_frame(args: &RenderArgs, stage: Stage) -> Result<()> {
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

    renderer.render(place.world.terrain(), &camera, &settings, &mut frame)?;
    picture.write(|out| files::write_png(out, &frame))?;
    if let Some((format, file)) = depths {
        file.save(|out| format.write(out, &frame))?;
    }
    picture.finish()
}

fn render_video(args: &RenderArgs, stage: Stage, flight: &Flight) -> Result<()> {
    let settings = at_time(&stage.settings(), flight.start_seconds());
    let fps = f64::from(args.fps);
    settings.check()?;
    // The addend keeps the last frame of a length that rounds to just under it.
    let frame_count = (flight.duration_seconds() * fps + 1e-6).floor() + 1.0;
    ensure!(
        frame_count <= MOST_VIDEO_FRAMES,
        "--flight: {frame_count} frames are more than {MOST_VIDEO_FRAMES}; lower --fps, and check that t is in seconds"
    );

    let inputs = stage.inputs();
    let Stage { mut renderer, frame, place, .. } = stage;
    let bar = Bar::new("Rendering");
    let draw = &mut |number: u64, frame: &mut Frame| {
        let seconds = number as f64 / fps;
        bar.show(number as f64 / frame_count);
        renderer.render(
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
