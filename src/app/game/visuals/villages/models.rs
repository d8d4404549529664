//! The meshes of a village, in world units. Walls and cabins take the object's colour.

use glam::Vec3;
use voxelspace::{Mesh, Model, Paint};

use crate::game::villages::{Design, Roof, Style};

const STOREY: f32 = 1.15;
const STILTS: f32 = 0.9;
/// Foundations and piles reach this far down, to meet a slope.
const FOOTING: f32 = -3.0;
const GLASS: Paint = Paint::own([34, 44, 56]).glossy(0.6);
const LAMPLIT: Paint = Paint::own([255, 196, 96]).glowing(1.0);
const STONE: Paint = Paint::own([196, 188, 174]);
const PLANKS: Paint = Paint::own([168, 146, 118]);
const PILE: Paint = Paint::own([78, 62, 46]);
const WHITE: Paint = Paint::own([232, 230, 222]);

/// How much of a building is drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// No doors, windows or shadow.
    Far,
    Near,
    Lit,
    /// What lies under its floor. It is apart, since it would cast a shadow from under the ground.
    Footing,
}

/// A part of a building: its middle, half of its width and its length, and its storeys.
type Block = ([f32; 2], [f32; 2], u8);

pub fn building(style: &Style, design: Design, detail: Detail) -> Model {
    let blocks: &[Block] = match design {
        Design::Cottage => &[([0.0, 0.0], [1.25, 1.7], 1)],
        Design::House => &[([0.0, 0.0], [1.55, 1.8], 2)],
        Design::Farm => &[([-0.9, 0.0], [1.3, 1.9], 2), ([1.4, 0.5], [1.0, 1.3], 1)],
        Design::Tower => &[([0.0, 0.9], [1.35, 1.8], 1), ([0.0, -1.5], [0.75, 0.75], 4)],
        Design::Pier => return pier(),
    };
    let mesh = Mesh::from_iter(blocks.iter().map(|&([x, y], half, storeys)| {
        let lift = if style.has_stilts { STILTS } else { 0.15 };
        let storeys = storeys - u8::from(style.has_stilts && storeys > 1);
        let part = match detail {
            Detail::Footing => footing(style, half),
            _ => block(style, design, half, storeys, detail),
        };
        part.moved([x, y, lift])
    }));
    let model = Model::mesh(mesh);
    if matches!(detail, Detail::Near | Detail::Lit) { model.with_shadow() } else { model }
}

/// One of a few shades, in no order that shows.
fn weathered(color: [u8; 3], number: usize) -> [u8; 3] {
    color.map(|it| it - it / 24 * [0, 3, 1, 2, 0, 4, 1][number % 7])
}

fn slab([x, y]: [f32; 2], [low, high]: [f32; 2], paint: Paint) -> Mesh {
    Mesh::cuboid([-x, -y, low], [x, y, high], paint)
}

fn ring([x, y]: [f32; 2], z: f32) -> [[f32; 3]; 4] {
    [[-x, -y, z], [x, -y, z], [x, y, z], [-x, y, z]]
}

fn piles([x, y]: [f32; 2], top: f32) -> Mesh {
    let pile =
        |corner| Mesh::lathe(4, &[[0.11, FOOTING], [0.11, top], [0.0, top]], PILE).moved(corner);
    ring([x, y], 0.0).into_iter().map(pile).collect()
}

fn footing(style: &Style, [x, y]: [f32; 2]) -> Mesh {
    if style.has_stilts {
        return piles([x, y], -0.05);
    }
    Mesh::loft(&[ring([x + 0.2, y + 0.2], FOOTING), ring([x - 0.02, y - 0.02], 0.0)], |_, _| STONE)
}

fn block(
    style: &Style,
    design: Design,
    half @ [x, y]: [f32; 2],
    storeys: u8,
    detail: Detail,
) -> Mesh {
    let (top, timber) = (STOREY * f32::from(storeys), Paint::own(style.timber));
    let is_timbered = style.is_timbered && design != Design::Tower;
    let upper = if is_timbered { timber } else { Paint::OBJECT };
    let per_storey = if detail == Detail::Far { 1 } else { 5 };
    let rings = (0..=storeys * per_storey)
        .map(|it| ring(half, STOREY * f32::from(it) / f32::from(per_storey)));
    let is_boarded = matches!(style.roof, Roof::Pitched { .. }) && !style.is_timbered;
    let mut mesh = Mesh::loft(&Vec::from_iter(rings), |course, side| match course {
        _ if is_timbered && course >= usize::from(per_storey) => {
            Paint::own(weathered(style.timber, course + side))
        }
        _ if is_boarded => Paint::tinted(weathered([255; 3], course + side)),
        // Plaster is stained from the ground up.
        _ => Paint::tinted([255 - (40 >> course.min(7)); 3]),
    });
    mesh = mesh.with(match style.has_stilts {
        true => slab([x + 0.35, y + 0.35], [-0.1, 0.0], PLANKS),
        false => slab([x + 0.03, y + 0.03], [-0.45, 0.0], Paint::tinted([190; 3])),
    });
    let chimney = |z| slab([0.15; 2], [top, top + z], STONE).moved([0.45 * x, 0.4 * y, 0.0]);
    mesh = mesh.with(match style.roof {
        _ if storeys > 2 => {
            let (profile, sides, color) = style.spire;
            let spire = Mesh::lathe(sides, profile, Paint::own(color)).turned(45.0, 0.0, 0.0);
            spire.with(slab([x + 0.1, y + 0.1], [-0.12, 0.0], Paint::OBJECT)).moved([0.0, 0.0, top])
        }
        Roof::Flat { has_dome } => {
            let dome = [[0.9, 0.0], [0.85, 0.4], [0.55, 0.8], [0.0, 1.0]];
            let on_top = match has_dome && design != Design::House {
                true => Mesh::lathe(10, &dome, Paint::OBJECT).smoothed(60.0).scaled([0.75 * x; 3]),
                false => slab([0.45 * x, 0.4 * y], [0.0, 0.75], Paint::OBJECT).moved([
                    0.35 * x,
                    0.45 * y,
                    0.0,
                ]),
            };
            let wall =
                |half, [x, y]: [f32; 2]| slab(half, [0.0, 0.22], Paint::OBJECT).moved([x, y, 0.0]);
            let parapet = [-1.0, 1.0].map(|side| {
                wall([x, 0.08], [0.0, side * (y - 0.08)])
                    .with(wall([0.08, y], [side * (x - 0.08), 0.0]))
            });
            let beam =
                |at: f32| slab([x + 0.25, 0.05], [-0.2, -0.1], timber).moved([0.0, at * y, 0.0]);
            let beams = [-0.75, -0.25, 0.25, 0.75].map(beam).into_iter().filter(|_| !has_dome);
            let terrace = Mesh::face(&ring(half, 0.0), Paint::tinted([205, 192, 176]));
            Mesh::from_iter(parapet.into_iter().chain(beams).chain([terrace, on_top]))
                .moved([0.0, 0.0, top])
        }
        Roof::Pitched { colors, slope, eaves, ridge } => {
            let (rows, columns) = if detail == Detail::Far { (1, 1) } else { (5, 4) };
            let point = |side: usize, row: usize, column: usize| {
                let up = row as f32 / rows as f32;
                let (width, length) =
                    ((x + eaves) * (1.0 - up), (y + eaves) * (1.0 - up * (1.0 - ridge)));
                let corners =
                    ring([width, length], top + 0.06 + slope * (x - width)).map(Vec3::from);
                corners[side].lerp(corners[(side + 1) % 4], column as f32 / columns as f32).into()
            };
            let tiles = (0..4 * rows * columns).map(|it| (it % 4, it / 4 % rows, it / 4 / rows));
            let slopes =
                tiles.filter(|tile| ridge < 1.0 || tile.0 % 2 == 1).map(|(side, row, column)| {
                    let corners = [(0, 0), (0, 1), (1, 1), (1, 0)]
                        .map(|(up, on)| point(side, row + up, column + on));
                    let color =
                        weathered(colors[design as usize % 3], row + row * column + side * column);
                    Mesh::face(&corners, Paint::own(color))
                });
            let gable =
                |y| Mesh::face(&[[-x, y, top], [x, y, top], [0.0, y, top + slope * x]], upper);
            let gabled =
                (ridge == 1.0).then(|| gable(-y).with(gable(y)).with(chimney(slope * x + 0.3)));
            slopes.chain(gabled).collect()
        }
    });
    if detail == Detail::Far {
        return mesh;
    }
    if is_timbered && storeys == 2 {
        let balcony = slab([x, 0.2], [STOREY - 0.05, STOREY + 0.3], PLANKS);
        mesh = mesh.with(balcony.moved([0.0, -y - 0.2, 0.0]));
    }
    for (side, [width, depth]) in (0..4).zip([[x, y], [y, x]].into_iter().cycle()) {
        let pane = |middle: f32, half: f32, [low, high]: [f32; 2], proud: f32, paint| {
            let corners = [[-half, low], [half, low], [half, high], [-half, high]];
            let corners = corners.map(|[along, z]| [middle + along, -depth - proud, z]);
            Mesh::face(&corners, paint).turned(90.0 * f32::from(side), 0.0, 0.0)
        };
        let count = ((2.0 * width * style.windows_per_unit) as u8).max(1);
        // A tower has only its door and its belfry.
        let storeys = (0..storeys).filter(|&it| storeys < 3 || it == storeys - 1 || it + side == 0);
        for (storey, bay) in storeys.flat_map(|storey| (0..count).map(move |bay| (storey, bay))) {
            let middle = width * (f32::from(2 * bay + 1) / f32::from(count) - 1.0);
            let sill = STOREY * f32::from(storey) + 0.42;
            let is_lit = detail == Detail::Lit && (side + storey + bay) % 3 != 0;
            let frame = if is_timbered && storey > 0 { WHITE } else { timber };
            mesh = mesh.with(match (side, storey, bay) {
                (0, 0, 0) => pane(middle, 0.24, [0.0, 0.88], 0.03, timber),
                _ => pane(middle, 0.21, [sill - 0.05, sill + 0.45], 0.02, frame).with(pane(
                    middle,
                    0.15,
                    [sill, sill + 0.4],
                    0.05,
                    if is_lit { LAMPLIT } else { GLASS },
                )),
            });
        }
    }
    mesh
}

/// From the bank outwards, with its origin on the water and a boat alongside.
fn pier() -> Model {
    let board = |number: u8| {
        let paint = if number.is_multiple_of(2) { PLANKS } else { Paint::own([146, 126, 102]) };
        slab([0.7, 0.5], [0.45, 0.58], paint).moved([0.0, 1.0 - f32::from(number), 0.0])
    };
    let trestles = [-2.5, -7.7].map(|y| piles([0.7, 1.3], 0.95).moved([0.0, y, 0.0]));
    Model::mesh(
        (0..11).map(board).chain(trestles).chain([hull().moved([1.7, -7.0, 0.0])]).collect(),
    )
}

fn hull() -> Mesh {
    let section = |(y, half, sheer): (f32, f32, f32)| {
        [
            [-half, y, sheer],
            [half, y, sheer],
            [0.6 * half, 0.85 * y, -0.1],
            [-0.6 * half, 0.85 * y, -0.1],
        ]
    };
    let sections =
        [(-1.9, 0.0, 0.6), (-1.0, 0.5, 0.45), (0.3, 0.62, 0.38), (1.5, 0.5, 0.4), (1.51, 0.0, 0.4)];
    Mesh::loft(&sections.map(section), |_, side| if side == 0 { PILE } else { WHITE })
        .with(slab([0.3, 0.35], [0.3, 0.75], Paint::OBJECT).moved([0.0, 0.2, 0.0]))
}

/// Under sail, with its wake.
pub fn boat() -> Model {
    let sail = |foot: [f32; 2]| {
        Mesh::face(
            &[[0.0, -0.5, 3.9], [0.0, -0.5, 0.8], [foot[0], foot[1], 0.8]],
            WHITE.glowing(0.1),
        )
    };
    let wake = |side: f32| {
        let corners = [[0.3 * side, -1.2, 0.04], [2.0 * side, 7.0, 0.04], [0.3 * side, 1.5, 0.04]];
        Mesh::face(&corners, WHITE.translucent(0.3))
    };
    let mast = Mesh::lathe(4, &[[0.06, 0.3], [0.04, 4.1]], PILE).moved([0.0, -0.5, 0.0]);
    Model::mesh(
        [hull(), mast, sail([0.7, 1.4]), sail([0.25, -1.9]), wake(-1.0), wake(1.0)]
            .into_iter()
            .collect(),
    )
}

pub fn van() -> Model {
    let cab = [ring([0.38, 0.36], 0.5), ring([0.34, 0.26], 0.8)];
    let wheel = |at| slab([0.07, 0.16], [-0.16, 0.16], Paint::own([30; 3])).moved(at);
    let parts = [
        slab([0.4, 0.95], [0.16, 0.5], Paint::OBJECT.glossy(0.3)),
        Mesh::loft(&cab, |_, _| GLASS)
            .with(slab([0.35, 0.27], [0.8, 0.84], Paint::OBJECT))
            .moved([0.0, -0.2, 0.0]),
        slab([0.33, 0.33], [0.5, 0.68], PLANKS).moved([0.0, 0.55, 0.0]),
    ];
    Model::mesh(parts.into_iter().chain(ring([0.37, 0.58], 0.16).map(wheel)).collect())
        .with_shadow()
}

/// The right half of a bird. Turned about, it is the left.
pub fn wing() -> Model {
    let inner = [[0.0, -0.2, 0.0], [0.45, -0.13, 0.12], [0.45, 0.13, 0.12], [0.0, 0.2, 0.0]];
    let outer = [inner[1], [1.0, 0.0, 0.0], inner[2]];
    Model::mesh(
        Mesh::face(&inner, WHITE.glowing(0.15)).with(Mesh::face(&outer, Paint::own([150; 3]))),
    )
}
