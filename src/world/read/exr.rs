//! OpenEXR: the first layer's R, G and B, or else its one channel, a block at a time.

use ::exr::block::reader::ChunksReader;
use ::exr::math::Vec2;
use ::exr::meta::attribute::{ChannelList, SampleType};

use super::sample::Sample;
use super::sink::{Layout, Metadata, Sink};
use super::{ByteOrder, Input, Problem, damaged};

/// The decoder takes a block's memory on the header's word. Real blocks are far smaller.
const MOST_BLOCK_BYTES: usize = 256 << 20;

pub fn decode(input: &mut Input, sink: &mut dyn Sink) -> Result<Metadata, Problem> {
    let unsupported =
        |cause: &str| format!("{cause}; save it as a flat EXR with Y or RGB channels");
    let problem = |error| match error {
        ::exr::error::Error::NotSupported(what) => unsupported(&format!("cannot read its {what}")),
        error => damaged(error),
    };
    let reader = ::exr::block::read(&mut input.reader, false).map_err(problem)?;
    let header = reader.headers().first().ok_or_else(|| damaged("it has no layer"))?.clone();
    let channels = &header.channels;
    let chosen = choose(channels).ok_or_else(|| unsupported("no channel is clearly the map"))?;
    let sample_of = |channel: usize| match channels.list[channel].sample_type {
        SampleType::U32 => Sample::U32,
        SampleType::F16 => Sample::F16,
        SampleType::F32 => Sample::F32,
    };
    let layout = Layout::new(header.layer_size.into(), chosen.len(), sample_of(chosen[0]))?;
    let Vec2(block_width, block_height) = header.max_block_pixel_size();
    let block_texels = block_width.min(layout.width) * block_height.min(layout.height);
    if header.deep || block_texels.saturating_mul(channels.bytes_per_pixel) > MOST_BLOCK_BYTES {
        return Err(unsupported("it holds deep data or oversized tiles"));
    }

    let chunks = reader
        .filter_chunks(false, |_, _, block| block.layer == 0 && block.level == Vec2(0, 0))
        .map_err(problem)?;
    sink.begin(Layout { linear_light: true, ..layout })?;
    let mut texels_read = 0;
    for block in chunks.sequential_decompressor(false) {
        let block = block.map_err(problem)?;
        let Vec2(left, top) = block.index.pixel_position;
        let size = block.index.pixel_size;
        if block.index.layer != 0
            || left + size.width() > layout.width
            || top + size.height() > layout.height
            || block.data.len() != size.area() * channels.bytes_per_pixel
        {
            return Err(damaged("a block does not fit the image"));
        }
        // A row's channels follow one another, and the sink wants them interleaved.
        let mut row = vec![0.0; size.width() * chosen.len()];
        for line in block.lines(channels) {
            let channel = line.location.channel;
            if let Some(slot) = chosen.iter().position(|&wanted| wanted == channel) {
                let values = sample_of(channel).decode(line.value, ByteOrder::NATIVE);
                let slots = row.iter_mut().skip(slot).step_by(chosen.len());
                slots.zip(values).for_each(|(slot, value)| *slot = value);
            }
            if channel + 1 == channels.list.len() {
                sink.put(left, line.location.position.y(), &row);
            }
        }
        texels_read += size.area();
    }
    if texels_read != layout.texels() {
        return Err(damaged("blocks are missing"));
    }
    Ok(Metadata::of("OpenEXR"))
}

/// The indices of the channels to read.
fn choose(channels: &ChannelList) -> Option<Vec<usize>> {
    // Renderers put the pass before the channel, as in "Combined.R".
    let find = |wanted: &str| {
        let mut names = channels.list.iter().map(|channel| channel.name.to_string());
        names.position(|name| name.rsplit('.').next() == Some(wanted))
    };
    let rgb: Option<Vec<_>> = ["R", "G", "B"].into_iter().map(find).collect();
    let only = (channels.list.len() == 1).then_some(0);
    rgb.or_else(|| Some(vec![only.or_else(|| find("Y")).or_else(|| find("R"))?]))
}
