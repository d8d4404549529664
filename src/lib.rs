//! A Voxel Space terrain renderer: a height map and a colour map, drawn as spans from front to
//! back, in fixed point or in float.
//!
//! Rendering into your own buffer:
//!
//! ```
//! use voxelspace::{Camera, Edge, Frame, Renderer, Settings, Terrain};
//!
//! // A flat green map, which repeats for ever. `World::load` reads files.
//! let terrain = Terrain::new((64, 64), &[0; 64 * 64], &[0x00_80_00; 64 * 64], Edge::Wrap)?;
//! let camera = Camera::level(32.0, 32.0, 10.0, 0.0);
//!
//! let mut pixels = vec![0u32; 320 * 240];
//! let mut frame = Frame::over(&mut pixels, 320, 240)?;
//! Renderer::default().render(&terrain, &camera, &Settings::classic(), &mut frame)?;
//!
//! assert_eq!(pixels[0], 0xff_30_a0_e0, "sky at the top");
//! assert_eq!(pixels[320 * 240 - 1], 0xff_00_80_00, "ground at the bottom");
//! # Ok::<(), voxelspace::Error>(())
//! ```

mod color;
mod error;
mod field;
mod fixed_point;
mod limits;
mod noise;
mod raster;
mod render;
mod scene;
mod simd;
mod terrain;
mod world;

pub use error::Error;
pub use raster::Edge;
pub use render::{
    Number, Projected, Renderer, Sample, Work, Working, project, trace_column, trace_sample,
};
pub use scene::{
    Camera, Effects, Filter, Frame, Kernel, Math, Object, Perspective, Settings, Shape, Sun,
};
pub use terrain::{PANEL_COLORS, Terrain};
// For the program, whose flight files spell numbers as text grids do.
#[doc(hidden)]
pub use world::number;
pub use world::{
    Biome, ByteOrder, Encoding, LoadOptions, MapInfo, Position, Progress, RawType, ReadOptions,
    Rules, Source, World,
};
