//! Flies any mission by its objectives, with a player's controls and by a player's rules. It comes
//! up behind cover, rises to fire, and sinks again. Lengths are in paces.

mod leg;

use glam::{DVec2, DVec3};

use super::{
    Controls, Craft, Floor, Footing, Simulation, Status, Threat,
    craft::TICK_SECONDS,
    field::{Entity, Id},
    kinds::Movement,
    mission::Verb,
    steering::{self, hover_at},
    weapons::Weapon,
};
use leg::{CLEARANCE, FIRING_RANGE, Leg};

/// It sinks when an enemy is this near to firing, and rises again when all are this calm.
const ALERTNESS: [f64; 2] = [0.75, 0.12];
/// It gives up hiding where that does not work, and a place from which it gets no lock.
const PATIENCE_SECONDS: f64 = 3.0;
/// It stays down for a helicopter that is this near, and closing.
const HUNTED_RANGE: f64 = 240.0;
/// From a lob that has flown this long, it backs off this far.
const LOB_SECONDS: f64 = 0.8;
const BACKING_RANGE: f64 = 16.0;
/// With less armour than this, it has the pad mend what it can.
const LOW_ARMOUR: f64 = 0.55;
/// It waits no longer than a searchlight's turn for its beam to pass.
const LONGEST_WAIT_SECONDS: f64 = 13.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Autopilot {
    /// Flies straight and stays up, to show what cover is worth.
    pub(super) is_reckless: bool,
    seconds: f64,
    leg: Option<Leg>,
    /// For how long it has been sinking out of sight, and waiting for a beam.
    hiding_seconds: Option<f64>,
    waiting_seconds: f64,
    /// Where it was last in cover, and the missile site that has since driven it back there.
    refuge: Option<DVec2>,
    nemesis: Option<Id>,
    is_fleeing: bool,
    /// It stays on the pad until that has done all that it can.
    is_rearming: bool,
}

impl Autopilot {
    pub(super) fn controls(&mut self, simulation: &Simulation, floor: Floor) -> Controls {
        let (craft, field) = (&simulation.craft, &simulation.field);
        self.seconds += TICK_SECONDS;
        let Some(status) = simulation.status() else {
            let is_done = simulation.sortie.is_some() && craft.footing == Footing::Landed;
            return if is_done {
                Controls::default()
            } else {
                steering::cruise(craft, floor, self.seconds)
            };
        };
        let Some(goal) = self.goal(simulation, &status, floor) else { return Controls::default() };
        if status.sortie.mission.combat.is_none() {
            return steering::race(craft, floor, goal.position);
        }
        let has_rockets = simulation.armament.rockets_left != Some(0);
        let reach = if has_rockets { Weapon::ROCKET.range } else { Weapon::CANNON.range };
        // There is no hiding from what flies, or from what is close by its firing place.
        let is_in_place = goal.is_target() && self.leg.as_ref().is_some_and(Leg::is_at_end);
        let near = f64::from(is_in_place) * Weapon::CANNON.range;
        let is_upon_it = |it: &&Entity| {
            let reach = if is_airborne(it) { reach + 15.0 } else { near };
            it.threat() >= Some(Threat::Gun)
                && paces(it.position, craft, floor) < reach
                && !simulation.field.is_doomed(it)
        };
        let units = |it: &&Entity| it.position.distance(craft.position);
        let hunter =
            field.standing().filter(is_upon_it).min_by(|a, b| units(a).total_cmp(&units(b)));
        let over = craft.position.truncate();
        let steering = match (self.retreat(simulation, &status, floor), hunter) {
            (Some(refuge), _) => hover_at(craft, floor, refuge, None, CLEARANCE),
            // Low down in its firing place, it has only that one to fight.
            (_, Some(hunter)) if is_airborne(hunter) && is_in_place && !self.is_reckless => {
                let end = self.leg.as_ref().map_or(over, Leg::end);
                hover_at(craft, floor, end, Some(hunter.position), CLEARANCE)
            }
            (_, Some(hunter)) if status.threat < Some(Threat::Lock) => {
                let climb = f64::from(simulation.armament.lock().is_none() && !is_airborne(hunter));
                hover_at(
                    craft,
                    floor,
                    over,
                    Some(hunter.position),
                    craft.clearance.max(CLEARANCE * floor.pace) / floor.pace + climb,
                )
            }
            _ => self.pursue(goal, simulation, &status, floor),
        };
        // A shot would only wake what has not seen it, and is not in its way.
        let locked = simulation.armament.lock().map(|id| &field[id]);
        let wanted = locked.filter(|it| {
            it.sees_craft
                || goal.is_target() && it.position.distance(goal.position) < 60.0 * floor.pace
        });
        let is_close = |it: &Entity| {
            paces(it.position, craft, floor) < Weapon::CANNON.range && !it.row().has_roof
        };
        Controls { fire: wanted.is_some(), cannon: wanted.is_some_and(is_close), ..steering }
    }

    /// The status's goal, unless the pad or something that guards the goal must come first.
    fn goal<'a>(
        &mut self,
        simulation: &'a Simulation,
        status: &Status<'a>,
        floor: Floor,
    ) -> Option<&'a Entity> {
        let (craft, field, goal) = (&simulation.craft, &simulation.field, status.goal?);
        // A helicopter will come by itself.
        let grounded = status.sortie.goals(field).find(|it| !is_airborne(it));
        let goal = grounded.filter(|_| is_airborne(goal)).unwrap_or(goal);
        let held = self.leg.as_ref().map(|leg| leg.to);
        let guards = |it: &&Entity| {
            let apart = it.position.distance(goal.position) / floor.pace;
            let sees_goal = || {
                apart < field.sight_range(it, craft)
                    && floor.hidden_height(it.head(floor.pace), goal.position.truncate()) < 6.0
            };
            let is_in_way = match status.objective.verb {
                _ if Some(it.id) == self.nemesis => true,
                Verb::Destroy | Verb::Stop if goal.is_besieging || goal.row().has_roof => false,
                Verb::Destroy | Verb::Stop => {
                    it.group == goal.group && (apart < 40.0 || Some(it.id) == held)
                }
                Verb::Carry | Verb::Reach { .. } => it.velocity == DVec3::ZERO && sees_goal(),
                _ => false,
            };
            it.is_target() && it.row().weapon.is_some() && !is_airborne(it) && is_in_way
        };
        let rank = |it: &&Entity| {
            paces(it.position, craft, floor)
                - 60.0 * f64::from(Some(it.id) == held)
                - 500.0 * f64::from(Some(it.id) == self.nemesis)
        };
        let goal = field
            .standing()
            .filter(guards)
            .min_by(|a, b| rank(a).total_cmp(&rank(b)))
            .unwrap_or(goal);

        let rockets = simulation.armament.rockets_left;
        let is_served = rockets == status.sortie.mission.combat.map(|it| it.rockets)
            && (craft.armour >= 1.0 || status.sortie.spare_armour <= 0.0);
        // It does not set out on an objective with few rockets, and too few for it.
        let needed = status
            .sortie
            .goals(field)
            .filter(|it| it.is_target())
            .map(|it| it.armour / Weapon::ROCKET.damage);
        let is_short = status.sortie.objective_seconds() < 1.0
            && f64::from(rockets.unwrap_or(u32::MAX)) < needed.sum::<f64>().min(7.0);
        let is_unarmed =
            is_short || goal.is_target() && rockets == Some(0) && !simulation.field.is_doomed(goal);
        let is_hurt = craft.armour < LOW_ARMOUR
            && status.sortie.spare_armour > 0.1
            && !status.goal?.is_besieging;
        self.is_rearming =
            (self.is_rearming || is_unarmed || is_hurt || status.needs_pad()) && !is_served;
        if self.is_rearming { field.pad_entity() } else { Some(goal) }
    }

    /// Caught in the open by a missile site, it runs back to cover, and goes for that site next.
    fn retreat(&mut self, simulation: &Simulation, status: &Status, floor: Floor) -> Option<DVec2> {
        let (craft, field) = (&simulation.craft, &simulation.field);
        if status.threat < Some(Threat::Lock) {
            self.is_fleeing = false;
            self.refuge = Some(craft.position.truncate() - 0.6 * craft.velocity.truncate());
            return None;
        }
        let is_new = |it: &&Entity| {
            it.threat() == Some(Threat::Lock) && it.alertness > 0.6 && Some(it.id) != self.nemesis
        };
        let is_travelling = self.leg.as_ref().is_some_and(|leg| !leg.is_at_end());
        if let Some(site) =
            field.standing().find(is_new).filter(|_| is_travelling && !self.is_reckless)
        {
            let hides =
                |at: DVec2| floor.hidden_height(site.head(floor.pace), at) > 3.0 * CLEARANCE;
            let has_cover_ahead = self
                .leg
                .iter()
                .flat_map(|leg| leg.ahead(craft, floor))
                .take_while(|it| it.1 < 2.0)
                .any(|it| hides(it.0));
            if !has_cover_ahead {
                (self.nemesis, self.is_fleeing) = (Some(site.id), true);
            }
        }
        let is_there =
            |refuge: &DVec2| refuge.distance(craft.position.truncate()) < 3.0 * floor.pace;
        self.is_fleeing &= !self.refuge.is_some_and(|it| is_there(&it));
        self.refuge.filter(|_| self.is_fleeing)
    }

    fn pursue(
        &mut self,
        goal: &Entity,
        simulation: &Simulation,
        status: &Status,
        floor: Floor,
    ) -> Controls {
        let (craft, is_reckless) = (&simulation.craft, self.is_reckless);
        let is_spent = |leg: &Leg| leg.idle_seconds > PATIENCE_SECONDS;
        let stale = self.leg.take_if(|leg| is_spent(leg) || !leg.leads_to(goal, craft, floor));
        let spent = stale.filter(is_spent).map(|leg| leg.end());
        let leg =
            self.leg.get_or_insert_with(|| Leg::plot(goal, spent, is_reckless, simulation, floor));
        let next = leg.follow(craft, floor);
        let is_there =
            leg.is_at_end() && leg.end().distance(craft.position.truncate()) < 5.0 * floor.pace;

        let armed = simulation.field.standing().filter(|it| it.row().weapon.is_some());
        let alertness = armed.clone().map(|it| it.alertness).fold(0.0, f64::max);
        let is_closing = |it: &Entity| {
            is_airborne(it)
                && paces(it.position, craft, floor) < HUNTED_RANGE
                && it.velocity.dot(craft.position - it.position) > 0.0
        };
        let is_shelled = simulation.field.shots.iter().any(|shot| {
            let heights =
                [CLEARANCE, leg.height].map(|it| floor.height(leg.end()) + it * floor.pace);
            shot.seconds > LOB_SECONDS
                && heights.iter().any(|&z| shot.falls_on(leg.end().extend(z)))
        });
        let must_hide = is_shelled
            || status.threat == Some(Threat::Missile)
            || simulation.field.is_doomed(goal)
            || armed.clone().any(is_closing);
        self.hiding_seconds = match self.hiding_seconds {
            _ if is_reckless => None,
            None => (must_hide || alertness > ALERTNESS[0]).then_some(0.0),
            Some(_) if !must_hide && alertness < ALERTNESS[1] => None,
            Some(seconds) => Some(seconds + TICK_SECONDS),
        };
        // Still seen after that long, it had better fight.
        let is_hiding = self
            .hiding_seconds
            .is_some_and(|it| it < 0.5 * PATIENCE_SECONDS || status.threat < Some(Threat::Gun));

        if !leg.is_at_end() {
            let waits = !is_reckless
                && self.waiting_seconds < LONGEST_WAIT_SECONDS
                && leg.must_wait_for_beam(simulation, floor);
            self.waiting_seconds = (self.waiting_seconds
                + if waits { TICK_SECONDS } else { -0.1 * TICK_SECONDS })
            .max(0.0);
            // It turns to whatever is about to fire on it, and flies on sideways.
            let is_duel = |it: &&Entity| {
                it.alertness > 0.3
                    && it.sees_craft
                    && paces(it.position, craft, floor) < FIRING_RANGE
                    && !simulation.field.is_doomed(it)
            };
            let foe =
                armed.clone().find(is_duel).filter(|_| simulation.armament.rockets_left != Some(0));
            let (next, clearance) = (
                if waits { craft.position.truncate() } else { next },
                CLEARANCE * if is_reckless { 3.0 } else { 1.0 },
            );
            // In the dark it must keep to the time that it has planned for the beams.
            let boost = !is_reckless
                && foe.is_none()
                && simulation.field.darkness < 1.0
                && leg.is_clear_ahead(craft, floor);
            return Controls {
                boost,
                ..hover_at(craft, floor, next, foe.map(|it| it.position), clearance)
            };
        }
        self.waiting_seconds = 0.0;
        if !goal.is_target() {
            let lands = is_there
                && (self.is_rearming || !matches!(status.objective.verb, Verb::Reach { .. }));
            let descent = Controls {
                climb: -f64::from(craft.footing != Footing::Landed),
                ..Controls::default()
            };
            return if lands {
                descent
            } else {
                hover_at(craft, floor, leg.end(), None, CLEARANCE)
            };
        }
        if is_shelled && !is_reckless {
            let back = (leg.end() - goal.position.truncate()).normalize_or_zero();
            let behind = leg.end() + back * (BACKING_RANGE * floor.pace);
            return hover_at(craft, floor, behind, Some(goal.position), CLEARANCE);
        }
        let is_locked = simulation.armament.lock().is_some();
        // A place that hides it from nothing is as bad as one that gives no lock.
        let is_up = craft.clearance > (leg.height - 1.0) * floor.pace && !is_hiding
            || status.threat >= Some(Threat::Gun);
        leg.idle_seconds =
            if is_locked { 0.0 } else { leg.idle_seconds + TICK_SECONDS * f64::from(is_up) };
        let is_facing =
            steering::turn_to(craft, (goal.position - craft.position).truncate()).abs() < 15.0;
        let height = match is_hiding || !is_there || !is_facing {
            true if !is_reckless => CLEARANCE - 1.0,
            _ if is_locked => craft.clearance / floor.pace,
            _ => leg.height + 2.0 * leg.idle_seconds,
        };
        hover_at(craft, floor, leg.end(), Some(goal.position), height)
    }
}

fn paces(to: DVec3, craft: &Craft, floor: Floor) -> f64 {
    to.distance(craft.position) / floor.pace
}

fn is_airborne(entity: &Entity) -> bool {
    matches!(entity.row().movement, Movement::Air(_)) && entity.velocity != DVec3::ZERO
}
