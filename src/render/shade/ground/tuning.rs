//! The numbers that give the ground its look. Those of each material are in `looks`, those of
//! light in `render/light.rs`, and each biome's colours in `world/tables.rs`.
//!
//! The maps' values run from −1 to 1, and a texture's from −½ to ½. A factor here is from −1 to 1.
//! A linearstep in octaves is over a pixel's footprint: at 0 it is a world unit wide, and at −1 half.

use crate::{
    linearstep::LinearStep,
    render::shade::tile::linearstep_in_octaves,
    terrain::texels::{DRIEST, SNOW_AND_FOREST_MARGIN},
};

// The width of one repeat of each texture, in world units, and its turn in degrees.
pub const LUMPS_TILING: (f64, f64) = (43.0, 31.0);
pub const BENDS_TILING: (f64, f64) = (203.0, 53.0);
pub const BROAD_UNITS: f64 = 67.0;
/// From the coarsest to the finest, which shows only to a craft that has landed.
pub const GRAIN_SIZES: usize = 3;
pub const GRAIN_UNITS: [f64; GRAIN_SIZES] = [14.3, 3.4, 0.73];

// A texture is gone when a pixel covers this fraction of a repeat, and fades over the octaves before.
pub const LUMPS_GONE_REPEATS: f64 = 1.0 / 12.0;
pub const LUMPS_FADE: LinearStep = linearstep_in_octaves(0.0, -2.0);
pub const GRAIN_GONE_REPEATS: [f64; GRAIN_SIZES] = [1.0 / 30.0, 1.0 / 36.0, 1.0 / 48.0];
pub const GRAIN_FADE: LinearStep = linearstep_in_octaves(0.0, -1.0);

/// The maps' normals are smoother than the ground, and underfoot would blur a slope that they take
/// to be edge on. So there the sine of the ray's angle to it is at least this.
pub const UNDERFOOT: LinearStep = linearstep_in_octaves(-4.0, -8.0);
pub const FACING_UNDERFOOT: f32 = 0.3;

// Where the broad textures lie, by how far inside the borders of rock and forest.
pub const LUMPS_BY_ROCK: LinearStep = LinearStep::new(0.32, 0.07);
pub const CRAGS_BY_ROCK: LinearStep = LinearStep::new(-0.32, -0.07);
pub const CANOPY_BY_ROCK: LinearStep = LinearStep::new(-0.32, -0.57);
pub const CANOPY_BY_FOREST: LinearStep = LinearStep::new(0.0, 0.125);
/// What is left of the crags under soil or snow.
pub const BURIED_CRAGS: f32 = 0.3;
/// How much the slopes and the brightness of crags and tree tops count.
pub const BROAD_RELIEF: f32 = 0.8;
pub const BROAD_CONTRAST: f32 = 0.75;

/// Ground whose packed normal, squared, is more than this takes its textures from the side: about 43°.
pub const WALL_PACKED_NORMAL: f32 = 0.155;
/// How ragged the seams are: at a wall's foot, and at the corner between two walls.
pub const FOOT_RAGGEDNESS: f32 = 0.05;
pub const CORNER_RAGGEDNESS: f32 = 0.12;
/// The way from a corner counts for this much of the way from a foot.
pub const CORNER_DISTANCE: f32 = 0.4;
/// The broad textures fade towards a seam, down to this fraction.
pub const OFF_SEAM: LinearStep = LinearStep::new(0.0, 1.0 / 32.0);
pub const ON_SEAM: f32 = 0.25;

/// How far the brightness of the lumps and of the crags, and the crags' ledges, push a border out.
pub struct Fraying {
    pub lumps: f32,
    pub crags: f32,
    pub ledges: f32,
}

pub const ROCK_FRAYING: Fraying = Fraying { lumps: 0.28, crags: 0.7, ledges: 0.3 };
pub const SNOW_FRAYING: Fraying = Fraying { lumps: -0.5, crags: -0.3, ledges: -0.8 };
// The other borders follow only the lumps.
pub const FOREST_FRAYING: f32 = 0.7;
pub const SCREE_FRAYING: f32 = -0.4;
pub const SAND_FRAYING: f32 = -0.2;
pub const WATER_FRAYING: f32 = -0.08;
/// Bright grain stands out of sand and snow, and spreads what is rough.
pub const GRAIN_FRAYING: f32 = 0.07;
/// Grass has no edge on a beach: over this verge it thins out, and its darkest clumps go last.
pub const VERGE: LinearStep = LinearStep::new(-1.0 / 16.0, 1.0 / 32.0);
pub const VERGE_FRAYING: f32 = 0.3;
/// The beach takes its own textures from here, where few clumps are left.
pub const BARE_SAND: f32 = 1.0 / 16.0;
/// The sand between the clumps loses this much of the grass's grain, and all of its tint.
pub const VERGE_SMOOTHING: f32 = 0.7;
/// Ledges hold snow only this near its border.
pub const SNOW_DUSTING: LinearStep = LinearStep::new(0.02 - SNOW_AND_FOREST_MARGIN, -0.13);

/// A border's width at full sharpness. It is less sharp far off, and so stays about a pixel wide.
pub const BORDER: LinearStep = LinearStep::new(-1.0 / 64.0, 1.0 / 64.0);
pub const WATERLINE: LinearStep = LinearStep::new(-1.0 / 128.0, 1.0 / 128.0);
pub const SHARPNESS: LinearStep = linearstep_in_octaves(1.6, -6.4);
pub const LEAST_SHARPNESS: f32 = 0.14;
pub const FOREST_SHARPNESS: f32 = 0.4;

/// The same for paint, whose cover is as the map has it at a sharpness of a sixteenth.
pub const PAINT_EDGE: LinearStep = LinearStep::new(-1.0 / 32.0, 1.0 / 32.0);
pub const PAINT_SHARPNESS: LinearStep = linearstep_in_octaves(1.5, -3.5);
pub const LEAST_PAINT_SHARPNESS: f32 = 0.07;
/// How far the brightness of the lumps, and of the grain, push its edge out.
pub const PAINT_FRAYING: [f32; 2] = [0.3, 0.4];

// By the material map's dryness.
pub const DRY: LinearStep = LinearStep::new(-DRIEST, DRIEST);
pub const CHARRED: LinearStep = LinearStep::new(DRIEST, 1.0);
/// By the altitude over the upland line, which dryness lowers.
pub const UPLAND: LinearStep = LinearStep::new(-0.25, 0.0);
pub const UPLAND_BY_DRYNESS: f32 = 0.075;
pub const MOST_UPLAND: f32 = 0.85;
/// Dead leaves show under trees from close by, in patches that the lumps bring nearer.
pub const LITTER_FADE: LinearStep = linearstep_in_octaves(0.0, -4.0);
pub const LITTER_PATCHINESS: f32 = 0.125;

/// By the normal map's shore: how well the bed shows through water. It never shows more than this.
pub const CLARITY: LinearStep = LinearStep::new(-0.5, 0.0);
pub const CLEAREST: f32 = 0.8;
/// By that clarity: how much of its textures a bed has. In deeper water they would not show.
pub const TEXTURED: LinearStep = LinearStep::new(0.5, 1.0);
/// By the water's depth, which is negative on land: where the land is damp, and so darker.
pub const DAMP: LinearStep = LinearStep::new(-0.07, -0.07 + 1.0 / 32.0);
pub const DAMP_DARKENING: f32 = 0.2;

/// A shadow's edge is sharpened from close by, to this part of its penumbra.
pub const SHADOW_SHARPNESS: LinearStep = linearstep_in_octaves(0.0, -4.0);
pub const SHADOW_EDGE: LinearStep = LinearStep::new(0.375, 0.625);
/// The textures fray it fully where the sunlight times the shade is a quarter.
pub const PENUMBRA: LinearStep = LinearStep::new(0.0, 0.25);

/// How much bumps count on a colour map, which has the light of some in it already.
pub const BAKED_BUMPINESS: f32 = 0.7;
/// A colour map's water has the sky's reflection painted in. This much of it is its own colour.
pub const UNREFLECTED: f32 = 0.8;
/// A colour map's water runs up its banks. By how much bluer than red a bank is, it turns to mud:
/// its green times these. Its material map holds how near the water is, in place of the dryness.
pub const BANK: LinearStep = LinearStep::new(0.0, DRIEST);
pub const MUDDY: LinearStep = LinearStep::new(-0.02, 0.08);
pub const MUD: [f32; 3] = [0.76, 0.8, 0.62];
