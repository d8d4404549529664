//! All that a world is made from, apart from its heights.

use std::sync::Arc;

use super::{country::Country, origin::Origin};
use crate::{
    Edge, Sun,
    color::Texel,
    raster::Raster,
    terrain::{Altitudes, Ripples},
};

/// A texel of given colours that no picture covers. It is painted.
pub const UNCOVERED: Texel = 0xff00_0000;

/// The usual [`Plan::painted_side`].
pub const PAINTED_SIDE: f64 = 1024.0;

/// All that it takes to build a world.
pub struct WorldInputs {
    pub levels: Raster<u16>,
    pub plan: Plan,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub extent: [f64; 2],
    pub edge: Edge,
    /// At height scale 1.
    pub altitudes: Altitudes,
    pub height_scale: f64,
    /// For real ground.
    pub metres_per_unit: Option<f64>,
    /// For a real place, in world units.
    pub planet_radius: Option<f64>,
    pub sun: Sun,
    pub water: Water,
    pub ripples: Option<Ripples>,
    /// For each texel of the heights, whether the tide leaves it bare where it lies below 0.
    pub tidal_flats: Option<Arc<Raster<bool>>>,
    pub country: Country,
    pub colors: Option<Arc<GivenColors>>,
    /// Heights that are much coarser than this many texels along the longer side are resampled
    /// before they are painted, as are oblong cells. `None` paints them as they are.
    pub painted_side: Option<f64>,
    pub has_plants: bool,
}

/// No map has a bed under its water: the heights hold the surface.
#[derive(Clone, Debug)]
pub enum Water {
    None,
    /// All ground at this level is water, and none is lower.
    Level(u16),
    /// Seas and lakes, each at its own level, beside which dry land may be lower.
    #[cfg_attr(not(feature = "maps"), allow(dead_code, reason = "only files hold real places"))]
    Bodies {
        /// For each texel of the heights.
        is_wet: Arc<Raster<bool>>,
        /// Of the largest.
        main_level: u16,
    },
}

/// A colour map that came with the heights. It is stretched over the ground, whatever its size.
#[derive(Debug)]
pub struct GivenColors {
    pub texels: Raster<Texel>,
    /// If we painted it, its sun. It then stands only for that sun, and for a height scale of 1.
    pub painted_under: Option<Sun>,
    /// Whether some texels are [`UNCOVERED`].
    pub has_gaps: bool,
}

impl Plan {
    /// Dry, bare and alpine ground, on texels that are a world unit wide.
    pub fn plain(size: [usize; 2], edge: Edge) -> Self {
        let extent = size.map(|side| side as f64);
        Self {
            extent,
            edge,
            altitudes: Altitudes::unitless(extent),
            height_scale: 1.0,
            metres_per_unit: None,
            planet_radius: None,
            sun: Sun::default(),
            water: Water::None,
            ripples: None,
            tidal_flats: None,
            country: crate::Biome::default().into(),
            colors: None,
            painted_side: None,
            has_plants: false,
        }
    }

    /// The colours of the user's own, which no painting replaces.
    pub fn own_colors(&self) -> Option<&GivenColors> {
        self.colors.as_deref().filter(|colors| colors.painted_under.is_none())
    }

    /// The colours that still stand.
    pub fn given_colors(&self) -> Option<&GivenColors> {
        let stands = |sun| sun == self.sun && self.height_scale == 1.0;
        self.colors.as_deref().filter(|colors| colors.painted_under.is_none_or(stands))
    }
}

impl Water {
    pub fn main_level(&self) -> Option<u16> {
        match *self {
            Self::None => None,
            Self::Level(level) | Self::Bodies { main_level: level, .. } => Some(level),
        }
    }

    /// The level under which all ground is drowned, if there is one.
    #[inline]
    pub fn table(&self) -> Option<u16> {
        if let &Self::Level(level) = self { Some(level) } else { None }
    }

    /// Whether a texel of the heights, which has this level, was water before any edit.
    #[inline]
    pub fn covers(&self, [x, y]: [usize; 2], level: u16) -> bool {
        match self {
            Self::None => false,
            Self::Level(table) => level <= *table,
            Self::Bodies { is_wet, .. } => is_wet.row(y)[x],
        }
    }
}
