//! `voxelspace generate`.

use anyhow::{Result, ensure};
use voxelspace::{LoadOptions, Source, World};

use super::progress;
use crate::{
    cli::GenerateArgs,
    files::{self, Output},
    world_spec::WorldSpec,
};

pub fn run(args: &GenerateArgs) -> Result<()> {
    let [heights, colors] = ["height.png", "color.png"].map(|name| args.output.join(name));
    files::check_folder(&args.output)?;
    for (file, with_colors) in [(&heights, None), (&colors, Some(colors.as_path()))] {
        if file.exists() {
            ensure!(
                World::was_generated(&heights, with_colors),
                "{}: `generate` did not make this, or it has been changed; move it, or write to another folder",
                file.display()
            );
            Output::create(file, &[])?;
        }
    }

    let source = Source::Seed { seed: args.seed, side: args.map_size };
    let world =
        progress::load(WorldSpec::new(source, args.look.over(LoadOptions::default())))?.world;

    files::create_folder(&args.output)?;
    let (heights, colors) = (Output::create(&heights, &[])?, Output::create(&colors, &[])?);
    files::finish([
        heights.write(|out| Ok(world.write_height_png(out)?))?,
        colors.write(|out| Ok(world.write_color_png(out)?))?,
    ])
}
