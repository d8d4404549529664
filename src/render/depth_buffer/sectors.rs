//! Which vertical planes cover the screen, and where their pixels are kept.
//!
//! Diagonals through the point below the eye cut the screen into up to four sectors, by whether
//! "down" is nearest to the screen's bottom, top, right or left. A sector's *lines* are the rows or
//! columns that its planes cross, and no two planes are more than a pixel apart on any line.

use std::ops::Range;

use glam::{DVec2, DVec3};

use super::{SKY_DEPTH, line::Line};
use crate::{
    color::CLASSIC_SKY,
    render::view::Lens,
    simd::{Aligned, LANES},
};

/// The sectors overlap by this much, so that rounding leaves no pixel between them.
const OVERLAP_PIXELS: f64 = 0.01;
/// The slope of the diagonals for sectors of columns and of rows. They overlap too, and the exact
/// 45° belongs to rows alone.
const DIAGONALS: [f64; 2] = [1.0 - 1e-6, 1.0 + 2e-6];
/// From this pitch or roll on, half of the columns get as many planes as all would.
const STEEP_SINE: f64 = 0.5;

/// What a fan can hold for each pixel.
#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    /// The depth buffer.
    Depths,
    /// The classic look's.
    Colors,
}

impl Layer {
    pub const ALL: [Self; 2] = [Self::Depths, Self::Colors];

    pub(super) fn sky(self) -> u32 {
        if self == Self::Depths { SKY_DEPTH } else { CLASSIC_SKY }
    }
}

/// A frame's planes and their pixels.
#[derive(Default)]
pub struct Fan {
    sectors: [Sector; 4],
    /// Each [`Layer`], with a block for each packet of planes: eight to a line, top line first.
    pub(super) layers: [Vec<Aligned>; 2],
    in_use: [bool; 2],
    /// For each packet of every sector, its highest line that is not all sky, counted downwards.
    /// Its block holds nothing above that.
    skylines: Vec<usize>,
}

#[derive(Default)]
pub struct Sector {
    /// The screen axis that counts lines: 1 if they are rows.
    pub(super) axis: usize,
    /// Whether "down" runs against that axis.
    reversed: bool,
    /// The point below the eye, as [`Lens::project`] gives it.
    nadir: DVec3,
    /// In the screen's order.
    pub(super) lines: Vec<Line>,
    /// For each packet, the lines that show it, counted downwards.
    pub(super) packets: Vec<Range<usize>>,
    /// The lines that have any pixel, counted downwards.
    pub(super) used_lines: Range<usize>,
    /// Where plane 0 crosses the line on which planes diverge most.
    origin: DVec2,
    /// Planes for each pixel of that line.
    density: f64,
    /// Where each packet's block starts.
    first_values: Vec<usize>,
    /// The packets of the sectors before it.
    first_packet: usize,
}

/// A packet of planes, and the room for its pixels.
pub struct Block<'a> {
    pub(super) sector: &'a Sector,
    pub(super) first_plane: usize,
    /// Counted downwards.
    pub(super) lines: Range<usize>,
    /// Empty for a layer that is not in use.
    pub(super) layers: [&'a mut [Aligned]; 2],
    pub(super) skyline: &'a mut usize,
}

impl Fan {
    pub fn lay_out(&mut self, lens: &Lens, uses: impl Fn(Layer) -> bool) {
        let mut value_count = 0;
        let mut packet_count = 0;
        for (number, sector) in self.sectors.iter_mut().enumerate() {
            sector.lay_out(lens, number / 2, number % 2 == 1);
            sector.first_packet = packet_count;
            packet_count += sector.packets.len();
            sector.first_values.clear();
            for lines in &sector.packets {
                sector.first_values.push(value_count);
                value_count += lines.len();
            }
        }
        self.skylines.resize(packet_count, 0);
        self.in_use = Layer::ALL.map(uses);
        for (values, in_use) in self.layers.iter_mut().zip(self.in_use) {
            if in_use && values.len() < value_count {
                // Room to spare, so that a turning camera does not allocate frame after frame.
                *values = vec![Aligned::default(); 2 * value_count];
            }
        }
    }

    /// Each sector, with its packets' skylines.
    #[inline(always)]
    pub(super) fn sectors(&self) -> impl Iterator<Item = (&Sector, &[usize])> {
        self.sectors.iter().map(|sector| (sector, &self.skylines[sector.first_packet..]))
    }

    /// Whether any plane passes a row beside its pixels' centres.
    pub fn is_askew(&self, row: usize) -> bool {
        self.sectors.iter().any(|sector| sector.axis == 1 && sector.lines[row].is_askew())
    }

    /// Of the plane that a pixel shows: the step to the next pixel down it, and how far to the right
    /// of it the pixel's centre lies, in sixteenths. That is 0 where planes cross columns.
    #[inline]
    pub fn plane_through(&self, pixel: [usize; 2]) -> Option<([i8; 2], i8)> {
        self.sectors.iter().rev().find_map(|sector| {
            let (line, along) = (sector.lines.get(pixel[sector.axis])?, pixel[1 - sector.axis]);
            let down = if sector.reversed { -1 } else { 1 };
            line.pixels.contains(&along).then(|| match sector.axis {
                0 => ([down, 0], 0),
                _ => ([0, down], line.sixteenths_past_plane(along)),
            })
        })
    }

    pub fn blocks(&mut self) -> impl Iterator<Item = Block<'_>> {
        let mut rests = self.layers.each_mut().map(Vec::as_mut_slice);
        for (rest, _) in rests.iter_mut().zip(self.in_use).filter(|(_, in_use)| !in_use) {
            *rest = &mut [];
        }
        let packets = self.sectors.iter().flat_map(|sector| {
            sector.packets.iter().enumerate().map(move |(number, lines)| (sector, number, lines))
        });
        packets.zip(&mut self.skylines).map(move |((sector, number, lines), skyline)| {
            let layers =
                rests.each_mut().map(|rest| rest.split_off_mut(..lines.len()).unwrap_or_default());
            Block { sector, first_plane: number * LANES, lines: lines.clone(), layers, skyline }
        })
    }
}

impl Sector {
    fn lay_out(&mut self, lens: &Lens, axis: usize, reversed: bool) {
        self.axis = axis;
        self.reversed = reversed;
        self.nadir = lens.project(DVec3::NEG_Z);
        // Tilted planes miss the pixels' centres, and a wide pixel's nearest would be too far off.
        let tilt = if axis == 1 { lens.right.z.abs().max(lens.forward.z.abs()) } else { 0.0 };
        self.density = 1.0 + (lens.column_span - 1.0) * (tilt / STEEP_SINE).min(1.0);
        self.lines.clear();
        for line in 0..lens.size[axis] {
            self.lines.push(Line::new(self.pixels_on(line, lens.size[1 - axis])));
        }
        self.packets.clear();
        self.used_lines = 0..0;

        let used = |line: &Line| !line.pixels.is_empty();
        let (Some(first), Some(last)) =
            (self.lines.iter().position(used), self.lines.iter().rposition(used))
        else {
            return;
        };
        self.used_lines = self.range_downwards(first..last + 1);
        self.space_planes(first..last + 1);
        self.find_packet_lines();
    }

    /// The direction of "down" at a point of the screen.
    #[inline]
    fn down_at(&self, screen: DVec2) -> DVec2 {
        self.nadir.truncate() - screen * self.nadir.z
    }

    #[inline]
    fn sign(&self) -> f64 {
        if self.reversed { -1.0 } else { 1.0 }
    }

    /// How much of "down" crosses lines, at a coordinate along the sector's axis.
    #[inline]
    fn descent(&self, along: f64) -> f64 {
        self.sign() * (self.nadir[self.axis] - along * self.nadir.z)
    }

    /// Converts between a line's place on the screen and its number counted downwards.
    #[inline]
    pub(super) fn downwards(&self, line: usize) -> usize {
        if self.reversed { self.lines.len() - 1 - line } else { line }
    }

    /// As [`downwards`](Self::downwards), for a range of lines.
    #[inline]
    pub(super) fn range_downwards(&self, lines: Range<usize>) -> Range<usize> {
        let count = self.lines.len();
        if self.reversed { count - lines.end..count - lines.start } else { lines }
    }

    fn pixels_on(&self, line: usize, line_len: usize) -> Range<usize> {
        let across = self.nadir[1 - self.axis];
        let convergence = self.nadir.z;
        let most = self.descent(line as f64 + 0.5) * DIAGONALS[self.axis]
            + OVERLAP_PIXELS * convergence.abs();
        if most < 0.0 || convergence == 0.0 {
            return 0..if across.abs() <= most { line_len } else { 0 };
        }
        let [a, b] = [across - most, across + most].map(|end| end / convergence + 0.5);
        (a.min(b) as usize).min(line_len)..(a.max(b) as usize).min(line_len)
    }

    /// A line's centre, moved to at least half a pixel from where the planes meet.
    fn centre(&self, line: usize) -> f64 {
        let centre = line as f64 + 0.5;
        if self.descent(centre) >= 0.5 * self.nadir.z.abs() || self.nadir.z == 0.0 {
            return centre;
        }
        self.nadir[self.axis] / self.nadir.z - 0.5 * self.sign() * self.nadir.z.signum()
    }

    /// Spaces planes evenly on the line where they diverge most, and follows them to the rest.
    fn space_planes(&mut self, lines: Range<usize>) {
        let [first, last] = [lines.start, lines.end - 1].map(|line| self.centre(line));
        let widest = if self.descent(first) >= self.descent(last) { first } else { last };
        // Where the plane through a line's first pixel crosses the widest line, and how much
        // farther along it each next pixel's does.
        let crossing = |sector: &Self, line: usize| {
            let centre = sector.centre(line);
            let pixel = sector.lines[line].pixels.start as f64 + 0.5;
            let inverse = 1.0 / sector.descent(centre);
            let drift = sector.nadir[1 - sector.axis] - pixel * sector.nadir.z;
            let at = pixel + drift * sector.sign() * (widest - centre) * inverse;
            (at, sector.descent(widest) * inverse)
        };
        let used = lines.clone().filter(|&line| !self.lines[line].pixels.is_empty());
        let origin = used.map(|line| crossing(self, line).0).fold(f64::INFINITY, f64::min).floor();
        self.origin[self.axis] = widest;
        // Twice as many planes still pass through the centres of this line's pixels.
        let origin = origin - 0.5 + 0.5 / self.density;
        self.origin[1 - self.axis] = origin + 0.5 / self.density;

        for line in lines {
            let (at, rate) = crossing(self, line);
            self.lines[line].set_planes((at - origin) * self.density, rate * self.density);
        }
    }

    fn find_packet_lines(&mut self) {
        let mut packets = std::mem::take(&mut self.packets);
        let ends = self.lines.iter().filter_map(|line| Some(line.packets()?.end));
        packets.resize(ends.max().unwrap_or(0), self.used_lines.clone());
        self.on_first_sight(self.used_lines.clone(), |packet, line| packets[packet].start = line);
        self.on_first_sight(self.used_lines.clone().rev(), |packet, line| {
            packets[packet].end = line + 1
        });
        // A packet that falls between two lines is shown by none.
        packets.iter_mut().for_each(|lines| lines.end = lines.end.max(lines.start));
        self.packets = packets;
    }

    /// Tells for each packet the first of `lines` that reaches it.
    fn on_first_sight(
        &self,
        lines: impl Iterator<Item = usize>,
        mut tell: impl FnMut(usize, usize),
    ) {
        let mut seen: Option<Range<usize>> = None;
        for line in lines {
            let Some(shown) = self.lines[self.downwards(line)].packets() else { continue };
            let old = seen.unwrap_or(shown.start..shown.start);
            (shown.start..old.start)
                .chain(old.end..shown.end)
                .for_each(|packet| tell(packet, line));
            seen = Some(shown.start.min(old.start)..shown.end.max(old.end));
        }
    }

    /// A plane's path over the screen: where it is at line 0, counted downwards, how it moves for
    /// each line, and a point of it that is sure to lie inside the sector.
    #[inline]
    pub(super) fn path(&self, plane: usize) -> [DVec2; 3] {
        let mut inside = self.origin;
        inside[1 - self.axis] += plane as f64 / self.density;
        let per_line = self.down_at(inside) / self.descent(inside[self.axis]);
        let along = inside[self.axis];
        let line = if self.reversed { self.lines.len() as f64 - along } else { along };
        [inside - per_line * line, per_line, inside]
    }

    /// Where a packet keeps its pixels of a line, which is counted downwards.
    #[inline(always)]
    pub(super) fn value_index(&self, packet: usize, line: usize) -> usize {
        self.first_values[packet] + line - self.packets[packet].start
    }
}
