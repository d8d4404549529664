//! Whether the picture moves.

use glam::DVec3;
use voxelspace::Camera;

/// A camera that has gone less far than this, and turned less, has stayed where it was.
const LEAST_UNITS: f64 = 0.05;
const LEAST_DEGREES: f64 = 0.1;
/// It is at rest once it has stayed for so many pictures.
const PICTURES_TO_REST: u32 = 12;

#[derive(Default)]
pub struct Motion {
    last_move: Camera,
    pictures_since: u32,
}

impl Motion {
    /// Takes each picture's camera, and returns whether it is moving.
    pub fn follow(&mut self, camera: &Camera) -> bool {
        let place = |it: &Camera| DVec3::new(it.x, it.y, it.z);
        let angles = |it: &Camera| DVec3::new(it.yaw_degrees, it.pitch_degrees, it.roll_degrees);
        let has_stayed = place(camera).abs_diff_eq(place(&self.last_move), LEAST_UNITS)
            && angles(camera).abs_diff_eq(angles(&self.last_move), LEAST_DEGREES);
        if has_stayed {
            self.pictures_since = self.pictures_since.saturating_add(1);
        } else {
            *self = Self { last_move: *camera, pictures_since: 0 };
        }
        self.pictures_since < PICTURES_TO_REST
    }
}
