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

use super::setup::Setup;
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
use report::{Report, Workload};
use textbook::Textbook;
use timing::Timing;

const BUILT_IN_FRAMES: u32 = 120;

pub fn run(args: &BenchArgs) -> Result<()> {
    let setup = Setup::new(&args.map, &args.view)?;
    if args.sortie {
        return fight::run(setup, args.json);
    }
    if args.window {
        return picture::run(args, setup);
    }
    let given = args.view.flight.is_some() || setup.camera.is_some();
    let poses = if given { setup.poses() } else { built_in_flight(setup.loaded.world.terrain()) };
    let base = setup.settings();
    let Setup { mut renderer, mut frame, loaded, .. } = setup;
    let terrain = loaded.world.terrain();

    let mode = |settings| Workload::Mode(settings, vec![Work::default(); poses.len()]);
    let mut workloads: Vec<_> = selected_modes(args, base).into_iter().map(mode).collect();
    if args.all || args.textbook {
        workloads.push(Workload::Textbook(Textbook::new(terrain)));
    }
    workloads.push(Workload::Fill);
    for layout in Layout::ALL.into_iter().filter(|_| args.views) {
        let mut comparison = Box::new(Comparison::new(Axis::Math, frame.size())?);
        comparison.layout = layout;
        workloads.push(Workload::View(comparison));
    }

    let timings = Timing::interleaved(&mut workloads, &poses, |workload, index, pose| {
        match workload {
            Workload::Mode(settings, work) => {
                work[index] = renderer.render(
                    terrain,
                    &pose.camera,
                    &at_time(settings, pose.seconds),
                    &mut frame,
                )?;
            }
            Workload::Textbook(textbook) => textbook.draw(&pose.camera, black_box(&mut frame)),
            Workload::Fill => black_box(frame.pixels_mut()).fill(0xff00_0001 + index as u32),
            Workload::View(comparison) => {
                comparison.render(&mut renderer, terrain, &pose.camera, &base, &mut frame)?;
                comparison.annotate(&mut Canvas::new(&mut frame), Some(DVec2::splat(0.5)));
                return Ok(comparison.pair.render_ms.iter().sum());
            }
        }
        Ok(0.0)
    })?;
    let results = workloads.into_iter().zip(timings).collect();
    let edits = EditTimes::measure(loaded.world)?;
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
