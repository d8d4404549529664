//! The meshes of the pad, of shots and of effects. A unit is a pace, unless one says otherwise.

use voxelspace::{Mesh, Model, Paint};

use super::{
    colors::{AMBER, ASH, GREY, SOOT, WHITE},
    parts::pair,
};
use crate::{
    compass::heading,
    game::{field::BEAM_DEGREES, floor::PAD_RADIUS},
};

const DARK: Paint = Paint::own(SOOT);
const CHARRED: Paint = Paint::own([38, 34, 32]);
const SCORCHED: Paint = Paint::tinted([170; 3]).glowing(0.1);
/// Foundations reach this far down, to meet a slope.
const FOOTING: f32 = -4.0;

/// Its origin is the middle of its deck.
pub fn pad() -> Model {
    const SIDES: usize = 24;
    /// Marks lie this far over the deck.
    const COAT: f32 = 0.012;
    let radius = PAD_RADIUS as f32;
    let band = |outer: f32, inner: f32, paint| {
        Mesh::lathe(SIDES, &[[outer * radius, 0.0], [inner * radius, 0.0]], paint)
    };
    let [deck, white] = [Paint::own([104, 104, 98]), Paint::own(WHITE).glowing(0.3)];
    let stroke = |[left, front]: [f32; 2], [right, back]: [f32; 2]| {
        let corners = [[left, front], [right, front], [right, back], [left, back]];
        Mesh::face(&corners.map(|[x, y]| [x, y, COAT]), white)
    };
    let letter = stroke([-1.25, -1.6], [-0.85, 1.6])
        .with(stroke([0.85, -1.6], [1.25, 1.6]))
        .with(stroke([-0.85, -0.2], [0.85, 0.2]));
    let kerb = (0..SIDES).map(|side| {
        let corner = |(step, fraction): (usize, f32)| {
            let way = heading((360 * (side + step) / SIDES) as f64).as_vec2();
            (way * fraction * radius).extend(0.0).into()
        };
        let paint = if side % 2 == 0 { Paint::own(AMBER).glowing(0.7) } else { DARK };
        Mesh::face(&[(0, 0.92), (0, 1.0), (1, 1.0), (1, 0.92)].map(corner), paint)
    });
    let skirt = [[1.3 * radius, 2.0 * FOOTING], [radius, -0.3], [radius, 0.0]];
    let mesh = Mesh::from_iter(kerb)
        .with(band(0.92, 0.74, Paint::own([122, 121, 112])))
        .with(band(0.74, 0.55, deck))
        .with(band(0.55, 0.5, white))
        .with(band(0.5, 0.25, deck))
        .with(band(0.25, 0.0, deck))
        .with(letter)
        .with(Mesh::lathe(SIDES, &skirt, Paint::own(GREY)));
    Model::mesh(mesh)
}

/// A shaft of light that is 1 high, and fades on the way up.
pub fn beacon() -> Model {
    const STEPS: u8 = 12;
    let step = |number: u8| {
        let [low, high] = [number, number + 1].map(|it| f32::from(it) / f32::from(STEPS));
        let paint = Paint::OBJECT.glowing(1.0).translucent(0.95 * (1.0 - low * low));
        Mesh::lathe(4, &[low, high].map(|z| [0.011 - 0.006 * z, z]), paint)
    };
    Model::mesh((0..STEPS).map(step).collect())
}

/// A searchlight's cone, which is 1 long. It thins towards its edge and its end.
pub fn beam() -> Model {
    const STEPS: u8 = 8;
    let slope = libm::tan(BEAM_DEGREES.to_radians()) as f32;
    let step = |(number, fraction): (u8, f32)| {
        let [near, far] = [number, number + 1].map(|it| f32::from(it) / f32::from(STEPS));
        let paint = Paint::OBJECT.glowing(1.0).translucent(0.037 + 0.063 * (1.0 - near).powi(2));
        Mesh::lathe(16, &[near, far, near].map(|z| [0.003 + fraction * slope * z, z]), paint)
    };
    let shells = (0..STEPS).flat_map(|number| [(number, 0.55), (number, 1.0)]);
    Model::mesh(Mesh::from_iter(shells.map(step)).turned(0.0, -90.0, 0.0))
}

/// The foam behind a boat's bow, which is 1 long.
pub fn wake() -> Model {
    const STEPS: u8 = 8;
    let step = |number: u8| {
        let [near, far] = [number, number + 1].map(|it| f32::from(it) / f32::from(STEPS));
        let streak = |inner: f32, outer: f32, opacity: f32| {
            let corners = [(inner, near), (outer, near), (outer, far), (inner, far)];
            let paint = Paint::OBJECT.glowing(0.15).translucent(opacity * (1.0 - near));
            Mesh::face(&corners.map(|(out, y)| [out * (0.04 + 0.24 * y), y, 0.0]), paint)
        };
        pair(streak(0.75, 1.0, 0.7)).with(streak(-0.35, 0.35, 0.55))
    };
    Model::mesh((0..STEPS).map(step).collect())
}

/// What is left of the helicopter. A unit is its rotor's radius.
pub fn wreck() -> Model {
    let blade = |yaw_degrees, droop_degrees, length: f32| {
        Mesh::cuboid([-0.04, -length, 0.0], [0.04, 0.0, 0.015], CHARRED)
            .turned(yaw_degrees, droop_degrees, 0.0)
            .moved([0.0, 0.0, 0.32])
    };
    let hull = [[0.0, -0.3], [0.13, -0.35], [0.2, -0.1], [0.19, 0.3]];
    let fin = [[0.0, 0.5, 0.0], [0.0, 0.72, 0.0], [0.0, 0.86, 0.36], [0.0, 0.74, 0.36]];
    let tail = pointing(&[[0.0, -0.72], [0.04, -0.7], [0.08, 0.0], [0.0, -0.05]], SCORCHED)
        .with(Mesh::face(&fin, Paint::own(AMBER)));
    let parts = [
        pointing(&hull, SCORCHED),
        pointing(&[[0.19, 0.3], [0.12, 0.6], [0.0, 0.78]], CHARRED),
        Mesh::cuboid([-0.46, -0.1, -0.03], [0.3, 0.1, 0.0], SCORCHED),
        Mesh::lathe(5, &[[0.1, 0.1], [0.03, 0.34], [0.0, 0.34]], CHARRED),
        blade(20.0, -18.0, 0.95),
        blade(115.0, 25.0, 0.45),
        blade(285.0, -35.0, 0.8),
        tail.turned(-38.0, 8.0, -40.0).moved([0.05, 0.42, 0.0]),
    ];
    Model::mesh(Mesh::from_iter(parts).turned(0.0, -8.0, 22.0)).with_shadow()
}

/// It is 1 long, from its nozzle on.
pub fn rocket() -> Model {
    let body = [[0.0, 0.0], [0.11, 0.0], [0.06, 0.2], [0.06, 0.8], [0.0, 1.0]];
    Model::mesh(pointing(&body, Paint::own(ASH)))
}

/// A streak that is 1 long, behind its head.
pub fn tracer() -> Model {
    Model::mesh(pointing(&[[0.0, -1.0], [0.035, -0.1], [0.0, 0.0]], Paint::OBJECT.glowing(1.0)))
}

pub fn shard() -> Model {
    let splinter = Mesh::lathe(3, &[[0.0, -1.0], [0.7, 0.3], [0.0, 0.6]], Paint::OBJECT);
    Model::mesh(splinter.scaled([1.0, 0.45, 1.0]))
}

/// A ring of foam with a radius of 1.
pub fn ripple() -> Model {
    let band = |outer, inner, opacity| {
        Mesh::lathe(28, &[[outer, 0.0], [inner, 0.0]], Paint::OBJECT.translucent(opacity))
    };
    Model::mesh(band(1.0, 0.97, 0.4).with(band(0.97, 0.93, 0.9)).with(band(0.93, 0.85, 0.3)))
}

/// A lathe whose axis points forwards.
fn pointing(profile: &[[f32; 2]], paint: Paint) -> Mesh {
    Mesh::lathe(6, profile, paint).turned(0.0, -90.0, 0.0)
}
