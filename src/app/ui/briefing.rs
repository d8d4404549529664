//! What the cards say: the welcome, a mission's briefing, and its result.

use super::{
    card::{Row, heading, line, tone_of},
    instruments::minutes,
};
use crate::{
    canvas::Tone::*,
    game::{Kind, Medal, Mission, MissionKind, Outcome, Sortie, Stage, Standard},
};

const AGAIN: &str = "Enter flies again    Esc menu";

/// Of a mission, from before this run.
#[derive(Clone, Copy, Default)]
pub struct Best {
    pub seconds: Option<f64>,
    pub score: Option<u32>,
}

pub fn welcome() -> Vec<Row> {
    vec![
        heading("Y starts the campaign", Plain),
        line("Six missions. Hide behind the ground, and dig through it.", Quiet),
        Row::Rule,
        line("W A S D fly    R F climb, sink    Space fires    F3 1992", Plain),
        line("B nearest or bilinear    M fixed or float    C both    O tour", Quiet),
    ]
}

/// The card of a mission that is about to begin, or is over.
pub fn of_sortie(sortie: &Sortie, best: Best) -> Option<Vec<Row>> {
    let (cause, advice) = match sortie.outcome {
        None => return sortie.seconds().is_none().then(|| briefing(sortie)),
        Some(Outcome::Won(medal)) => return Some(victory(sortie, medal, best)),
        Some(Outcome::Crashed) => {
            ("Crashed".into(), "With Shift, a slope can be too steep to climb in time.")
        }
        Some(Outcome::Failed(cause)) => (cause.into(), sortie.mission.briefing[1]),
        Some(Outcome::ShotDown(kind)) => (
            format!("Shot down by a {}", kind.row().name),
            match kind {
                Kind::MissileSite | Kind::MissileCarrier => {
                    "Only ground breaks a lock. Sink when you hear it."
                }
                Kind::Mortar | Kind::MortarCarrier => {
                    "It shells the place that you fire from. Fire, and move."
                }
                Kind::Helicopter => "It hunts where you were last seen. Face it, and fire first.",
                _ if sortie.mission.orders.kind == MissionKind::Night => {
                    "The map shows the beams. Go in just after one has passed."
                }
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
    let (title, [task, advice]) = (sortie.mission.title, sortie.mission.briefing);
    let number = |stage: Stage| format!("{title}: {} of {}", stage.number + 1, Stage::COUNT);
    let title = sortie.mission.orders.stage.map_or(title.into(), number);
    let flying = line("W A S D fly    R F rise, sink    Z X slide    Shift faster", Plain);
    let firing =
        line("Space rockets    C cannon    V lamp    Tab map, red where they see you", Plain);
    let gold = demand(&sortie.mission, &sortie.mission.standards[2]);
    vec![
        heading(title, Accent),
        line(task, Plain),
        line(advice, Quiet),
        gold,
        Row::Rule,
        flying,
        firing,
    ]
}

fn time(mission: &Mission, seconds: f64) -> String {
    if mission.combat.is_some() { minutes(seconds) } else { format!("{seconds:.2}") }
}

/// What a medal takes.
fn demand(mission: &Mission, standard: &Standard) -> Row {
    let damage = format!(", and at most {:.0}% damage", 100.0 * standard.damage);
    let rest = if mission.combat.is_some() { &damage } else { " seconds" };
    line(format!("{:?} takes {}{rest}", standard.medal, time(mission, standard.seconds)), Quiet)
}

fn victory(sortie: &Sortie, medal: Option<Medal>, best: Best) -> Vec<Row> {
    let (mission, seconds) = (&sortie.mission, sortie.seconds().unwrap_or(0.0));
    let is_combat = mission.combat.is_some();
    let time = |seconds: f64| time(mission, seconds);
    let title = if is_combat { format!("{} won", mission.title) } else { "Finished".into() };
    let medal = medal.filter(|_| !sortie.was_assisted);
    let mut rows = vec![
        medal.map_or(heading(&title, Plain), |it| heading(format!("{title}: {it:?}"), tone_of(it))),
        Row::Score(time(seconds), medal),
    ];
    let beaten =
        best.score.filter(|&score| score < sortie.score.points).map_or("", |_| ", your best");
    let figures =
        format!("{:.0}% damage    score {}{beaten}", 100.0 * sortie.damage, sortie.score.points);
    rows.extend(is_combat.then(|| line(figures, Plain)));
    rows.push(match best.seconds {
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
    rows.extend(next.map(|next| demand(mission, next)));
    let stage = mission.orders.stage.filter(|_| !sortie.was_assisted);
    rows.push(Row::Rule);
    rows.extend(stage.filter(|it| it.is_last()).map(|_| heading("The campaign is won", Accent)));
    rows.push(match stage.map(Stage::next) {
        Some(next) if next.number == 0 => {
            line(format!("Enter starts campaign {}    Esc menu", next.seed), Plain)
        }
        Some(next) => line(format!("Enter for the next: {:?}    Esc menu", next.kind()), Plain),
        None => line(AGAIN, Plain),
    });
    rows
}
