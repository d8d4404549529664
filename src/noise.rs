//! Seeded noise that repeats across the edges of a map.

use glam::Vec2;

use crate::interpolate::bilinear;

/// Thirty-two well-mixed bits for a lattice point.
#[inline]
pub fn hash(seed: u32, x: u32, y: u32) -> u32 {
    let mut bits = seed ^ x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca77);
    bits = (bits ^ bits >> 16).wrapping_mul(0x7feb_352d);
    bits = (bits ^ bits >> 15).wrapping_mul(0x846c_a68b);
    bits ^ bits >> 16
}

/// Four independent numbers from 0 to 1 for a lattice point.
#[inline]
pub fn dice(seed: u32, x: usize, y: usize) -> [f32; 4] {
    let bits = hash(seed, x as u32, y as u32);
    let die = |byte: u32| (f32::from((bits >> (8 * byte)) as u8) + 0.5) / 256.0;
    [die(0), die(1), die(2), die(3)]
}

/// Smooth noise from about −1 to 1. A place is a fraction of the map's width and height.
#[derive(Clone, Copy)]
pub struct Noise {
    seed: u32,
    cells: [u32; 2],
}

impl Noise {
    /// Noise with `cells` swells across the map and as many down it.
    pub fn new(seed: u32, cells: u32) -> Self {
        Self { seed: hash(seed, cells, 1), cells: [cells; 2] }
    }

    /// Noise whose swells are about `texels` wide on a map of `size` texels.
    pub fn spaced(seed: u32, texels: f32, size: [usize; 2]) -> Self {
        Self {
            seed: hash(seed, 0, 2),
            cells: size.map(|len| ((len as f32 / texels) as u32).max(1)),
        }
    }

    #[inline]
    pub fn at(self, place: Vec2) -> f32 {
        // A fraction becomes a 32-bit phase, which wraps as the map does. Each seed shifts the phase,
        // so that the lattices of several layers never line up.
        const ONE: f32 = (1 << 24) as f32;
        let locate = |fraction: f32, shift: u32, cells: u32| {
            let phase = (((fraction * ONE) as i32) << 8).cast_unsigned().wrapping_add(shift);
            let position = u64::from(phase) * u64::from(cells);
            let cell = (position >> 32) as u32;
            let within = (position as u32 >> 8) as f32 / ONE;
            (cell, if cell + 1 == cells { 0 } else { cell + 1 }, within)
        };
        let (west, east, x) = locate(place.x, self.seed << 16, self.cells[0]);
        let (north, south, y) = locate(place.y, self.seed, self.cells[1]);
        // A random height as well as a random tilt: with tilt alone, the lattice shows as zeros.
        let plane = |column, row, x: f32, y: f32| {
            let bits = hash(self.seed, column, row);
            let signed = |byte: u32| f32::from((bits >> (8 * byte)) as i8);
            signed(0) * x + signed(1) * y + 0.35 * signed(2)
        };
        let ease = |t: f32| t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
        let upper = [plane(west, north, x, y), plane(east, north, x - 1.0, y)];
        let lower = [plane(west, south, x, y - 1.0), plane(east, south, x - 1.0, y - 1.0)];
        0.0125 * bilinear([upper, lower], |height| height, [ease(x), ease(y)])
    }

    /// The sum of `octaves` layers, each twice as fine as the last and `gain` times as strong.
    pub fn fractal(mut self, place: Vec2, octaves: u32, gain: f32) -> f32 {
        let mut sum = 0.0;
        let mut strength = 1.0;
        for _ in 0..octaves {
            sum += strength * self.at(place);
            strength *= gain;
            self = self.finer();
        }
        sum
    }

    /// `place` pushed about by up to `reach`, which bends whatever is looked up there.
    pub fn warp(self, place: Vec2, octaves: u32, reach: f32) -> Vec2 {
        let other = Self { seed: hash(self.seed, 3, 3), ..self };
        let push = |noise: Self| noise.fractal(place, octaves, 0.45);
        place + reach * Vec2::new(push(self), push(other))
    }

    #[inline]
    fn finer(self) -> Self {
        let seed = self.seed.wrapping_mul(0x2c92_77b5).wrapping_add(0xac56_4b05);
        Self { seed, cells: self.cells.map(|cells| 2 * cells + 1) }
    }
}
