//! A mission's entities, whole or wrecked. Lengths are in paces.

use glam::{DVec2, DVec3};
use voxelspace::Pose;

use super::{
    Prop,
    aircraft::loose_ground,
    colors::{self, AMBER, Color, GREEN, RED, WHITE},
    fire,
    kinds::{DUST, FLAME, FOAM, SIGNAL, WISP},
    particles::{self, Particles},
    scene::Scene,
    smoothstep, wave,
};
use crate::{
    compass::heading,
    game::{
        Entity, Floor, Kind, Simulation,
        field::{Field, State},
        floor::PAD_RADIUS,
        kinds::{Movement, Sensor},
    },
};

/// Farther entities are not shown, and farther ones have no smoke, dust or lamplight.
const SHOWN_RANGE: f64 = 620.0;
const DETAIL_RANGE: f64 = 260.0;
/// Between these distances a model grows by this fraction, or it would be a speck where it is fought.
const GROWING_RANGES: [f64; 2] = [25.0, 130.0];
const GROWTH: f64 = 0.35;
/// Close by, so that one fits the craft.
const PERSON_SIZE: f64 = 0.55;
/// What a model's own colours are multiplied by: on pale ground, and once it has burnt.
const DARK_LIVERY: Color = [132, 146, 128];
const CHARRED: Color = [122, 100, 90];
const LAMPLIGHT: Color = [255, 232, 180];
const ARC_LIGHT: Color = [214, 230, 255];
/// The radius of a searchlight that has the craft, over its distance.
const GLARE: f64 = 0.3;
const NEXT_GATE: Color = [255, 176, 32];
const LATER_GATE: Color = [236, 240, 248];
const GATES_SHOWN: usize = 4;
const PAD_LAMPS: u32 = 8;
/// The beacon comes on between these distances, and is at least this high.
const BEACON_RANGES: [f64; 2] = [20.0, 70.0];
const BEACON_HEIGHT: f64 = 60.0;

/// Smoke from what is hurt, dust and foam from what moves, and each crew's signal.
pub fn emit(field: &Field, craft: DVec3, floor: Floor, particles: &mut Particles) {
    let is_near = |entity: &&Entity| entity.position.distance(craft) < DETAIL_RANGE * floor.pace;
    let leads =
        |entity: &Entity| field.standing().find(|it| it.group == entity.group) == Some(entity);
    for entity in field.entities().iter().filter(is_near) {
        let (row, at) = (entity.row(), entity.position + DVec3::Z * (0.8 * floor.pace));
        let behind = at - heading(entity.yaw_degrees).extend(0.0) * (2.0 * floor.pace);
        let is_moving = entity.velocity != DVec3::ZERO;
        let mut stream = |per_second, kind, at| particles.stream(per_second, kind, at, DVec3::ZERO);
        match (entity.state, row.movement) {
            (State::Active, Movement::Foot(_)) if !is_moving && leads(entity) => {
                stream(4.0, SIGNAL, behind)
            }
            (State::Active, Movement::Water(_)) if is_moving => {
                stream(5.0, FOAM, behind.with_z(at.z - 0.5 * floor.pace))
            }
            (State::Active, Movement::Road(_)) if is_moving => {
                let dust = DUST.colored(loose_ground(at.truncate(), floor).0);
                stream(3.0, particles::Kind { seconds: 1.8, strength: 0.6, ..dust }, behind);
            }
            (State::Wrecked, Movement::Foot(_)) => {}
            // A helicopter burns all the way down.
            (State::Wrecked, _) => {
                stream(if is_moving { 20.0 } else { 3.5 }, FLAME.times(0.45), at);
                stream(if is_moving { 16.0 } else { 1.6 }, WISP, at);
            }
            _ => {}
        }
        if entity.is_standing() && entity.armour < 0.7 * row.armour {
            stream(2.5, WISP.times(0.7), entity.head(floor.pace));
        }
    }
}

pub fn show(simulation: &Simulation, floor: Floor, scene: &mut Scene) {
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
            _ if scene.paces_to(entity.position) > SHOWN_RANGE => {}
            Kind::Mast => show_whole(entity, floor, scene),
            _ if entity.is_standing() => show_whole(entity, floor, scene),
            _ if entity.state == State::Wrecked => show_wreck(entity, floor, scene),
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
    if range < DETAIL_RANGE {
        for lamp in 0..PAD_LAMPS {
            let way = heading(360.0 * (f64::from(lamp) + 0.5) / f64::from(PAD_LAMPS));
            let at = pad + (way * PAD_RADIUS).extend(0.12) * scene.pace;
            scene.glow(at, 0.16 + 0.1 * scene.darkness, (GREEN, 1.0));
        }
        scene.night_light(scene.over(pad, 5.0), 15.0, ([255, 240, 210], 1.1));
    }
}

/// A model in its place, to which other parts can be fixed.
struct Mount {
    pose: Pose,
    size: f64,
    pace: f64,
}

impl Mount {
    /// Wheels lean with the slope, boats rock, and a helicopter tilts the way that it flies.
    fn of(entity: &Entity, floor: Floor, scene: &Scene) -> Self {
        let (at, pace) = (entity.position, floor.pace);
        let fall = |way: DVec2| {
            (floor.height(at.truncate() - way * pace) - floor.height(at.truncate() + way * pace))
                / (2.0 * pace)
        };
        let swell = |period| 0.04 * wave(scene.seconds + entity.armour, period);
        let lean = match entity.row().movement {
            Movement::Road(_) => DVec2::new(fall(DVec2::X), fall(DVec2::Y)),
            Movement::Water(_) => DVec2::new(swell(2.3), swell(3.1)),
            Movement::Air(speed) => 0.4 * entity.velocity.truncate() / (speed * pace),
            _ => DVec2::ZERO,
        };
        let pose = Pose::on_slope(at.into(), entity.yaw_degrees, lean.extend(1.0).into());
        let far = smoothstep(GROWING_RANGES[0], GROWING_RANGES[1], scene.paces_to(at));
        let near = if entity.kind == Kind::Person { PERSON_SIZE } else { 1.0 };
        Self { pose, size: near + (1.0 + GROWTH - near) * far, pace }
    }

    /// A place on the model, with a yaw, a pitch and a roll from the model's.
    fn part(&self, at: [f64; 3], [yaw_degrees, pitch_degrees, roll_degrees]: [f64; 3]) -> Pose {
        let position = at.map(|paces| paces * self.size * self.pace);
        Pose { position, yaw_degrees, pitch_degrees, roll_degrees }.within(self.pose)
    }

    fn point(&self, at: [f64; 3]) -> DVec3 {
        self.part(at, [0.0; 3]).position.into()
    }
}

fn show_whole(entity: &Entity, floor: Floor, scene: &mut Scene) {
    let (row, mount) = (entity.row(), Mount::of(entity, floor, scene));
    let (at, size, is_moving) = (entity.position, mount.size, entity.velocity != DVec3::ZERO);
    let [_, ground, _] = floor.terrain.color_at(at.x, at.y, 60.0 * floor.pace);
    let is_hardware = !matches!(entity.kind, Kind::House | Kind::Person);
    let paleness = smoothstep(125.0, 170.0, ground.into()) * (1.0 - scene.darkness);
    let livery = (colors::mix([255; 3], DARK_LIVERY, f64::from(is_hardware) * paleness), 1.0);
    scene.put(row.body, mount.pose, size, livery);
    let [bearing_degrees, pitch_degrees] = entity.aim_degrees;
    if let Some(turret) = row.turret {
        let pitch_degrees = match turret {
            Prop::Turret => pitch_degrees.clamp(-4.0, 10.0),
            Prop::Launcher => pitch_degrees.max(28.0),
            Prop::Howitzer if entity.is_besieging || row.weapon.is_some() => 50.0,
            Prop::Gun | Prop::Howitzer if !entity.sees_craft => 24.0,
            _ => pitch_degrees,
        };
        let aim = [bearing_degrees - entity.yaw_degrees, pitch_degrees, 0.0];
        scene.put(turret, mount.part([0.0, 0.0, row.height], aim), size, livery);
    }
    match row.movement {
        Movement::Air(_) => {
            let turns = if entity.state == State::Active { 2.3 * scene.seconds } else { 0.0 };
            let hub = mount.part([0.0, 0.0, 1.38], [360.0 * turns, 0.0, 0.0]);
            scene.put(Prop::Rotor, hub, size, (WHITE, 1.0 - turns.min(0.45)));
            scene.put(Prop::Ripple, hub, 2.3 * size, (WHITE, turns.min(0.4)));
        }
        Movement::Water(_) if is_moving => {
            let bow = scene.over(mount.point([0.0, -2.9, 0.0]).with_z(at.z), 0.08);
            scene.put(Prop::Wake, Pose::level(bow.into(), entity.yaw_degrees), 20.0, (WHITE, 1.0));
        }
        Movement::Foot(_) => {
            let swing = wave(scene.seconds + at.x * f64::from(!is_moving), 0.7);
            for side in [-1.0, 1.0] {
                let waving = [0.0, 0.0, side * (40.0 + 28.0 * swing)];
                let angles =
                    if is_moving { [0.0, 180.0 + 50.0 * side * swing, 0.0] } else { waving };
                scene.put(Prop::Arm, mount.part([0.16 * side, 0.0, 0.8], angles), size, livery);
            }
        }
        _ => {}
    }
    show_lamps(entity, &mount, scene);
}

fn show_lamps(entity: &Entity, mount: &Mount, scene: &mut Scene) {
    let (row, night) = (entity.row(), scene.darkness);
    let near = smoothstep(DETAIL_RANGE, 0.8 * DETAIL_RANGE, scene.paces_to(entity.position));
    if let Sensor::Beam(range) = row.sensor {
        let [bearing_degrees, pitch_degrees] = entity.aim_degrees;
        let aim = [bearing_degrees - entity.yaw_degrees, pitch_degrees, 0.0];
        let lens = mount.part([0.0, 0.0, row.height + 0.45], aim);
        scene.put(Prop::Beam, lens, range, (ARC_LIGHT, 0.25 + 0.75 * night));
        scene.put(Prop::Spotlight, lens, 1.25 * range, (ARC_LIGHT, 3.5 * night));
        // From inside, a beam is seen by its glare.
        let glare = 1.3 + GLARE * scene.paces_to(entity.position) * entity.alertness;
        scene.glow(lens.point([0.0, -scene.pace, 0.0]).into(), glare, (WHITE, night));
    }
    match (entity.kind, row.movement) {
        (_, Movement::Road(_) | Movement::Water(_) | Movement::Air(_))
            if entity.state == State::Active =>
        {
            for x in [-0.5, 0.5] {
                scene.glow(mount.point([x, -2.15, 0.7]), 0.3, (LAMPLIGHT, night));
            }
            let lamps = mount.part([0.0, -2.0, 1.6], [0.0, -10.0, 0.0]);
            scene.put(Prop::Searchlight, lamps, 24.0, (LAMPLIGHT, 3.5 * night * near));
        }
        (Kind::Mast, _) => {
            let lamp = match entity.state {
                State::Done => (GREEN, 1.0),
                _ => (RED, scene.flashes(1.4, 0.6).into()),
            };
            scene.glow(mount.point([0.0, 0.0, 9.2]), 0.45, lamp);
            scene.night_light(mount.point([2.0, 2.0, 4.0]), 11.0, (LAMPLIGHT, 1.6 * near));
        }
        (Kind::Tent | Kind::FuelTank | Kind::Bunker, _) => {
            scene.glow(mount.point([0.0, -1.7, 1.4]), 0.25, (LAMPLIGHT, night));
            scene.night_light(mount.point([0.0, -2.5, 4.0]), 17.0, (LAMPLIGHT, 0.9 * near));
        }
        _ => {}
    }
    // One that has found the craft flashes fast.
    if entity.sees_craft && scene.flashes(0.25, 0.6) {
        scene.glow(mount.point([0.0, 0.0, row.height + 1.2]), 0.4, (AMBER, 1.0));
    }
}

/// Its own body, charred and askew, with the turret thrown off beside it.
fn show_wreck(entity: &Entity, floor: Floor, scene: &mut Scene) {
    let (row, mount, burnt) = (entity.row(), Mount::of(entity, floor, scene), (CHARRED, 1.0));
    let is_falling = entity.velocity != DVec3::ZERO;
    let (sunk, angles) = match (row.body, row.movement) {
        (_, Movement::Foot(_)) => (-0.1, [0.0, 90.0, 0.0]),
        (_, Movement::Air(_)) if is_falling => (0.0, [500.0 * scene.seconds, -20.0, 30.0]),
        (_, Movement::Air(_)) => (0.0, [0.0, -6.0, 38.0]),
        (_, Movement::Water(_)) => (0.45, [0.0, 13.0, 24.0]),
        (_, Movement::Road(_)) => (-0.1, [28.0, -4.0, 13.0]),
        (Prop::Tower, _) => (0.3, [0.0, 32.0, 8.0]),
        (Prop::Bunker, _) => (0.1, [0.0, 4.0, 5.0]),
        _ => (0.35 * row.height, [0.0, 11.0, 15.0]),
    };
    scene.put(row.body, mount.part([0.0, 0.0, -sunk], angles), mount.size, burnt);
    let beside = mount.point([2.4, 0.8, 0.0]).truncate();
    let beside = beside.extend(floor.height(beside) + 0.3 * floor.pace);
    let thrown = row.turret.or((row.body == Prop::Gunship && !is_falling).then_some(Prop::Rotor));
    if let Some(part) = thrown {
        scene.add(part, beside, mount.size, [entity.yaw_degrees + 130.0, 12.0, 35.0], burnt);
    }
    if row.movement == Movement::Fixed {
        scene.put(Prop::Ruin, mount.pose, 0.4 * row.radius, (WHITE, 1.0));
    }
    if entity.kind != Kind::Person && scene.paces_to(entity.position) < DETAIL_RANGE {
        fire::show_firelight(entity.position, scene);
    }
}
