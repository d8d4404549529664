//! What a caller puts into a scene: objects, and the meshes and sprites that they show.
//!
//! The gate and the helicopter are made with the calls that any caller has.

mod body;
mod gate;
mod helicopter;
mod mesh;
mod object;
mod paint;
mod pose;
mod ray;
mod simplify;
mod texture;

pub use body::Model;
pub(crate) use body::{Body, Part, Picture};
pub use mesh::Mesh;
pub use object::{Object, Shape};
pub use paint::Paint;
pub use pose::Pose;
pub use texture::Texture;
