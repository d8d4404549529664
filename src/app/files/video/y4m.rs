//! A video as raw YUV, which ffmpeg reads.

use std::io::Write;

use anyhow::Result;
use voxelspace::Frame;

use super::film::Film;

pub fn write(out: &mut dyn Write, mut film: Film) -> Result<()> {
    let (width, height) = film.frame.size();
    // The format has a tag for the range, but none for the matrix.
    writeln!(
        out,
        "YUV4MPEG2 W{width} H{height} F{}:1 Ip A1:1 C420jpeg XCOLORRANGE=LIMITED",
        film.fps
    )?;
    film.play(|_, frame| {
        writeln!(out, "FRAME")?;
        Ok(yuv_planes(frame).iter().try_for_each(|plane| out.write_all(plane))?)
    })
}

/// Limited-range BT.601, with one chroma sample for each two by two pixels.
fn yuv_planes(frame: &Frame) -> [Vec<u8>; 3] {
    let (width, height) = frame.size();
    let pixels = frame.pixels();
    let weigh = |pixel: u32, [red, green, blue]: [i32; 3]| {
        let [_, r, g, b] = pixel.to_be_bytes().map(i32::from);
        red * r + green * g + blue * b
    };
    let chroma = |weights| {
        let corners =
            (0..height).step_by(2).flat_map(|y| (0..width).step_by(2).map(move |x| (x, y)));
        let block = |(x, y): (usize, usize)| {
            let at = |x: usize, y: usize| {
                weigh(pixels[y.min(height - 1) * width + x.min(width - 1)], weights)
            };
            (128 + ((at(x, y) + at(x + 1, y) + at(x, y + 1) + at(x + 1, y + 1) + 512) >> 10)) as u8
        };
        corners.map(block).collect()
    };
    let luma = pixels.iter().map(|&pixel| (16 + ((weigh(pixel, [66, 129, 25]) + 128) >> 8)) as u8);
    [luma.collect(), chroma([-38, -74, 112]), chroma([112, -94, -18])]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn red_has_its_standard_video_values() {
        let mut red = [0xffff_0000; 3];
        let planes = yuv_planes(&Frame::over(&mut red, 3, 1).unwrap());
        assert_eq!(planes, [vec![82; 3], vec![90; 2], vec![240; 2]]);
    }
}
