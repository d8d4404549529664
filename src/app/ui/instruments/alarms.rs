//! The one call that says what the pilot must know at once.

use std::collections::HashMap;

use voxelspace::Terrain;

use crate::{
    canvas::Tone::{self, *},
    game::{
        BOARDING_RANGE, Controls, Event, Floor, Footing, GameLoop, Kind, PAD_PULL_RADII,
        Simulation, Status, Struck, Threat, Verb, Weapon,
    },
};

/// How long each lasts after its cause, so that it can be seen and does not flicker.
const FLASH_SECONDS: f64 = 0.45;
const WARNING_SECONDS: f64 = 0.4;
const NEWS_SECONDS: f64 = 3.0;
const ORDER_SECONDS: f64 = 5.0;
/// Advice that has been on show for this long in all has been learnt.
const ADVICE_SECONDS: f64 = 14.0;
/// From this many paces, it is time to slow down.
const APPROACH_RANGE: f64 = 70.0;
/// Ground that hides less than this many paces is no cover.
const LEAST_COVER: f64 = 2.0;
const CANNON_REACH: f64 = Weapon::CANNON.range * Weapon::OVERSHOOT;

/// A word or two, and what to do about it. Either may be empty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Call(pub &'static str, pub &'static str, pub Tone);

#[derive(Default)]
pub struct Alarms {
    pub call: Option<Call>,
    /// The seconds that each has left.
    hit: f64,
    collision: f64,
    refused_landing: f64,
    alarm: f64,
    glanced: f64,
    short_burst: f64,
    advised_seconds: HashMap<&'static str, f64>,
}

impl Alarms {
    pub fn advance(
        &mut self,
        seconds: f64,
        events: &[Event],
        game: &GameLoop,
        controls: &Controls,
        terrain: &Terrain,
    ) {
        let (simulation, floor) = (&game.simulation, game.simulation.floor(terrain));
        let is_flown = game.has_helicopter() && !game.is_replay();
        let struck =
            |what| events.iter().any(|it| matches!(it, Event::Impact { on, .. } if *on == what));
        let locked = simulation.armament.lock().map(|id| &simulation.field[id]);
        let is_far = locked.is_some_and(|it| {
            it.position.distance(simulation.craft.position) > CANNON_REACH * floor.pace
        });
        for (left, is_raised, full) in [
            (&mut self.hit, struck(Struck::Player), FLASH_SECONDS),
            (
                &mut self.collision,
                is_flown && simulation.would_crash(controls, floor),
                WARNING_SECONDS,
            ),
            (
                &mut self.refused_landing,
                is_flown && simulation.craft.is_refused_landing(controls, floor),
                WARNING_SECONDS,
            ),
            (&mut self.alarm, events.contains(&Event::Alarm), NEWS_SECONDS),
            (&mut self.short_burst, controls.cannon && is_far, WARNING_SECONDS),
            (&mut self.glanced, struck(Struck::Roof), NEWS_SECONDS),
        ] {
            *left = if is_raised { full } else { (*left - seconds).max(0.0) };
        }
        if struck(Struck::Entity) {
            self.glanced = 0.0;
        }
        let advised = &self.advised_seconds;
        let is_new =
            |advice: &str| advised.get(advice).is_none_or(|&seconds| seconds < ADVICE_SECONDS);
        let call = self
            .most_pressing(simulation, floor)
            .or_else(|| lessons(simulation, floor).find(|it| is_new(it.1)));
        self.call = call.map(|Call(words, advice, tone)| {
            Call(words, if is_new(advice) { advice } else { "" }, tone)
        });
        // An order is no advice, and is given every time.
        if let Some(Call(_, advice, _)) = call.filter(|it| it.2 != Plain) {
            *self.advised_seconds.entry(advice).or_default() += seconds;
        }
    }

    /// Leaves a hint of the flash, by which a hit can still be seen.
    pub fn soften_flash(&mut self) {
        self.hit = self.hit.min(FLASH_SECONDS / 4.0);
    }

    pub(super) fn flash_fraction(&self) -> f64 {
        self.hit / FLASH_SECONDS
    }

    fn most_pressing(&self, simulation: &Simulation, floor: Floor) -> Option<Call> {
        let (craft, status) = (&simulation.craft, simulation.status());
        if simulation.sortie.is_some() && status.is_none_or(|it| it.sortie.seconds().is_none()) {
            // A card has the word.
            return None;
        }
        Some(match status.and_then(|status| status.threat) {
            _ if craft.footing == Footing::Wrecked => Call("CRASHED", "", Danger),
            _ if self.collision > 0.0 => Call("PULL UP", "Let go of Shift", Danger),
            Some(Threat::Missile) => Call("MISSILE", "Put ground between you", Danger),
            Some(Threat::Lock) => {
                let cover = simulation.cover_height(craft.position, floor.terrain);
                let advice = match cover {
                    Some(..LEAST_COVER) => "No cover here. Get behind a hill",
                    _ => "F sinks behind the ridge",
                };
                Call("MISSILE LOCK", advice, Danger)
            }
            Some(Threat::Shell) => {
                Call("INCOMING", "A mortar has your place. Move: Z X slide", Danger)
            }
            _ if simulation.is_in_beam() => {
                Call("IN THE BEAM", "Every gun sees you. Get behind a hill", Danger)
            }
            _ if self.short_burst > 0.0 => Call("TOO FAR", "The cannon needs a gold sight", Accent),
            Some(Threat::Gun) => {
                let armed =
                    simulation.field.standing().filter(|it| it.threat() == Some(Threat::Gun));
                let worst = armed.max_by(|a, b| a.alertness.total_cmp(&b.alertness))?;
                let advice = match worst.kind {
                    _ if simulation.armament.rockets_left == Some(0) => {
                        "Take cover, or close in with C"
                    }
                    _ if simulation.armament.lock() == Some(worst.id) => {
                        "Space fires. It takes two rockets"
                    }
                    Kind::Helicopter => "Turn to face it",
                    _ => "Take cover, or keep fast across its line",
                };
                Call(worst.row().name, advice, Danger)
            }
            Some(Threat::Watched) => Call("SPOTTED", "Get out of its sight", Accent),
            _ if craft.turn_back(floor) != 0.0 => Call("TURNING BACK", "The map ends here", Accent),
            _ if self.refused_landing > 0.0 => {
                Call("NO LANDING", "It takes dry, level ground", Accent)
            }
            _ if self.glanced > 0.0 => Call("GLANCED OFF", "It takes a level rocket", Accent),
            _ => return self.mission_call(&status?, simulation, floor),
        })
    }

    fn mission_call(&self, status: &Status, simulation: &Simulation, floor: Floor) -> Option<Call> {
        let (craft, Status { sortie, objective, .. }) = (&simulation.craft, status);
        let range = status.goal.map_or(f64::MAX, |it| floor.paces(it.position, craft.position));
        let lands = status.needs_pad() || objective.verb == Verb::Land;
        let is_whole = simulation.armament.rockets_left
            == sortie.mission.combat.map(|it| it.rockets)
            && (craft.armour == 1.0 || sortie.spare_armour == 0.0);
        Some(match objective.verb {
            _ if sortie.has_overshot => Call("MISSED", "Turn back for the gate", Accent),
            _ if craft.is_on_pad(floor) && !is_whole => Call("REARMING", "", Friendly),
            _ if lands && range < PAD_PULL_RADII * Kind::Pad.row().radius => {
                Call("LAND", "Hold F", Friendly)
            }
            _ if lands && range < APPROACH_RANGE => Call("LAND", "Stop over the pad", Friendly),
            _ if sortie.objective_seconds() < ORDER_SECONDS && !objective.order.is_empty() => {
                Call("", objective.order, Plain)
            }
            Verb::Carry if range < BOARDING_RANGE && craft.footing == Footing::Landed => {
                Call("BOARDING", "", Friendly)
            }
            Verb::Carry if range < BOARDING_RANGE => Call("LAND", "Stop, and hold F", Friendly),
            Verb::Reach { .. } if sortie.held_seconds > 0.0 => {
                Call("HOLD", "Stay by the mast", Friendly)
            }
            Verb::Reach { range: reach, seconds: 1.0.. } if range < 2.0 * reach => {
                Call("CLOSER", "Hover low, right by the mast", Friendly)
            }
            _ if self.alarm > 0.0 => Call("ALARM", "They know where you were", Accent),
            _ if status.is_out_of_rockets => {
                Call("NO ROCKETS", "The pad has more. C fires the cannon", Accent)
            }
            _ if status.needs_repair => Call("ARMOUR LOW", "The pad repairs it", Accent),
            _ if sortie.seconds_left().is_some_and(|seconds| seconds < 30.0) => {
                Call("HURRY", "", Accent)
            }
            _ => return None,
        })
    }
}

/// What a newcomer could learn at this moment.
fn lessons(simulation: &Simulation, floor: Floor) -> impl Iterator<Item = Call> {
    let (craft, field) = (&simulation.craft, &simulation.field);
    let status = simulation
        .status()
        .filter(|it| it.sortie.mission.combat.is_some() && it.sortie.seconds().is_some());
    let paces = |at: glam::DVec3| at.distance(craft.position) / floor.pace;
    // Where the task is not to destroy, a shot would only give the craft away.
    let target = status.and_then(|it| it.goal).filter(|goal| goal.is_target());
    let locked = target.and(simulation.armament.lock()).map(|id| &field[id]);
    let digs = locked.is_some_and(|it| it.row().has_roof);
    let locked = locked.filter(|_| !digs).map(|it| paces(it.position));
    let is_near = target.is_some_and(|it| paces(it.position) < Weapon::ROCKET.range);
    let has_roof = target.is_some_and(|it| it.row().has_roof);
    let lessons = [
        (digs, "Space digs through to it"),
        (
            locked.is_some_and(|range| range < Weapon::CANNON.range),
            "A gold sight is in range of C, the cannon",
        ),
        (locked.is_some(), "Space fires. Guns take two rockets"),
        (is_near && has_roof, "Get level with the bunker, and face it"),
        (is_near && !has_roof, "In range. Face it: R rises to fire, F sinks again"),
        (
            target.is_some() && craft.height(floor) > 7.0 * floor.pace,
            "F sinks. Low and fast builds your multiplier",
        ),
    ];
    lessons.into_iter().filter(move |it| it.0 && status.is_some()).map(|it| Call("", it.1, Quiet))
}
