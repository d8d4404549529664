//! All that the game shows in the world. It follows the flight and its events, and changes neither.

mod aircraft;
mod bases;
mod colors;
mod fire;
mod kinds;
mod look_down;
mod meshes;
mod motion;
mod particles;
mod props;
mod random;
mod scene;
mod sprites;
#[cfg(test)]
mod tests;
mod wreck;

use std::f64::consts::TAU;

use voxelspace::{Camera, Object, Terrain};

use super::{
    Event, Pilot, chase,
    craft::{Craft, Footing},
    event::Cause,
    pace,
};
use look_down::LookDown;
use motion::Motion;
use particles::Particles;
pub use props::Prop;
use scene::Scene;
use wreck::Wreck;

#[derive(Default)]
pub struct Visuals {
    particles: Particles,
    motion: Motion,
    look_down: LookDown,
    /// Of the last crash.
    wreck: Option<Wreck>,
}

impl Visuals {
    /// `craft` is `None` when no helicopter is flown.
    pub fn advance(
        &mut self,
        seconds: f64,
        events: &[Event],
        (pilot, craft): (&Pilot, Option<&Craft>),
        terrain: &Terrain,
    ) {
        let (floor, particles) = (pilot.floor(terrain), &mut self.particles);
        particles.advance(seconds);
        self.motion.advance(seconds, craft, events, floor.pace);
        self.look_down.advance(seconds, events, pilot, floor);
        for &event in events {
            fire::answer(event, pilot, floor, particles);
            if let Event::Blast { cause: Cause::Crash, .. } = event {
                self.wreck = Some(Wreck::new(&pilot.craft(terrain)));
            }
        }
        fire::lay_trails(pilot, seconds, particles);
        self.wreck.iter_mut().for_each(|wreck| wreck.advance(seconds, floor, particles));
        if let Some(sortie) = pilot.sortie() {
            bases::smoulder(sortie, pilot.craft(terrain).position, floor.pace, particles);
        }
        if let Some(craft) = craft.filter(|craft| craft.footing != Footing::Wrecked) {
            let armour = pilot.sortie().map_or(1.0, |sortie| sortie.armour);
            aircraft::smoke(craft, armour, floor.pace, particles);
            if craft.parked_fraction < 1.0 {
                aircraft::wash_down(craft, floor, particles);
            }
        }
    }

    /// The view from behind, in a picture with this slope to its foot, or else from inside. A wreck
    /// is always seen from outside.
    pub fn eye(&self, craft: &Craft, foot_slope: Option<f64>, terrain: &Terrain) -> Camera {
        let wreck = self.wreck.as_ref().filter(|_| craft.footing == Footing::Wrecked);
        self.motion.jolted(match (wreck, foot_slope) {
            (Some(wreck), _) => {
                let (fallen, zoom) = wreck.to_follow(&self.look_down.lowered(craft));
                chase::eye(&fallen, terrain, foot_slope.unwrap_or(chase::USUAL_FOOT_SLOPE) / zoom)
            }
            (None, Some(slope)) => chase::eye(&self.look_down.lowered(craft), terrain, slope),
            (None, None) => {
                self.motion.cockpit(&self.look_down.lowered_in_seat(craft), pace(terrain))
            }
        })
    }

    /// `craft` is `None` for the free camera.
    pub fn objects(
        &self,
        (pilot, craft): (&Pilot, Option<&Craft>),
        eye: &Camera,
        terrain: &Terrain,
    ) -> Vec<Object> {
        let mut scene = Scene::new(eye, self.particles.now(), terrain);
        if let Some(craft) = craft.filter(|craft| craft.footing != Footing::Wrecked) {
            let is_seen = chase::is_clear_of_craft(eye, craft, terrain);
            scene.is_from_cockpit = !is_seen;
            if is_seen {
                aircraft::show(&self.motion.swayed(craft, scene.pace), &mut scene);
            }
            // A pose that was asked for shows the land alone until the pilot moves.
            if is_seen || craft.parked_fraction < 1.0 {
                aircraft::show_searchlight(&self.look_down.lowered(craft), &mut scene);
            }
        }
        pilot.sortie().into_iter().for_each(|sortie| bases::show(sortie, &mut scene));
        self.wreck.iter().for_each(|wreck| wreck.show(&mut scene));
        fire::show_shots(pilot, &mut scene);
        self.particles.show(&mut scene);
        scene.objects
    }
}

/// From 0 at `from` to 1 at `to`, smoothly.
fn smoothstep(from: f64, to: f64, value: f64) -> f64 {
    let fraction = ((value - from) / (to - from)).clamp(0.0, 1.0);
    fraction * fraction * (3.0 - 2.0 * fraction)
}

/// From −1 to 1.
fn wave(seconds: f64, period_seconds: f64) -> f64 {
    libm::sin(TAU * seconds / period_seconds)
}
