//! Shapes that every picture draws again are worked out once, and then only inked.

use std::{cell::RefCell, collections::HashMap};

use glam::{DVec2, IVec2, ivec2};

use super::{Canvas, Ink, blend};

const MOST_STENCILS: usize = 2000;

/// A character, or any other name for a shape, and the bits of two sizes and of its dots' size.
type Key = (char, [u64; 3]);

thread_local! {
    /// The pixels of its box that each touches, and how much of each it covers.
    static STENCILS: RefCell<HashMap<Key, Vec<(IVec2, u32)>>> = RefCell::default();
}

impl Canvas<'_> {
    /// Inks what `draw` draws in a box with the ink that it is given. A name and two sizes tell it
    /// from any other.
    pub(super) fn stencil(
        &mut self,
        (name, [first, second]): (char, [f64; 2]),
        [corner, size]: [DVec2; 2],
        ink: Ink,
        draw: impl FnOnce(&mut Canvas, Ink),
    ) {
        let (corner, size_pixels) = (self.in_pixels(corner), self.in_pixels(size));
        let dot_pixels = self.dot_pixels;
        let [from, to] =
            [corner, corner + size_pixels].map(|it| it.clamp(IVec2::ZERO, self.size_pixels));
        self.touch(from, to);
        let cut = || {
            let mut pixels = vec![0; size_pixels.element_product() as usize];
            draw(&mut Canvas::over(&mut pixels, size_pixels, dot_pixels), 0xff00_00ff);
            let places = (0..).map(|index| ivec2(index % size_pixels.x, index / size_pixels.x));
            let coverages = pixels.into_iter().map(|pixel| pixel & 0xff).zip(places);
            coverages.filter(|it| it.0 > 0).map(|(coverage, place)| (place, coverage)).collect()
        };
        STENCILS.with_borrow_mut(|all| {
            // Each size of a window that is being resized has its own.
            if all.len() > MOST_STENCILS {
                all.clear();
            }
            let (key, size) =
                ((name, [first, second, dot_pixels].map(f64::to_bits)), self.size_pixels);
            for &(offset, coverage) in all.entry(key).or_insert_with(cut).iter() {
                let IVec2 { x, y } = corner + offset;
                if (0..size.x).contains(&x) && (0..size.y).contains(&y) {
                    let pixel = &mut self.pixels[(y * size.x + x) as usize];
                    *pixel = blend(*pixel, ((ink >> 24) * coverage / 255) << 24 | ink & 0xff_ffff);
                }
            }
        });
    }
}
