//! The views that teach: two renders compared, and the march explained.

mod arithmetic;
pub mod compare;
pub mod explain;
pub mod numbers;
pub mod tour;

use voxelspace::{Camera, Error, Math, Settings};

pub use arithmetic::Arithmetic;
use compare::{Axis, Comparison, Layout};
use numbers::Page;
use tour::Scene;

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
    /// The sample under the pointer, in both arithmetics.
    Numbers(Page),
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
            View::Numbers(Page::Steps) => Some("numbers"),
            View::Numbers(Page::Texels) => Some("texels"),
        }
    }

    pub fn uses_pointer(&self) -> bool {
        matches!(self.view, View::Comparison(_) | View::Column | View::Numbers(_))
    }

    /// Whether the view explains the level, classic march, and so needs that look.
    pub fn explains(&self) -> bool {
        matches!(self.view, View::Column | View::Sweep { .. } | View::Numbers(_))
    }

    /// What the two sides on show differ in.
    pub fn compared_axis(&self) -> Option<Axis> {
        matches!(self.view, View::Comparison(_)).then_some(self.axis)
    }

    /// Whether anything on show is worked out in this arithmetic.
    pub fn shows(&self, math: Math, settings: &Settings) -> bool {
        settings.math == math
            || self.compared_axis() == Some(Axis::Math)
            || matches!(self.view, View::Numbers(_))
    }

    /// Shows a scene of the tour.
    pub fn stage(&mut self, scene: Scene, frame_size: (usize, usize)) -> Result<(), Error> {
        self.view = match scene {
            Scene::Column => View::Column,
            Scene::Numbers(page) => View::Numbers(page),
            Scene::Comparison(axis, layout) => {
                self.axis = axis;
                let mut comparison = Comparison::new(axis, frame_size)?;
                comparison.layout = layout;
                View::Comparison(comparison.into())
            }
        };
        Ok(())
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
            Axis::Kernel => Axis::Perspective,
            Axis::Perspective => Axis::Math,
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
            View::Flying | View::Comparison(_) | View::Numbers(_) => View::Column,
            View::Column => View::Sweep { since_seconds: seconds },
            View::Sweep { .. } => View::Flying,
        };
    }

    /// Goes to the next page of numbers, and after the last one back to flying.
    pub fn next_numbers(&mut self) {
        self.view = match self.view {
            View::Numbers(Page::Steps) => View::Numbers(Page::Texels),
            View::Numbers(Page::Texels) => View::Flying,
            _ => View::Numbers(Page::Steps),
        };
    }

    /// An explanation levels the camera, and a sweep holds the march back.
    pub fn adapt(&self, camera: &mut Camera, settings: &mut Settings, seconds: f64) {
        if self.explains() {
            *camera = Camera::level(camera.x, camera.y, camera.z, camera.yaw_degrees);
        }
        if let View::Sweep { since_seconds } = self.view {
            settings.distance = explain::sweep_distance(seconds - since_seconds, settings.distance);
        }
    }
}
