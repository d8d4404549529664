//! Headerless grids, whose size and type come from flags, the extension and the length.

use std::io::Read;

use super::{Headerless, Input, Layout, Metadata, Problem, Sample, Sink, damaged};
use crate::{ByteOrder, RawType, ReadOptions};

pub fn decode(
    input: &mut Input,
    options: &ReadOptions,
    sink: &mut dyn Sink,
) -> Result<Metadata, Problem> {
    let candidates: &[Sample] = match (options.raw_type, input.extension().as_str()) {
        (Some(RawType::U8), _) | (None, "r8") => &[Sample::U8],
        (Some(RawType::U16), _) | (None, "r16") => &[Sample::U16],
        (Some(RawType::I16), _) => &[Sample::I16],
        (Some(RawType::F32), _) | (None, "r32") => &[Sample::F32],
        (None, _) => &[Sample::U8, Sample::U16, Sample::F32],
    };
    let len_bytes = input.len_bytes;
    let fit = |&sample: &Sample| {
        let side = (len_bytes / sample.bytes() as u64).isqrt() as usize;
        let (width, height) = options.raw_size.unwrap_or((side, side));
        let needed_bytes = width.saturating_mul(height).saturating_mul(sample.bytes());
        (needed_bytes as u64 == len_bytes).then_some(((width, height), sample))
    };
    let (size, sample) = match candidates.iter().filter_map(fit).collect::<Vec<_>>()[..] {
        [only] => only,
        // Twice a square is never a square, so only bytes and floats can both fit.
        [((bytes_side, _), _), ((floats_side, _), _), ..] => {
            return Err(format!(
                "is this {bytes_side}x{bytes_side} 8-bit or {floats_side}x{floats_side} 32-bit \
                 float? Its length fits both; give --raw-type u8 or --raw-type f32, \
                 or --raw-size WxH if it is not square"
            ));
        }
        [] => {
            let shape = options.raw_size.map_or("a square".into(), |(w, h)| format!("{w}x{h}"));
            let types: Vec<_> = candidates.iter().map(|sample| sample.name()).collect();
            return Err(format!(
                "{len_bytes} bytes do not make {shape} of {} samples; \
                 give the right --raw-size WxH and --raw-type, or export it again if it is cut off",
                types.join(" or ")
            ));
        }
    };
    let order = options.byte_order.unwrap_or(ByteOrder::Little);
    read_rows(input, Layout::new(size, 1, sample)?, order, sink)?;
    Ok(Metadata::headerless("raw", Headerless { order, is_sign_open: sample == Sample::U16 }))
}

pub fn read_rows(
    input: &mut Input,
    layout: Layout,
    order: ByteOrder,
    sink: &mut dyn Sink,
) -> Result<(), Problem> {
    if !sink.begin(layout)? {
        return Ok(());
    }
    let mut row = vec![0; layout.row_bytes()];
    for y in 0..layout.height {
        input.reader.read_exact(&mut row).map_err(damaged)?;
        sink.put(0, y, &layout.sample.decode(&row, order));
    }
    Ok(())
}
