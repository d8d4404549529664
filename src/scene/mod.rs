//! What a render takes and gives, apart from the terrain and the objects.

mod camera;
mod frame;
mod settings;
mod sun;

pub use camera::Camera;
pub use frame::Frame;
pub use settings::{Columns, Effects, Filter, Kernel, Math, Perspective, Settings};
pub use sun::Sun;
