//! A video's frames, drawn one at a time as its writer asks for them.

use anyhow::Result;
use voxelspace::Frame;

pub struct Film<'a> {
    pub frame: Frame<'static>,
    pub frame_count: u64,
    pub fps: u32,
    /// Draws the frame with the given number.
    pub draw: &'a mut dyn FnMut(u64, &mut Frame) -> Result<()>,
}

impl Film<'_> {
    pub(super) fn play(&mut self, mut show: impl FnMut(u64, &Frame) -> Result<()>) -> Result<()> {
        (0..self.frame_count).try_for_each(|number| {
            (self.draw)(number, &mut self.frame)?;
            show(number, &self.frame)
        })
    }
}
