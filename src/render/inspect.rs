//! Questions about a view that need no frame.

use glam::DVec3;

use super::{
    classic,
    march::{March, Slices, Tables},
    view::{Lens, Upright, View},
};
use crate::{Camera, Effects, Error, Settings, Terrain, color, limits, simd};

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
    let DVec3 { x, y, z: depth } = Lens::new(camera, settings, size).project(offset);
    (depth > 0.0).then(|| Projected { x: x / depth, y: y / depth, depth })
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
}

/// Marches one column of the level classic frame, leaving aside pitch, roll and effects.
pub fn trace_column(
    terrain: &Terrain,
    camera: &Camera,
    settings: &Settings,
    size: (usize, usize),
    column: usize,
) -> Result<Vec<Sample>, Error> {
    let camera = Camera::level(camera.x, camera.y, camera.z, camera.yaw_degrees);
    let settings = Settings { effects: Effects::NONE, ..*settings };
    settings.check().and(camera.check()).and(limits::check_frame(size.0, size.1))?;
    limits::check("column", column, 0..=size.0 - 1)?;

    let mut stops = Vec::new();
    let mut tables = Tables::default();
    let mut slices = Slices::default();
    let lens = Lens::new(&camera, &settings, size);
    let view = View::new(terrain, &camera, &settings, lens, Upright::of(&lens), &mut stops);
    let packet = classic::packet(&view, column);
    March::new(&view, &mut tables, simd::instruction_sets()[0].1).run(&packet, &mut slices);

    let hidden = |z: f64| {
        let point = view.eye.truncate() + packet.rays[0] * z;
        Sample { depth: z, height: terrain.height_at(point.x, point.y), rows: 0..0, color: [0; 3] }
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
