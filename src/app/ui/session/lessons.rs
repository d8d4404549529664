//! The session's side of teaching: steps of the tour, and the switch of filters.

use anyhow::Result;

use super::Session;
use crate::{
    lab::{Diagram, Patch, Shot, View, compare::Axis},
    ui::screens::Screen,
};

impl Session {
    /// Offers a key to the tour. Returns whether that has taken it.
    pub(super) fn offer_key_to_tour(&mut self, key: &str) -> bool {
        let step = match key {
            _ if self.screens.has_page() || self.guide.lesson().is_none() => return false,
            "Backspace" | "PageUp" => -1,
            "PageDown" => 1,
            _ => return false,
        };
        let outcome = self.step_tour(step);
        self.hud.report(outcome);
        self.follow_view();
        true
    }

    pub(super) fn step_tour(&mut self, step: isize) -> Result<()> {
        self.hud.notice = None;
        self.hud.shows_panels = true;
        self.screens.close(Screen::is_page);
        self.guide.show_patch(None);
        // Each lesson opens on its own example, wherever the pointer happens to rest.
        self.pointer = None;
        let terrain = self.worlds.terrain();
        let Some(lesson) = self.guide.step(step, &mut self.tuning, &mut self.lab, terrain) else {
            self.lab.view = View::Flying;
            return Ok(());
        };
        self.lab.stage(lesson.scene, self.display.frame.size())?;
        self.follow_look()?;

        let (camera, settings) = &self.shot();
        let size = self.display.frame.size();
        let shot = Shot { terrain: self.worlds.terrain(), camera, settings, size };
        if let View::Diagram(Diagram::Speed(_)) = self.lab.view {
            self.guide.start_race(shot);
        }
        Ok(self.lab.aim(shot)?)
    }

    /// Says what has changed, and shows it close up.
    pub(super) fn switch_filter(&mut self) -> Result<()> {
        let news = self.tuning.switch_filter();
        if self.is_playing() {
            return Ok(());
        }
        self.hud.notify(news);
        // These show both ways, or cover the ground, already.
        if matches!(self.lab.view, View::Comparison(_) | View::Diagram(_)) {
            return Ok(());
        }
        let (camera, settings) = &self.shot();
        let [nearest, bilinear] = Axis::Filter.sides(settings);
        self.render(camera, &nearest)?;
        let nearest = self.display.frame.pixels().to_vec();
        self.render(camera, &bilinear)?;
        let frame = &self.display.frame;
        let shot = Shot { terrain: self.worlds.terrain(), camera, settings, size: frame.size() };
        self.guide.show_patch(Some(Patch::find(shot, [&nearest, frame.pixels()])?));
        Ok(())
    }

    /// Returns whether the picture has changed.
    pub(super) fn advance_guide(&mut self) -> bool {
        self.guide.advance(&mut self.lab).unwrap_or_else(|error| {
            self.hud.report(Err(error));
            true
        })
    }
}
