//! What lies past the edge of a map that ends.
//!
//! Each point there has the height of the nearest point of the border, sunk over a *skirt* to one
//! level. That level is open sea beyond the sea, and mist beyond the land.

use glam::{DVec2, U8Vec3, Vec2, Vec3, Vec4};

use super::{Mipmap, Terrain};
use crate::{
    Edge,
    color::{self, Texel},
    interpolate::smoothstep,
    raster::Raster,
};

/// A *size* is the side of a square as large as the map. No skirt is narrower than a fringe.
const FRINGE_SIZES: f64 = 0.1;
const WIDEST_SKIRT_SIZES: f64 = 0.5;
/// How far the picture reaches past the map. Its own border runs on from there.
const MARGIN_SIZES: f64 = 0.75;
/// The skirt's width for each unit that the highest point of the border must sink.
const SKIRT_PER_DROP: f64 = 1.6;
/// A level border sinks as if it were this fraction of the skirt's width high, in case it is edited.
const LEAST_DROP_SKIRTS: f64 = 0.02;
/// The fringes over which the classic look's land fades into the sky.
pub const FADING_FRINGES: f64 = 0.5;
/// Water at the border is one sea within this fraction of the map's relief.
const SEA_TOLERANCE: f64 = 0.01;

const PICTURE_SIDE: usize = 192;
const BORDER_SAMPLES: usize = 1024;
/// A point takes the mean of the border for this fraction of its distance to either side. That leaves
/// no streak, and lets the sea close behind a headland, or the mist behind a river.
const BLUR: f64 = 0.6;
/// Between these fractions of land in that mean, the mist covers the sea: at the edge, where the least
/// spit of land must be hidden, and [`CLEARING_FRINGES`] past it.
const MISTY_LAND: [Vec2; 2] = [Vec2::new(0.02, 0.4), Vec2::new(0.25, 0.85)];
const CLEARING_FRINGES: f32 = 1.5;
/// What [`Terrain::color_at`] gives for mist.
const CHART_MIST: u32 = 0xc4ccd4;

/// It is fitted to the ground before any edit. Only the skirt's heights follow edits.
#[derive(Debug)]
pub struct Outskirts {
    /// Of the sea and the mist.
    pub level: u16,
    /// What each world unit past the edge takes from the square root of the levels above that. Low
    /// ground is therefore gone sooner than high.
    pub sinking: f64,
    /// The measure of the mist's border. The ground's own look is gone this far past the edge.
    pub fringe_units: f64,
    /// The north-west corner and the size of what the picture shows, in world units.
    pub corner: DVec2,
    pub span: DVec2,
    /// The border's colours, spread outwards into the sea's. The top byte is 0 beyond sea and 255
    /// beyond land.
    pub picture: Mipmap<Texel>,
}

/// One sample of the border.
struct Post {
    height: f64,
    is_wet: bool,
    color: Vec3,
}

impl Outskirts {
    /// `None` unless the terrain, which has all its other maps, ends.
    pub fn round(terrain: &Terrain) -> Option<Self> {
        (terrain.edge == Edge::End).then_some(())?;
        let extent = DVec2::from(terrain.extent);
        let spacing = 2.0 * extent.element_sum() / BORDER_SAMPLES as f64;
        let posts = Vec::from_iter((0..BORDER_SAMPLES).map(|index| {
            let DVec2 { x, y } = border_point(extent, (index as f64 + 0.5) * spacing);
            let color = U8Vec3::from(terrain.color_at(x, y, spacing)).as_vec3();
            Post { height: terrain.height_at(x, y), is_wet: terrain.is_water_at(x, y), color }
        }));
        let [lowest, highest] = terrain.height_range();
        let tolerance = SEA_TOLERANCE * (highest - lowest);
        let sea = sea_height(&posts, tolerance, terrain.metres_per_unit.is_some());
        let height = sea.unwrap_or(lowest);
        let drop = posts.iter().map(|post| post.height - height).fold(0.0, f64::max);

        let size = extent.element_product().sqrt();
        let corner = DVec2::splat(-MARGIN_SIZES * size);
        let span = extent - 2.0 * corner;
        let fringe_units = FRINGE_SIZES * size;
        let is_sea =
            |post: &&Post| post.is_wet && sea.is_some_and(|sea| post.height <= sea + tolerance);
        let sea_posts =
            posts.iter().filter(is_sea).map(|post| post.color.extend(1.0)).sum::<Vec4>();
        let sea_color = sea_posts.truncate() / sea_posts.w.max(1.0);
        let border =
            RunningSums::of(posts.iter().map(|post| post.color.extend(f32::from(!is_sea(&post)))));
        let texel_units = span / PICTURE_SIDE as f64;
        let skirt_units = (SKIRT_PER_DROP * drop).clamp(fringe_units, WIDEST_SKIRT_SIZES * size);
        let drop_levels =
            drop.max(LEAST_DROP_SKIRTS * skirt_units) / terrain.altitudes.units_per_level;
        let outskirts = Self {
            level: terrain.altitudes.level(height).round() as u16,
            sinking: drop_levels.sqrt() / skirt_units,
            fringe_units,
            corner,
            span,
            picture: Mipmap::default(),
        };
        let picture = Raster::from_fn(PICTURE_SIDE, PICTURE_SIDE, |x, y| {
            let point = corner + (DVec2::new(x as f64, y as f64) + 0.5) * texel_units;
            let past = past_edge(extent, point);
            let reach = BLUR * past.abs() + texel_units.max_element();
            let middle = way_round(extent, point) / spacing;
            let mean = border.mean(middle, reach / spacing);
            let fringes = (past / fringe_units) as f32;
            let misty =
                MISTY_LAND[0].lerp(MISTY_LAND[1], smoothstep(0.0, CLEARING_FRINGES, fringes));
            // However narrow a headland, its skirt is no sea.
            let level = terrain.altitudes.level(posts[middle as usize % BORDER_SAMPLES].height);
            let skirt = terrain.altitudes.height(outskirts.sunk(level, past.abs())) - height;
            let is_skirt = smoothstep(
                0.0,
                1.0,
                ((skirt - tolerance) / (LEAST_DROP_SKIRTS * fringe_units)) as f32,
            );
            let mist = smoothstep(misty.x, misty.y, mean.w).max(is_skirt);
            let color = mean
                .truncate()
                .lerp(sea_color, smoothstep(0.0, 0.5, fringes) * sea_posts.w.min(1.0));
            u32::from_be_bytes(
                [255.0 * mist, color.x, color.y, color.z].map(|byte| (byte + 0.5) as u8),
            )
        });
        Some(Self { picture: Mipmap::new(picture, Edge::End), ..outskirts })
    }

    /// The level at a distance past a point of the border that has `level`.
    pub fn sunk(&self, level: f64, past_units: f64) -> f64 {
        let above = level - f64::from(self.level);
        let root = (above.abs().sqrt() - past_units * self.sinking).max(0.0);
        f64::from(self.level) + (root * root).copysign(above)
    }

    /// How much the classic look's mist hides of a point that is so far past the edge.
    pub fn mist_at(&self, point: DVec2, past_units: f64) -> f32 {
        let clear = (1.0 - past_units / (FADING_FRINGES * self.fringe_units)).max(0.0) as f32;
        (self.texel_at(point) >> 24) as f32 / 255.0 * (1.0 - clear * clear)
    }

    /// The colour of the sea or the mist, as a chart would have it.
    pub fn color_at(&self, point: DVec2) -> u32 {
        let texel = self.texel_at(point);
        color::blend(texel, CHART_MIST, ((texel >> 24) << 7) as u16)
    }

    pub fn is_sea_at(&self, point: DVec2) -> bool {
        self.texel_at(point) >> 24 < 128
    }

    fn texel_at(&self, point: DVec2) -> Texel {
        let fractions = ((point - self.corner) / self.span).max(DVec2::ZERO).min(DVec2::ONE);
        let texel = fractions * PICTURE_SIDE as f64 + 0.5;
        let [east, south] = texel.fract().to_array().map(|fraction| (fraction * 32_768.0) as u16);
        color::bilinear(self.picture.grid(0).quad(texel.x as usize, texel.y as usize), east, south)
    }
}

/// The distance from a point to the border of a map, negative inside it.
pub fn past_edge(extent: DVec2, point: DVec2) -> f64 {
    let past = (point - extent / 2.0).abs() - extent / 2.0;
    past.max(DVec2::ZERO).length() + past.max_element().min(0.0)
}

/// The border's lowest water, unless more of the border lies under it, as round a mountain lake.
/// Real water at 0 is the sea, whatever flats or polders lie under it.
fn sea_height(posts: &[Post], tolerance: f64, is_real: bool) -> Option<f64> {
    let wet_heights = posts.iter().filter(|post| post.is_wet).map(|post| post.height);
    let mut near_0 = Vec::from_iter(wet_heights.clone().filter(|&it| is_real && it <= tolerance));
    near_0.sort_by(f64::total_cmp);
    // The median, since its waterline slopes down to a flat.
    near_0.get(near_0.len() / 2).copied().or_else(|| {
        let sea = wet_heights.clone().reduce(f64::min)?;
        let on_it = wet_heights.filter(|&height| height <= sea + tolerance).count();
        (on_it > posts.iter().filter(|post| post.height < sea - tolerance).count()).then_some(sea)
    })
}

/// The point of the border that is so far from the north-west corner, clockwise.
fn border_point(extent: DVec2, way: f64) -> DVec2 {
    let half_round = extent.element_sum();
    let along = |way: f64| DVec2::new(way.min(extent.x), (way - extent.x).max(0.0));
    if way < half_round { along(way) } else { extent - along(way - half_round) }
}

/// The inverse of [`border_point`], for the point of the border that is nearest to any other.
fn way_round(extent: DVec2, point: DVec2) -> f64 {
    let DVec2 { x, y } = point.clamp(DVec2::ZERO, extent);
    let is_north_east = y.min(extent.x - x) < x.min(extent.y - y);
    if is_north_east { x + y } else { 2.0 * extent.element_sum() - x - y }
}

/// For each count of a ring's first values, their sum.
struct RunningSums(Vec<Vec4>);

impl RunningSums {
    fn of(values: impl Iterator<Item = Vec4>) -> Self {
        let mut sums = vec![Vec4::ZERO];
        values.for_each(|value| sums.push(sums[sums.len() - 1] + value));
        Self(sums)
    }

    /// Of the values within `reach` of a place on the ring, and at least of one.
    fn mean(&self, middle: f64, reach: f64) -> Vec4 {
        let len = self.0.len() as i32 - 1;
        let sum = |count: i32| {
            self.0[count.rem_euclid(len) as usize]
                + self.0[len as usize] * count.div_euclid(len) as f32
        };
        let [first, end] = [(middle - reach).floor() as i32, (middle + reach).floor() as i32 + 1];
        (sum(end) - sum(first)) / (end - first) as f32
    }
}
