//! `voxelspace compare`.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use voxelspace::Settings;

use super::stage::{self, Bar, Stage};
use crate::{
    cli::{CompareArgs, name},
    compare::{self, Axis, Difference, PRECISIONS, Pair},
    flight::Keyframe,
    output::{self, Output},
};

pub fn run(args: &CompareArgs) -> Result<()> {
    let mut sheet = None;
    if let Some(path) = &args.output {
        ensure!(
            path.as_os_str() != "-",
            "--output: the figures go to standard output; name a .png"
        );
        output::check_png_name(path)?;
        sheet = Some(Output::create(path, &stage::inputs(&args.map, &args.view))?);
    }
    let stage = Stage::new(&args.map, &args.view)?;
    let (settings, poses) = (stage.settings(), stage.poses());
    let mut trial = Trial { pair: Pair::new(args.view.size)?, stage };
    if args.sweep {
        return sweep(args, &mut trial, settings, &poses);
    }

    let bar = Bar::new("Comparing");
    let (total, worst) = trial.fly(args.between, &settings, &poses, |done| bar.show(done))?;
    drop(bar);
    if let Some(sheet) = sheet {
        trial.render(args.between, &settings, &worst)?;
        let picture = compare::sheet(&trial.pair)?;
        sheet.save(|out| output::write_png(out, &picture))?;
    }

    let [a, b] = args.between.sides(&settings).map(|side| compare::describe(&side));
    let mut out = io::stdout();
    if args.json {
        let about = json!({"between": name(args.between), "a": a, "b": b, "frames": poses.len()});
        return Ok(writeln!(out, "{:#}", with_figures(about, &total))?);
    }
    let [identical, max_error, psnr] = total.figures();
    writeln!(out, "A          {a}\nB          {b}\nframes     {}", poses.len())?;
    Ok(writeln!(out, "identical  {identical}\nmax error  {max_error}\nPSNR       {psnr}")?)
}

fn sweep(
    args: &CompareArgs,
    trial: &mut Trial,
    mut settings: Settings,
    poses: &[Keyframe],
) -> Result<()> {
    let (bar, mut rows) = (Bar::new("Sweeping"), Vec::new());
    for bits in PRECISIONS {
        settings.fraction_bits = bits;
        let progress = |done| bar.show((rows.len() as f64 + done) / PRECISIONS.len() as f64);
        let (total, _) = trial.fly(Axis::Math, &settings, poses, progress)?;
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
    writeln!(out, "fraction bits  identical  max error      PSNR")?;
    for (bits, total) in rows {
        let [identical, max_error, psnr] = total.figures();
        let bits = bits.map_or("full".into(), |bits| bits.to_string());
        writeln!(out, "{bits:>13}  {identical:>9}  {max_error:>9}  {psnr:>8}")?;
    }
    Ok(())
}

fn with_figures(mut report: Value, difference: &Difference) -> Value {
    report["identical"] = difference.identical_share().into();
    report["max_error"] = difference.max_error.into();
    report["psnr"] = difference.psnr_decibels().into();
    report
}

struct Trial<'a> {
    stage: Stage<'a>,
    pair: Pair,
}

impl Trial<'_> {
    fn render(&mut self, axis: Axis, settings: &Settings, pose: &Keyframe) -> Result<Difference> {
        let sides = axis.sides(&stage::at_time(settings, pose.seconds));
        self.pair.render(
            &mut self.stage.renderer,
            self.stage.world.terrain(),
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
        let (mut total, mut worst) = (Difference::default(), (0.0, poses[0]));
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
