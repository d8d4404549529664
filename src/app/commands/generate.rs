//! `voxelspace generate`.

use anyhow::Result;
use voxelspace::{LoadOptions, Source};

use super::progress;
use crate::{
    cli::GenerateArgs,
    files::{self, Output},
};

pub fn run(args: &GenerateArgs) -> Result<()> {
    let source = Source::Seed { seed: args.seed, side: args.map_size };
    let world = progress::load_world(&source, &args.look.apply(LoadOptions::default()))?;

    files::create_folder(&args.output)?;
    let mut heights = Output::create(&args.output.join("height.png"), &[])?;
    let mut colors = Output::create(&args.output.join("color.png"), &[])?;
    heights.write(|out| Ok(world.write_height_png(out)?))?;
    colors.write(|out| Ok(world.write_color_png(out)?))?;
    // Neither replaces an older file until both are whole.
    heights.finish().and_then(|()| colors.finish())
}
