//! What the cards say: the welcome, a mission's briefing, and its result.

use super::{
    card::{Row, heading, line, tone_of},
    instruments::minutes,
};
use crate::{
    canvas::Tone::*,
    game::{Kind, Medal, Outcome, Sortie},
};

const AGAIN: &str = "Enter flies again    Esc menu";

pub fn welcome() -> Vec<Row> {
    vec![
        heading("F6 starts the sortie", Plain),
        line("Radars and guns hide in these valleys. Go and find them.", Quiet),
        Row::Rule,
        line("W A S D fly    R F climb, sink    Space fires", Plain),
        line("B nearest or bilinear    O tour of how it works    F3 1992", Quiet),
    ]
}

/// The card of a mission that is about to begin, or is over. `best_seconds` is from before this run.
pub fn of_sortie(sortie: &Sortie, best_seconds: Option<f64>) -> Option<Vec<Row>> {
    let (cause, advice) = match sortie.outcome {
        None => return sortie.seconds().is_none().then(|| briefing(sortie)),
        Some(Outcome::Won(medal)) => return Some(victory(sortie, medal, best_seconds)),
        Some(Outcome::Crashed) => {
            ("Crashed".into(), "With Shift, a slope can be too steep to climb in time.")
        }
        Some(Outcome::Failed(cause)) => (cause.into(), sortie.mission.briefing[1]),
        Some(Outcome::ShotDown(kind)) => (
            format!("Shot down by a {}", kind.row().name),
            match kind {
                Kind::MissileSite => "Only ground breaks a lock. Sink when you hear it.",
                Kind::Helicopter => "It hunts where you were last seen. Face it, and fire first.",
                _ => "Stay under the red mark on ALT, and rise only to fire.",
            },
        ),
    };
    let time = minutes(sortie.seconds().unwrap_or(0.0));
    let figures = format!("{time}    score {}", sortie.score.points);
    Some(vec![
        heading(cause, Danger),
        line(figures, Plain),
        line(advice, Quiet),
        Row::Rule,
        line(AGAIN, Plain),
    ])
}

fn briefing(sortie: &Sortie) -> Vec<Row> {
    let [task, advice] = sortie.mission.briefing;
    let keys = line("W lifts off    R F rise, sink    Space rockets    C cannon", Plain);
    vec![
        heading(sortie.mission.title, Accent),
        line(task, Plain),
        line(advice, Quiet),
        Row::Rule,
        keys,
    ]
}

fn victory(sortie: &Sortie, medal: Option<Medal>, best_seconds: Option<f64>) -> Vec<Row> {
    let (mission, seconds) = (&sortie.mission, sortie.seconds().unwrap_or(0.0));
    let is_combat = mission.combat.is_some();
    let time = |seconds: f64| if is_combat { minutes(seconds) } else { format!("{seconds:.2}") };
    let title = if is_combat { format!("{} won", mission.title) } else { "Finished".into() };
    let medal = medal.filter(|_| !sortie.was_assisted);
    let mut rows = vec![
        medal.map_or(heading(&title, Plain), |it| heading(format!("{title}: {it:?}"), tone_of(it))),
        Row::Score(time(seconds), medal),
    ];
    let figures = format!("{:.0}% damage    score {}", 100.0 * sortie.damage, sortie.score.points);
    rows.extend(is_combat.then(|| line(figures, Plain)));
    rows.push(match best_seconds {
        _ if sortie.was_assisted => {
            line("The autopilot or the free camera flew: it does not count.", Quiet)
        }
        None => line("Your first time, and the one to beat", Friendly),
        Some(best) if seconds < best => {
            line(format!("Your best yet: it was {}", time(best)), Friendly)
        }
        Some(best) => line(format!("Your best is {}", time(best)), Quiet),
    });
    let next = mission.standards.iter().find(|it| Some(it.medal) > medal && !sortie.was_assisted);
    rows.extend(next.map(|next| {
        let damage = format!(", and at most {:.0}% damage", 100.0 * next.damage);
        let damage = if is_combat { &damage } else { " seconds" };
        line(format!("{:?} takes {}{damage}", next.medal, time(next.seconds)), Quiet)
    }));
    rows.extend([Row::Rule, line(AGAIN, Plain)]);
    rows
}
