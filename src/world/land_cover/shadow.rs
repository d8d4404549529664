//! Soft cast shadows, in one sweep away from the sun. A change is swept only as far as it shows.

use std::ops::Range;

use glam::{IVec2, ivec2};
use rayon::prelude::*;

use super::relief::Relief;
use crate::{Edge, Sun, color::blend_values, interpolate::smoothstep, raster::Raster, rect::Rect};

/// How much steeper and shallower than its centre the rays from the sun's rim fall.
const SUN_SPREAD: f32 = 0.09;
/// The least depth of a shadow's soft edge, which hides the texel grid.
const PENUMBRA_TEXELS: f32 = 0.6;
/// A long shadow is reported in pieces of this many rows, since it may run aslant.
const BAND_ROWS: i32 = 48;

/// The levels of a texel's ground, and of the upper surfaces of the shadows over it.
#[derive(Clone, Copy, Debug, Default)]
struct Column {
    ground: u16,
    /// Of the umbra and of the penumbra. They are whole levels, so that a change dies out.
    ceilings: [u16; 2],
}

#[derive(Clone, Debug)]
pub struct Shadows {
    pub sun: Sun,
    /// The fraction of it that each texel of the relief sees, in 255ths.
    sunlight: Raster<u8>,
    /// Transposed if need be, so that the sun is nearer north or south than east or west. A ray
    /// then drifts by at most one texel in a row.
    columns: Raster<Column>,
    is_transposed: bool,
    edge: Edge,
    /// The signs of the way to the sun.
    sunward: IVec2,
    /// In 32768ths of a texel.
    drift: u16,
    /// Of each ceiling, in levels for each row.
    falls: [i32; 2],
    penumbra_levels: f32,
}

impl Shadows {
    pub fn new(relief: &Relief, sun: Sun) -> Self {
        let towards = sun.direction().as_vec3();
        let is_transposed = towards.x.abs() > towards.y.abs();
        let [across, along] =
            if is_transposed { [towards.y, towards.x] } else { [towards.x, towards.y] };
        let run = along.abs().max(1e-6);
        let fall_levels = towards.z / run / relief.texels_per_level;
        let whole = Rect::whole(relief.size());
        let size = if is_transposed { whole.transposed() } else { whole }.size();
        let mut shadows = Self {
            sun,
            sunlight: Raster::default(),
            columns: Raster::tabulate(size, |_, _| Column::default()),
            is_transposed,
            edge: relief.edge,
            sunward: ivec2(across.signum() as i32, along.signum() as i32),
            drift: (across.abs() / run * 32_767.0) as u16,
            falls: [1.0 + SUN_SPREAD, 1.0 - SUN_SPREAD]
                .map(|spread| (fall_levels * spread).round().clamp(1.0, 65_535.0) as i32),
            penumbra_levels: PENUMBRA_TEXELS / relief.texels_per_level,
        };
        shadows.lay_ground(relief, whole);
        shadows.sweep(Rect::whole(size));
        shadows.light(whole);
        shadows
    }

    /// Takes in a change to an area of the relief. Returns the areas whose light may have changed.
    pub fn follow(&mut self, relief: &Relief, area: Rect) -> Vec<Rect> {
        relief.parts(area).for_each(|part| self.lay_ground(relief, part));
        let swept = self.sweep(self.turned(area));
        let mut areas: Vec<_> = swept.into_iter().map(|band| self.turned(band)).collect();
        areas.push(area);
        areas.iter().flat_map(|&area| relief.parts(area)).for_each(|part| self.light(part));
        areas
    }

    /// In 255ths, at any texel of the relief.
    #[inline]
    pub fn sunlight_at(&self, texel: IVec2) -> u8 {
        self.sunlight.at(texel.x as isize, texel.y as isize, self.edge)
    }

    fn turned(&self, rect: Rect) -> Rect {
        if self.is_transposed { rect.transposed() } else { rect }
    }

    fn lay_ground(&mut self, relief: &Relief, rect: Rect) {
        let levels =
            Raster::of_rect(rect, |at| relief.cells.row(at.y as usize)[at.x as usize].level);
        let levels = if self.is_transposed { transpose(&levels) } else { levels };
        let rect = self.turned(rect);
        for (y, levels) in rect.rows().zip(levels.values.chunks(levels.width)) {
            let columns = &mut self.columns.values[y * self.columns.width..][rect.columns()];
            columns.iter_mut().zip(levels).for_each(|(column, &level)| column.ground = level);
        }
    }

    /// Carries the ceilings from row to row, through an area and on until none changes. On a map
    /// that wraps, this may go round more than once. Returns where they changed.
    fn sweep(&mut self, area: Rect) -> Vec<Rect> {
        let map = Rect::whole(self.columns.size());
        let wraps = self.edge == Edge::Wrap;
        let area = if wraps { area } else { area.within(map) };
        let first_row = if self.sunward.y < 0 { area.first.y } else { area.end.y - 1 };
        let mut bands: Vec<Rect> = Vec::new();
        let mut changed: Option<Rect> = None;
        for step in 0.. {
            let row = first_row - self.sunward.y * step;
            let edited = (step < area.end.y - area.first.y).then_some(area);
            let due =
                [edited, changed.map(|it| it.grown(1))].into_iter().flatten().reduce(Rect::joined);
            let Some(due) = due.filter(|_| wraps || (0..map.end.y).contains(&row)) else { break };
            let due = match wraps {
                true if due.size()[0] >= map.size()[0] => map,
                true => due,
                false => due.within(map),
            };
            changed = self.sweep_row(due.first.x..due.end.x, row);
            match (bands.last_mut(), changed) {
                (Some(band), Some(changed)) if band.size()[1] < BAND_ROWS as usize => {
                    *band = band.joined(changed);
                }
                _ => bands.extend(changed),
            }
        }
        bands
    }

    /// Returns what has changed.
    fn sweep_row(&mut self, columns: Range<i32>, row: i32) -> Option<Rect> {
        let Self { columns: map, edge, sunward, drift, falls, .. } = self;
        let [width, height] = map.size();
        let sunward_row = row + sunward.y;
        let is_shaded = *edge == Edge::Wrap || (0..height as i32).contains(&sunward_row);
        let [start, sunward_start] =
            [row, sunward_row].map(|y| edge.resolve(y as isize, height) * width);
        let mut changed: Option<[i32; 2]> = None;
        for x in columns {
            let [here, beside] = [x, x + sunward.x].map(|x| edge.resolve(x as isize, width));
            let [from, to] = [here, beside].map(|x| map.values[sunward_start + x].ceilings);
            let column = &mut map.values[start + here];
            let ceilings = [0, 1].map(|kind| {
                let above = blend_values(from[kind].into(), to[kind].into(), *drift) - falls[kind];
                (above * i32::from(is_shaded)).max(column.ground.into()) as u16
            });
            if std::mem::replace(&mut column.ceilings, ceilings) != ceilings {
                changed = Some([changed.map_or(x, |[first, _]| first), x]);
            }
        }
        changed.map(|[first, last]| Rect { first: ivec2(first, row), end: ivec2(last, row) + 1 })
    }

    fn light(&mut self, rect: Rect) {
        let patch = Raster::of_rect(self.turned(rect), |at| {
            let Column { ground, ceilings } = self.columns.row(at.y as usize)[at.x as usize];
            let [umbra, penumbra] = ceilings.map(f32::from);
            let soft_depth = penumbra - umbra + self.penumbra_levels;
            (255.0 * smoothstep(soft_depth, 0.0, penumbra - f32::from(ground))) as u8
        });
        self.sunlight.paste(rect, if self.is_transposed { transpose(&patch) } else { patch });
    }
}

fn transpose<T: Copy + Default + Send + Sync>(source: &Raster<T>) -> Raster<T> {
    // Several columns at a time, to use the whole of each cache line that is read.
    const COLUMNS: usize = 16;
    let (width, height) = (source.height, source.width);
    let mut values = vec![T::default(); width * height];
    let bands = values.par_chunks_mut(width * COLUMNS).with_min_len(COLUMNS);
    bands.enumerate().for_each(|(band, rows)| {
        for x in 0..width {
            for (y, &value) in source.row(x)[band * COLUMNS..].iter().take(COLUMNS).enumerate() {
                rows[y * width + x] = value;
            }
        }
    });
    Raster { width, height, values }
}
