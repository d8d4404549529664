//! One turn of a game: a world from memory, a model, a ray, and a hole where the ray lands.
//!
//!     cargo run --release --no-default-features --example game    # writes game.ppm

use voxelspace::{
    Camera, Error, Frame, LoadOptions, Mesh, Model, Object, Paint, Pose, Renderer, Settings, Shape,
    Sun, World, ray_through,
};

const SIDE: usize = 256;
const SIZE: (usize, usize) = (640, 400);
/// x runs east, y south and z up.
const EYE: [f64; 3] = [140.0, 250.0, 26.0];
const TARGET: [f64; 3] = [140.0, 156.0, 6.0];

/// A lighthouse, 1 unit tall, with a band in the colour of the object that shows it.
pub fn lighthouse() -> Model {
    let white = Paint::own([240, 236, 228]);
    let parts = [
        Mesh::lathe(16, &[[0.19, -0.3], [0.14, 0.3]], white),
        Mesh::lathe(16, &[[0.14, 0.3], [0.12, 0.55]], Paint::OBJECT),
        Mesh::lathe(16, &[[0.12, 0.55], [0.1, 0.75], [0.15, 0.78], [0.0, 0.78]], white),
        Mesh::lathe(8, &[[0.08, 0.78], [0.08, 0.9]], Paint::own([255, 230, 150]).glowing(1.0)),
        Mesh::lathe(8, &[[0.12, 0.9], [0.0, 1.0]], Paint::OBJECT.glossy(0.5)),
    ];
    Model::mesh(Mesh::from_iter(parts).smoothed(50.0)).with_shadow()
}

/// Heights are all that it takes: the library paints them, plants them and adds the sea.
pub fn island() -> Result<World, Error> {
    let height = |index: usize| {
        let [x, y] = [index % SIDE, index / SIDE].map(|texel| texel as f64 - 128.0);
        let hills = (x / 13.0).sin() * (y / 17.0).cos() + 0.4 * (x / 5.0 + y / 7.0).sin();
        let dome = (1.0 - x.hypot(y) / 105.0).max(0.0);
        (dome * (30_000.0 + 8_000.0 * hills)) as u16
    };
    let heights: Vec<_> = (0..SIDE * SIDE).map(height).collect();
    let mut options = LoadOptions::default();
    options.water_level = Some(5.0);
    options.sun = Some(Sun { azimuth_degrees: 250.0, elevation_degrees: 8.0 });
    World::from_heights((SIDE, SIDE), &heights, &options)
}

/// Shoots through the middle of the picture, and digs where the shot lands, if it does.
pub fn fire(world: &mut World) -> Result<Option<[f64; 3]>, Error> {
    let middle = [SIZE.0 as f64 / 2.0, SIZE.1 as f64 / 2.0];
    let aim = ray_through(middle, &Camera::looking_at(EYE, TARGET), &Settings::scenic(), SIZE);
    let hit = aim.and_then(|aim| world.terrain().cast(EYE, aim, 500.0));
    if let Some([x, y, _]) = hit {
        world.crater([x, y], 9.0)?;
    }
    Ok(hit)
}

/// Objects are plain values, which are listed anew for each frame.
pub fn draw(
    renderer: &mut Renderer,
    world: &World,
    model: &Model,
    fire: Option<[f64; 3]>,
) -> Result<Frame<'static>, Error> {
    let terrain = world.terrain();
    let foot = [162.0, 204.0, terrain.height_at(162.0, 204.0)];
    let mut objects =
        vec![Object::posed(Shape::Borrowed(model), Pose::level(foot, 0.0), 17.0, [200, 40, 30])];
    if let Some(place) = fire {
        let lamp = Shape::Light { spread_degrees: 180 };
        let mut glow = Object::posed(lamp, Pose::level(place, 0.0), 14.0, [255, 110, 30]);
        glow.strength = 5.0;
        objects.push(glow);
    }
    let mut frame = Frame::new(SIZE.0, SIZE.1)?;
    let (camera, settings) = (Camera::looking_at(EYE, TARGET), terrain.suit(Settings::scenic()));
    renderer.render_with(terrain, &objects, &camera, &settings, &mut frame)?;
    Ok(frame)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = island()?;
    let hit = fire(&mut world)?;
    let frame = draw(&mut Renderer::default(), &world, &lighthouse(), hit)?;
    let header = format!("P6 {} {} 255\n", SIZE.0, SIZE.1);
    Ok(std::fs::write("game.ppm", [header.into_bytes(), frame.to_rgb()].concat())?)
}
