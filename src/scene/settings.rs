//! Everything about a render other than the terrain, the pose and the frame.

use crate::{Error, limits};

/// The arithmetic of the march.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
pub enum Math {
    /// Integers, with a table for sines
    Fixed,
    /// f32
    Float,
}

/// How the march turns a drop from the eye into rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Perspective {
    /// Multiply by a reciprocal that is listed for each depth
    Table,
    /// Divide by the depth, for each sample
    Divide,
}

/// How the maps are sampled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Filter {
    /// The texel under the point
    Nearest,
    /// A blend of the four nearest texels
    Bilinear,
}

/// Which code marches. Both give the same frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Kernel {
    /// Eight columns at once, skipping hidden terrain
    Simd,
    /// One sample at a time, written to be read
    Plain,
}

/// Which of a frame's columns are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Columns {
    /// Every one
    All,
    /// Every other one, and the rest from their neighbours
    Half,
}

/// What is added to the classic picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effects {
    /// Finer steps near the eye, and ground that runs on from sample to sample.
    pub smooth: bool,
    /// Heights and colours filtered to suit the distance.
    pub mips: bool,
    /// Haze that hides the far limit.
    pub fog: bool,
    /// The sky of the hour, with its sun, moon, stars and clouds.
    pub sky: bool,
    /// Rippling reflections, where the terrain has a water level.
    pub water: bool,
    /// The terrain's trees and rocks.
    pub objects: bool,
    /// Material and light for each pixel. Without it, the ground takes the colour map's colours.
    pub detail: bool,
    /// Anti-aliased ridges and skyline.
    pub edges: bool,
}

impl Effects {
    /// The classic look.
    pub const NONE: Self = Self::every(false);
    /// The scenic look.
    pub const ALL: Self = Self::every(true);

    const fn every(on: bool) -> Self {
        Self {
            smooth: on,
            mips: on,
            fog: on,
            sky: on,
            water: on,
            objects: on,
            detail: on,
            edges: on,
        }
    }
}

/// How to render. Start from [`classic`](Self::classic) or [`scenic`](Self::scenic).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The arithmetic.
    pub math: Math,
    /// Works [`Math::Float`] with integer instructions, as a CPU with no floating-point unit must.
    /// It always takes the plain kernel, and gives the same frame.
    pub soft_float: bool,
    /// Table or division. `None` is the table for fixed point, and division for float.
    pub perspective: Option<Perspective>,
    /// The filter, for both height and colour.
    pub filter: Filter,
    /// The kernel.
    pub kernel: Kernel,
    /// All of them, or half, which is quicker with effects on.
    pub columns: Columns,
    /// The effects.
    pub effects: Effects,
    /// A banded sky and haze by table, with the whole frame in the terrain's 256 colours.
    pub retro: bool,
    /// The horizontal field of view, from 1 to 179.
    pub fov_degrees: f64,
    /// Rows for each unit of height at depth 1. `None` gives square pixels.
    pub scale_pixels: Option<f64>,
    /// The row of a level camera's horizon. `None` is the middle.
    pub horizon_row: Option<f64>,
    /// How far the march goes, in world units.
    pub distance: f64,
    /// The first step of the march, in world units.
    pub step: f64,
    /// What each step adds to the next, in world units.
    pub step_growth: f64,
    /// Curves the ground away from the eye, as on a planet with this radius in world units, from 1 up.
    /// [`Terrain::suit`](crate::Terrain::suit) sets it. Without effects, the world is always flat.
    pub planet_radius: Option<f64>,
    /// The moment shown by ripples and clouds.
    pub time_seconds: f64,

    // The rest spoil the picture on purpose, to teach. No game wants them.
    /// Rounds the fixed-point march's inputs to 1 to 24 fraction bits. `None` is full precision.
    #[doc(hidden)]
    pub fraction_bits: Option<u32>,
    /// Keeps 1 to 16 whole bits of the fixed-point march's heights, so that they overflow.
    #[doc(hidden)]
    pub whole_bits: Option<u32>,
    /// Marches the same view from at least this many world units east and south of the origin, up
    /// to 2²⁶. The world repeats, so only the arithmetic can tell.
    #[doc(hidden)]
    pub origin_distance: f64,
}

impl Settings {
    /// The algorithm alone: flat spans under a plain sky.
    pub const fn classic() -> Self {
        Self {
            math: Math::Fixed,
            soft_float: false,
            perspective: None,
            filter: Filter::Bilinear,
            kernel: Kernel::Simd,
            columns: Columns::All,
            effects: Effects::NONE,
            retro: false,
            fov_degrees: 90.0,
            scale_pixels: None,
            horizon_row: None,
            distance: 1000.0,
            step: 1.0,
            step_growth: 0.005,
            fraction_bits: None,
            whole_bits: None,
            origin_distance: 0.0,
            planet_radius: None,
            time_seconds: 0.0,
        }
    }

    /// The classic look as a VGA card showed it.
    pub const fn retro() -> Self {
        Self { filter: Filter::Nearest, retro: true, ..Self::classic() }
    }

    /// Every effect, with steps that suit a map of about 1024² texels.
    pub const fn scenic() -> Self {
        Self {
            effects: Effects::ALL,
            distance: limits::MAX_DISTANCE,
            step: 0.5,
            step_growth: 0.008,
            ..Self::classic()
        }
    }

    /// The perspective that was chosen, or else the arithmetic's own.
    pub fn perspective_in_use(&self) -> Perspective {
        self.perspective.unwrap_or(match self.math {
            Math::Fixed => Perspective::Table,
            Math::Float => Perspective::Divide,
        })
    }

    /// Refuses settings that are outside their limits, as a render would.
    pub fn check(&self) -> Result<(), Error> {
        limits::check("fov", self.fov_degrees, 1.0..=179.0)?;
        limits::check("scale", self.scale_pixels.unwrap_or(1.0), 0.001..=1e6)?;
        limits::check("horizon", self.horizon_row.unwrap_or(0.0), -1e6..=1e6)?;
        limits::check("distance", self.distance, 1.0..=limits::MAX_DISTANCE)?;
        limits::check("step", self.step, 0.0001..=limits::MAX_DISTANCE)?;
        limits::check("step-growth", self.step_growth, 0.0..=limits::MAX_DISTANCE)?;
        limits::check("fraction-bits", self.fraction_bits.unwrap_or(1), 1..=24)?;
        limits::check("whole-bits", self.whole_bits.unwrap_or(1), 1..=16)?;
        limits::check("origin-distance", self.origin_distance, 0.0..=f64::from(1 << 26))?;
        limits::check("planet-radius", self.planet_radius.unwrap_or(1.0), 1.0..=f64::INFINITY)?;
        limits::check("time", self.time_seconds, -1e12..=1e12)?;

        let steps = limits::MAX_STOPS as f64;
        let reach = 1.0 + steps * self.step + steps * (steps - 1.0) / 2.0 * self.step_growth;
        if reach < self.distance {
            let problem = format!(
                "{} takes more than {steps} steps to reach a distance of {}; \
                 raise the step or its growth, or lower the distance",
                self.step, self.distance
            );
            return Err(Error::Setting { name: "step", problem });
        }
        Ok(())
    }

    /// Rounds a length or direction to the chosen fraction bits. Float is never coarsened.
    #[inline]
    pub(crate) fn coarsen(&self, value: f64) -> f64 {
        match (self.math, self.fraction_bits) {
            (Math::Fixed, Some(bits)) => {
                let steps_per_unit = f64::from(1 << bits);
                (value * steps_per_unit).round() / steps_per_unit
            }
            _ => value,
        }
    }
}
