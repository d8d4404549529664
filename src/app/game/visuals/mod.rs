//! All that the game shows in the world. It follows the flight and its events, and changes neither.

mod aircraft;
mod colors;
mod entities;
mod fire;
mod hardware;
mod kinds;
mod look_down;
mod meshes;
mod motion;
mod particles;
mod parts;
mod props;
mod scene;
mod sprites;
#[cfg(test)]
mod tests;
mod villages;
mod wreck;

use std::f64::consts::TAU;

use voxelspace::{Camera, Object, Terrain};

use super::{Craft, Event, Footing, GameLoop, Prop, chase, pace};
use crate::flight::Flight;
use look_down::LookDown;
use motion::Motion;
use particles::Particles;
use scene::Scene;
use wreck::Wreck;

#[derive(Default)]
pub struct Visuals {
    particles: Particles,
    motion: Motion,
    look_down: LookDown,
    /// Of the last crash.
    wreck: Option<Wreck>,
    /// The best run of a race.
    pub ghost: Option<Flight>,
}

impl Visuals {
    pub fn advance(&mut self, seconds: f64, events: &[Event], game: &GameLoop, terrain: &Terrain) {
        let (simulation, craft) = (&game.simulation, &game.craft(terrain));
        let (floor, particles) = (simulation.floor(terrain), &mut self.particles);
        let flown = (game.has_helicopter() && !game.is_replay()).then_some(craft);
        particles.advance(seconds);
        self.motion.advance(seconds, flown, events, floor.pace);
        self.look_down.advance(seconds, events, simulation, floor);
        for &event in events {
            fire::answer(event, craft, floor, particles);
            if let Event::Crash(_) = event {
                self.wreck = Some(Wreck::new(craft));
            }
        }
        fire::lay_trails(&simulation.field.shots, seconds, floor.pace, particles);
        self.wreck.iter_mut().for_each(|wreck| wreck.advance(seconds, craft, floor, particles));
        entities::emit(&simulation.field, craft.position, floor, particles);
        if let Some(craft) = flown.filter(|craft| craft.footing != Footing::Wrecked) {
            aircraft::smoke(craft, floor.pace, particles);
            if craft.parked_fraction < 1.0 {
                aircraft::wash_down(craft, floor, particles);
            }
        }
    }

    pub fn end_jolt(&mut self) {
        self.motion.end_jolt();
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

    pub fn objects(
        &self,
        game: &GameLoop,
        eye: &Camera,
        has_canopy: bool,
        terrain: &Terrain,
    ) -> Vec<Object> {
        let (simulation, craft) = (&game.simulation, &game.craft(terrain));
        let mut scene = Scene::new(eye, self.particles.now(), terrain);
        if game.has_helicopter() && craft.footing != Footing::Wrecked {
            let is_seen = chase::is_clear_of_craft(eye, craft, terrain);
            scene.is_from_cockpit = !is_seen;
            if is_seen {
                aircraft::show(&self.motion.swayed(craft, scene.pace), &mut scene);
            } else if has_canopy {
                aircraft::show_canopy(craft, eye, &mut scene);
            }
            // A pose that was asked for shows the land alone until the pilot moves.
            let is_lamp_on = craft.is_lamp_on || !craft.is_armoured;
            if is_lamp_on && (is_seen || craft.parked_fraction < 1.0) {
                aircraft::show_searchlight(&self.look_down.lowered(craft), &mut scene);
            } else if !is_lamp_on {
                aircraft::show_night_sight(craft, &mut scene);
            }
        }
        entities::show(simulation, simulation.floor(terrain), &mut scene);
        if let Some((ghost, status)) = self.ghost.as_ref().zip(simulation.status()) {
            let pose = ghost.camera_at(status.sortie.seconds().unwrap_or(0.0));
            aircraft::show_ghost(&Craft::new(&pose), craft, &mut scene);
        }
        self.wreck.iter().for_each(|wreck| wreck.show(&mut scene));
        fire::show_shots(&simulation.field.shots, &mut scene);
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
