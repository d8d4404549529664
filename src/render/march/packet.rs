//! What goes into a march, and what comes out.

use std::ops::{AddAssign, Range};

use glam::DVec2;

use super::lanes::Loads;
use crate::{color::Texel, simd::LANES};

/// Neighbouring columns. Each is a vertical plane through the eye.
#[derive(Clone, Copy, Default)]
pub struct Packet {
    /// World units east and south for each unit of depth.
    pub rays: [DVec2; LANES],
    /// The row below the lowest that a column shows, on the upright screen.
    pub floors: [i32; LANES],
    /// The highest row that a column shows.
    pub ceilings: [i32; LANES],
    /// The march works this out itself.
    pub on_map: OnMap,
}

/// For each column, the indices of the stops that are on the map. Unless that ends, all are.
#[derive(Clone, Copy)]
pub struct OnMap {
    pub firsts: [i32; LANES],
    pub ends: [i32; LANES],
}

impl Default for OnMap {
    fn default() -> Self {
        Self { firsts: [0; LANES], ends: [i32::MAX; LANES] }
    }
}

impl OnMap {
    /// The least range that holds those of every column.
    pub fn of_any(&self) -> Range<usize> {
        let columns = self.firsts.into_iter().zip(self.ends).filter(|(first, end)| first < end);
        let (first, end) = columns.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        first as usize..end as usize
    }
}

impl Packet {
    /// The row at which a column shows a sample: none above its ceiling, and none at all off the map.
    #[inline]
    pub fn clip(&self, row: i32, column: usize, stop_index: usize) -> i32 {
        let on_map = self.on_map.firsts[column]..self.on_map.ends[column];
        if on_map.contains(&(stop_index as i32)) {
            row.max(self.ceilings[column])
        } else {
            i32::MAX
        }
    }
}

/// A stop at which at least one of a packet's columns rose.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Slice {
    /// Each column's highest painted row so far. Where it equals the slice before, the sample was
    /// hidden.
    pub tops: [i32; LANES],
    /// Only in the classic look, and only where the sample was not hidden.
    pub colors: [Texel; LANES],
    pub stop_index: usize,
}

/// How many samples a render took, of those that its steps and columns define.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// Columns times steps.
    pub samples: u64,
    /// Samples whose height was read. The others were proved hidden.
    pub visited: u64,
    /// Samples that rose above all nearer ones.
    pub visible: u64,
}

impl AddAssign for Work {
    fn add_assign(&mut self, other: Self) {
        self.samples += other.samples;
        self.visited += other.visited;
        self.visible += other.visible;
    }
}

/// A packet's slices, nearest first.
#[derive(Default)]
pub struct Slices {
    /// One for each stop, so that the tuned march can write first and count afterwards.
    pub(super) room: Vec<Slice>,
    pub(super) count: usize,
    /// A second room, for a map that ends.
    pub(super) spare: Vec<Slice>,
    floors: [i32; LANES],
    pub(super) loads: Loads,
    /// Summed over packets until it is taken.
    pub work: Work,
}

impl Slices {
    pub(super) fn restart(&mut self, packet: &Packet, stop_count: usize) {
        if self.room.len() < stop_count {
            self.room.resize(stop_count, Slice::default());
        }
        self.count = 0;
        self.floors = packet.floors;
        self.work.samples += (stop_count * LANES) as u64;
    }

    /// Records one visible sample. Calls come in order of depth.
    pub(super) fn paint(&mut self, stop_index: usize, column: usize, row: i32, color: Texel) {
        let last = self.as_slice().last();
        if last.is_none_or(|slice| slice.stop_index != stop_index) {
            let tops = last.map_or(self.floors, |slice| slice.tops);
            self.room[self.count] = Slice { tops, colors: [0; LANES], stop_index };
            self.count += 1;
        }
        let slice = &mut self.room[self.count - 1];
        slice.tops[column] = row;
        slice.colors[column] = color;
        self.work.visible += 1;
    }

    pub fn as_slice(&self) -> &[Slice] {
        &self.room[..self.count]
    }

    pub fn as_mut_slice(&mut self) -> &mut [Slice] {
        &mut self.room[..self.count]
    }
}
