//! Grows the plants and the boulders, leaf by leaf. Each is one unit high.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

use super::{
    Page,
    catalogue::*,
    impostor::{self, Dab},
};
use crate::{interpolate::mix, noise::hash};

/// The turn between neighbours in a spiral that never lines up.
const GOLDEN_TURNS: f32 = 0.381_966;
const ROOT: Vec3 = vec3(0.0, 0.0, -ROOT_DEPTH);

/// A model as it grows.
struct Plant {
    dabs: Vec<Dab>,
    seed: u32,
}

pub fn sprites() -> Vec<Page> {
    type Grower = fn(&mut Plant);
    let growers: [(Species, Grower); 8] = [
        (CONIFER, conifer),
        (BROADLEAF, broadleaf),
        (PALM, palm),
        (CACTUS, cactus),
        (BOULDER, boulder),
        (JUNGLE_TREE, jungle_tree),
        (FERN, fern),
        (TUFT, tuft),
    ];
    let mut pages = Vec::new();
    for (species, grow) in growers {
        assert_eq!(pages.len(), species.first_page);
        let [first, second] = [1, 2].map(|variant| {
            let mut plant = Plant { dabs: Vec::new(), seed: variant };
            grow(&mut plant);
            plant.dabs
        });
        let views: [Page; SPECIES_PAGES] = [
            impostor::from_the_side(&first, species),
            impostor::from_the_side(&second, species),
            impostor::from_above(&first, species),
        ];
        pages.extend(views);
    }
    pages
}

/// The level unit vector a fraction of the way round.
fn around(turns: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(turns * TAU);
    vec3(cos, sin, 0.0)
}

/// One of `count` directions that are spread evenly over a sphere, from the top down.
fn spread(number: usize, count: usize) -> Vec3 {
    let up = 1.0 - 2.0 * (number as f32 + 0.5) / count as f32;
    around(number as f32 * GOLDEN_TURNS) * (1.0 - up * up).sqrt() + Vec3::Z * up
}

/// A curve from one point to another, which leans towards a third.
fn bend(from: Vec3, towards: Vec3, to: Vec3) -> impl Fn(f32) -> Vec3 {
    move |fraction| from.lerp(towards, fraction).lerp(towards.lerp(to, fraction), fraction)
}

impl Plant {
    fn between(&mut self, least: f32, most: f32) -> f32 {
        self.seed = hash(self.seed, 1, 1);
        mix(least, most, (self.seed >> 8) as f32 / (1 << 24) as f32)
    }

    fn jitter(&mut self, reach: f32) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.between(-reach, reach)))
    }

    /// A row of dabs: a needle, a leaf or a leaflet.
    fn stroke(&mut self, first: Dab, way: Vec3) {
        let count = (way.length() / first.radius) as usize + 2;
        for fraction in (0..count).map(|step| step as f32 / count as f32) {
            let radius = first.radius * (1.0 - 0.6 * fraction);
            self.dabs.push(Dab { centre: first.centre + way * fraction, radius, ..first });
        }
    }

    /// Roots that spread from the foot of a trunk, and hide where it meets the ground.
    fn roots(&mut self, radius: f32) {
        for root in 0..7 {
            let tip = around(root as f32 * GOLDEN_TURNS) * radius * self.between(0.6, 1.0);
            let path =
                bend(Vec3::Z * 0.03, tip * 0.3 + ROOT * 0.4, tip + ROOT * self.between(0.4, 0.8));
            self.limb(path, |fraction| mix(0.014, 0.003, fraction), |_, _| -0.5);
        }
    }

    /// A leaf that arches out from a foot, darkest there. `leaflets` of them lie along each side of
    /// its rib, and close up into one blade if they are many.
    fn frond(&mut self, foot: Vec3, reach: Vec3, width: f32, leaflets: usize, brightness: f32) {
        let (length, out) = (reach.length(), reach.with_z(0.0).normalize());
        let path = bend(foot, foot + reach * 0.4 + Vec3::Z * 0.6 * length, foot + reach);
        let radius = (0.011 * length).max(0.003);
        for along in (0..leaflets).map(|step| step as f32 / leaflets as f32) {
            let way = path(along + 1.0 / leaflets as f32) - path(along);
            let normal = out.cross(Vec3::Z).cross(way).normalize() + Vec3::Z * 0.6;
            let brightness = brightness * mix(0.2, 1.0, along.sqrt());
            let rib = Dab { centre: path(along), radius, normal, brightness };
            self.stroke(rib, way);
            let width = 2.0 * width * ((along - 0.2).max(0.0) * (1.0 - along)).sqrt();
            for side in [1.0, -1.0].map(|sign| out.cross(Vec3::Z) * sign) {
                let leaflet = side + way.normalize() * 0.5 - Vec3::Z * 0.45 + self.jitter(0.08);
                let brightness = brightness * self.between(0.75, 1.0);
                let first =
                    Dab { normal: normal + side * 0.7, brightness, radius: 1.3 * radius, ..rib };
                self.stroke(first, leaflet * width);
            }
        }
    }

    /// A ring of fronds, the younger ones upright. Its leaves are whole if they are `broad`.
    fn rosette(&mut self, foot: Vec3, height: f32, fronds: usize, broad: bool, brightness: f32) {
        for frond in 0..fronds {
            let age = frond as f32 / fronds as f32;
            let out = around(frond as f32 * GOLDEN_TURNS + self.between(0.0, 0.1));
            let reach = (out * mix(0.25, 0.9, age.sqrt()) + Vec3::Z * mix(0.9, 0.05, age))
                * (height * self.between(0.75, 1.0));
            let (width, leaflets) = if broad { (0.15, 70) } else { (0.17, 20) };
            let brightness = brightness * mix(1.0, 0.65, age) * self.between(0.8, 1.1);
            self.frond(foot, reach, width * height, leaflets, brightness);
        }
    }

    /// A cushion of leaves, bright on top and dark underneath, and ragged all round.
    fn cushion(&mut self, middle: Vec3, radius: f32, brightness: f32) {
        for _ in 0..(radius * radius * 50_000.0) as usize {
            let within = self.jitter(1.0).normalize() * self.between(0.3, 1.0).sqrt();
            let within = within * (1.0 + 0.4 * libm::powf(self.between(0.0, 1.0), 5.0));
            let depth = if within.z > 0.0 { 0.7 } else { 0.55 };
            let centre = middle + within * vec3(1.0, 1.0, depth) * radius;
            let normal = within + Vec3::Z * 0.3 + self.jitter(0.45);
            let brightness =
                brightness * (0.55 + 0.45 * within.z).max(0.2) * self.between(0.7, 1.3);
            let way = self.jitter(0.012);
            self.stroke(Dab { centre, radius: 0.005, normal, brightness }, way);
        }
    }

    /// A round limb. `radius` and `brightness` go by the fractions of the way along it and round it.
    fn limb(
        &mut self,
        path: impl Fn(f32) -> Vec3,
        radius: impl Fn(f32) -> f32,
        brightness: impl Fn(f32, f32) -> f32,
    ) {
        const GRAIN: f32 = 0.003;
        let rings = (1.5 * path(0.0).distance(path(1.0)) / GRAIN) as usize;
        for along in (0..=rings).map(|ring| ring as f32 / rings as f32) {
            let axis = (path(along + 0.01) - path(along)).normalize();
            let side = axis.cross(Vec3::Y).normalize();
            let count = (TAU * radius(along) / GRAIN) as usize + 3;
            for round in (0..count).map(|step| step as f32 / count as f32) {
                let turned = around(round);
                let normal = side * turned.x + axis.cross(side) * turned.y;
                let brightness = brightness(along, round) * self.between(0.85, 1.1);
                self.dabs.push(Dab {
                    centre: path(along) + normal * radius(along),
                    radius: GRAIN,
                    normal,
                    brightness,
                });
            }
        }
    }
}

/// Bark that darkens up to a fraction of the way along a limb, where the shade of the leaves takes
/// over.
fn bark_until(end: f32) -> impl Fn(f32, f32) -> f32 {
    move |along, _| {
        if along < end + ROOT_DEPTH { mix(-0.6, -0.3, along / (end + ROOT_DEPTH)) } else { 0.14 }
    }
}

fn conifer(plant: &mut Plant) {
    let crown_base = plant.between(0.06, 0.16);
    plant.limb(
        |fraction| ROOT.lerp(Vec3::Z * 0.97, fraction),
        |fraction| mix(0.02, 0.002, fraction),
        bark_until(crown_base - 0.02),
    );
    plant.roots(0.055);
    const BOUGHS: usize = 168;
    for bough in 0..BOUGHS {
        // Boughs come in whorls, with gaps between.
        let height = (bough / 8 * 8) as f32 / BOUGHS as f32 + plant.between(0.0, 0.025);
        let out = around(bough as f32 * GOLDEN_TURNS + plant.between(0.0, 0.1));
        let length = (0.225 * (1.0 - height) + 0.006) * plant.between(0.68, 1.05);
        let foot = Vec3::Z * mix(crown_base + 0.05, 0.985, height);
        let droop = mix(-0.6, -0.1, height) * length;
        let path = bend(
            foot,
            foot + out * length * 0.6 + Vec3::Z * droop,
            foot + out * length + Vec3::Z * droop * 0.85,
        );
        let vigour = plant.between(0.8, 1.1);
        for _ in 0..(length * 1500.0) as usize {
            let along = plant.between(0.0, 1.0).sqrt();
            let aside = plant.between(-1.0, 1.0);
            let side = out.cross(Vec3::Z) * aside;
            let hang = plant.between(0.0, 1.0);
            let centre = path(along)
                + (side * 0.42 - Vec3::Z * 0.2 * hang * hang) * length * (1.08 - along * along);
            let normal = out + side * 0.4 + Vec3::Z * mix(0.9, -0.3, hang) + plant.jitter(0.35);
            let brightness = mix(0.25, 0.85, along * along)
                * mix(1.0, 0.6, hang)
                * vigour
                * mix(0.85, 1.1, height);
            let way = (out + side - Vec3::Z * 0.7 + plant.jitter(0.6)) * 0.011;
            plant.stroke(Dab { centre, radius: 0.003, normal, brightness }, way);
        }
    }
}

fn broadleaf(plant: &mut Plant) {
    // The second variant is gaunter, with gaps between its boughs.
    let is_gaunt = plant.seed == 2;
    let middle = Vec3::Z * BROADLEAF.crown_height;
    let lean = vec3(plant.between(-0.07, 0.07), 0.0, 0.0);
    let trunk = bend(ROOT, Vec3::Z * 0.25 + lean, middle + Vec3::Z * 0.1);
    plant.limb(
        &trunk,
        |fraction| mix(0.026, 0.008, fraction) + 0.02 * libm::powf(1.0 - fraction, 16.0),
        bark_until(0.42),
    );
    plant.roots(0.07);
    let (clumps, reach) =
        if is_gaunt { (32, vec3(0.27, 0.27, 0.34)) } else { (48, vec3(0.33, 0.31, 0.29)) };
    // The crown is open underneath.
    for clump in 0..clumps * 15 / 16 {
        let out = spread(clump, clumps) + plant.jitter(0.2);
        let centre = middle
            + (out * reach * plant.between(0.55, 1.0))
                .min(Vec3::splat(0.33))
                .with_z(out.z.min(0.95) * reach.z * 0.9);
        if clump % 3 == 0 {
            let fork = trunk((0.62 + 0.35 * out.z).max(0.38));
            let path = bend(fork, fork.lerp(centre, 0.6) - Vec3::Z * 0.03, centre);
            plant.limb(
                path,
                |fraction| mix(0.008, 0.003, fraction),
                |_, _| if out.z < -0.4 { -0.4 } else { 0.16 },
            );
        }
        let size = plant.between(0.055, 0.115);
        let vigour = plant.between(0.82, 1.12);
        for _ in 0..(size * size * 55_000.0) as usize {
            let within = plant.jitter(1.0).normalize() * plant.between(0.1, 1.15).sqrt();
            let centre = centre + within * vec3(size, size, 0.7 * size);
            let outwards = (centre - middle) / reach;
            let normal = within * 0.7 + outwards * 0.7 + plant.jitter(0.45);
            let exposure =
                0.2 + 0.3 * outwards.length_squared().min(1.3) + 0.2 * within.z + 0.12 * outwards.z;
            let brightness = exposure.max(0.12) * vigour * plant.between(0.8, 1.25);
            let way = plant.jitter(0.013);
            plant.stroke(Dab { centre, radius: 0.0052, normal, brightness }, way);
        }
    }
}

fn palm(plant: &mut Plant) {
    let crown = Vec3::Z * PALM.crown_height;
    let bow = vec3(plant.between(0.06, 0.2), 0.0, 0.35);
    let rings =
        |along: f32, _| if ((along * 60.0) as u32).is_multiple_of(2) { -1.0 } else { -0.75 };
    plant.limb(bend(ROOT, bow, crown), |fraction| mix(0.024, 0.013, fraction.sqrt()), rings);
    for side in [-1.0, 1.0] {
        let height = plant.between(0.14, 0.26);
        plant.rosette(ROOT + Vec3::X * side * 0.8 * height, height, 14, side > 0.0, 0.7);
    }
    const FRONDS: usize = 22;
    for frond in 0..FRONDS {
        let age = frond as f32 / FRONDS as f32;
        let out = around(frond as f32 * GOLDEN_TURNS + plant.between(0.0, 0.05));
        let length = mix(0.24, 0.42, (3.0 * age).min(1.0)) * plant.between(0.85, 1.0);
        let tip = crown + out * length + Vec3::Z * mix(0.15, -0.27, age);
        let path = bend(crown, crown + out * length * 0.5 + Vec3::Z * mix(0.24, 0.02, age), tip);
        for along in (3..46).map(|step| step as f32 / 46.0) {
            let brightness = mix(0.95, 0.5, age) * mix(0.55, 1.1, along);
            let rib =
                Dab { centre: path(along), radius: 0.004, normal: Vec3::Z + out * 0.5, brightness };
            plant.stroke(rib, path(along + 0.025) - rib.centre);
            for side in [1.0, -1.0].map(|sign| out.cross(Vec3::Z) * sign) {
                let width = 0.25 * (along * (1.0 - along)).sqrt() * 0.55 + 0.012;
                let way = (side * 0.75 + out * 0.4 - Vec3::Z * 0.65 + plant.jitter(0.14)) * width;
                let brightness = brightness * plant.between(0.7, 1.0);
                plant.stroke(
                    Dab { normal: rib.normal + side * 0.8, brightness, radius: 0.0036, ..rib },
                    way,
                );
            }
        }
    }
}

/// A whole piece of rain forest: an umbrella of a crown, hung with vines, over lower storeys.
fn jungle_tree(plant: &mut Plant) {
    // The second variant is smothered in creepers from the ground up.
    let is_smothered = plant.seed == 2;
    let lean = vec3(plant.between(-0.08, 0.08), 0.0, 0.0);
    let trunk = bend(ROOT, Vec3::Z * 0.3 + lean, Vec3::Z * 0.74);
    let buttressed =
        |fraction: f32| mix(0.02, 0.011, fraction) + 0.035 * libm::powf(1.0 - fraction, 12.0);
    plant.limb(&trunk, buttressed, bark_until(0.75));
    const CUSHIONS: usize = 34;
    for cushion in 0..CUSHIONS {
        let out = ((cushion as f32 + 0.5) / CUSHIONS as f32).sqrt();
        let droop = if is_smothered { 0.36 } else { 0.2 };
        let middle = around(cushion as f32 * GOLDEN_TURNS) * (0.39 * out)
            + Vec3::Z * (0.86 - droop * out * out)
            + plant.jitter(0.04);
        let (radius, brightness) = (plant.between(0.07, 0.125), plant.between(0.6, 0.9));
        plant.cushion(middle, radius, brightness);
        if cushion % 4 == 1 {
            let fork = trunk(plant.between(0.6, 0.85));
            let bough = bend(fork, fork.lerp(middle, 0.6) - Vec3::Z * 0.04, middle);
            plant.limb(bough, |fraction| mix(0.008, 0.004, fraction), |_, _| 0.14);
        }
        let hang = plant.between(-0.2, 0.9) * middle.z;
        for drop in (0..(hang * 90.0) as usize).map(|leaf| leaf as f32 / 90.0) {
            let centre = middle - Vec3::Z * drop + plant.jitter(0.004);
            let (normal, way) = (plant.jitter(1.0) + Vec3::Y, plant.jitter(0.012));
            let brightness = plant.between(0.18, 0.45);
            plant.stroke(Dab { centre, radius: 0.0045, normal, brightness }, way);
        }
    }
    for sapling in 0..if is_smothered { 22 } else { 10 } {
        let height = plant.between(0.04, if is_smothered { 0.5 } else { 0.3 });
        let out = around(sapling as f32 * GOLDEN_TURNS) * plant.between(0.08, 0.36 - 0.3 * height);
        let (radius, brightness) = (plant.between(0.07, 0.12), plant.between(0.35, 0.6));
        plant.cushion(out + Vec3::Z * height, radius, brightness);
    }
    for fern in 0..7 {
        let foot =
            around(fern as f32 * GOLDEN_TURNS + 0.2) * plant.between(0.18, 0.32) + ROOT * 0.7;
        let (height, brightness) = (plant.between(0.16, 0.25), plant.between(0.6, 0.9));
        plant.rosette(foot, height, 12, fern % 2 == 0, brightness);
    }
}

/// The second variant has whole leaves, as a banana does.
fn fern(plant: &mut Plant) {
    let broad = plant.seed == 2;
    plant.rosette(ROOT, 0.98, if broad { 19 } else { 26 }, broad, 0.9);
}

/// The second variant has gone to seed.
fn tuft(plant: &mut Plant) {
    let stalks = if plant.seed == 2 { 12 } else { 0 };
    for blade in 0..110 {
        let is_stalk = blade < stalks;
        let out = around(plant.between(0.0, 1.0));
        let splay = plant.between(0.0, if is_stalk { 0.4 } else { 1.0 });
        // Blades start at many heights, or the foot of the picture would be a straight line.
        let foot =
            out * (0.3 * splay) + plant.jitter(0.1).with_z(plant.between(0.0, 0.16) - ROOT_DEPTH);
        let length = if is_stalk { plant.between(0.7, 0.9) } else { plant.between(0.3, 0.85) };
        let tip = foot
            + (out * 0.45 * splay + Vec3::Z * (1.0 - 0.5 * splay)) * length
            + plant.jitter(0.08).with_z(0.0);
        let path = bend(foot, foot.with_z(0.8 * tip.z), tip);
        let (vigour, twist) = (plant.between(0.6, 1.0), plant.jitter(0.5));
        for along in (0..120).map(|step| step as f32 / 120.0) {
            let (radius, brightness) = match is_stalk {
                true if along > 0.82 => (plant.between(0.003, 0.013), 1.0),
                true => (0.004, 0.9),
                false => {
                    let taper = mix(0.012, 0.003, along * along) * (0.3 + 6.0 * along).min(1.0);
                    (taper, vigour * mix(0.42, 1.0, along))
                }
            };
            let normal = Vec3::Z + out * 0.7 + twist;
            plant.dabs.push(Dab { centre: path(along), radius, normal, brightness });
        }
    }
}

fn cactus(plant: &mut Plant) {
    let ribbed = |along: f32, round: f32| mix(0.6, 0.8, along) + 0.2 * around(round * 13.0).x;
    let rounded = |radius: f32, cap: f32| {
        move |fraction: f32| {
            let into_cap = ((fraction - 1.0) / cap + 1.0).max(0.0);
            radius * (1.0 - into_cap * into_cap).max(0.0).sqrt()
        }
    };
    plant.limb(|fraction| ROOT.lerp(Vec3::Z * 0.98, fraction), rounded(0.052, 0.06), ribbed);
    for arm in 0..3 {
        let out = around(arm as f32 * 0.44 + plant.between(-0.04, 0.04));
        let elbow = Vec3::Z * plant.between(0.28, 0.5) + out * plant.between(0.15, 0.2);
        let hand = elbow + Vec3::Z * plant.between(0.2, 0.42);
        plant.limb(
            bend(Vec3::Z * elbow.z, elbow + out * 0.03 - Vec3::Z * 0.06, hand),
            rounded(0.038, 0.06),
            ribbed,
        );
    }
}

/// A leaning block with a chip at its foot. The second variant is a slab that has split.
fn boulder(plant: &mut Plant) {
    let stones = match plant.seed {
        1 => [
            (vec3(-0.12, 0.0, 0.3), vec3(0.72, 0.7, 0.66), 0.25),
            (vec3(0.58, 0.35, 0.12), vec3(0.3, 0.3, 0.22), -0.2),
            (vec3(-0.5, 0.65, 0.05), vec3(0.17, 0.17, 0.12), 0.0),
        ],
        _ => [
            (vec3(0.22, 0.0, 0.24), vec3(0.68, 0.6, 0.42), -0.35),
            (vec3(-0.5, 0.2, 0.17), vec3(0.4, 0.4, 0.33), 0.3),
            (vec3(-0.05, 0.7, 0.04), vec3(0.2, 0.2, 0.11), 0.1),
        ],
    };
    for (middle, radii, tilt) in stones {
        stone(plant, middle, radii, tilt);
    }
}

/// A lump with slices cut off it, which rises by `tilt` for each unit east.
fn stone(plant: &mut Plant, middle: Vec3, radii: Vec3, tilt: f32) {
    const CUTS: usize = 15;
    let cuts: Vec<_> = (0..CUTS)
        .map(|cut| {
            let normal = (spread(cut, CUTS) + plant.jitter(0.4)).normalize();
            (normal, plant.between(0.66, 0.86), plant.between(0.68, 0.9))
        })
        .collect();
    let points = (150_000.0 * radii.x * radii.y) as usize;
    for direction in (0..points).map(|point| spread(point, points)) {
        let reach =
            |&(normal, distance, _): &(Vec3, f32, f32)| distance / normal.dot(direction).max(0.01);
        let cut = cuts.iter().min_by(|a, b| reach(a).total_cmp(&reach(b))).expect("there are cuts");
        let out = direction * reach(cut).min(1.0) * radii;
        let centre = middle + out + Vec3::Z * tilt * out.x;
        // Its foot curves away to either side. A straight one would seem to hover.
        let over_foot = centre.z + ROOT_DEPTH - 0.02 - 0.2 * centre.x * centre.x;
        let brightness =
            cut.2 * plant.between(0.8, 1.15) * mix(0.55, 1.0, (5.0 * over_foot).min(1.0));
        let normal = (cut.0 / radii).normalize() + direction * 0.2 + plant.jitter(0.22);
        if over_foot > 0.0 {
            plant.dabs.push(Dab { centre, radius: 0.011, normal, brightness });
        }
    }
}
