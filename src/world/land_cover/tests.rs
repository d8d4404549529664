//! Light falls the right way, and any map can be painted.

use glam::ivec2;

use super::*;
use crate::{
    Biome, Edge, Sun, World,
    color::{Texel, unpack},
    terrain::Altitudes,
    world::plan::Water,
};

/// 257 levels are a texel high.
fn world(levels: Raster<u16>, edge: Edge, azimuth_degrees: f64, elevation_degrees: f64) -> World {
    let plan = Plan {
        altitudes: Altitudes { base: 0.0, units_per_level: 1.0 / 257.0 },
        sun: Sun { azimuth_degrees, elevation_degrees },
        ..Plan::plain(levels.size(), edge)
    };
    World::build(levels, plan, &|_| ())
}

fn sunlight(world: &World, x: i32, y: i32) -> u8 {
    world.land_cover.shadows.as_ref().unwrap().sunlight_at(ivec2(x, y))
}

/// A plain of 64 × 48 texels with a tower, 7 texels wide and 16 tall. One corner is a level higher,
/// so that the tower is no step to be smoothed.
fn tower_at(east: usize, south: usize) -> Raster<u16> {
    let inside = |x: usize, y: usize| x.abs_diff(east) <= 3 && y.abs_diff(south) <= 3;
    Raster::from_fn(64, 48, |x, y| if inside(x, y) { 16 * 257 } else { u16::from(x + y == 0) })
}

fn brightness(texel: Texel) -> u32 {
    unpack(texel).into_iter().map(u32::from).sum()
}

#[test]
fn shadows_fall_away_from_the_sun() {
    for azimuth in (0..360).step_by(15) {
        let world = world(tower_at(32, 24), Edge::Wrap, azimuth.into(), 45.0);
        let sunwards = |texels: f64| {
            let offset = (world.terrain.sun.direction().truncate().normalize() * texels).round();
            sunlight(&world, 32 + offset.x as i32, 24 + offset.y as i32)
        };
        assert_eq!([sunwards(9.0), sunwards(-9.0), sunwards(-23.0)], [255, 0, 255], "{azimuth}");
    }
}

#[test]
fn shadows_cross_a_wrapped_edge() {
    for azimuth in (10..360).step_by(40) {
        let [at_edge, inside] = [(58, 4), (32, 24)]
            .map(|(east, south)| world(tower_at(east, south), Edge::Wrap, azimuth.into(), 30.0));
        for texel in Rect::whole([64, 48]).texels() {
            let moved = sunlight(&at_edge, texel.x + 26, texel.y - 20);
            assert!(moved.abs_diff(sunlight(&inside, texel.x, texel.y)) < 3, "{azimuth}");
        }
    }
}

#[test]
fn shade_is_darker_but_never_black() {
    let [lit, shaded] = [90.0, 270.0].map(|azimuth| {
        let world = world(tower_at(32, 24), Edge::Wrap, azimuth, 30.0);
        brightness(world.terrain.colors.grid(0).texel(ivec2(44, 24)))
    });
    assert!(lit / 2 < shaded && shaded < lit * 9 / 10, "{shaded} against {lit}");
}

#[test]
fn any_size_relief_and_sun_can_be_painted() {
    let mut random = fastrand::Rng::with_seed(1);
    for (width, height) in [(2, 2), (3, 2), (2, 301), (67, 19)] {
        for highest in [0, 3, u16::MAX] {
            let levels = Raster::from_fn(width, height, |_, _| random.u16(..=highest));
            let units_per_level = random.choice([1e-7, 0.004, 10.0]).unwrap();
            let plan = Plan {
                altitudes: Altitudes { base: 0.0, units_per_level },
                water: random
                    .choice([Water::None, Water::Level(1), Water::Level(u16::MAX)])
                    .unwrap(),
                country: random.choice(Biome::ALL).unwrap().into(),
                sun: Sun {
                    azimuth_degrees: 360.0 * random.f64(),
                    elevation_degrees: random.choice([1.0, 26.0, 90.0]).unwrap(),
                },
                has_plants: true,
                ..Plan::plain([width, height], random.choice([Edge::Wrap, Edge::Mirror]).unwrap())
            };
            let colors = World::build(levels, plan, &|_| ()).terrain.colors.grid(0).to_raster();
            assert_eq!(colors.size(), [width, height]);
            assert!(colors.values.iter().all(|&texel| brightness(texel) > 20));
        }
    }
}

#[test]
fn eight_bit_steps_are_smoothed_and_finer_heights_are_not() {
    let relief = |levels| world(levels, Edge::Mirror, 0.0, 45.0).land_cover.relief;
    let stairs = relief(Raster::from_fn(40, 4, |x, _| (x / 4) as u16 * 257));
    let rises = stairs.cells.row(0)[4..36].windows(2).map(|pair| pair[1].level - pair[0].level);
    assert!(rises.into_iter().all(|rise| (40..90).contains(&rise)));
    assert!(relief(Raster::from_fn(300, 2, |x, _| x as u16)).half_step.is_none());
}
