//! Carries a march past the edge of a map that ends.
//!
//! The kernels see only the map. This pass goes through their slices, and adds the samples that lie
//! off it. Those are no part of the lesson, so they are worked once, in f32, for every arithmetic.

use std::ops::Range;

use glam::{DVec2, Vec2};

use super::{Packet, Slice, Slices, packet::OnMap, tuned::count_visible};
use crate::{
    color::CLASSIC_SKY,
    render::view::View,
    simd::*,
    terrain::{FADING_FRINGES, Grid, Outskirts, SOUTH},
};

/// As in the kernels, it leaves an `i32` room for sums.
const ROW_LIMIT: f32 = (1 << 30) as f32;

/// A frame's numbers.
#[derive(Clone, Copy)]
pub struct OutskirtsMarch<'a> {
    view: &'a View<'a>,
    outskirts: &'a Outskirts,
    eye: Vec2,
    extent: Vec2,
    /// No ground, edited or not, has a wider skirt.
    skirt_units: f32,
    /// Zero in the retro look, whose haze does the fading.
    fading_per_unit: f32,
    /// From the eye down to the outskirts' level, in levels.
    drop: f32,
    /// Rows for each level of drop at depth 1.
    scale: f64,
}

impl<'a> OutskirtsMarch<'a> {
    /// `None` unless the map ends.
    pub fn new(view: &'a View<'a>) -> Option<Self> {
        let terrain = view.terrain;
        let outskirts = terrain.outskirts.as_deref()?;
        let level = outskirts.level;
        let greatest_drop =
            level.abs_diff(terrain.max_heights.peak).max(level.abs_diff(terrain.floor_level));
        let fading_units = FADING_FRINGES * outskirts.fringe_units;
        Some(Self {
            view,
            outskirts,
            eye: view.eye.truncate().as_vec2(),
            extent: DVec2::from(terrain.extent).as_vec2(),
            skirt_units: (f64::from(greatest_drop).sqrt() / outskirts.sinking) as f32,
            fading_per_unit: if view.settings.retro { 0.0 } else { fading_units.recip() as f32 },
            drop: (terrain.altitudes.level(view.eye.z) - f64::from(outskirts.level)) as f32,
            scale: view.upright.scale * terrain.altitudes.units_per_level,
        })
    }

    /// A map is convex, so each column crosses it at most once.
    pub fn stops_on_map(&self, packet: &Packet) -> OnMap {
        let View { eye, stops, terrain, .. } = self.view;
        let mut on_map = OnMap::default();
        for (lane, ray) in packet.rays.iter().enumerate() {
            // A ray along an axis divides by zero, and so crosses those sides infinitely far off.
            let per_unit = DVec2::select(ray.cmpeq(DVec2::ZERO), DVec2::splat(1e200), ray.recip());
            let [near, far] = [DVec2::ZERO, terrain.extent.into()]
                .map(|corner| (corner - eye.truncate()) * per_unit);
            let [enters, leaves] = [near.min(far).max_element(), near.max(far).min_element()];
            on_map.firsts[lane] = stops.partition_point(|stop| stop.z < enters) as i32;
            on_map.ends[lane] = stops.partition_point(|stop| stop.z <= leaves) as i32;
        }
        on_map
    }

    /// Replaces the slices of the map with those of the map and its outskirts.
    #[inline(always)]
    pub fn surround<S: Simd>(&self, simd: S, packet: &Packet, slices: &mut Slices) {
        let View { stops, .. } = *self.view;
        slices.work.visible -= count_visible(simd, packet, slices.as_slice());
        slices.spare.resize(slices.room.len(), Slice::default());
        std::mem::swap(&mut slices.room, &mut slices.spare);
        let mut of_map = slices.spare[..slices.count].iter().peekable();

        let rays = [0, 1].map(|axis| packet.rays.map(|ray| ray[axis] as f32));
        let rays = [f32x8::load_array(simd, rays[0]), f32x8::load_array(simd, rays[1])];
        let firsts = i32x8::load_array(simd, packet.on_map.firsts);
        let ends = i32x8::load_array(simd, packet.on_map.ends);
        let all_on_map: Range<i32> = firsts.reduce_max()..ends.reduce_min();
        let mut tops = i32x8::load_array(simd, packet.floors);
        let (mut count, mut visited) = (0, 0);
        for (stop_index, stop) in stops.iter().enumerate() {
            let own = of_map.next_if(|slice| slice.stop_index == stop_index);
            let mut rows = tops;
            let mut colors = u32x8::splat(simd, 0);
            if let Some(own) = own {
                rows = own.tops.simd_into(simd);
                colors = own.colors.simd_into(simd);
            }
            if !all_on_map.contains(&(stop_index as i32)) {
                let is_off = firsts.simd_gt(stop_index as i32) | ends.simd_le(stop_index as i32);
                let z = stop.z as f32;
                let points = [rays[0] * z + self.eye.x, rays[1] * z + self.eye.y];
                let (levels, past) = self.skirt(points, stop.mip.index);
                let drops = f32x8::splat(simd, self.drop) - levels;
                let fine_rows =
                    drops * (self.scale / stop.z) as f32 + self.view.upright.horizon as f32;
                let whole: i32x8<S> = fine_rows.floor().min(ROW_LIMIT).max(-ROW_LIMIT).to_int();
                rows = is_off.select((whole + stop.sag_rows).max(packet.ceilings), rows);
                if self.view.is_classic() && rows.simd_lt(tops).any_true() {
                    colors = is_off.select(self.colors(points, past), colors);
                }
                visited += LANES as u64;
            }
            if rows.simd_lt(tops).any_true() {
                tops = tops.min(rows);
                slices.room[count] =
                    Slice { tops: tops.to_array(), colors: colors.to_array(), stop_index };
                count += 1;
            }
        }
        slices.count = count;
        slices.work.visible += count_visible(simd, packet, slices.as_slice());
        // A kernel has counted some of them already, though it left them out.
        slices.work.visited = (slices.work.visited + visited).min(slices.work.samples);
    }

    /// [`Outskirts::sunk`]: how many levels over the outskirts' own the points are, and how many
    /// world units past the edge.
    #[inline(always)]
    fn skirt<S: Simd>(&self, [x, y]: [f32x8<S>; 2], mip: usize) -> (f32x8<S>, f32x8<S>) {
        let border = [x.max(0.0).min(self.extent.x), y.max(0.0).min(self.extent.y)];
        let [east, south] = [x - border[0], y - border[1]];
        let past = (east * east + south * south).sqrt();
        if !past.simd_lt(self.skirt_units).any_true() {
            return (f32x8::splat(x.simd, 0.0), past);
        }
        let fractions = [border[0] / self.extent.x, border[1] / self.extent.y];
        let (quad, between) = quad(self.view.terrain.heights.grid(mip), fractions);
        let above =
            bilinear(level_corners(x.simd, &quad), between) - f32::from(self.outskirts.level);
        let root = (above.abs().sqrt() - past * self.outskirts.sinking as f32).max(0.0);
        ((root * root).copysign(above), past)
    }

    /// The picture's, under [`Outskirts::mist_at`].
    #[inline(always)]
    fn colors<S: Simd>(&self, [x, y]: [f32x8<S>; 2], past: f32x8<S>) -> u32x8<S> {
        const WHOLE: f32 = 32_767.0;
        let Outskirts { corner, span, picture, .. } = self.outskirts;
        let (corner, span) = (corner.as_vec2(), span.as_vec2());
        let fractions = [(x - corner.x) / span.x, (y - corner.y) / span.y];
        let (quad, [east, south]) = quad(picture.grid(0), fractions);
        let (east, south) = ((east * WHOLE).to_int(), (south * WHOLE).to_int());
        let texels = Channels::bilinear(color_corners(x.simd, &quad), east, south);

        let land: f32x8<S> = (texels >> 24).bitcast::<i32x8<S>>().to_float();
        let clear = f32x8::splat(x.simd, 1.0) - (past * self.fading_per_unit).min(1.0);
        let misty = (land - land * clear * clear) * (WHOLE / 255.0);
        let mist = u32x8::splat(x.simd, CLASSIC_SKY);
        Channels::bilinear([texels, mist, texels, mist], misty.min(WHOLE).to_int(), south)
    }
}

/// The four texels round each place, given as fractions of the grid's sides and held to it, and how
/// far between them it is.
#[inline(always)]
fn quad<S: Simd, T: Copy + Default>(
    grid: Grid<T>,
    [east, south]: [f32x8<S>; 2],
) -> (Quad<T>, [f32x8<S>; 2]) {
    // Centres are half a texel in, and the border adds a whole one.
    let columns = east.max(0.0).min(1.0) * grid.layout.width as f32 + 0.5;
    let rows = south.max(0.0).min(1.0) * grid.layout.height as f32 + 0.5;
    let indices = to_words(grid.layout.index::<i32x8<S>>(columns.to_int(), rows.to_int()));
    let mut quads = [Quad::default()];
    fetch_quads::<SOUTH, _>(grid.values, &[indices], &mut quads);
    (quads[0], [fract(columns), fract(rows)])
}
