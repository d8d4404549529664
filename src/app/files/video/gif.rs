//! A video as a looping GIF.

use std::io::Write;

use anyhow::Result;

use super::film::Film;

/// Players slow down any GIF frame shorter than two hundredths of a second.
pub const MOST_FPS: u32 = 50;
/// The palette is fitted to every tenth pixel.
const SAMPLING: i32 = 10;

pub fn write(out: &mut dyn Write, mut film: Film) -> Result<()> {
    let width = film.frame.size().0 as u16;
    let height = film.frame.size().1 as u16;
    let mut encoder = gif::Encoder::new(out, width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let fps = u64::from(film.fps);
    let hundredths = |number: u64| (number * 100 + fps / 2) / fps;
    film.play(|number, frame| {
        let mut picture = gif::Frame::from_rgb_speed(width, height, &frame.to_rgb(), SAMPLING);
        picture.delay = (hundredths(number + 1) - hundredths(number)) as u16;
        Ok(encoder.write_frame(&picture)?)
    })?;
    encoder.into_inner()?;
    Ok(())
}
