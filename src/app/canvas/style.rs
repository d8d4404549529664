//! What differs between today and 1992, so that a card, a mark or a menu is written once for both.

use glam::{DVec2, IVec2};

use super::{CYAN, Canvas, GOLD, INK, Ink, RED, WHITE, blend, blend_run, retro};

/// Today's layouts are made for this many dots, and shrink on a narrower picture.
pub const LEAST_WIDTH_DOTS: f64 = 640.0;
const CARD: Ink = 0xd00a_121c;
const CARD_ROUNDING: f64 = 6.0;
const CHIP_ROUNDING: f64 = 3.0;

/// What a colour is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Plain,
    Quiet,
    Faint,
    /// Keys, headings, and what calls for care.
    Accent,
    Danger,
    Friendly,
    Bronze,
    /// Outlines, and words on a bright chip.
    Dark,
}

impl Canvas<'_> {
    /// Draws on the sheet of 1992, or else in dots that let a layout fit.
    pub fn in_look(&mut self, is_retro: bool, draw: impl FnOnce(&mut Canvas)) {
        if is_retro {
            let mut sheet = retro::Sheet::new();
            draw(&mut sheet.canvas());
            sheet.lay_over(self);
        } else {
            draw(&mut self.at_least(LEAST_WIDTH_DOTS));
        }
    }

    /// One of two values, by the look.
    pub fn either<T>(&self, today: T, in_1992: T) -> T {
        if self.is_retro { in_1992 } else { today }
    }

    pub fn ink(&self, tone: Tone) -> Ink {
        match tone {
            Tone::Plain => self.either(WHITE, retro::WHITE),
            Tone::Quiet => self.either(0xffc4_d2dc, retro::SILVER),
            Tone::Faint => self.either(0x40ff_ffff, retro::STEEL),
            Tone::Accent => self.either(GOLD, retro::AMBER),
            Tone::Danger => self.either(RED, retro::RED),
            Tone::Friendly => self.either(CYAN, retro::GREEN),
            Tone::Bronze => self.either(0xffd8_8c50, retro::BROWN),
            Tone::Dark => self.either(INK, retro::BLACK),
        }
    }

    /// The dark ground of a card or a menu.
    pub fn backing(&mut self, corner: DVec2, size: DVec2) {
        if !self.is_retro {
            return self.plate(corner, size, CARD_ROUNDING, CARD);
        }
        let [corner, size] = [corner, size].map(|dots| dots.round().as_ivec2());
        self.fill(corner - 1, size + 2, retro::BLACK);
        self.bevel(corner, size, [retro::SILVER, retro::STEEL, retro::SOOT]);
        self.bevel(corner + 2, size - 4, [retro::SOOT, retro::BLACK, retro::ASH]);
    }

    /// A bright box, for dark words.
    pub fn chip(&mut self, corner: DVec2, size: DVec2, tone: Tone) {
        match self.is_retro {
            true => self.fill(corner.round().as_ivec2(), size.round().as_ivec2(), self.ink(tone)),
            false => self.plate(corner, size - 1.0, CHIP_ROUNDING, self.ink(tone)),
        }
    }

    /// Reddens the picture's edges, by a fraction from 0 to 1.
    pub fn flash(&mut self, fraction: f64) {
        let (size, depth) = (self.size(), self.either(56, 18));
        let strength = |inset: i32| fraction * (1.0 - f64::from(inset) / f64::from(depth)).powi(2);
        if self.is_retro {
            return self.paint(IVec2::ZERO, size, |at| {
                let inset = at.min(size - 1 - at).min_element().min(depth);
                Some(retro::dither(at, strength(inset), 0, retro::RED)).filter(|&ink| ink != 0)
            });
        }
        let ink = |pixels: i32| {
            super::faded(0xa0ff_2818, strength((f64::from(pixels) / self.dot_pixels) as i32))
        };
        let inks = Vec::from_iter((0..self.in_pixels(IVec2::splat(depth)).x).map(ink));
        let size = self.size_pixels;
        for (row, at) in self.rows(IVec2::ZERO, size) {
            let inset = (at.y.min(size.y - 1 - at.y) as usize).min(inks.len()).min(row.len() / 2);
            let (left, rest) = row.split_at_mut(inset);
            let (middle, right) = rest.split_at_mut(rest.len() - inset);
            for ((left, right), &ink) in left.iter_mut().zip(right.iter_mut().rev()).zip(&inks) {
                (*left, *right) = (blend(*left, ink), blend(*right, ink));
            }
            inks.get(inset).into_iter().for_each(|&ink| blend_run(middle, ink));
        }
    }
}
