//! Brings the shadows and the colour map up to date with a sun that moves, on other threads.
//!
//! The work is done on a spare world, which shares no map with the one in use. So an edit neither
//! waits nor copies. When the spare is lit, it takes the edits that it has missed, and the two swap.

use std::{
    mem::swap,
    panic::resume_unwind,
    sync::Arc,
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use super::{World, plan::Plan};
use crate::{Error, Sun, terrain::Mipmap};

/// Painting is slow, so it waits until the sun has been still for this long.
const SUN_RESTS_AFTER: Duration = Duration::from_millis(300);

#[derive(Debug, Default)]
pub struct Relighter {
    /// It gives the lit world, and after a painting a copy of that, to be the next spare.
    job: Option<JoinHandle<(World, Option<World>)>>,
    spare: Option<Box<World>>,
    sun_moved_at: Option<Instant>,
}

/// A clone of a world starts its own work.
impl Clone for Relighter {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl World {
    /// Moves the sun, at no cost. The sky and the `detail` light follow at once, and the rest with
    /// [`poll_light`](Self::poll_light).
    pub fn move_sun(&mut self, sun: Sun) -> Result<(), Error> {
        sun.check()?;
        if sun != self.terrain.sun {
            self.terrain.sun = sun;
            self.relighter.sun_moved_at = Some(Instant::now());
        }
        Ok(())
    }

    /// Call it for each frame. It casts shadows on other threads while the sun moves, and paints the
    /// colour map anew once that rests. Returns whether the colour map has changed.
    ///
    /// It never waits, and you may edit at any time. From the sun's first move, the world keeps a
    /// second copy of its maps.
    pub fn poll_light(&mut self) -> bool {
        let mut is_repainted = false;
        if let Some(job) = self.relighter.job.take_if(|job| job.is_finished()) {
            let (mut lit, copy) = job.join().unwrap_or_else(|panic| resume_unwind(panic));
            self.swap_light(&mut lit);
            is_repainted = copy.is_some();
            self.relighter.spare = Some(copy.unwrap_or(lit).into());
        }
        if self.relighter.job.is_none() && self.is_light_behind() {
            self.start_lighting();
        }
        is_repainted
    }

    /// Whether it is not yet what loading it with its sun, and making its edits, would give.
    pub fn is_light_behind(&self) -> bool {
        self.relighter.job.is_some()
            || self.recast_under.is_some()
            || self.plan.sun != self.terrain.sun
    }

    /// Does at once all that [`poll_light`](Self::poll_light) has still to do.
    pub fn finish_light(&mut self) {
        if self.is_light_behind() {
            let plan = Plan { sun: self.terrain.sun, ..self.plan.clone() };
            self.relighter = Relighter::default();
            self.swap_light(&mut self.rebuilt(plan, |level| level, &|_| ()));
        }
    }

    fn start_lighting(&mut self) {
        let (sun, edits) = (self.terrain.sun, Arc::clone(&self.edits));
        let has_shadows = self.recast_under.unwrap_or(self.plan.sun) == sun;
        if has_shadows
            && self.relighter.sun_moved_at.is_some_and(|at| at.elapsed() < SUN_RESTS_AFTER)
        {
            return;
        }
        self.relighter.job = match self.relighter.spare.take() {
            Some(mut spare) if !has_shadows => spawn(move || {
                spare.take_edits(edits);
                spare.terrain.sun = sun;
                spare.cast_shadows();
                (*spare, None)
            }),
            spare => {
                let (heights, plan) = (Mipmap::clone(&self.terrain.heights), self.plan.clone());
                spawn(move || {
                    drop(spare);
                    let levels = edits.first_levels(&heights);
                    let mut lit = Self::build(levels, Plan { sun, ..plan }, &|_| ());
                    lit.take_edits(edits);
                    let mut copy = lit.clone();
                    copy.terrain.unshare();
                    copy.land_cover.unshare();
                    (lit, Some(copy))
                })
            }
        };
    }

    /// It keeps its own heights and their bounds, so that no ray depends on when the light came.
    fn swap_light(&mut self, lit: &mut Self) {
        lit.take_edits(Arc::clone(&self.edits));
        let [own, other] = [&mut self.terrain, &mut lit.terrain];
        swap(&mut own.colors, &mut other.colors);
        swap(&mut own.palettes, &mut other.palettes);
        swap(&mut own.materials, &mut other.materials);
        swap(&mut own.treeless, &mut other.treeless);
        swap(&mut own.outskirts, &mut other.outskirts);
        swap(&mut own.plants, &mut other.plants);
        swap(&mut self.land_cover, &mut lit.land_cover);
        swap(&mut self.plan, &mut lit.plan);
        swap(&mut self.recast_under, &mut lit.recast_under);
    }
}

/// With a pool of its own, since an edit would queue behind it in the common one. If the system has
/// no thread to give, the next poll asks again.
fn spawn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Option<JoinHandle<T>> {
    let pool = rayon::ThreadPoolBuilder::new().build().ok()?;
    thread::Builder::new().spawn(move || pool.install(work)).ok()
}
