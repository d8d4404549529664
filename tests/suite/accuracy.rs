//! Frames against slow and exact pictures, worked out here in f64.

use glam::{DMat3, DVec2, DVec3, DVec4, Vec4Swizzles};
use voxelspace::{
    Camera, Edge, Effects, Filter, Frame, Math, Number, Object, Perspective, Renderer, Settings,
    Shape, Terrain,
};

const SKY: DVec3 = DVec3::new(48.0, 160.0, 224.0);
const SIZE: (usize, usize) = (160, 120);
const PAIRINGS: [(Math, Perspective); 4] = [
    (Math::Fixed, Perspective::Table),
    (Math::Fixed, Perspective::Divide),
    (Math::Float, Perspective::Table),
    (Math::Float, Perspective::Divide),
];

/// Texels of red, green, blue and height.
struct Map {
    size: (usize, usize),
    edge: Edge,
    texels: Vec<DVec4>,
    terrain: Terrain,
}

impl Map {
    /// Hills with a little roughness, in colours that differ by up to `grain` from texel to texel.
    fn new(size: (usize, usize), edge: Edge, grain: u32) -> Self {
        let mut random = fastrand::Rng::with_seed(6);
        let mut levels = Vec::new();
        let mut colors = Vec::new();
        let mut texels = Vec::new();
        for index in 0..size.0 * size.1 {
            let turns = DVec2::new(
                (index % size.0) as f64 / size.0 as f64,
                (index / size.0) as f64 / size.1 as f64,
            );
            let wave = (turns * std::f64::consts::TAU * DVec2::new(3.0, 2.0)).map(f64::sin);
            let level = (30_000.0 + 25_000.0 * wave.x * wave.y) as u16 + random.u16(..300);
            let rgb = [100.0 + 60.0 * wave.x, 100.0 + 60.0 * wave.y, 60.0]
                .map(|shade| shade as u32 + random.u32(..=grain));
            let height = f64::from(level) / 65_535.0 * 255.0 / 1024.0 * size.0.max(size.1) as f64;
            levels.push(level);
            colors.push(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
            texels.push(DVec3::from(rgb.map(f64::from)).extend(height));
        }
        Self { size, edge, texels, terrain: Terrain::new(size, &levels, &colors, edge).unwrap() }
    }

    fn texel(&self, at: DVec2) -> DVec4 {
        let index = |along: f64, side: usize| {
            let unfolded = along.floor().rem_euclid(2.0 * side as f64) as usize;
            if self.edge == Edge::Wrap {
                unfolded % side
            } else {
                unfolded.min(2 * side - 1 - unfolded)
            }
        };
        self.texels[index(at.y, self.size.1) * self.size.0 + index(at.x, self.size.0)]
    }

    fn sample(&self, at: DVec2, filter: Filter) -> DVec4 {
        if filter == Filter::Nearest {
            return self.texel(at);
        }
        let corner = at - 0.5;
        let share = at - 0.5 - (at - 0.5).floor();
        let across = |west: DVec2| self.texel(west).lerp(self.texel(west + DVec2::X), share.x);
        across(corner).lerp(across(corner + DVec2::Y), share.y)
    }

    /// The classic projection.
    fn columns(&self, camera: &Camera, filter: Filter, horizon: f64) -> Vec<DVec3> {
        let (width, height) = SIZE;
        let (sin, cos) = camera.yaw_degrees.to_radians().sin_cos();
        let mut picture = vec![SKY; width * height];
        for column in 0..width {
            let side = (column as f64 + 0.5) / width as f64 * 2.0 - 1.0;
            let ray = DVec2::new(sin + side * cos, side * sin - cos);
            let mut z = 1.0;
            let mut step = 1.0;
            let mut top = height;
            while z < 1000.0 {
                let texel = self.sample(DVec2::new(camera.x, camera.y) + ray * z, filter);
                let row = ((camera.z - texel.w) / z * width as f64 / 2.0 + horizon) as usize;
                (row..top).for_each(|row| picture[row * width + column] = texel.xyz().round());
                z += step;
                step += 0.005;
                top = top.min(row);
            }
        }
        picture
    }

    /// One ray for each pixel, as far as `distance` over the ground.
    fn rays(&self, camera: &Camera, distance: f64) -> Vec<DVec3> {
        // The camera starts out facing −y, with x to its right.
        let turn = DMat3::from_rotation_z(camera.yaw_degrees.to_radians())
            * DMat3::from_rotation_x(-camera.pitch_degrees.to_radians())
            * DMat3::from_rotation_y(camera.roll_degrees.to_radians());
        let eye = DVec3::new(camera.x, camera.y, camera.z);
        let half = DVec2::new(SIZE.0 as f64, SIZE.1 as f64) / 2.0;
        let trace = |index: usize| {
            let pixel = DVec2::new((index % SIZE.0) as f64, (index / SIZE.0) as f64) + 0.5 - half;
            let ray = (turn * DVec3::new(pixel.x, -half.x, -pixel.y)).normalize();
            let mut point = eye;
            while (point - eye).truncate().length() < distance && point.z < 200.0 {
                let ground = self.sample(point.truncate(), Filter::Bilinear);
                if point.z <= ground.w {
                    return ground.xyz();
                }
                point += ray * ((point.z - ground.w) * 0.25).max(0.05);
            }
            SKY
        };
        (0..SIZE.0 * SIZE.1).map(trace).collect()
    }

    fn render(&self, camera: &Camera, settings: &Settings) -> Vec<DVec3> {
        colors(&self.frame(&[], camera, settings, SIZE))
    }

    fn frame(
        &self,
        objects: &[Object],
        camera: &Camera,
        settings: &Settings,
        size: (usize, usize),
    ) -> Frame<'static> {
        let mut frame = Frame::new(size.0, size.1).unwrap().with_depths();
        Renderer::default()
            .render_with(&self.terrain, objects, camera, settings, &mut frame)
            .unwrap();
        frame
    }
}

fn colors(frame: &Frame) -> Vec<DVec3> {
    frame.to_rgb().as_chunks().0.iter().map(|rgb: &[u8; 3]| rgb.map(f64::from).into()).collect()
}

fn psnr(a: &[DVec3], b: &[DVec3]) -> f64 {
    let squared: f64 = a.iter().zip(b).map(|(a, b)| a.distance_squared(*b)).sum();
    10.0 * (255.0 * 255.0 * 3.0 * a.len() as f64 / squared).log10()
}

fn share_within(levels: f64, a: &[DVec3], b: &[DVec3]) -> f64 {
    a.iter().zip(b).filter(|(a, b)| a.abs_diff_eq(**b, levels)).count() as f64 / a.len() as f64
}

fn fine_smooth() -> Settings {
    let mut settings = Settings::classic();
    settings.effects.smooth = true;
    settings.step = 0.25;
    settings.step_growth = 0.0;
    settings.distance = 250.0;
    settings
}

#[track_caller]
fn assert_classic_in_every_mode(map: &Map, camera: &Camera, horizon: f64) {
    for (filter, levels) in [(Filter::Nearest, 0.0), (Filter::Bilinear, 1.0)] {
        let exact = map.columns(camera, filter, horizon);
        for (math, perspective) in PAIRINGS {
            let mut settings = Settings::classic();
            settings.math = math;
            settings.perspective = Some(perspective);
            settings.filter = filter;
            settings.horizon_row = Some(horizon);
            let share = share_within(levels, &map.render(camera, &settings), &exact);
            assert!(
                share > 0.995,
                "{share} of {:?} {:?} at {camera:?} with {settings:?}",
                map.size,
                map.edge
            );
        }
    }
}

#[test]
fn all_modes_are_the_classic_projection_across_any_edge() {
    let maps = [((256, 256), Edge::Wrap), ((300, 170), Edge::Mirror), ((190, 333), Edge::Wrap)];
    for map in maps.map(|(size, edge)| Map::new(size, edge, 90)) {
        assert_classic_in_every_mode(&map, &Camera::level(3.3, 5.1, 80.7, 313.0), 60.0);
        assert_classic_in_every_mode(&map, &Camera::level(-900.2, 7e4, 140.0, 100.0), -20.5);
    }
}

#[test]
fn a_map_of_the_longest_side_is_drawn_to_its_far_end_and_beyond() {
    for edge in [Edge::Wrap, Edge::Mirror] {
        for (size, yaw_degrees) in [((16_384, 2), 97.0), ((2, 16_384), 187.0)] {
            let map = Map::new(size, edge, 90);
            let z = map.terrain.height_range()[1] + 30.0;
            // Over the middle, the far end, and the end of the mirror image.
            for along in [8_100.3, 16_300.6, 32_700.2] {
                let camera = Camera::level(along, along, z, yaw_degrees);
                assert_classic_in_every_mode(&map, &camera, 40.0);
            }
        }
    }
}

#[test]
fn any_pitch_and_roll_is_in_true_perspective_in_both_arithmetics() {
    let map = Map::new((256, 256), Edge::Wrap, 12);
    for (pitch_degrees, roll_degrees) in [
        (20.0, 15.0),
        (-12.0, -35.0),
        (0.0, 45.0),
        (-35.0, 90.0),
        (-60.0, 200.0),
        (-90.0, 30.0),
        (90.0, 0.0),
    ] {
        let camera =
            Camera { pitch_degrees, roll_degrees, ..Camera::level(40.0, 90.0, 50.0, 77.0) };
        let exact = map.rays(&camera, 250.0);
        for math in [Math::Fixed, Math::Float] {
            let mut settings = fine_smooth();
            settings.math = math;
            let decibels = psnr(&map.render(&camera, &settings), &exact);
            assert!(decibels > 33.0, "{decibels} dB in {math:?} at {camera:?}");
        }
    }
}

#[test]
fn nothing_jumps_as_the_camera_leaves_level() {
    let map = Map::new((256, 256), Edge::Wrap, 90);
    let level = Camera::level(40.3, 90.1, 70.0, 77.0);
    for tilted in [Camera { pitch_degrees: 1e-4, ..level }, Camera { roll_degrees: -1e-4, ..level }]
    {
        let share = share_within(
            1.0,
            &map.render(&level, &Settings::classic()),
            &map.render(&tilted, &Settings::classic()),
        );
        assert!(share > 0.98, "{share}");
    }
}

#[test]
fn smooth_ground_has_no_bands_two_units_up() {
    let map = Map::new((256, 256), Edge::Wrap, 90);
    let valley_floor = map.terrain.height_at(21.0, 96.0);
    let camera =
        Camera { pitch_degrees: -40.0, ..Camera::level(21.0, 96.0, valley_floor + 2.0, 10.0) };
    let largest_step = |effects: Effects| {
        let mut settings = Settings::classic();
        settings.effects = effects;
        let lower_half = map.render(&camera, &settings).split_off(SIZE.0 * SIZE.1 / 2);
        lower_half
            .iter()
            .zip(&lower_half[SIZE.0..])
            .map(|(a, b)| (a - b).abs().max_element())
            .fold(0.0, f64::max)
    };
    let smooth = largest_step(fine_smooth().effects);
    let classic = largest_step(Effects::NONE);
    assert!(smooth <= 6.0 && classic > 20.0, "{smooth} and {classic}");
}

#[test]
fn mips_steady_the_distance() {
    let map = Map::new((256, 256), Edge::Wrap, 90);
    let mut nearest = Settings::classic();
    let mut steady = Settings::classic();
    nearest.filter = Filter::Nearest;
    steady.effects.smooth = true;
    steady.effects.mips = true;
    let [noisy, calm] = [nearest, steady].map(|settings| {
        let [a, b] = [0.0, 0.4]
            .map(|moved| map.render(&Camera::level(40.0, 90.0 - moved, 120.0, 0.0), &settings));
        psnr(&a, &b)
    });
    assert!(calm > noisy + 6.0, "{calm} dB against {noisy}");
}

#[test]
fn projection_and_depths_agree_and_the_terrain_hides_objects() {
    let map = Map::new((256, 256), Edge::Wrap, 0);
    let settings = fine_smooth();
    let camera = Camera {
        pitch_degrees: -50.0,
        roll_degrees: 20.0,
        ..Camera::level(40.0, 90.0, 110.0, 77.0)
    };
    let ground = [100.0, 70.0, map.terrain.height_at(100.0, 70.0)];
    let seen = voxelspace::project(ground, &camera, &settings, SIZE).unwrap();
    let pixel = seen.y as usize * SIZE.0 + seen.x as usize;
    let bare = map.frame(&[], &camera, &settings, SIZE);
    assert!((f64::from(bare.depths().unwrap()[pixel]) - seen.depth).abs() < 1.5);
    assert_eq!(voxelspace::project([0.0, 90.0, 200.0], &camera, &settings, SIZE), None);

    let rock_at = |z: f64| {
        map.frame(
            &[Object::new(Shape::Rock, [100.0, 70.0, z as f32], 4.0, [255, 0, 0])],
            &camera,
            &settings,
            SIZE,
        )
    };
    let [_, red, green, blue] = rock_at(ground[2]).pixels()[pixel].to_be_bytes();
    assert!(red > 40 && green.max(blue) < 4, "no red rock, but {red} {green} {blue}");
    assert!(rock_at(ground[2] - 20.0).pixels() == bare.pixels(), "a buried one is hidden");
}

#[test]
fn a_traced_column_repaints_the_frame() {
    let map = Map::new((256, 256), Edge::Wrap, 90);
    let camera = Camera::level(40.0, 90.0, 70.0, 77.0);
    let picture = map.render(&camera, &Settings::classic());
    let mut column = vec![SKY; SIZE.1];
    for sample in
        voxelspace::trace_column(&map.terrain, &camera, &Settings::classic(), SIZE, 157).unwrap()
    {
        column[sample.rows].fill(sample.color.map(f64::from).into());
    }
    assert!(picture.iter().skip(157).step_by(SIZE.0).eq(&column));
}

/// What a number's bits say, read as its format tells.
fn decode(number: &Number) -> f64 {
    let (whole, fraction) = number.bits.split_once('.').unwrap();
    let word = u64::from_str_radix(&format!("{whole}{fraction}"), 2).unwrap();
    if number.format == "f32" {
        return f32::from_bits(word as u32).into();
    }
    assert!(number.format.ends_with(&format!("F{}", fraction.len())), "{number:?}");
    let signed = if number.format.starts_with('I') { f64::from(word as i32) } else { word as f64 };
    signed / 2_f64.powi(fraction.len() as i32)
}

#[test]
fn a_traced_sample_has_the_numbers_that_drew_the_frame() {
    let camera = Camera::level(40.3, 90.1, 70.0, 77.0);
    for map in [Map::new((256, 256), Edge::Wrap, 90), Map::new((300, 170), Edge::Mirror, 90)] {
        for ((math, perspective), is_harmed) in
            PAIRINGS.into_iter().flat_map(|pairing| [(pairing, false), (pairing, true)])
        {
            let mut settings = Settings::classic();
            settings.math = math;
            settings.perspective = Some(perspective);
            if is_harmed {
                settings.fraction_bits = Some(6);
                settings.whole_bits = Some(15);
                settings.origin_distance = 1e7;
            }

            let mut column = vec![SKY; SIZE.1];
            let mut top = SIZE.1;
            let mut largest_row_error = 0_f64;
            let samples =
                voxelspace::trace_column(&map.terrain, &camera, &settings, SIZE, 57).unwrap();
            let trace =
                |index| voxelspace::trace_sample(&map.terrain, &camera, &settings, SIZE, 57, index);
            for working in (0..samples.len()).map(|index| trace(index).unwrap()) {
                let row = (decode(&working.row) as usize).min(top);
                column[row..top].fill(working.color.map(f64::from).into());
                top = row;
                largest_row_error = largest_row_error.max(working.row.error.abs());

                let entry = working.table_entry.as_ref().map(|(_, entry)| entry);
                assert_eq!(entry.is_some(), (math, perspective) == PAIRINGS[0]);
                assert_eq!(working.gain.is_some(), perspective == Perspective::Table);
                let always = [&working.depth, &working.height, &working.row, &working.fractions[0]];
                let sometimes = [entry, working.reciprocal.as_ref(), working.gain.as_ref()];
                for number in always.into_iter().chain(sometimes.into_iter().flatten()) {
                    assert_eq!(decode(number), number.value, "{number:?}");
                    assert!(
                        is_harmed || number.error.abs() < 1e-3 * number.value.abs().max(2.0),
                        "{number:?}"
                    );
                }
                for (number, period) in working.position.iter().zip(map.terrain.period()) {
                    let units = if math == Math::Fixed { period } else { 1.0 };
                    assert_eq!(decode(number) * units, number.value);
                    assert!(is_harmed || number.error.abs() < 0.002, "{number:?}");
                }
            }
            let picture = map.render(&camera, &settings);
            assert!(picture.iter().skip(57).step_by(SIZE.0).eq(&column), "{settings:?}");
            assert_eq!(largest_row_error > 0.05, is_harmed, "{largest_row_error} in {settings:?}");
            assert!(trace(samples.len()).is_err());
        }
    }
}
