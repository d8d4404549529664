//! The shadows in the three mirror images of a map: those that the map has under a mirrored sun.

use glam::IVec2;

use super::{relief::Relief, shadow::Shadows};
use crate::{Edge, Sun, Terrain, raster::Raster, rect::Rect, terrain::Mipmap};

/// In the order of [`Terrain::copies_sunlight`].
#[derive(Clone, Debug)]
pub struct Copies([Shadows; 3]);

impl Copies {
    /// Casts them all. `None` unless the terrain is mirrored, and has no shadows baked in.
    pub fn cast(terrain: &mut Terrain, relief: &Relief) -> Option<Self> {
        (terrain.edge == Edge::Mirror && !terrain.has_own_colors).then_some(())?;
        let sun @ Sun { azimuth_degrees: own, .. } = terrain.sun.key_light();
        let cast = |azimuth_degrees| Shadows::new(relief, Sun { azimuth_degrees, ..sun });
        let copies = Self([-own, 180.0 - own, 180.0 + own].map(cast));
        copies.lay(terrain, Rect::whole(relief.size()));
        Some(copies)
    }

    /// Takes in a change to an area of the relief.
    pub fn follow(&mut self, terrain: &mut Terrain, relief: &Relief, area: Rect) {
        let shaded = Vec::from_iter(self.0.iter_mut().flat_map(|it| it.follow(relief, area)));
        for part in shaded.into_iter().flat_map(|area| relief.parts(area)) {
            self.lay(terrain, part);
        }
    }

    fn lay(&self, terrain: &mut Terrain, rect: Rect) {
        let sunlight = |texel: IVec2| {
            let [east, south, both] = self.0.each_ref().map(|it| it.sunlight_at(texel));
            u32::from_le_bytes([0, east, south, both])
        };
        let map = terrain.copies_sunlight.get_or_insert_default();
        Mipmap::paste(map, rect, Raster::of_rect(rect, sunlight), terrain.edge);
    }
}
