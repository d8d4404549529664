//! What keys and clicks do.

use anyhow::Result;
use glam::DVec2;
use voxelspace::{Camera, Effects, Filter, Kernel, Math, Sun};

use super::{Explain, Minimap, Session, keys::Action};
use crate::{
    cli::{Look, name},
    compare::{Axis, Comparison, Layout, PRECISIONS},
    flight::{Handling, Trial, file::Recorder},
    output, viewpoint,
};

const DISTANCE_STEP: f64 = 1.25;
const FOV_STEP_DEGREES: f64 = 5.0;
const HEIGHT_SCALE_STEP: f64 = 1.25;
const SUN_BEARING_STEP_DEGREES: f64 = 15.0;
const SUN_HEIGHT_STEP_DEGREES: f64 = 5.0;

/// The value after `current`, or the first.
fn next<T: Copy + PartialEq>(values: &[T], current: T) -> T {
    values[values
        .iter()
        .position(|&value| value == current)
        .map_or(0, |index| (index + 1) % values.len())]
}

impl Session {
    /// Does it, and shows any failure as a notice.
    pub fn act(&mut self, action: Action) {
        if let Err(error) = self.try_action(action) {
            self.notify(format!("{error:#}"));
        }
    }

    fn try_action(&mut self, action: Action) -> Result<()> {
        let settings = &mut self.settings;
        match action {
            Action::Filter => {
                settings.filter = next(&[Filter::Nearest, Filter::Bilinear], settings.filter)
            }
            Action::Math => settings.math = next(&[Math::Fixed, Math::Float], settings.math),
            Action::Kernel => {
                settings.kernel = next(&[Kernel::Simd, Kernel::Plain], settings.kernel)
            }
            Action::Look => {
                self.view.look =
                    if settings.effects == Effects::NONE { Look::Scenic } else { Look::Classic };
                self.view.effects = None;
                self.reset_depths();
            }
            Action::Distance(step) => self.step_distance(step)?,
            Action::FieldOfView(step) => {
                let degrees =
                    (settings.fov_degrees + f64::from(step) * FOV_STEP_DEGREES).clamp(20.0, 140.0);
                settings.fov_degrees = degrees;
                self.notify(format!("Field of view {degrees:.0}°"));
            }
            Action::Resolution => {
                let name = self.display.next_resolution();
                self.notify(name);
            }
            Action::Precision(step) => self.step_precision(step),
            Action::CompareLayout => self.next_layout()?,
            Action::CompareAxis => {
                self.axis = next(&[Axis::Math, Axis::Filter, Axis::Kernel], self.axis);
                match &mut self.comparison {
                    Some(comparison) => comparison.axis = self.axis,
                    None => self.next_layout()?,
                }
                self.notify(format!("Comparing by {}", name(self.axis)));
            }
            Action::Magnifier => self.shows_magnifier ^= true,
            Action::Explain => {
                self.comparison = None;
                self.explain = match self.explain {
                    None => Some(Explain::Column),
                    Some(Explain::Column) => Some(Explain::Sweep { since_seconds: self.seconds }),
                    Some(Explain::Sweep { .. }) => None,
                };
            }
            Action::Handling => self.switch_handling(),
            Action::Autopilot => {
                self.end_replay();
                self.pilot.autopilot ^= true;
            }
            Action::Trial => self.switch_trial(),
            Action::Map => self.minimap = self.minimap.is_none().then(Minimap::default),
            Action::NextWorld => self.loader.next_biome(&self.place),
            Action::SunBearing(step) => {
                self.change_light(f64::from(step) * SUN_BEARING_STEP_DEGREES, 0.0, 1.0)
            }
            Action::SunHeight(step) => {
                self.change_light(0.0, f64::from(step) * SUN_HEIGHT_STEP_DEGREES, 1.0)
            }
            Action::HeightScale(step) => self.change_light(0.0, 0.0, HEIGHT_SCALE_STEP.powi(step)),
            Action::Pause => {
                let ended = |last: &crate::flight::Keyframe| self.seconds >= last.seconds;
                if self
                    .replay
                    .as_ref()
                    .and_then(|flight| flight.keyframes().last())
                    .is_some_and(ended)
                {
                    self.end_replay();
                }
                self.paused ^= true;
            }
            Action::Hud => self.shows_hud ^= true,
            Action::Help => self.shows_help ^= true,
            Action::Record => self.switch_recording()?,
            Action::Screenshot => self.save_screenshot()?,
            // These are the window's own.
            Action::Hold(_) | Action::FullScreen | Action::Quit => {}
        }
        Ok(())
    }

    /// Whether something on the screen uses the pointer, which must then stay free.
    pub fn uses_pointer(&self) -> bool {
        self.minimap.is_some() || self.comparison.is_some() || self.explain == Some(Explain::Column)
    }

    /// The pointer is at shares of the picture's width and height, or has left it.
    pub fn point(&mut self, pointer: Option<DVec2>, dragging: bool) {
        self.pointer = pointer;
        if let (Some(at), Some(comparison), true) =
            (pointer, &mut self.comparison, dragging && self.minimap.is_none())
        {
            comparison.divider = at.x;
        }
    }

    pub fn click(&mut self, at: DVec2) {
        self.point(Some(at), true);
        let terrain = self.place.world.terrain();
        if let Some(to) = self.minimap.as_ref().and_then(|minimap| minimap.world_point(at, terrain))
        {
            let (from, scale) = (self.camera(), viewpoint::map_scale(terrain));
            let altitude = (from.z - terrain.height_at(from.x, from.y)).max(20.0 * scale);
            let z = terrain.height_around(to.x, to.y, 8.0 * scale) + altitude;
            self.pilot.trial.iter_mut().for_each(Trial::give_up);
            self.go_to(&Camera { x: to.x, y: to.y, z, ..from });
        }
    }

    fn step_distance(&mut self, step: i32) -> Result<()> {
        let mut settings = self.settings;
        settings.distance =
            (settings.distance * DISTANCE_STEP.powi(step)).round().clamp(8.0, 16_384.0);
        settings.check()?;
        self.settings = settings;
        self.notify(format!("View distance {}", settings.distance));
        Ok(())
    }

    fn step_precision(&mut self, step: i32) {
        let rank = |bits: Option<u32>| bits.unwrap_or(u32::MAX);
        let (current, mut precisions) = (self.settings.fraction_bits, PRECISIONS.into_iter());
        let bits = if step < 0 {
            precisions.find(|&bits| rank(bits) < rank(current))
        } else {
            precisions.rfind(|&bits| rank(bits) > rank(current))
        };
        self.settings.fraction_bits = bits.unwrap_or(current);
        let bits = self
            .settings
            .fraction_bits
            .map_or("full precision".into(), |bits| format!("{bits} fraction bits"));
        self.notify(format!("Fixed point: {bits}"));
    }

    fn next_layout(&mut self) -> Result<()> {
        self.explain = None;
        match &mut self.comparison {
            None => self.comparison = Some(Comparison::new(self.axis, self.display.frame.size())?),
            Some(comparison) if comparison.layout == Layout::Difference => self.comparison = None,
            Some(comparison) => comparison.layout = next(&Layout::ALL, comparison.layout),
        }
        self.notice = None;
        Ok(())
    }

    fn switch_handling(&mut self) {
        self.pilot.handling = next(&[Handling::Helicopter, Handling::Free], self.pilot.handling);
        // A bank that was caught in mid-turn would otherwise stay.
        self.go_to(&Camera { roll_degrees: 0.0, ..self.camera() });
        self.notify(if self.pilot.handling == Handling::Free {
            "Free camera"
        } else {
            "Helicopter"
        });
    }

    fn switch_trial(&mut self) {
        let (camera, terrain) = (self.camera(), self.place.world.terrain());
        let trial = self.pilot.trial.get_or_insert_with(|| Trial::new(terrain, &camera));
        if trial.progress().is_some() {
            trial.give_up();
            self.notify("Given up: T to try again");
        } else {
            let start = trial.start();
            self.go_to(&start);
            self.notify("Fly through the orange gate");
        }
    }

    fn change_light(&mut self, bearing_degrees: f64, height_degrees: f64, growth: f64) {
        let (sun, height_scale) = self.loader.light_to_come(&self.place);
        let sun = Sun {
            azimuth_degrees: (sun.azimuth_degrees + bearing_degrees).rem_euclid(360.0),
            elevation_degrees: (sun.elevation_degrees + height_degrees).clamp(1.0, 90.0),
        };
        // Rounded, so that a step up and a step down come back to 1.
        let height_scale = ((height_scale * growth * 1e9).round() / 1e9).clamp(0.001, 1000.0);
        self.loader.relight(sun, height_scale);
        let baked = if growth == 1.0 && self.place.world.biome().is_none() {
            " (this colour map's shadows are baked in)"
        } else {
            ""
        };
        self.notify(format!(
            "Sun {:.0}°, {:.0}° up; heights x{height_scale:.2}{baked}",
            sun.azimuth_degrees, sun.elevation_degrees
        ));
    }

    fn switch_recording(&mut self) -> Result<()> {
        let message = match self.recorder.take() {
            Some((path, _)) => format!("Saved {}: replay it with --flight", path.display()),
            None => {
                let (path, _) = self.recorder.insert(output::create_numbered(
                    "flight",
                    "csv",
                    Recorder::create,
                )?);
                format!("Recording to {}", path.display())
            }
        };
        self.notify(message);
        self.record();
        Ok(())
    }
}
