//! Finds the byte order and the sign in which bare samples are terrain.

use std::cmp::Ordering;

use super::{sample::Sample, warnings};
use crate::{ByteOrder, ReadOptions, Rules, raster::Raster};

/// A reading is the only terrain if it has this many times the other's evidence.
const MAJORITY: usize = 4;
/// The wrong byte order is at least this many times rougher.
const ROUGHER: f64 = 2.0;
/// About how many cells are looked at to tell the byte order.
const SAMPLED_CELLS: usize = 1 << 16;
/// The sizes of floats that can be heights. Most with their bytes reversed are far outside.
const FLOAT_SIZES: std::ops::Range<f32> = 1e-10..1e10;
/// SRTM's void, -32768.
const VOID: u16 = 0x8000;
/// No ground steps by three quarters of its type's range, but the wrong sign does where it wraps.
const LEAP: u32 = 0xc000;

/// How the samples of a file that may not say so truly were read.
#[derive(Clone, Copy)]
pub struct Headerless {
    pub order: ByteOrder,
    /// Whether they are 16-bit, and were taken as unsigned for want of anything that says.
    pub is_sign_open: bool,
}

/// How bare samples are stored. `None` leaves it open.
#[derive(Clone, Copy, Debug, Default)]
pub struct Storage {
    /// Whether their bytes are in the other order than the one they were read in.
    pub is_swapped: Option<bool>,
    pub is_signed: Option<bool>,
}

impl Storage {
    /// What the options do not leave for the heights to decide.
    pub fn given(options: &ReadOptions) -> Self {
        let as_read = |is_given| (is_given || options.rules == Rules::Version2).then_some(false);
        Self {
            is_swapped: as_read(options.byte_order.is_some()),
            is_signed: as_read(options.raw_type.is_some()),
        }
    }

    /// Decides what is open if the heights show it, and changes them and their type to match.
    pub fn settle(
        mut self,
        heights: &mut Raster<f32>,
        sample: &mut Sample,
        headerless: Headerless,
    ) -> Self {
        let is_signed = *sample == Sample::I16;
        self.is_swapped = self.is_swapped.or_else(|| are_swapped(heights, *sample));
        if self.is_swapped == Some(true) {
            heights.values.iter_mut().for_each(|height| match sample {
                Sample::U16 | Sample::I16 => *height = value(bits(*height).swap_bytes(), is_signed),
                Sample::F32 => *height = swapped_float(*height),
                _ => {}
            });
        }
        if headerless.is_sign_open {
            self.is_signed = self.is_signed.or_else(|| are_signed(heights));
            if self.is_signed == Some(true) {
                heights.values.iter_mut().for_each(|height| *height = value(bits(*height), true));
                *sample = Sample::I16;
            }
        }
        self
    }

    /// A warning if what was given before [`settle`](Self::settle) has left heights that are no terrain.
    pub fn warning(
        self,
        heights: &Raster<f32>,
        sample: Sample,
        headerless: Headerless,
    ) -> Option<String> {
        let advice = if self.is_swapped.is_some() && are_swapped(heights, sample) == Some(true) {
            "their bytes seem to be in the other order, so check --byte-order"
        } else if headerless.is_sign_open && self.is_signed == Some(false) && are_signed(heights)? {
            "they seem to be signed, so give --raw-type i16"
        } else {
            return None;
        };
        Some(format!("its heights look like noise; {advice}"))
    }
}

fn are_swapped(heights: &Raster<f32>, sample: Sample) -> Option<bool> {
    match sample {
        Sample::U16 | Sample::I16 => are_integers_swapped(heights),
        Sample::F32 => are_floats_swapped(heights),
        _ => None,
    }
}

fn bits(height: f32) -> u16 {
    height as i32 as u16
}

fn value(bits: u16, is_signed: bool) -> f32 {
    if is_signed { f32::from(bits as i16) } else { f32::from(bits) }
}

fn swapped_float(height: f32) -> f32 {
    f32::from_bits(height.to_bits().swap_bytes())
}

/// `Greater` is a vote for yes, and `Less` for no.
fn verdict(votes: impl Iterator<Item = Ordering>) -> Option<bool> {
    let [yes, no] = votes.fold([0, 0], |[yes, no], vote| {
        [yes + usize::from(vote.is_gt()), no + usize::from(vote.is_lt())]
    });
    (yes.max(no) > MAJORITY * yes.min(no)).then_some(yes > no)
}

/// Every `stride`th cell, paired with the one east of it and with the one south of it.
fn neighbours(heights: &Raster<f32>, stride: usize) -> impl Iterator<Item = [u16; 2]> {
    let Raster { width, values, .. } = heights;
    let across = values.chunks(*width).step_by(stride).flat_map(|row| row.iter().zip(&row[1..]));
    let down = values.iter().zip(&values[*width..]).step_by(stride);
    across.chain(down).map(|(&a, &b)| [bits(a), bits(b)])
}

fn sampling_stride(heights: &Raster<f32>) -> usize {
    (heights.values.len() / SAMPLED_CELLS) | 1
}

fn are_floats_swapped(heights: &Raster<f32>) -> Option<bool> {
    let is_height = |value: f32| FLOAT_SIZES.contains(&value.abs());
    let sampled = heights.values.iter().step_by(sampling_stride(heights));
    verdict(sampled.map(|&own| is_height(swapped_float(own)).cmp(&is_height(own))))
}

/// The right order has the smaller steps, and is smoother for its range too. Steps alone would
/// turn bytes that were widened to 16 bits, and smoothness alone a map with a spike.
fn are_integers_swapped(heights: &Raster<f32>) -> Option<bool> {
    if heights.width.min(heights.height) < warnings::LEAST_SIDE {
        return None;
    }
    let step = |[a, b]: [u16; 2]| (a.wrapping_sub(b) as i16).unsigned_abs();
    let pairs = neighbours(heights, sampling_stride(heights));
    let is_swapped = verdict(pairs.map(|pair| step(pair).cmp(&step(pair.map(u16::swap_bytes)))))?;
    let roughness = |is_swapped: bool, is_signed: bool| {
        let [across, down] = warnings::roughness(heights, |height| {
            let bits = if is_swapped { bits(height).swap_bytes() } else { bits(height) };
            if bits == VOID { f32::NAN } else { value(bits, is_signed) }
        });
        across + down
    };
    let [right, wrong] =
        [is_swapped, !is_swapped].map(|order| roughness(order, false).min(roughness(order, true)));
    (ROUGHER * right < wrong).then_some(is_swapped)
}

/// Looks at every cell, since one small pit below zero would otherwise be a tower.
fn are_signed(heights: &Raster<f32>) -> Option<bool> {
    let (mut slopes, mut leaps) = (0, 0);
    let votes = neighbours(heights, 1).filter(|[a, b]| a != b).map(|[a, b]| {
        let unsigned = u32::from(a.abs_diff(b));
        let signed = u32::from((a as i16).abs_diff(b as i16));
        let is_void_in_ground = (a == VOID || b == VOID) && unsigned > LEAP / 2;
        let vote = (unsigned > LEAP || is_void_in_ground).cmp(&(signed > LEAP));
        *(if vote.is_eq() { &mut slopes } else { &mut leaps }) += 1_usize;
        vote
    });
    // A drawing in black and white has nothing but leaps.
    verdict(votes).filter(|_| slopes > leaps)
}
