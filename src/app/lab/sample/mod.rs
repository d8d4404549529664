//! The sample under the pointer: its numbers, and the texels that give its colour.

mod numbers;
mod texels;

use glam::{DVec2, IVec2, ivec2};
use voxelspace::{Error, Sample};

use super::Shot;
use crate::canvas::{Anchor, Canvas, INK, PADDING, WHITE};

/// Until the pointer comes, as fractions of the frame.
const FIRST_POINTER: DVec2 = DVec2::new(0.8, 0.7);
/// The search for varied texels looks at so many columns, and closely at so many samples of each.
const SEARCH: (usize, usize) = (40, 8);
/// It leaves out these fractions of the frame at the top, where words may be, and at the foot.
const SEARCH_MARGINS: [f64; 2] = [0.35, 0.05];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Page {
    /// From the depth to the row.
    Numbers,
    /// The filter's four texels.
    Texels,
}

/// One of a frame's samples.
#[derive(Clone, Copy)]
pub struct Spot {
    /// Of the frame's width.
    column_fraction: f64,
    index: usize,
}

impl Spot {
    /// A visible sample that lies well between four texels that differ, if any ground is in view.
    pub fn most_varied(shot: Shot) -> Result<Option<Self>, Error> {
        let [top, foot] = SEARCH_MARGINS;
        let is_clear = |sample: &Sample| {
            let fraction = sample.rows.start as f64 / shot.size.1 as f64;
            sample.is_on_map && !sample.rows.is_empty() && (top..1.0 - foot).contains(&fraction)
        };
        let mut best = (f64::MIN, None);
        for column_fraction in (1..SEARCH.0).map(|number| number as f64 / SEARCH.0 as f64) {
            let column = shot.column_at(column_fraction);
            let samples = shot.samples(column)?;
            let mut clear = Vec::from_iter(
                (1..samples.len()).filter(|&index| samples[index - 1..=index].iter().all(is_clear)),
            );
            clear.sort_by_key(|&it| texels::distance(samples[it - 1].color, samples[it].color));
            for &index in clear.iter().rev().take(SEARCH.1) {
                let variety = texels::variety(&shot.working(column, index)?);
                if variety > best.0 {
                    best = (variety, Some(Self { column_fraction, index }));
                }
            }
        }
        Ok(best.1)
    }
}

/// A visible sample of the frame on show.
struct Probe {
    column: usize,
    index: usize,
    /// The top and the foot of its span, in fractions of the frame.
    span: [DVec2; 2],
}

impl Probe {
    /// The sample that paints the pointer's pixel or, in the sky, the skyline under it. With no
    /// pointer it is the spot, while that is visible. `None` if the whole column is sky.
    fn at(shot: Shot, pointer: Option<DVec2>, spot: Option<Spot>) -> Result<Option<Self>, Error> {
        let spot = spot.filter(|_| pointer.is_none());
        let pointer = pointer.unwrap_or(FIRST_POINTER);
        let column = shot.column_at(spot.map_or(pointer.x, |spot| spot.column_fraction));
        let row = ((pointer.y * shot.size.1 as f64) as usize).min(shot.size.1 - 1);
        let samples = shot.samples(column)?;
        let visible =
            samples.iter().enumerate().filter(|(_, it)| it.is_on_map && !it.rows.is_empty());
        let chosen = spot.and_then(|spot| visible.clone().find(|(index, _)| *index == spot.index));
        let painter = || visible.clone().find(|(_, sample)| sample.rows.contains(&row));
        let pixels = DVec2::new(shot.size.0 as f64, shot.size.1 as f64);
        Ok(chosen.or_else(painter).or_else(|| visible.clone().next_back()).map(
            |(index, sample)| {
                let span = [sample.rows.start, sample.rows.end]
                    .map(|row| DVec2::new(column as f64 + 0.5, row as f64) / pixels);
                Self { column, index, span }
            },
        ))
    }
}

/// Marks the sample, and draws a page about it, no higher than `top_dots`. Returns whether that
/// keeps to the top, which it does unless the sample is there.
pub fn draw(
    canvas: &mut Canvas,
    shot: Shot,
    page: Page,
    (pointer, spot): (Option<DVec2>, Option<Spot>),
    top_dots: i32,
) -> Result<bool, Error> {
    let Some(Probe { column, index, span }) = Probe::at(shot, pointer, spot)? else {
        canvas.panel(Anchor::MIDDLE, &[("This column is all sky: point at the ground", WHITE)]);
        return Ok(false);
    };
    let [top, foot] = span.map(|fractions| canvas.dot_at(fractions));
    let mark = ivec2(1, (foot.y - top.y).max(1));
    for (margin, color) in [(5, INK), (4, WHITE), (3, WHITE), (2, INK)] {
        canvas.outline(top - margin, mark + 2 * margin, color);
    }

    let is_on_top = foot.y > (top_dots + canvas.size().y) / 2;
    let place = |canvas: &Canvas, size: IVec2| {
        let corner = canvas.place(Anchor::BOTTOM, size);
        if is_on_top { corner.with_y(top_dots + PADDING) } else { corner }
    };
    match page {
        Page::Numbers => {
            let numbers = numbers::Numbers::of(shot, column, index)?;
            numbers.draw(canvas, place(canvas, numbers.size()));
        }
        Page::Texels => {
            let corner = place(canvas, texels::SIZE);
            let mark_edge = if is_on_top { top - IVec2::Y * 5 } else { foot + IVec2::Y * 4 };
            let panel_edge = mark_edge.clamp(corner, corner + texels::SIZE);
            canvas.line(mark_edge, panel_edge, WHITE);
            texels::draw(canvas, corner, &shot.working(column, index)?, shot.settings.filter);
        }
    }
    Ok(is_on_top)
}

#[cfg(test)]
mod tests {
    use voxelspace::{Camera, Edge, Filter, Frame, Math, Renderer, Settings, Terrain};

    use super::*;

    const SIZE: (usize, usize) = (40, 30);

    #[test]
    fn the_weights_shown_blend_the_texels_shown_into_the_pixel_under_the_pointer() {
        let mut random = fastrand::Rng::with_seed(2);
        let levels: Vec<_> = (0..1024).map(|_| random.u16(..)).collect();
        let colors: Vec<_> = (0..1024).map(|_| random.u32(..)).collect();
        let terrain = &Terrain::new((32, 32), &levels, &colors, Edge::Wrap).unwrap();
        let camera = &Camera::level(3.3, 4.4, 20.0, 31.0);
        for filter in [Filter::Nearest, Filter::Bilinear] {
            for math in [Math::Fixed, Math::Float] {
                let settings = &mut Settings::classic();
                (settings.filter, settings.math) = (filter, math);
                let shot = Shot { terrain, camera, settings, size: SIZE };
                let mut frame = Frame::new(SIZE.0, SIZE.1).unwrap();
                Renderer::default().render(terrain, camera, settings, &mut frame).unwrap();
                for _ in 0..30 {
                    let (x, y) = (random.usize(..40), random.usize(20..30));
                    let pointer = (DVec2::new(x as f64, y as f64) + 0.5) / DVec2::new(40.0, 30.0);
                    let probe = Probe::at(shot, Some(pointer), None).unwrap().unwrap();
                    let working = shot.working(probe.column, probe.index).unwrap();
                    assert_eq!(crate::canvas::rgb(working.color), frame.pixels()[y * 40 + x]);
                    let shown = texels::blend(&working, filter);
                    assert!((0..3).all(|it| shown[it].abs_diff(working.color[it]) <= 1));
                }
            }
        }
    }

    #[test]
    fn the_search_finds_the_one_road_across_a_green_plain() {
        let color = |texel: u32| if texel / 64 == 40 { 0xff_ff_ff } else { 0x00_80_00 + texel % 3 };
        let colors = Vec::from_iter((0..64 * 64).map(color));
        let terrain = &Terrain::new((64, 64), &[0; 64 * 64], &colors, Edge::Wrap).unwrap();
        let camera = &Camera::level(30.2, 50.1, 4.0, 0.0);
        let shot = Shot { terrain, camera, settings: &Settings::classic(), size: (160, 120) };
        let probe = Probe::at(shot, None, Spot::most_varied(shot).unwrap()).unwrap().unwrap();
        let texels = shot.working(probe.column, probe.index).unwrap().texels;
        assert_eq!(texels.as_flattened().iter().filter(|&&rgb| rgb == [255; 3]).count(), 2);
    }
}
