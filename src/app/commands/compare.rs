//! `voxelspace compare`.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use voxelspace::Settings;

use super::{progress::Bar, setup::Setup};
use crate::{
    cli::CompareArgs,
    files::{self, Output},
    flight::{Keyframe, at_time},
    lab::{
        Arithmetic,
        compare::{self, Axis, Difference, PRECISIONS, Pair},
    },
    values::name,
};

pub fn run(args: &CompareArgs) -> Result<()> {
    ensure!(
        (args.view.math, args.between) != (Some(Arithmetic::Soft), Axis::Kernel),
        "--between kernel: soft float has only the plain kernel; give --math fixed or float"
    );
    if let Some(path) = &args.output {
        ensure!(
            !files::is_standard_output(path),
            "--output: the figures go to standard output; name a .png"
        );
        files::check_png_name(path)?;
        compare::check_sheet(args.view.frame_size())?;
    }
    let (setup, sheet) = Setup::after(&args.map, &args.view, 2, |inputs, _| {
        args.output.as_ref().map(|path| Output::create(path, inputs)).transpose()
    })?;
    let settings = setup.settings();
    let poses = setup.poses();
    let mut comparer = Comparer { pair: Pair::new(args.view.frame_size())?, setup };
    if args.sweep {
        return sweep(args, &mut comparer, settings, &poses);
    }

    let bar = Bar::new("Comparing");
    let (total, worst) = comparer.fly(args.between, &settings, &poses, |done| bar.show(done))?;
    drop(bar);
    if let Some(sheet) = sheet {
        comparer.render(args.between, &settings, &worst)?;
        let picture = compare::sheet(&comparer.pair)?;
        sheet.save(|out| files::write_png(out, &picture))?;
    }

    let [a, b] = args.between.sides(&settings).map(|side| compare::describe(&side));
    let mut out = io::stdout();
    if args.json {
        let about = json!({"between": name(args.between), "a": a, "b": b, "frames": poses.len()});
        return Ok(writeln!(out, "{:#}", with_figures(about, &total))?);
    }
    let [ground, identical, max_error, psnr] = total.figures();
    writeln!(out, "A          {a}\nB          {b}\nframes     {}", poses.len())?;
    Ok(writeln!(
        out,
        "identical  {ground} of the ground, {identical} with the sky\nmax error  {max_error}\nPSNR       {psnr}"
    )?)
}

fn sweep(
    args: &CompareArgs,
    comparer: &mut Comparer,
    mut settings: Settings,
    poses: &[Keyframe],
) -> Result<()> {
    let bar = Bar::new("Sweeping");
    let mut rows = Vec::new();
    for bits in PRECISIONS {
        settings.fraction_bits = bits;
        let progress = |done| bar.show((rows.len() as f64 + done) / PRECISIONS.len() as f64);
        let (total, _) = comparer.fly(Axis::Math, &settings, poses, progress)?;
        rows.push((bits, total));
    }
    drop(bar);

    let mut out = io::stdout();
    if args.json {
        let sweep: Vec<_> = rows
            .iter()
            .map(|(bits, total)| with_figures(json!({"fraction_bits": bits}), total))
            .collect();
        let report = with_figures(json!({"frames": poses.len(), "sweep": sweep}), &rows[0].1);
        return Ok(writeln!(out, "{report:#}")?);
    }
    writeln!(out, "fraction bits  identical ground  with sky  max error      PSNR")?;
    for (bits, total) in rows {
        let [ground, identical, max_error, psnr] = total.figures();
        let bits = bits.map_or("full".into(), |bits| bits.to_string());
        writeln!(out, "{bits:>13}  {ground:>16}  {identical:>8}  {max_error:>9}  {psnr:>8}")?;
    }
    Ok(())
}

fn with_figures(mut report: Value, difference: &Difference) -> Value {
    report["ground_identical"] = difference.identical_ground_fraction().into();
    report["identical"] = difference.identical_fraction().into();
    report["max_error"] = difference.max_error.into();
    report["psnr"] = difference.psnr_decibels().into();
    report
}

struct Comparer<'a> {
    setup: Setup<'a>,
    pair: Pair,
}

impl Comparer<'_> {
    fn render(&mut self, axis: Axis, settings: &Settings, pose: &Keyframe) -> Result<Difference> {
        let sides = axis.sides(&at_time(settings, pose.seconds));
        self.pair.render(
            &mut self.setup.renderer,
            self.setup.loaded.world.terrain(),
            &pose.camera,
            &sides,
        )?;
        Ok(self.pair.difference)
    }

    /// The difference over all the poses, and the pose at which it is greatest.
    fn fly(
        &mut self,
        axis: Axis,
        settings: &Settings,
        poses: &[Keyframe],
        progress: impl Fn(f64),
    ) -> Result<(Difference, Keyframe)> {
        let mut total = Difference::default();
        let mut worst = (0.0, poses[0]);
        for (index, pose) in poses.iter().enumerate() {
            progress(index as f64 / poses.len() as f64);
            let difference = self.render(axis, settings, pose)?;
            total += difference;
            if difference.mean_squared_error() > worst.0 {
                worst = (difference.mean_squared_error(), *pose);
            }
        }
        Ok((total, worst.1))
    }
}
