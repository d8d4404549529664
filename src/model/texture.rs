//! Pictures for sprites and meshes.

use std::{fmt, sync::Arc};

use crate::{Edge, Error, limits, raster::Raster, terrain::Mipmap};

/// No channel of a mean is darker, so that a texel can be given as a multiple of it.
const DARKEST_MEAN: u64 = 16;

/// A picture for [`Mesh::textured`](super::Mesh::textured). Its clones share it, and are all that
/// it is equal to.
#[derive(Clone)]
pub struct Texture {
    pub(crate) texels: Arc<Mipmap<u32>>,
    /// Of the texels that show. Faces are lit in this colour, and each texel scales the result.
    pub(crate) mean: [u8; 3],
}

impl Texture {
    /// `rgba` has rows of red, green, blue and opacity, from the top down, with 2 to 4,096 texels to
    /// a side. It repeats, and is a hole wherever it is less than half opaque.
    pub fn new(size: (usize, usize), rgba: &[[u8; 4]]) -> Result<Self, Error> {
        limits::check("texture", size.0, limits::TEXTURE_SIDE)?;
        limits::check("texture", size.1, limits::TEXTURE_SIDE)?;
        let raster = premultiplied("texture", size, rgba)?;
        let sum = |byte: usize| -> u64 {
            raster.values.iter().map(|texel| u64::from(texel.to_le_bytes()[byte])).sum()
        };
        let opacity = sum(3).max(1);
        let mean = [0, 1, 2].map(|byte| (255 * sum(byte) / opacity).max(DARKEST_MEAN) as u8);
        Ok(Self { texels: Mipmap::new(raster, Edge::Wrap).into(), mean })
    }
}

/// From the lowest byte up: red, green and blue, each times the opacity; and the opacity.
pub(super) fn premultiplied(
    name: &'static str,
    (width, height): (usize, usize),
    rgba: &[[u8; 4]],
) -> Result<Raster<u32>, Error> {
    if rgba.len() != width * height {
        let problem = format!("{width}x{height} does not fit a picture of {}", rgba.len());
        return Err(Error::Setting { name, problem });
    }
    let weighted = |&[red, green, blue, opacity]: &[u8; 4]| {
        let weigh = |level: u8| ((u16::from(level) * u16::from(opacity) + 127) / 255) as u8;
        u32::from_le_bytes([weigh(red), weigh(green), weigh(blue), opacity])
    };
    Ok(Raster { width, height, values: rgba.iter().map(weighted).collect() })
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.texels, &other.texels)
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Texture({:p})", self.texels)
    }
}
