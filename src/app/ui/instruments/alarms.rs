//! What the pilot must know at once, and the one call that says the most pressing of it.

use voxelspace::Terrain;

use super::reading::Reading;
use crate::{
    canvas::Tone,
    game::{Controls, Event, Footing, Journey, PAD_PULL_RADII, RADAR_FLOOR, Sortie, Threat},
};

/// How long each lasts after its cause, so that it can be seen and does not flicker.
const FLASH_SECONDS: f64 = 0.45;
const WARNING_SECONDS: f64 = 0.4;
/// From this many of the pad's radii, it is time to slow down.
const APPROACH_RADII: f64 = 12.0;

/// The seconds that each has left.
#[derive(Clone, Copy, Default)]
pub struct Alarms {
    hit: f64,
    collision: f64,
    refused_landing: f64,
}

/// A word or two, and what to do about it.
#[derive(Debug, PartialEq)]
pub struct Call(pub &'static str, pub &'static str, pub Tone);

impl Alarms {
    pub fn advance(
        &mut self,
        seconds: f64,
        events: &[Event],
        journey: &Journey,
        controls: &Controls,
        terrain: &Terrain,
    ) {
        let after = |left: f64, is_raised: bool, full: f64| match is_raised {
            true => full,
            false => (left - seconds).max(0.0),
        };
        let is_hit = events.iter().any(|event| matches!(event, Event::Hit(_)));
        self.hit = after(self.hit, is_hit, FLASH_SECONDS);
        let is_doomed = !journey.is_replay() && journey.pilot.would_crash(controls, terrain);
        self.collision = after(self.collision, is_doomed, WARNING_SECONDS);
        let is_refused = journey.has_helicopter()
            && journey.craft(terrain).is_refused_landing(controls, journey.pilot.floor(terrain));
        self.refused_landing = after(self.refused_landing, is_refused, WARNING_SECONDS);
    }

    pub(super) fn flash_fraction(&self) -> f64 {
        self.hit / FLASH_SECONDS
    }
}

impl Reading<'_> {
    pub fn call(&self) -> Option<Call> {
        let sortie = self.journey.pilot.sortie();
        if sortie.is_some() && self.sortie().is_none() {
            // A card has the word.
            None
        } else if self.craft.footing == Footing::Wrecked {
            Some(Call("CRASHED", "", Tone::Danger))
        } else if self.alarms.collision > 0.0 {
            Some(Call("PULL UP", "Let go of Shift", Tone::Danger))
        } else if self.craft.turn_back(self.floor()) != 0.0 {
            Some(Call("TURNING BACK", "The map ends here", Tone::Accent))
        } else if self.alarms.refused_landing > 0.0 {
            Some(Call("NO LANDING", "It takes dry, level ground", Tone::Accent))
        } else {
            self.sortie_call(sortie.filter(|sortie| sortie.seconds().is_some())?)
        }
    }

    fn sortie_call(&self, sortie: &Sortie) -> Option<Call> {
        let is_within =
            |radii| self.floor().pad_within(radii, self.craft.position.truncate()).is_some();
        let is_home = self.craft.is_on_pad(self.floor());
        let is_clear = sortie.standing().next().is_none();
        // Ground that falls away leaves it high for a while, by no wish of the pilot's.
        let chose_high = self.craft.clearance > RADAR_FLOOR * self.floor().pace;
        Some(match sortie.threat() {
            Some(Threat::Gun) if chose_high => Call("GUN", "Too high: F sinks", Tone::Danger),
            Some(Threat::Gun) => Call("GUN", "Z X slide, and it misses", Tone::Danger),
            Some(Threat::Radar) if chose_high => Call("RADAR", "F sinks under it", Tone::Accent),
            Some(Threat::Radar) => Call("RADAR", "Slow down, to sink", Tone::Accent),
            None if is_home && sortie.armour < 1.0 => Call("REPAIRING", "", Tone::Friendly),
            None if !sortie.is_homeward() => return None,
            None if is_within(PAD_PULL_RADII) => Call("LAND", "Hold F", Tone::Friendly),
            None if is_within(APPROACH_RADII) => Call("LAND", "Stop over the pad", Tone::Friendly),
            None if is_clear => Call("ALL CLEAR", "Fly home to the pad", Tone::Friendly),
            None => Call("ARMOUR LOW", "The pad repairs it", Tone::Accent),
        })
    }
}
