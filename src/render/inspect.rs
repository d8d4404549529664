//! Questions about a view that need no frame.

use glam::{DVec2, DVec3};

use super::{
    classic,
    march::{March, Number, Packet, Slices, Tables, Working},
    view::{Lens, Stop, Upright, View},
};
use crate::{
    Camera, Effects, Error, Filter, Math, Settings, Terrain, color, limits, simd, terrain::Layout,
};

/// A point on the screen. Pixel (0, 0) has its centre at (0.5, 0.5).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projected {
    /// Pixels from the left edge.
    pub x: f64,
    /// Pixels from the top edge.
    pub y: f64,
    /// World units along the camera's axis, as in [`Frame::depths`](crate::Frame::depths).
    pub depth: f64,
}

/// Where a point of the world falls on a frame of the given size, unless it is behind the camera.
/// `None` also for a camera or settings that a render would refuse.
pub fn project(
    point: [f64; 3],
    camera: &Camera,
    settings: &Settings,
    size: (usize, usize),
) -> Option<Projected> {
    settings.check().and(camera.check()).ok()?;
    let offset = DVec3::from(point) - DVec3::new(camera.x, camera.y, camera.z);
    let lens = Lens::new(camera, settings, size);
    let DVec3 { x, y, z: depth } = lens.project(lens.bent(offset));
    (depth > 0.0).then(|| Projected { x: x / depth, y: y / depth, depth })
}

/// The unit direction in which the ray through a point of a frame of the given size leaves the eye.
/// `None` for a camera or settings that a render would refuse.
///
/// Under a [`planet_radius`](Settings::planet_radius) the ray then curves up from the world's level,
/// which [`ground_at`] follows.
pub fn ray_through(
    pixel: [f64; 2],
    camera: &Camera,
    settings: &Settings,
    size: (usize, usize),
) -> Option<[f64; 3]> {
    settings.check().and(camera.check()).ok()?;
    Lens::new(camera, settings, size).ray(pixel.into()).try_normalize().map(DVec3::into)
}

/// The point of ground or water that a point of a frame of the given size shows: the inverse of
/// [`project`]. `None` for the sky, for what lies past the edge of a map that ends, and for a camera
/// or settings that a render would refuse.
pub fn ground_at(
    terrain: &Terrain,
    pixel: [f64; 2],
    camera: &Camera,
    settings: &Settings,
    size: (usize, usize),
) -> Option<[f64; 3]> {
    /// A curved ray is cast in this many straight pieces, which grow with their distance.
    const PIECES: u32 = 256;
    let direction = DVec3::from(ray_through(pixel, camera, settings, size)?);
    let lens = Lens::new(camera, settings, size);
    let eye = DVec3::new(camera.x, camera.y, camera.z);
    let reach = settings.distance + (camera.z - terrain.height_bounds()[0]).abs();
    let point = |piece: u32| {
        let fraction = f64::from(piece) / f64::from(PIECES);
        eye + lens.unbent(direction * reach * fraction * fraction)
    };
    (0..PIECES).find_map(|piece| {
        let way = point(piece + 1) - point(piece);
        terrain.cast(point(piece).into(), way.into(), way.length())
    })
}

/// One sample of a classic column.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// World units ahead.
    pub depth: f64,
    /// The height of the bilinear surface there.
    pub height: f64,
    /// The rows that it paints: none if it is hidden.
    pub rows: std::ops::Range<usize>,
    /// The red, green and blue that it paints them.
    pub color: [u8; 3],
    /// Past the edge of a map that ends it is not, and neither arithmetic has a part in it.
    pub is_on_map: bool,
}

/// Marches one column of the level classic frame, leaving aside pitch, roll and effects.
pub fn trace_column(
    terrain: &Terrain,
    camera: &Camera,
    settings: &Settings,
    size: (usize, usize),
    column: usize,
) -> Result<Vec<Sample>, Error> {
    let settings = Settings { effects: Effects::NONE, ..*settings };
    let terrain = &*terrain.as_drawn(&settings);
    let mut stops = Vec::new();
    let mut slices = Slices::default();
    let (view, packet) = level_column(terrain, camera, &settings, size, column, &mut stops)?;
    March::new(&view, &mut Tables::default(), simd::best_instructions()?).run(&packet, &mut slices);

    let hidden = |z: f64| {
        let point = view.eye.truncate() + packet.rays[0] * z;
        let is_on_map = terrain.past_edge(point.x, point.y) <= 0.0;
        Sample {
            depth: z,
            height: terrain.height_at(point.x, point.y),
            rows: 0..0,
            color: [0; 3],
            is_on_map,
        }
    };
    let mut samples: Vec<_> = view.stops.iter().map(|stop| hidden(stop.z)).collect();
    let mut top = size.1;
    for slice in slices.as_slice() {
        let sample = &mut samples[slice.stop_index];
        sample.rows = slice.tops[0] as usize..top;
        sample.color = color::unpack(slice.colors[0]);
        top = sample.rows.start;
    }
    Ok(samples)
}

/// The numbers behind one of the samples that [`trace_column`] lists, as the march holds them.
pub fn trace_sample(
    terrain: &Terrain,
    camera: &Camera,
    settings: &Settings,
    size: (usize, usize),
    column: usize,
    index: usize,
) -> Result<Working, Error> {
    let settings = Settings { effects: Effects::NONE, ..*settings };
    let terrain = &*terrain.as_drawn(&settings);
    let mut stops = Vec::new();
    let (view, packet) = level_column(terrain, camera, &settings, size, column, &mut stops)?;
    if index >= view.stops.len() {
        let problem =
            format!("the column has only {} samples; ask for an earlier one", view.stops.len());
        return Err(Error::Setting { name: "sample", problem });
    }
    let mut working =
        March::new(&view, &mut Tables::default(), simd::best_instructions()?).trace(&packet, index);

    // A float view coarsens nothing, and is in f64 until a march is made of it.
    let exact = Settings { math: Math::Float, ..settings };
    let (view, packet) = level_column(terrain, camera, &exact, size, column, &mut stops)?;
    measure_errors(&mut working, &view, packet.rays[0], view.stops[index].z);
    Ok(working)
}

fn level_column<'a>(
    terrain: &'a Terrain,
    camera: &Camera,
    settings: &'a Settings,
    size: (usize, usize),
    column: usize,
    stops: &'a mut Vec<Stop>,
) -> Result<(View<'a>, Packet), Error> {
    let camera = Camera::level(camera.x, camera.y, camera.z, camera.yaw_degrees);
    settings.check().and(camera.check()).and(limits::check_frame(size.0, size.1))?;
    limits::check("column", column, 0..=size.0 - 1)?;
    let lens = Lens::new(&camera, settings, size);
    let view = View::new(terrain, &camera, settings, lens, Upright::of(&lens), stops);
    let packet = classic::packet(&view, column);
    Ok((view, packet))
}

/// Works the sample out again in f64.
fn measure_errors(working: &mut Working, view: &View, ray: DVec2, z: f64) {
    let terrain = view.terrain;
    let point = view.eye.truncate() + ray * z;
    let period = DVec2::from(terrain.period());
    let extent = DVec2::from(terrain.extent);
    let along = point.rem_euclid(period);
    let on_map = along.min(2.0 * extent - along) / extent;
    let texel = |layout: Layout| on_map * DVec2::new(layout.width.into(), layout.height.into());

    let level = match view.settings.filter {
        Filter::Bilinear => {
            let DVec2 { x, y } = on_map * extent;
            terrain.altitudes.level(terrain.height_at(x, y))
        }
        Filter::Nearest => {
            let heights = terrain.heights.grid(0);
            let at = texel(heights.layout);
            heights.at(at.x as usize + 1, at.y as usize + 1).into()
        }
    };
    let gain = view.upright.scale * terrain.altitudes.units_per_level / z;
    let row = (terrain.altitudes.level(view.eye.z) - level) * gain + view.upright.horizon;

    let measure = |number: &mut Number, exact: f64| number.error = number.value - exact;
    measure(&mut working.depth, z);
    working.table_entry.iter_mut().for_each(|(index, entry)| measure(entry, 1.0 / *index as f64));
    working.reciprocal.iter_mut().for_each(|number| measure(number, 1.0 / z));
    working.gain.iter_mut().for_each(|number| measure(number, gain));
    measure(&mut working.height, level);
    measure(&mut working.row, row);

    // Whole periods are no error in a position, nor whole texels in a fraction.
    let measure_round = |number: &mut Number, exact: f64, period: f64| {
        number.error = libm::remainder(number.value - exact, period);
    };
    let fractions = texel(terrain.colors.layouts[0]) + 0.5;
    for axis in 0..2 {
        measure_round(&mut working.position[axis], point[axis], period[axis]);
        measure_round(&mut working.fractions[axis], fractions[axis], 1.0);
    }
}
