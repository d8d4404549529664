//! One image of a TIFF, read a strip or tile at a time.

use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use ::tiff::decoder::ChunkType;
use ::tiff::tags::Tag;

use super::codecs::{Chunk, Codec, Predictor};
use super::tags::{Decoder, MASK, PALETTE, RGB, YCBCR, bad_tags};
use crate::maps::read::{Layout, Problem, Sample, damaged, foreign, zeroed};
use crate::{ByteOrder, limits::MAP_SIDE};

/// A whole map of 64-bit samples in one strip.
const MOST_CHUNK_BYTES: usize = 8 * MAP_SIDE.end().pow(2);

pub struct Page {
    pub size: (usize, usize),
    pub bands: usize,
    /// The least type that holds a sample.
    pub sample: Sample,
    pub white: Option<f32>,
    pub photometric: u16,
    bits: usize,
    order: ByteOrder,
    /// Whether the bits of each stored byte are reversed.
    is_reversed: bool,
    codec: Codec,
    predictor: Predictor,
    /// Whether each band has chunks of its own.
    is_planar: bool,
    chunk_size: (usize, usize),
    /// Each chunk's offset and length in the file.
    ranges: Vec<(u64, u64)>,
}

impl Page {
    pub fn new(decoder: &mut Decoder, file_bytes: u64, path: &Path) -> Result<Self, Problem> {
        let not_read = |what: String| foreign::not_read(&format!("a TIFF with {what}"), path);
        let mut number = |tag, usual: u16| {
            let numbers = decoder.find_tag_unsigned_vec::<u16>(tag).map_err(bad_tags)?;
            Ok::<_, Problem>(numbers.and_then(|numbers| numbers.first().copied()).unwrap_or(usual))
        };
        let bands = number(Tag::SamplesPerPixel, 1)?.into();
        let bits = usize::from(number(Tag::BitsPerSample, 1)?);
        let photometric = number(Tag::PhotometricInterpretation, 1)?;
        let compression = number(Tag::Compression, 1)?;
        let is_planar = number(Tag::PlanarConfiguration, 1)? == 2;
        let is_reversed = number(Tag::FillOrder, 1)? == 2;
        let predictor = number(Tag::Predictor, 1)?;
        let kind = [' ', 'u', 's', 'f'].get(usize::from(number(Tag::SampleFormat, 1)?)).copied();

        let is_packed = kind == Some('u') && matches!(bits, 1..=7 | 9..=15);
        let sample = kind.and_then(|kind| {
            Sample::of(kind, if is_packed { bits.next_multiple_of(8) } else { bits })
        });
        let sample = sample.ok_or_else(|| not_read(format!("unusual {bits}-bit samples")))?;
        let jpeg_tables = decoder.get_tag_u8_vec(Tag::JPEGTables).unwrap_or_default();
        let codec = Codec::new(compression, jpeg_tables, photometric == YCBCR)
            .map_err(|name| not_read(format!("{name} compression")))?;
        let is_picture_codec = matches!(codec, Codec::Jpeg { .. } | Codec::WebP);
        if is_picture_codec && bits != 8 {
            return Err(not_read(format!("{bits}-bit JPEG or WebP")));
        }
        if !matches!(
            (photometric, is_picture_codec),
            (0 | 1 | RGB | PALETTE | MASK, _) | (YCBCR, true)
        ) {
            return Err(not_read("colours that are neither grey nor RGB".into()));
        }
        let predictor = match predictor {
            _ if !codec.has_predictor() || is_packed => Predictor::None,
            2 => Predictor::Integers,
            3 => Predictor::Floats,
            _ => Predictor::None,
        };

        let widen = |(width, height): (u32, u32)| (width as usize, height as usize);
        let size = widen(decoder.dimensions().map_err(bad_tags)?);
        Layout::new(size, 1, sample)?;
        let page = Self {
            size,
            bands,
            sample,
            white: if is_packed { Some(f32::from((1_u16 << bits) - 1)) } else { sample.white() },
            is_reversed: is_reversed && !is_picture_codec,
            photometric,
            bits,
            order: match decoder.byte_order() {
                ::tiff::tags::ByteOrder::BigEndian => ByteOrder::Big,
                ::tiff::tags::ByteOrder::LittleEndian => ByteOrder::Little,
            },
            codec,
            predictor,
            is_planar,
            chunk_size: widen(decoder.chunk_dimensions()),
            ranges: ranges(decoder, file_bytes)?,
        };
        if !(1..=*MAP_SIDE.end()).contains(&page.chunk_size.0)
            || !(1..=MOST_CHUNK_BYTES)
                .contains(&page.chunk(page.chunk_size.1.min(size.1)).len_bytes())
        {
            return Err(damaged("its tiles have an impossible size"));
        }
        Ok(page)
    }

    /// Hands over runs of texels, with these bands interleaved. Missing chunks hold `blank`.
    pub fn read(
        &self,
        reader: &mut (impl Read + Seek),
        bands: &[usize],
        blank: f32,
        put: &mut dyn FnMut(usize, usize, &mut [f32]),
    ) -> Result<(), Problem> {
        let (chunk_width, chunk_height) = self.chunk_size;
        let across = self.size.0.div_ceil(chunk_width);
        let chunks = across * self.size.1.div_ceil(chunk_height);
        for index in 0..chunks {
            let [left, top] = [index % across * chunk_width, index / across * chunk_height];
            let chunk = self.chunk(chunk_height.min(self.size.1 - top));
            let planes = if self.is_planar { bands } else { &[0] };
            let planes =
                planes.iter().map(|plane| self.unpack(reader, plane * chunks + index, &chunk));
            let mut planes = planes.collect::<Result<Vec<_>, _>>()?;
            let mut row = vec![0.0; chunk_width.min(self.size.0 - left) * bands.len()];
            for y in 0..chunk.rows {
                let values = |bytes: &mut Vec<u8>| {
                    self.values(&mut bytes[y * chunk.row_bytes..][..chunk.row_bytes], &chunk)
                };
                let values: Vec<_> =
                    planes.iter_mut().map(|plane| plane.as_mut().map(values)).collect();
                for (slot, &band) in bands.iter().enumerate() {
                    let (plane, first) = if self.is_planar { (slot, 0) } else { (0, band) };
                    let slots = row[slot..].iter_mut().step_by(bands.len());
                    match &values[plane] {
                        Some(values) => slots
                            .zip(values[first..].iter().step_by(chunk.bands))
                            .for_each(|(slot, value)| *slot = *value),
                        None => slots.for_each(|slot| *slot = blank),
                    }
                }
                put(left, top + y, &mut row);
            }
        }
        Ok(())
    }

    fn chunk(&self, rows: usize) -> Chunk {
        let bands = if self.is_planar { 1 } else { self.bands };
        let width = self.chunk_size.0;
        Chunk { width, rows, bands, row_bytes: (width * bands * self.bits).div_ceil(8) }
    }

    /// `None` if a sparse file leaves the chunk out.
    fn unpack(
        &self,
        reader: &mut (impl Read + Seek),
        index: usize,
        chunk: &Chunk,
    ) -> Result<Option<Vec<u8>>, Problem> {
        let range = self
            .ranges
            .get(index)
            .ok_or_else(|| damaged("its strips or tiles do not cover the image"));
        let &(offset, len_bytes @ 1..) = range? else { return Ok(None) };
        let mut stored = zeroed(len_bytes as usize)?;
        reader
            .seek(SeekFrom::Start(offset))
            .and_then(|_| reader.read_exact(&mut stored))
            .map_err(damaged)?;
        if self.is_reversed {
            stored.iter_mut().for_each(|byte: &mut u8| *byte = byte.reverse_bits());
        }
        self.codec.unpack(stored, chunk).map(Some)
    }

    fn values(&self, row: &mut [u8], chunk: &Chunk) -> Vec<f32> {
        if self.bits.is_multiple_of(8) {
            let order = self.predictor.undo(row, chunk.bands, self.sample.bytes(), self.order);
            return self.sample.decode(row, order);
        }
        let bit = |at: usize| u16::from(row[at / 8] >> (7 - at % 8) & 1);
        let sample = |first| (first..first + self.bits).fold(0, |high, at| high << 1 | bit(at));
        (0..chunk.width * chunk.bands).map(|index| f32::from(sample(index * self.bits))).collect()
    }
}

fn ranges(decoder: &mut Decoder, file_bytes: u64) -> Result<Vec<(u64, u64)>, Problem> {
    let (offsets, lengths) = match decoder.get_chunk_type() {
        ChunkType::Strip => (Tag::StripOffsets, Tag::StripByteCounts),
        ChunkType::Tile => (Tag::TileOffsets, Tag::TileByteCounts),
    };
    let offsets = decoder.get_tag_u64_vec(offsets).map_err(bad_tags)?;
    let ranges: Vec<_> =
        offsets.into_iter().zip(decoder.get_tag_u64_vec(lengths).map_err(bad_tags)?).collect();
    if ranges.iter().any(|&(offset, len)| offset.saturating_add(len) > file_bytes) {
        return Err(damaged("its samples run past its end"));
    }
    Ok(ranges)
}
