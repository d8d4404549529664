//! What loading decides about a map, so that it can be decided the same way again.

/// The guesses that made ground of a map's files. Store a world's
/// [`decisions`](crate::World::decisions) and give them back in [`LoadOptions`](crate::LoadOptions),
/// and a version that would guess otherwise gives the same ground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decisions {
    /// Of the heights as they were read, and of the ground's size. The rest holds only for these.
    pub checksum: u64,
    /// The world height of a height of 1 in the file, at height scale 1.
    pub units_per_value: Option<f64>,
    /// Whether no water was found in it.
    pub is_dry: bool,
}

impl Decisions {
    /// Knows the heights, and leaves all else open.
    pub fn new(checksum: u64) -> Self {
        Self { checksum, units_per_value: None, is_dry: false }
    }

    /// With the checksum of these heights, under a colour map of that size. Recordings hold it,
    /// so it never changes.
    #[cfg(feature = "maps")]
    pub(crate) fn about(heights: &crate::raster::Raster<f32>, colors: Option<[usize; 2]>) -> Self {
        let size = heights.size();
        let longest = size.into_iter().chain(colors.unwrap_or(size)).fold(0, usize::max);
        let sides = [size[0], size[1], longest].map(|side| side as u32);
        let words = sides.into_iter().chain(heights.values.iter().map(|height| height.to_bits()));
        // FNV-1a by whole words, with a rotation that brings their high bits down.
        Self::new(words.fold(0xcbf2_9ce4_8422_2325, |hash: u64, word| {
            (hash ^ u64::from(word)).wrapping_mul(0x100_0000_01b3).rotate_left(29)
        }))
    }
}
