//! A Voxel Space terrain renderer.

mod camera;
mod color;
mod error;
mod limits;
mod object;
mod raster;
mod sun;

pub use camera::Camera;
pub use error::Error;
pub use object::{Object, Shape};
pub use raster::Edge;
pub use sun::Sun;
