//! An attack helicopter with two seats in tandem, stub wings and skids. Its rotor's radius is 1.

use std::sync::LazyLock;

use glam::{Vec3, vec3};

use super::{Mesh, Model, Paint, mesh::around};

const ROTOR_TURNS_PER_SECOND: f32 = 2.9;
const BLADES: usize = 4;
const ROTOR_HEIGHT: f32 = 0.31;

/// A little glow keeps its shape in the shade.
const MAIN: Paint = Paint::OBJECT.glossy(0.35).glowing(0.15);
const PANEL: Paint = Paint::tinted([165; 3]).glossy(0.3).glowing(0.15);
const MARKING: Paint = Paint::own([248, 176, 48]).glowing(0.55);
const METAL: Paint = Paint::own([40, 44, 48]).glossy(0.2);
const ORDNANCE: Paint = Paint::own([112, 120, 88]).glossy(0.2).glowing(0.15);
const GLASS: Paint = Paint::own([14, 30, 44]).glossy(1.0);
/// What turning blades leave in the eye.
const BLADE: Paint = Paint::own([24, 28, 32]).translucent(0.55);
const BLADE_BLUR: Paint = Paint::own([40, 44, 50]).translucent(0.13);
const DISC: Paint = Paint::own([150, 156, 164]).translucent(0.1);
const TIP_BLUR: Paint = Paint::own([255, 214, 130]).glowing(0.3).translucent(0.2);
const PORT_LAMP: Paint = Paint::own([255, 64, 48]).glowing(1.0);
const STARBOARD_LAMP: Paint = Paint::own([64, 255, 96]).glowing(1.0);

/// From the nose back: y; the heights of the keel, the chine, the sill and the roof; the half width.
const HULL: [(f32, [f32; 4], f32); 16] = [
    (-0.82, [-0.1, -0.09, -0.085, -0.08], 0.0),
    (-0.77, [-0.14, -0.09, -0.06, -0.04], 0.06),
    (-0.63, [-0.175, -0.09, -0.025, 0.005], 0.105),
    (-0.53, [-0.185, -0.09, -0.015, 0.095], 0.12),
    (-0.4, [-0.19, -0.09, 0.0, 0.11], 0.135),
    (-0.38, [-0.19, -0.09, 0.005, 0.118], 0.137),
    (-0.3, [-0.19, -0.09, 0.03, 0.175], 0.142),
    (-0.16, [-0.19, -0.09, 0.055, 0.185], 0.145),
    (-0.1, [-0.19, -0.09, 0.07, 0.21], 0.145),
    (0.16, [-0.18, -0.07, 0.07, 0.2], 0.14),
    (0.34, [-0.11, -0.02, 0.07, 0.13], 0.09),
    (0.5, [-0.025, 0.025, 0.075, 0.11], 0.052),
    (0.82, [0.04, 0.07, 0.105, 0.125], 0.036),
    (0.88, [0.05, 0.08, 0.11, 0.13], 0.033),
    (1.1, [0.09, 0.11, 0.13, 0.14], 0.022),
    (1.15, [0.12; 4], 0.0),
];

pub static HELICOPTER: LazyLock<Model> = LazyLock::new(|| {
    let left_flank = flank(PORT_LAMP).scaled([-1.0, 1.0, 1.0]);
    let body = hull().with(tail()).with(left_flank).with(flank(STARBOARD_LAMP));
    let rotor = rotor().smoothed(65.0).spinning(ROTOR_TURNS_PER_SECOND);
    Model::mesh(body.with(rotor)).with_shadow()
});

/// A lathe whose axis points forwards.
fn pod(profile: &[[f32; 2]], paint: Paint) -> Mesh {
    Mesh::lathe(8, profile, paint).turned(0.0, -90.0, 0.0).smoothed(50.0)
}

fn hull() -> Mesh {
    let ring = |(y, [keel, chine, sill, roof], half_width): (f32, [f32; 4], f32)| {
        let right = [(0.42, roof), (0.8, sill), (1.0, chine), (0.55, keel)];
        std::array::from_fn::<_, 8, _>(|corner| {
            let (out, z) = right[corner.min(7 - corner)];
            [out * half_width * if corner < 4 { 1.0 } else { -1.0 }, y, z]
        })
    };
    // The last panel is the roof, and the first and the one before the last are the shoulders.
    let livery = |ring, panel| match (ring, panel) {
        (2 | 3 | 5 | 6, 0 | 6 | 7) => GLASS,
        (0, _) => METAL,
        (12, _) => MARKING,
        (_, 2..=4) | (1, 7) => PANEL,
        _ => MAIN,
    };
    let cannon = pod(&[[0.0, -0.05], [0.035, -0.02], [0.012, 0.05], [0.01, 0.25]], METAL);
    Mesh::loft(&HULL.map(ring), livery)
        .smoothed(25.0)
        .with(cannon.moved([0.0, -0.58, -0.215]))
        .with(Mesh::lathe(6, &[[0.055, 0.2], [0.024, 0.245], [0.02, ROTOR_HEIGHT]], METAL))
}

/// The engine, the wing with its weapons, the skid and the tailplane of the right side.
fn flank(lamp: Paint) -> Mesh {
    let duct = |(y, x, half): (f32, f32, f32)| {
        [(-1.0, 0.8), (0.5, 0.8), (1.0, 0.2), (1.0, -0.7), (-1.0, -0.7)]
            .map(|(out, up)| [x + out * half, y, 0.115 + up * half])
    };
    let nacelle = [
        (-0.12, 0.15, 0.0),
        (-0.11, 0.15, 0.05),
        (-0.03, 0.15, 0.07),
        (0.2, 0.15, 0.07),
        (0.33, 0.165, 0.058),
        (0.335, 0.165, 0.0),
    ];
    let engine = Mesh::loft(&nacelle.map(duct), |ring, _| [METAL, MAIN, MAIN, PANEL, METAL][ring]);

    let wing = [(0.1, 0.0, 0.12), (0.37, -0.015, 0.095), (0.41, -0.02, 0.09), (0.42, -0.02, 0.0)]
        .map(|(x, z, half_chord)| airfoil(vec3(x, 0.0, z), half_chord, Vec3::Z));
    let launcher = pod(&[[0.045, -0.13], [0.056, -0.1], [0.056, 0.13], [0.045, 0.16]], ORDNANCE)
        .with(pod(&[[0.0, -0.125], [0.045, -0.13]], METAL))
        .with(pod(&[[0.045, 0.16], [0.0, 0.165]], METAL))
        .with(Mesh::cuboid([-0.01, -0.06, 0.05], [0.01, 0.06, 0.09], METAL));
    let bulb = Mesh::lathe(4, &[[0.0, -0.014], [0.014, 0.0], [0.0, 0.014]], lamp);

    let tube = |path: [Vec3; 3], across: Vec3| {
        let ways = [Vec3::X, across, Vec3::NEG_X, -across];
        Mesh::loft(&path.map(|at| ways.map(|way| (at + way * 0.011).into())), |_, _| PANEL)
    };
    let skid = [(-0.56, -0.27), (-0.47, -0.309), (0.22, -0.309)].map(|(y, z)| vec3(0.14, y, z));
    let strut = [(0.08, -0.15), (0.125, -0.22), (0.14, -0.309)].map(|(x, z)| vec3(x, 0.0, z));
    let struts = [-0.32, 0.1].map(|y| tube(strut, Vec3::Y).moved([0.0, y, 0.0]));

    let tailplane = [(0.0, 0.055), (0.16, 0.038), (0.165, 0.0)]
        .map(|(x, half_chord)| airfoil(vec3(x, 0.98 + 0.15 * x, 0.11), half_chord, Vec3::Z));

    Mesh::from_iter(struts)
        .with(tube(skid, Vec3::Z))
        .with(engine)
        .with(Mesh::loft(&wing, |ring, _| if ring == 0 { MAIN } else { PANEL }))
        .with(launcher.moved([0.29, -0.02, -0.085]))
        .with(bulb.moved([0.42, 0.06, -0.02]))
        .with(Mesh::loft(&tailplane, |_, _| MAIN))
}

fn tail() -> Mesh {
    let fin = [(1.05, 0.12, 0.1), (1.16, 0.32, 0.07), (1.2, 0.4, 0.055), (1.23, 0.41, 0.0)]
        .map(|(y, z, half_chord)| airfoil(vec3(0.0, y, z), half_chord, Vec3::X));
    let rotor = disc(14, 0.0, 0.9, 0.0, BLADE_BLUR)
        .with(disc(14, 0.9, 1.0, 0.0, TIP_BLUR))
        .with(Mesh::lathe(6, &[[0.1, -0.3], [0.14, 0.0], [0.0, 0.1]], METAL));
    // It is canted, and so shows from astern.
    let rotor = rotor.scaled([0.17; 3]).turned(12.0, 0.0, -78.0).moved([-0.05, 1.14, 0.29]);
    Mesh::loft(&fin, |ring, _| if ring == 0 { MAIN } else { MARKING }).with(rotor)
}

/// Each blade drags wedges of blur, and their pale tips leave a ring.
fn rotor() -> Mesh {
    const TIP_FROM: f32 = 0.96;
    /// The blades rise by this slope under their load.
    const CONING: f32 = 0.05;
    // Wedges overlap most just behind the blade.
    let wedge = |turns: f32, paint| {
        let on_rim =
            |fraction: f32| ((around(-turns * fraction) + Vec3::Z * CONING) * TIP_FROM).into();
        Mesh::face(&[[0.0; 3], on_rim(1.0), on_rim(0.5), on_rim(0.0)], paint)
    };
    let blade = Mesh::cuboid([0.0, -0.016, -0.008], [0.2, 0.016, 0.014], METAL)
        .with(wedge(0.014, BLADE))
        .with(wedge(0.035, BLADE_BLUR))
        .with(wedge(0.06, BLADE_BLUR))
        .with(wedge(0.095, BLADE_BLUR));
    let hub = [[0.07, -0.012], [0.07, 0.014], [0.0, 0.03]];
    (0..BLADES)
        .map(|number| blade.clone().turned((360 * number / BLADES) as f32, 0.0, 0.0))
        .chain([Mesh::lathe(10, &hub, PANEL)])
        .chain([disc(28, 0.0, TIP_FROM, CONING, DISC), disc(28, TIP_FROM, 1.0, CONING, TIP_BLUR)])
        .collect::<Mesh>()
        .moved([0.0, 0.0, ROTOR_HEIGHT])
}

/// A ring that shows from both sides, and rises outwards by a slope.
fn disc(sides: usize, inner: f32, outer: f32, slope: f32, paint: Paint) -> Mesh {
    Mesh::lathe(sides, &[inner, outer, inner].map(|radius| [radius, slope * radius]), paint)
}

/// A diamond round a point, half a chord long from nose to tail, and thin along `thickness`.
fn airfoil(middle: Vec3, half_chord: f32, thickness: Vec3) -> [[f32; 3]; 4] {
    [Vec3::NEG_Y, thickness * 0.18, Vec3::Y, thickness * -0.18]
        .map(|way| (middle + way * half_chord).into())
}
