//! The pictures of smoke, fire, lamps and grime.

use glam::DVec2;
use voxelspace::{Model, Paint, Texture};

use super::{
    colors::{self, Color},
    smoothstep,
};

use crate::game::random::Random;

const SIDE: usize = 64;

pub fn smoke() -> Model {
    let billows = billows();
    picture(SIDE, Paint::OBJECT, |at| {
        let billow = billows(at);
        let thickness = 1.0 - at.length() - 0.3 * (1.0 - billow);
        ([(150.0 + 105.0 * billow) as u8; 3], smoothstep(0.0, 0.5, thickness))
    })
}

/// A low, torn bank of dust or spray.
pub fn mist() -> Model {
    let billows = billows();
    picture(SIDE * 3 / 8, Paint::OBJECT.glowing(0.18), |at| {
        let wisp = 1.0 - billows(at * DVec2::new(0.7, 0.8));
        ([255; 3], smoothstep(1.0, 0.0, at.length()) * (0.6 + 0.4 * smoothstep(0.0, 0.5, wisp)))
    })
}

pub fn fire() -> Model {
    const HEATS: [Color; 5] =
        [[120, 28, 12], [228, 70, 20], [255, 150, 32], [255, 214, 84], [255, 252, 224]];
    let billows = billows();
    picture(SIDE, Paint::OBJECT.glowing(1.0), |at| {
        let billow = billows(at);
        let thickness = 1.0 - at.length() - 0.35 * (1.0 - billow);
        let heat = (3.2 * thickness + 2.6 * billow - 0.2).clamp(0.0, 3.999);
        let color = colors::mix(HEATS[heat as usize], HEATS[heat as usize + 1], heat.fract());
        (color, smoothstep(0.0, 0.2, thickness))
    })
}

/// A solid core in a halo.
pub fn glow() -> Model {
    picture(SIDE, Paint::OBJECT.glowing(1.0), |at| {
        let halo = smoothstep(1.0, 0.2, at.length());
        ([255; 3], halo * halo)
    })
}

/// Blotches of dirt, and streaks where rain has run.
pub fn grime() -> Texture {
    let (billows, mut random) = (billows(), Random::default());
    let streaks = [(); SIDE].map(|()| random.roll());
    let texel = |index: usize| {
        let at = DVec2::new((index % SIDE) as f64, (index / SIDE) as f64) * 2.0 / SIDE as f64 - 1.0;
        let blotch = billows(at) + 0.13 * streaks[index % SIDE] + 0.1 * random.roll();
        let [red, green, blue] =
            colors::mix([255; 3], [150, 140, 120], smoothstep(0.5, -0.1, blotch));
        [red, green, blue, 255]
    };
    Texture::new((SIDE, SIDE), &Vec::from_iter((0..SIDE * SIDE).map(texel)))
        .expect("the picture has the size that is given")
}

/// `texel` gives the colour and the opacity of points from −1 to 1.
fn picture(rows: usize, paint: Paint, texel: impl Fn(DVec2) -> (Color, f64)) -> Model {
    let rgba = |index: usize| {
        let place = DVec2::new((index % SIDE) as f64, (index / SIDE) as f64);
        let ([red, green, blue], opacity) =
            texel(place / DVec2::new((SIDE - 1) as f64, (rows - 1) as f64) * 2.0 - 1.0);
        [red, green, blue, (255.0 * opacity) as u8]
    };
    Model::sprite((SIDE, rows), &Vec::from_iter((0..SIDE * rows).map(rgba)), paint)
        .expect("the picture has the size that is given")
}

/// Small lumps on large ones: 1 on their tops, and 0 in the creases.
fn billows() -> impl Fn(DVec2) -> f64 {
    let mut random = Random::default();
    let layers = [(22, 0.65), (90, 0.35)].map(|(count, weight)| {
        (Vec::from_iter((0..count).map(|_| DVec2::new(random.roll(), random.roll()))), weight)
    });
    move |at| {
        let lump = |(tops, weight): &(Vec<DVec2>, f64)| {
            let nearest = tops.iter().map(|top| top.distance_squared(at)).fold(4.0, f64::min);
            weight * (1.0 - 0.42 * nearest * tops.len() as f64).max(0.0)
        };
        layers.iter().map(lump).sum()
    }
}
