//! The helicopter's presence: its lamps, its downwash and its smoke. Lengths are in paces.

use glam::{DMat3, DVec2, DVec3, dvec3};
use voxelspace::Camera;

use super::{
    Prop,
    colors::{self, GREEN, RED, WHITE},
    kinds::{DUST, ENGINE_SMOKE, FLAME_OF_HIT, RIPPLE},
    particles::{Kind, Particles},
    scene::Scene,
    smoothstep,
};
use crate::{
    compass::heading,
    game::{
        chase::{PAINT, ROTOR_RADIUS, attitude},
        craft::Craft,
        floor::Floor,
    },
};

/// Places on the model, in rotor radii: to the right, back and up.
const WING_TIP: DVec3 = dvec3(0.42, 0.06, -0.02);
const FIN_TIP: DVec3 = dvec3(0.0, 1.26, 0.42);
const EXHAUST: DVec3 = dvec3(0.19, 0.34, 0.12);
const NOSE: DVec3 = dvec3(0.0, -0.9, -0.15);
/// A lamp here keeps the craft from being a hole in the night.
const FILL_LAMP: DVec3 = dvec3(-0.5, 1.6, 1.0);

/// From the eye to the windscreen.
const CANOPY_DISTANCE: f64 = 0.3;

const SEARCHLIGHT_REACH: f64 = 130.0;
const SEARCHLIGHT_DIP_DEGREES: f64 = 9.0;
/// The downwash is felt from the one height, and fully at the other.
const DOWNWASH_HEIGHTS: [f64; 2] = [7.5, 2.5];
const DOWNWASH_SPEED: f64 = 10.0;
const DOWNWASH_PER_SECOND: f64 = 26.0;
const RINGS_PER_SECOND: f64 = 6.0;
/// They start this far ahead, so that the chase sees them.
const RING_LEAD_SECONDS: f64 = 0.08;
/// From each puff to the next, which spreads them evenly.
const GOLDEN_DEGREES: f64 = 137.5;
const GHOST: colors::Color = [120, 226, 255];
const SAND: colors::Color = [255, 240, 214];
/// Below these fractions of its armour it smokes, and burns.
const SMOKING_ARMOUR: f64 = 0.5;
const BURNING_ARMOUR: f64 = 0.25;

fn place_on(craft: &Craft, part: DVec3, pace: f64) -> DVec3 {
    let [yaw, pitch, roll] = attitude(craft).map(f64::to_radians);
    let turn =
        DMat3::from_rotation_z(yaw) * DMat3::from_rotation_x(-pitch) * DMat3::from_rotation_y(roll);
    craft.position + turn * part * (ROTOR_RADIUS * pace)
}

pub fn show_searchlight(craft: &Craft, scene: &mut Scene) {
    let aim = [craft.yaw_degrees, craft.look_degrees - SEARCHLIGHT_DIP_DEGREES, 0.0];
    let light = ([255, 244, 214], 2.2 * scene.darkness);
    scene.add(Prop::Searchlight, place_on(craft, NOSE, scene.pace), SEARCHLIGHT_REACH, aim, light);
}

/// With the lamp off, eyes that are used to the dark still make out ground that the moon misses.
pub fn show_night_sight(craft: &Craft, scene: &mut Scene) {
    scene.night_light(scene.over(craft.position, 25.0), SEARCHLIGHT_REACH, ([150, 180, 255], 0.4));
}

/// The body, with its navigation lights.
pub fn show(craft: &Craft, scene: &mut Scene) {
    scene.add(Prop::Helicopter, craft.position, ROTOR_RADIUS, attitude(craft), (PAINT, 1.0));
    let (pace, darkness) = (scene.pace, scene.darkness);
    let place = |part| place_on(craft, part, pace);
    scene.glow(place(WING_TIP), 0.11, (GREEN, darkness));
    scene.glow(place(WING_TIP.with_x(-WING_TIP.x)), 0.11, (RED, darkness));
    if scene.flashes(1.3, 0.08) {
        scene.glow(place(FIN_TIP), 0.13, (WHITE, darkness));
    }
    scene.night_light(place(FILL_LAMP), 4.5, ([190, 205, 255], 0.9));
}

/// The frame round the seat. A pose that was asked for has none until the pilot moves.
pub fn show_canopy(craft: &Craft, eye: &Camera, scene: &mut Scene) {
    let angles = [eye.yaw_degrees, eye.pitch_degrees, eye.roll_degrees];
    let tint = (WHITE, smoothstep(1.0, 0.5, craft.parked_fraction));
    scene.add(Prop::Canopy, dvec3(eye.x, eye.y, eye.z), CANOPY_DISTANCE, angles, tint);
}

/// The best run's craft, unless that is in the way of this one.
pub fn show_ghost(ghost: &Craft, craft: &Craft, scene: &mut Scene) {
    if ghost.position.distance(craft.position) > 5.0 * scene.pace {
        // At its true size it would be lost to sight within a second.
        scene.add(
            Prop::Helicopter,
            ghost.position,
            2.0 * ROTOR_RADIUS,
            attitude(ghost),
            (GHOST, 1.0),
        );
    }
}

/// Dust, snow or spray, in a ring that runs outwards.
pub fn wash_down(craft: &Craft, floor: Floor, particles: &mut Particles) {
    let height = craft.height(floor) / floor.pace;
    let force = smoothstep(DOWNWASH_HEIGHTS[0], DOWNWASH_HEIGHTS[1], height)
        * smoothstep(0.05, 0.3, craft.load);
    if force == 0.0 {
        return;
    }
    let velocity = craft.velocity.truncate() / floor.pace;
    for ago in particles.beats(DOWNWASH_PER_SECOND) {
        let outwards = heading((particles.now() - ago) * DOWNWASH_PER_SECOND * GOLDEN_DEGREES);
        let at =
            craft.position.truncate() + (outwards * ROTOR_RADIUS + velocity * 0.1) * floor.pace;
        let (color, looseness) = loose_ground(at, floor);
        let kind = Kind { colors: [color; 2], strength: force * looseness, ..DUST };
        let from = at.extend(floor.height(at) + 0.55 * floor.pace);
        particles.throw(kind, from, (outwards * DOWNWASH_SPEED + velocity).extend(0.0), ago);
    }
    // Over water, rings of foam run out from under it, and fall behind as a wake.
    let under = craft.position.truncate();
    if floor.terrain.is_water_at(under.x, under.y) {
        let ring =
            Kind { seconds: 0.7, strength: 0.8 * force, drag_seconds: 2.0, ..RIPPLE.times(0.4) };
        for ago in particles.beats(RINGS_PER_SECOND) {
            let from = under + velocity * (RING_LEAD_SECONDS - ago) * floor.pace;
            let from = from.extend(floor.height(under) + 0.1 * floor.pace);
            particles.throw(ring, from, 0.8 * velocity.extend(0.0), ago);
        }
    }
}

/// The colour of what the downwash lifts, and how thickly it rises. Grass holds its soil.
pub fn loose_ground(at @ DVec2 { x, y }: DVec2, floor: Floor) -> (colors::Color, f64) {
    if floor.pad_within(1.0, at).is_some() {
        return (SAND, 0.2);
    }
    if floor.terrain.is_water_at(x, y) {
        return (WHITE, 0.5);
    }
    let ground @ [red, green, blue] = floor.terrain.color_at(x, y, floor.pace);
    let snow = smoothstep(140.0, 200.0, blue.into());
    let grass = smoothstep(0.0, 20.0, f64::from(green) - f64::from(red.max(blue)));
    (colors::mix(colors::mix(ground, SAND, 0.8), WHITE, snow), 0.8 - 0.55 * grass)
}

pub fn smoke(craft: &Craft, pace: f64, particles: &mut Particles) {
    // It leaves to one side, and not into the eye that follows.
    let aside = heading(craft.yaw_degrees + 130.0).extend(0.0) * 2.2;
    let (exhaust, velocity) = (place_on(craft, EXHAUST, pace), craft.velocity / pace + aside);
    let flame = Kind { scatter: 0.3, ..FLAME_OF_HIT.times(0.35) };
    for (below, kind) in [(SMOKING_ARMOUR, ENGINE_SMOKE), (BURNING_ARMOUR, flame)] {
        for ago in particles.beats(24.0).filter(|_| craft.armour < below) {
            particles.throw(kind, exhaust - craft.velocity * ago, velocity, ago);
        }
    }
}
