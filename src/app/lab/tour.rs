//! The guided tour: each lesson's view, settings and words.

use voxelspace::{Filter, Kernel, Perspective, Settings};

use super::{
    Arithmetic,
    compare::{Axis, Layout},
    numbers::Page,
};

#[derive(Clone, Copy)]
pub enum Scene {
    Column,
    Numbers(Page),
    Comparison(Axis, Layout),
}

pub struct Lesson {
    pub name: &'static str,
    pub words: &'static str,
    pub scene: Scene,
    /// What it changes in the settings that all lessons start from.
    change: fn(&mut Settings),
}

pub const LESSONS: [Lesson; 7] = [
    Lesson {
        name: "spans",
        words: "Each column walks away from the eye. A sample that rises above all nearer ones \
                paints a span, and the rest are hidden. Point at a column.",
        scene: Scene::Column,
        change: |_| {},
    },
    Lesson {
        name: "filter",
        words: "A sample falls between four texels. Bilinear weighs each by how near it is. \
                Point at the ground, and press B for nearest, which takes only one.",
        scene: Scene::Numbers(Page::Texels),
        change: |_| {},
    },
    Lesson {
        name: "table",
        words: "Perspective divides by depth. All columns share their depths, so one reciprocal \
                for each turns every division into a product. J divides instead.",
        scene: Scene::Numbers(Page::Steps),
        change: |_| {},
    },
    Lesson {
        name: "precision",
        words: "With 5 fraction bits, neighbouring columns share a ray and the ground tears into \
                blocks. Press ] until you cannot tell the sides apart.",
        scene: Scene::Comparison(Axis::Math, Layout::SideBySide),
        change: |settings| settings.fraction_bits = Some(5),
    },
    Lesson {
        name: "overflow",
        words: "A height needs 16 whole bits. With 14 it wraps to zero a quarter of the way up, \
                and the peaks fall in. The keys ; and ' take and give bits.",
        scene: Scene::Comparison(Axis::Math, Layout::SideBySide),
        change: |settings| settings.whole_bits = Some(14),
    },
    Lesson {
        name: "distance",
        words: "Now float fails: 67 million units from the origin, an f32 counts in eights. A \
                fixed-point position wraps with the map, unharmed. Try others with /.",
        scene: Scene::Comparison(Axis::Math, Layout::SideBySide),
        change: |settings| settings.origin_distance = f64::from(1 << 26),
    },
    Lesson {
        name: "speed",
        words: "Both sides use the table, so the times above differ only by the number type. \
                J makes both divide, and K gives both the plain kernel.",
        scene: Scene::Comparison(Axis::Math, Layout::Split),
        change: |_| {},
    },
];

impl Lesson {
    /// Undoes whatever an earlier lesson or key did to the march, and makes its own change.
    pub fn set_up(&self, settings: &mut Settings) {
        Arithmetic::Fixed.apply(settings);
        settings.perspective = Some(Perspective::Table);
        settings.filter = Filter::Bilinear;
        settings.kernel = Kernel::Simd;
        settings.fraction_bits = None;
        settings.whole_bits = None;
        settings.origin_distance = 0.0;
        (self.change)(settings);
    }
}
