//! The two sides of a comparison.

use std::time::Instant;

use voxelspace::{Camera, Error, Filter, Frame, Kernel, Math, Renderer, Settings, Terrain};

use super::Difference;

/// What the two sides differ in.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Axis {
    /// Fixed against float
    Math,
    /// Nearest against bilinear
    Filter,
    /// SIMD against plain
    Kernel,
}

impl Axis {
    pub fn sides(self, settings: &Settings) -> [Settings; 2] {
        let mut sides = [*settings; 2];
        for (index, side) in sides.iter_mut().enumerate() {
            match self {
                Axis::Math => side.math = [Math::Fixed, Math::Float][index],
                Axis::Filter => side.filter = [Filter::Nearest, Filter::Bilinear][index],
                Axis::Kernel => side.kernel = [Kernel::Simd, Kernel::Plain][index],
            }
        }
        sides
    }
}

/// A mode in the flags' own words, such as "fixed 6-bit bilinear simd".
pub fn describe(settings: &Settings) -> String {
    let bits = settings.fraction_bits.filter(|_| settings.math == Math::Fixed);
    let bits = bits.map(|bits| format!(" {bits}-bit")).unwrap_or_default();
    format!("{:?}{bits} {:?} {:?}", settings.math, settings.filter, settings.kernel).to_lowercase()
}

/// Two frames of one pose, A and B.
pub struct Pair {
    pub frames: [Frame<'static>; 2],
    pub labels: [String; 2],
    pub render_ms: [f64; 2],
    pub difference: Difference,
    a_first: bool,
}

impl Pair {
    pub fn new((width, height): (usize, usize)) -> Result<Self, Error> {
        Ok(Self {
            frames: [Frame::new(width, height)?, Frame::new(width, height)?],
            labels: Default::default(),
            render_ms: [0.0; 2],
            difference: Difference::default(),
            a_first: false,
        })
    }

    pub fn render(
        &mut self,
        renderer: &mut Renderer,
        terrain: &Terrain,
        camera: &Camera,
        sides: &[Settings; 2],
    ) -> Result<(), Error> {
        // The second side finds the maps in the cache, so the sides take turns to go first.
        self.a_first = !self.a_first;
        for side in if self.a_first { [0, 1] } else { [1, 0] } {
            let start = Instant::now();
            renderer.render(terrain, camera, &sides[side], &mut self.frames[side])?;
            self.render_ms[side] = start.elapsed().as_secs_f64() * 1e3;
        }
        self.labels =
            [0, 1].map(|side| format!("{}: {}", ["A", "B"][side], describe(&sides[side])));
        self.difference = Difference::between(self.frames[0].pixels(), self.frames[1].pixels());
        Ok(())
    }
}
