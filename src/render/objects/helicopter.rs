//! A scout helicopter with a faceted hull and a ducted tail fan. Its rotor's radius is 1.

use std::sync::LazyLock;

use glam::{Affine3A, Vec3, Vec3A, vec3};

use super::meshes::{Mesh, NORTHWARD, Paint, UPRIGHT, around};

pub const ROTOR_TURNS_PER_SECOND: f64 = 2.7;
/// No part is farther than this from the middle.
pub const RADIUS: f32 = 1.5;
const BLADES: usize = 5;
const ROTOR_HEIGHT: f32 = 0.33;

/// From the nose back: y; the heights of the keel, the chine and the roof; and the half widths there.
const HULL: [(f32, [f32; 3], [f32; 3]); 10] = [
    (-0.86, [-0.06, -0.06, -0.06], [0.0, 0.0, 0.0]),
    (-0.78, [-0.11, -0.05, 0.0], [0.03, 0.06, 0.03]),
    (-0.62, [-0.15, -0.03, 0.04], [0.06, 0.11, 0.06]),
    (-0.44, [-0.17, 0.0, 0.15], [0.08, 0.135, 0.06]),
    (-0.2, [-0.18, 0.02, 0.21], [0.09, 0.155, 0.065]),
    (-0.12, [-0.18, 0.02, 0.23], [0.1, 0.175, 0.08]),
    (0.24, [-0.17, 0.02, 0.2], [0.1, 0.185, 0.09]),
    (0.46, [-0.12, 0.0, 0.1], [0.05, 0.1, 0.045]),
    (1.0, [-0.06, 0.0, 0.06], [0.02, 0.04, 0.02]),
    (1.06, [0.0, 0.0, 0.0], [0.0, 0.0, 0.0]),
];

pub static BODY: LazyLock<Mesh> = LazyLock::new(|| {
    let mut mesh = Mesh::default();
    let ring = |(y, [keel, chine, roof], [low, middle, high]): (f32, [f32; 3], [f32; 3])| {
        [(high, roof), (middle, chine), (low, keel), (-low, keel), (-middle, chine), (-high, roof)]
            .map(|(x, z)| vec3(x, y, z))
    };
    mesh.loft(&HULL.map(ring), |ring, corner| match (ring, corner) {
        (0, _) => Paint::Metal,
        (2 | 3, 0 | 4 | 5) => Paint::Glass,
        (_, 1..=3) => Paint::Main(0.8),
        (4 | 6, _) => Paint::Main(0.9),
        _ => Paint::Main(1.0),
    });
    let at = |place: Affine3A, x, y, z| Affine3A::from_translation(vec3(x, y, z)) * place;
    mesh.lathe(UPRIGHT, 6, &[(0.07, 0.2), (0.03, 0.27), (0.025, ROTOR_HEIGHT)], Paint::Metal);
    mesh.lathe(
        at(NORTHWARD, 0.0, -0.62, -0.18),
        5,
        &[(0.0, -0.08), (0.03, -0.04), (0.012, 0.02), (0.01, 0.22)],
        Paint::Metal,
    );

    for (side, lamp) in [(-1.0, 0xff_40_30), (1.0, 0x40_ff_60)] {
        let engine = [(0.0, -0.24), (0.055, -0.2), (0.068, 0.08), (0.05, 0.16), (0.0, 0.15)];
        mesh.lathe(at(NORTHWARD, 0.13 * side, 0.16, 0.15), 6, &engine, Paint::Main(0.85));
        mesh.lathe(
            at(NORTHWARD, 0.13 * side, 0.4, 0.15),
            6,
            &[(0.0, 0.0), (0.04, -0.01), (0.05, 0.06)],
            Paint::Metal,
        );
        let tip = vec3(0.42 * side, 0.06, -0.04);
        mesh.loft(
            &[
                airfoil(vec3(0.15 * side, 0.03, 0.0), 0.11, Vec3::Z),
                airfoil(tip, 0.07, Vec3::Z),
                [tip; 4],
            ],
            |_, _| Paint::Main(0.95),
        );
        let pod = [(0.0, -0.13), (0.042, -0.13), (0.046, 0.1), (0.0, 0.19)];
        mesh.lathe(at(NORTHWARD, 0.33 * side, 0.04, -0.09), 6, &pod, Paint::Metal);
        mesh.lathe(
            at(UPRIGHT, tip.x, tip.y, tip.z),
            4,
            &[(0.0, -0.02), (0.02, 0.0), (0.0, 0.02)],
            Paint::Lamp(lamp),
        );
        let tail_tip = vec3(0.24 * side, 1.3, 0.38);
        mesh.loft(
            &[
                airfoil(vec3(0.0, 1.26, 0.38), 0.08, Vec3::Z),
                airfoil(tail_tip, 0.05, Vec3::Z),
                [tail_tip; 4],
            ],
            |_, _| Paint::Main(1.0),
        );
    }

    let sideways = Affine3A::from_cols(Vec3A::Y, Vec3A::Z, Vec3A::X, Vec3A::new(0.0, 1.13, 0.02));
    let duct = [
        (0.105, -0.035),
        (0.15, -0.035),
        (0.18, 0.0),
        (0.15, 0.035),
        (0.105, 0.035),
        (0.105, -0.035),
    ];
    mesh.lathe(sideways, 10, &duct, Paint::Main(0.9));
    mesh.lathe(sideways, 5, &[(0.0, -0.03), (0.04, 0.0), (0.0, 0.03)], Paint::Metal);
    mesh.loft(
        &[
            airfoil(vec3(0.0, 1.15, 0.15), 0.12, Vec3::X),
            airfoil(vec3(0.0, 1.26, 0.38), 0.07, Vec3::X),
        ],
        |_, _| Paint::Main(1.0),
    );
    mesh.lathe(sideways, 10, &[(0.0, 0.0), (0.105, 0.0), (0.0, 0.0)], Paint::Blur);
    mesh
});

/// It turns about the z axis. Each blade drags a wedge of blur.
pub static ROTOR: LazyLock<Mesh> = LazyLock::new(|| {
    let mut mesh = Mesh::default();
    let hub = Vec3::Z * ROTOR_HEIGHT;
    let dome = [(0.0, -0.02), (0.08, 0.0), (0.05, 0.04), (0.0, 0.05)]
        .map(|(radius, z)| (radius, z + ROTOR_HEIGHT));
    mesh.lathe(UPRIGHT, BLADES, &dome, Paint::Main(0.8));
    // The blades cone upwards under their load.
    let on_disc = |turns: f32, radius: f32| hub + (around(turns) + Vec3::Z * 0.05) * radius;
    let blades = || (0..BLADES).map(|blade| blade as f32 / BLADES as f32);
    for turns in blades() {
        let chord = around(turns + 0.25) * 0.026;
        let [root, tip] = [0.06, 1.0].map(|radius| on_disc(turns, radius));
        mesh.sheet(
            [root + chord * 0.5, tip + chord, tip - chord, root - chord * 0.5],
            Paint::Metal,
        );
    }
    for turns in blades() {
        // Wedges overlap most just behind the blade.
        for reach in [0.025, 0.06, 0.11] {
            let [tip, middle, end] =
                [0.0, 0.5, 1.0].map(|share| on_disc(turns - reach * share, 1.0));
            mesh.sheet([hub, end, middle, tip], Paint::Blur);
        }
    }
    mesh
});

/// A diamond round a point, half a chord long from nose to tail, and thin along `thickness`.
fn airfoil(middle: Vec3, half_chord: f32, thickness: Vec3) -> [Vec3; 4] {
    [Vec3::NEG_Y, thickness * 0.16, Vec3::Y, thickness * -0.16].map(|way| middle + way * half_chord)
}
