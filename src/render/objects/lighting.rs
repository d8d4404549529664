//! What the light and the haze do to one object. Plants, sprites and meshes all ask here.

use glam::Vec3;

use crate::{
    Paint,
    render::{air::Air, light::Light, view::View},
};

/// A grey so dark that no light on it is squeezed on the way to white.
const PROBE: Vec3 = Vec3::splat(0.25);
/// The share of the sky that a full gloss mirrors when it is seen squarely, and what a glancing
/// ray adds.
const MIRRORED: f32 = 0.3;
const GLANCING: f32 = 0.3;

/// What objects are seen in.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub view: &'a View<'a>,
    pub light: &'a Light,
    pub air: Option<&'a Air>,
}

/// The light at one place. The colours that it gives lack what the haze takes, but not yet have
/// what it adds.
pub struct Lighting<'a> {
    light: &'a Light,
    /// The share of the key light that gets there.
    sunlight: f32,
    clearness: Vec3,
    pub haze: Vec3,
}

impl<'a> Surroundings<'a> {
    /// At a point that is given from the eye, and that a share of the key light reaches.
    #[inline]
    pub(super) fn lighting(&self, offset: Vec3, sunlight: f32) -> Lighting<'a> {
        let light = self.light;
        let clearness = self.air.map_or(Vec3::ONE, |air| air.clearness(offset, light.scattering));
        let haze = light.clear_sky(offset.normalize_or_zero()) * (1.0 - clearness);
        Lighting { light, sunlight, clearness, haze }
    }

    /// The share of the key light that reaches a point, which is given from the eye.
    pub(super) fn sunlight(&self, offset: Vec3) -> f32 {
        self.view.terrain.sunlight_at(self.view.eye + offset.as_dvec3())
    }

    /// The share of its light that a face loses when its sunlight and its openness fall.
    pub(super) fn dimming(&self, normal: Vec3, sunlight: [f32; 2], openness: f32) -> Vec3 {
        let before = self.light.shine(PROBE, normal, sunlight[0], 0.0);
        1.0 - self.light.shine(PROBE, normal, sunlight[1], openness) / before.max(Vec3::splat(1e-6))
    }
}

impl Lighting<'_> {
    /// A colour on a face that the object itself leaves a share of the key light.
    #[inline]
    fn shine(&self, color: Vec3, normal: Vec3, exposure: f32) -> Vec3 {
        self.light.shine(color, normal, self.sunlight * exposure, 0.0) * self.clearness
    }

    /// Factors on a colour: the open sky's light, and what the key light adds where it falls squarely.
    #[inline]
    pub fn factors(&self) -> [Vec3; 2] {
        let sky = self.shine(PROBE, Vec3::Z, 0.0) / PROBE;
        [sky, self.shine(PROBE, self.light.towards_key, 1.0) / PROBE - sky]
    }

    /// A paint without its gloss, on an object of a colour.
    pub fn matte(&self, paint: Paint, object: [u8; 3], normal: Vec3, exposure: f32) -> Vec3 {
        let color = paint.color(object);
        let lit = self.shine(self.light.drained(color), normal, exposure);
        lit.lerp(color * self.clearness, paint.glow())
    }

    /// A paint on a face that is seen at an offset from the eye.
    pub fn face(&self, paint: Paint, object: [u8; 3], normal: Vec3, offset: Vec3) -> Vec3 {
        let (matte, gloss) = (self.matte(paint, object, normal, 1.0), paint.gloss());
        if gloss == 0.0 {
            return matte;
        }
        let cubed = |value: f32| value * value * value;
        let ray = offset.normalize_or_zero();
        let bounced = ray.reflect(normal);
        let sunward = bounced.dot(self.light.towards_key).max(0.0);
        let glint = (0..3).fold(sunward, |power, _| power * power) * self.sunlight;
        // The ground is darker than the sky.
        let mirrored = self.light.clear_sky(bounced) * (0.6 + 1.5 * bounced.z).clamp(0.2, 1.0);
        let glance = cubed(1.0 - ray.dot(normal).abs());
        let share = MIRRORED * cubed(gloss) + GLANCING * glance * (2.0 * gloss).min(1.0);
        matte.lerp(mirrored * self.clearness, share)
            + self.clearness * (gloss * glint * self.light.direct.max_element())
    }
}
