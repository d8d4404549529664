//! What the cards say: the welcome, the sortie's briefing, and the results.

use super::{
    card::{Row, heading, line, tone_of},
    instruments::minutes,
};
use crate::{
    canvas::Tone::*,
    game::{Finish, Journey, Kind, Medal, Outcome, Sortie, Trial},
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

/// The card of a game that is about to begin, or is over.
pub fn of_game(journey: &Journey) -> Option<Vec<Row>> {
    if let Some(trial) = journey.pilot.trial() {
        return Some(trial_result(trial, trial.result?));
    }
    let sortie = journey.pilot.sortie()?;
    match sortie.outcome {
        None => sortie.seconds().is_none().then(|| briefing(sortie)),
        Some(Outcome::Won(finish)) => Some(victory(sortie, finish)),
        Some(Outcome::Crashed) => {
            Some(defeat(sortie, "Crashed", "Only with Shift can the ground wreck you."))
        }
        Some(Outcome::ShotDown) => {
            Some(defeat(sortie, "Shot down", "Stay low, and slide with Z X when a gun aims."))
        }
    }
}

fn briefing(sortie: &Sortie) -> Vec<Row> {
    let [radars, guns] = [(Kind::Radar, "radar"), (Kind::Gun, "gun")].map(|(kind, name)| {
        match sortie.standing().filter(|site| site.kind == kind).count() {
            1 => format!("the {name}"),
            count => format!("{count} {name}s"),
        }
    });
    vec![
        heading("Stay low, behind ridges", Accent),
        line(format!("Destroy {radars} and {guns}, then land here again."), Plain),
        line("The arrow leads along the valleys. The pad repairs you.", Quiet),
        line("Above the red mark on ALT, radars guide the guns to you.", Quiet),
        Row::Rule,
        line("W lifts off    Z X slide    Space fires", Plain),
    ]
}

fn defeat(sortie: &Sortie, cause: &str, advice: &str) -> Vec<Row> {
    let all = sortie.defences.sites.len();
    let destroyed = all - sortie.standing().count();
    let time = minutes(sortie.seconds().unwrap_or(0.0));
    vec![
        heading(cause, Danger),
        line(format!("{destroyed} of {all} sites destroyed, in {time}"), Plain),
        line(advice, Quiet),
        Row::Rule,
        line(AGAIN, Plain),
    ]
}

fn victory(sortie: &Sortie, finish: Finish) -> Vec<Row> {
    let next = sortie.medals.iter().find(|it| Some(it.0) > finish.medal);
    let needs = next.map(|&(medal, seconds, damage)| {
        (medal, format!("{}, and at most {:.0}% damage", minutes(seconds), 100.0 * damage))
    });
    let mut rows = result("Sortie won", finish, minutes, needs);
    rows.insert(2, line(format!("{:.0}% damage", 100.0 * sortie.damage), Plain));
    rows
}

fn trial_result(trial: &Trial, finish: Finish) -> Vec<Row> {
    let next = trial.medals.iter().find(|it| Some(it.0) > finish.medal);
    let needs = next.map(|&(medal, seconds)| (medal, format!("{seconds:.0} seconds")));
    result("Finished", finish, |seconds| format!("{seconds:.2}"), needs)
}

/// `needs` is the next medal, and what it takes.
fn result(
    title: &str,
    finish: Finish,
    time: fn(f64) -> String,
    needs: Option<(Medal, String)>,
) -> Vec<Row> {
    let standing = match finish.best_before_seconds {
        _ if finish.was_assisted => {
            line("The autopilot or the free camera flew: it does not count.", Quiet)
        }
        None => line("Your first time, and the one to beat", Friendly),
        Some(best) if finish.is_best() => {
            line(format!("Your best yet: it was {}", time(best)), Friendly)
        }
        Some(best) => line(format!("Your best is {}", time(best)), Quiet),
    };
    let title = match finish.medal {
        Some(medal) => heading(format!("{title}: {medal:?}"), tone_of(medal)),
        None => heading(title, Plain),
    };
    let mut rows = vec![title, Row::Score(time(finish.seconds), finish.medal), standing];
    let needs = needs.filter(|_| !finish.was_assisted);
    rows.extend(needs.map(|(medal, needs)| line(format!("{medal:?} takes {needs}"), Quiet)));
    rows.extend([Row::Rule, line(AGAIN, Plain)]);
    rows
}
