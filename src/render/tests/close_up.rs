//! What a pilot sees from low down: grain, tufts, and ridges that are smooth and steady.

use std::{ops::Range, sync::LazyLock};

use crate::{
    Camera, Edge, Effects, Filter, Frame, LoadOptions, Renderer, Settings, Source, Terrain, World,
    color::{rgb, unpack},
    raster::Raster,
    render::light::GREY_WEIGHTS,
    world::plan::Plan,
};

const SMOOTH: Effects = Effects { smooth: true, ..Effects::NONE };

/// A meadow, and east of x = 32 a cliff that is 16 units high.
static CLIFF: LazyLock<World> = LazyLock::new(|| {
    let levels = Raster::from_fn(64, 64, |x, _| 16_000 * x.saturating_sub(32).min(4) as u16);
    World::build(levels, Plan::plain([64; 2], Edge::Mirror), &|_| ())
});

/// Sharp peaks, all black.
static PEAKS: LazyLock<Terrain> = LazyLock::new(|| {
    let source = Source::Seed { seed: 7, side: 256 };
    let world = World::load(&source, &LoadOptions::default(), &|_| ()).unwrap();
    let levels = world.terrain().heights.grid(0).to_raster().values;
    Terrain::new((256, 256), &levels, &[0; 256 * 256], Edge::Wrap).unwrap()
});

fn render(terrain: &Terrain, camera: Camera, settings: Settings, size: [usize; 2]) -> Raster<u32> {
    let [width, height] = size;
    let mut frame = Frame::new(width, height).unwrap();
    Renderer::default().render(terrain, &camera, &settings, &mut frame).unwrap();
    Raster { width, height, values: frame.pixels().to_vec() }
}

/// The fine contrast along the rows, in levels of 255, of the middle of a frame 640 pixels wide.
fn grain(camera: Camera, filter: Filter) -> f32 {
    let effects = Effects { mips: true, detail: true, ..SMOOTH };
    let settings = Settings { effects, filter, fov_degrees: 17.0, ..Settings::scenic() };
    let greys =
        render(CLIFF.terrain(), camera, settings, [96; 2]).map(|it| rgb(it).dot(GREY_WEIGHTS));
    let bends = greys.values.chunks(96).flat_map(|row| row.windows(5));
    let squares: Vec<_> = bends.map(|it| (it[0] - 2.0 * it[2] + it[4]).powi(2) / 6.0).collect();
    (squares.iter().sum::<f32>() / squares.len() as f32).sqrt()
}

#[test]
fn grass_and_rock_hold_from_one_unit_away_and_are_harsher_with_the_nearest_filter() {
    let on_grass = Camera { pitch_degrees: -70.0, ..Camera::level(12.0, 30.0, 1.0, 0.0) };
    let at_rock = Camera::level(33.5, 30.0, 8.0, 90.0);
    for camera in [on_grass, at_rock] {
        let [smooth, harsh] = [Filter::Bilinear, Filter::Nearest].map(|it| grain(camera, it));
        assert!(smooth > 1.5 && harsh > smooth, "{smooth} and {harsh} from {camera:?}");
    }
}

#[test]
fn tufts_stand_round_a_low_eye_and_stay_put_across_the_worlds_seam() {
    let view = |x: f64, z: f64, objects: bool| {
        let effects = Effects { detail: true, objects, ..SMOOTH };
        let camera = Camera { pitch_degrees: -30.0, ..Camera::level(x, 30.0, z, 90.0) };
        render(CLIFF.terrain(), camera, Settings { effects, ..Settings::scenic() }, [160, 96])
            .values
    };
    let changed = |a: Vec<u32>, b: Vec<u32>| {
        a.into_iter().zip(b).filter(|&(a, b)| rgb(a).distance(rgb(b)) > 12.0).count()
    };
    let tufts = changed(view(0.0001, 1.0, true), view(0.0001, 1.0, false));
    let moved = changed(view(0.0001, 1.0, true), view(-0.0001, 1.0, true));
    assert!(tufts > 200 && moved < tufts / 10, "{tufts} pixels, of which {moved} moved");
    assert_eq!(view(5.0, 40.0, true), view(5.0, 40.0, false));
}

/// The fraction of each pixel that is sky.
fn sky(camera: Camera, effects: Effects, times: usize) -> Raster<f32> {
    let settings = Settings { effects, fov_degrees: 30.0, distance: 200.0, ..Settings::scenic() };
    let frame = render(&PEAKS, camera, settings, [160 * times, 120 * times]);
    Raster::from_fn(160, 120, |x, y| {
        let span = |at: usize| -> Range<usize> { at * times..(at + 1) * times };
        let blues =
            span(y).flat_map(|y| &frame.row(y)[span(x)]).map(|&it| f32::from(unpack(it)[2]));
        blues.sum::<f32>() / (224 * times * times) as f32
    })
}

fn among_peaks(ahead: f64) -> Camera {
    Camera::level(150.0 + ahead, 170.0, 0.8 * PEAKS.height_range()[1], 90.0)
}

#[test]
fn edges_gain_four_decibels_on_a_jagged_skyline_in_a_bank() {
    for (pitch_degrees, roll_degrees) in [(0.0, 25.0), (-4.0, -25.0)] {
        let camera = Camera { pitch_degrees, roll_degrees, ..among_peaks(0.0) };
        let exact = sky(camera, SMOOTH, 4).values;
        let [jagged, soft] = [false, true].map(|edges| {
            let found = sky(camera, Effects { edges, ..SMOOTH }, 1).values;
            found.iter().zip(&exact).map(|(a, b)| (a - b).powi(2)).sum::<f32>()
        });
        let decibels = 10.0 * (jagged / soft).log10();
        assert!(decibels > 4.0, "{decibels} dB from {camera:?}");
    }
}

#[test]
fn ridges_do_not_bob_in_slow_flight() {
    let skyline = |step: i32| {
        let sky = sky(among_peaks(0.4 * f64::from(step)), Effects { edges: true, ..SMOOTH }, 1);
        (0..160).map(|x| (0..120).map(|y| sky.row(y)[x]).sum()).collect::<Vec<f32>>()
    };
    let skylines: Vec<_> = (0..8).map(skyline).collect();
    let bobs =
        skylines.windows(3).flat_map(|it| (0..160).map(|x| it[1][x] - (it[0][x] + it[2][x]) / 2.0));
    let pixels = bobs.map(f32::abs).sum::<f32>() / (6.0 * 160.0);
    // The stops alone give 0.6.
    assert!(pixels > 0.0 && pixels < 0.35, "{pixels} pixels");
}
