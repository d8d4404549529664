//! The teaching that is under way: the tour's lesson, what to go back to, and the filters' patch.

use std::time::{Duration, Instant};

use anyhow::Result;
use voxelspace::Terrain;

use super::{job::Job, tuning::Tuning};
use crate::{
    canvas::Canvas,
    lab::{
        Diagram, Lab, Overlay, Patch, Shot, TOUR_DOTS, View,
        timing::{self, Ratios},
        tour::{self, LESSONS, Lesson},
    },
};

const PATCH_TIME: Duration = Duration::from_secs(4);

#[derive(Default)]
pub struct Guide {
    tour: Option<Tour>,
    race: Job<Ratios>,
    /// With the moment at which it goes.
    patch: Option<(Patch, Instant)>,
}

struct Tour {
    lesson_index: usize,
    tuning_before: Tuning,
    showed_magnifier: bool,
}

impl Guide {
    pub fn lesson(&self) -> Option<&'static Lesson> {
        self.tour.as_ref().map(|tour| &LESSONS[tour.lesson_index])
    }

    /// Starts the tour, or goes a lesson on or back, and takes that lesson's settings. After the last
    /// there is none.
    pub fn step(
        &mut self,
        step: isize,
        tuning: &mut Tuning,
        lab: &mut Lab,
        terrain: &Terrain,
    ) -> Option<&'static Lesson> {
        let next = |tour: &Tour| tour.lesson_index.saturating_add_signed(step);
        let lesson_index = self.tour.as_ref().map_or(0, next);
        let lesson = LESSONS.get(lesson_index)?;
        let tour = self.tour.get_or_insert_with(|| Tour {
            lesson_index,
            tuning_before: tuning.clone(),
            // It would cover what the lessons show.
            showed_magnifier: std::mem::take(&mut lab.shows_magnifier),
        });
        tour.lesson_index = lesson_index;
        tuning.set_up(lesson, terrain);
        Some(lesson)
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
        self.patch = None;
    }

    /// Two races would slow each other, so one that is still running is left to finish.
    pub fn start_race(&mut self, shot: Shot) {
        if !self.race.is_busy() {
            let (terrain, camera) = (shot.terrain.clone(), *shot.camera);
            self.race = Job::start(move || Ok(timing::run(&terrain, &camera)?));
        }
    }

    pub fn show_patch(&mut self, patch: Option<Patch>) {
        self.patch = patch.map(|patch| (patch, Instant::now() + PATCH_TIME));
    }

    /// Returns whether a patch has gone, or the race has ended.
    pub fn advance(&mut self, lab: &mut Lab) -> Result<bool> {
        let has_expired = self.patch.take_if(|(_, until)| *until < Instant::now()).is_some();
        let result = self.race.poll().transpose()?;
        if let (Some(_), View::Diagram(Diagram::Speed(ratios))) = (result, &mut lab.view) {
            *ratios = result;
        }
        Ok(has_expired || result.is_some())
    }

    /// The lab's view, and the lesson's card over it. Returns whether they take the picture's top.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        lab: &Lab,
        shot: Shot,
        overlay: Overlay,
    ) -> Result<bool> {
        let Some(tour) = &self.tour else { return Ok(lab.draw(canvas, shot, overlay, false)?) };
        let canvas = &mut canvas.fitted_to(TOUR_DOTS);
        lab.draw(canvas, shot, overlay, true)?;
        if overlay.shows_panels {
            tour::draw_card(canvas, tour.lesson_index);
        }
        Ok(true)
    }

    pub fn draw_patch(&self, canvas: &mut Canvas, shot: Shot) {
        self.patch.iter().for_each(|(patch, _)| patch.draw(canvas, shot, self.tour.is_some()));
    }
}
