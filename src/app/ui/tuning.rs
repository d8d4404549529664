//! The render settings, as the keys change them.

use voxelspace::{Effects, Error, Filter, Kernel, Math, Settings, Terrain};

use crate::{
    cli::{Look, ViewArgs},
    lab::compare::PRECISIONS,
};

const DISTANCE_STEP: f64 = std::f64::consts::SQRT_2;
const FOV_STEP_DEGREES: f64 = 5.0;

/// A step is −1 or 1, and returns the new value in words.
pub struct Tuning {
    /// With the look as it is now. They give each new world its depths.
    flags: ViewArgs,
    settings: Settings,
}

impl Tuning {
    pub fn new(flags: &ViewArgs, terrain: &Terrain) -> Self {
        Self { flags: flags.clone(), settings: flags.settings(terrain) }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn switch_filter(&mut self) {
        switch(&mut self.settings.filter, [Filter::Nearest, Filter::Bilinear]);
    }

    pub fn switch_math(&mut self) {
        switch(&mut self.settings.math, [Math::Fixed, Math::Float]);
    }

    pub fn switch_kernel(&mut self) {
        switch(&mut self.settings.kernel, [Kernel::Simd, Kernel::Plain]);
    }

    pub fn switch_look(&mut self, terrain: &Terrain) {
        let is_classic = self.settings.effects == Effects::NONE;
        self.flags.look = if is_classic { Look::Scenic } else { Look::Classic };
        self.flags.effects = None;
        self.suit(terrain);
    }

    /// Takes the effects and depths that the flags and the look give this terrain.
    pub fn suit(&mut self, terrain: &Terrain) {
        let fresh = self.flags.settings(terrain);
        self.settings.effects = fresh.effects;
        if fresh.check().is_ok() {
            self.settings.distance = fresh.distance;
            self.settings.step = fresh.step;
            self.settings.step_growth = fresh.step_growth;
        }
    }

    pub fn step_distance(&mut self, step: i32) -> Result<String, Error> {
        let mut settings = self.settings;
        settings.distance =
            (settings.distance * DISTANCE_STEP.powi(step)).round().clamp(8.0, 16_384.0);
        settings.check()?;
        self.settings = settings;
        Ok(format!("View distance {}", settings.distance))
    }

    pub fn step_field_of_view(&mut self, step: i32) -> String {
        let degrees = &mut self.settings.fov_degrees;
        *degrees = (*degrees + f64::from(step) * FOV_STEP_DEGREES).clamp(20.0, 140.0);
        format!("Field of view {degrees:.0}°")
    }

    pub fn step_precision(&mut self, step: i32) -> String {
        let rank = |bits: Option<u32>| bits.unwrap_or(u32::MAX);
        let current = self.settings.fraction_bits;
        let next = if step < 0 {
            PRECISIONS.into_iter().find(|&bits| rank(bits) < rank(current))
        } else {
            PRECISIONS.into_iter().rfind(|&bits| rank(bits) > rank(current))
        };
        self.settings.fraction_bits = next.unwrap_or(current);
        match self.settings.fraction_bits {
            Some(bits) => format!("Fixed point: {bits} fraction bits"),
            None => "Fixed point: full precision".into(),
        }
    }
}

fn switch<T: PartialEq>(value: &mut T, [first, second]: [T; 2]) {
    *value = if *value == first { second } else { first };
}
