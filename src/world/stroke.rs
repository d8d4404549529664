//! A line of paint: a road, or a clearing.

use std::sync::Arc;

use glam::DVec2;

use super::{World, edit_layer::EditLayer};
use crate::{Error, color, limits, terrain::Paint};

/// The cover falls from 1 to 0 over this many texels, which lets an edge lie anywhere between them.
const EDGE_TEXELS: f64 = 2.0;
/// A thinner line would break up between the texels.
const LEAST_WIDTH_TEXELS: f64 = 1.3;
/// A long segment is painted in pieces, since it may run aslant.
const PIECE_TEXELS: f64 = 32.0;

impl World {
    /// Paints a line with round ends through some points, and clears it of plants. One point gives
    /// a disc. It skips water, and casts no shadows anew, so it costs far less than digging.
    ///
    /// The width is up to 4,096 world units, and comes out as at least 1.3 texels of the heights.
    /// Points are at most 65,536 units apart.
    pub fn paint_line(
        &mut self,
        points: &[[f64; 2]],
        width: f64,
        color: [u8; 3],
    ) -> Result<(), Error> {
        limits::check("width", width, 0.0..=4096.0)?;
        points.as_flattened().iter().try_for_each(|&at| limits::check("point", at, -1e9..=1e9))?;
        let texel_units = self.terrain.texel_units(self.terrain.heights.layouts[0]);
        let radius = width.max(LEAST_WIDTH_TEXELS * texel_units) / 2.0;
        let reach = radius + EDGE_TEXELS * texel_units;
        let mut edits = EditLayer::clone(&self.edits);
        // The most cover that any piece gives each texel. Laid piece by piece, joints would show.
        let mut covers = std::collections::HashMap::new();
        for (&from, &to) in points.iter().zip(points.iter().skip(1).chain(points.last())) {
            let [from, way] = [DVec2::from(from), DVec2::from(to) - DVec2::from(from)];
            limits::check("segment", way.length(), 0.0..=65_536.0)?;
            let pieces = (way.length() / (PIECE_TEXELS * texel_units).max(reach)).ceil().max(1.0);
            let way = way / pieces;
            for from in (0..pieces as u32).map(|piece| from + way * f64::from(piece)) {
                let [least, most] = [from.min(from + way) - reach, from.max(from + way) + reach];
                let (area, origin, steps) = self.texels_in([least.x, least.y, most.x, most.y]);
                for texel in area.texels() {
                    let offset = origin + (texel.as_dvec2() + 0.5) * steps - from;
                    let along = offset.dot(way) / way.length_squared().max(f64::MIN_POSITIVE);
                    let inside = radius - offset.distance(way * along.clamp(0.0, 1.0));
                    let cover = (0.5 + inside / (EDGE_TEXELS * texel_units)).min(1.0) as f32;
                    if cover > 0.0 {
                        let texel = self.terrain.edge.resolve_texel(texel, self.land().size());
                        let most = covers.entry(texel).or_insert(cover);
                        *most = cover.max(*most);
                    }
                }
            }
        }
        for (texel @ [x, y], cover) in covers {
            let mut state = self.land().at(glam::ivec2(x as i32, y as i32));
            if !state.is_wet {
                state.paint = painted_over(state.paint, color, cover);
                edits.set(texel, state);
            }
        }
        self.take_edits(Arc::new(edits));
        Ok(())
    }
}

fn painted_over(under: Paint, color: [u8; 3], cover: f32) -> Paint {
    let both = cover.max(f32::from(under.cover) / 255.0);
    let [old, new] = [under.color, color].map(|it| color::rgb(color::pack(it)));
    Paint {
        color: old.lerp(new, cover / both).round().to_array().map(|channel| channel as u8),
        cover: (255.0 * both).round() as u8,
        is_bare: under.is_bare || cover >= 0.4,
    }
}
