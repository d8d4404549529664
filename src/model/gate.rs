//! A ring to fly through, whose opening has a radius of 1.

use std::sync::LazyLock;

use super::{Mesh, Model, Paint, mesh::around};

const SECTIONS: usize = 48;
/// Its rim's outline, as radii and distances along its axis.
const RIM: [(f32, f32); 4] = [(1.0, 0.0), (1.09, -0.09), (1.18, 0.0), (1.09, 0.09)];
const BRIGHT: Paint = Paint::OBJECT.glowing(0.7);
/// Dark bands show against snow and clouds.
const DARK: Paint = Paint::tinted([64; 3]).glowing(0.7);

pub static GATE: LazyLock<Model> = LazyLock::new(|| {
    let sections: [_; SECTIONS + 1] = std::array::from_fn(|number| {
        let out = around((number % SECTIONS) as f32 / SECTIONS as f32);
        RIM.map(|(radius, y)| [out.x * radius, y, out.y * radius])
    });
    let ring = Mesh::loft(&sections, |section, _| if section % 4 == 0 { DARK } else { BRIGHT });
    Model::mesh(ring.smoothed(100.0))
});
