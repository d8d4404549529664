//! Videos, written a frame at a time so that their length costs no memory.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail, ensure};
use voxelspace::Frame;

use super::{Output, create_folder, pictures::extension, write_png};

/// Players slow down any GIF frame shorter than two hundredths of a second.
const MOST_GIF_FPS: u32 = 50;
/// The palette is fitted to every tenth pixel.
const GIF_SAMPLING: i32 = 10;

/// Frames to come.
pub struct Film<'a> {
    pub frame: Frame<'static>,
    pub frame_count: u64,
    pub fps: u32,
    /// Draws the frame with the given number.
    pub draw: &'a mut dyn FnMut(u64, &mut Frame) -> Result<()>,
}

impl Film<'_> {
    fn play(&mut self, mut show: impl FnMut(u64, &Frame) -> Result<()>) -> Result<()> {
        (0..self.frame_count).try_for_each(|number| {
            (self.draw)(number, &mut self.frame)?;
            show(number, &self.frame)
        })
    }
}

/// The name's ending chooses the format.
pub fn write_video(path: &Path, inputs: &[PathBuf], mut film: Film) -> Result<()> {
    match extension(path).as_str() {
        "gif" => {
            ensure!(
                film.fps <= MOST_GIF_FPS,
                "--fps: a GIF plays at {MOST_GIF_FPS} at most; lower it, or write a .y4m"
            );
            Output::create(path, inputs)?.save(|out| write_gif(out, film))
        }
        extension if extension == "y4m" || path == Path::new("-") => {
            Output::create(path, inputs)?.save(|out| write_y4m(out, film))
        }
        extension @ ("png" | "") => {
            let first = if extension.is_empty() {
                create_folder(path).map(|()| path.join("frame"))?
            } else {
                path.into()
            };
            film.play(|number, frame| {
                Output::create(&numbered(&first, number + 1), inputs)?
                    .save(|out| write_png(out, frame))
            })
        }
        _ => bail!(
            "{}: a video is a .gif, a .y4m or numbered .png files; for other formats, pipe `-o -` into ffmpeg",
            path.display()
        ),
    }
}

/// `out.png` becomes `out-00001.png`, unless it has a place for the number, as `out%03d.png` has.
fn numbered(path: &Path, number: u64) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let pattern = stem.split_once('%').and_then(|(before, rest)| {
        let (digits, after) = rest.split_once('d')?;
        let digits: u8 = if digits.is_empty() { 0 } else { digits.parse().ok()? };
        Some((before.to_owned(), usize::from(digits), after))
    });
    let (before, digits, after) = pattern.unwrap_or_else(|| (format!("{stem}-"), 5, ""));
    path.with_file_name(format!("{before}{number:0digits$}{after}.png"))
}

fn write_gif(out: &mut dyn Write, mut film: Film) -> Result<()> {
    let width = film.frame.size().0 as u16;
    let height = film.frame.size().1 as u16;
    let mut encoder = gif::Encoder::new(out, width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let fps = u64::from(film.fps);
    let hundredths = |number: u64| (number * 100 + fps / 2) / fps;
    film.play(|number, frame| {
        let mut picture = gif::Frame::from_rgb_speed(width, height, &frame.to_rgb(), GIF_SAMPLING);
        picture.delay = (hundredths(number + 1) - hundredths(number)) as u16;
        Ok(encoder.write_frame(&picture)?)
    })?;
    encoder.into_inner()?;
    Ok(())
}

fn write_y4m(out: &mut dyn Write, mut film: Film) -> Result<()> {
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

    #[test]
    fn frames_are_numbered_where_the_name_says() {
        assert_eq!(numbered(Path::new("a/out.png"), 7), Path::new("a/out-00007.png"));
        assert_eq!(numbered(Path::new("f%03d_x.png"), 7), Path::new("f007_x.png"));
    }
}
