//! Where a straight line meets an object.

use glam::{DVec3, Vec3};

use super::{Body, Model, Object, Part, body::Face};

impl Object<&Model> {
    /// The first point of it along a ray, no farther than `reach` units from the ray's origin.
    /// `direction` may have any length, and `time_seconds` turns spinning parts, as the settings' does.
    ///
    /// A mesh is met at its triangles, from either side. A sprite counts as a ball as wide as it is,
    /// and a plant as one as tall. A lamp is never met.
    pub fn cast(
        &self,
        origin: [f64; 3],
        direction: [f64; 3],
        reach: f64,
        time_seconds: f64,
    ) -> Option<[f64; 3]> {
        let (pose, size) = (self.pose(), Some(f64::from(self.size)).filter(|&size| size > 0.0)?);
        let direction = DVec3::from(direction).try_normalize()?;
        // In the shape's own axes and units.
        let ray = Ray {
            origin: DVec3::from(pose.own_point(origin)) / size,
            direction: pose.axes().transpose() * direction,
        };
        let distance = match self.shape.model() {
            Some(Model { body: Body::Mesh(levels), centre, radius, .. }) => {
                // The slack keeps a ray that only touches a corner.
                ray.to_ball(*centre, 1.001 * radius)?;
                levels
                    .with_details(0.0)
                    .iter()
                    .filter_map(|part| ray.to_part(part, time_seconds))
                    .reduce(f64::min)
            }
            Some(_) => ray.to_ball(Vec3::ZERO, 1.0),
            None => self.shape.plant_kind().and_then(|_| ray.to_ball(Vec3::Z / 2.0, 0.5)),
        };
        let distance = distance.map(|own| own * size).filter(|&units| units <= reach)?;
        Some((DVec3::from(origin) + direction * distance).into())
    }
}

struct Ray {
    origin: DVec3,
    /// A unit vector.
    direction: DVec3,
}

impl Ray {
    /// 0 from inside it.
    fn to_ball(&self, centre: Vec3, radius: f32) -> Option<f64> {
        let way = centre.as_dvec3() - self.origin;
        let nearest = way.dot(self.direction);
        let miss = way - self.direction * nearest;
        let half_chord = (f64::from(radius * radius) - miss.length_squared()).sqrt();
        (nearest + half_chord >= 0.0).then(|| (nearest - half_chord).max(0.0))
    }

    fn to_part(&self, part: &Part, seconds: f64) -> Option<f64> {
        let unturn = part.turn_at(seconds).transpose().as_dmat3();
        let (origin, direction) = (unturn * self.origin, unturn * self.direction);
        let distance = |face: &Face| {
            let [a, b, c] = face.places.map(|index| part.places[index].as_dvec3() - origin);
            // Neighbours get opposite sides of the edge that they share, so no ray slips between.
            let sides =
                DVec3::from([b.cross(c), c.cross(a), a.cross(b)].map(|it| it.dot(direction)));
            let is_inside = sides.min_element() >= 0.0 || sides.max_element() <= 0.0;
            let distance = a.dot(b.cross(c)) / sides.element_sum();
            (is_inside && distance >= 0.0).then_some(distance)
        };
        part.faces.iter().filter_map(distance).reduce(f64::min)
    }
}
