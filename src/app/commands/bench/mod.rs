//! `voxelspace bench`.

mod edits;
mod fight;
mod picture;
mod report;
mod textbook;
mod timing;

use std::hint::black_box;

use anyhow::Result;
use glam::DVec2;
use voxelspace::{Camera, Filter, Kernel, Perspective, Settings, Terrain, Work};

use super::stage::Stage;
use crate::{
    canvas::Canvas,
    cli::BenchArgs,
    compass::heading,
    flight::{Keyframe, at_time},
    lab::{
        Arithmetic,
        compare::{Axis, Comparison, Layout},
    },
};
use edits::EditTimes;
use report::{Contestant, Report};
use textbook::Textbook;
use timing::Timing;

const BUILT_IN_FRAMES: u32 = 120;

pub fn run(args: &BenchArgs) -> Result<()> {
    let stage = Stage::new(&args.map, &args.view)?;
    if args.sortie {
        return fight::run(stage, args.json);
    }
    if args.window {
        return picture::run(args, stage);
    }
    let given = args.view.flight.is_some() || stage.camera.is_some();
    let poses = if given { stage.poses() } else { built_in_flight(stage.place.world.terrain()) };
    let base = stage.settings();
    let Stage { mut renderer, mut frame, place, .. } = stage;
    let terrain = place.world.terrain();

    let mode = |settings| Contestant::Mode(settings, vec![Work::default(); poses.len()]);
    let mut contestants: Vec<_> = selected_modes(args, base).into_iter().map(mode).collect();
    if args.all || args.textbook {
        contestants.push(Contestant::Textbook(Textbook::new(terrain)));
    }
    contestants.push(Contestant::Fill);
    for layout in Layout::ALL.into_iter().filter(|_| args.views) {
        let mut comparison = Box::new(Comparison::new(Axis::Math, frame.size())?);
        comparison.layout = layout;
        contestants.push(Contestant::View(comparison));
    }

    let timings = Timing::race(&mut contestants, &poses, |contestant, index, pose| {
        match contestant {
            Contestant::Mode(settings, work) => {
                work[index] = renderer.render(
                    terrain,
                    &pose.camera,
                    &at_time(settings, pose.seconds),
                    &mut frame,
                )?;
            }
            Contestant::Textbook(textbook) => textbook.draw(&pose.camera, black_box(&mut frame)),
            Contestant::Fill => black_box(frame.pixels_mut()).fill(0xff00_0001 + index as u32),
            Contestant::View(comparison) => {
                comparison.render(&mut renderer, terrain, &pose.camera, &base, &mut frame)?;
                comparison.annotate(&mut Canvas::new(&mut frame), Some(DVec2::splat(0.5)));
                return Ok(comparison.pair.render_ms.iter().sum());
            }
        }
        Ok(0.0)
    })?;
    let results = contestants.into_iter().zip(timings).collect();
    let edits = EditTimes::measure(place.world)?;
    let report = Report {
        renderer: &renderer,
        size: frame.size(),
        columns: base.columns,
        frames: poses.len(),
        results,
        edits,
    };
    if args.json { report.print_json() } else { report.print_table() }
}

fn selected_modes(args: &BenchArgs, mut settings: Settings) -> Vec<Settings> {
    fn chosen<T: Copy>(flag: Option<T>, otherwise: &[T]) -> Vec<T> {
        flag.map_or_else(|| otherwise.to_vec(), |value| vec![value])
    }
    use {Arithmetic::*, Kernel::*, Perspective::*};
    let (kernels, maths, perspectives): (&[_], &[_], &[_]) = match args.all {
        true => (&[Simd, Plain], &[Fixed, Float, Soft], &[Table, Divide]),
        false => (&[Simd], &[Fixed, Float], &[Table]),
    };
    let (kernels, maths) = match args.view.math {
        // Its time means something only beside this one's.
        Some(Soft) => (vec![Plain], vec![Soft, Fixed]),
        math => (chosen(args.view.kernel, kernels), chosen(math, maths)),
    };
    let mut modes = Vec::new();
    for kernel in kernels {
        for math in maths.iter().filter(|&&math| math != Soft || kernel == Plain) {
            for filter in chosen(args.view.filter, &[Filter::Nearest, Filter::Bilinear]) {
                math.apply(&mut settings);
                settings.filter = filter;
                settings.kernel = kernel;
                for perspective in chosen(args.view.perspective, perspectives) {
                    settings.perspective = Some(perspective);
                    modes.push(settings);
                }
            }
        }
    }
    modes
}

/// A level circuit of the map, looking all round twice, from 15 to 65 units over the ground.
fn built_in_flight(terrain: &Terrain) -> Vec<Keyframe> {
    let extent = DVec2::from(terrain.extent());
    let scale = terrain.scale();
    let pose = |number: u32| {
        let degrees = f64::from(number * 360 / BUILT_IN_FRAMES);
        let at = extent * (heading(degrees) * 0.37 + 0.5);
        let clearance = 40.0 + 25.0 * heading(3.0 * degrees).x;
        let camera = Camera::level(
            at.x,
            at.y,
            terrain.height_at(at.x, at.y) + clearance * scale,
            2.0 * degrees,
        );
        Keyframe { seconds: f64::from(number) / 6.0, camera }
    };
    (0..BUILT_IN_FRAMES).map(pose).collect()
}
