//! The stages' fixed-point vectors, against plain twins in float.

use fastrand::Rng;
use glam::{DVec2, DVec3, Vec3};

use crate::{
    Camera, Edge, Effects, Filter, Frame, Renderer, Settings, Sun, Terrain,
    color::rgb,
    fixed_point::Share,
    raster::Raster,
    render::{
        air::Air,
        light::Light,
        sky::ClearSky,
        texture::{Atlas, Phases, Sampler, Spot, TILE_ROWS},
        view::Lens,
    },
    simd::*,
    terrain::Mipmap,
};

/// Long swells of one colour.
fn hills(color: u32) -> Terrain {
    let level = |x: usize| (x as f64 / 1024.0 * std::f64::consts::TAU).sin() * 30_000.0 + 30_000.0;
    let levels: Vec<_> = (0..2048).map(|index| level(index) as u16).collect();
    Terrain::new((1024, 2), &levels, &[color; 2048], Edge::Wrap).unwrap()
}

/// In levels of 256.
fn lane<S: Simd>(shares: Shares<S>, lane: usize) -> f32 {
    f32::from(shares.0.as_slice()[lane]) / 128.0
}

/// White ground outshines black ground by the share of light that the haze lets through.
#[test]
fn haze_lets_through_what_the_air_says() {
    let (width, height) = (640, 480);
    let terrains = [0x000000, 0xffffff].map(hills);
    for (z, pitch_degrees, distance) in
        [(260.0, 0.0, 16_384.0), (1400.0, -30.0, 16_384.0), (300.0, -10.0, 900.0)]
    {
        let camera = Camera { pitch_degrees, ..Camera::level(700.0, 0.0, z, 20.0) };
        let effects = Effects { smooth: true, fog: true, ..Effects::NONE };
        let settings = Settings { effects, distance, ..Settings::scenic() };
        let [black, white] = terrains.each_ref().map(|terrain| {
            let mut frame = Frame::new(width, height).unwrap().with_depths();
            Renderer::default().render(terrain, &camera, &settings, &mut frame).unwrap();
            frame
        });
        let air = Air::new(&terrains[0], &settings, z).unwrap();
        let lens = Lens::new(&camera, &settings, (width, height));
        let depths = black.depths().unwrap().iter().enumerate();
        let ground: Vec<_> = depths.filter(|(_, depth)| depth.is_finite()).collect();
        assert!(ground.len() > width * height / 4);
        for (index, &depth) in ground {
            let pixel = DVec2::new((index % width) as f64, (index / width) as f64) + 0.5;
            let expected = air.clearness(
                lens.ray(pixel).as_vec3() * depth,
                Light::new(&terrains[0], &settings).scattering,
            ) * 255.0;
            let found = rgb(white.pixels()[index]) - rgb(black.pixels()[index]);
            assert!(
                found.abs_diff_eq(expected, 6.0),
                "{found}, not {expected}, at {pixel} from {z}"
            );
        }
    }
}

#[test]
fn the_clear_sky_is_the_lights_at_every_hour() {
    let mut random = Rng::with_seed(1);
    let terrain = hills(0);
    for elevation in (-90..=90).step_by(3) {
        let sun =
            Sun { azimuth_degrees: random.f64() * 360.0, elevation_degrees: elevation.into() };
        let light = Light::new(&Terrain { sun, ..terrain.clone() }, &Settings::scenic());
        let sky = ClearSky::new(&light);
        for number in 0..200 {
            let anywhere = DVec3::from([(); 3].map(|()| random.f64() - 0.5)).as_vec3();
            // Half are near the key light, whose halo is the steepest part.
            let direction = (anywhere + light.towards_key * (number % 2 * 3) as f32).normalize();
            let found = with_widest_simd!(instruction_sets()[0].1, simd => {
                Vec3::from(sky.color(Triple::splat(simd, q3(direction))).0.map(|part| lane(part, 0)))
            });
            let expected = light.clear_sky(direction) * 256.0;
            // The halo's eight squarings multiply the rounding of a direction by 256.
            assert!(
                found.abs_diff_eq(expected, 3.0),
                "{found}, not {expected}: {direction}, {sun:?}"
            );
        }
    }
}

/// The four bytes at a place, which is in 32-bit shares of the raster's sides.
fn plain_sample(raster: &Raster<u32>, edge: Edge, filter: Filter, place: [u32; 2]) -> [f32; 4] {
    let size = DVec2::new(raster.width as f64, raster.height as f64);
    let at = DVec2::from(place.map(f64::from)) / 2_f64.powi(32) * size - 0.5;
    let share = at - at.floor();
    let share = if filter == Filter::Nearest { share.round() } else { share };
    [0, 1, 2, 3].map(|byte| {
        let texel = |east: isize, south: isize| {
            let x = edge.resolve(at.x.floor() as isize + east, raster.width);
            let y = edge.resolve(at.y.floor() as isize + south, raster.height);
            f64::from(raster.row(y)[x].to_le_bytes()[byte])
        };
        let across = |south| texel(0, south) * (1.0 - share.x) + texel(1, south) * share.x;
        (across(0) * (1.0 - share.y) + across(1) * share.y) as f32
    })
}

/// Reads a tile at random places. Returns each place, and the bytes that were read there.
#[inline(always)]
fn sample_tile<S: Simd>(simd: S, atlas: &Atlas, random: &mut Rng) -> Vec<([u32; 2], [f32; 4])> {
    let len = Shares::<S>::LEN;
    let places: Vec<_> = (0..TILE_ROWS * len).map(|_| [random.u32(..), random.u32(..)]).collect();
    let zero = Share::ZERO.lanes(simd);
    let mut texels = [[zero; 4]; TILE_ROWS];
    Sampler::new(simd).read(atlas, &mut texels, |row| {
        let bits = |axis: usize, shift: u32| {
            S::u16s::from_fn(simd, |lane| (places[row * len + lane][axis] >> shift) as u16)
        };
        let place = [0, 1].map(|axis| Phases { high: bits(axis, 16), low: bits(axis, 0) });
        Spot { place, footprint: zero, page: zero.0 }
    });
    let bytes = |index: usize| texels[index / len].map(|byte| lane(byte, index % len) + 128.0);
    places.iter().enumerate().map(|(index, &place)| (place, bytes(index))).collect()
}

#[test]
fn the_sampler_is_a_plain_filter_across_ribbons_and_edges() {
    let mut random = Rng::with_seed(2);
    for (width, height) in [(2, 2), (37, 5), (256, 256), (3, 700), (16_384, 2)] {
        let raster = Raster::from_fn(width, height, |_, _| random.u32(..));
        for edge in [Edge::Wrap, Edge::Mirror] {
            let mipmap = Mipmap::new(raster.clone(), edge);
            for filter in [Filter::Nearest, Filter::Bilinear] {
                let atlas = Atlas::new(&mipmap, filter);
                for (name, instructions) in instruction_sets() {
                    let read = with_widest_simd!(instructions, simd => sample_tile(simd, &atlas, &mut random));
                    for (place, found) in read {
                        let expected = plain_sample(&raster, edge, filter, place);
                        assert!(
                            found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1.1),
                            "{found:?}, not {expected:?}: {name}, {width}x{height}, {edge:?}, {filter:?}"
                        );
                    }
                }
            }
        }
    }
}
