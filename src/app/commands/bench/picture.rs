//! `bench --window`: the window's whole picture through a sortie, without the window.

use std::{
    io::{self, Write},
    time::{Duration, Instant},
};

use anyhow::Result;
use serde_json::json;
use voxelspace::Columns;

use super::timing::Timing;
use crate::{
    cli::{BenchArgs, MissionArgs, PlayArgs},
    commands::setup::Setup,
    game::{Controls, LONGEST_FRAME_SECONDS},
    ui::Session,
    values::name,
};

const PICTURES: usize = 900;

/// Each time is that of the game's step, its craters, the frame and the HUD.
pub fn run(args: &BenchArgs, setup: Setup) -> Result<()> {
    let Setup { renderer, frame, loaded, .. } = setup;
    let (threads, size @ (width, height)) = (renderer.threads(), frame.size());
    let (map, mut view) = (args.map.clone(), args.view.clone());
    let columns = name(*view.columns.get_or_insert(Columns::All));
    let mission = MissionArgs { sortie: true, ..MissionArgs::default() };
    let play = PlayArgs {
        demo: true,
        mission,
        campaign: None,
        mute: true,
        fullscreen: false,
        record: None,
        map,
        view,
    };
    let mut session = Session::new(&play, renderer, frame, loaded, &[], None, Default::default())?;
    // One picture to warm up.
    session.draw(size)?;
    let time = |_| {
        let start = Instant::now();
        session.advance(Duration::from_secs_f64(LONGEST_FRAME_SECONDS), &Controls::default());
        session.draw(size)?;
        Ok(start.elapsed().as_secs_f64() * 1e3)
    };
    let Timing { mean_ms, median_ms, p99_ms } =
        Timing::from_times((0..PICTURES).map(time).collect::<Result<_>>()?);
    let report = if args.json {
        let report = json!({
            "threads": threads,
            "width": width,
            "height": height,
            "columns": columns,
            "frames": PICTURES,
            "mean_ms": mean_ms,
            "median_ms": median_ms,
            "p99_ms": p99_ms,
        });
        format!("{report:#}")
    } else {
        format!(
            "{threads} thread(s), {width}x{height}, {columns} columns, {PICTURES} pictures: \
             mean {mean_ms:.3} ms, median {median_ms:.3}, p99 {p99_ms:.3}"
        )
    };
    Ok(writeln!(io::stdout(), "{report}")?)
}
