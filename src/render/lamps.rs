//! Point and spot lights. Nothing casts a shadow from them.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec2, Vec3};

use super::{slabs::Slabs, view::Lens};
use crate::{Camera, Model, Object, Shape, interpolate::smoothstep, simd::*};

/// No lamp is brighter than this many suns, of which vectors hold its light as a fraction.
const BRIGHTEST: f32 = 8.0;
/// A beam fades over this fraction of its spread.
const SOFT_FRACTION: f32 = 0.45;
/// The fraction of the light that a face takes when it is edge on, which stands for what is scattered.
const WRAPPING: f32 = 0.25;
/// The fraction of the light that anything takes when its normal is not known.
const USUAL_FACING: f32 = 0.6;
/// Past this many lamps, a mesh takes those that are much larger than it at its middle.
const MOST_NEAR: usize = 8;

/// The lamps that may light anything in a frame.
#[derive(Default)]
pub struct Lamps {
    lamps: Vec<Lamp>,
    slabs: Slabs,
    /// The first pixel's ray, and what a column and a row add to it.
    rays: [Vec3; 3],
}

/// The lamps that reach a mesh.
#[derive(Default)]
pub struct NearLamps {
    lamps: Vec<Lamp>,
    /// The light of those that are not listed.
    rest: Vec3,
}

#[derive(Clone)]
pub struct Lamp {
    /// From the eye.
    offset: Vec3,
    color: Vec3,
    per_reach_squared: f32,
    /// The beam is `direction · axis + bias`, from 0 at its edge to 1 inside.
    axis: Vec3,
    bias: f32,
    /// The ball that holds its light.
    centre: Vec3,
    radius: f32,
    /// The columns, rows and depths that it may light.
    bounds: [Range<usize>; 2],
    pub depths: Range<f32>,
}

/// One lamp's light on a row of pixels.
pub struct Beam<S: Simd> {
    /// Towards the lamp.
    pub towards: Triple<S>,
    /// As fractions of [`BRIGHTEST`].
    pub light: Triple<S>,
}

impl Lamps {
    /// Lists those among `objects`, which stand round `camera`.
    pub fn list(&mut self, lens: &Lens, objects: &[Object<&Model>], camera: &Camera) {
        let eye = DVec3::new(camera.x, camera.y, camera.z);
        self.lamps.clear();
        self.lamps.extend(objects.iter().filter_map(|object| Lamp::new(object, lens, eye)));
        self.slabs.fill(self.lamps.iter().map(Lamp::level_box).enumerate());
        let steps = [lens.right / lens.focal_pixels.x, -lens.up / lens.focal_pixels.y];
        self.rays = [lens.ray(DVec2::splat(0.5)), steps[0], steps[1]].map(|ray| ray.as_vec3());
    }

    pub fn is_empty(&self) -> bool {
        self.lamps.is_empty()
    }

    /// The light on a face at a point that is given from the eye. [`add`] puts it on a colour.
    /// Leaves and smoke, which face every way, have no normal.
    #[inline]
    pub fn at(&self, offset: Vec3, normal: Option<Vec3>) -> Vec3 {
        let mut light = Vec3::ZERO;
        self.slabs
            .near(offset.truncate(), 0.0, |lamp| light += self.lamps[lamp].at(offset, normal));
        light
    }

    /// Finds those that reach a ball.
    pub fn gather(&self, centre: Vec3, radius: f32, near: &mut NearLamps) {
        near.lamps.clear();
        near.rest = Vec3::ZERO;
        self.slabs.near(centre.truncate(), radius, |number| {
            let lamp = &self.lamps[number];
            if near.lamps.len() >= MOST_NEAR && lamp.radius > 2.0 * radius {
                near.rest += lamp.at(centre, None);
            } else if lamp.centre.distance(centre) < lamp.radius + radius {
                near.lamps.push(lamp.clone());
            }
        });
    }

    /// Whether any may light these rows.
    pub fn reach(&self, rows: &Range<usize>) -> bool {
        self.within(0..usize::MAX, rows.clone()).next().is_some()
    }

    /// Those that may light a rectangle of the screen.
    #[inline(always)]
    pub fn within(&self, columns: Range<usize>, rows: Range<usize>) -> impl Iterator<Item = &Lamp> {
        let overlap = |a: &Range<usize>, b: &Range<usize>| a.start.max(b.start) < a.end.min(b.end);
        let reaches = move |lamp: &&Lamp| {
            overlap(&lamp.bounds[0], &columns) && overlap(&lamp.bounds[1], &rows)
        };
        self.lamps.iter().filter(reaches)
    }

    /// The first half of [`at`](Self::at), for the pixels from a column on, whose depths are in world
    /// units. `None` if it lights none of them.
    #[inline(always)]
    pub fn beam<S: Simd>(
        &self,
        lamp: &Lamp,
        [column, row]: [usize; 2],
        depths: [S::f32s; 2],
    ) -> Option<Beam<S>> {
        let simd = depths[0].token();
        let [first, per_column, per_row] = self.rays;
        let start = first + per_row * row as f32;
        let [mut east, mut south, mut up, mut strength] = [depths; 4];
        for (half, depths) in depths.into_iter().enumerate() {
            let columns: S::f32s =
                (counting(simd) + (column + half * S::f32s::LEN) as i32).to_float();
            // The sky is infinitely deep.
            let depths = depths.min(2.0 * lamp.depths.end);
            let x = -(columns * per_column.x + start.x) * depths + lamp.offset.x;
            let y = -(columns * per_column.y + start.y) * depths + lamp.offset.y;
            let z = -(columns * per_column.z + start.z) * depths + lamp.offset.z;
            let squared = (x * x + y * y + z * z).max(f32::MIN_POSITIVE);
            let inverse = squared.sqrt().recip();
            [east[half], south[half], up[half]] = [x * inverse, y * inverse, z * inverse];
            let nearness = (-squared * lamp.per_reach_squared + 1.0).max(0.0);
            let along =
                east[half] * lamp.axis.x + south[half] * lamp.axis.y + up[half] * lamp.axis.z;
            let beam = (-along + lamp.bias).max(0.0).min(1.0);
            strength[half] = nearness * nearness * beam * beam * (beam * -2.0 + 3.0);
        }
        let strength = Q15s::from_floats(strength);
        if !strength.any_positive() {
            return None;
        }
        let towards = [Q15s::from_floats(east), Q15s::from_floats(south), Q15s::from_floats(up)];
        let light = Triple([strength; 3]) * q3(lamp.color / BRIGHTEST);
        Some(Beam { towards: Triple(towards), light })
    }

    /// Lights finished pixels by distance alone. Each row comes with the bits of its depths in world
    /// units, which leave room for whole vectors.
    #[inline(always)]
    pub fn brighten<'a, S: Simd>(
        &self,
        simd: S,
        first_row: usize,
        rows: impl Iterator<Item = (&'a mut [u32], &'a [u32])>,
    ) {
        let [len, half] = [Q15s::<S>::LEN, S::u32s::LEN];
        for (row, (pixels, depths)) in (first_row..).zip(rows) {
            for lamp in self.within(0..pixels.len(), row..row + 1) {
                let Range { start, end } = lamp.bounds[0];
                for column in (start / len * len..end).step_by(len) {
                    let depths = [
                        load(simd, &depths[column..]).bitcast(),
                        load(simd, &depths[column + half..]).bitcast(),
                    ];
                    let Some(beam) = self.beam::<S>(lamp, [column, row], depths) else { continue };
                    let middle = pixels.len().min(column + half);
                    let (first, second) = pixels[column..].split_at_mut(middle - column);
                    let (color, _) = Triple::from_pixels([load(simd, first), load(simd, second)]);
                    let lit =
                        add_fractions(color, color * beam.light * [USUAL_FACING; 3]).to_pixels();
                    store(lit[0], first);
                    store(lit[1], second);
                }
            }
        }
    }
}

impl NearLamps {
    pub fn is_empty(&self) -> bool {
        self.lamps.is_empty()
    }

    /// As [`Lamps::at`].
    #[inline]
    pub fn at(&self, offset: Vec3, normal: Vec3) -> Vec3 {
        self.lamps.iter().fold(self.rest, |light, lamp| light + lamp.at(offset, Some(normal)))
    }
}

impl Lamp {
    #[inline]
    fn at(&self, offset: Vec3, normal: Option<Vec3>) -> Vec3 {
        let way = self.offset - offset;
        let nearness = 1.0 - way.length_squared() * self.per_reach_squared;
        if nearness <= 0.0 {
            return Vec3::ZERO;
        }
        let towards = way.normalize_or_zero();
        let beam = smoothstep(0.0, 1.0, self.bias - towards.dot(self.axis));
        let facing = |normal: Vec3| (normal.dot(towards) * (1.0 - WRAPPING) + WRAPPING).max(0.0);
        self.color * (nearness * nearness * beam * normal.map_or(USUAL_FACING, facing))
    }

    fn level_box(&self) -> [Vec2; 2] {
        [self.centre.truncate() - self.radius, self.centre.truncate() + self.radius]
    }

    /// `None` unless the object is a lamp that shines on some of the view.
    fn new(object: &Object<&Model>, lens: &Lens, eye: DVec3) -> Option<Self> {
        let Shape::Light { spread_degrees } = object.shape else { return None };
        let Object { size: reach, strength, yaw_degrees, pitch_degrees, .. } = *object;
        let offset = lens.bent(Vec3::from(object.position).as_dvec3() - eye).as_vec3();
        let (east, north) = libm::sincosf(yaw_degrees.to_radians());
        let (up, level) = libm::sincosf(pitch_degrees.to_radians());
        let aim = Vec3::new(east * level, -north * level, up);
        let spread = f32::from(spread_degrees).to_radians();
        let [edge, inside] = [spread, spread * (1.0 - SOFT_FRACTION)].map(libm::cosf);
        let (axis, bias) = match spread_degrees {
            180.. => (Vec3::ZERO, 1.0),
            _ => (aim / (inside - edge), -edge / (inside - edge)),
        };
        // A narrow beam fits in a smaller ball than its reach does. Both have room for rounding.
        let (centre, radius) = match spread_degrees {
            ..60 => (offset + aim * reach / (2.0 * edge), reach / (2.0 * edge)),
            _ => (offset, reach),
        };
        let (centre, radius) = (centre.as_dvec3(), 1.01 * f64::from(radius));
        let per_reach_squared = (reach * reach).recip();
        let is_real = axis.is_finite() && offset.is_finite() && per_reach_squared.is_normal();
        let depth = centre.dot(lens.forward);
        (is_real && reach > 0.0 && strength > 0.0 && lens.may_see(centre, radius)).then(|| Self {
            offset,
            color: Vec3::from(object.color.map(f32::from)) / 255.0 * strength.min(BRIGHTEST),
            per_reach_squared,
            axis,
            bias,
            centre: centre.as_vec3(),
            radius: radius as f32,
            bounds: lens.bounds_of_ball(centre, radius),
            depths: (depth - radius) as f32..(depth + radius) as f32,
        })
    }
}

impl<S: Simd> Beam<S> {
    /// The second half of [`Lamps::at`]: the fraction of its light that a face takes.
    #[inline(always)]
    pub fn facing(&self, normal: Triple<S>) -> Q15s<S> {
        (normal.dot(self.towards) * const { 1.0 - WRAPPING } + WRAPPING).positive()
    }
}

/// A colour that is `lit` already, with what it gives back of the lamps: its own colour times their
/// light. It nears white gently.
#[inline]
pub fn add(lit: Vec3, given_back: Vec3) -> Vec3 {
    let left = (1.0 - given_back / 2.0).max(Vec3::ZERO);
    lit + (1.0 - lit) * (1.0 - left * left)
}

/// As [`add`], for fractions of [`BRIGHTEST`].
#[inline(always)]
pub fn add_fractions<S: Simd>(lit: Triple<S>, given_back: Triple<S>) -> Triple<S> {
    let half = given_back.doubled(const { (BRIGHTEST as u32 / 2).ilog2() });
    lit.mix([1.0; 3], half + (half - half * half))
}
