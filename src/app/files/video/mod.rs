//! Videos, written a frame at a time so that their length costs no memory.

mod film;
mod frames;
mod gif;
mod mp4;
mod y4m;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
pub use film::Film;
use frames::Frames;
use mp4::Mp4;

use super::{
    Output,
    paths::{extension, is_folder, is_stream},
};

/// Where a video goes.
pub enum Video {
    Gif(Output),
    Y4m(Output),
    Mp4(Mp4),
    Frames(Frames),
}

impl Video {
    /// The name's ending chooses the format. The film may turn out shorter than `frame_count`.
    pub fn create(
        path: &Path,
        inputs: &[PathBuf],
        size: (usize, usize),
        frame_count: u64,
        fps: u32,
    ) -> Result<Self> {
        let in_folder = || Frames::in_folder(path, frame_count, inputs).map(Self::Frames);
        match extension(path).as_str() {
            _ if is_folder(path) => in_folder(),
            "gif" => {
                ensure!(
                    fps <= gif::MOST_FPS,
                    "--fps: a GIF plays at {} at most; lower it, or write a .y4m",
                    gif::MOST_FPS
                );
                Output::create(path, inputs).map(Self::Gif)
            }
            ending if ending == "y4m" || is_stream(path) => {
                Output::create(path, inputs).map(Self::Y4m)
            }
            "mp4" => Mp4::create(path, inputs, size).map(Self::Mp4),
            "png" => Frames::beside(path, frame_count, inputs).map(Self::Frames),
            "" => in_folder(),
            _ => bail!(
                "{}: a video is an .mp4, a .gif, a .y4m, numbered .png files or a folder/; for other formats, pipe `-o -` into ffmpeg",
                path.display()
            ),
        }
    }

    pub fn write(self, film: Film) -> Result<()> {
        let size = film.frame.size();
        match self {
            Self::Gif(file) => file.save(|out| gif::write(out, film)),
            Self::Y4m(file) => file.save(|out| y4m::write(out, film, size)),
            Self::Mp4(file) => file.write(film),
            Self::Frames(frames) => frames.write(film),
        }
    }
}
