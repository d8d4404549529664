//! The number types that files store, and their conversion to `f32`.

use ::exr::prelude::f16;

use crate::ByteOrder;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Sample {
    #[default]
    U8,
    U16,
    U32,
    U64,
    I8,
    I16,
    I32,
    I64,
    F16,
    F32,
    F64,
}

impl Sample {
    /// `kind` is `u` for unsigned, `s` for signed or `f` for float.
    pub fn of(kind: char, bits: usize) -> Option<Self> {
        use Sample::*;
        let all = [U8, U16, U32, U64, I8, I16, I32, I64, F16, F32, F64];
        all.into_iter().find(|it| it.kind().0 == kind && it.bytes() * 8 == bits)
    }

    /// Its letter, and its word in a name.
    fn kind(self) -> (char, &'static str) {
        match self {
            Self::U8 | Self::U16 | Self::U32 | Self::U64 => ('u', ""),
            Self::I8 | Self::I16 | Self::I32 | Self::I64 => ('s', " signed"),
            Self::F16 | Self::F32 | Self::F64 => ('f', " float"),
        }
    }

    pub fn bytes(self) -> usize {
        match self {
            Self::U8 | Self::I8 => 1,
            Self::U16 | Self::I16 | Self::F16 => 2,
            Self::U32 | Self::I32 | Self::F32 => 4,
            Self::U64 | Self::I64 | Self::F64 => 8,
        }
    }

    /// The value of white, for the types that pictures use.
    pub fn white(self) -> Option<f32> {
        match self {
            Self::U8 => Some(255.0),
            Self::U16 => Some(65535.0),
            _ => (self.kind().0 == 'f').then_some(1.0),
        }
    }

    pub fn name(self) -> String {
        format!("{}-bit{}", self.bytes() * 8, self.kind().1)
    }

    pub fn decode(self, bytes: &[u8], order: ByteOrder) -> Vec<f32> {
        match self {
            Self::U8 => convert(bytes, order, |b| u8::from_le_bytes(b).into()),
            Self::U16 => convert(bytes, order, |b| u16::from_le_bytes(b).into()),
            Self::U32 => convert(bytes, order, |b| u32::from_le_bytes(b) as f32),
            Self::U64 => convert(bytes, order, |b| u64::from_le_bytes(b) as f32),
            Self::I8 => convert(bytes, order, |b| i8::from_le_bytes(b).into()),
            Self::I16 => convert(bytes, order, |b| i16::from_le_bytes(b).into()),
            Self::I32 => convert(bytes, order, |b| i32::from_le_bytes(b) as f32),
            Self::I64 => convert(bytes, order, |b| i64::from_le_bytes(b) as f32),
            Self::F16 => convert(bytes, order, |b| f16::from_le_bytes(b).into()),
            Self::F32 => convert(bytes, order, f32::from_le_bytes),
            Self::F64 => convert(bytes, order, |b| f64::from_le_bytes(b) as f32),
        }
    }
}

fn convert<const N: usize>(
    bytes: &[u8],
    order: ByteOrder,
    from_little_endian: impl Fn([u8; N]) -> f32,
) -> Vec<f32> {
    let samples = bytes.as_chunks::<N>().0.iter().map(|&(mut sample)| {
        if order == ByteOrder::Big {
            sample.reverse();
        }
        from_little_endian(sample)
    });
    samples.collect()
}
