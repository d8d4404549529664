//! The helicopter's wreck, which falls from where the craft was lost, and burns. Lengths are in paces.

use glam::DVec3;

use super::{
    Prop, fire,
    kinds::{FIRELIGHT, FLAME, PALL},
    particles::{Kind, Particles},
    scene::Scene,
    smoothstep,
};
use crate::game::{
    chase::{PAINT, ROTOR_RADIUS},
    craft::Craft,
    craft::Footing,
    floor::Floor,
};

/// It bursts again if it meets the ground at this speed.
const BURSTING_SPEED: f64 = 10.0;
const SPIN_DEGREES_PER_SECOND: f64 = 260.0;
/// Against a site's.
const FIRE_SIZE: f64 = 0.19;
/// The eye draws back in this time, to so many times its distance, and looks down.
const RETREAT_SECONDS: f64 = 0.5;
const RETREAT_ZOOM: f64 = 1.7;
const RETREAT_LOOK_DEGREES: f64 = -48.0;

pub struct Wreck {
    position: DVec3,
    seconds: f64,
    falling_speed: f64,
    yaw_degrees: f64,
}

impl Wreck {
    pub fn new(craft: &Craft) -> Self {
        let yaw_degrees = craft.yaw_degrees + 50.0;
        Self { position: craft.position, seconds: 0.0, falling_speed: 0.0, yaw_degrees }
    }

    pub fn advance(
        &mut self,
        seconds: f64,
        craft: &Craft,
        floor: Floor,
        particles: &mut Particles,
    ) {
        self.seconds += seconds;
        // A craft that is back in the air leaves its wreck behind.
        let is_lost = craft.footing == Footing::Wrecked;
        self.position = if is_lost { craft.position } else { self.position };
        if is_lost && craft.velocity.z < 0.0 {
            self.falling_speed = -craft.velocity.z / floor.pace;
            self.yaw_degrees += SPIN_DEGREES_PER_SECOND * seconds;
            let velocity = DVec3::NEG_Z * self.falling_speed;
            particles.stream(30.0, FLAME.times(FIRE_SIZE), self.position, 0.8 * velocity);
            let smoke = Kind { seconds: 1.2, ..PALL.times(FIRE_SIZE) };
            return particles.stream(20.0, smoke, self.position, 0.4 * velocity);
        }
        self.position.z = floor.height(self.position.truncate()) + 0.25 * floor.pace;
        if std::mem::take(&mut self.falling_speed) > BURSTING_SPEED {
            fire::blast(self.position, fire::CRASH_SIZE, floor, particles);
        }
        fire::burn(self.position + DVec3::Z * (0.45 * floor.pace), FIRE_SIZE, particles);
    }

    /// The craft that the chase should follow instead of the lost one, and from how many times as far.
    pub fn to_follow(&self, lost: &Craft) -> (Craft, f64) {
        let fraction = 2.0 * smoothstep(-RETREAT_SECONDS, RETREAT_SECONDS, self.seconds) - 1.0;
        let craft = Craft {
            position: self.position,
            look_degrees: lost.look_degrees * (1.0 - fraction) + RETREAT_LOOK_DEGREES * fraction,
            roll_degrees: lost.roll_degrees * (1.0 - fraction),
            ..*lost
        };
        (craft, 1.0 + (RETREAT_ZOOM - 1.0) * fraction)
    }

    pub fn show(&self, scene: &mut Scene) {
        let angles = [self.yaw_degrees, 0.0, 0.0];
        scene.add(Prop::Wreck, self.position, ROTOR_RADIUS, angles, (PAINT, 1.0));
        // By day too, or it would be lost in its black crater.
        scene.add(Prop::Light, scene.over(self.position, 2.0), 6.0, [0.0; 3], (FIRELIGHT, 2.0));
    }
}
