//! Things that stand on the terrain or fly over it, drawn over the shaded surface.

mod instances;
mod meshes;
mod triangles;

pub use instances::{Instance, Surroundings, list_instances};
pub use triangles::draw_instances;
