//! A Voxel Space terrain renderer: a height map and a colour map, drawn as spans from front to
//! back, in fixed point or in float.
//!
//! `docs/library.md` teaches worlds, models, lamps, rays and edits, and `docs/game.rs` uses them.
//! The least that a program needs is this, which renders into a buffer of its own:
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
mod interpolate;
mod limits;
mod linearstep;
mod load;
#[cfg(feature = "maps")]
mod maps;
mod memory;
mod model;
mod noise;
mod raster;
mod rect;
mod render;
mod scene;
mod simd;
mod source;
mod terrain;
mod world;

pub use error::Error;
#[cfg(feature = "maps")]
pub use maps::MapInfo;
#[cfg(feature = "maps")]
#[doc(hidden)]
pub use maps::number;
pub use memory::Reservation;
pub use model::{Mesh, Model, Object, Paint, Pose, Shape, Texture};
pub use raster::Edge;
pub use render::{
    Number, Projected, Renderer, Sample, Work, Working, ground_at, project, ray_through,
    trace_column, trace_sample,
};
pub use scene::{
    Camera, Columns, Effects, Filter, Frame, Kernel, Math, Perspective, Settings, Sun,
};
pub use source::*;
pub use terrain::{PANEL_COLORS, Terrain};
pub use world::{Biome, Ground, Position, Progress, World};
