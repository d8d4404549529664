//! A scout helicopter with skids and a ducted tail fan. Its rotor's radius is 1.

use std::sync::LazyLock;

use glam::{Vec3, vec3};

use super::{Mesh, Model, Paint, mesh::around};

const ROTOR_TURNS_PER_SECOND: f32 = 2.7;
const BLADES: usize = 5;
const ROTOR_HEIGHT: f32 = 0.33;

const MAIN: Paint = Paint::OBJECT.glossy(0.55);
const TRIM: Paint = Paint::own([235, 230, 215]).glossy(0.25);
const METAL: Paint = Paint::own([51, 54, 56]).glossy(0.2);
const GLASS: Paint = Paint::own([10, 20, 28]).glossy(1.0);
/// What turning blades leave in the eye.
const BLADE_BLUR: Paint = Paint::own([184, 188, 196]).translucent(0.125);
const TIP_BLUR: Paint = Paint::own([255, 244, 208]).translucent(0.125);
const PORT_LAMP: Paint = Paint::own([255, 64, 48]).glowing(1.0);
const STARBOARD_LAMP: Paint = Paint::own([64, 255, 96]).glowing(1.0);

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

pub static HELICOPTER: LazyLock<Model> = LazyLock::new(|| {
    let left_flank = flank(PORT_LAMP).scaled([-1.0, 1.0, 1.0]);
    let body = hull().with(tail()).with(left_flank).with(flank(STARBOARD_LAMP));
    let rotor = rotor().smoothed(65.0).spinning(ROTOR_TURNS_PER_SECOND);
    Model::mesh(body.smoothed(65.0).with(rotor)).with_shadow()
});

/// A lathe whose axis points forwards.
fn pod(profile: &[[f32; 2]], paint: Paint) -> Mesh {
    Mesh::lathe(8, profile, paint).turned(0.0, -90.0, 0.0)
}

fn hull() -> Mesh {
    let ring = |(y, [keel, waist, roof], half_width): (f32, [f32; 3], f32)| {
        RIBS.map(|degrees| {
            let way = around(degrees / 360.0);
            // Fuller than an ellipse.
            let [up, out] = [way.x, way.y].map(|part| part * (1.25 - 0.25 * part * part));
            [out * half_width, y, waist + up * if up > 0.0 { roof - waist } else { waist - keel }]
        })
    };
    let livery = |ring, rib: usize| match (ring, rib.min(RIBS.len() - 1 - rib)) {
        (2 | 3, 0..=2) | (5, 1 | 2) | (7, 2) => GLASS,
        (0, _) | (1..=9, 5..) => METAL,
        (12, _) | (1..=11, 3) => TRIM,
        _ => MAIN,
    };
    let cowling =
        [[0.0, -0.3], [0.045, -0.24], [0.085, -0.05], [0.085, 0.12], [0.05, 0.24], [0.0, 0.28]];
    Mesh::loft(&HULL.map(ring), livery)
        .with(pod(&cowling, TRIM).moved([0.0, 0.06, 0.185]))
        .with(Mesh::lathe(6, &[[0.04, 0.25], [0.022, 0.29], [0.022, ROTOR_HEIGHT]], METAL))
}

/// The engine, the skid and the tailplane of the right side.
fn flank(lamp: Paint) -> Mesh {
    let engine = pod(&[[0.04, -0.17], [0.058, -0.08], [0.06, 0.08], [0.045, 0.14]], MAIN)
        .with(pod(&[[0.0, -0.18], [0.036, -0.23], [0.04, -0.17]], METAL))
        .with(pod(&[[0.045, 0.14], [0.0, 0.15]], METAL));

    let tube = |path: [Vec3; 3], across: Vec3| {
        let ways = [Vec3::X, across, Vec3::NEG_X, -across];
        Mesh::loft(&path.map(|at| ways.map(|way| (at + way * 0.014).into())), |_, _| METAL)
    };
    let skid = [(-0.58, -0.26), (-0.48, -0.3), (0.2, -0.3)].map(|(y, z)| vec3(0.22, y, z));
    let strut = [(0.1, -0.14), (0.195, -0.21), (0.22, -0.3)].map(|(x, z)| vec3(x, 0.0, z));
    let struts = [-0.34, 0.08].map(|y| tube(strut, Vec3::Y).moved([0.0, y, 0.0]));

    let tip = vec3(0.26, 0.88, 0.045);
    let plane = [airfoil(vec3(0.0, 0.87, 0.045), 0.06, Vec3::Z), airfoil(tip, 0.05, Vec3::Z)];
    let plate = [(0.04, -0.07, 0.02), (0.0, 0.0, 0.06), (0.05, 0.1, 0.02)]
        .map(|(y, z, half_chord)| airfoil(tip + vec3(0.0, y, z), half_chord, Vec3::X));
    let bulb = Mesh::lathe(4, &[[0.0, -0.016], [0.016, 0.0], [0.0, 0.016]], lamp);

    Mesh::from_iter(struts)
        .with(tube(skid, Vec3::Z))
        .with(engine.moved([0.115, 0.15, 0.165]))
        .with(Mesh::loft(&plane, |_, _| MAIN))
        .with(Mesh::loft(&plate, |_, _| TRIM))
        .with(bulb.moved([0.272, tip.y, tip.z]))
}

fn tail() -> Mesh {
    let duct = [[0.095, -0.03], [0.13, -0.03], [0.16, 0.0], [0.13, 0.03], [0.095, 0.03]];
    let fan = Mesh::lathe(14, &duct, MAIN)
        .with(Mesh::lathe(14, &[duct[4], duct[0]], METAL))
        .with(Mesh::lathe(6, &[[0.0, -0.03], [0.035, 0.0], [0.0, 0.03]], METAL))
        .with(Mesh::lathe(14, &[[0.0, 0.0], [0.095, 0.0], [0.0, 0.0]], BLADE_BLUR));
    let fin = [(1.13, 0.16, 0.11), (1.22, 0.33, 0.075), (1.26, 0.41, 0.06), (1.29, 0.42, 0.0)]
        .map(|(y, z, half_chord)| airfoil(vec3(0.0, y, z), half_chord, Vec3::X));
    Mesh::loft(&fin, |ring, _| if ring == 0 { MAIN } else { TRIM })
        .with(fan.turned(0.0, 0.0, 90.0).moved([0.0, 1.12, 0.04]))
}

/// Each blade drags a wedge of blur, and their pale tips leave a ring.
fn rotor() -> Mesh {
    const TIP_FROM: f32 = 0.93;
    /// The blades rise by this slope under their load.
    const CONING: f32 = 0.1;
    let span = |inner: f32, outer: f32, paint| {
        let corners = [(inner, 0.026), (outer, 0.026), (outer, -0.026), (inner, -0.026)];
        Mesh::face(&corners.map(|(radius, y)| [radius, y, CONING * radius]), paint)
    };
    // Wedges overlap most just behind the blade.
    let wedge = |turns: f32| {
        let on_rim = |share: f32| ((around(-turns * share) + Vec3::Z * CONING) * TIP_FROM).into();
        Mesh::face(&[[0.0; 3], on_rim(1.0), on_rim(0.5), on_rim(0.0)], BLADE_BLUR)
    };
    let disc = |inner: f32, paint| {
        let both_sides = [inner, 1.0, inner].map(|radius| [radius, CONING * radius]);
        Mesh::lathe(5 * BLADES, &both_sides, paint)
    };
    let blade = span(0.05, TIP_FROM, METAL).with(span(TIP_FROM, 1.0, TRIM));
    let blade = blade.with(wedge(0.025)).with(wedge(0.06));
    let dome = [[0.0, -0.02], [0.07, 0.0], [0.045, 0.03], [0.0, 0.04]];
    (0..BLADES)
        .map(|number| blade.clone().turned((360 * number / BLADES) as f32, 0.0, 0.0))
        .chain([Mesh::lathe(2 * BLADES, &dome, METAL)])
        .chain([disc(0.0, BLADE_BLUR), disc(TIP_FROM, TIP_BLUR)])
        .collect::<Mesh>()
        .moved([0.0, 0.0, ROTOR_HEIGHT])
}

/// A diamond round a point, half a chord long from nose to tail, and thin along `thickness`.
fn airfoil(middle: Vec3, half_chord: f32, thickness: Vec3) -> [[f32; 3]; 4] {
    [Vec3::NEG_Y, thickness * 0.16, Vec3::Y, thickness * -0.16]
        .map(|way| (middle + way * half_chord).into())
}
