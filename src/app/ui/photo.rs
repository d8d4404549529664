//! Makes 4K photos on another thread, while the flight goes on.

use std::thread;

use anyhow::{Result, ensure};
use voxelspace::{Columns, Renderer};

use super::{job::Job, screenshot::Screenshot};
use crate::supersample::enlarged;

const LONGER_SIDE: usize = 3840;
const SUPERSAMPLE: usize = 2;

#[derive(Default)]
pub struct PhotoJob {
    job: Job<String>,
}

impl PhotoJob {
    /// The photo has the shape of the picture on which the screenshot's frame is shown. Returns
    /// what is under way, in words.
    pub fn start(&mut self, shot: Screenshot, (width, height): (usize, usize)) -> Result<String> {
        ensure!(!self.job.is_busy(), "The last photo is still being made");
        let size @ (photo_width, photo_height) =
            [width, height].map(|side| (side * LONGER_SIDE).div_ceil(width.max(height))).into();
        let mut settings = enlarged(&shot.settings, photo_height as f64 / shot.size.1 as f64);
        settings.columns = Columns::All;
        let mut photo = Screenshot { settings, size, supersample: SUPERSAMPLE, ..shot };
        let make = move || {
            let place = &mut photo.loaded;
            // The shadows and the colour map may still lag behind the sun.
            if let Some(sun) = place.spec.options.sun {
                place.world = place.world.relit(sun, place.world.height_scale(), &|_| ())?;
            }
            let cores = thread::available_parallelism().map_or(1, usize::from);
            photo.save(&mut Renderer::with_threads((cores / 2).clamp(1, 16))?)
        };
        self.job = Job::start(make);
        Ok(format!("Making a {photo_width}x{photo_height} photo: you can fly on"))
    }

    /// Where a photo that has just been finished is, in words.
    pub fn poll(&mut self) -> Option<Result<String>> {
        self.job.poll()
    }
}

impl Drop for PhotoJob {
    /// Quitting loses no photo.
    fn drop(&mut self) {
        if let Some(Err(error)) = self.job.wait() {
            eprintln!("warning: the photo was not saved: {error:#}");
        }
    }
}
