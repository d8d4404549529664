//! The tufts, ferns and stones round an eye that is near the ground. They are too many to keep, so
//! each frame works them out from the maps.

use glam::{DVec2, IVec2, Vec3};

use super::plants::PlantView;
use crate::{
    Filter, Terrain,
    color::{self, rgb},
    interpolate::{mix, smoothstep},
    noise::dice,
    rect::Rect,
    render::view::View,
    terrain::{
        Layers, Mipmap, Plant, PlantKind, Soil,
        texels::{self, BEACH_SHORE, MaterialTexel, NormalTexel, SCREE_REACH, unpack_normal},
    },
};

/// Each square of this side has a spot for each of these heights, all in a generated world's units.
const PLOT_UNITS: f64 = 1.25;
const HEIGHTS: [f32; 12] = [0.34, 0.27, 0.22, 0.19, 0.17, 0.15, 0.14, 0.13, 0.12, 0.11, 0.1, 0.09];
/// One has faded out when it is this few pixels high, or this many of its heights away.
const SMALLEST_PIXELS: f32 = 4.0;
const FARTHEST_HEIGHTS: f32 = 90.0;
/// The fraction of its range over which it fades.
const FADING_FRACTION: f32 = 0.5;

/// Nothing lies nearer to the water, or on ground whose packed normal, squared, is more: about 50°.
const LEAST_SHORE: f32 = 0.09;
const STEEPEST_PACKED_NORMAL: f32 = 0.22;
/// Grass straggles this far out onto a beach, and is straw there.
const STRAGGLE: f32 = 0.07;
const STRAW: u32 = 0x9c9458;
/// A stone there takes this much of the sand's colour.
const BLEACHING: f32 = 0.55;
/// What is left of the key light on a slope that faces away from it.
const LEAST_SUNLIGHT: f32 = 0.2;

/// The chances that a spot has a fern, a tuft and a stone.
type Chances = [f32; 3];
const MEADOW: Chances = [0.0, 0.8, 0.06];
const WOOD: Chances = [0.3, 0.25, 0.05];
const SCRUB: Chances = [0.0, 0.12, 0.4];
const RUBBLE: Chances = [0.0, 0.0, 0.65];
const BARE: Chances = [0.0, 0.0, 0.05];
/// Their heights, against the spot's.
const KINDS: [(PlantKind, f32); 3] =
    [(PlantKind::Fern, 1.3), (PlantKind::Tuft, 1.15), (PlantKind::Rock, 0.6)];

/// Lists one of so many parts of them.
pub fn list(views: &mut Vec<PlantView>, view: &View, part: usize, parts: usize) {
    let View { terrain, lens, eye, .. } = view;
    let scale = terrain.grain_scale();
    let range_per_height = FARTHEST_HEIGHTS.min(lens.focal_pixels.y as f32 / SMALLEST_PIXELS);
    let range_of =
        |height: f32| (height * scale as f32 * range_per_height).min(view.settings.distance as f32);
    let farthest = f64::from(range_of(HEIGHTS[0]));
    if eye.z - terrain.height_around(eye.x, eye.y, farthest) > farthest {
        return;
    }
    let towards_key = terrain.sun.key_light().direction().as_vec3();
    let period = DVec2::from(terrain.period());
    let counts = (period / (PLOT_UNITS * scale)).ceil();
    let side = period / counts;
    let plot_at = |reach: f64| ((eye.truncate() + reach) / side).floor().as_ivec2();
    let plots = Rect { first: plot_at(-farthest), end: plot_at(farthest) + 1 };
    for plot in plots.texels().skip(part).step_by(parts) {
        let middle = (plot.as_dvec2() + 0.5) * side;
        let level = middle - eye.truncate();
        if level.length_squared() > (farthest + side.x) * (farthest + side.x) {
            continue;
        }
        let offset = level.extend(terrain.height_at(middle.x, middle.y) - eye.z);
        let radius = side.element_sum() * 0.6;
        if !lens.may_see(offset, radius) {
            continue;
        }
        let nearest = (offset.length() - radius) as f32;
        let IVec2 { x, y } = plot.rem_euclid(counts.as_ivec2());
        for (spot, height) in (0..).zip(HEIGHTS).take_while(|&(_, it)| range_of(it) > nearest) {
            let [[east, south, ..], luck] =
                [20, 40].map(|seed| dice(seed + spot, x as usize, y as usize));
            let point = (plot.as_dvec2() + DVec2::new(east.into(), south.into())) * side;
            let foot = lens.bent(point.extend(height_under(view, point)) - *eye).as_vec3();
            let opacity = (1.0 - foot.length() / range_of(height)) / FADING_FRACTION;
            if opacity > 0.0
                && terrain.past_edge(point.x, point.y) < 0.0
                && let Some(plant) = plant(terrain, towards_key, point, height * scale as f32, luck)
            {
                PlantView::place(views, lens, &plant, foot + plant.foot, opacity.min(1.0));
            }
        }
    }
}

/// With the nearest filter, that is the top of a block.
fn height_under(view: &View, point: DVec2) -> f64 {
    let mut point = point;
    if view.settings.filter == Filter::Nearest {
        let texels = Rect::whole(view.terrain.heights.layouts[0].size()).end.as_dvec2();
        let texel_units = DVec2::from(view.terrain.extent) / texels;
        point = ((point / texel_units).floor() + 0.5) * texel_units;
    }
    view.terrain.height_at(point.x, point.y)
}

/// What lies at a spot, by four random numbers. Its foot is given from the ground there.
fn plant(
    terrain: &Terrain,
    towards_key: Vec3,
    point: DVec2,
    height: f32,
    dice: [f32; 4],
) -> Option<Plant> {
    let [mut luck, growth, tone, turn] = dice;
    let fractions = terrain.fractions(point.into());
    let normals = NormalTexel::from(texels::unpack(read(&terrain.normals, fractions)));
    if normals.shore < LEAST_SHORE
        || terrain.is_bare_at(point)
        || normals.packed_normal.length_squared() > STEEPEST_PACKED_NORMAL
    {
        return None;
    }
    let texel = read(&terrain.materials, fractions);
    let materials = MaterialTexel::from(texels::unpack(texel));
    let beach = smoothstep(BEACH_SHORE + STRAGGLE, BEACH_SHORE - STRAGGLE, normals.shore);
    let chances = if beach > tone { BARE } else { chances(terrain, materials) };
    let ((kind, size), _) = KINDS.into_iter().zip(chances).find(|(_, chance)| {
        luck -= chance;
        luck < 0.0
    })?;

    let scenery = terrain.scenery;
    let color = match kind {
        _ if terrain.has_own_colors => rgb(read(&terrain.colors, fractions)),
        PlantKind::Rock => {
            let layers = Layers { scree: 1.0, ash: materials.charring(), ..Layers::default() };
            let stone = scenery
                .land(&layers, 0.0)
                .lerp(rgb(scenery.strata[0]), growth * (1.0 - layers.ash));
            0.9 * stone.lerp(rgb(scenery.beach), BLEACHING * beach)
        }
        PlantKind::Fern => rgb(scenery.forest).lerp(rgb(scenery.lush), tone),
        _ if materials.forest() > 0.0 => rgb(scenery.forest).lerp(rgb(scenery.lush), growth),
        _ => {
            let straw = if scenery.soil == Soil::Grass { beach } else { 1.0 };
            let dry = (materials.dryness + 0.5).clamp(0.0, 1.0);
            rgb(scenery.lush).lerp(rgb(scenery.dry), dry).lerp(rgb(STRAW), 0.7 * straw)
        }
    };
    // Anything so low is lit much as the slope that it lies on.
    let facing = unpack_normal(normals.packed_normal).dot(towards_key) / towards_key.z.max(0.1);
    let sunlight =
        f32::from((texel >> 24) as u8) * mix(LEAST_SUNLIGHT, 1.0, facing.clamp(0.0, 1.0));
    let plant = Plant {
        kind,
        foot: Vec3::ZERO,
        height_units: height * size * mix(0.7, 1.15, growth),
        yaw_degrees: 255.0 * turn,
        color: (color * mix(0.68, 0.95, tone)).to_array().map(|channel| channel as u8),
        sunlight: sunlight as u8,
    };
    Some(plant.bedded(normals.packed_normal))
}

/// Away from any beach.
fn chances(terrain: &Terrain, materials: MaterialTexel) -> Chances {
    let is_living = !terrain.plants.is_empty();
    match terrain.scenery.soil {
        _ if materials.snow() > 0.0 => [0.0; 3],
        _ if materials.rock > -SCREE_REACH || materials.charring() > 0.0 => RUBBLE,
        _ if terrain.has_own_colors && materials.forest() > 0.0 => MEADOW,
        _ if terrain.has_own_colors => RUBBLE,
        Soil::Ice => [0.0; 3],
        _ if materials.forest() > 0.0 => WOOD,
        Soil::Grass => MEADOW,
        Soil::Gravel if is_living => SCRUB,
        Soil::Gravel => RUBBLE,
        Soil::Sand => BARE,
    }
}

/// A map's four bytes, blended, at a place that is given as fractions of its sides.
fn read(map: &Mipmap<u32>, fractions: [f64; 2]) -> u32 {
    let size = map.layouts[0].size();
    let [x, y] =
        [0, 1].map(|axis| ((fractions[axis] * size[axis] as f64 + 0.5) * 32_768.0) as usize);
    color::bilinear(map.grid(0).quad(x >> 15, y >> 15), x as u16 & 0x7fff, y as u16 & 0x7fff)
}
