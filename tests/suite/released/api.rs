//! Every public item of the library, with its types. Most breaks show as this file failing to compile.

use std::{
    fmt::Debug,
    io,
    ops::Range,
    path::{Path, PathBuf},
};

use clap::ValueEnum;
use voxelspace::{
    Biome, ByteOrder, Camera, Edge, Effects, Encoding, Error, Filter, Frame, Kernel, LoadOptions,
    MapInfo, Math, Object, Progress, Projected, RawType, ReadOptions, Renderer, Sample, Settings,
    Shape, Source, Sun, Terrain, Work, World, project, trace_column,
};

use crate::sandbox::Sandbox;

/// Compiles only if the types have the traits.
macro_rules! have {
    ($($type:ty),+ => $($traits:tt)+) => {{
        fn check<T: $($traits)+ + Send + Sync>() {}
        $(check::<$type>();)+
    }};
}

const _TRAITS: fn() = || {
    have!(Biome, ByteOrder, Edge, Encoding, Filter, Kernel, Math, RawType => Copy + Debug + Eq + ValueEnum);
    have!(Effects, Shape, Work => Copy + Debug + Eq);
    have!(Camera, Object, Projected, Settings, Sun => Copy + Debug + PartialEq);
    have!(Sample, Source => Clone + Debug + PartialEq);
    have!(LoadOptions, MapInfo, ReadOptions, Terrain, World => Clone + Debug);
    have!(Biome, Camera, LoadOptions, ReadOptions, Renderer, Sun, Work => Default);
    have!(Frame<'static> => Debug);
    have!(Work => std::ops::AddAssign);
    have!(Error => std::error::Error);
};

const _VARIANTS: fn(Math) -> bool = |math| {
    let _ = [Biome::Alpine, Biome::Canyon, Biome::Islands, Biome::Desert, Biome::Arctic];
    let _ = [ByteOrder::Little, ByteOrder::Big];
    let _ = [Edge::Wrap, Edge::Mirror];
    let _ = [Encoding::TerrainRgb, Encoding::Terrarium];
    let _ = [Filter::Nearest, Filter::Bilinear];
    let _ = [Kernel::Simd, Kernel::Plain];
    let _ = [RawType::U8, RawType::U16, RawType::I16, RawType::F32];
    let _ = [Shape::Conifer, Shape::Broadleaf, Shape::Palm, Shape::Cactus, Shape::Rock];
    let _ = [Shape::Gate, Shape::Helicopter];
    // Callers may match it with no wildcard.
    match math {
        Math::Fixed => true,
        Math::Float => false,
    }
};

const SIZE: (usize, usize) = (8, 6);

/// Green, and at height 0 everywhere.
fn plain() -> Terrain {
    let terrain: Result<Terrain, Error> =
        Terrain::new((4_usize, 2_usize), &[0_u16; 8][..], &[0x00_80_00_u32; 8][..], Edge::Mirror);
    terrain.unwrap()
}

#[test]
fn poses_settings_and_objects_keep_their_fields_and_defaults() {
    let level: fn(f64, f64, f64, f64) -> Camera = Camera::level;
    assert_eq!(
        level(1.0, 2.0, 3.0, 4.0),
        Camera {
            x: 1.0,
            y: 2.0,
            z: 3.0,
            yaw_degrees: 4.0,
            pitch_degrees: 0_f64,
            roll_degrees: 0_f64
        }
    );
    assert_eq!(Sun::default(), Sun { azimuth_degrees: 285_f64, elevation_degrees: 26_f64 });

    let [classic, scenic] = const { [Settings::classic(), Settings::scenic()] };
    assert_eq!(
        (classic.math, classic.filter, classic.kernel),
        (Math::Fixed, Filter::Bilinear, Kernel::Simd)
    );
    let numbers: [f64; 5] = [
        classic.fov_degrees,
        classic.distance,
        classic.step,
        classic.step_growth,
        classic.time_seconds,
    ];
    assert_eq!(numbers, [90.0, 1000.0, 1.0, 0.005, 0.0]);
    assert_eq!([classic.scale_pixels, classic.horizon_row], [None::<f64>; 2]);
    assert_eq!(classic.fraction_bits, None::<u32>);
    assert_eq!([classic.effects, scenic.effects], [Effects::NONE, Effects::ALL]);
    let Effects { smooth, mips, fog, sky, water, objects, .. } = Effects::ALL;
    assert_eq!([smooth, mips, fog, sky, water, objects], [true; 6]);
    let check: fn(&Settings) -> Result<(), Error> = Settings::check;
    check(&scenic).unwrap();

    let new: fn(Shape, [f32; 3], f32, [u8; 3]) -> Object = Object::new;
    let Object { shape, position, size, yaw_degrees, color, .. } =
        new(Shape::Gate, [1.0; 3], 2.0, [3; 3]);
    assert_eq!(
        (shape, position, size, yaw_degrees, color),
        (Shape::Gate, [1_f32; 3], 2_f32, 0_f32, [3_u8; 3])
    );
}

#[test]
fn a_terrain_answers_about_its_ground() {
    let terrain = plain();
    let pairs: [[f64; 2]; 3] = [terrain.extent(), terrain.period(), terrain.height_range()];
    assert_eq!(pairs, [[4.0, 2.0], [8.0, 4.0], [0.0, 0.0]]);
    assert_eq!((terrain.water_height(), terrain.sun()), (None::<f64>, Sun::default()));
    assert_eq!(terrain.height_at(1_f64, 1_f64), 0_f64);
    assert_eq!(terrain.height_around(1_f64, 1_f64, 2_f64), 0_f64);
    assert_eq!(terrain.color_at(1_f64, 1_f64, 1_f64), [0_u8, 128, 0]);
}

#[test]
fn a_renderer_fills_owned_and_borrowed_frames() {
    let terrain = plain();
    let camera = Camera::level(0.0, 0.0, 10.0, 0.0);
    let settings = Settings::classic();
    let with_threads: fn(usize) -> Result<Renderer, Error> = Renderer::with_threads;
    let mut renderer = with_threads(2).unwrap();
    let simd_level: &'static str = renderer.simd_level();
    assert!(renderer.threads() == 2_usize && !simd_level.is_empty());

    let new: fn(usize, usize) -> Result<Frame<'static>, Error> = Frame::new;
    let mut owned = new(SIZE.0, SIZE.1).unwrap().with_depths();
    let work: Result<Work, Error> = renderer.render(&terrain, &camera, &settings, &mut owned);
    let Work { samples, visited, visible, .. } = work.unwrap();
    let counts: [u64; 4] = [1, visible, visited, samples];
    assert!(counts.is_sorted(), "{counts:?}");
    let depths: Option<&[f32]> = owned.depths();
    let rgb: Vec<u8> = owned.to_rgb();
    assert_eq!(
        (owned.size(), depths.unwrap()[0], &rgb[..3]),
        (SIZE, f32::INFINITY, &[48, 160, 224][..])
    );

    let mut buffer = vec![0_u32; SIZE.0 * SIZE.1];
    let borrowed: Result<Frame, Error> = Frame::over(&mut buffer[..], SIZE.0, SIZE.1);
    let mut borrowed = borrowed.unwrap();
    let objects: &[Object] = &[];
    let work: Result<Work, Error> =
        renderer.render_with(&terrain, objects, &camera, &settings, &mut borrowed);
    assert_eq!(work.unwrap().samples, samples);
    let drawn: &mut [u32] = borrowed.pixels_mut();
    let expected: &[u32] = owned.pixels();
    assert_eq!(drawn, expected);
}

#[test]
fn points_are_projected_and_columns_traced() {
    let camera = Camera::level(0.0, 0.0, 10.0, 0.0);
    let settings = Settings::classic();
    let seen: Option<Projected> = project([0_f64, -20.0, 0.0], &camera, &settings, SIZE);
    let Projected { x, y, depth } = seen.unwrap();
    assert_eq!([x, y, depth].map(f64::round), [4.0, 5.0, 20.0]);

    let samples: Result<Vec<Sample>, Error> =
        trace_column(&plain(), &camera, &settings, SIZE, 3_usize);
    let samples = samples.unwrap();
    assert_eq!((samples[0].depth, samples[0].height), (1_f64, 0_f64));
    let first_seen = samples.iter().find(|sample| !sample.rows.is_empty()).unwrap();
    let rows: &Range<usize> = &first_seen.rows;
    assert_eq!((rows, first_seen.color), (&(5..6), [0_u8, 128, 0]));
}

#[test]
fn worlds_are_loaded_relit_and_written() {
    let sandbox = Sandbox::new();
    let mut options = LoadOptions::default();
    let read: &ReadOptions = &options.read;
    assert_eq!((read.encoding, read.byte_order), (None::<Encoding>, None::<ByteOrder>));
    assert_eq!((read.raw_size, read.raw_type), (None::<(usize, usize)>, None::<RawType>));
    assert_eq!((options.edge, options.height_scale), (None::<Edge>, 1_f64));
    assert_eq!((options.sun, options.water_level), (None::<Sun>, None::<f64>));
    options.biome = Some(Biome::Desert);

    let progress: Progress = &|share: f32| assert!((0.0..=1.0).contains(&share));
    let load: fn(&Source, &LoadOptions, Progress) -> Result<World, Error> = World::load;
    let world = load(&Source::Seed { seed: 1_u64, side: 16_usize }, &options, progress).unwrap();
    let relit: Result<World, Error> = world.relit(Sun::default(), 2_f64, progress);
    assert_eq!((world.biome(), relit.unwrap().height_scale()), (Some(Biome::Desert), 2_f64));

    let create = |name| std::fs::File::create(sandbox.path(name)).unwrap();
    let written: [io::Result<()>; 2] =
        [world.write_height_png(create("height.png")), world.write_color_png(create("color.png"))];
    written.into_iter().for_each(Result::unwrap);
    let heights: PathBuf = sandbox.path("height.png");
    let files = Source::Files { heights: heights.clone(), colors: Some(sandbox.path("color.png")) };
    let loaded = load(&files, &options, progress).unwrap();
    let terrain: &Terrain = loaded.terrain();
    assert!(files != Source::BuiltIn && terrain.height_range() == world.terrain().height_range());

    let read: fn(&Path, &LoadOptions) -> Result<MapInfo, Error> = MapInfo::read;
    let info = read(&heights, &options).unwrap();
    let format: &String = &info.format;
    let [least, most]: [f32; 2] = info.range;
    let [lowest, highest]: [f64; 2] = info.height_range;
    assert!(format.contains("PNG") && least < most && lowest < highest, "{info:?}");
    assert_eq!((info.size, info.nodata_cells), ((16_usize, 16_usize), 0_usize));
    assert_eq!((info.cell_metres, info.metres_per_world_unit), (None::<[f64; 2]>, None::<f64>));
    assert_eq!((info.extent, info.edge), ([16_f64; 2], Edge::Wrap));
}

#[test]
fn errors_name_their_file_or_setting() {
    let file = Error::File { path: PathBuf::from("a.png"), problem: String::from("why") };
    let setting = Error::Setting { name: "fov", problem: String::from("why") };
    assert_eq!([file.to_string(), setting.to_string()], ["a.png: why", "fov: why"]);
    assert!(matches!(Frame::new(0, 1), Err(Error::Setting { name: "size", .. })));
    let missing = MapInfo::read(Path::new("missing.png"), &LoadOptions::default());
    assert!(matches!(missing, Err(Error::File { .. })));
}
