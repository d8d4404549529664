//! Shows the villages, their traffic and their birds. All follows from the eye and the time alone.

mod models;

use std::sync::{LazyLock, OnceLock};

use glam::{DVec2, DVec3};
use voxelspace::{Biome, Camera, Model, Object, Pose, Shape, Terrain};

use super::{Prop, colors::Color, scene::Scene, smoothstep, wave};
use crate::{
    compass::{bearing_degrees, heading},
    game::villages::{Building, Design, Round, Style, Villages, nearest_copy},
};
use models::Detail;

/// Things shrink away between these distances, before the world's next copy is nearer.
const FARTHEST: [f64; 2] = [430.0, 510.0];
/// Only nearer things have windows and shadows, or shed light.
const NEAR: f64 = 170.0;
/// Birds begin to rise at the first distance, and are all up at the second.
const STARTLING: [f64; 2] = [70.0, 30.0];
const FLOCK: u32 = 9;
/// In units a second.
const VAN_SPEED: f64 = 5.0;
const BOAT_SPEED: f64 = 2.0;
const LAMPLIGHT: Color = [255, 190, 104];
const HEADLIGHT: Color = [255, 240, 200];
const LIVERIES: [Color; 3] = [[176, 52, 40], [226, 222, 208], [52, 98, 150]];

static VAN: LazyLock<Model> = LazyLock::new(models::van);
static BOAT: LazyLock<Model> = LazyLock::new(models::boat);
static WING: LazyLock<Model> = LazyLock::new(models::wing);

/// The house that a mission brings.
pub fn house() -> Shape {
    Shape::Model(model(Biome::Alpine, Design::House, Detail::Near))
}

fn model(biome: Biome, design: Design, detail: Detail) -> &'static Model {
    static MODELS: [[[OnceLock<Model>; 4]; 5]; Biome::ALL.len()] =
        [const { [const { [const { OnceLock::new() }; _] }; _] }; _];
    MODELS[biome as usize][design as usize][detail as usize]
        .get_or_init(|| models::building(Style::of(biome), design, detail))
}

struct View<'a> {
    scene: Scene,
    terrain: &'a Terrain,
    eye: DVec3,
}

impl Villages {
    /// All that is near enough to see at a moment.
    pub fn objects(&self, eye: &Camera, seconds: f64, terrain: &Terrain) -> Vec<Object> {
        let mut scene = Scene::new(eye, seconds, terrain);
        scene.pace = 1.0;
        let mut view = View { scene, terrain, eye: DVec3::new(eye.x, eye.y, eye.z) };
        for village in &self.villages {
            village.buildings.iter().for_each(|it| view.show_building(it, self.biome));
            view.show_birds(village.centre);
        }
        self.rounds.iter().enumerate().for_each(|(number, it)| view.show_traveller(it, number));
        view.scene.objects
    }
}

impl View<'_> {
    /// The ground at the nearest copy of a point.
    fn ground(&self, point: DVec2) -> DVec3 {
        let at = nearest_copy(self.terrain, point, self.eye.truncate());
        at.extend(self.terrain.height_at(at.x, at.y))
    }

    fn add(&mut self, model: &'static Model, pose: Pose, size: f64, color: Color) {
        let size =
            size * smoothstep(FARTHEST[1], FARTHEST[0], self.eye.distance(pose.position.into()));
        let object = Object::posed(Shape::Model(model), pose, size as f32, color);
        self.scene.objects.extend((size > 0.0).then_some(object));
    }

    fn show_building(&mut self, building: &Building, biome: Biome) {
        let &Building { design, foot, floor, yaw_degrees, number } = building;
        let ground = self.ground(foot.truncate());
        let range = self.eye.distance(ground);
        if range > FARTHEST[1] {
            return;
        }
        if (ground.z - foot.z).abs() > 0.25 {
            // A crater has taken the ground from under it, or buried it.
            return self.scene.add(
                Prop::Ruin,
                ground,
                0.5,
                [yaw_degrees, 0.0, 0.0],
                ([255; 3], 1.0),
            );
        }
        let is_lit = self.scene.darkness > 0.1 + 0.17 * (number * 3 % 7) as f64;
        let detail = match (range < NEAR, is_lit) {
            (false, _) => Detail::Far,
            (true, false) => Detail::Near,
            (true, true) => Detail::Lit,
        };
        let pose = Pose::level(ground.with_z(floor).into(), yaw_degrees);
        let walls = Style::of(biome).walls[if design == Design::Tower { 0 } else { number % 4 }];
        let size = if matches!(design, Design::Tower | Design::Pier) {
            1.0
        } else {
            [0.8, 0.95, 0.87][number % 3]
        };
        self.add(model(biome, design, detail), pose, size, walls);
        if design != Design::Pier {
            self.add(model(biome, design, Detail::Footing), pose, size, walls);
        }
        if is_lit {
            let porch = pose.point(if design == Design::Pier {
                [0.7, -9.0, 1.1]
            } else {
                [0.0, -2.5, 1.2]
            });
            let strength = smoothstep(FARTHEST[1], NEAR, range);
            // From afar it stands for the windows, so no roof may hide it.
            let (porch, radius) =
                (self.scene.over(porch.into(), range.min(NEAR) / 70.0), 0.1 + 0.007 * range);
            self.scene.add(Prop::Glow, porch, radius, [0.0; 3], (LAMPLIGHT, strength));
            if number % 2 == 0 && range < NEAR {
                let strength = 1.2 * smoothstep(NEAR, 0.8 * NEAR, range);
                self.scene.night_light(porch + DVec3::Z, 10.0, (LAMPLIGHT, strength));
            }
        }
    }

    fn show_traveller(&mut self, round: &Round, number: usize) {
        let speed = if round.is_afloat { BOAT_SPEED } else { VAN_SPEED };
        let units = speed * self.scene.seconds + 20.0 * (number + 1) as f64;
        let at = self.ground(round.at(units));
        let yaw_degrees = bearing_degrees(round.at(units + 2.0) - round.at(units - 2.0));
        let pose = Pose::on_slope(at.into(), yaw_degrees, self.terrain.normal_at(at.x, at.y));
        let model = if round.is_afloat { &BOAT } else { &VAN };
        self.add(model, pose, 1.0, LIVERIES[number % LIVERIES.len()]);
        let range = self.eye.distance(at);
        let strength = self.scene.darkness * smoothstep(FARTHEST[1], NEAR, range);
        let lamps: &[_] = if round.is_afloat {
            &[[0.0, -0.5, 4.2]]
        } else {
            &[[-0.28, -1.1, 0.4], [0.28, -1.1, 0.4]]
        };
        for &lamp in lamps {
            self.scene.add(
                Prop::Glow,
                pose.point(lamp).into(),
                0.2 + 0.003 * range,
                [0.0; 3],
                (HEADLIGHT, strength),
            );
        }
        if !round.is_afloat && range < NEAR {
            let (from, angles) =
                (pose.point([0.0, -0.6, 1.0]), [yaw_degrees, pose.pitch_degrees - 12.0, 0.0]);
            self.scene.add(
                Prop::Searchlight,
                from.into(),
                16.0,
                angles,
                (HEADLIGHT, 3.0 * strength),
            );
        }
    }

    /// They feed in a street, and wheel over it while the eye is near. They sleep by night.
    fn show_birds(&mut self, centre: DVec2) {
        let (home, seconds) = (self.ground(centre), self.scene.seconds);
        let alarm = smoothstep(STARTLING[0], STARTLING[1], self.eye.distance(home));
        for bird in (0..FLOCK).map(f64::from).filter(|_| alarm > 0.0) {
            let lift = smoothstep(0.04 * bird, 1.0, alarm) * (1.0 - self.scene.darkness);
            let bearing = 137.0 * bird + (46.0 - 2.0 * bird) * seconds;
            let over =
                self.ground(centre + heading(bearing) * (1.0 + 0.3 * bird) * (1.0 + 2.0 * lift));
            let position = over
                .with_z(over.z.max(home.z) + lift * (9.0 + 0.7 * bird + wave(seconds + bird, 5.0)));
            let roll_degrees = -10.0 - 35.0 * wave(seconds + 0.13 * bird, 0.36);
            for yaw_degrees in [bearing + 90.0, bearing - 90.0] {
                let pose = Pose { roll_degrees, ..Pose::level(position.into(), yaw_degrees) };
                self.add(&WING, pose, 0.6 * smoothstep(0.0, 0.1, lift), [255; 3]);
            }
        }
    }
}
