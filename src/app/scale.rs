//! How large a map is, for whatever must grow with it.

use voxelspace::Terrain;

/// The map's size against that of a 1024² map. Speeds and lengths go by it.
pub fn map_scale(terrain: &Terrain) -> f64 {
    let [width, height] = terrain.extent();
    // A long strip is mirrored or repeated sideways, so its length counts for most.
    (width.max(height) / 1024.0).max(1.0 / 64.0)
}
