//! Finds the water that a colour map of the user's own shows: ground that is blue and level.

use super::region::{Region, Regions};
use crate::{
    color::{Texel, blueness, unpack},
    raster::Raster,
    world::plan::Water,
};

/// Anything smaller is a speck of colour.
const LEAST_CELLS: usize = 24;
/// Levels that are no farther apart are one: less than half a step of 8-bit heights.
const RIPPLE_LEVELS: u16 = 100;
/// The fraction of its rim that is a shore. The rest is its outlet, or colours that miss the heights.
const SHORE_FRACTION: f32 = 0.6;
/// A colour that has more blue than this, and no more of anything else, may be snow.
const SNOWY_BLUE: u8 = 128;

pub fn find(levels: &Raster<u16>, colors: &Raster<Texel>) -> Water {
    let color =
        |cell: usize| colors.under([cell % levels.width, cell / levels.width], levels.size());
    let is_blue =
        Raster::tabulate(levels.size(), |x, y| blueness(colors.under([x, y], levels.size())) > 0.0);
    let level_of = |body: &Region| levels.values[body.cells[0] as usize];
    // Shade on snow is blue too, but beside it the ground falls, or goes on as shade or snow.
    let has_shore = |body: &Region| {
        let is_shore = |&cell: &usize| {
            let rise = i32::from(levels.values[cell]) - i32::from(level_of(body));
            let is_level = rise.abs() <= i32::from(RIPPLE_LEVELS);
            !is_blue.values[cell] && if is_level { !is_snowy(color(cell)) } else { rise > 0 }
        };
        let shore = body.rim.iter().map(|&cell| cell as usize).filter(is_shore);
        shore.count() as f32 >= SHORE_FRACTION * body.rim.len() as f32
    };

    let mut regions = Regions::new(levels.size());
    let flats = levels.values.iter().enumerate().filter_map(|(start, &level)| {
        regions.spread(start, |cell| {
            is_blue.values[cell] && levels.values[cell].abs_diff(level) <= RIPPLE_LEVELS
        })
    });
    let bodies: Vec<_> =
        flats.filter(|flat| flat.cells.len() >= LEAST_CELLS && has_shore(flat)).collect();
    let Some(largest) = bodies.iter().max_by_key(|body| body.cells.len()) else {
        return Water::None;
    };
    let mut is_wet = levels.map(|_| false);
    bodies
        .iter()
        .flat_map(|body| &body.cells)
        .for_each(|&cell| is_wet.values[cell as usize] = true);
    Water::Bodies { is_wet: is_wet.into(), main_level: level_of(largest) }
}

fn is_snowy(color: Texel) -> bool {
    let [red, green, blue] = unpack(color);
    blue > SNOWY_BLUE && blue >= red.max(green)
}

#[cfg(test)]
mod tests {
    use super::*;

    const LAKE: Texel = 0x2f637f;
    const GRASS: Texel = 0x4c6034;
    const SHADE: Texel = 0x6080c0;
    const SNOW: Texel = 0xf0f4fa;

    /// The count of wet cells, on a map of 64² whose colours go by the way from its middle.
    fn wet_cells(level: fn(usize, usize) -> usize, [middle, around]: [Texel; 2]) -> usize {
        let from_middle = |x: usize, y: usize| x.abs_diff(32).max(y.abs_diff(32));
        let levels = Raster::from_fn(64, 64, |x, y| 257 * level(x, from_middle(x, y)) as u16);
        let color = |x, y| if from_middle(x / 2, y / 2) <= 10 { middle } else { around };
        match find(&levels, &Raster::from_fn(128, 128, color)) {
            Water::Bodies { is_wet, .. } => is_wet.values.iter().filter(|&&is_wet| is_wet).count(),
            _ => 0,
        }
    }

    #[test]
    fn level_blue_ground_is_water_at_any_height() {
        assert_eq!(wet_cells(|_, out| out.max(10) + 70, [LAKE, GRASS]), 21 * 21);
        assert_eq!(wet_cells(|_, out| out.max(10), [LAKE, SNOW]), 21 * 21);
        assert_eq!(wet_cells(|_, _| 0, [LAKE, GRASS]), 21 * 21);
    }

    #[test]
    fn dry_floors_and_blue_shade_are_not() {
        assert_eq!(wet_cells(|_, out| out.max(10), [0xc88c60, GRASS]), 0);
        assert_eq!(wet_cells(|x, _| x / 4, [SHADE, SNOW]), 0, "on a gentle slope");
        assert_eq!(wet_cells(|_, _| 9, [SHADE, SNOW]), 0, "on a plain");
        assert_eq!(wet_cells(|_, out| out.max(6), [SHADE, SNOW]), 0, "in a hollow");
    }
}
