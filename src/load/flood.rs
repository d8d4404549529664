//! Floods a map to one level.

use std::sync::Arc;

use crate::{
    Error,
    color::{self, Texel},
    raster::Raster,
    world::plan::{Plan, UNCOVERED, Water, WorldInputs},
};

const TOP_LEVEL: f64 = u16::MAX as f64;
const DEEP_WATER: u32 = color::pack([22, 66, 98]);
/// The depth, as a fraction of the map's side, at which the bed shows half as much as at the shore.
const MURKY_SIDE_FRACTION: f64 = 0.002;

/// `height` is as [`crate::LoadOptions::water_level`] has it. Water that the map has already stays.
pub fn flood(
    WorldInputs { levels, plan, .. }: &mut WorldInputs,
    height: Option<f64>,
) -> Result<(), Error> {
    let level = height.map(|height| level_at(plan, height)).transpose()?.flatten();
    if let Some(level) = level.filter(|_| level > plan.water.table()) {
        plan.water = Water::Level(level);
        // Our own colour maps are painted again.
        plan.colors.take_if(|colors| colors.painted_under.is_some());
        let murky_units = MURKY_SIDE_FRACTION * plan.extent[0].max(plan.extent[1]);
        if let Some(colors) = plan.colors.as_mut().and_then(Arc::get_mut) {
            tint(&mut colors.texels, levels, level, murky_units / plan.altitudes.units_per_level);
        }
    }
    if let Some(table) = plan.water.table() {
        levels.values.iter_mut().for_each(|level| *level = table.max(*level));
    }
    Ok(())
}

/// `None` if it is below all levels.
fn level_at(plan: &Plan, height: f64) -> Result<Option<u16>, Error> {
    let per_unit = plan.metres_per_unit.unwrap_or(1.0);
    let level = plan.altitudes.level(height / per_unit).round();
    if level > TOP_LEVEL {
        let top = plan.altitudes.height(TOP_LEVEL) * per_unit;
        let problem = format!("{height} would drown the whole map; give less than {top:.1}");
        return Err(Error::Setting { name: "water-level", problem });
    }
    Ok((level >= 0.0).then_some(level as u16))
}

/// Shades drowned texels by their depth. `levels` are not yet flooded.
fn tint(colors: &mut Raster<Texel>, levels: &Raster<u16>, water_level: u16, murky_levels: f64) {
    *colors = Raster::tabulate(colors.size(), |x, y| {
        let texel = colors.row(y)[x];
        let depth = water_level.checked_sub(levels.under([x, y], colors.size()));
        depth.filter(|_| texel != UNCOVERED).map_or(texel, |depth| {
            let bed = 0.6 * murky_levels / (murky_levels + f64::from(depth));
            color::blend(DEEP_WATER, texel, (bed * 32_768.0) as u16)
        })
    });
}
