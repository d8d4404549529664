//! The game's meshes. A unit is a pace, unless one says otherwise.

use voxelspace::{Mesh, Model, Paint};

use super::colors::{AMBER, ASH, GREY, IRON, SOOT, WHITE};
use crate::{
    compass::heading,
    game::{Kind, floor::PAD_RADIUS},
};

/// A site has white, black and its own colour, so that one of them shows against any ground. The
/// glow keeps them in a shaded valley.
const PALE: Paint = Paint::own(WHITE).glowing(0.45);
const LIVERY: Paint = Paint::OBJECT.glowing(0.7);
const DARK: Paint = Paint::own(SOOT);
const STEEL: Paint = Paint::own(IRON).glossy(0.2);
const CHARRED: Paint = Paint::own([38, 34, 32]);
const SCORCHED: Paint = Paint::tinted([170; 3]).glowing(0.1);
/// Foundations reach this far down, to meet a slope.
const FOOTING: f32 = -4.0;
/// From a radar's foot to its dish's pivot.
const TOWER_HEIGHT: f64 = Kind::Radar.row().height;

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

/// What a radar's dish stands on.
pub fn tower() -> Model {
    let top = TOWER_HEIGHT as f32;
    let mast = Mesh::lathe(4, &[[1.9, 1.7], [1.35, 2.7]], LIVERY)
        .with(Mesh::lathe(4, &[[1.35, 2.7], [0.85, 3.7]], PALE))
        .with(Mesh::lathe(4, &[[0.85, 3.7], [0.5, top], [0.0, top]], LIVERY));
    let cabin = Mesh::cuboid([-2.6, -1.8, 0.5], [2.6, 1.8, 1.7], PALE)
        .with(Mesh::cuboid([-2.64, -1.84, 1.0], [2.64, 1.84, 1.35], DARK))
        .with(Mesh::cuboid([-3.0, -2.2, FOOTING], [3.0, 2.2, 0.5], Paint::own(IRON)));
    Model::mesh(cabin.with(mast.turned(45.0, 0.0, 0.0)))
}

pub fn dish() -> Model {
    let bowl = Mesh::lathe(12, &[[2.2, 0.9], [1.3, 0.3], [0.0, 0.0]], PALE)
        .with(Mesh::lathe(12, &[[0.0, -0.3], [1.4, 0.05], [2.3, 0.75]], PALE))
        .with(Mesh::lathe(12, &[[2.3, 0.75], [2.7, 1.3], [2.2, 0.9]], LIVERY))
        .smoothed(50.0)
        .scaled([1.35, 0.85, 1.0]);
    let feed = Mesh::lathe(4, &[[0.16, 0.0], [0.08, 2.2], [0.35, 2.3], [0.0, 2.8]], DARK);
    let yoke = Mesh::cuboid([-0.5, -0.2, 0.0], [0.5, 1.0, 2.1], STEEL);
    Model::mesh(bowl.with(feed).turned(0.0, -72.0, 0.0).moved([0.0, -0.3, 1.8]).with(yoke))
        .with_shadow()
}

/// What a gun stands on.
pub fn bunker() -> Model {
    let head = Kind::Gun.row().height as f32;
    let mesh = Mesh::lathe(8, &[[4.2, FOOTING], [3.3, 0.6]], Paint::own(IRON))
        .with(Mesh::lathe(8, &[[3.3, 0.6], [2.9, 1.7], [2.4, 1.7]], PALE))
        .with(Mesh::lathe(8, &[[2.4, 1.7], [1.3, 2.0], [1.0, head]], DARK));
    Model::mesh(mesh)
}

/// A turret with two barrels, round its pivot.
pub fn gun() -> Model {
    let section = |(y, half_width, half_height): (f32, f32, f32)| {
        [(-0.75, 1.0), (0.75, 1.0), (1.0, 0.0), (0.85, -1.0), (-0.85, -1.0), (-1.0, 0.0)]
            .map(|(x, z)| [x * half_width, y, z * half_height])
    };
    let outline =
        [(-1.9, 0.0, 0.0), (-1.7, 1.2, 0.6), (-0.7, 1.7, 1.15), (1.6, 1.6, 1.05), (1.9, 0.0, 0.0)];
    let barrel = |x: f32| {
        let tube = [[0.4, 0.0], [0.36, 1.4], [0.2, 1.5], [0.18, 3.6], [0.3, 3.7], [0.3, 4.2]];
        pointing(&tube, STEEL).with(pointing(&[[0.3, 4.2], [0.0, 4.2]], DARK)).moved([x, -1.3, 0.0])
    };
    let drum = |side: f32| Mesh::cuboid([1.5 * side, -0.5, -0.7], [2.3 * side, 1.2, 0.6], PALE);
    let turret = Mesh::loft(&outline.map(section), |_, _| LIVERY);
    Model::mesh([turret, barrel(-0.7), barrel(0.7), drum(-1.0), drum(1.0)].into_iter().collect())
        .with_shadow()
}

/// What is left of a site.
pub fn ruin() -> Model {
    let slab = |half: [f32; 3], paint| Mesh::cuboid(half.map(|it| -it), half, paint);
    let stump = [[3.2, FOOTING], [2.5, 1.0], [1.9, 1.2], [1.4, 0.3], [0.0, 0.2]];
    let parts = [
        Mesh::lathe(7, &stump, CHARRED).turned(0.0, 9.0, 6.0),
        slab([1.3, 1.1, 0.7], SCORCHED).turned(30.0, 28.0, 20.0).moved([0.6, 0.2, 1.4]),
        slab([0.14, 0.14, 2.2], CHARRED).turned(0.0, 25.0, -20.0).moved([-0.9, 0.4, 2.4]),
        slab([0.14, 0.14, 1.7], CHARRED).turned(70.0, 50.0, 0.0).moved([0.3, -0.8, 2.2]),
        slab([1.2, 0.9, 0.1], Paint::own(GREY)).turned(-20.0, 15.0, 40.0).moved([-2.9, -1.0, 0.9]),
        slab([0.8, 1.0, 0.1], SCORCHED).turned(50.0, -35.0, 0.0).moved([2.4, 2.3, 0.9]),
    ];
    Model::mesh(parts.into_iter().collect())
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
