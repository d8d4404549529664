//! A world as a pair of PNG files.

use std::{
    io::{self, Write},
    path::Path,
};

use png::{BitDepth, ColorType};

use super::{
    World, legend,
    read::{self, NOTE_KEYWORD},
};
use crate::{color, terrain::Grid};

impl World {
    /// Writes the heights as a 16-bit PNG. A generated world's also names its biome, sun and water.
    pub fn write_height_png(&self, out: impl Write) -> io::Result<()> {
        let terrain = &self.terrain;
        let legend =
            self.dressing.as_ref().filter(|dressing| dressing.generated).zip(terrain.water_level);
        let legend = legend.map(|(dressing, water_level)| {
            legend::Legend { biome: dressing.country.biome, sun: terrain.sun, water_level }
                .to_text(&terrain.colors.grid(0).to_raster())
        });
        let format = (ColorType::Grayscale, BitDepth::Sixteen);
        write_png(out, terrain.heights.grid(0), format, legend, u16::to_be_bytes)
    }

    /// Writes the colours as an RGB PNG.
    pub fn write_color_png(&self, out: impl Write) -> io::Result<()> {
        write_png(
            out,
            self.terrain.colors.grid(0),
            (ColorType::Rgb, BitDepth::Eight),
            None,
            color::unpack,
        )
    }

    /// Whether these files hold a generated world, with its colours as they were written.
    pub fn was_generated(heights: &Path, colors: Option<&Path>) -> bool {
        let legend = || {
            let note =
                read::read_heights(&[heights.into()], &Default::default(), &|_| ()).ok()?.note?;
            let colors = colors.map(|path| read::read_colors(path, &|_| ())).transpose().ok()?;
            legend::Legend::parse(&note, colors.as_ref().map(|picture| &picture.texels))
        };
        legend().is_some()
    }
}

fn write_png<T: Copy + Default + Send + Sync, const BYTES: usize>(
    out: impl Write,
    grid: Grid<T>,
    (color_type, bit_depth): (ColorType, BitDepth),
    legend: Option<String>,
    bytes: impl Fn(T) -> [u8; BYTES],
) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, grid.layout.width as u32, grid.layout.height as u32);
    encoder.set_color(color_type);
    encoder.set_depth(bit_depth);
    encoder.set_compression(png::Compression::Fast);
    if let Some(legend) = legend {
        encoder.add_text_chunk(NOTE_KEYWORD.into(), legend)?;
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(grid.to_raster().map(bytes).values.as_flattened())?;
    Ok(writer.finish()?)
}
