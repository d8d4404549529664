//! A mission under way: its clock, its objectives, and how it ends.

use super::{
    Craft, Event, Floor, Footing, Kind,
    armament::Armament,
    craft::{TICK_SECONDS, TICKS_PER_SECOND},
    field::{Entity, Field, Side, State, Tick},
    mission::{Mission, Objective, Verb},
    score::Score,
};
use crate::{compass::heading, flight::Keyframe};

const TICKS_PER_POSE: u32 = 12;
/// After this, a run's path is no longer kept, so that it cannot grow for ever.
const MOST_TICKS: u32 = 3600 * TICKS_PER_SECOND;
/// On the pad. Armour is in fractions of the whole, and its spares run out.
const TICKS_PER_ROCKET: u32 = 20;
const REPAIR_PER_SECOND: f64 = 0.15;
const SPARE_ARMOUR: f64 = 0.3;
/// What a win earns for each second of fuel that is left, and for a craft that was never hit. No
/// skimming earns more in a second, so it never pays to linger.
const POINTS_PER_SECOND: f64 = 30.0;
const POINTS_FOR_ARMOUR: f64 = 2000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Won(Option<Medal>),
    ShotDown(Kind),
    Crashed,
    /// With what went wrong.
    Failed(&'static str),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sortie {
    pub mission: Mission,
    pub outcome: Option<Outcome>,
    pub score: Score,
    /// All that has been taken, in whole armours, and what the pad can still mend.
    pub damage: f64,
    pub spare_armour: f64,
    /// Whether the autopilot or the free camera has flown any of it. It then counts for nothing.
    pub was_assisted: bool,
    /// Where the craft has been, from the start on.
    pub path: Vec<Keyframe>,
    /// How long the craft has stayed at the place that it must reach.
    pub held_seconds: f64,
    /// Whether it has flown past that place.
    pub has_overshot: bool,
    pub(super) countdown_ticks: u32,
    /// `None` until the clock starts.
    ticks: Option<u32>,
    /// The objective in hand, and the tick on which it began.
    number: usize,
    begun_ticks: u32,
}

impl Sortie {
    pub fn new(mission: Mission, craft: &Craft, field: &mut Field) -> Self {
        let number = mission.objectives.iter().take_while(|it| it.verb == Verb::Protect).count();
        field.send_in(number);
        Self {
            countdown_ticks: (mission.countdown_seconds.unwrap_or(0.0) / TICK_SECONDS).round()
                as u32,
            ticks: mission.countdown_seconds.map(|_| 0),
            mission,
            outcome: None,
            score: Score::default(),
            damage: 0.0,
            spare_armour: SPARE_ARMOUR,
            was_assisted: false,
            path: vec![Keyframe { seconds: 0.0, camera: craft.camera() }],
            held_seconds: 0.0,
            has_overshot: false,
            number,
            begun_ticks: 0,
        }
    }

    /// `None` until the pilot has begun.
    pub fn seconds(&self) -> Option<f64> {
        self.ticks.map(|ticks| f64::from(ticks) * TICK_SECONDS)
    }

    pub fn countdown_seconds(&self) -> f64 {
        f64::from(self.countdown_ticks) * TICK_SECONDS
    }

    pub(super) fn start_clock(&mut self) {
        self.ticks.get_or_insert(0);
    }

    /// The one in hand.
    pub fn objective(&self) -> &Objective {
        &self.mission.objectives[self.number]
    }

    /// Since the objective in hand began.
    pub fn objective_seconds(&self) -> f64 {
        f64::from(self.ticks.unwrap_or(0) - self.begun_ticks) * TICK_SECONDS
    }

    /// Until the objective's time or the fuel runs out.
    pub fn seconds_left(&self) -> Option<f64> {
        let fuel = self.mission.combat?.fuel_seconds - self.seconds().unwrap_or(0.0);
        Some(
            self.objective()
                .most_seconds
                .map_or(fuel, |most| fuel.min(most - self.objective_seconds())),
        )
    }

    /// What the objective in hand still asks the craft to go to.
    pub fn goals<'a>(
        &self,
        field: &'a Field,
    ) -> impl Iterator<Item = &'a Entity> + Clone + use<'a> {
        let &Objective { verb, group, .. } = self.objective();
        let in_turn = if let Verb::Reach { seconds: 0.0, .. } = verb { 1 } else { usize::MAX };
        field.members(group).filter(|entity| entity.is_standing()).take(in_turn)
    }

    /// A craft whose armour is gone is wrecked. The tick's events from `first_event` on are new.
    pub(super) fn tick(
        &mut self,
        field: &mut Field,
        armament: &mut Armament,
        tick: &mut Tick,
        first_event: usize,
    ) -> f64 {
        let mut armour = tick.craft.armour;
        if self.countdown_ticks > 0 {
            self.countdown_ticks -= 1;
            tick.events.extend(
                self.countdown_ticks.is_multiple_of(TICKS_PER_SECOND).then_some(Event::Chime),
            );
            return armour;
        }
        let (Some(ticks), None) = (self.ticks, self.outcome) else { return armour };
        if ticks.is_multiple_of(TICKS_PER_POSE) && (1..MOST_TICKS).contains(&ticks) {
            self.note_pose(tick.craft);
        }
        self.ticks = Some(ticks + 1);
        if let Some(combat) = self.mission.combat {
            self.score.tick(tick.craft, tick.floor);
            for event in &tick.events[first_event..] {
                if let Event::Destroyed { kind, side: Side::Enemy, .. } = event {
                    self.score.award(kind.row().points);
                }
            }
            for &(wound, by) in &tick.wounds {
                self.damage += wound.min(armour);
                armour = (armour - wound).max(0.0);
                self.score.steps *= 1.0 - wound.min(0.5);
                self.outcome = self
                    .outcome
                    .or((armour == 0.0).then(|| by.map_or(Outcome::Crashed, Outcome::ShotDown)));
            }
            if tick.craft.is_on_pad(tick.floor) {
                let mended =
                    (REPAIR_PER_SECOND * TICK_SECONDS).min(self.spare_armour).min(1.0 - armour);
                (armour, self.spare_armour) = (armour + mended, self.spare_armour - mended);
                let loaded = u32::from(ticks.is_multiple_of(TICKS_PER_ROCKET));
                armament.rockets_left =
                    armament.rockets_left.map(|count| combat.rockets.min(count + loaded));
            }
            if tick.craft.footing == Footing::Wrecked {
                self.outcome.get_or_insert(Outcome::Crashed);
            }
        }
        self.outcome = self.outcome.or_else(|| self.failure(field).map(Outcome::Failed));
        if self.outcome.is_none() && self.pursue(field, tick) {
            self.go_on(field, tick);
        }
        if self.outcome.is_some_and(|it| !matches!(it, Outcome::Won(_) | Outcome::Failed(_))) {
            0.0
        } else {
            armour
        }
    }

    fn note_pose(&mut self, craft: &Craft) {
        self.path.push(Keyframe { seconds: self.seconds().unwrap_or(0.0), camera: craft.camera() });
    }

    fn failure(&self, field: &Field) -> Option<&'static str> {
        let has_failed = |objective: &&Objective| {
            let mut members = field.members(objective.group);
            match objective.verb {
                Verb::Stop => members.any(|it| it.is_standing() && field.has_arrived(it)),
                Verb::Carry => members.any(|it| it.state == State::Wrecked),
                Verb::Protect => {
                    2 * members.clone().filter(|it| it.is_standing()).count() <= members.count()
                }
                _ => false,
            }
        };
        let late = self.objective().most_seconds.filter(|&most| self.objective_seconds() > most);
        let failed =
            self.mission.objectives.iter().find(has_failed).or(late.map(|_| self.objective()));
        let is_dry = self.seconds_left().is_some_and(|seconds| seconds < 0.0);
        failed.map(|objective| objective.failure).or(is_dry.then_some("You ran out of fuel"))
    }

    /// Returns whether the objective in hand is met.
    fn pursue(&mut self, field: &mut Field, tick: &mut Tick) -> bool {
        let (craft, Floor { pace, .. }) = (tick.craft, tick.floor);
        let units = |it: &&Entity| it.position.distance(craft.position);
        let goal = self.goals(field).min_by(|a, b| units(a).total_cmp(&units(b))).copied();
        match (self.objective().verb, goal) {
            (Verb::Land, _) => return craft.is_on_pad(tick.floor),
            (Verb::Reach { range, seconds }, Some(goal)) => {
                let way = (craft.position - goal.head(pace)) / pace;
                let is_there = way.length() < range;
                self.held_seconds = if is_there { self.held_seconds + TICK_SECONDS } else { 0.0 };
                let is_past =
                    seconds == 0.0 && way.truncate().dot(heading(goal.yaw_degrees)) > range;
                tick.events.extend((is_past && !self.has_overshot).then_some(Event::MissedGate));
                self.has_overshot = is_past;
                if self.held_seconds > seconds {
                    (field[goal.id].state, self.held_seconds) = (State::Done, 0.0);
                    self.score.award(goal.row().points);
                    tick.events.extend(self.goals(field).next().map(|_| Event::Chime));
                }
            }
            _ => {}
        }
        self.goals(field).next().is_none()
    }

    /// To the next objective, or to the win.
    fn go_on(&mut self, field: &mut Field, tick: &mut Tick) {
        if self.objective().verb == Verb::Carry {
            field.members(self.objective().group).for_each(|it| self.score.award(it.row().points));
        }
        if self.number + 1 < self.mission.objectives.len() {
            (self.number, self.begun_ticks) = (self.number + 1, self.ticks.unwrap_or(0));
            tick.events.push(Event::Chime);
            if field.send_in(self.number) {
                field.raise_alarm(tick);
            }
            return;
        }
        let seconds = self.seconds().unwrap_or(0.0);
        let mut standards = self.mission.standards.iter();
        let met = standards.rfind(|it| seconds <= it.seconds && self.damage <= it.damage);
        self.outcome = Some(Outcome::Won(met.map(|standard| standard.medal)));
        if let Some(combat) = self.mission.combat {
            let unhurt = (1.0 - self.damage).max(0.0);
            self.score.points += (POINTS_PER_SECOND * (combat.fuel_seconds - seconds)
                + POINTS_FOR_ARMOUR * unhurt) as u32;
        }
        self.note_pose(tick.craft);
        field.holds_fire = true;
        tick.events.push(Event::Won);
    }
}
