//! The retro look: brings a finished frame into its terrain's palette, under a banded sky.

use glam::{DVec2, DVec3};

use super::view::View;
use crate::{
    noise::dice,
    terrain::{HAZE_STEPS, PANEL_COLORS},
};

/// The fraction of the view's distance at which the haze begins.
const HAZE_FROM: f32 = 0.25;
/// The slope of a ray at which the sky's last band begins. Bands widen on the way there.
const TOP_BAND_SLOPE: f64 = 0.6;
/// Greys and white of the panel's, most of them faint.
const STAR_COLORS: [usize; 6] = [3, 3, 4, 4, 5, 6];

/// Brings classic ground into the hour, which objects and lamps are in already.
pub fn tint(view: &View, pixels: &mut [u32]) {
    if view.settings.retro {
        view.terrain.palette().tint(pixels);
    }
}

/// `depths` are the bits of world units.
pub fn finish(view: &View, pixels: &mut [u32], depths: &[u32]) {
    let palette = view.terrain.palette();
    let bands = &palette.sky_bands;
    let width = view.lens.size[0];
    let per_unit = (view.settings.distance as f32).recip();
    let rise_per_column = view.lens.right.z / view.lens.focal_pixels.x;
    for (row, (pixels, depths)) in pixels.chunks_mut(width).zip(depths.chunks(width)).enumerate() {
        let first_rise = view.lens.ray(DVec2::new(0.5, row as f64 + 0.5)).z;
        for (column, (pixel, &depth)) in pixels.iter_mut().zip(depths).enumerate() {
            let depth = f32::from_bits(depth);
            *pixel = if depth.is_finite() {
                let into_haze =
                    ((depth * per_unit - HAZE_FROM) / (1.0 - HAZE_FROM)).clamp(0.0, 1.0);
                let into_haze = into_haze.max(mist(view, [column, row], depth.into()));
                palette.shade(*pixel, (into_haze * (HAZE_STEPS - 1) as f32 + 0.5) as usize)
            } else {
                let rise = (first_rise + rise_per_column * column as f64) / TOP_BAND_SLOPE;
                bands[(rise.clamp(0.0, 1.0).sqrt() * (bands.len() - 1) as f64) as usize]
            };
        }
    }
    for star in 0..palette.stars {
        if let Some(index) =
            star_pixel(view, star).filter(|&at| depths[at] == f32::INFINITY.to_bits())
        {
            pixels[index] = PANEL_COLORS[STAR_COLORS[star % STAR_COLORS.len()]];
        }
    }
}

/// Past the edge of a map that ends, the haze closes over its land.
#[inline]
fn mist(view: &View, [column, row]: [usize; 2], depth: f64) -> f32 {
    /// A span starts above its sample, and its depth is that of the whole step.
    const SLACK_PIXELS: f64 = 4.0;
    view.terrain.outskirts.as_ref().map_or(0.0, |_| {
        let ray = view.lens.ray(DVec2::new(column as f64, row as f64) + 0.5);
        view.terrain
            .mist_at(view.eye + ray * depth, SLACK_PIXELS * depth / view.lens.focal_pixels.y)
    })
}

fn star_pixel(view: &View, star: usize) -> Option<usize> {
    let [east, south, up, _] = dice(1992, star, 0).map(f64::from);
    let at = view.lens.project(DVec3::new(east - 0.5, south - 0.5, 0.04 + 0.4 * up));
    let [column, row] = (at.truncate() / at.z).to_array();
    let [width, height] = view.lens.size;
    (at.z > 0.0 && (0.0..width as f64).contains(&column) && (0.0..height as f64).contains(&row))
        .then(|| row as usize * width + column as usize)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use crate::{Camera, Edge, Frame, Object, Renderer, Settings, Shape, Sun, Terrain, color::rgb};

    #[test]
    fn the_sky_and_the_ground_follow_the_hour_in_256_colours() {
        let terrain = Terrain::new((64, 64), &[0; 4096], &[0x60_90_40; 4096], Edge::Wrap).unwrap();
        let behind = [Object::new(Shape::Gate, [0.0, 50.0, 9.0], 1.0, [0; 3])];
        // An object takes a frame through other passes.
        for objects in [&[][..], &behind] {
            let [noon, sunset, night] = [50.0, 0.0, -20.0].map(|elevation_degrees| {
                let terrain = Terrain {
                    sun: Sun { azimuth_degrees: 0.0, elevation_degrees },
                    ..terrain.clone()
                };
                let mut frame = Frame::new(160, 100).unwrap();
                let camera = Camera::level(0.0, 0.0, 9.0, 0.0);
                Renderer::default()
                    .render_with(&terrain, objects, &camera, &Settings::retro(), &mut frame)
                    .unwrap();
                let mut pixels = frame.pixels().to_vec();
                terrain.reduce_to_palette(&mut pixels);
                assert!(pixels == frame.pixels() && BTreeSet::from_iter(&pixels).len() <= 256);
                let stars = pixels[..160 * 45].chunk_by(|a, b| a == b).filter(|run| run.len() == 1);
                (rgb(pixels[160 * 49]), rgb(pixels[160 * 99]), stars.count())
            });
            assert!(noon.0.z > 220.0 && sunset.0.x > 2.0 * sunset.0.z && night.0.z < 110.0);
            assert_eq!(noon.1, rgb(0x60_90_40));
            assert!(night.1.y < 0.5 * noon.1.y && night.1.y > 0.3 * noon.1.y, "{}", night.1);
            assert!(noon.2 == 0 && night.2 > 30, "{} stars", night.2);
        }
    }
}
