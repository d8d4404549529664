//! Pictures of how the march works.

use glam::{DVec2, IVec2, ivec2};
use voxelspace::{Error, Sample};

use super::Shot;
use crate::canvas::{
    self, Align, Anchor, CYAN, Canvas, GLYPH, GOLD, GREY, INK, PADDING, WHITE, faded,
};

const PLOT_HEIGHT_DOTS: i32 = 150;
const HIDDEN_GROUND: u32 = 0xff30_3640;
const SIGHT_LINE: u32 = 0xff58_88a0;
/// A line of sight is drawn to a ridge that hides at least this many samples.
const RIDGE_SAMPLES: usize = 6;
const SWEEP_SECONDS: f64 = 8.0;
/// The finished frame stays for this long before the sweep starts again.
const SWEEP_REST_SECONDS: f64 = 1.5;

/// How far the slow-motion march has come. It starts slowly, where each depth paints the most.
pub fn sweep_distance(seconds: f64, distance: f64) -> f64 {
    let fraction = (seconds % (SWEEP_SECONDS + SWEEP_REST_SECONDS) / SWEEP_SECONDS).min(1.0);
    1.0 + (distance - 1.0) * fraction * fraction
}

/// Marks the column that lies at a fraction of the frame's width, and plots its samples from the side.
pub fn draw_column(canvas: &mut Canvas, shot: Shot, fraction: f64) -> Result<(), Error> {
    let (column, (width, height)) = (shot.column_at(fraction), shot.size);
    let middle_fraction = (column as f64 + 0.5) / width as f64;
    plot(canvas, &shot.samples(column)?, shot.camera.z, middle_fraction, height);
    Ok(())
}

fn plot(
    canvas: &mut Canvas,
    samples: &[Sample],
    eye_z: f64,
    column_fraction: f64,
    frame_height: usize,
) {
    let visible = |sample: &Sample| !sample.rows.is_empty();
    for sample in samples.iter().filter(|sample| visible(sample)) {
        let at = canvas
            .dot_at(DVec2::new(column_fraction, sample.rows.start as f64 / frame_height as f64));
        canvas.fill(at - IVec2::X * 2, ivec2(5, 1), GOLD);
    }
    let column = canvas.dot_at(DVec2::new(column_fraction, 0.0));
    canvas.fill(column, ivec2(1, canvas.size().y), WHITE);

    let size = ivec2(canvas.size().x - 2 * PADDING, PLOT_HEIGHT_DOTS);
    let corner = canvas.place(Anchor::BOTTOM, size);
    canvas.fill(corner, size, faded(INK, 0.94));
    let shown = samples.iter().filter(|sample| visible(sample)).count();
    let captions = [
        ("eye".to_owned(), CYAN),
        (format!("{shown} visible samples"), GOLD),
        (format!("{} hidden", samples.len() - shown), GREY),
    ];
    let mut at = corner + PADDING;
    for (caption, color) in captions {
        canvas.text(at, &caption, color);
        at.x += (caption.len() as i32 + 3) * GLYPH.x;
    }

    let Some(farthest) = samples.last().map(|sample| sample.depth) else { return };
    let range = format!("distance ahead: 0 to {farthest:.0}");
    canvas.label(corner + ivec2(size.x - 2 * PADDING, PADDING), Align::Right, &range, 1.0, WHITE);
    let heights = || samples.iter().map(|sample| sample.height).chain([eye_z]);
    let lowest = heights().fold(f64::MAX, f64::min);
    let highest = heights().fold(f64::MIN, f64::max);
    let origin = corner + ivec2(2 * PADDING, size.y - 3 * PADDING);
    let room = size - ivec2(4 * PADDING, 6 * PADDING + GLYPH.y);
    let place = |depth: f64, height: f64| {
        let fractions =
            DVec2::new(depth / farthest, (lowest - height) / (highest - lowest).max(1e-9));
        origin + (fractions * room.as_dvec2()).as_ivec2()
    };

    let eye = place(0.0, eye_z);
    let mut nearer_x = eye.x;
    for sample in samples {
        let at = place(sample.depth, sample.height);
        let color = if visible(sample) { canvas::rgb(sample.color) } else { HIDDEN_GROUND };
        canvas.fill(
            ivec2(nearer_x + 1, at.y),
            ivec2(at.x - nearer_x, origin.y + 2 * PADDING - at.y),
            color,
        );
        nearer_x = at.x;
    }
    for (index, sample) in samples.iter().enumerate() {
        let at = place(sample.depth, sample.height);
        if !visible(sample) {
            canvas.fill(at, IVec2::ONE, GREY);
            continue;
        }
        if !samples[index + 1..].iter().take(RIDGE_SAMPLES).any(visible) {
            canvas.line(eye, at, SIGHT_LINE);
        }
        canvas.fill(at - IVec2::Y, ivec2(2, 2), GOLD);
    }
    canvas.fill(eye - 2, IVec2::splat(5), CYAN);
}
