//! The guided tour under way: the lesson on show, and what to go back to.

use voxelspace::{Error, Terrain};

use super::tuning::Tuning;
use crate::lab::{
    Lab, View,
    tour::{LESSONS, Lesson},
};

#[derive(Default)]
pub struct Guide {
    tour: Option<Tour>,
}

struct Tour {
    lesson_index: usize,
    tuning_before: Tuning,
    showed_magnifier: bool,
}

impl Guide {
    /// With its number, from 1.
    pub fn lesson(&self) -> Option<(usize, &'static Lesson)> {
        self.tour.as_ref().map(|tour| (tour.lesson_index + 1, &LESSONS[tour.lesson_index]))
    }

    /// Starts the tour or goes on. After the last lesson it puts everything back.
    pub fn next(
        &mut self,
        tuning: &mut Tuning,
        lab: &mut Lab,
        terrain: &Terrain,
        frame_size: (usize, usize),
    ) -> Result<(), Error> {
        let lesson_index = self.tour.as_ref().map_or(0, |tour| tour.lesson_index + 1);
        let Some(lesson) = LESSONS.get(lesson_index) else {
            lab.view = View::Flying;
            self.end(tuning, lab);
            return Ok(());
        };
        let tour = self.tour.get_or_insert_with(|| Tour {
            lesson_index,
            tuning_before: tuning.clone(),
            // It would cover what the lessons show.
            showed_magnifier: std::mem::take(&mut lab.shows_magnifier),
        });
        tour.lesson_index = lesson_index;
        tuning.set_up(lesson, terrain);
        lab.stage(lesson.scene, frame_size)
    }

    /// Gives back the choices from before the tour, if one is under way.
    pub fn end(&mut self, tuning: &mut Tuning, lab: &mut Lab) {
        if let Some(tour) = self.tour.take() {
            *tuning = tour.tuning_before;
            lab.shows_magnifier = tour.showed_magnifier;
        }
    }

    /// Keeps those choices fit for a new world.
    pub fn suit(&mut self, terrain: &Terrain) {
        self.tour.iter_mut().for_each(|tour| tour.tuning_before.suit(terrain));
    }
}
