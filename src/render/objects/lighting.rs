//! What the light, the lamps and the haze do to one object. Plants, sprites and meshes all ask
//! here, and every answer comes from [`Light::shine`] and [`Lamps::at`], as the ground's do.

use glam::Vec3;

use crate::{
    Model, Object, Paint,
    render::{
        air::Air,
        clouds::Clouds,
        lamps::{self, Lamps},
        light::Light,
        view::View,
    },
};

/// A grey so dark that no light on it is squeezed on the way to white.
const PROBE: Vec3 = Vec3::splat(0.25);
/// The fraction of the sky that a full gloss reflects when it is seen squarely, and what a glancing
/// ray adds.
const REFLECTANCE: f32 = 0.3;
const GLANCING: f32 = 0.3;

/// What objects are seen in.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub view: &'a View<'a>,
    pub light: &'a Light,
    /// The caller's. Lists outlast their models, and so name them by their numbers here.
    pub objects: &'a [Object<&'a Model>],
    pub lamps: &'a Lamps,
    air: Option<&'a Air>,
    clouds: Option<Clouds>,
    /// What an upright face takes of the light in the shade, against a level one.
    pub(super) upright_fraction: f32,
}

/// The light at one place. The colours that it gives lack what the haze takes, but not yet have
/// what it adds.
#[derive(Clone, Copy)]
pub struct Lighting<'a> {
    light: &'a Light,
    lamps: &'a Lamps,
    /// From the eye.
    offset: Vec3,
    /// The fraction of the key light that gets there.
    sunlight: f32,
    clearness: Vec3,
    pub haze: Vec3,
}

impl<'a> Surroundings<'a> {
    pub fn new(
        view: &'a View,
        light: &'a Light,
        objects: &'a [Object<&'a Model>],
        lamps: &'a Lamps,
        air: Option<&'a Air>,
    ) -> Self {
        let sideways = light.towards_key.cross(Vec3::Z).normalize_or(Vec3::X);
        let shade = |normal| light.shine(PROBE, normal, 0.0, 0.0).element_sum();
        let clouds = Clouds::new(view, view.eye.z, light, air);
        Self {
            view,
            light,
            objects,
            lamps,
            air,
            clouds,
            upright_fraction: shade(sideways) / shade(Vec3::Z),
        }
    }

    /// From the eye. `None` if it is out of range, or has no size or strength.
    pub(super) fn offset_of(&self, object: &Object<&Model>) -> Option<Vec3> {
        let View { lens, settings, travel, eye, .. } = self.view;
        let offset =
            lens.bent(Vec3::from(object.position).as_dvec3() - travel.extend(eye.z)).as_vec3();
        let is_in_range = f64::from(offset.truncate().length()) < settings.distance;
        (is_in_range && offset.is_finite() && object.size > 0.0 && object.strength > 0.0)
            .then_some(offset)
    }

    /// Of an object that has been listed for it.
    pub(super) fn model(&self, object: usize) -> &'a Model {
        self.objects[object].shape.model().expect("it was listed for its model")
    }

    /// At a point that is given from the eye, and that a fraction of the key light reaches.
    #[inline]
    pub(super) fn lighting(&self, offset: Vec3, mut sunlight: f32) -> Lighting<'a> {
        let light = self.light;
        let mut clearness =
            self.air.map_or(Vec3::ONE, |air| air.clearness(offset, light.scattering));
        let sky = light.clear_sky(offset.normalize_or_zero());
        let mut haze = sky * (1.0 - clearness);
        if let Some(clouds) = &self.clouds {
            let cloud = clouds.before(offset, sky);
            sunlight *= clouds.sunlight(offset);
            clearness *= 1.0 - cloud.opacity;
            haze = haze * (1.0 - cloud.opacity) + cloud.color;
        }
        Lighting { light, lamps: self.lamps, offset, sunlight, clearness, haze }
    }

    /// The fraction of the key light that reaches a point, which is given from the eye.
    pub(super) fn sunlight(&self, offset: Vec3) -> f32 {
        self.view.terrain.sunlight_at(self.view.eye + self.view.lens.unbent(offset.as_dvec3()))
    }

    /// The fraction of its light that a face loses when its sunlight and its ambient light fall.
    pub(super) fn dimming(&self, normal: Vec3, sunlight: [f32; 2], ao: f32) -> Vec3 {
        let before = self.light.shine(PROBE, normal, sunlight[0], 0.0);
        1.0 - self.light.shine(PROBE, normal, sunlight[1], ao) / before.max(Vec3::splat(1e-6))
    }
}

impl Lighting<'_> {
    /// Factors on a colour that faces every way: in the shade, with the lamps, and what the key
    /// light adds where it falls squarely.
    #[inline]
    pub fn factors(&self) -> [Vec3; 2] {
        let shade = self.light.shine(PROBE, Vec3::Z, 0.0, 0.0);
        let sunlit = self.light.shine(PROBE, self.light.towards_key, self.sunlight, 0.0);
        let lamplit = lamps::add(shade, PROBE * self.lamps.at(self.offset, None));
        [lamplit, sunlit - shade].map(|lit| lit * self.clearness / PROBE)
    }

    /// A paint on a soft ball of a colour: its shaded side, and its sunward one.
    pub fn ball(&self, paint: Paint, object: [u8; 3]) -> [Vec3; 2] {
        let lamplight = self.lamps.at(self.offset, None);
        [(Vec3::Z, 0.0), (self.light.towards_key, self.sunlight)]
            .map(|(normal, sunlight)| self.matte(paint, object, normal, sunlight, lamplight))
    }

    fn matte(
        &self,
        paint: Paint,
        object: [u8; 3],
        normal: Vec3,
        sunlight: f32,
        lamplight: Vec3,
    ) -> Vec3 {
        let color = paint.color(object);
        let lit = lamps::add(self.light.shine(color, normal, sunlight, 0.0), color * lamplight);
        lit.lerp(color, paint.glow()) * self.clearness
    }

    /// The same place, where the key light is stopped.
    pub fn shaded(&self) -> Self {
        Self { sunlight: 0.0, ..*self }
    }

    /// A paint on a face of an object of a colour, which is seen at an offset from the eye. Unlike the
    /// others, it has the haze.
    pub fn face(
        &self,
        paint: Paint,
        object: [u8; 3],
        normal: Vec3,
        offset: Vec3,
        lamplight: Vec3,
    ) -> Vec3 {
        let finished = |color: Vec3| (color + self.haze).clamp(Vec3::ZERO, Vec3::ONE);
        let matte = self.matte(paint, object, normal, self.sunlight, lamplight);
        let gloss = paint.gloss();
        if gloss == 0.0 {
            return finished(matte);
        }
        let cubed = |value: f32| value * value * value;
        let ray = offset.normalize_or_zero();
        let bounced = ray.reflect(normal);
        let sunward = bounced.dot(self.light.towards_key).max(0.0);
        let glint = (0..3).fold(sunward, |power, _| power * power) * self.sunlight;
        // The ground is darker than the sky.
        let reflected = self.light.clear_sky(bounced) * (0.6 + 1.5 * bounced.z).clamp(0.2, 1.0);
        let glance = cubed(1.0 - ray.dot(normal).abs());
        let fraction = REFLECTANCE * cubed(gloss) + GLANCING * glance * (2.0 * gloss).min(1.0);
        finished(
            matte.lerp(reflected * self.clearness, fraction)
                + self.clearness * (gloss * glint * self.light.direct.max_element()),
        )
    }
}
