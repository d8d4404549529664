//! The tick: all that decides a game, at a fixed rate. It takes controls, digs the ground, reports
//! events, and touches no file. So the same controls give the same game, to the bit.

use anyhow::Result;
use voxelspace::{Camera, Error, Terrain};

use super::{
    Controls, Event, Handling, LoadedWorld,
    armament::Armament,
    autopilot::Autopilot,
    craft::{Craft, Footing, TICK_SECONDS},
    field::{Field, Tick},
    floor::Floor,
    helicopter::{Contact, USUAL_CLEARANCE},
    mission::{Orders, Plan},
    sortie::Sortie,
    weapons::Weapon,
};
use crate::{change::Change, compass::heading};

/// Outside combat, a wrecked craft is back after this long, and this many paces before the wreck.
const RESTART_SECONDS: f64 = 1.6;
const RESTART_DISTANCE: f64 = 40.0;
const CRASH_CRATER_PACES: f64 = 6.0;
/// How long before it meets the ground the pilot is warned.
const FORESEEN_SECONDS: f64 = 1.2;

#[derive(Clone, Debug, PartialEq)]
pub struct Simulation {
    /// As the last tick left it, and the one before.
    pub craft: Craft,
    pub(super) previous: Craft,
    pub handling: Handling,
    /// It flies until the pilot steers.
    pub autopilot: Option<Autopilot>,
    pub field: Field,
    pub armament: Armament,
    pub sortie: Option<Sortie>,
    wrecked_seconds: f64,
    /// What has happened, until it is taken.
    pub events: Vec<Event>,
}

impl Simulation {
    /// Free flight.
    pub fn new(camera: &Camera, terrain: &Terrain) -> Self {
        Self::of(Craft {
            parked_fraction: 1.0,
            ..Craft::hovering(camera, Floor::new(terrain, None))
        })
    }

    fn of(craft: Craft) -> Self {
        Self {
            craft,
            previous: craft,
            handling: Handling::Helicopter,
            autopilot: None,
            field: Field::default(),
            armament: Armament::new(&Weapon::ROCKET, None),
            sortie: None,
            wrecked_seconds: 0.0,
            events: Vec::new(),
        }
    }

    /// Makes the ground whole, builds a mission on it, and waits at its start. A world that the
    /// mission does not fit keeps its craters.
    pub fn start(orders: Orders, world: &mut LoadedWorld) -> Result<Self> {
        let edits = Vec::from_iter(world.spec.edits());
        world.apply(Change::Restore)?;
        let plan = orders.plan(world.world.terrain());
        let changes = plan.as_ref().map_or(edits, |plan| plan.changes.clone());
        changes.into_iter().try_for_each(|change| world.apply(change))?;
        let Plan { mission, mut field, craft, .. } = plan?;
        let combat = mission.combat;
        let sortie = Some(Sortie::new(mission, &craft, &mut field));
        let free = Self::of(Craft { is_armoured: combat.is_some(), ..craft });
        let armament =
            combat.map_or(free.armament.clone(), |it| Armament::new(it.rocket, Some(it.rockets)));
        Ok(Self { field, sortie, armament, ..free })
    }

    /// As [`start`](Self::start), with the craters that the flags asked for.
    pub fn start_over_craters(orders: Orders, world: &mut LoadedWorld) -> Result<Self> {
        let craters = world.spec.craters.clone();
        let simulation = Self::start(orders, world)?;
        craters.into_iter().try_for_each(|crater| world.apply(Change::Crater(crater)))?;
        Ok(simulation)
    }

    /// Goes back to free flight, where the craft is.
    pub fn give_up(&mut self) {
        let craft = Craft { armour: 1.0, is_armoured: false, ..self.craft };
        *self =
            Self { handling: self.handling, autopilot: self.autopilot.take(), ..Self::of(craft) };
    }

    /// Whether a mission is on, and not yet over.
    pub fn is_competing(&self) -> bool {
        self.sortie.as_ref().is_some_and(|sortie| sortie.outcome.is_none())
    }

    pub fn floor<'a>(&self, terrain: &'a Terrain) -> Floor<'a> {
        Floor::new(terrain, self.field.pad())
    }

    /// Stops in a pose, or above it if that is in the ground. No mission counts after that.
    pub fn go_to(&mut self, camera: &Camera, terrain: &Terrain) {
        let Craft { armour, is_armoured, is_lamp_on, .. } = self.craft;
        self.put(Craft {
            armour,
            is_armoured,
            is_lamp_on,
            ..Craft::hovering(camera, self.floor(terrain))
        });
        self.sortie.iter_mut().for_each(|sortie| sortie.was_assisted |= sortie.outcome.is_none());
    }

    pub(super) fn put(&mut self, craft: Craft) {
        (self.craft, self.previous, self.wrecked_seconds) = (craft, craft, 0.0);
    }

    pub fn switch_autopilot(&mut self) {
        self.autopilot = self.autopilot.is_none().then(Autopilot::default);
    }

    pub fn tick(&mut self, by_hand: &Controls, world: &mut LoadedWorld) -> Result<(), Error> {
        let floor = self.floor(world.world.terrain());
        let mut autopilot = self.autopilot.take().filter(|_| !by_hand.steers());
        let controls = &autopilot
            .as_mut()
            .map_or(*by_hand, |it| it.controls(self, floor).with_view_of(by_hand));
        let is_free = self.handling == Handling::Free && autopilot.is_none();
        if let Some(sortie) = self.sortie.as_mut().filter(|sortie| sortie.outcome.is_none()) {
            sortie.was_assisted |= is_free || autopilot.is_some();
            if controls.steers() || controls.fire || controls.cannon {
                sortie.start_clock();
            }
        }
        self.autopilot = autopilot;

        let first_event = self.events.len();
        let contact = self.move_craft(controls, is_free, floor);
        let craft = self.craft;
        let tick = &mut Tick {
            floor,
            craft: &craft,
            events: &mut self.events,
            craters: Vec::new(),
            wounds: Vec::new(),
        };
        if let Some(Contact::Touch { damage }) = contact {
            tick.events.push(Event::Touch);
            tick.wounds.extend((damage > 0.0).then_some((damage, None)));
        }
        self.armament.tick(controls, &mut self.field, tick);
        self.field.tick(self.sortie.as_ref().is_some_and(|it| it.seconds().is_some()), tick);
        if let Some(sortie) = &mut self.sortie {
            self.craft.armour = sortie.tick(&mut self.field, &mut self.armament, tick, first_event);
        }
        if self.craft.armour == 0.0 && self.craft.footing != Footing::Wrecked {
            self.craft.wreck();
        }
        if self.craft.footing == Footing::Wrecked && self.wrecked_seconds == 0.0 {
            tick.events.push(Event::Crash(craft.position));
            tick.dig(craft.position, CRASH_CRATER_PACES);
        }
        let craters = std::mem::take(&mut tick.craters);
        self.recover(floor);
        craters.into_iter().try_for_each(|crater| world.apply(Change::Crater(crater)))
    }

    fn move_craft(&mut self, controls: &Controls, is_free: bool, floor: Floor) -> Option<Contact> {
        // A mouse turns the view at once, and so also where it has just been.
        self.craft.look(controls.mouse_degrees.x, controls.mouse_degrees.y);
        self.craft.is_lamp_on = controls.lamp;
        self.previous = self.craft;
        if self.sortie.as_ref().is_some_and(|sortie| sortie.countdown_ticks > 0) {
            return None;
        }
        if is_free && self.craft.footing != Footing::Wrecked {
            self.craft.glide(controls, floor.terrain);
            self.craft.clearance = self.craft.height(floor);
            return None;
        }
        self.craft.fly(controls, floor)
    }

    /// A wreck falls. Outside combat, the craft is then soon back.
    fn recover(&mut self, floor: Floor) {
        if self.craft.footing != Footing::Wrecked {
            return;
        }
        self.wrecked_seconds += TICK_SECONDS;
        self.craft.fall(floor);
        if self.wrecked_seconds > RESTART_SECONDS && !self.craft.is_armoured {
            let Craft { position, yaw_degrees, .. } = self.craft;
            let at = position.truncate() - heading(yaw_degrees) * (RESTART_DISTANCE * floor.pace);
            let z = floor.height(at) + 1.5 * USUAL_CLEARANCE * floor.pace;
            self.put(Craft::hovering(&Camera::level(at.x, at.y, z, yaw_degrees), floor));
        }
    }

    /// Whether holding these controls would wreck or hurt the craft within a moment.
    pub fn would_crash(&self, controls: &Controls, floor: Floor) -> bool {
        let (mut craft, mut ticks) = (self.craft, 0..(FORESEEN_SECONDS / TICK_SECONDS) as u32);
        let is_at_risk = controls.boost && self.handling == Handling::Helicopter;
        is_at_risk && ticks.any(|_| craft.fly(controls, floor).is_some_and(Contact::is_harmful))
    }
}
