//! The views that teach: two renders compared, and the march explained.

pub mod compare;
pub mod explain;

use voxelspace::{Camera, Effects, Error, Settings, Terrain};

use compare::{Axis, Comparison, Layout};

/// What the window shows.
pub enum View {
    /// The frame alone.
    Flying,
    Comparison(Box<Comparison>),
    /// One column's samples, from the side.
    Column,
    /// The march in slow motion.
    Sweep {
        since_seconds: f64,
    },
}

/// The view on show, and the choices that outlast it.
pub struct Lab {
    pub view: View,
    axis: Axis,
    pub shows_magnifier: bool,
}

impl Lab {
    pub fn new() -> Self {
        Self { view: View::Flying, axis: Axis::Math, shows_magnifier: true }
    }

    /// The view's name, unless the frame is alone.
    pub fn view_name(&self) -> Option<&'static str> {
        match &self.view {
            View::Flying => None,
            View::Comparison(comparison) => Some(comparison.layout.name()),
            View::Column => Some("column"),
            View::Sweep { .. } => Some("sweep"),
        }
    }

    pub fn uses_pointer(&self) -> bool {
        matches!(self.view, View::Comparison(_) | View::Column)
    }

    /// Goes to the next comparison, and after the last one back to flying.
    pub fn next_layout(&mut self, frame_size: (usize, usize)) -> Result<(), Error> {
        match &mut self.view {
            View::Comparison(comparison) => match comparison.layout {
                Layout::Split => comparison.layout = Layout::SideBySide,
                Layout::SideBySide => comparison.layout = Layout::Difference,
                Layout::Difference => self.view = View::Flying,
            },
            _ => self.view = View::Comparison(Comparison::new(self.axis, frame_size)?.into()),
        }
        Ok(())
    }

    /// Compares by the next axis, and returns it.
    pub fn next_axis(&mut self, frame_size: (usize, usize)) -> Result<Axis, Error> {
        self.axis = match self.axis {
            Axis::Math => Axis::Filter,
            Axis::Filter => Axis::Kernel,
            Axis::Kernel => Axis::Math,
        };
        match &mut self.view {
            View::Comparison(comparison) => comparison.axis = self.axis,
            _ => self.next_layout(frame_size)?,
        }
        Ok(self.axis)
    }

    /// Goes to the next explanation, and after the last one back to flying.
    pub fn next_explanation(&mut self, seconds: f64) {
        self.view = match self.view {
            View::Flying | View::Comparison(_) => View::Column,
            View::Column => View::Sweep { since_seconds: seconds },
            View::Sweep { .. } => View::Flying,
        };
    }

    /// What is explained is the classic march, so an explanation levels the camera and bares the frame.
    pub fn adapt(
        &self,
        camera: &mut Camera,
        settings: &mut Settings,
        terrain: &Terrain,
        seconds: f64,
    ) {
        if let View::Column | View::Sweep { .. } = self.view {
            *camera = Camera::level(camera.x, camera.y, camera.z, camera.yaw_degrees);
            settings.distance = explain::distance(settings, terrain);
            settings.effects = Effects::NONE;
        }
        if let View::Sweep { since_seconds } = self.view {
            settings.distance = explain::sweep_distance(seconds - since_seconds, settings.distance);
        }
    }
}
