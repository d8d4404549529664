//! A comparison as the window shows it.

use std::collections::VecDeque;

use glam::{DVec2, IVec2, ivec2};
use voxelspace::{Camera, Error, Frame, Renderer, Settings, Terrain};

use super::{Axis, Pair, error_map, tour_labels};
use crate::canvas::{self, Anchor, CYAN, Canvas, GLYPH, GOLD, GREY, INK, PADDING, SHADE, WHITE};

pub const SIDE_COLORS: [u32; 2] = [GOLD, CYAN];
/// One dot across for each frame.
const GRAPH_SIZE: IVec2 = ivec2(128, 24);
/// The magnifier shows this many pixels across, each this many dots wide.
const MAGNIFIED_PIXELS: i32 = 13;
const MAGNIFICATION: i32 = 7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// A left of the divider, and B right of it.
    Split,
    /// The middle half of each, pixel for pixel.
    SideBySide,
    Difference,
}

impl Layout {
    pub const ALL: [Self; 3] = [Self::Split, Self::SideBySide, Self::Difference];

    pub fn name(self) -> &'static str {
        match self {
            Self::Split => "split",
            Self::SideBySide => "side by side",
            Self::Difference => "difference",
        }
    }
}

pub struct Comparison {
    pub layout: Layout,
    pub axis: Axis,
    /// As a fraction of the width.
    pub divider: f64,
    pub pair: Pair,
    /// Both sides' latest render times, oldest first.
    history_ms: VecDeque<[f64; 2]>,
}

impl Comparison {
    pub fn new(axis: Axis, size: (usize, usize)) -> Result<Self, Error> {
        Ok(Self {
            layout: Layout::Split,
            axis,
            divider: 0.5,
            pair: Pair::new(size)?,
            history_ms: VecDeque::new(),
        })
    }

    /// Renders both sides, and lays them out in `frame`.
    pub fn render(
        &mut self,
        renderer: &mut Renderer,
        terrain: &Terrain,
        camera: &Camera,
        settings: &Settings,
        frame: &mut Frame,
    ) -> Result<(), Error> {
        if self.pair.frames[0].size() != frame.size() {
            self.pair = Pair::new(frame.size())?;
        }
        let old_labels = std::mem::take(&mut self.pair.labels);
        self.pair.render(renderer, terrain, camera, &self.axis.sides(settings))?;
        if self.pair.labels != old_labels {
            self.history_ms.clear();
        } else if self.history_ms.len() == GRAPH_SIZE.x as usize {
            self.history_ms.pop_front();
        }
        self.history_ms.push_back(self.pair.render_ms);

        let width = frame.size().0;
        let (seam, skipped) = self.seam(width);
        let [a, b] = [0, 1].map(|side| self.pair.frames[side].pixels().chunks(width));
        for ((row, a), b) in frame.pixels_mut().chunks_mut(width).zip(a).zip(b) {
            if self.layout == Layout::Difference {
                error_map::draw(a, b, row);
            } else {
                row[..seam].copy_from_slice(&a[skipped[0]..][..seam]);
                row[seam..].copy_from_slice(&b[skipped[1]..][..width - seam]);
            }
        }
        Ok(())
    }

    /// The first column that shows B, and the column of each frame at which its part starts.
    fn seam(&self, width: usize) -> (usize, [usize; 2]) {
        if self.layout == Layout::SideBySide {
            return (width / 2, [width / 4; 2]);
        }
        let seam = ((self.divider * width as f64) as usize).min(width);
        (seam, [0, seam])
    }

    /// Labels, times and figures. `pointer` is in fractions of the canvas, and brings the magnifier.
    pub fn annotate(&self, canvas: &mut Canvas, pointer: Option<DVec2>) {
        let figures = self.pair.difference.lines();
        self.draw_seam(canvas, canvas::panel_size(&figures).y);
        self.draw_side(canvas, 0, Anchor::TOP_LEFT);
        self.draw_side(canvas, 1, Anchor::TOP_RIGHT);
        canvas.panel(Anchor::BOTTOM, &figures);
        pointer.into_iter().for_each(|pointer| self.draw_magnifier(canvas, pointer));
    }

    /// For the tour: only what each side is, in everyday words.
    pub fn annotate_for_tour(
        &self,
        canvas: &mut Canvas,
        settings: &Settings,
        pointer: Option<DVec2>,
    ) {
        self.draw_seam(canvas, tour_labels::SIZE.y);
        tour_labels::draw(canvas, self.axis, settings);
        pointer.into_iter().for_each(|pointer| self.draw_magnifier(canvas, pointer));
    }

    /// Or else the legend of a difference, above what takes so much of the foot.
    fn draw_seam(&self, canvas: &mut Canvas, foot_dots: i32) {
        let height = canvas.size().y;
        match self.layout {
            Layout::Split => {
                let grip = canvas.dot_at(DVec2::new(self.divider, 0.5));
                canvas.fill(ivec2(grip.x, 0), ivec2(1, height), WHITE);
                canvas.panel_at(grip - ivec2(9, 8), &[("<>", WHITE)]);
            }
            Layout::SideBySide => {
                canvas.fill(ivec2(canvas.size().x / 2 - 1, 0), ivec2(2, height), INK)
            }
            Layout::Difference => {
                let corner = canvas.place(Anchor::BOTTOM, error_map::LEGEND_SIZE);
                error_map::draw_legend(canvas, corner - ivec2(0, foot_dots + 2));
            }
        }
    }

    fn draw_side(&self, canvas: &mut Canvas, side: usize, anchor: Anchor) {
        let times = || self.history_ms.iter().map(|times| times[side]);
        let count = self.history_ms.len().max(1) as f64;
        let mean = format!("{:.2} ms", times().sum::<f64>() / count);
        let label = self.pair.labels[side].split(", ").map(|part| (part, SIDE_COLORS[side]));
        let lines: Vec<_> = label.chain([("", WHITE), (&mean, WHITE), ("", WHITE)]).collect();
        let size = canvas::panel_size(&lines);
        let size_with_graph = size.max(ivec2(GRAPH_SIZE.x + 9 * GLYPH.x + 2 * PADDING, 0));
        let corner = canvas.place(anchor, size_with_graph);
        canvas.panel_at(corner, &lines);
        canvas.fill(corner + ivec2(size.x, 0), size_with_graph - ivec2(size.x, 0), SHADE);

        // Both graphs have one scale, on which the mean of the two sides is at half height.
        let full_ms = self.history_ms.iter().flatten().sum::<f64>() / count;
        let base = corner + size_with_graph - ivec2(PADDING + GRAPH_SIZE.x, PADDING + 1);
        for (x, ms) in (0..).zip(times()) {
            let height = ((ms / full_ms * f64::from(GRAPH_SIZE.y)) as i32).clamp(1, GRAPH_SIZE.y);
            canvas.fill(base + ivec2(x, -height), ivec2(1, height), SIDE_COLORS[side]);
        }
        canvas.fill(base, ivec2(GRAPH_SIZE.x, 1), GREY);
    }

    fn draw_magnifier(&self, canvas: &mut Canvas, pointer: DVec2) {
        let (width, height) = self.pair.frames[0].size();
        let last_pixel = ivec2(width as i32, height as i32) - 1;
        let mut centre = (pointer * (last_pixel + 1).as_dvec2()).as_ivec2();
        let (seam, skipped) = self.seam(width);
        centre.x += if centre.x < seam as i32 {
            skipped[0] as i32
        } else {
            skipped[1] as i32 - seam as i32
        };

        let side_dots = MAGNIFIED_PIXELS * MAGNIFICATION;
        let size = ivec2(2 * side_dots + 3 * PADDING, side_dots + 2 * PADDING + GLYPH.y);
        let at = canvas.dot_at(pointer);
        let below = at.y + 16 + size.y < canvas.size().y - 40;
        let corner = at + ivec2(-size.x / 2, if below { 16 } else { -16 - size.y });
        let corner = corner.min(canvas.size() - size).max(IVec2::ZERO);
        canvas.fill(corner, size, INK);
        for (side, frame) in self.pair.frames.iter().enumerate() {
            let corner = corner + PADDING + ivec2(side as i32 * (side_dots + PADDING), 0);
            let pixel = |cell: IVec2| {
                let at = (centre + cell - MAGNIFIED_PIXELS / 2).clamp(IVec2::ZERO, last_pixel);
                frame.pixels()[at.y as usize * width + at.x as usize]
            };
            for cell in (0..MAGNIFIED_PIXELS.pow(2))
                .map(|n| ivec2(n % MAGNIFIED_PIXELS, n / MAGNIFIED_PIXELS))
            {
                canvas.fill(
                    corner + cell * MAGNIFICATION,
                    IVec2::splat(MAGNIFICATION),
                    pixel(cell),
                );
            }
            let middle = IVec2::splat(MAGNIFIED_PIXELS / 2);
            canvas.outline(
                corner + middle * MAGNIFICATION - 1,
                IVec2::splat(MAGNIFICATION + 2),
                WHITE,
            );
            let label = format!("{} #{:06x}", ["A", "B"][side], pixel(middle) & 0xff_ffff);
            canvas.text(corner + ivec2(0, side_dots + PADDING), &label, SIDE_COLORS[side]);
        }
    }
}
