//! The numbers that make the clouds' look.
//!
//! Lengths are in *layers*, the height from the lowest cloud to the highest. *Density* is what the
//! map holds, from −½ to ½: there is cloud wherever it exceeds what that height takes.

// Weather.

/// The density at which cloud begins under a cloudiness of 0, and what a cloudiness of 1 takes off.
pub const CLEAR_THRESHOLD: f32 = 0.26;
pub const THRESHOLD_PER_CLOUDINESS: f32 = 0.38;
/// What it falls to for far clouds that are seen from high above, so that they close into a sea.
pub const SEA_THRESHOLD: f32 = -0.1;
pub const MAP_LAYERS: f64 = 44.0;
/// Where the world's origin is on the map at time 0, which puts the built-in view in the sun.
pub const ORIGIN_EAST_LAYERS: f64 = 27.3;
pub const ORIGIN_SOUTH_LAYERS: f64 = 9.1;
/// East and south. The billows outrun the clouds, which keeps those changing.
pub const WIND_LAYERS_PER_SECOND: [f64; 2] = [-0.018, -0.007];
pub const BILLOW_WIND_FACTOR: f64 = 1.3;

// Shape.

/// The density that it takes to reach a height `h` is `TAPER·h + DOME·h² + LID·h⁸`.
pub const TAPER: f32 = 0.11;
pub const DOME: f32 = 0.27;
pub const LID: f32 = 0.25;
/// How far a cloud's floor sinks for each unit of density, and the height above it at which it is
/// widest.
pub const SAG: f32 = 0.12;
pub const BELLY: f32 = 0.1;
/// The density that the billows add and take, less some that they always take. They add no more than
/// the margin.
pub const BILLOW_DENSITY: f32 = 0.36;
pub const EROSION: f32 = 0.035;
pub const MARGIN: f32 = 0.055;
/// Their mips blur them only sideways, so they are drawn out upwards to stay round.
pub const BILLOW_STRETCH: f32 = 1.25;

// Steps.

/// Near a cloud, a step is a fraction of the distance so far, and of a little more. Long steps show as
/// ribs, so the fraction goes by the angle between the grid's rows.
pub const GROWTH_PER_RADIAN: f32 = 4.5;
pub const LEAST_GROWTH: f32 = 0.024;
pub const MOST_GROWTH: f32 = 0.031;
pub const HEAD_START_LAYERS: f32 = 0.8;
pub const LONGEST_STEP_LAYERS: f32 = 0.9;
/// No cloud is more than 2 to this power such steps away.
pub const SHELL_DOUBLINGS: usize = 10;
/// In clear air, it doubles so many times, but keeps within a length for each unit of missing density
/// beyond a little.
pub const LEAP_DOUBLINGS: i16 = 3;
pub const LEAP_LAYERS: f32 = 1.6;
pub const LEAP_FROM: f32 = 0.02;
/// Far above or below the layer, the fraction is less, so that a short step climbs about this far.
pub const STEP_RISE_LAYERS: f32 = 0.05;
/// The billows are blurred over this angle, or they would seethe as the steps slide through them.
pub const BLUR_RADIANS: f64 = 0.014;
/// They are also blurred over so many gaps between rays, and far clouds are the softer the wider
/// those are. Or else the grid would show.
pub const GAP_BLUR: f64 = 1.0;
pub const SOFTNESS_PER_RADIAN: f32 = 90.0;
pub const SOFTEST: f32 = 0.68;
/// What a step hides in the thick of a cloud, far from the eye and at it. Thin cloud at the eye
/// lets a pilot see the craft and the ground just ahead.
pub const STEP_OPACITY: f32 = 0.72;
pub const NEAR_STEP_OPACITY: f32 = 0.03;
/// A ray ends when less than this shows through.
pub const OPAQUE: f32 = 0.06;
/// How far clouds are seen from below, and what each layer of height above them adds.
pub const REACH_LAYERS: f32 = 52.0;
pub const REACH_PER_HEIGHT: f32 = 7.0;
/// The air among the clouds, against that on the way to the highest ground.
pub const HAZE_FRACTION: f32 = 0.75;
/// Between these sines of a view's angle down, the threshold rises to one that no density reaches.
/// Faded instead, they would be grey stains.
pub const OVERHEAD_SINES: [f32; 2] = [0.94, 1.0];
pub const CLOUDLESS_THRESHOLD: f32 = 0.56;

// Light.

/// How far towards the key light a point looks for cloud, and how much the map's slopes count there.
pub const PROBE_LAYERS: f32 = 0.3;
pub const PROBE_SLOPE: f32 = 0.6;
/// The direct light where the probe ends at the cloud's skin.
pub const SKIN_LIGHT: f32 = 0.6;
/// What takes from it: density at the probe, in quarters; and billows overhead.
pub const PROBE_DARKENING: f32 = 0.7;
pub const OVERHANG_DARKENING: f32 = 0.9;
/// Seen from above, a low sun misses the hollows: what lies deep in the layer, and between billows.
pub const HOLLOW_BY_DEPTH: f32 = 0.24;
pub const HOLLOW_BY_SWELL: f32 = 0.5;
/// What a sun on the horizon adds to the undersides.
pub const UNDERGLOW: f32 = 0.5;
/// The open sky's fraction of the light, and what thin cloud adds when the key light is behind it.
pub const SKY_LIGHT: f32 = 0.34;
pub const SILVER_LINING: f32 = 0.5;
/// What a view straight down adds: most light leaves a cloud by its top.
pub const TOP_LIGHT: f32 = 0.12;
/// How much the billows show even in the deepest shade.
pub const MOTTLING: f32 = 0.3;

// Shadows.

/// The height of the outline that casts them.
pub const SHADOW_HEIGHT: f64 = 0.25;
/// The fraction of the key light that they take.
pub const SHADOW_DEPTH: f32 = 0.74;
/// The density over the threshold at which they begin. They are whole a quarter later.
pub const SHADOW_FROM: f32 = -0.05;
