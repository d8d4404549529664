//! Seamless squares of numbers, from which textures are mixed.

use std::ops::{Add, Mul, Sub};

use glam::Vec2;

use crate::noise::{dice, hash};

/// Rows of values. The side is a power of two.
#[derive(Clone)]
pub struct Pattern {
    pub side: usize,
    pub values: Vec<f32>,
}

/// A point among irregular cells.
#[derive(Clone, Copy)]
pub struct InCell {
    /// From the cell's seed, and to its nearest border, in cells.
    pub offset: Vec2,
    pub margin: f32,
    /// The cell's own random numbers, from −1 to 1.
    pub traits: [f32; 4],
}

/// A dome that is stamped onto a pattern. Lengths are in texels.
pub struct Dome {
    /// Along and across `heading`, a unit vector.
    pub radii: Vec2,
    pub heading: Vec2,
    pub base: f32,
    pub height: f32,
}

impl Pattern {
    pub fn from_fn(side: usize, value: impl Fn(usize, usize) -> f32) -> Self {
        let mut values = Vec::with_capacity(side * side);
        (0..side).for_each(|y| values.extend((0..side).map(|x| value(x, y))));
        Self { side, values }
    }

    /// Smooth noise with so many swells across and down, whose deviation is 1.
    pub fn noise(side: usize, seed: u32, [across, down]: [usize; 2]) -> Self {
        let columns: Vec<_> = (0..side).map(|x| spline_taps(x, side, across)).collect();
        let widened = |row| -> Vec<f32> {
            let knots: Vec<_> = (0..across).map(|x| dice(seed, x, row)[0] - 0.5).collect();
            columns
                .iter()
                .map(|taps| taps.iter().map(|&(x, fraction)| knots[x] * fraction).sum())
                .collect()
        };
        let rows: Vec<_> = (0..down).map(widened).collect();
        let mut values = vec![0.0; side * side];
        for (y, values) in values.chunks_mut(side).enumerate() {
            for (row, fraction) in spline_taps(y, side, down) {
                values.iter_mut().zip(&rows[row]).for_each(|(sum, value)| *sum += value * fraction);
            }
        }
        Self { side, values }.standard()
    }

    /// The sum of layers of noise, each about twice as fine as the last and `gain` times as strong.
    pub fn fractal(side: usize, seed: u32, mut swells: [usize; 2], gain: f32) -> Self {
        let mut sum = Self::noise(side, seed, swells);
        let mut strength = 1.0;
        while swells[0].max(swells[1]) * 2 < side {
            swells = swells.map(|count| 2 * count + 1);
            strength *= gain;
            sum = sum + Self::noise(side, hash(seed, swells[0] as u32, 0), swells) * strength;
        }
        sum.standard()
    }

    /// Irregular cells, so many across and down, whose borders wander by `wander` texels.
    pub fn cells(side: usize, seed: u32, counts: [usize; 2], wander: f32) -> Vec<InCell> {
        let [east, south] = [1, 2].map(|axis| Self::fractal(side, seed + axis, counts, 0.5));
        let per_texel = Vec2::new(counts[0] as f32, counts[1] as f32) / side as f32;
        // Two spare cells on each side hold whatever a wandering point can reach.
        let width = counts[0] + 6;
        let seed_of = |index: usize| {
            let [x, y] = [index % width, index / width];
            let wrapped =
                [(x + 3 * counts[0] - 3) % counts[0], (y + 3 * counts[1] - 3) % counts[1]];
            let [east, south, ..] = dice(seed, wrapped[0], wrapped[1]);
            let traits = dice(!seed, wrapped[0], wrapped[1]).map(|die| 2.0 * die - 1.0);
            (Vec2::new(x as f32 + east, y as f32 + south), traits)
        };
        let seeds: Vec<_> = (0..width * (counts[1] + 6)).map(seed_of).collect();
        let in_cell = |index: usize| {
            let push = Vec2::new(east.values[index], south.values[index]) * wander * per_texel;
            let texel = Vec2::new((index % side) as f32, (index / side) as f32);
            let point = texel * per_texel + push.clamp(Vec2::splat(-1.9), Vec2::splat(1.9)) + 3.0;
            let corner = (point.y as u32 - 1) as usize * width + (point.x as u32 - 1) as usize;
            // A squared distance's bits sort as it does, so its last ones can name the neighbour.
            let [mut nearest, mut second] = [u32::MAX; 2];
            for neighbour in 0..9 {
                let seed = seeds[corner + neighbour / 3 * width + neighbour % 3].0;
                let key = point.distance_squared(seed).to_bits() & !15 | neighbour as u32;
                second = second.min(nearest.max(key));
                nearest = nearest.min(key);
            }
            let neighbour = nearest as usize & 15;
            let (seed, traits) = seeds[corner + neighbour / 3 * width + neighbour % 3];
            let margin = f32::from_bits(second).sqrt() - f32::from_bits(nearest).sqrt();
            InCell { offset: point - seed, margin, traits }
        };
        (0..side * side).map(in_cell).collect()
    }

    pub fn of_cells(cells: &[InCell], value: impl Fn(&InCell) -> f32) -> Self {
        Self { side: cells.len().isqrt(), values: cells.iter().map(value).collect() }
    }

    /// Strews domes at random, each shaped by four random numbers from 0 to 1. Gives the heights,
    /// and a random number from −1 to 1 for the dome on top.
    pub fn strewn(
        side: usize,
        seed: u32,
        count: usize,
        shape: impl Fn([f32; 4]) -> Dome,
    ) -> [Self; 2] {
        let [mut heights, mut marks] =
            [(); 2].map(|()| Self { side, values: vec![0.0; side * side] });
        for number in 0..count {
            let [east, south, mark, _] = dice(seed, number, 0);
            let Dome { radii, heading, base, height } = shape(dice(seed, number, 1));
            let centre = (Vec2::new(east, south) * side as f32).as_ivec2();
            let axes = [heading / radii.x, heading.perp() / radii.y];
            let reach = (heading.abs() * radii.x + heading.perp().abs() * radii.y).as_ivec2() + 1;
            for y in -reach.y..=reach.y {
                for x in -reach.x..=reach.x {
                    let [along, across] = axes.map(|axis| axis.dot(Vec2::new(x as f32, y as f32)));
                    let inside = 1.0 - along * along - across * across;
                    let index = heights.index(centre.x + x, centre.y + y);
                    let top = base + height * inside.max(0.0).sqrt();
                    if inside > 0.0 && top > heights.values[index] {
                        heights.values[index] = top;
                        marks.values[index] = 2.0 * mark - 1.0;
                    }
                }
            }
        }
        [heights, marks]
    }

    #[inline]
    fn index(&self, x: i32, y: i32) -> usize {
        (y as usize & (self.side - 1)) * self.side + (x as usize & (self.side - 1))
    }

    /// Each value comes from so many texels east and south.
    pub fn shifted(&self, east: i32, south: i32) -> Self {
        let mut values = self.values.clone();
        values.rotate_left(self.index(0, south));
        values.chunks_mut(self.side).for_each(|row| row.rotate_left(self.index(east, 0)));
        Self { side: self.side, values }
    }

    /// Blurred over about twice `texels`, a power of two.
    pub fn blurred(&self, texels: i32) -> Self {
        let finer = if texels > 1 { &self.blurred(texels / 2) } else { self };
        let across = finer.shifted(-texels, 0) + finer.shifted(texels, 0) + finer + finer;
        (across.shifted(0, -texels) + across.shifted(0, texels) + &across + &across) * (1.0 / 16.0)
    }

    /// How far each value stands above those within about twice `texels`.
    pub fn prominence(&self, texels: i32) -> Self {
        (self.clone() - self.blurred(texels)).standard()
    }

    pub fn map(mut self, change: impl Fn(f32) -> f32) -> Self {
        self.values.iter_mut().for_each(|value| *value = change(*value));
        self
    }

    pub fn zip(mut self, other: &Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        self.values.iter_mut().zip(&other.values).for_each(|(a, &b)| *a = combine(*a, b));
        self
    }

    /// Every seventh value is enough to judge by.
    fn mean_of(&self, value: impl Fn(f32) -> f32) -> f32 {
        let sample = self.values.iter().step_by(7);
        sample.clone().map(|&it| value(it)).sum::<f32>() / sample.len() as f32
    }

    pub fn deviation(&self) -> f32 {
        let mean = self.mean_of(|value| value);
        self.mean_of(|value| (value - mean) * (value - mean)).max(1e-12).sqrt()
    }

    /// With a mean of 0 and a deviation of 1.
    pub fn standard(self) -> Self {
        let (mean, scale) = (self.mean_of(|value| value), self.deviation().recip());
        self.map(|value| (value - mean) * scale)
    }
}

/// The four knots of a cubic B-spline that shape a texel, and their fractions.
fn spline_taps(texel: usize, side: usize, knots: usize) -> [(usize, f32); 4] {
    let first = texel * knots / side;
    let t = (texel * knots % side) as f32 / side as f32;
    let inner = |t: f32| 4.0 - 6.0 * t * t + 3.0 * t * t * t;
    let fractions = [(1.0 - t) * (1.0 - t) * (1.0 - t), inner(t), inner(1.0 - t), t * t * t];
    std::array::from_fn(|tap| ((first + tap) % knots, fractions[tap]))
}

impl<P: std::borrow::Borrow<Pattern>> Add<P> for Pattern {
    type Output = Self;

    fn add(self, other: P) -> Self {
        self.zip(other.borrow(), |a, b| a + b)
    }
}

impl Sub for Pattern {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(&other, |a, b| a - b)
    }
}

impl Mul<f32> for Pattern {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        self.map(|value| value * factor)
    }
}
