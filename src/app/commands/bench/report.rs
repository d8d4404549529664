//! A benchmark's results, as a table or as JSON.

use std::io::{self, Write};

use anyhow::Result;
use clap::ValueEnum;
use serde_json::{Value, json};
use sysinfo::{CpuRefreshKind, RefreshKind, System};
use voxelspace::{Columns, Renderer, Settings, Work};

use super::{
    edits::{EditTimes, RADIUS_UNITS},
    textbook::Textbook,
    timing::Timing,
};
use crate::{
    lab::{
        Arithmetic,
        compare::{Axis, Comparison, describe},
    },
    values::name,
};

/// Something that is timed.
pub enum Workload {
    /// The renderer, with the work of each frame.
    Mode(Settings, Vec<Work>),
    Textbook(Textbook),
    /// Writing one colour to the frame, on one thread.
    Fill,
    /// What a view adds to its two frames.
    View(Box<Comparison>),
}

pub struct Report<'a> {
    pub renderer: &'a Renderer,
    pub size: (usize, usize),
    pub columns: Columns,
    pub frames: usize,
    pub results: Vec<(Workload, Timing)>,
    pub edits: Option<EditTimes>,
}

const LEGEND: &str = "\
mean, median, p99  milliseconds from a pose to its frame, in the fastest pass
visited            samples whose height was read; the rest were proved hidden
visible            samples that rose above all nearer ones";
const SPEED_LEGEND: &str = "speed              the textbook loop's time over the mode's";

/// Two modes that differ along one axis.
struct Ratio {
    sides: [Settings; 2],
    /// B's mean time over A's.
    times: f64,
}

impl Report<'_> {
    fn ratios(&self, axis: Axis) -> Vec<Ratio> {
        let modes = || {
            self.results.iter().filter_map(|(workload, timing)| match workload {
                Workload::Mode(settings, _) => Some((settings, timing.mean_ms)),
                _ => None,
            })
        };
        let ratio = |(settings, b_ms): (&Settings, f64)| {
            let sides = axis.sides(settings);
            let (_, a_ms) = modes().find(|(other, _)| **other == sides[0])?;
            (sides[1] == *settings).then_some(Ratio { sides, times: b_ms / a_ms })
        };
        modes().filter_map(ratio).collect()
    }

    fn print_ratios(&self, out: &mut impl Write) -> io::Result<()> {
        let mut last_heading = "";
        for &axis in Axis::value_variants() {
            for Ratio { sides, times } in self.ratios(axis) {
                let heading = match axis {
                    Axis::Math if sides[1].soft_float => "soft / fixed",
                    Axis::Math => "float / fixed",
                    Axis::Filter => "bilinear / nearest",
                    Axis::Kernel => "plain / simd",
                    Axis::Perspective => "divide / table",
                };
                if std::mem::replace(&mut last_heading, heading) != heading {
                    writeln!(out, "\ntime of {heading}")?;
                }
                let [a, b] = sides.map(|side| describe(&side).replace(',', ""));
                let shared: Vec<_> =
                    a.split(' ').filter(|word| b.split(' ').any(|other| other == *word)).collect();
                writeln!(out, "  {:<24}{times:6.2}", shared.join(" "))?;
            }
        }
        Ok(())
    }

    pub fn print_json(&self) -> Result<()> {
        let mut report = json!({
            "cpu": cpu_name(),
            "simd": self.renderer.simd_level(),
            "threads": self.renderer.threads(),
            "width": self.size.0,
            "height": self.size.1,
            "columns": name(self.columns),
            "frames": self.frames,
        });
        let mut modes = Vec::new();
        let mut views = Vec::new();
        for (workload, timing) in &self.results {
            let timed = |mut row: Value| {
                row["mean_ms"] = timing.mean_ms.into();
                row["median_ms"] = timing.median_ms.into();
                row["p99_ms"] = timing.p99_ms.into();
                row
            };
            match workload {
                Workload::Mode(settings, work) => {
                    let [samples, visited, visible] = mean_counts(work);
                    modes.push(timed(json!({
                        "math": name(Arithmetic::of(settings)),
                        "filter": name(settings.filter),
                        "kernel": name(settings.kernel),
                        "perspective": name(settings.perspective_in_use()),
                        "samples": samples,
                        "visited": visited,
                        "visible": visible,
                    })));
                }
                Workload::Textbook(_) => report["textbook"] = timed(json!({})),
                Workload::Fill => report["fill"] = timed(json!({})),
                Workload::View(comparison) => {
                    views.push(timed(json!({"view": comparison.layout.name()})))
                }
            }
        }
        report["modes"] = modes.into();
        let ratios = Axis::value_variants().iter().flat_map(|&axis| {
            self.ratios(axis).into_iter().map(move |Ratio { sides, times }| {
                let [a, b] = sides.map(|side| describe(&side));
                json!({"between": name(axis), "a": a, "b": b, "b_over_a": times})
            })
        });
        report["ratios"] = ratios.collect();
        report["views"] = views.into();
        report["edit"] = json!(self.edits.as_ref().map(|edits| json!({
            "radius": RADIUS_UNITS,
            "craters": edits.craters,
            "median_ms": edits.median_ms,
            "worst_ms": edits.worst_ms,
        })));
        Ok(writeln!(io::stdout(), "{report:#}")?)
    }

    pub fn print_table(&self) -> Result<()> {
        let mut out = io::stdout();
        let (width, height) = self.size;
        let simd = self.renderer.simd_level();
        let threads = self.renderer.threads();
        writeln!(
            out,
            "{}, {simd}, {threads} thread(s), {width}x{height}, {} columns, {} frame(s)\n",
            cpu_name(),
            name(self.columns),
            self.frames
        )?;
        let textbook = self.results.iter().find(|result| matches!(result.0, Workload::Textbook(_)));
        let speed = if textbook.is_some() { "     speed" } else { "" };
        writeln!(out, "{:<32} mean ms    median       p99   visited   visible{speed}", "")?;
        for (workload, Timing { mean_ms, median_ms, p99_ms }) in &self.results {
            let label = match workload {
                Workload::Mode(settings, _) => describe(settings),
                Workload::Textbook(_) => "textbook loop, 1 thread".into(),
                Workload::Fill => "writing the frame".into(),
                Workload::View(comparison) => format!("{} view adds", comparison.layout.name()),
            };
            write!(out, "{label:<30}{mean_ms:10.3}{median_ms:10.3}{p99_ms:10.3}")?;
            if let Workload::Mode(_, work) = workload {
                let [samples, visited, visible] = mean_counts(work).map(|count| count as f64);
                write!(
                    out,
                    "{:9.1}%{:9.1}%",
                    100.0 * visited / samples.max(1.0),
                    100.0 * visible / samples.max(1.0)
                )?;
                if let Some((_, textbook)) = textbook {
                    write!(out, "{:9.2}x", textbook.mean_ms / mean_ms)?;
                }
            }
            writeln!(out)?;
        }
        writeln!(out, "\n{LEGEND}")?;
        if textbook.is_some() {
            writeln!(out, "{SPEED_LEGEND}")?;
        }
        self.print_ratios(&mut out)?;
        if let Some(EditTimes { craters, median_ms, worst_ms }) = self.edits {
            writeln!(
                out,
                "\nms to dig a crater of radius {RADIUS_UNITS}, of {craters} on dry ground"
            )?;
            writeln!(out, "  {:<22}{median_ms:8.2}\n  {:<22}{worst_ms:8.2}", "median", "worst")?;
        }
        Ok(())
    }
}

/// The samples of a mean frame: all, visited and visible.
fn mean_counts(frames: &[Work]) -> [u64; 3] {
    let mut total = Work::default();
    frames.iter().for_each(|&work| total += work);
    [total.samples, total.visited, total.visible].map(|count| count / frames.len() as u64)
}

fn cpu_name() -> String {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    system.cpus().first().map_or(std::env::consts::ARCH, |cpu| cpu.brand().trim()).to_owned()
}
