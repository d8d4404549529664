//! Undoes the compression and the prediction of a TIFF's strips and tiles.

use std::io::{Cursor, Read};

use ::image::{ImageDecoder, codecs::webp::WebPDecoder};
use flate2::bufread::ZlibDecoder;
use ruzstd::decoding::StreamingDecoder;
use weezl::{BitOrder, LzwStatus};
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};

use crate::ByteOrder;
use crate::maps::read::{Problem, damaged, zeroed};

/// The rows of a strip or tile that lie on the map. A tile is as wide as ever at the map's edge.
pub struct Chunk {
    pub width: usize,
    pub rows: usize,
    pub bands: usize,
    pub row_bytes: usize,
}

impl Chunk {
    pub fn len_bytes(&self) -> usize {
        self.rows * self.row_bytes
    }
}

pub enum Codec {
    None,
    Lzw,
    Deflate,
    Zstd,
    PackBits,
    Jpeg { tables: Vec<u8>, is_ycbcr: bool },
    WebP,
}

impl Codec {
    /// Or else the name of one that is not read.
    pub fn new(compression: u16, tables: Vec<u8>, is_ycbcr: bool) -> Result<Self, &'static str> {
        match compression {
            1 => Ok(Self::None),
            5 => Ok(Self::Lzw),
            7 => Ok(Self::Jpeg { tables, is_ycbcr }),
            8 | 32946 => Ok(Self::Deflate),
            32773 => Ok(Self::PackBits),
            50000 => Ok(Self::Zstd),
            50001 => Ok(Self::WebP),
            2..=4 => Err("fax"),
            6 => Err("old JPEG"),
            33003..=33005 | 34712 => Err("JPEG 2000"),
            34887 => Err("LERC"),
            34925 => Err("LZMA"),
            50002 | 52546 => Err("JPEG XL"),
            _ => Err("an unknown"),
        }
    }

    pub fn has_predictor(&self) -> bool {
        matches!(self, Self::Lzw | Self::Deflate | Self::Zstd)
    }

    /// At least the chunk's bytes.
    pub fn unpack(&self, stored: Vec<u8>, chunk: &Chunk) -> Result<Vec<u8>, Problem> {
        let fill = |unpack: fn(&[u8], &mut [u8]) -> Option<()>| {
            let mut bytes = zeroed(chunk.len_bytes())?;
            Ok::<_, Problem>(unpack(&stored, &mut bytes).map(|()| bytes))
        };
        let bytes = match self {
            Self::None => Some(stored),
            Self::Lzw => fill(lzw)?,
            Self::Deflate => fill(|stored, bytes| ZlibDecoder::new(stored).read_exact(bytes).ok())?,
            Self::Zstd => fill(|it, bytes| StreamingDecoder::new(it).ok()?.read_exact(bytes).ok())?,
            Self::PackBits => fill(pack_bits)?,
            Self::Jpeg { tables, is_ycbcr } => jpeg(tables, &stored, *is_ycbcr, chunk),
            Self::WebP => webp(&stored, chunk),
        };
        let whole = bytes.filter(|bytes| bytes.len() >= chunk.len_bytes());
        whole.ok_or_else(|| damaged("a strip or tile is short or does not unpack"))
    }
}

fn lzw(mut stored: &[u8], mut bytes: &mut [u8]) -> Option<()> {
    let mut decoder = weezl::decode::Decoder::with_tiff_size_switch(BitOrder::Msb, 8);
    loop {
        let step = decoder.decode_bytes(stored, bytes);
        stored = &stored[step.consumed_in..];
        bytes = &mut bytes[step.consumed_out..];
        if bytes.is_empty() || !matches!(step.status, Ok(LzwStatus::Ok)) {
            return bytes.is_empty().then_some(());
        }
    }
}

fn pack_bits(mut stored: &[u8], mut bytes: &mut [u8]) -> Option<()> {
    while !bytes.is_empty() {
        match usize::from(*stored.split_off_first()?) {
            128 => {}
            count @ ..128 => {
                bytes.split_off_mut(..=count)?.copy_from_slice(stored.split_off(..=count)?)
            }
            count => bytes.split_off_mut(..257 - count)?.fill(*stored.split_off_first()?),
        }
    }
    Some(())
}

/// A picture may have more rows than the map needs, but not a whole other size.
fn fits(width: usize, height: usize, chunk: &Chunk) -> bool {
    width == chunk.width && height <= chunk.rows.max(4096)
}

fn jpeg(tables: &[u8], stored: &[u8], is_ycbcr: bool, chunk: &Chunk) -> Option<Vec<u8>> {
    // The shared tables are a JPEG of their own, whose end gives way to the chunk's start.
    let joined = match tables {
        [tables @ .., _, _] => [tables, stored.get(2..)?].concat(),
        _ => stored.into(),
    };
    let mut decoder = zune_jpeg::JpegDecoder::new(ZCursor::new(joined));
    decoder.decode_headers().ok()?;
    let colors = if is_ycbcr { ColorSpace::RGB } else { decoder.input_colorspace()? };
    let (width, height) = decoder.dimensions()?;
    decoder.set_options(DecoderOptions::default().jpeg_set_out_colorspace(colors));
    (fits(width, height, chunk) && colors.num_components() == chunk.bands)
        .then(|| decoder.decode().ok())?
}

fn webp(stored: &[u8], chunk: &Chunk) -> Option<Vec<u8>> {
    let decoder = WebPDecoder::new(Cursor::new(stored)).ok()?;
    let (width, height) = decoder.dimensions();
    let decoder = fits(width as usize, height as usize, chunk).then_some(decoder)?;
    // A chunk that is all opaque drops its alpha.
    let picture = ::image::DynamicImage::from_decoder(decoder).ok()?;
    Some(if chunk.bands == 4 {
        picture.into_rgba8().into_raw()
    } else {
        picture.into_rgb8().into_raw()
    })
}

#[derive(Clone, Copy)]
pub enum Predictor {
    None,
    /// Each sample is stored as its difference from the one to its left.
    Integers,
    /// A row's first bytes are stored together, then its second, and all as differences.
    Floats,
}

impl Predictor {
    /// Returns the order that the row's bytes are left in.
    pub fn undo(
        self,
        row: &mut [u8],
        bands: usize,
        sample_bytes: usize,
        order: ByteOrder,
    ) -> ByteOrder {
        match self {
            Self::None => order,
            Self::Integers => {
                if order == ByteOrder::Big {
                    row.chunks_exact_mut(sample_bytes).for_each(<[u8]>::reverse);
                }
                accumulate(row, bands * sample_bytes, sample_bytes);
                ByteOrder::Little
            }
            Self::Floats => {
                accumulate(row, bands, 1);
                let planes = row.to_vec();
                for (byte, plane) in planes.chunks_exact(row.len() / sample_bytes).enumerate() {
                    let slots = row[byte..].iter_mut().step_by(sample_bytes);
                    slots.zip(plane).for_each(|(slot, value)| *slot = *value);
                }
                ByteOrder::Big
            }
        }
    }
}

/// Adds to each little-endian number the one that is `stride_bytes` before it.
fn accumulate(row: &mut [u8], stride_bytes: usize, number_bytes: usize) {
    for start in (stride_bytes..row.len()).step_by(number_bytes) {
        let mut sum = 0;
        for at in start..start + number_bytes {
            sum = (sum >> 8) + u16::from(row[at]) + u16::from(row[at - stride_bytes]);
            row[at] = sum as u8;
        }
    }
}
