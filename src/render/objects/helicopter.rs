//! A scout helicopter with skids and a ducted tail fan. Its rotor's radius is 1.

use std::sync::LazyLock;

use glam::{Affine3A, Vec3, Vec3A, vec3};

use super::meshes::{Mesh, NORTHWARD, Paint, UPRIGHT, around};

pub const ROTOR_TURNS_PER_SECOND: f64 = 2.7;
/// No part is farther than this from the middle.
pub const RADIUS: f32 = 1.5;
const BLADES: usize = 5;
const ROTOR_HEIGHT: f32 = 0.33;

const BLADE_BLUR: Paint = Paint::Blur(0xb8_bc_c4);
const TIP_BLUR: Paint = Paint::Blur(0xff_f4_d0);

/// From the nose back: y; the heights of the keel, the waist and the roof; and the half width.
const HULL: [(f32, [f32; 3], f32); 15] = [
    (-0.8, [-0.07, -0.07, -0.07], 0.0),
    (-0.77, [-0.115, -0.065, -0.025], 0.055),
    (-0.68, [-0.155, -0.055, 0.025], 0.11),
    (-0.57, [-0.178, -0.045, 0.115], 0.148),
    (-0.44, [-0.188, -0.035, 0.175], 0.17),
    (-0.42, [-0.189, -0.035, 0.18], 0.172),
    (-0.2, [-0.19, -0.025, 0.205], 0.185),
    (-0.16, [-0.19, -0.025, 0.208], 0.186),
    (0.04, [-0.185, -0.015, 0.205], 0.182),
    (0.2, [-0.16, 0.0, 0.19], 0.155),
    (0.34, [-0.085, 0.025, 0.15], 0.095),
    (0.48, [-0.03, 0.04, 0.11], 0.058),
    (0.72, [-0.012, 0.04, 0.092], 0.044),
    (0.8, [-0.007, 0.04, 0.087], 0.04),
    (1.0, [0.0, 0.04, 0.08], 0.03),
];
/// Where a ring of the hull has its corners, in degrees from the top. The livery's stripe runs
/// along the waist.
const RIBS: [f32; 14] =
    [0.0, 22.0, 50.0, 82.0, 102.0, 130.0, 158.0, 180.0, 202.0, 230.0, 258.0, 278.0, 310.0, 338.0];

pub static BODY: LazyLock<Mesh> = LazyLock::new(|| {
    let mut mesh = Mesh::default();
    add_hull(&mut mesh);
    add_tail(&mut mesh);
    for (side, lamp) in [(-1.0, 0xff_40_30), (1.0, 0x40_ff_60)] {
        add_flank(&mut mesh, side, lamp);
    }
    mesh.smoothed(65.0)
});

fn at(place: Affine3A, x: f32, y: f32, z: f32) -> Affine3A {
    Affine3A::from_translation(vec3(x, y, z)) * place
}

fn add_hull(mesh: &mut Mesh) {
    let ring = |(y, [keel, waist, roof], half_width): (f32, [f32; 3], f32)| {
        RIBS.map(|degrees| {
            let way = around(degrees / 360.0);
            // Fuller than an ellipse.
            let [up, out] = [way.x, way.y].map(|part| part * (1.25 - 0.25 * part * part));
            vec3(
                out * half_width,
                y,
                waist + up * if up > 0.0 { roof - waist } else { waist - keel },
            )
        })
    };
    mesh.loft(&HULL.map(ring), |ring, rib| match (ring, rib.min(RIBS.len() - 1 - rib)) {
        (2 | 3, 0..=2) | (5, 1 | 2) | (7, 2) => Paint::Glass,
        (0, _) | (1..=9, 5..) => Paint::Metal,
        (12, _) | (1..=11, 3) => Paint::Trim,
        _ => Paint::Main,
    });
    let cowling =
        [(0.0, -0.3), (0.045, -0.24), (0.085, -0.05), (0.085, 0.12), (0.05, 0.24), (0.0, 0.28)];
    mesh.lathe(at(NORTHWARD, 0.0, 0.06, 0.185), 8, &cowling, Paint::Trim);
    mesh.lathe(UPRIGHT, 6, &[(0.04, 0.25), (0.022, 0.29), (0.022, ROTOR_HEIGHT)], Paint::Metal);
}

/// An engine, a skid and a tailplane. `side` is 1 for the right and −1 for the left.
fn add_flank(mesh: &mut Mesh, side: f32, lamp: u32) {
    let engine = [(0.04, -0.17), (0.058, -0.08), (0.06, 0.08), (0.045, 0.14)];
    let on_engine = at(NORTHWARD, 0.115 * side, 0.15, 0.165);
    mesh.lathe(on_engine, 8, &engine, Paint::Main);
    mesh.lathe(on_engine, 8, &[(0.0, -0.18), (0.036, -0.23), (0.04, -0.17)], Paint::Metal);
    mesh.lathe(on_engine, 8, &[(0.045, 0.14), (0.0, 0.15)], Paint::Metal);

    let mut tube = |path: [Vec3; 3], across: [Vec3; 2]| {
        let [a, b] = across.map(|way| way * 0.014);
        mesh.loft(&path.map(|at| [at + a, at + b, at - a, at - b]), |_, _| Paint::Metal);
    };
    let skid = [(-0.58, -0.26), (-0.48, -0.3), (0.2, -0.3)];
    tube(skid.map(|(y, z)| vec3(0.22 * side, y, z)), [Vec3::X, Vec3::Z]);
    for y in [-0.34, 0.08] {
        let strut = [(0.1, -0.14), (0.195, -0.21), (0.22, -0.3)];
        tube(strut.map(|(x, z)| vec3(x * side, y, z)), [Vec3::X, Vec3::Y]);
    }

    let tip = vec3(0.26 * side, 0.88, 0.045);
    let plane = [airfoil(vec3(0.0, 0.87, 0.045), 0.06, Vec3::Z), airfoil(tip, 0.05, Vec3::Z)];
    mesh.loft(&plane, |_, _| Paint::Main);
    let plate = [(0.04, -0.07, 0.02), (0.0, 0.0, 0.06), (0.05, 0.1, 0.02)]
        .map(|(y, z, half_chord)| airfoil(tip + vec3(0.0, y, z), half_chord, Vec3::X));
    mesh.loft(&plate, |_, _| Paint::Trim);
    let bulb = [(0.0, -0.016), (0.016, 0.0), (0.0, 0.016)];
    mesh.lathe(at(UPRIGHT, 0.272 * side, tip.y, tip.z), 4, &bulb, Paint::Lamp(lamp));
}

fn add_tail(mesh: &mut Mesh) {
    let sideways = Affine3A::from_cols(Vec3A::Y, Vec3A::Z, Vec3A::X, Vec3A::new(0.0, 1.12, 0.04));
    let duct = [(0.095, -0.03), (0.13, -0.03), (0.16, 0.0), (0.13, 0.03), (0.095, 0.03)];
    mesh.lathe(sideways, 14, &duct, Paint::Main);
    mesh.lathe(sideways, 14, &[duct[4], duct[0]], Paint::Metal);
    mesh.lathe(sideways, 6, &[(0.0, -0.03), (0.035, 0.0), (0.0, 0.03)], Paint::Metal);
    mesh.lathe(sideways, 14, &[(0.0, 0.0), (0.095, 0.0), (0.0, 0.0)], BLADE_BLUR);
    let fin = [(1.13, 0.16, 0.11), (1.22, 0.33, 0.075), (1.26, 0.41, 0.06), (1.29, 0.42, 0.0)]
        .map(|(y, z, half_chord)| airfoil(vec3(0.0, y, z), half_chord, Vec3::X));
    mesh.loft(&fin, |ring, _| if ring == 0 { Paint::Main } else { Paint::Trim });
}

/// It turns about the z axis. Each blade drags a wedge of blur, and their pale tips leave a ring.
pub static ROTOR: LazyLock<Mesh> = LazyLock::new(|| {
    const TIP_FROM: f32 = 0.93;
    let mut mesh = Mesh::default();
    let hub = Vec3::Z * ROTOR_HEIGHT;
    let dome = [(0.0, -0.02), (0.07, 0.0), (0.045, 0.03), (0.0, 0.04)];
    mesh.lathe(at(UPRIGHT, 0.0, 0.0, ROTOR_HEIGHT), 2 * BLADES, &dome, Paint::Metal);
    // The blades cone upwards under their load.
    let on_disc = |turns: f32, radius: f32| hub + (around(turns) + Vec3::Z * 0.1) * radius;
    for turns in (0..BLADES).map(|blade| blade as f32 / BLADES as f32) {
        let chord = around(turns + 0.25) * 0.026;
        for (radii, paint) in [([0.05, TIP_FROM], Paint::Metal), ([TIP_FROM, 1.0], Paint::Trim)] {
            let [inner, outer] = radii.map(|radius| on_disc(turns, radius));
            mesh.sheet([inner + chord, outer + chord, outer - chord, inner - chord], paint);
        }
        // Wedges overlap most just behind the blade.
        for reach in [0.025, 0.06] {
            let [tip, middle, end] =
                [0.0, 0.5, 1.0].map(|share| on_disc(turns - reach * share, TIP_FROM));
            mesh.sheet([hub, end, middle, tip], BLADE_BLUR);
        }
    }
    for (inner, paint) in [(0.0, BLADE_BLUR), (TIP_FROM, TIP_BLUR)] {
        let both_sides = [inner, 1.0, inner].map(|radius| (radius, on_disc(0.0, radius).z));
        mesh.lathe(UPRIGHT, 5 * BLADES, &both_sides, paint);
    }
    mesh.smoothed(65.0)
});

/// A diamond round a point, half a chord long from nose to tail, and thin along `thickness`.
fn airfoil(middle: Vec3, half_chord: f32, thickness: Vec3) -> [Vec3; 4] {
    [Vec3::NEG_Y, thickness * 0.16, Vec3::Y, thickness * -0.16].map(|way| middle + way * half_chord)
}
