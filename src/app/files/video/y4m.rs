//! A video as raw YUV, which ffmpeg reads.

use std::io::Write;

use anyhow::Result;
use glam::{DVec3, dvec3};
use voxelspace::Frame;

use super::film::Film;

/// How red, green and blue are weighed into luma.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Matrix {
    Bt601,
    Bt709,
}

impl Matrix {
    /// The format has no tag for it, so players go by the size.
    pub fn assumed_for((width, height): (usize, usize)) -> Self {
        if width >= 1280 || height > 576 { Self::Bt709 } else { Self::Bt601 }
    }

    /// Of red, green and blue in limited-range Y, Cb and Cr, in 65,536ths.
    fn weights(self) -> [[i32; 3]; 3] {
        let luma = match self {
            Self::Bt601 => dvec3(0.299, 0.587, 0.114),
            Self::Bt709 => dvec3(0.2126, 0.7152, 0.0722),
        };
        let chroma = |primary: DVec3| 112.0 * (primary - luma) / (1.0 - luma.dot(primary));
        [219.0 * luma, chroma(DVec3::Z), chroma(DVec3::X)]
            .map(|levels| (levels * 65_536.0 / 255.0).round().as_ivec3().to_array())
    }
}

/// The last column and row repeat to fill `size`.
pub fn write(out: &mut dyn Write, mut film: Film, size: (usize, usize)) -> Result<()> {
    let (width, height) = size;
    writeln!(
        out,
        "YUV4MPEG2 W{width} H{height} F{}:1 Ip A1:1 C420jpeg XCOLORRANGE=LIMITED",
        film.fps
    )?;
    film.play(|_, frame| {
        writeln!(out, "FRAME")?;
        Ok(yuv_planes(frame, size).iter().try_for_each(|plane| out.write_all(plane))?)
    })
}

/// With one chroma sample for each two by two pixels.
fn yuv_planes(frame: &Frame, size: (usize, usize)) -> [Vec<u8>; 3] {
    let (width, height) = frame.size();
    let pixels = frame.pixels();
    let weigh = |x: usize, y: usize, [red, green, blue]: [i32; 3]| {
        let pixel = pixels[y.min(height - 1) * width + x.min(width - 1)];
        let [_, r, g, b] = pixel.to_be_bytes().map(i32::from);
        red * r + green * g + blue * b
    };
    let every = |step| {
        (0..size.1).step_by(step).flat_map(move |y| (0..size.0).step_by(step).map(move |x| (x, y)))
    };
    let chroma = |weights| {
        let block = |(x, y)| {
            let at = |x, y| weigh(x, y, weights);
            let sum = at(x, y) + at(x + 1, y) + at(x, y + 1) + at(x + 1, y + 1);
            (128 + ((sum + (1 << 17)) >> 18)) as u8
        };
        every(2).map(block).collect()
    };
    let [luma, blue, red] = Matrix::assumed_for(size).weights();
    let luma = every(1).map(|(x, y)| (16 + ((weigh(x, y, luma) + (1 << 15)) >> 16)) as u8);
    [luma.collect(), chroma(blue), chroma(red)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_have_the_standard_values_for_the_size() {
        for (rgb, standard, high) in [
            (0xff_0000, [81, 90, 240], [63, 102, 240]),
            (0x00_ff00, [145, 54, 34], [173, 42, 26]),
            (0x00_00ff, [41, 240, 110], [32, 240, 118]),
            (0xff_ffff, [235, 128, 128], [235, 128, 128]),
        ] {
            let mut pixels = [rgb; 3];
            let frame = Frame::over(&mut pixels, 3, 1).unwrap();
            for (size, [y, u, v]) in
                [((3, 1), standard), ((4, 576), standard), ((1280, 2), high), ((4, 720), high)]
            {
                let blocks = usize::div_ceil(size.0, 2) * usize::div_ceil(size.1, 2);
                let expected = [vec![y; size.0 * size.1], vec![u; blocks], vec![v; blocks]];
                assert!(yuv_planes(&frame, size) == expected, "{rgb:06x} at {size:?}");
            }
        }
    }
}
