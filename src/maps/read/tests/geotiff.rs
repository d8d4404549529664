//! Writes GeoTIFFs as GDAL does.

use std::io::{Cursor, Write};

use ::tiff::encoder::TiffEncoder;
use ::tiff::tags::Tag;

use crate::raster::Raster;

pub const LZW: u16 = 5;
pub const DEFLATE: u16 = 8;
pub const PACK_BITS: u16 = 32773;
pub const ZSTD: u16 = 50000;
pub const PROJECTED: [u16; 2] = [1024, 1];
pub const GEOGRAPHIC: [u16; 2] = [1024, 2];

/// 64² cells from 500 to 1500, with the summit at column 16 of row 16.
pub fn hill() -> Raster<f32> {
    Raster::from_fn(64, 64, |x, y| {
        let squares = (x.abs_diff(16).pow(2) + y.abs_diff(16).pow(2)) as f32;
        500.0 + 1000.0 * (1.0 - (squares / (2.0 * 47.0 * 47.0)).sqrt())
    })
}

#[derive(Clone)]
pub struct GeoTiff {
    size: [usize; 2],
    bands: usize,
    /// TIFF's code for the kind of sample, and its bytes.
    sample: (u16, usize),
    bytes: Vec<u8>,
    /// The north-western corner and a cell's sides. Without them it is a plain TIFF.
    pub place: Option<[[f64; 2]; 2]>,
    /// The third axis of the pixel scale and of the tie point.
    pub scale_and_offset: [f64; 2],
    pub keys: Vec<[u16; 2]>,
    pub double_keys: Vec<(u16, f64)>,
    pub numbers: Vec<(Tag, u16)>,
    pub texts: Vec<(Tag, String)>,
    pub palette: Vec<u16>,
    pub compression: u16,
    pub is_predicted: bool,
    pub tile_side: usize,
    /// A bit for each texel, which is set where there is ground.
    pub mask: Option<Vec<u8>>,
}

impl GeoTiff {
    /// With 30 m cells in UTM zone 32 north.
    pub fn new<T: bytemuck::Pod>(map: &Raster<T>, kind: u16, bands: usize) -> Self {
        Self {
            size: map.size(),
            bands,
            sample: (kind, size_of::<T>() / bands),
            bytes: bytemuck::cast_slice(&map.values).into(),
            place: Some([[400_000.0, 5_200_000.0], [30.0; 2]]),
            scale_and_offset: [0.0; 2],
            keys: vec![PROJECTED, [3072, 32632]],
            double_keys: Vec::new(),
            numbers: Vec::new(),
            texts: Vec::new(),
            palette: Vec::new(),
            compression: 1,
            is_predicted: false,
            tile_side: 16,
            mask: None,
        }
    }

    pub fn floats(map: &Raster<f32>) -> Self {
        Self::new(map, 3, 1)
    }

    pub fn at(self, corner: [f64; 2], cell: f64, keys: &[[u16; 2]]) -> Self {
        Self { place: Some([corner, [cell; 2]]), keys: keys.into(), ..self }
    }

    pub fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    pub fn with_item(self, band: usize, role: &str, value: &str) -> Self {
        let item = format!(r#"<Item name="X" sample="{band}" role="{role}">{value}</Item>"#);
        self.with(|tiff| match tiff.texts.last_mut() {
            Some((Tag::Unknown(42112), items)) => *items += &item,
            _ => tiff.texts.push((Tag::Unknown(42112), item)),
        })
    }

    pub fn file(&self) -> Vec<u8> {
        let mut file = Cursor::new(Vec::new());
        let mut encoder = TiffEncoder::new(&mut file).unwrap();
        let [width, height] = self.size.map(|side| side as u16);
        let size = [(Tag::ImageWidth, width), (Tag::ImageLength, height)];

        let mut tags = encoder.image_directory().unwrap();
        let tiles = self.tiles();
        let offsets = tiles.iter().map(|tile| tags.write_data(&tile[..]).unwrap() as u32);
        let offsets = Vec::from_iter(offsets);
        let lengths = Vec::from_iter(tiles.iter().map(|tile| tile.len() as u32));
        tags.write_tag(Tag::TileOffsets, &offsets[..]).unwrap();
        tags.write_tag(Tag::TileByteCounts, &lengths[..]).unwrap();
        let numbers = [
            (Tag::TileWidth, self.tile_side as u16),
            (Tag::TileLength, self.tile_side as u16),
            (Tag::SamplesPerPixel, self.bands as u16),
            (Tag::SampleFormat, self.sample.0),
            (Tag::BitsPerSample, 8 * self.sample.1 as u16),
            (Tag::PhotometricInterpretation, if self.bands < 3 { 1 } else { 2 }),
            (Tag::Compression, self.compression),
            (Tag::Predictor, 1 + u16::from(self.is_predicted)),
        ];
        for (tag, value) in size.iter().chain(&numbers).chain(&self.numbers) {
            tags.write_tag(*tag, value).unwrap();
        }
        self.texts.iter().for_each(|(tag, text)| tags.write_tag(*tag, text.as_str()).unwrap());
        if !self.palette.is_empty() {
            tags.write_tag(Tag::ColorMap, &self.palette[..]).unwrap();
        }
        if let Some([[x, y], [wide, tall]]) = self.place {
            let [scale, offset] = self.scale_and_offset;
            tags.write_tag(Tag::ModelPixelScaleTag, &[wide, tall, scale][..]).unwrap();
            tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, x, y, offset][..]).unwrap();
            tags.write_tag(Tag::GeoKeyDirectoryTag, &self.directory()[..]).unwrap();
            let doubles = self.double_keys.iter().map(|key| key.1).chain([0.0; 2]);
            tags.write_tag(Tag::GeoDoubleParamsTag, &Vec::from_iter(doubles)[..]).unwrap();
        }
        tags.finish().unwrap();

        if let Some(mask) = &self.mask {
            let mut tags = encoder.image_directory().unwrap();
            let offset = tags.write_data(&mask[..]).unwrap() as u32;
            tags.write_tag(Tag::StripOffsets, offset).unwrap();
            tags.write_tag(Tag::StripByteCounts, mask.len() as u32).unwrap();
            let numbers = [(Tag::NewSubfileType, 4), (Tag::PhotometricInterpretation, 4)];
            for (tag, value) in size.iter().chain(&numbers) {
                tags.write_tag(*tag, value).unwrap();
            }
            tags.finish().unwrap();
        }
        file.into_inner()
    }

    fn directory(&self) -> Vec<u16> {
        let codes = self.keys.iter().map(|&[key, code]| [key, 0, 1, code]);
        let doubles = (0..).zip(&self.double_keys).map(|(index, key)| [key.0, 34736, 1, index]);
        let entries = Vec::from_iter(codes.chain(doubles));
        [&[1, 1, 1, entries.len() as u16], entries.as_flattened()].concat()
    }

    fn tiles(&self) -> Vec<Vec<u8>> {
        let texel_bytes = self.bands * self.sample.1;
        let rows = Vec::from_iter(self.bytes.chunks(self.size[0] * texel_bytes));
        let row_bytes = self.tile_side * texel_bytes;
        let tile = |rows: &[&[u8]], left: usize| {
            let mut tile = vec![0; row_bytes * self.tile_side];
            for (slots, row) in tile.chunks_mut(row_bytes).zip(rows) {
                slots.iter_mut().zip(&row[left..]).for_each(|(slot, byte)| *slot = *byte);
                // Right for samples of one byte.
                for at in (texel_bytes..row_bytes).rev().filter(|_| self.is_predicted) {
                    slots[at] = slots[at].wrapping_sub(slots[at - texel_bytes]);
                }
            }
            self.compress(tile)
        };
        let lefts = || (0..rows[0].len()).step_by(row_bytes);
        rows.chunks(self.tile_side).flat_map(|rows| lefts().map(|left| tile(rows, left))).collect()
    }

    fn compress(&self, tile: Vec<u8>) -> Vec<u8> {
        match self.compression {
            LZW => weezl::encode::Encoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8)
                .encode(&tile)
                .unwrap(),
            DEFLATE => {
                let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
                encoder.write_all(&tile).and(encoder.finish()).unwrap()
            }
            ZSTD => ruzstd::encoding::compress_to_vec(
                &tile[..],
                ruzstd::encoding::CompressionLevel::Fastest,
            ),
            PACK_BITS => {
                tile.chunks(100).flat_map(|run| [&[run.len() as u8 - 1], run].concat()).collect()
            }
            _ => tile,
        }
    }
}
