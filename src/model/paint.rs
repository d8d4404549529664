//! What a face or a sprite is coloured with.

use glam::Vec3;

/// A colour and its finish. It starts matte and opaque. Fractions are held between 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Paint {
    color: [u8; 3],
    is_tinted: bool,
    gloss: Portion,
    glow: Portion,
    opacity: Portion,
}

/// From 0 to 1, in 255ths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Portion(u8);

impl Portion {
    const fn new(fraction: f32) -> Self {
        Self((fraction * 255.0 + 0.5) as u8)
    }

    fn fraction(self) -> f32 {
        f32::from(self.0) / 255.0
    }
}

impl Paint {
    /// The colour of the object that shows the model.
    pub const OBJECT: Self = Self::tinted([255; 3]);

    /// Red, green and blue, whatever the object's colour.
    pub const fn own(color: [u8; 3]) -> Self {
        Self { color, is_tinted: false, gloss: Portion(0), glow: Portion(0), opacity: Portion(255) }
    }

    /// Red, green and blue times the object's. A grey gives a darker shade of the object's colour.
    pub const fn tinted(color: [u8; 3]) -> Self {
        Self { is_tinted: true, ..Self::own(color) }
    }

    /// It glints and reflects the sky: about 0.2 for metal, 0.5 for lacquer and 1 for glass.
    #[must_use]
    pub const fn glossy(self, fraction: f32) -> Self {
        Self { gloss: Portion::new(fraction), ..self }
    }

    /// So much of its colour shows without any light. Haze still dims it.
    #[must_use]
    pub const fn glowing(self, fraction: f32) -> Self {
        Self { glow: Portion::new(fraction), ..self }
    }

    /// It hides only this fraction of what is behind it.
    #[must_use]
    pub const fn translucent(self, opacity: f32) -> Self {
        Self { opacity: Portion::new(opacity), ..self }
    }

    /// With its colour multiplied by another.
    pub(super) fn times(self, other: [u8; 3]) -> Self {
        let product = |at: usize| (u16::from(self.color[at]) * u16::from(other[at]) / 255) as u8;
        Self { color: [0, 1, 2].map(product), ..self }
    }

    /// On an object of a colour, from 0 to 1.
    pub(crate) fn color(self, object: [u8; 3]) -> Vec3 {
        let fractions = |color: [u8; 3]| Vec3::from(color.map(f32::from)) * (1.0 / 255.0);
        fractions(self.color) * if self.is_tinted { fractions(object) } else { Vec3::ONE }
    }

    pub(crate) fn gloss(self) -> f32 {
        self.gloss.fraction()
    }

    pub(crate) fn glow(self) -> f32 {
        self.glow.fraction()
    }

    pub(crate) fn opacity(self) -> f32 {
        self.opacity.fraction()
    }
}
