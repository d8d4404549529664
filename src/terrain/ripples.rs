//! The steps that a map's file has in its lakes. Only the classic look keeps them.

use std::{borrow::Cow, sync::Arc};

use super::Terrain;
use crate::{Effects, Settings, raster::Raster, rect::Rect};

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "maps"), allow(dead_code, reason = "only files have them"))]
pub struct Ripples {
    /// For each texel of the heights.
    pub is_crest: Arc<Raster<bool>>,
    /// Of the water, and of a crest.
    pub levels: [u16; 2],
}

impl Ripples {
    /// A rectangle of the heights, with its crests. Water that has been filled in has none.
    pub(super) fn added_to(&self, rect: Rect, levels: &Raster<u16>) -> Raster<u16> {
        let [water, crest] = self.levels;
        Raster::from_fn(levels.width, levels.height, |x, y| {
            let is_crest = self.is_crest.row(rect.rows().start + y)[rect.columns().start + x];
            if is_crest && levels.row(y)[x] == water { crest } else { levels.row(y)[x] }
        })
    }
}

impl Terrain {
    pub(crate) fn add_ripples(&mut self, ripples: &Ripples) {
        self.rippled = Some((ripples.clone(), Arc::default()));
        let levels = self.heights.grid(0).to_raster();
        self.paste_levels(Rect::whole(levels.size()), levels);
    }

    /// With the heights that these settings draw.
    pub(crate) fn as_drawn(&self, settings: &Settings) -> Cow<'_, Self> {
        match &self.rippled {
            Some((_, heights)) if settings.retro || settings.effects == Effects::NONE => {
                Cow::Owned(Self { heights: Arc::clone(heights), ..self.clone() })
            }
            _ => Cow::Borrowed(self),
        }
    }
}
