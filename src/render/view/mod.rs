//! What all of a frame's passes agree on.

mod lens;
mod stops;

use glam::{DVec2, DVec3};
pub use lens::Lens;
pub use stops::{Mip, Stop};

use crate::{Camera, Edge, Effects, Settings, Terrain};

/// From farther up or down than this, every terrain looks the same.
const FARTHEST_EYE_UNITS: f64 = 1e12;
/// From farther to the side than this, nothing shows of a map that ends.
const FARTHEST_OFF_MAP_UNITS: f64 = 1e6;
/// It leaves room in an `i32` for the row that it is added to.
const MOST_SAG_ROWS: f64 = (1 << 29) as f64;
/// A tilted view that looks down more steeply than this needs the ground under the eye.
const UNDERFOOT_DEGREES: f64 = 60.0;

/// The upright screen onto which the march projects: `row = drop / z · scale + horizon`.
#[derive(Clone, Copy, Debug)]
pub struct Upright {
    pub scale: f64,
    pub horizon: f64,
}

impl Upright {
    /// The screen of a camera with neither pitch nor roll.
    pub fn of(lens: &Lens) -> Self {
        Self { scale: lens.focal_pixels.y, horizon: lens.centre.y }
    }
}

/// One frame's inputs.
pub struct View<'a> {
    pub terrain: &'a Terrain,
    pub settings: &'a Settings,
    pub lens: Lens,
    /// Moved into the world's first period, so that far travel costs no precision, unless the map ends.
    pub eye: DVec3,
    /// Where the camera is east and south, for what does not repeat with the ground.
    pub travel: DVec2,
    pub upright: Upright,
    pub stops: &'a [Stop],
}

impl<'a> View<'a> {
    /// `stops` is memory to reuse.
    pub fn new(
        terrain: &'a Terrain,
        camera: &Camera,
        settings: &'a Settings,
        lens: Lens,
        upright: Upright,
        stops: &'a mut Vec<Stop>,
    ) -> Self {
        let over = DVec2::new(camera.x, camera.y);
        let over = match terrain.edge {
            Edge::End => over.map(|at| at.clamp(-FARTHEST_OFF_MAP_UNITS, FARTHEST_OFF_MAP_UNITS)),
            _ => over.rem_euclid(terrain.period().into()),
        };
        let eye = over.extend(camera.z.clamp(-FARTHEST_EYE_UNITS, FARTHEST_EYE_UNITS));
        let steep =
            !lens.is_upright() && lens.steepness_radians()[1] > UNDERFOOT_DEGREES.to_radians();
        stops::list_stops(stops, terrain, settings, eye, steep || settings.effects.smooth);
        if settings.effects.mips {
            stops::choose_mips(stops, terrain, settings, eye.z, lens.detail_pixels().x);
        }
        for stop in stops.iter_mut().filter(|_| lens.curve > 0.0) {
            stop.sag_rows = (lens.curve * stop.z * upright.scale).min(MOST_SAG_ROWS).round() as i32;
        }
        Self {
            terrain,
            settings,
            lens,
            eye,
            travel: DVec2::new(camera.x, camera.y),
            upright,
            stops,
        }
    }

    /// Whether each span takes its sample's colour. Otherwise the march gives geometry alone.
    #[inline(always)]
    pub fn is_classic(&self) -> bool {
        self.settings.effects == Effects::NONE
    }
}
