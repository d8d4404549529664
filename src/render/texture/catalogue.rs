//! What the textures are. Both build.rs, which makes them, and the renderer read this.

/// The side of a page, in texels.
pub const SIDE: usize = 256;
pub const CLOUD_SIDE: usize = 512;
/// The billows are a block, whose pages lie one over another.
pub const BILLOW_SIDE: usize = 96;
pub const BILLOW_PAGES: usize = 48;

/// A page of the ground's textures.
///
/// From the lowest byte up: the slope across and down, the brightness, and the tint. Each has a
/// mean of zero, so that a material fades to its plain colour as its mips get coarser.
#[derive(Clone, Copy)]
pub enum Grain {
    /// Uneven ground of any kind.
    Lumps,
    /// A whole cliff: buttresses of hard rock, or ledges of sandstone. The tint is their beds, and
    /// positive where those are thin.
    Crag,
    Ledges,
    Rock,
    Shale,
    /// Crumbs, pits and specks.
    Grit,
    Grass,
    /// Tree tops from afar, and undergrowth from close by.
    Canopy,
    Stones,
    Ripples,
    Snow,
    Ice,
    Waves,
}

/// A plant or boulder, one unit high. Its pages show two variants from the side, and one from above.
///
/// From the lowest byte up: the normal's parts across and up the page; the brightness, which is
/// negative for bark; and the opacity. Rows run upwards.
#[derive(Clone, Copy)]
pub struct Species {
    pub first_page: usize,
    /// Half of the width that its pages span.
    pub radius: f32,
    /// Where it is widest, and so where the view from above is hung.
    pub crown_height: f32,
}

/// A leaf's brightness is held less this, so that a blend of leaf and bark is never black.
pub const DARKEST_LEAF: f32 = 0.24;
pub const SPECIES_PAGES: usize = 3;
/// How far the side views reach under the ground, so that nothing hovers on a slope.
pub const ROOT_DEPTH: f32 = 0.04;

const fn species(number: usize, radius: f32, crown_height: f32) -> Species {
    Species { first_page: number * SPECIES_PAGES, radius, crown_height }
}

pub const CONIFER: Species = species(0, 0.27, 0.22);
pub const BROADLEAF: Species = species(1, 0.47, 0.6);
pub const PALM: Species = species(2, 0.48, 0.8);
pub const CACTUS: Species = species(3, 0.27, 0.6);
pub const BOULDER: Species = species(4, 0.95, 0.35);
pub const JUNGLE_TREE: Species = species(5, 0.56, 0.72);
pub const FERN: Species = species(6, 1.0, 0.55);
pub const TUFT: Species = species(7, 0.8, 0.4);
