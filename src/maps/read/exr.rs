//! OpenEXR: the first layer's R, G and B, or else its one channel, a block at a time.

use ::exr::block::reader::ChunksReader;
use ::exr::math::Vec2;
use ::exr::meta::attribute::{ChannelList, SampleType};

use super::{Input, Layout, Metadata, Problem, Sample, Sink, damaged};
use crate::ByteOrder;

/// The decoder takes a block's memory on the header's word. Real blocks are far smaller.
const MOST_BLOCK_BYTES: usize = 256 << 20;
const MAIN_PASSES: [&str; 5] = ["height", "elevation", "combined", "rgba", "beauty"];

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
    if !sink.begin(Layout { linear_light: true, ..layout })? {
        return Ok(Metadata::of("OpenEXR"));
    }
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
    let names: Vec<_> = channels.list.iter().map(|channel| channel.name.to_string()).collect();
    let in_pass = |pass: &str| {
        let find = |wanted| names.iter().position(|name| name.strip_prefix(pass) == Some(wanted));
        let rgb: Option<Vec<_>> = ["R", "G", "B"].into_iter().map(find).collect();
        rgb.or_else(|| Some(vec![find("Y").or_else(|| find("R"))?]))
    };
    // Renderers put the pass before the channel, as in "Combined.R" and "AO.R".
    let mut passes: Vec<_> =
        names.iter().filter_map(|name| name.get(..=name.rfind('.')?)).collect();
    passes.dedup();
    passes.retain(|pass| in_pass(pass).is_some());
    let is_main = |pass: &&&str| MAIN_PASSES.iter().any(|word| pass.to_lowercase().contains(word));
    let pass = if passes.len() == 1 { passes.first() } else { passes.iter().find(is_main) };
    in_pass("").or_else(|| in_pass(pass?)).or((names.len() == 1).then(|| vec![0]))
}
