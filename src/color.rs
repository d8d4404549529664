//! Colours packed as `0xAARRGGBB`, the layout of frames and colour maps.

/// One texel of a colour map: `0xWWRRGGBB`, where W is 255 on open water and 0 on land.
pub type Texel = u32;

pub const RGB_MASK: u32 = 0x00ff_ffff;
pub const OPAQUE: u32 = 0xff00_0000;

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
        let (from, to) = (i32::from(from[byte]), i32::from(to[byte]));
        (from + (((to - from) * i32::from(weight) + (1 << 14)) >> 15)) as u8
    }))
}
