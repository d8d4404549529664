//! The render settings, as the keys change them.

use voxelspace::{Effects, Error, Filter, Kernel, Perspective, Settings, Terrain};

use crate::{
    cli::{Look, ViewArgs},
    lab::{Arithmetic, compare::PRECISIONS, tour::Lesson},
};

const DISTANCE_STEP: f64 = std::f64::consts::SQRT_2;
const FOV_STEP_DEGREES: f64 = 5.0;
/// A height has no more.
const MOST_WHOLE_BITS: u32 = 16;
/// Powers of two, at which an f32 counts in eighths, halves, twos and eights.
const ORIGIN_DISTANCE_BITS: [u32; 4] = [20, 22, 24, 26];

/// A step is −1 or 1, and returns the new value in words.
#[derive(Clone)]
pub struct Tuning {
    /// With the look as it is now. They give each new world its depths.
    flags: ViewArgs,
    settings: Settings,
    /// The settings that an explanation has set aside, with the flags that gave them.
    before_explaining: Option<(ViewArgs, Settings)>,
    /// The same for the retro look.
    before_retro: Option<(ViewArgs, Settings)>,
}

impl Tuning {
    pub fn new(flags: &ViewArgs, terrain: &Terrain) -> Self {
        Self {
            flags: flags.clone(),
            settings: flags.settings(terrain),
            before_explaining: None,
            before_retro: None,
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn wants_villages(&self) -> bool {
        self.flags.wants_villages()
    }

    pub fn switch_filter(&mut self) -> &'static str {
        switch(&mut self.settings.filter, [Filter::Nearest, Filter::Bilinear]);
        match self.settings.filter {
            Filter::Nearest => {
                "Nearest filter: each point takes one square of the map, so blocks show"
            }
            _ => "Bilinear filter: each point blends four squares of the map, smoothly",
        }
    }

    pub fn switch_math(&mut self) -> &'static str {
        self.switch_arithmetic([Arithmetic::Fixed, Arithmetic::Float])
    }

    pub fn switch_soft_float(&mut self) -> &'static str {
        self.switch_arithmetic([Arithmetic::Soft, Arithmetic::Fixed])
    }

    fn switch_arithmetic(&mut self, choices: [Arithmetic; 2]) -> &'static str {
        let was_soft = self.settings.soft_float;
        let mut arithmetic = Arithmetic::of(&self.settings);
        switch(&mut arithmetic, choices);
        arithmetic.apply(&mut self.settings);
        match arithmetic {
            Arithmetic::Fixed if was_soft => "Fixed point, still one sample at a time: K for SIMD",
            Arithmetic::Fixed => "Fixed point",
            Arithmetic::Float => "Float",
            Arithmetic::Soft => "Float with no floating-point unit: \\ again for fixed point",
        }
    }

    pub fn switch_perspective(&mut self) -> &'static str {
        let mut perspective = self.settings.perspective_in_use();
        switch(&mut perspective, [Perspective::Table, Perspective::Divide]);
        self.settings.perspective = Some(perspective);
        match perspective {
            Perspective::Table => "Each sample multiplies by its depth's listed reciprocal",
            _ => "Each sample divides by its depth",
        }
    }

    pub fn switch_kernel(&mut self) -> &'static str {
        switch(&mut self.settings.kernel, [Kernel::Simd, Kernel::Plain]);
        match self.settings.kernel {
            Kernel::Simd => "The same picture, eight columns at once",
            _ => "The same picture, one sample at a time",
        }
    }

    /// Takes the classic look, with its depths, for as long as an explanation lasts.
    pub fn follow_explanation(&mut self, explains: bool, terrain: &Terrain) {
        let is_classic = self.flags.look == Look::Classic && self.settings.effects == Effects::NONE;
        if explains && !is_classic {
            self.before_explaining = Some((self.flags.clone(), self.settings));
            self.take_look(Look::Classic, terrain);
        } else if let Some((flags, settings)) = self.before_explaining.take_if(|_| !explains) {
            self.flags = flags;
            self.take_depths(&settings);
        }
    }

    pub fn set_up(&mut self, lesson: &Lesson, terrain: &Terrain) {
        self.before_explaining = None;
        self.take_look(Look::Classic, terrain);
        lesson.set_up(&mut self.settings);
    }

    /// Goes to the retro look, or back to the look and the filter from before it.
    pub fn switch_retro(&mut self, terrain: &Terrain) {
        if !self.settings.retro {
            self.before_retro = Some((self.flags.clone(), self.settings));
            self.take_look(Look::Retro, terrain);
            self.settings.filter = Filter::Nearest;
        } else if let Some((flags, settings)) = self.before_retro.take() {
            self.flags = flags;
            self.take_depths(&settings);
            self.settings.filter = settings.filter;
        } else {
            self.take_look(Look::Scenic, terrain);
            self.settings.filter = self.flags.settings(terrain).filter;
        }
    }

    pub fn switch_look(&mut self, terrain: &Terrain) {
        if self.settings.retro {
            return self.switch_retro(terrain);
        }
        let is_classic = self.settings.effects == Effects::NONE;
        self.take_look(if is_classic { Look::Scenic } else { Look::Classic }, terrain);
    }

    fn take_look(&mut self, look: Look, terrain: &Terrain) {
        self.flags.look = look;
        self.flags.effects = None;
        self.take_depths(&self.flags.settings(terrain));
    }

    /// Takes the effects and depths that the flags and the look give this terrain.
    pub fn suit(&mut self, terrain: &Terrain) {
        self.take_depths(&self.flags.settings(terrain));
        if let Some((flags, settings)) = &mut self.before_explaining {
            *settings = flags.settings(terrain);
        }
        if let Some((flags, settings)) = &mut self.before_retro {
            let filter = settings.filter;
            *settings = flags.settings(terrain);
            settings.filter = filter;
        }
    }

    /// With the effects, which the depths go with.
    fn take_depths(&mut self, from: &Settings) {
        self.settings.effects = from.effects;
        self.settings.retro = from.retro;
        self.settings.planet_radius = from.planet_radius;
        if from.check().is_ok() {
            self.settings.distance = from.distance;
            self.settings.step = from.step;
            self.settings.step_growth = from.step_growth;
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

    pub fn step_whole_bits(&mut self, step: i32) -> String {
        let bits = self.settings.whole_bits.unwrap_or(MOST_WHOLE_BITS);
        let bits = bits.saturating_add_signed(step).max(1);
        self.settings.whole_bits = (bits < MOST_WHOLE_BITS).then_some(bits);
        match self.settings.whole_bits {
            Some(bits) => {
                format!("Fixed point: {bits} whole bits, so heights wrap at level {}", 1 << bits)
            }
            None => "Fixed point: every height fits".into(),
        }
    }

    /// Goes farther, and from the farthest back to the origin.
    pub fn next_origin_distance(&mut self) -> String {
        let mut distances = ORIGIN_DISTANCE_BITS.into_iter().map(|bits| f64::from(1 << bits));
        let farther = distances.find(|&units| units > self.settings.origin_distance);
        self.settings.origin_distance = farther.unwrap_or(0.0);
        farther.map_or("Back at the origin".into(), |units| {
            let last_bit = units * f64::from(f32::EPSILON);
            format!("{units} units from the origin, where an f32 counts in steps of {last_bit}")
        })
    }
}

fn switch<T: PartialEq>(value: &mut T, [first, second]: [T; 2]) {
    *value = if *value == first { second } else { first };
}
