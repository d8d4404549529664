//! The stages' fixed-point vectors, against plain references in float.

use fastrand::Rng;
use glam::{DVec2, DVec3, Vec3};

use crate::{
    Camera, Edge, Effects, Filter, Frame, Object, Renderer, Settings, Shape, Sun, Terrain,
    color::rgb,
    fixed_point::Q15,
    raster::Raster,
    render::{
        air::Air,
        lamps::{self, Lamps},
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
fn lane<S: Simd>(fractions: Q15s<S>, lane: usize) -> f32 {
    f32::from(fractions.0.as_slice()[lane]) / 128.0
}

/// White ground outshines black ground by the fraction of light that the haze lets through.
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
            let found = with_widest_simd!(best_instructions().unwrap(), simd => {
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

/// The four bytes at a place, which is in 32-bit fractions of the raster's sides.
fn plain_sample(raster: &Raster<u32>, edge: Edge, filter: Filter, place: [u32; 2]) -> [f32; 4] {
    let size = DVec2::new(raster.width as f64, raster.height as f64);
    let at = DVec2::from(place.map(f64::from)) / 2_f64.powi(32) * size - 0.5;
    let fraction = at - at.floor();
    let fraction = if filter == Filter::Nearest { fraction.round() } else { fraction };
    [0, 1, 2, 3].map(|byte| {
        let texel = |east: isize, south: isize| {
            let x = edge.resolve(at.x.floor() as isize + east, raster.width);
            let y = edge.resolve(at.y.floor() as isize + south, raster.height);
            f64::from(raster.row(y)[x].to_le_bytes()[byte])
        };
        let across = |south| texel(0, south) * (1.0 - fraction.x) + texel(1, south) * fraction.x;
        (across(0) * (1.0 - fraction.y) + across(1) * fraction.y) as f32
    })
}

/// Reads a tile at random places. Returns each place, and the bytes that were read there.
#[inline(always)]
fn sample_tile<S: Simd>(simd: S, atlas: &Atlas, random: &mut Rng) -> Vec<([u32; 2], [f32; 4])> {
    let len = Q15s::<S>::LEN;
    let places: Vec<_> = (0..TILE_ROWS * len).map(|_| [random.u32(..), random.u32(..)]).collect();
    let zero = Q15::ZERO.lanes(simd);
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

/// The most that a tile read differs from a read of every row, in levels of 256, in the columns that
/// move a tenth of a texel from row to row, and in those between them, which move two texels.
#[inline(always)]
fn blending_errors<S: Simd>(simd: S, atlas: &Atlas) -> [f32; 2] {
    let zero = Q15::ZERO.lanes(simd);
    let spot = |row: usize| {
        let across = S::u16s::from_fn(simd, |lane| 1777 * lane as u16);
        let down = S::u16s::from_fn(simd, |lane| (900 + row * [102, 2048][lane % 2]) as u16);
        Spot { place: [across, down].map(Phases::coarse), footprint: zero, page: zero.0 }
    };
    let [mut whole, mut blended] = [[[zero; 4]; TILE_ROWS]; 2];
    Sampler::new(simd).read(atlas, &mut whole, spot);
    Sampler::new(simd).read_tile(atlas, &mut blended, spot);
    let mut errors = [0.0_f32; 2];
    for (&whole, &blended) in whole.as_flattened().iter().zip(blended.as_flattened()) {
        for column in 0..Q15s::<S>::LEN {
            let error = (lane(whole, column) - lane(blended, column)).abs();
            errors[column % 2] = errors[column % 2].max(error);
        }
    }
    errors
}

#[test]
fn only_magnified_columns_are_blended_and_never_with_the_nearest_filter() {
    let mut random = Rng::with_seed(3);
    let texels = Raster::from_fn(64, 64, |_, _| random.u32(..) & 0x1f1f_1f1f);
    let mipmap = Mipmap::new(texels, Edge::Wrap);
    for (name, instructions) in instruction_sets() {
        let errors = |filter| {
            let atlas = Atlas::new(&mipmap, filter);
            with_widest_simd!(instructions, simd => blending_errors(simd, &atlas))
        };
        let [magnified, others] = errors(Filter::Bilinear);
        assert!(
            magnified > 0.0 && magnified < 7.0 && others == 0.0,
            "{name}: {magnified}, {others}"
        );
        assert_eq!(errors(Filter::Nearest), [0.0; 2], "{name}");
    }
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

/// Flat grey ground at night, with and without some lamps.
fn lamplit(settings: &Settings, lamps: &[Object]) -> (Camera, [Frame<'static>; 2]) {
    let terrain =
        Terrain::new((512, 512), &[0; 1 << 18], &[0x808080; 1 << 18], Edge::Wrap).unwrap();
    let terrain =
        Terrain { sun: Sun { azimuth_degrees: 0.0, elevation_degrees: -20.0 }, ..terrain };
    let camera =
        Camera { pitch_degrees: -30.0, roll_degrees: 10.0, ..Camera::level(0.0, 0.0, 40.0, 90.0) };
    let frames = [&[], lamps].map(|lamps| {
        let mut frame = Frame::new(203, 150).unwrap().with_depths();
        Renderer::default().render_with(&terrain, lamps, &camera, settings, &mut frame).unwrap();
        frame
    });
    (camera, frames)
}

#[test]
fn lamps_light_the_ground_as_they_say_and_nothing_beyond_their_reach() {
    let lamp = |spread_degrees, position, reach| {
        Object::new(Shape::Light { spread_degrees }, position, reach, [255, 160, 60])
    };
    let spot =
        Object { yaw_degrees: 100.0, pitch_degrees: -35.0, ..lamp(15, [5.0, 0.0, 35.0], 150.0) };
    for object in [lamp(180, [60.0, -10.0, 12.0], 35.0), spot] {
        let mut settings = Settings::scenic();
        settings.effects.fog = false;
        let (camera, [dark, lit]) = lamplit(&settings, &[object]);
        let (_, [classic_dark, classic_lit]) = lamplit(&Settings::classic(), &[object]);
        let lens = Lens::new(&camera, &settings, dark.size());
        let mut lamps = Lamps::default();
        lamps.list(&lens, &[object], &camera);

        let [mut found, mut expected, mut classic] = [Vec3::ZERO; 3];
        for (index, &depth) in dark.depths().unwrap().iter().enumerate() {
            let pixel = DVec2::new((index % 203) as f64, (index / 203) as f64) + 0.5;
            let offset = lens.ray(pixel).as_vec3() * depth.min(1e6);
            let [before, after] = [&dark, &lit].map(|frame| rgb(frame.pixels()[index]) / 256.0);
            let light = lamps.at(offset, Some(Vec3::Z));
            assert!(light != Vec3::ZERO || before.abs_diff_eq(after, 0.01), "at {pixel}");
            found += after - before;
            expected += lamps::add(before, light * 0.5) - before;
            classic +=
                (rgb(classic_lit.pixels()[index]) - rgb(classic_dark.pixels()[index])) / 256.0;
        }
        // The ground's bumps and grain even out.
        assert!(
            expected.x > 50.0 && (found / expected).abs_diff_eq(Vec3::ONE, 0.08),
            "{found}, {expected}"
        );
        assert!((0.3..1.5).contains(&(classic.x / expected.x)), "{classic}, {expected}");
    }
}
