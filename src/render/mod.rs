//! From a terrain and a pose to a frame.
//!
//! The `view` says where to look, and the `march` finds what is seen. An upright classic frame is
//! then filled by `classic`. Any other goes through `scenic`, which gathers the march into a
//! `depth_buffer`, has `shade` colour it by the frame's `light`, `lamps`, `air`, `sky` and
//! `clouds`, and adds the `objects`. Either kind may be drawn with half of its `columns`.

mod air;
mod classic;
mod clouds;
mod columns;
mod depth_buffer;
mod edges;
mod inspect;
mod lamps;
mod light;
mod march;
mod objects;
mod pool;
mod renderer;
mod retro;
mod scenic;
mod shade;
mod sky;
mod slabs;
#[cfg(test)]
mod tests;
mod texture;
mod view;

pub use inspect::{Projected, Sample, ground_at, project, ray_through, trace_column, trace_sample};
pub(crate) use light::{Light, SCATTERED_IN_WATER};
pub use march::{Number, Work, Working};
pub use renderer::Renderer;
pub(crate) use texture::prepare as prepare_textures;
