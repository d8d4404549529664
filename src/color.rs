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
