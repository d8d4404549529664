//! A world as a pair of PNG files.

use std::io::{self, Write};
use std::{fs, path::Path};

use png::{BitDepth, ColorType};

use super::generator_note::GeneratorNote;
use super::read::{self, NOTE_KEYWORD};
use crate::{World, color, raster::Raster};

impl World {
    /// Writes the heights as a 16-bit PNG. A generated world's also names its biome, sun and water.
    pub fn write_height_png(&self, out: impl Write) -> io::Result<()> {
        let terrain = self.terrain();
        let levels = terrain.heights.grid(0).to_raster();
        let note = terrain.water_level.filter(|_| self.origin.is_generated).map(|water_level| {
            GeneratorNote { biome: self.plan.country.biome, sun: terrain.sun, water_level }
                .to_text(&levels, &terrain.colors.grid(0).to_raster())
        });
        write_levels(out, &levels, note)
    }

    /// Writes the colours as an RGB PNG.
    pub fn write_color_png(&self, out: impl Write) -> io::Result<()> {
        write_png(
            out,
            &self.terrain().colors.grid(0).to_raster(),
            (ColorType::Rgb, BitDepth::Eight),
            None,
            color::unpack,
        )
    }

    /// Whether these files hold a generated world, with its heights and colours as they were written.
    pub fn was_generated(heights: &Path, colors: Option<&Path>) -> bool {
        let is_unchanged = || {
            let map = read::read_heights(&[heights.into()], &Default::default(), &|_| ()).ok()?;
            let (note, levels) = (map.note?, map.heights.map(|level| level as u16));
            let colors = colors.map(|path| read::read_colors(path, &|_| ())).transpose().ok()?;
            GeneratorNote::parse(&note, colors.as_ref().map(|picture| &picture.texels))?;
            GeneratorNote::matches_levels(&note, &levels).or_else(|| {
                // Version 0.1.0 wrote no checksum, but an editor would not compress as it did.
                let mut as_written = Vec::new();
                write_levels(&mut as_written, &levels, Some(note)).ok()?;
                Some(fs::read(heights).ok()? == as_written)
            })
        };
        is_unchanged() == Some(true)
    }
}

fn write_levels(out: impl Write, levels: &Raster<u16>, note: Option<String>) -> io::Result<()> {
    write_png(out, levels, (ColorType::Grayscale, BitDepth::Sixteen), note, u16::to_be_bytes)
}

fn write_png<T: Copy + Default + Send + Sync, const BYTES: usize>(
    out: impl Write,
    raster: &Raster<T>,
    (color_type, bit_depth): (ColorType, BitDepth),
    note: Option<String>,
    bytes: impl Fn(T) -> [u8; BYTES],
) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, raster.width as u32, raster.height as u32);
    encoder.set_color(color_type);
    encoder.set_depth(bit_depth);
    encoder.set_compression(png::Compression::Fast);
    if let Some(note) = note {
        encoder.add_text_chunk(NOTE_KEYWORD.into(), note)?;
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(raster.map(bytes).values.as_flattened())?;
    Ok(writer.finish()?)
}
