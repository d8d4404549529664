//! The whole of Voxel Space, from two maps to a picture.
//!
//!     cargo run --example algorithm [HEIGHT.png COLOR.png [OUTPUT.png]]

use image::{ImageBuffer, ImageResult, Luma, Pixel, Rgb, RgbImage};

type Map<P> = ImageBuffer<P, Vec<<P as Pixel>::Subpixel>>;

const WIDTH: u32 = 640;
const HEIGHT: u32 = 480;
const SKY: Rgb<u8> = Rgb([48, 160, 224]);

/// A level 90° view. x runs east, y south and z up, in texels; yaw is in degrees from north.
pub fn draw(heights: &Map<Luma<u16>>, colors: &RgbImage, eye: [f64; 3], yaw: f64) -> RgbImage {
    let world_width = f64::from(heights.width().max(colors.width()));
    let units_per_level = world_width * 255.0 / 1024.0 / 65_535.0;
    let focal_pixels = f64::from(WIDTH) / 2.0;
    let horizon_row = f64::from(HEIGHT) / 2.0;
    let (sin, cos) = yaw.to_radians().sin_cos();

    let mut picture = RgbImage::from_pixel(WIDTH, HEIGHT, SKY);
    for column in 0..WIDTH {
        // Each column is a ray over the map, from −1 at the left to 1 at the right.
        let side = (f64::from(column) + 0.5) / focal_pixels - 1.0;
        let mut top = HEIGHT; // The highest row painted so far.
        let mut depth = 1.0;
        let mut step = 1.0;
        while depth < 1000.0 {
            let x = eye[0] + (sin + side * cos) * depth;
            let y = eye[1] + (side * sin - cos) * depth;
            let ground_z = f64::from(texel(heights, world_width, x, y)[0]) * units_per_level;
            // Perspective is this one division. The cast keeps the row from going under 0.
            let row = ((eye[2] - ground_z) / depth * focal_pixels + horizon_row) as u32;
            // Only what rises above all nearer ground is seen.
            for seen in row..top {
                picture.put_pixel(column, seen, texel(colors, world_width, x, y));
            }
            top = top.min(row);
            depth += step;
            step += 0.005; // Far ground needs fewer samples.
        }
    }
    picture
}

/// The texel under a point of the world, in which the map repeats for ever.
fn texel<P: Pixel>(map: &Map<P>, world_width: f64, x: f64, y: f64) -> P {
    let texels_per_unit = f64::from(map.width()) / world_width;
    let wrap = |units: f64, len| (units * texels_per_unit).floor().rem_euclid(f64::from(len));
    map[(wrap(x, map.width()) as u32, wrap(y, map.height()) as u32)]
}

fn main() -> ImageResult<()> {
    let file = |number, default: &str| std::env::args_os().nth(number).unwrap_or(default.into());
    let heights = image::open(file(1, "assets/height.png"))?.into_luma16();
    let colors = image::open(file(2, "assets/color.png"))?.into_rgb8();
    draw(&heights, &colors, [354.0, 404.0, 90.0], 57.0).save(file(3, "algorithm.png"))
}
