//! What the scenic look adds to the march's samples. Each effect is written once, for both
//! arithmetics and kernels.
//!
//! Effects use f32, but only the operations that IEEE 754 fixes to the last bit, so frames stay
//! the same on every CPU.

mod backdrop;
mod clouds;
mod fog;
mod meshes;
mod objects;
mod sky;
mod sun_disc;
mod triangles;
mod water;

pub use backdrop::Backdrop;
pub use fog::{add_haze, list_hazes};
pub use objects::{Sprite, list_sprites};
pub use sky::Sky;
pub use triangles::draw_sprites;
pub use water::{Mirrors, Water};
