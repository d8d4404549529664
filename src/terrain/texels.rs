//! The normal map and the material map: the ground's shape and what lies on it, as shading reads them.

use glam::{Vec2, Vec3, Vec4};

use crate::color::signed_bytes;

/// Snow and forest share a byte: snow lies where it is over this, and forest under its negative.
pub const SNOW_AND_FOREST_MARGIN: f32 = 0.4;
/// Dryness and burns share a byte: ground is at its driest here, and charred from here up to 1.
pub const DRIEST: f32 = 0.5;
/// The shore's value at the landward border of a beach.
pub const BEACH_SHORE: f32 = 0.26;
/// How far outside the border of rock its scree reaches.
pub const SCREE_REACH: f32 = 0.09;

/// A texel of the normal map. Its bytes hold these, from the lowest up, each from −1 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct NormalTexel {
    /// East and south: a normal's level part over one more than its upward part. Adding a bump to
    /// a packed normal gives another true normal, with no square root.
    pub packed_normal: Vec2,
    /// Ambient occlusion, signed: how much more sky it sees than a plain does.
    pub ao: f32,
    /// Zero at the waterline, −1 in deep water and 1 far from any beach.
    pub shore: f32,
}

/// A texel of the material map. Its bytes hold these, from the lowest up, each from −1 to 1. The top
/// byte is the fraction of the key light that the ground sees, in 255ths.
#[derive(Clone, Copy, Debug, Default)]
pub struct MaterialTexel {
    /// Positive inside the border of bare rock.
    pub rock: f32,
    /// See [`SNOW_AND_FOREST_MARGIN`].
    pub growth: f32,
    /// See [`DRIEST`].
    pub dryness: f32,
}

/// The packed normal of ground that rises so much for each unit east and south.
#[inline]
pub fn packed_normal_of(gradient: Vec2) -> Vec2 {
    -gradient / (1.0 + (1.0 + gradient.length_squared()).sqrt())
}

#[inline]
pub fn unpack_normal(packed_normal: Vec2) -> Vec3 {
    (2.0 * packed_normal).extend(1.0 - packed_normal.length_squared())
        / (1.0 + packed_normal.length_squared())
}

/// The four bytes of either map's texel, each from −1 to 1.
#[inline]
pub fn unpack(texel: u32) -> Vec4 {
    let [a, b, c, d] = texel.to_le_bytes();
    Vec4::new(a.into(), b.into(), c.into(), d.into()) / 128.0 - 1.0
}

impl NormalTexel {
    #[inline]
    pub fn pack(self) -> u32 {
        signed_bytes([self.packed_normal.x, self.packed_normal.y, self.ao, self.shore])
    }
}

impl MaterialTexel {
    /// In full light.
    #[inline]
    pub fn pack(self) -> u32 {
        signed_bytes([self.rock, self.growth, self.dryness, 1.0])
    }

    /// A texel with other light.
    #[inline]
    pub fn relit(texel: u32, sunlight: u8) -> u32 {
        texel << 8 >> 8 | u32::from(sunlight) << 24
    }

    /// How far inside the forest's border.
    #[inline]
    pub fn forest(self) -> f32 {
        -self.growth - SNOW_AND_FOREST_MARGIN
    }

    /// How far inside the snow's border.
    #[inline]
    pub fn snow(self) -> f32 {
        self.growth - SNOW_AND_FOREST_MARGIN
    }

    /// From 0 to 1.
    #[inline]
    pub fn charring(self) -> f32 {
        ((self.dryness - DRIEST) / (1.0 - DRIEST)).max(0.0)
    }
}

impl From<Vec4> for NormalTexel {
    #[inline]
    fn from(Vec4 { x, y, z: ao, w: shore }: Vec4) -> Self {
        Self { packed_normal: Vec2::new(x, y), ao, shore }
    }
}

impl From<Vec4> for MaterialTexel {
    #[inline]
    fn from(Vec4 { x: rock, y: growth, z: dryness, .. }: Vec4) -> Self {
        Self { rock, growth, dryness }
    }
}
