//! Where a caster's shadows meet the ground.

use glam::{DVec3, Vec3};

use super::{instance::Instance, lighting::Surroundings};
use crate::interpolate::smoothstep;

/// Each kind fades away between these distances from its caster, in the caster's radii,
const CAST_FADES: [f32; 2] = [20.0, 80.0];
const PATCH_FADES: [f32; 2] = [0.0, 24.0];
/// and between these radii on the screen.
const CAST_FADE_PIXELS: [f32; 2] = [2.0, 1.0];
const PATCH_FADE_PIXELS: [f32; 2] = [5.0, 2.5];
/// The ground is taken as a plane for a caster that is within this many radii of it, and has a radius
/// of fewer pixels than this.
const GROUNDED_RADII: f32 = 2.0;
const SMALL_PIXELS: f32 = 16.0;
/// A light that grazes the ground is taken to meet it at this sine, which limits a shadow's length.
pub const LEAST_SINE: f32 = 0.12;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// From the key light.
    Cast,
    /// From the sky overhead.
    Patch,
}

/// Where the line from a light past the lowest edge of a caster's ball meets the ground.
pub struct Landing {
    pub kind: Kind,
    pub towards_light: Vec3,
    /// From the eye.
    pub offset: Vec3,
    /// From the caster, in its radii.
    pub distance: f32,
    /// The same for the line through its centre, which goes much farther down a slope.
    pub centre_distance: f32,
    pub normal: Vec3,
    /// The shadow's opacity, and its radius on the screen.
    pub strength: f32,
    pub pixels: f32,
}

impl Landing {
    /// `None` if the shadow is too faint or too small to see.
    pub fn find(around: &Surroundings, caster: &Instance, kind: Kind) -> Option<Self> {
        let (view, lens, terrain) = (around.view, &around.view.lens, around.view.terrain);
        let (towards_light, fades, fade_pixels) = match kind {
            Kind::Cast => (around.light.towards_key, CAST_FADES, CAST_FADE_PIXELS),
            Kind::Patch => (Vec3::Z, PATCH_FADES, PATCH_FADE_PIXELS),
        };
        let longest = fades[1] * caster.radius;
        if !lens.may_see((caster.centre - towards_light * longest / 2.0).as_dvec3(), longest.into())
        {
            return None;
        }
        let in_world = |offset: Vec3| view.eye + lens.unbent(offset.as_dvec3());
        let normal_at = |point: DVec3| DVec3::from(terrain.normal_at(point.x, point.y));
        let (centre, way) = (in_world(caster.centre), -towards_light.as_dvec3());
        let foot = centre.with_z(terrain.height_at(centre.x, centre.y));
        let is_small_and_low = centre.z - foot.z < f64::from(GROUNDED_RADII * caster.radius)
            && caster.pixels_at(lens, caster.centre) < SMALL_PIXELS;
        // A ray costs as much as all the rest of a small shadow.
        let plane = (kind == Kind::Patch || is_small_and_low).then(|| normal_at(foot));
        let fall = |from: DVec3| {
            let point = match plane {
                Some(normal) => {
                    let sine = (-way.dot(normal)).max(LEAST_SINE.into());
                    let point = from + way * (from - foot).dot(normal).max(0.0) / sine;
                    Some(point).filter(|point| terrain.past_edge(point.x, point.y) <= 0.0)?
                }
                None => terrain.cast(from.into(), way.into(), longest.into())?.into(),
            };
            Some((point, from.distance(point) as f32 / caster.radius))
        };
        let downwards = (towards_light * towards_light.z - Vec3::Z).normalize_or_zero();
        let (point, distance) = fall(in_world(caster.centre + downwards * caster.radius))?;
        let offset = lens.bent(point - view.eye).as_vec3();
        let pixels = caster.pixels_at(lens, offset);
        let strength = caster.opacity
            * smoothstep(fades[1], fades[0], distance)
            * smoothstep(fade_pixels[1], fade_pixels[0], pixels);
        (strength > 0.0).then(|| Self {
            kind,
            towards_light,
            offset,
            distance,
            centre_distance: fall(centre).map_or(distance, |(_, centre)| centre.max(distance)),
            normal: plane.unwrap_or_else(|| normal_at(point)).as_vec3(),
            strength,
            pixels,
        })
    }
}
