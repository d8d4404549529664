//! Holds the vector shader to its reference, on the pixels of real frames.

use glam::{DVec3, Vec2, Vec3, Vec4};

use super::{
    Ground, Work,
    reference::{self, Pixel, Side, Size, Texel},
};
use crate::{
    Biome, Camera, Edge, Frame, LoadOptions, Renderer, Settings, Source, Sun, Terrain, World,
    color::RGB_MASK,
    fixed_point::Q15,
    raster::Raster,
    render::{
        depth_buffer::{DepthFormat, SKY_DEPTH},
        light::Light,
        shade::{load_depths, rays::Rays, tile::Tile},
        texture::{Grain, KEY_ROWS, Phases, Sampler, TILE_ROWS},
        view::Lens,
    },
    simd::*,
    world::plan::{GivenColors, Plan},
};

const SIZE: (usize, usize) = (640, 360);
/// One tile in so many is compared, in the rows that are never blended.
const TILE_STEP: usize = 11;
const CRATER: [f64; 2] = [120.0, 120.0];

/// One pixel of a tile. Its textures are read with the sampler, which has a reference of its own.
struct Probe<'a, S: Simd> {
    ground: &'a Ground<'a>,
    place: [Phases<S>; 3],
    lane: usize,
}

impl<S: Simd> Probe<'_, S> {
    fn value(&self, fractions: Q15s<S>) -> f32 {
        Q15::from_bits(fractions.0.as_slice()[self.lane]).to_num()
    }

    fn triple(&self, triple: Triple<S>) -> Vec3 {
        triple.0.map(|fractions| self.value(fractions)).into()
    }

    /// From −½ to ½.
    fn bytes(&self, texel: [Q15s<S>; 4]) -> Vec4 {
        texel.map(|fractions| self.value(fractions)).into()
    }
}

impl<S: Simd> reference::Textures for Probe<'_, S> {
    fn read(&self, size: Size, page: Grain, side: Side, footprint: f32) -> Texel {
        let (textures, place) = (&self.ground.textures, self.place);
        let simd = place[0].high.token();
        let (footprint, page) = (footprint.lanes(simd), S::i16s::splat(simd, page as i16));
        let side =
            [side != Side::Top, side == Side::EastOrWest].map(|is| S::mask16s::splat(simd, is));
        let mut texels = [[footprint; 4]];
        Sampler::new(simd).read(&textures.atlas, &mut texels, |_| match size {
            Size::Lumps => {
                textures.lumps.tiling.bent_on_top(&textures.bends, place, footprint, page)
            }
            Size::Broad => textures.broad.on_any_face(place, side, footprint, page),
            Size::Grain(size) => {
                textures.grains[size].tiling.on_any_face(place, side, footprint, page)
            }
        });
        let Vec4 { x, y, z: brightness, w: tint } = self.bytes(texels[0]);
        Texel { slope: Vec2::new(x, y), brightness, tint }
    }

    fn gone(&self, size: Size) -> f32 {
        match size {
            Size::Lumps => self.ground.textures.lumps.gone.to_num(),
            Size::Broad => f32::INFINITY,
            Size::Grain(size) => self.ground.textures.grains[size].gone.to_num(),
        }
    }
}

/// For many pixels of the ground, how far the shader is from its reference, in levels of 256.
#[inline(always)]
fn errors<S: Simd>(simd: S, terrain: &Terrain, camera: &Camera) -> Vec<f32> {
    let mut settings = Settings::scenic();
    settings.effects.objects = false;
    let mut frame = Frame::new(SIZE.0, SIZE.1).unwrap().with_depths();
    Renderer::with_threads(1).unwrap().render(terrain, camera, &settings, &mut frame).unwrap();
    let format = DepthFormat { per_unit: 65_536.0 };
    let fixed = |&units: &f32| ((f64::from(units) * format.per_unit) as u32).min(SKY_DEPTH);
    let depths: Vec<_> = frame.depths().unwrap().iter().map(fixed).collect();

    let (lens, eye) =
        (Lens::new(camera, &settings, SIZE), DVec3::new(camera.x, camera.y, camera.z));
    let light = Light::new(terrain, &settings);
    let rays = Rays::new(terrain, &lens, eye, format, settings.distance);
    let ground = &Ground::new(terrain, &settings, &light, true);
    let (tile, work) = (&mut Tile::new(simd), &mut Work::new(simd));
    let columns = (0..SIZE.0).step_by(Q15s::<S>::LEN);
    let corners = (0..SIZE.1).step_by(TILE_ROWS).flat_map(|y| columns.clone().map(move |x| [x, y]));
    let mut errors = Vec::new();
    for corner in corners.step_by(TILE_STEP) {
        load_depths(tile, &depths[corner[1] * SIZE.0 + corner[0]..], SIZE.0);
        rays.aim(tile, corner);
        rays.locate(tile, corner);
        tile.through_clouds = tile.dither;
        ground.shade(tile, work);
        for (row, lane) in
            KEY_ROWS.into_iter().flat_map(|row| (0..Q15s::<S>::LEN).map(move |it| (row, it)))
        {
            if depths[(corner[1] + row) * SIZE.0 + corner[0] + lane] == SKY_DEPTH {
                continue;
            }
            let probe = Probe { ground, place: tile.places[row], lane };
            let Vec4 { x: blue, y: green, z: red, .. } =
                probe.bytes(work.colors[row]) + 128.5 / 256.0;
            let pixel = Pixel {
                direction: probe.triple(tile.directions[row]),
                footprint: probe.value(tile.footprints[row].0),
                altitude: probe.value(tile.altitudes[row]),
                normals: (2.0 * probe.bytes(work.normals[row])).into(),
                materials: (2.0 * probe.bytes(work.materials[row])).into(),
                sunlight: probe.bytes(work.materials[row]).w + 0.5,
                through_clouds: probe.value(tile.through_clouds[row]),
                own_color: terrain.has_own_colors.then_some(Vec3::new(red, green, blue)),
                zigzag: probe.value(ground.textures.grains[0].tiling.zigzag(probe.place)),
            };
            let expected = reference::shade(terrain, &light, &pixel, &probe);
            errors.push(256.0 * (probe.triple(tile.colors[row]) - expected).abs().max_element());
        }
    }
    errors
}

/// A few pixels fall on the other side of a border or between two mips, and may be anything.
fn assert_matches_reference(name: &str, mut world: World) {
    world.crater(CRATER, 14.0).unwrap();
    let [x, y] = CRATER;
    let over = |terrain: &Terrain, x, y, height, yaw, pitch_degrees| Camera {
        pitch_degrees,
        ..Camera::level(x, y, terrain.height_at(x, y) + height, yaw)
    };
    for (elevation_degrees, camera) in [
        (35.0, over(world.terrain(), x, y + 25.0, 18.0, 0.0, -25.0)),
        (4.0, over(world.terrain(), 30.0, 200.0, 70.0, 60.0, -30.0)),
        (-20.0, over(world.terrain(), 200.0, 60.0, 6.0, 250.0, -15.0)),
        (50.0, over(world.terrain(), 70.0, 150.0, 2.5, 140.0, -25.0)),
    ] {
        let lit = world.under(Sun { azimuth_degrees: 250.0, elevation_degrees }).unwrap();
        let lit = lit.with_shadows();
        let errors = with_widest_simd!(best_instructions().unwrap(), simd => errors(simd, lit.terrain(), &camera));
        let count = errors.len() as f32;
        let mean = errors.iter().sum::<f32>() / count;
        let far_off = errors.iter().filter(|&&error| error > 3.0).count() as f32 / count;
        assert!(count > 3000.0, "{name} shows {count} pixels");
        assert!(mean < 1.0 && far_off < 0.03, "{name} at {elevation_degrees}°: {mean}, {far_off}");
    }
}

fn generated(biome: Biome) -> World {
    let options = LoadOptions { biome: Some(biome), ..LoadOptions::default() };
    World::load(&Source::Seed { seed: 7, side: 256 }, &options, &|_| ()).unwrap()
}

#[test]
fn the_shader_is_its_reference_in_every_biome() {
    for biome in [Biome::Alpine, Biome::Canyon, Biome::Islands, Biome::Desert, Biome::Arctic] {
        assert_matches_reference(&format!("{biome:?}"), generated(biome));
    }
}

#[test]
fn the_shader_is_its_reference_on_a_users_colours() {
    let painted = generated(Biome::Alpine);
    let Terrain { heights, colors, .. } = painted.terrain();
    let texels: Raster<_> = colors.grid(0).to_raster().map(|texel| texel & RGB_MASK);
    let colors = GivenColors { texels, painted_under: None, has_gaps: false };
    let plan = Plan { colors: Some(colors.into()), has_plants: false, ..painted.plan.clone() };
    assert_matches_reference(
        "own colours",
        World::build(heights.grid(0).to_raster(), plan, &|_| ()),
    );
}

/// A ridge that runs south has the same two flanks in a mirrored copy, so they are lit the same.
#[test]
fn a_mirrored_copy_is_lit_from_the_true_sun() {
    let levels = Raster::from_fn(64, 64, |x, _| 1000 * x.min(63 - x) as u16);
    let sun = Sun { azimuth_degrees: 90.0, elevation_degrees: 25.0 };
    let world = World::build(levels, Plan { sun, ..Plan::plain([64; 2], Edge::Mirror) }, &|_| ());
    let mut settings = Settings::scenic();
    settings.effects.sky = false;
    let brightness = |x: f64| {
        let camera = Camera { pitch_degrees: -90.0, ..Camera::level(x, 32.0, 14.0, 0.0) };
        let mut frame = Frame::new(64, 64).unwrap();
        Renderer::default().render(world.terrain(), &camera, &settings, &mut frame).unwrap();
        frame.pixels().iter().map(|&pixel| crate::color::rgb(pixel).element_sum()).sum::<f32>()
    };
    for copy in [0.0, 64.0] {
        let [west, east] = [16.0, 48.0].map(|x| brightness(copy + x));
        assert!(east > 1.1 * west, "{east} and {west} from {copy}");
    }
}
