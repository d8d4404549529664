//! Places with attitudes, and one within another.

use glam::{DMat3, DVec3, EulerRot};

use crate::Camera;

/// A place and an attitude, for an [`Object`](super::Object) or a [`Camera`].
///
/// Its own x runs to its right, y to its back and z up, as a mesh's do, but in world units.
///
/// ```
/// use voxelspace::Pose;
///
/// let hull = Pose::on_slope([40.0, 60.0, 12.0], 90.0, [0.0, 0.6, 0.8]);
/// let turret = Pose::level([0.0, 0.0, 1.0], -30.0).within(hull);
/// let (muzzle, aim) = (turret.point([0.0, -2.5, 0.2]), turret.forward());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// In world units.
    pub position: [f64; 3],
    /// The compass bearing that it faces. It is applied first, then the pitch, then the roll.
    pub yaw_degrees: f64,
    /// Positive lifts its nose.
    pub pitch_degrees: f64,
    /// Positive lowers its right side.
    pub roll_degrees: f64,
}

impl Pose {
    /// With neither pitch nor roll.
    pub fn level(position: [f64; 3], yaw_degrees: f64) -> Self {
        Self { position, yaw_degrees, ..Self::default() }
    }

    /// It stands square on ground with this normal, and keeps its compass bearing.
    pub fn on_slope(position: [f64; 3], yaw_degrees: f64, normal: [f64; 3]) -> Self {
        let up = DMat3::from_rotation_z(-yaw_degrees.to_radians()) * DVec3::from(normal);
        Self {
            position,
            yaw_degrees,
            pitch_degrees: libm::atan2(up.y, up.z).to_degrees(),
            roll_degrees: libm::atan2(up.x, libm::hypot(up.y, up.z)).to_degrees(),
        }
    }

    /// It faces a point, and has no roll. Straight up or down, it keeps to north.
    pub fn looking_at(position: [f64; 3], target: [f64; 3]) -> Self {
        let [east, north] = [target[0] - position[0], position[1] - target[1]];
        let pitch = libm::atan2(target[2] - position[2], libm::hypot(east, north));
        let level = Self::level(position, libm::atan2(east, north).to_degrees());
        Self { pitch_degrees: pitch.to_degrees(), ..level }
    }

    /// Where it is in the world, if it was given in a parent's own axes.
    #[must_use]
    pub fn within(self, parent: Self) -> Self {
        let (yaw, dive, roll) = (parent.axes() * self.axes()).to_euler(EulerRot::ZXY);
        let [yaw_degrees, pitch_degrees, roll_degrees] = [yaw, -dive, roll].map(f64::to_degrees);
        Self { position: parent.point(self.position), yaw_degrees, pitch_degrees, roll_degrees }
    }

    /// A point of its own, in the world.
    pub fn point(self, own: [f64; 3]) -> [f64; 3] {
        (DVec3::from(self.position) + self.axes() * DVec3::from(own)).into()
    }

    /// A point of the world, in its own axes: what a turret on it must look at.
    pub fn own_point(self, world: [f64; 3]) -> [f64; 3] {
        (self.axes().transpose() * (DVec3::from(world) - DVec3::from(self.position))).into()
    }

    /// The unit vector that it faces along.
    pub fn forward(self) -> [f64; 3] {
        (-self.axes().y_axis).into()
    }

    /// From its own axes to the world's.
    pub(crate) fn axes(self) -> DMat3 {
        let [yaw, pitch, roll] =
            [self.yaw_degrees, self.pitch_degrees, self.roll_degrees].map(f64::to_radians);
        DMat3::from_euler(EulerRot::ZXY, yaw, -pitch, roll)
    }
}

impl From<Pose> for Camera {
    fn from(Pose { position: [x, y, z], yaw_degrees, pitch_degrees, roll_degrees }: Pose) -> Self {
        Self { x, y, z, yaw_degrees, pitch_degrees, roll_degrees }
    }
}

impl Camera {
    /// A camera that has a point on its axis, and no roll.
    pub fn looking_at(eye: [f64; 3], target: [f64; 3]) -> Self {
        Pose::looking_at(eye, target).into()
    }
}
