//! What a render takes and gives, apart from the terrain.

mod camera;
mod frame;
mod object;
mod settings;
mod sun;

pub use camera::Camera;
pub use frame::Frame;
pub use object::{Object, Shape};
pub use settings::{Effects, Filter, Kernel, Math, Perspective, Settings};
pub use sun::Sun;
