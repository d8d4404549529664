//! A benchmark's results, as a table or as JSON.

use std::io::{self, Write};

use anyhow::Result;
use serde_json::{Value, json};
use sysinfo::{CpuRefreshKind, RefreshKind, System};
use voxelspace::{Renderer, Settings, Work};

use super::Timing;
use crate::{
    cli::name,
    compare::{Layout, describe},
};

pub struct Mode {
    pub settings: Settings,
    pub timing: Timing,
    pub work: Work,
}

pub struct Report<'a> {
    pub renderer: &'a Renderer,
    pub size: (usize, usize),
    pub frames: usize,
    pub modes: Vec<Mode>,
    /// Writing one colour to the frame, on one thread.
    pub fill: Timing,
    pub textbook: Option<Timing>,
    /// What each view adds to its two frames.
    pub views: Vec<(Layout, Timing)>,
}

impl Report<'_> {
    pub fn print_json(&self) -> Result<()> {
        let timed = |mut row: Value, timing: &Timing| {
            row["mean_ms"] = timing.mean_ms.into();
            row["median_ms"] = timing.median_ms.into();
            row["p99_ms"] = timing.p99_ms.into();
            row
        };
        let mode = |Mode { settings, timing, work }: &Mode| {
            let per_frame = |count: u64| count / self.frames as u64;
            let about = json!({
                "math": name(settings.math),
                "filter": name(settings.filter),
                "kernel": name(settings.kernel),
                "samples": per_frame(work.samples),
                "visited": per_frame(work.visited),
                "visible": per_frame(work.visible),
            });
            timed(about, timing)
        };
        let view =
            |(layout, timing): &(Layout, Timing)| timed(json!({"view": layout.name()}), timing);
        let report = json!({
            "cpu": cpu_name(),
            "simd": self.renderer.simd_level(),
            "threads": self.renderer.threads(),
            "width": self.size.0,
            "height": self.size.1,
            "frames": self.frames,
            "modes": self.modes.iter().map(mode).collect::<Value>(),
            "fill": timed(json!({}), &self.fill),
            "textbook": self.textbook.map(|timing| timed(json!({}), &timing)),
            "views": self.views.iter().map(view).collect::<Value>(),
        });
        Ok(writeln!(io::stdout(), "{report:#}")?)
    }

    pub fn print_table(&self) -> Result<()> {
        let (mut out, (width, height)) = (io::stdout(), self.size);
        let (simd, threads) = (self.renderer.simd_level(), self.renderer.threads());
        writeln!(
            out,
            "{}, {simd}, {threads} thread(s), {width}x{height}, {} frame(s)\n",
            cpu_name(),
            self.frames
        )?;
        let speed = if self.textbook.is_some() { "     speed" } else { "" };
        writeln!(out, "{:<28} mean ms    median       p99   visited   visible{speed}", "")?;
        let mut row = |label: &str, timing: &Timing, rest: String| {
            writeln!(
                out,
                "{label:<26}{:10.3}{:10.3}{:10.3}{rest}",
                timing.mean_ms, timing.median_ms, timing.p99_ms
            )
        };
        for Mode { settings, timing, work } in &self.modes {
            let percent = |count: u64| 100.0 * count as f64 / work.samples.max(1) as f64;
            let speed =
                self.textbook.map(|textbook| format!("{:9.2}x", textbook.mean_ms / timing.mean_ms));
            let rest = format!(
                "{:9.1}%{:9.1}%{}",
                percent(work.visited),
                percent(work.visible),
                speed.unwrap_or_default()
            );
            row(&describe(settings), timing, rest)?;
        }
        if let Some(timing) = &self.textbook {
            row("textbook loop, 1 thread", timing, String::new())?;
        }
        row("writing the frame", &self.fill, String::new())?;
        for (layout, timing) in &self.views {
            row(&format!("{} view adds", layout.name()), timing, String::new())?;
        }
        Ok(())
    }
}

fn cpu_name() -> String {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    system.cpus().first().map_or(std::env::consts::ARCH, |cpu| cpu.brand().trim()).to_owned()
}
