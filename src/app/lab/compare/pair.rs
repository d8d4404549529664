//! The two sides of a comparison.

use std::time::Instant;

use voxelspace::{
    Camera, Effects, Error, Filter, Frame, Kernel, Math, Perspective, Renderer, Settings, Terrain,
};

use super::Difference;
use crate::lab::Arithmetic;

/// What the two sides differ in.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Axis {
    /// Fixed against float, or with --math soft against that
    Math,
    /// Nearest against bilinear
    Filter,
    /// SIMD against plain
    Kernel,
    /// Table against division
    Perspective,
}

impl Axis {
    pub fn sides(self, settings: &Settings) -> [Settings; 2] {
        let mut sides = [*settings; 2];
        for (index, side) in sides.iter_mut().enumerate() {
            match self {
                Axis::Math if index == 0 => Arithmetic::Fixed.apply(side),
                Axis::Math => side.math = Math::Float,
                Axis::Filter => side.filter = [Filter::Nearest, Filter::Bilinear][index],
                Axis::Kernel => {
                    // Soft float has only one kernel.
                    side.soft_float = false;
                    side.kernel = [Kernel::Simd, Kernel::Plain][index];
                }
                Axis::Perspective => {
                    side.perspective = Some([Perspective::Table, Perspective::Divide][index])
                }
            }
        }
        sides
    }
}

/// A mode in the flags' own words, such as "fixed 6-bit bilinear simd table". Whatever is meant to
/// make it fail follows, after commas.
pub fn describe(settings: &Settings) -> String {
    let Settings { math, filter, kernel, .. } = settings;
    let if_fixed = |bits: Option<u32>| bits.filter(|_| *math == Math::Fixed);
    let is_far = settings.origin_distance > 0.0;
    let parts = [
        Some(format!("{:?}", Arithmetic::of(settings))),
        if_fixed(settings.fraction_bits).map(|bits| format!(" {bits}-bit")),
        Some(format!(" {filter:?} {kernel:?} {:?}", settings.perspective_in_use())),
        if_fixed(settings.whole_bits).map(|bits| format!(", {bits} whole bits")),
        is_far.then(|| format!(", {} from the origin", settings.origin_distance)),
    ];
    parts.into_iter().flatten().collect::<String>().to_lowercase()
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
        // Depths tell the sky from the ground. The classic sky's colour does so at no cost in time.
        let needs_depths = sides[0].effects != Effects::NONE;
        for frame in &mut self.frames {
            if frame.depths().is_some() != needs_depths {
                let bare = Frame::new(frame.size().0, frame.size().1)?;
                *frame = if needs_depths { bare.with_depths() } else { bare };
            }
        }

        // The second side finds the maps in the cache, so the sides take turns to go first.
        self.a_first = !self.a_first;
        for side in if self.a_first { [0, 1] } else { [1, 0] } {
            let start = Instant::now();
            renderer.render(terrain, camera, &sides[side], &mut self.frames[side])?;
            self.render_ms[side] = start.elapsed().as_secs_f64() * 1e3;
        }
        self.labels =
            [0, 1].map(|side| format!("{}: {}", ["A", "B"][side], describe(&sides[side])));
        let [a, b] = &self.frames;
        self.difference = Difference::between(a.pixels(), b.pixels(), a.depths().zip(b.depths()));
        Ok(())
    }
}
