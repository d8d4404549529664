//! Finds the true top of each ridge, which lies between two stops.
//!
//! Stops keep their distances from the eye, so in flight they slide over a ridge, and the highest
//! sample bobs by as much as the ground rises in half a step. So where a plane's last visible sample
//! is followed by a hidden one, more are taken round it, and it is raised to the highest.

use glam::DVec2;

use crate::{
    Edge, Filter,
    interpolate::{bilinear, mix},
    render::{
        march::{Packet, Slice},
        view::{Mip, View},
    },
    simd::*,
    terrain::Grid,
};

#[inline(always)]
pub fn raise_crests<S: Simd>(simd: S, view: &View, packet: &Packet, slices: &mut [Slice]) {
    if !view.settings.effects.smooth || view.settings.filter == Filter::Nearest {
        return;
    }
    let mut nearer = i32x8::load_array(simd, packet.floors);
    for index in 0..slices.len() {
        let stop_index = slices[index].stop_index;
        let mut tops = nearer.min(slices[index].tops);
        let next = slices.get(index + 1).filter(|next| next.stop_index == stop_index + 1);
        let next_tops = next.map_or(tops, |next| next.tops.simd_into(simd));
        let mut lanes = (tops.simd_lt(nearer) & tops.simd_le(next_tops)).to_bitmask();
        if lanes != 0 {
            let mut rows = tops.to_array();
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize & (LANES - 1);
                let raised =
                    rows[lane].saturating_sub(rows_missed(view, packet.rays[lane], stop_index));
                rows[lane] = raised.max(packet.ceilings[lane].min(rows[lane]));
                lanes &= lanes - 1;
            }
            tops = rows.simd_into(simd);
        }
        slices[index].tops = tops.to_array();
        nearer = tops;
    }
}

/// How many rows of the upright screen the ground near a stop rises above the sample at it.
#[inline(never)]
fn rows_missed(view: &View, ray: DVec2, stop_index: usize) -> i32 {
    let View { terrain, eye, stops, .. } = view;
    let Some([before, stop, after]) = stops.get(stop_index.wrapping_sub(1)..stop_index + 2) else {
        return 0;
    };
    let [x, y] = (eye.truncate() + ray * stop.z).to_array();
    if terrain.past_edge(x, y) > before.z - after.z {
        return 0;
    }
    let quarter_step = (after.z - before.z) / 8.0;
    let period = DVec2::from(terrain.period());
    let phases = |units: DVec2| (units / period * 4_294_967_296.0).as_i64vec2().as_ivec2();
    let (middle, change) = (phases(DVec2::new(x, y)), phases(ray * quarter_step));
    // A planet's curve tilts the ground here as a lower eye would.
    let sag = view.lens.curve * (ray * stop.z).length_squared();
    let eye_level = terrain.altitudes.level(eye.z - sag) as f32;
    let rise = |quarters: i32| {
        let place = middle.wrapping_add(change.wrapping_mul(glam::IVec2::splat(quarters)));
        let place =
            if terrain.edge == Edge::Wrap { place } else { (place << 1_i32) ^ (place >> 31_i32) };
        let level = level_at(view, stop.mip, place.as_uvec2().to_array());
        (level - eye_level) / (stop.z + quarter_step * f64::from(quarters)) as f32
    };
    let own = rise(0);
    // No kink is looked for beside a sample that was not taken.
    let (around, at) = narrowed([f32::INFINITY, own, f32::INFINITY], 0, 2, &rise);
    let [early, best, late] = narrowed(around, at, 1, &rise).0;
    // A crest is a kink, whose two sides meet above the best sample.
    let highest = if best > early.max(late) { best + (early - late).abs() / 2.0 } else { best };
    (f64::from(highest - own) * terrain.altitudes.units_per_level * view.upright.scale) as i32
}

/// Takes a sample `reach` before and after the middle one of three. Gives the best of those with its
/// neighbours, and where it is.
#[inline(always)]
fn narrowed(
    [first, middle, last]: [f32; 3],
    at: i32,
    reach: i32,
    rise: &impl Fn(i32) -> f32,
) -> ([f32; 3], i32) {
    match [rise(at - reach), rise(at + reach)] {
        [early, late] if middle >= early.max(late) => ([early, middle, late], at),
        [early, late] if early > late => ([first, early, middle], at - reach),
        [_, late] => ([middle, late, last], at + reach),
    }
}

/// At a place that is given in 32-bit fractions of the map's sides.
#[inline(always)]
fn level_at(view: &View, mip: Mip, place: [u32; 2]) -> f32 {
    let (finer, coarser) = mip.grids();
    let level = bilinear_level(view.terrain.heights.grid(finer), place);
    coarser.map_or(level, |coarser| {
        let coarser_level = bilinear_level(view.terrain.heights.grid(coarser), place);
        mix(level, coarser_level, f32::from(mip.coarser) / 256.0)
    })
}

#[inline(always)]
fn bilinear_level(grid: Grid<u16>, [east, south]: [u32; 2]) -> f32 {
    let [width, height] = grid.layout.size();
    let x = u64::from(east) * width as u64 + (1 << 31);
    let y = u64::from(south) * height as u64 + (1 << 31);
    let fraction = |at: u64| f32::from((at >> 16) as u16) / 65_536.0;
    let quad = grid.quad((x >> 32) as usize, (y >> 32) as usize);
    bilinear(quad, f32::from, [fraction(x), fraction(y)])
}
