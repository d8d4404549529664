//! Frames and depths as picture files.

use std::{io::Write, path::Path};

use anyhow::{Result, bail};
use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};
use voxelspace::Frame;

use super::paths::{extension, is_folder};

pub fn write_png(out: &mut dyn Write, frame: &Frame) -> Result<()> {
    encode_png(out, frame, &frame.to_rgb(), ExtendedColorType::Rgb8)
}

/// Encodes in memory first, so that a failed write is reported as itself.
fn encode_png(
    out: &mut dyn Write,
    frame: &Frame,
    bytes: &[u8],
    color: ExtendedColorType,
) -> Result<()> {
    let (width, height) = frame.size();
    let mut png = Vec::new();
    PngEncoder::new(&mut png).write_image(bytes, width as u32, height as u32, color)?;
    Ok(out.write_all(&png)?)
}

/// Refuses a name that promises another format than PNG.
pub fn check_png_name(path: &Path) -> Result<()> {
    match extension(path).as_str() {
        _ if is_folder(path) => bail!("{}: this is a folder; name a .png in it", path.display()),
        "png" | "" => Ok(()),
        "gif" | "mp4" | "y4m" => {
            bail!(
                "{}: a video needs `render --flight` or `--demo`; a frame is a .png",
                path.display()
            )
        }
        _ => bail!("{}: a frame is written as PNG; end its name in .png", path.display()),
    }
}

#[derive(Clone, Copy)]
pub enum DepthFormat {
    /// Exact floats, infinite for sky.
    Pfm,
    /// Quarter units, 65535 for sky.
    Png,
}

impl DepthFormat {
    pub fn of(path: &Path) -> Result<Self> {
        match extension(path).as_str() {
            "pfm" => Ok(Self::Pfm),
            "png" => Ok(Self::Png),
            _ => bail!("{}: --depth writes a .pfm or a .png; end the name in one", path.display()),
        }
    }

    pub fn write(self, out: &mut dyn Write, frame: &Frame) -> Result<()> {
        let (width, height) = frame.size();
        let depths = frame.depths().unwrap_or_default();
        match self {
            Self::Pfm => {
                // The negative scale means little-endian, and rows run from the bottom up.
                write!(out, "Pf\n{width} {height}\n-1.0\n")?;
                let mut upwards = depths.chunks(width).rev().flatten();
                Ok(upwards.try_for_each(|depth| out.write_all(&depth.to_le_bytes()))?)
            }
            Self::Png => {
                let quarters: Vec<_> =
                    depths.iter().map(|depth| (depth * 4.0).round() as u16).collect();
                encode_png(out, frame, bytemuck::cast_slice(&quarters), ExtendedColorType::L16)
            }
        }
    }
}
