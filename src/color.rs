//! Colours packed as `0xAARRGGBB`, the layout of frames and colour maps.

/// One texel of a colour map: `0xWWRRGGBB`, where W is 255 on open water and 0 on land.
pub type Texel = u32;

pub const RGB_MASK: u32 = 0x00ff_ffff;
pub const OPAQUE: u32 = 0xff00_0000;
pub const CLASSIC_SKY: u32 = OPAQUE | pack([48, 160, 224]);
/// Fraction bits that a channel keeps between a bilinear sample's blends, so that it is rounded once.
pub const BLEND_BITS: u32 = 7;

pub const fn pack([red, green, blue]: [u8; 3]) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}

pub const fn unpack(color: u32) -> [u8; 3] {
    let [_, red, green, blue] = color.to_be_bytes();
    [red, green, blue]
}

/// Blends all four bytes from `from` towards `to`, by `weight` in 32768ths, rounding to nearest.
#[inline]
pub fn blend(from: u32, to: u32, weight: u16) -> u32 {
    let (from, to) = (from.to_le_bytes(), to.to_le_bytes());
    u32::from_le_bytes(std::array::from_fn(|byte| {
        blend_values(from[byte].into(), to[byte].into(), weight) as u8
    }))
}

/// Blends two by two colours, `east` and `south` 32768ths of the way from the first.
#[inline]
pub fn bilinear(quad: [[u32; 2]; 2], east: u16, south: u16) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|byte| {
        let channel = |color: u32| i32::from(color.to_le_bytes()[byte]) << BLEND_BITS;
        let [upper, lower] = quad.map(|[a, b]| blend_values(channel(a), channel(b), east));
        ((blend_values(upper, lower, south) + (1 << (BLEND_BITS - 1))) >> BLEND_BITS) as u8
    }))
}

/// `from` moved towards `to` by `weight` in 32768ths, rounding to nearest.
#[inline]
pub fn blend_values(from: i32, to: i32, weight: u16) -> i32 {
    from + (((to - from) * i32::from(weight) + (1 << 14)) >> 15)
}

/// Four numbers from −1 to 1 as the bytes of a texel, from the lowest up. Zero is 128.
#[inline]
pub fn signed_bytes(values: [f32; 4]) -> u32 {
    // In a sum of this size a float's last bit is worth 1, so its lowest byte is the rounded value.
    const CARRIER: f32 = (1 << 23) as f32;
    let byte = |index: usize| {
        let value = (values[index] * 128.0 + 128.0).clamp(0.0, 255.0);
        ((value + CARRIER).to_bits() & 255) << (8 * index)
    };
    byte(0) | byte(1) | byte(2) | byte(3)
}

/// Red, green and blue from 0 to 255.
#[inline]
pub fn rgb(color: u32) -> glam::Vec3 {
    let [red, green, blue] = unpack(color);
    glam::Vec3::new(red.into(), green.into(), blue.into())
}

/// Positive for a colour that is clearly blue, and at most 1.
#[inline]
pub fn blueness(color: u32) -> f32 {
    let glam::Vec3 { x: red, y: green, z: blue } = rgb(color) / 256.0;
    0.7 * blue - red.max(0.6 * green)
}
