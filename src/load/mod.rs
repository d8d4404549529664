//! The ways to get a world: from a seed, from files, or from heights in memory.

mod flood;

use std::sync::Arc;

use crate::{
    Edge, Error, LoadOptions, Progress, Source, World, limits, memory,
    raster::Raster,
    world::{
        generate::{Generated, generate},
        origin::Origin,
        plan::{PAINTED_SIDE, Plan, Water, WorldInputs},
    },
};

impl World {
    /// Reads or generates a world, and paints it unless it has a colour map.
    pub fn load(source: &Source, options: &LoadOptions, progress: Progress) -> Result<Self, Error> {
        options.check()?;
        let before = if matches!(source, Source::Seed { .. }) { 0.7 } else { 0.4 };
        if let Source::Seed { side, .. } = *source {
            limits::check("map-size", side, limits::MAP_SIDE)?;
            memory::check_map([side; 2])?;
        } else {
            memory::check_textures()?;
        }
        std::thread::scope(|scope| {
            // Without a thread, the first frame makes them.
            let _ =
                std::thread::Builder::new().spawn_scoped(scope, crate::render::prepare_textures);
            let inputs = inputs(source, options, &|done| progress(before * done))?;
            finish(inputs, options, &|done| progress(before + (1.0 - before) * done))
        })
    }

    /// A painted world with trees, from rows of heights, the first row to the north.
    ///
    /// A texel is one world unit wide, and 65535 is 255/1024 of the longer side high, times the
    /// options' height scale. Their water level gives it water.
    pub fn from_heights(
        size: (usize, usize),
        heights: &[u16],
        options: &LoadOptions,
    ) -> Result<Self, Error> {
        options.check()?;
        let levels = Raster::of_rows(size, heights)?;
        let plan = Plan {
            country: options.biome.unwrap_or_default().into(),
            painted_side: Some(PAINTED_SIDE),
            has_plants: true,
            ..Plan::plain(levels.size(), options.edge.unwrap_or(Edge::End))
        };
        finish(WorldInputs { levels, plan, origin: Origin::default() }, options, &|_| ())
    }
}

fn inputs(
    source: &Source,
    options: &LoadOptions,
    progress: Progress,
) -> Result<WorldInputs, Error> {
    match *source {
        Source::Seed { seed, side } => {
            let biome = options.biome.unwrap_or_default();
            let Generated { levels, water_level } = generate(seed, biome, side, progress);
            let plan = Plan {
                water: Water::Level(water_level),
                country: biome.into(),
                has_plants: true,
                ..Plan::plain([side; 2], options.edge.unwrap_or(Edge::Wrap))
            };
            Ok(WorldInputs {
                levels,
                plan,
                origin: Origin { is_generated: true, ..Origin::default() },
            })
        }
        #[cfg(feature = "maps")]
        _ => crate::maps::inputs(source, options, progress),
        #[cfg(not(feature = "maps"))]
        _ => Err(Error::Setting {
            name: "source",
            problem: "reading a map needs voxelspace's cargo feature `maps`".into(),
        }),
    }
}

/// Applies the options that mean the same for every source.
fn finish(
    mut inputs: WorldInputs,
    options: &LoadOptions,
    progress: Progress,
) -> Result<World, Error> {
    inputs.plan.sun = options.sun.unwrap_or(inputs.plan.sun);
    inputs.plan.height_scale = options.height_scale;
    flood::flood(&mut inputs, options.water_level)?;
    let mut world = World::build(inputs.levels, inputs.plan, progress);
    world.origin = Arc::new(inputs.origin);
    Ok(world)
}
