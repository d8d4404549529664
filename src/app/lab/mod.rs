//! The views that teach: two renders compared, and the march explained.

mod arithmetic;
mod bits;
pub mod compare;
mod diagrams;
mod explain;
mod panel;
mod patch;
mod sample;
mod shot;
pub mod timing;
pub mod tour;

use glam::DVec2;
use voxelspace::{Camera, Error, Math, Settings};

use crate::canvas::Canvas;
pub use arithmetic::Arithmetic;
use compare::{Axis, Comparison, Layout};
pub use diagrams::Diagram;
pub use panel::TOUR_DOTS;
pub use patch::Patch;
use sample::{Page, Spot};
pub use shot::Shot;
use tour::{CARD_DOTS, Scene};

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
    /// The sample under the pointer.
    Numbers(Page),
    /// A diagram of the tour.
    Diagram(Diagram),
}

/// What is wanted over the frame.
#[derive(Clone, Copy)]
pub struct Overlay {
    /// In fractions of the picture's width and height.
    pub pointer: Option<DVec2>,
    pub shows_panels: bool,
    pub may_magnify: bool,
}

/// The view on show, and the choices that outlast it.
pub struct Lab {
    pub view: View,
    axis: Axis,
    pub shows_magnifier: bool,
    /// The sample to show until the pointer comes.
    spot: Option<Spot>,
}

impl Lab {
    pub fn new() -> Self {
        Self { view: View::Flying, axis: Axis::Math, shows_magnifier: true, spot: None }
    }

    /// The view's name, unless the frame is alone.
    pub fn view_name(&self) -> Option<&'static str> {
        match &self.view {
            View::Flying => None,
            View::Comparison(comparison) => Some(comparison.layout.name()),
            View::Column => Some("column"),
            View::Sweep { .. } => Some("sweep"),
            View::Numbers(Page::Numbers) => Some("numbers"),
            View::Numbers(Page::Texels) => Some("texels"),
            View::Diagram(_) => Some("diagram"),
        }
    }

    pub fn uses_pointer(&self) -> bool {
        matches!(
            self.view,
            View::Comparison(_) | View::Column | View::Numbers(_) | View::Diagram(_)
        )
    }

    /// Whether the view explains the level, classic march, and so needs that look.
    pub fn explains(&self) -> bool {
        matches!(self.view, View::Column | View::Sweep { .. } | View::Numbers(_) | View::Diagram(_))
    }

    /// What the two sides on show differ in.
    pub fn compared_axis(&self) -> Option<Axis> {
        matches!(self.view, View::Comparison(_)).then_some(self.axis)
    }

    /// Whether anything on show is worked out in this arithmetic.
    pub fn shows(&self, math: Math, settings: &Settings) -> bool {
        settings.math == math
            || self.compared_axis() == Some(Axis::Math)
            || matches!(self.view, View::Numbers(Page::Numbers))
    }

    /// Shows a scene of the tour.
    pub fn stage(&mut self, scene: Scene, frame_size: (usize, usize)) -> Result<(), Error> {
        self.view = match scene {
            Scene::Column => View::Column,
            Scene::Texels => View::Numbers(Page::Texels),
            Scene::Diagram(diagram) => View::Diagram(diagram),
            Scene::SideBySide => {
                self.axis = Axis::Math;
                let mut comparison = Comparison::new(self.axis, frame_size)?;
                comparison.layout = Layout::SideBySide;
                View::Comparison(comparison.into())
            }
        };
        Ok(())
    }

    /// Turns a page of texels to some that differ.
    pub fn aim(&mut self, shot: Shot) -> Result<(), Error> {
        if let View::Numbers(Page::Texels) = self.view {
            self.spot = Spot::most_varied(shot)?;
        }
        Ok(())
    }

    /// The view's marks and panels. Returns whether they take the top of the picture.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        shot: Shot,
        Overlay { pointer, shows_panels, may_magnify }: Overlay,
        is_in_tour: bool,
    ) -> Result<bool, Error> {
        match &self.view {
            View::Comparison(comparison) if shows_panels => {
                let magnified = pointer.filter(|_| self.shows_magnifier && may_magnify);
                match is_in_tour {
                    true => comparison.annotate_for_tour(canvas, shot.settings, magnified),
                    false => comparison.annotate(canvas, magnified),
                }
            }
            View::Column => explain::draw_column(canvas, shot, pointer.map_or(0.5, |at| at.x))?,
            &View::Numbers(page) => {
                let top_dots = if is_in_tour { CARD_DOTS } else { 0 };
                return sample::draw(canvas, shot, page, (pointer, self.spot), top_dots);
            }
            View::Diagram(diagram) => diagram.draw(canvas, shot, pointer)?,
            View::Flying | View::Comparison(_) | View::Sweep { .. } => {}
        }
        Ok(false)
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
            View::Column => View::Sweep { since_seconds: seconds },
            View::Sweep { .. } => View::Flying,
            _ => View::Column,
        };
    }

    /// Goes to the next page of numbers, and after the last one back to flying.
    pub fn next_numbers(&mut self) {
        self.view = match self.view {
            View::Numbers(Page::Numbers) => View::Numbers(Page::Texels),
            View::Numbers(Page::Texels) => View::Flying,
            _ => View::Numbers(Page::Numbers),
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
