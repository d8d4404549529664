//! Measures the frame rate and the render time.

use std::time::{Duration, Instant};

/// The figures are means over this long.
const PERIOD: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Default)]
pub struct Meter {
    pub fps: f64,
    pub render_ms: f64,
    since: Option<Instant>,
    frames: u32,
    rendering: Duration,
}

impl Meter {
    /// In a pause the frame rate stands, and the render time is the latest frame's.
    pub fn count(&mut self, rendering: Duration, paused: bool) {
        let Some(since) = self.since.filter(|_| !paused) else {
            self.render_ms = rendering.as_secs_f64() * 1e3;
            return self.restart((!paused).then(Instant::now));
        };
        self.frames += 1;
        self.rendering += rendering;
        if since.elapsed() >= PERIOD || self.fps == 0.0 {
            self.fps = f64::from(self.frames) / since.elapsed().as_secs_f64();
            self.render_ms = self.rendering.as_secs_f64() * 1e3 / f64::from(self.frames);
            self.restart(Some(Instant::now()));
        }
    }

    fn restart(&mut self, since: Option<Instant>) {
        self.since = since;
        self.frames = 0;
        self.rendering = Duration::ZERO;
    }
}
