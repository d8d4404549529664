//! Things that stand on the terrain or fly over it, drawn over the shaded surface.
//!
//! Plants and boulders are *sprites*: pictures with normals, lit as the ground is. Gates and
//! helicopters are *meshes* of triangles.

mod facets;
mod helicopter;
mod meshes;
mod placement;
mod shadow;
mod sprites;
mod triangles;

use std::ops::Range;

pub use placement::{Objects, Surroundings};
pub use triangles::Samples;

/// Rows of the frame, and the depths there.
pub struct Canvas<'a> {
    pub width: usize,
    pub rows: Range<usize>,
    pub pixels: &'a mut [u32],
    /// From one row of `depths` and `behind` to the next. It leaves room for whole vectors.
    pub stride: usize,
    /// The bits of world units.
    pub depths: &'a mut [u32],
    /// The pixels before any sprite. The top byte is how much of each still shows.
    pub behind: &'a mut [u32],
}
