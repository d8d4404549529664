//! A mission's entities, whole or wrecked. Lengths are in paces.

use glam::DVec3;

use super::{
    Prop,
    colors::{AMBER, Color, GREEN, RED, WHITE},
    fire,
    kinds::COLUMN,
    particles::Particles,
    scene::Scene,
    smoothstep,
};
use crate::{
    compass::heading,
    game::{
        Entity, Kind, Simulation,
        field::{BEAM_DEGREES, Field, State},
        floor::PAD_RADIUS,
        kinds::Sensor,
    },
};

/// Farther sites are not shown, and farther ruins do not burn.
const SHOWN_RANGE: f64 = 620.0;
const BURNING_RANGE: f64 = 300.0;
const NEXT_GATE: Color = [255, 176, 32];
const LATER_GATE: Color = [236, 240, 248];
const GATES_SHOWN: usize = 4;
const PAD_LAMPS: u32 = 8;
/// The beacon comes on between these distances, and is at least this high.
const BEACON_RANGES: [f64; 2] = [20.0, 70.0];
const BEACON_HEIGHT: f64 = 60.0;

pub fn smoulder(field: &Field, craft: DVec3, pace: f64, particles: &mut Particles) {
    let is_near = |entity: &&Entity| entity.position.distance(craft) < BURNING_RANGE * pace;
    for entity in field.entities().iter().filter(is_near) {
        if entity.state == State::Wrecked {
            fire::burn(entity.position + DVec3::Z * pace, 0.6, particles);
        } else if entity.is_standing() && entity.armour < entity.row().armour {
            particles.stream(2.0, COLUMN.times(0.45), entity.head(pace), DVec3::ZERO);
        }
    }
}

pub fn show(simulation: &Simulation, scene: &mut Scene) {
    let goal = simulation.status().and_then(|status| status.goal).map(|goal| goal.id);
    let mut gates = [NEXT_GATE].into_iter().chain([LATER_GATE; GATES_SHOWN - 1]);
    for entity in simulation.field.entities() {
        match entity.kind {
            Kind::Pad => show_pad(entity.position, goal == Some(entity.id), scene),
            Kind::Gate if entity.is_standing() => {
                let Some(color) = gates.next() else { continue };
                let angles = [entity.yaw_degrees, 0.0, 0.0];
                scene.add(Prop::Gate, entity.position, entity.row().radius, angles, (color, 1.0));
            }
            _ if scene.paces_to(entity.position) < SHOWN_RANGE => show_entity(entity, scene),
            _ => {}
        }
    }
}

/// Its beacon brightens to call the craft home.
fn show_pad(pad: DVec3, is_calling: bool, scene: &mut Scene) {
    let range = scene.paces_to(pad);
    scene.add(Prop::Pad, pad, 1.0, [0.0; 3], (WHITE, 1.0));
    let call = if is_calling { 0.9 } else { 0.3 };
    let strength = call * smoothstep(BEACON_RANGES[0], BEACON_RANGES[1], range);
    scene.add(Prop::Beacon, pad, BEACON_HEIGHT + 0.4 * range, [0.0; 3], (GREEN, strength));
    if range < BURNING_RANGE {
        for lamp in 0..PAD_LAMPS {
            let way = heading(360.0 * (f64::from(lamp) + 0.5) / f64::from(PAD_LAMPS));
            let at = pad + (way * PAD_RADIUS).extend(0.12) * scene.pace;
            scene.glow(at, 0.16 + 0.1 * scene.darkness, (GREEN, 1.0));
        }
        scene.night_light(scene.over(pad, 5.0), 15.0, ([255, 240, 210], 1.1));
    }
}

fn show_entity(entity: &Entity, scene: &mut Scene) {
    let (row, livery, facing) = (entity.row(), (RED, 1.0), [entity.yaw_degrees, 0.0, 0.0]);
    if entity.state == State::Wrecked {
        scene.add(Prop::Ruin, entity.position, 0.6, facing, livery);
        fire::show_firelight(entity.position, scene);
    }
    if !entity.is_standing() {
        return;
    }
    let (head, aim) =
        (entity.head(scene.pace), [entity.aim_degrees[0], entity.aim_degrees[1], 0.0]);
    scene.add(row.body, entity.position, 0.7, facing, livery);
    row.turret.into_iter().for_each(|turret| scene.add(turret, head, 0.6, aim, livery));
    if let Sensor::Beam(range) = row.sensor {
        let _ = BEAM_DEGREES;
        scene.add(Prop::Searchlight, head, range, aim, (WHITE, 3.0));
    }
    // One that has found the craft flashes fast.
    if entity.sees_craft && scene.flashes(0.25, 0.6) {
        scene.glow(scene.over(head, 1.5), 0.5, (AMBER, 1.0));
    }
}
