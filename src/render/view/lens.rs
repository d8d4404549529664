//! The camera's axes and projection: between the world and the screen.

use glam::{DVec2, DVec3};

use crate::{Camera, Effects, Math, Settings, fixed_point};

/// A camera together with its frame. Screen x runs right and y down, and pixel centres are at +0.5.
#[derive(Clone, Copy, Debug)]
pub struct Lens {
    /// Horizontal and straight ahead, whatever the pitch.
    pub heading: DVec2,
    pub forward: DVec3,
    pub right: DVec3,
    pub up: DVec3,
    /// Pixels for each unit sideways, and for each unit up, at depth 1.
    pub focal_pixels: DVec2,
    /// Where the camera's axis meets the screen.
    pub centre: DVec2,
    pub size: [usize; 2],
    /// The columns of the finished frame that each of its own stands for.
    pub column_span: f64,
    /// How far the planet's curve lowers a point, for each square of its level distance from the eye.
    pub curve: f64,
}

impl Lens {
    pub fn new(camera: &Camera, settings: &Settings, (width, height): (usize, usize)) -> Self {
        let sin_cos = |degrees| sin_cos(degrees, settings.math);
        let (east, north) = sin_cos(camera.yaw_degrees);
        let (climb, ahead) = sin_cos(camera.pitch_degrees);
        let (bank, upright) = sin_cos(camera.roll_degrees);

        let heading = DVec2::new(east, -north);
        let right = DVec3::new(north, east, 0.0);
        let up = (heading * -climb).extend(ahead);
        let (half_sin, half_cos) = sin_cos(settings.fov_degrees / 2.0);
        let focal = width as f64 / 2.0 * half_cos / half_sin;
        let horizon = settings.horizon_row.unwrap_or(height as f64 / 2.0);
        let radius = settings.planet_radius.filter(|_| settings.effects != Effects::NONE);
        Self {
            heading,
            forward: (heading * ahead).extend(climb),
            right: right * upright - up * bank,
            up: up * upright + right * bank,
            focal_pixels: DVec2::new(focal, settings.scale_pixels.unwrap_or(focal)),
            centre: DVec2::new(width as f64 / 2.0, horizon),
            size: [width, height],
            column_span: 1.0,
            curve: radius.map_or(0.0, |radius| 0.5 / radius),
        }
    }

    /// Where a point, which is given from the eye, appears on the curved planet. All the other
    /// methods take offsets that are bent already.
    #[inline]
    pub fn bent(&self, offset: DVec3) -> DVec3 {
        offset.with_z(offset.z - self.sag(offset.truncate().length_squared()))
    }

    /// The inverse of [`bent`](Self::bent).
    #[inline]
    pub fn unbent(&self, offset: DVec3) -> DVec3 {
        offset.with_z(offset.z + self.sag(offset.truncate().length_squared()))
    }

    #[inline]
    fn sag(&self, square_units: f64) -> f64 {
        if self.curve == 0.0 { 0.0 } else { self.curve * square_units }
    }

    /// The same view, through the centres of the even columns alone.
    pub fn halved(self) -> Self {
        Self {
            focal_pixels: self.focal_pixels.with_x(self.focal_pixels.x / 2.0),
            centre: self.centre.with_x((self.centre.x + 0.5) / 2.0),
            size: [self.size[0].div_ceil(2), self.size[1]],
            column_span: 2.0,
            ..self
        }
    }

    /// The focal lengths in the finished frame's pixels, by which mips and sizes are chosen.
    #[inline]
    pub fn detail_pixels(&self) -> DVec2 {
        self.focal_pixels.with_x(self.focal_pixels.x * self.column_span)
    }

    /// Whether it has neither pitch nor roll.
    pub fn is_upright(&self) -> bool {
        self.up == DVec3::Z
    }

    /// The direction through a point of the screen, one unit long along the camera's axis.
    #[inline]
    pub fn ray(&self, screen: DVec2) -> DVec3 {
        let offset = (screen - self.centre) / self.focal_pixels;
        self.forward + self.right * offset.x - self.up * offset.y
    }

    /// The first pixel's ray, and what a column and a row add to it.
    pub fn pixel_rays(&self) -> [DVec3; 3] {
        [
            self.ray(DVec2::splat(0.5)),
            self.right / self.focal_pixels.x,
            -self.up / self.focal_pixels.y,
        ]
    }

    /// An offset from the eye as (x · depth, y · depth, depth) on the screen.
    #[inline]
    pub fn project(&self, offset: DVec3) -> DVec3 {
        let depth = offset.dot(self.forward);
        let sideways = DVec2::new(offset.dot(self.right), -offset.dot(self.up));
        (self.centre * depth + sideways * self.focal_pixels).extend(depth)
    }

    /// Whether any of a ball, which is given from the eye, may be on the screen.
    #[inline]
    pub fn may_see(&self, offset: DVec3, radius: f64) -> bool {
        let depth = offset.dot(self.forward);
        let sideways = DVec2::new(offset.dot(self.right), -offset.dot(self.up));
        let size = DVec2::new(self.size[0] as f64, self.size[1] as f64);
        let [least, most] = [-self.centre, size - self.centre].map(|edge| edge / self.focal_pixels);
        // The distance past each edge's plane, times a length that is less than 1 + |slope|.
        let is_within = |past: DVec2, slope: DVec2| past.cmplt((slope.abs() + 1.0) * radius).all();
        depth > -radius
            && is_within(least * depth - sideways, least)
            && is_within(sideways - most * depth, most)
    }

    /// The columns and rows that a ball, which is given from the eye, may touch.
    pub fn bounds_of_ball(&self, offset: DVec3, radius: f64) -> [std::ops::Range<usize>; 2] {
        let depth = offset.dot(self.forward);
        let sideways = DVec2::new(offset.dot(self.right), -offset.dot(self.up));
        let depths = [depth - radius, depth + radius].map(|depth| depth.max(1e-9));
        let least =
            depths.map(|depth| (sideways - radius) / depth * self.focal_pixels + self.centre);
        let most =
            depths.map(|depth| (sideways + radius) / depth * self.focal_pixels + self.centre);
        [0, 1].map(|axis| {
            let pixel = |at: f64| (at as usize).min(self.size[axis]);
            pixel(least[0].min(least[1])[axis])..pixel(most[0].max(most[1])[axis] + 1.0)
        })
    }

    /// The angle from the camera's axis to the screen's farthest corner.
    fn spread_radians(&self) -> f64 {
        let size = DVec2::new(self.size[0] as f64, self.size[1] as f64);
        let corner = self.centre.abs().max((size - self.centre).abs()) / self.focal_pixels;
        libm::atan(corner.length())
    }

    /// The least and the greatest angle from the horizontal, up or down, that the screen can hold.
    pub fn steepness_radians(&self) -> [f64; 2] {
        let spread = self.spread_radians();
        let pitch = libm::asin(self.forward.z.abs().min(1.0));
        [(pitch - spread).max(0.0), pitch + spread]
    }
}

fn sin_cos(degrees: f64, math: Math) -> (f64, f64) {
    let degrees = degrees.rem_euclid(360.0);
    match math {
        Math::Fixed => {
            let (sin, cos) =
                fixed_point::sin_cos(fixed_point::Turns::wrapping_from_num(degrees / 360.0));
            (sin.to_num(), cos.to_num())
        }
        Math::Float => libm::sincos(degrees.to_radians()),
    }
}
