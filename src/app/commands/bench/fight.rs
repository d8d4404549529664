//! `bench --sortie`: what a fight adds to a frame.

use std::{
    io::{self, Write},
    time::Instant,
};

use anyhow::{Result, ensure};
use serde_json::json;

use crate::{
    commands::{setup::Setup, sortie_film::SortieFilm},
    flight::at_time,
    game::{Difficulty, MissionKind, Orders, Prop},
};

const MOMENTS: u32 = 360;
const SECONDS_APART: f64 = 0.25;
/// Each frame is drawn this often, and its fastest time counts.
const TRIES: usize = 3;

/// Times the moments of the autopilot's sortie in which a rocket flies or a site is locked, with
/// all their objects and with the helicopter alone.
pub fn run(setup: Setup, wants_json: bool) -> Result<()> {
    let settings = setup.settings();
    let Setup { mut renderer, mut frame, loaded, .. } = setup;
    let mut film = SortieFilm::new(
        Orders::new(MissionKind::Raid, Difficulty::Normal),
        loaded,
        &settings,
        frame.size(),
    )?;
    let (mut frames, mut totals_ms) = (0, [0.0; 2]);
    for moment in 1..=MOMENTS {
        film.advance(SECONDS_APART)?;
        let (camera, fight) = film.shot();
        if !film.is_fighting() {
            continue;
        }
        let own = [Prop::Helicopter, Prop::Searchlight].map(Prop::shape);
        let peace = Vec::from_iter(fight.iter().copied().filter(|it| own.contains(&it.shape)));
        let settings = at_time(&settings, f64::from(moment) * SECONDS_APART);
        let mut least_ms = [f64::INFINITY; 2];
        for (side, objects) in [&peace, &fight].into_iter().enumerate().cycle().take(2 * TRIES) {
            let start = Instant::now();
            renderer.render_with(
                film.world.world.terrain(),
                objects,
                &camera,
                &settings,
                &mut frame,
            )?;
            least_ms[side] = least_ms[side].min(start.elapsed().as_secs_f64() * 1e3);
        }
        totals_ms = [0, 1].map(|side| totals_ms[side] + least_ms[side]);
        frames += 1;
    }
    ensure!(frames > 0, "--sortie: the autopilot met no enemy on this map in time");
    let [peace_ms, fight_ms] = totals_ms.map(|total| total / f64::from(frames));
    let ratio = fight_ms / peace_ms;
    let report = if wants_json {
        let times =
            json!({"frames": frames, "peace_ms": peace_ms, "fight_ms": fight_ms, "ratio": ratio});
        format!("{times:#}")
    } else {
        format!(
            "{frames} frames: {fight_ms:.3} ms in a fight, {peace_ms:.3} in peace, {ratio:.2} times"
        )
    };
    Ok(writeln!(io::stdout(), "{report}")?)
}
