//! TIFF and BigTIFF: the bands of the first image that make the map, and its mask.

mod codecs;
mod geokeys;
mod geotiff;
mod page;
mod tags;

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use ::tiff::TiffError;
use ::tiff::tags::Tag;

use super::{
    Input, Layout, Metadata, Problem, Purpose, Sample, Sink, damaged, foreign, in_sidecar, zeroed,
};
use crate::ReadOptions;
use page::Page;
use tags::{Decoder, PALETTE, RGB, WHITE_IS_ZERO, YCBCR, bad_tags};

/// A mask at full size, in the tag that says what each image is.
const MASK_SUBFILE: u32 = 4;
/// A mask comes before or among the overviews, which each halve the size.
const MOST_PAGES: usize = 40;

pub fn decode(
    input: &mut Input,
    options: &ReadOptions,
    sink: &mut dyn Sink,
) -> Result<Metadata, Problem> {
    let mut decoder = open(&mut input.reader, &input.gdal_path)?;
    let page = Page::new(&mut decoder, input.len_bytes, &input.gdal_path)?;
    let items = geotiff::Items::of(&mut decoder);
    let mut metadata = geotiff::metadata(&mut decoder, &items, options.rules)?;
    let wants_colors = sink.purpose() != Purpose::Heights || options.encoding.is_some();
    let bands = choose_bands(&mut decoder, &page, &items, wants_colors);
    // GDAL fills the chunks that a sparse file leaves out with this.
    let blank = metadata.nodata.unwrap_or(0.0);

    let wants_samples = if page.photometric == PALETTE {
        read_paletted(&mut decoder, &page, metadata.nodata.take(), sink)?
    } else {
        let layout =
            Layout { white: page.white, ..Layout::new(page.size, bands.len(), page.sample)? };
        let white = layout
            .white
            .filter(|_| page.photometric == WHITE_IS_ZERO && sink.purpose() == Purpose::Colors);
        let wants_samples = sink.begin(layout)?;
        if wants_samples {
            page.read(decoder.inner(), &bands, blank, &mut |x, y, row| {
                if let Some(white) = white {
                    row.iter_mut().step_by(bands.len()).for_each(|grey| *grey = white - *grey);
                }
                sink.put(x, y, row);
            })?;
        }
        wants_samples
    };
    if !wants_samples {
        return Ok(metadata);
    }

    let extension =
        format!("{}.msk", input.path.extension().unwrap_or_default().display()).to_lowercase();
    if seek_mask(&mut decoder) {
        metadata.masked = read_mask(&mut decoder, page.size, input.len_bytes, &input.gdal_path)?;
    } else if let Some(mut mask) = input.sidecar(&extension)? {
        metadata.masked = open(&mut mask.reader, &mask.path)
            .and_then(|mut decoder| read_mask(&mut decoder, page.size, mask.len_bytes, &mask.path))
            .map_err(in_sidecar(&extension))?;
    }
    Ok(metadata)
}

fn open<'a>(reader: &'a mut BufReader<File>, path: &Path) -> Result<Decoder<'a>, Problem> {
    Decoder::new(reader).map_err(|error| match error {
        TiffError::UnsupportedError(_) => foreign::not_read("an unusual kind of TIFF", path),
        error => bad_tags(error),
    })
}

/// Grey or red, green and blue, and then alpha if there is any.
fn choose_bands(
    decoder: &mut Decoder,
    page: &Page,
    items: &geotiff::Items,
    wants_colors: bool,
) -> Vec<usize> {
    let extras = decoder.get_tag_u16_vec(Tag::ExtraSamples).unwrap_or_default();
    let first_extra = page.bands.saturating_sub(extras.len());
    let is_rgb = matches!(page.photometric, RGB | YCBCR);
    let alpha =
        extras.iter().position(|kind| matches!(kind, 1 | 2)).map(|index| first_extra + index);
    let alpha = alpha.filter(|band| (1..page.bands).contains(band));
    let named = |name| (0..page.bands).find(|&band| items.is_named(band, name));
    let named: Option<Vec<_>> = ["red", "green", "blue"].into_iter().map(named).collect();
    // Several grey bands are measurements, of which the first is the height.
    let is_picture = is_rgb || wants_colors || named.is_some() && page.white > Some(1.0);
    let colors = if is_picture && page.bands - usize::from(alpha.is_some()) >= 3 {
        named.unwrap_or(vec![0, 1, 2])
    } else {
        vec![0]
    };
    colors.into_iter().chain(alpha).collect()
}

/// Returns whether the sink wanted the samples. `nodata` is an index, which becomes transparent.
fn read_paletted(
    decoder: &mut Decoder,
    page: &Page,
    nodata: Option<f32>,
    sink: &mut dyn Sink,
) -> Result<bool, Problem> {
    let palette = decoder.get_tag_u16_vec(Tag::ColorMap).map_err(bad_tags)?;
    let color = |index: f32| {
        let channel = |channel: usize| {
            palette.get((channel * palette.len() / 3).saturating_add(index as usize))
        };
        let [red, green, blue] =
            [0, 1, 2].map(|index| channel(index).map_or(0.0, |level| f32::from(level >> 8)));
        [red, green, blue, if Some(index) == nodata { 0.0 } else { 255.0 }]
    };
    let wants_samples = sink.begin(Layout::new(page.size, 4, Sample::U8)?)?;
    if wants_samples {
        page.read(decoder.inner(), &[0], nodata.unwrap_or(0.0), &mut |x, y, row| {
            sink.put(x, y, &Vec::from_iter(row.iter().copied().flat_map(color)));
        })?;
    }
    Ok(wants_samples)
}

/// Whether there is one. Other images may be of any kind, so their faults are passed over.
fn seek_mask(decoder: &mut Decoder) -> bool {
    (1..MOST_PAGES).any(|_| {
        decoder.more_images()
            && decoder.next_image().is_ok()
            && decoder.get_tag_u32(Tag::NewSubfileType).is_ok_and(|kind| kind == MASK_SUBFILE)
    })
}

fn read_mask(
    decoder: &mut Decoder,
    size: (usize, usize),
    file_bytes: u64,
    path: &Path,
) -> Result<Vec<bool>, Problem> {
    let page = Page::new(decoder, file_bytes, path)?;
    if page.size != size {
        return Err(damaged("its mask has another size"));
    }
    let mut masked = zeroed(size.0 * size.1)?;
    page.read(decoder.inner(), &[0], 0.0, &mut |x, y, row| {
        masked[y * size.0 + x..]
            .iter_mut()
            .zip(row)
            .for_each(|(slot, value)| *slot = *value == 0.0);
    })?;
    Ok(masked)
}
