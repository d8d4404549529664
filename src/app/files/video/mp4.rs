//! A video as an MP4 file, which ffmpeg encodes.

use std::{
    io::{self, ErrorKind, Read, Write},
    path::{Path, PathBuf},
    process::{ChildStderr, ChildStdin, Command},
    thread,
};

use anyhow::{Context, Result, anyhow, ensure};

use super::{
    film::Film,
    y4m::{self, Matrix},
};
use crate::files::Output;

/// The codec is named within so many of the start.
const HEADER_BYTES: u64 = 1024;

pub struct Mp4 {
    file: Output,
    /// With even sides, as H.264 needs.
    size: (usize, usize),
    frames: ChildStdin,
    complaints: ChildStderr,
}

impl Mp4 {
    /// Starts ffmpeg, which then waits for the frames.
    pub fn create(path: &Path, inputs: &[PathBuf], size: (usize, usize)) -> Result<Self> {
        let file = Output::create(path, inputs)?;
        let size = (size.0.next_multiple_of(2), size.1.next_multiple_of(2));
        let matrix = match Matrix::assumed_for(size) {
            Matrix::Bt601 => "smpte170m",
            Matrix::Bt709 => "bt709",
        };
        // Older versions take the tags from the options, and newer ones from the frames. x264 ignores
        // `-q:v`, and without it the codec that stands in for x264 is blocky.
        let arguments = format!(
            "-v error -f yuv4mpegpipe -i - \
             -vf setparams=range=tv:colorspace={matrix}:color_primaries=bt709:color_trc=bt709 \
             -color_range tv -colorspace {matrix} -color_primaries bt709 -color_trc bt709 \
             -pix_fmt yuv420p -q:v 3 -movflags +faststart -f mp4 -y"
        );
        let temporary = file.temporary().context("an MP4 cannot be written to a pipe")?;
        let started = temporary.start_writer(Command::new("ffmpeg").args(arguments.split(' ')));
        let (frames, complaints) = started.map_err(|error| match error.kind() {
            ErrorKind::NotFound => anyhow!(
                "{}: an MP4 needs ffmpeg on the PATH; install it, or write a .gif or a .y4m",
                path.display()
            ),
            _ => anyhow!("{}: cannot start ffmpeg: {error}", path.display()),
        })?;
        Ok(Self { file, size, frames, complaints })
    }

    pub fn write(self, film: Film) -> Result<()> {
        let Self { file, size, mut frames, mut complaints } = self;
        // Read meanwhile, so that a full pipe cannot stall ffmpeg.
        let listener = thread::Builder::new().spawn(move || {
            let mut words = Vec::new();
            let _ = complaints.read_to_end(&mut words);
            words
        })?;
        let was_fed = match y4m::write(&mut frames, film, size) {
            Err(error) if !error.is::<io::Error>() => return Err(error),
            fed => fed.is_ok(),
        };
        drop(frames);
        let words = listener.join().unwrap_or_default();
        let temporary = file.temporary().expect("ffmpeg was given it");
        let status = temporary.wait_for_writer()?;
        let header = temporary.first_bytes(HEADER_BYTES).unwrap_or_default();
        file.save(|_| {
            // Some versions report a full disk and still exit with 0.
            let words = String::from_utf8_lossy(&words);
            let is_whole = was_fed && status.success() && !words.contains("Error");
            ensure!(
                is_whole,
                "ffmpeg failed ({status}): {}",
                words.lines().next().unwrap_or("no reason given")
            );
            ensure!(
                !header.is_empty(),
                "ffmpeg wrote nothing there, as one in a sandbox such as a snap may; write to your \
                 home folder, or pipe `-o -` into ffmpeg"
            );
            if header.windows(4).any(|tag| tag == b"mp4v") {
                let warning = "this ffmpeg lacks libx264, so the video is MPEG-4 part 2, which browsers do not play";
                let _ = writeln!(io::stderr(), "warning: {warning}");
            }
            Ok(())
        })
    }
}
