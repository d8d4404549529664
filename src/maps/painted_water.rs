//! Finds the water that a colour map of the user's own shows: ground that is blue and level.

use std::mem::replace;

use super::region::{Region, Regions};
use crate::color::{Texel, blueness, unpack};
use crate::{Rules, raster::Raster, terrain::Ripples, world::plan::Water};

/// Anything smaller is a speck of colour.
const LEAST_CELLS: usize = 24;
/// Levels that are no farther apart are one: less than half a step of 8-bit heights.
const RIPPLE_LEVELS: u16 = 100;
/// One step of 8-bit heights. Comanche's lakes lie on the lowest two.
const STEP_LEVELS: u16 = 257;
/// The fraction of its rim that is a shore. The rest is its outlet, or colours that miss the heights.
const SHORE_FRACTION: f32 = 0.6;
/// A colour that has more blue than this, and no more of anything else, may be snow.
const SNOWY_BLUE: u8 = 128;

/// Levels the water on the floor of an 8-bit map, and gives what that took away.
pub fn find(
    levels: &mut Raster<u16>,
    colors: &Raster<Texel>,
    rules: Rules,
) -> (Water, Option<Ripples>) {
    let size = levels.size();
    let floor = levels.values.iter().copied().min().unwrap_or(0);
    let has_steps = rules == Rules::Current && levels.values.iter().all(|it| it % STEP_LEVELS == 0);
    let is_low = |level: u16| has_steps && level - floor <= STEP_LEVELS;
    let is_blue = Raster::tabulate(size, |x, y| {
        let color = colors.under([x, y], size);
        blueness(color) > 0.0 || is_low(levels.row(y)[x]) && is_murky(color)
    });
    let surface =
        |cell: usize| if is_low(levels.values[cell]) { floor } else { levels.values[cell] };
    // Shade on snow is blue too, but beside it the ground falls, or goes on as shade or snow.
    let has_shore = |body: &Region| {
        let level = surface(body.cells[0] as usize);
        let shore = |cell: usize| match (levels.values[cell], is_blue.values[cell]) {
            // A lake's colour may run up its bank.
            (own, true) => 0.5 * f32::from(own > level && is_low(level)),
            (own, _) if own.abs_diff(level) > RIPPLE_LEVELS => f32::from(own > level),
            _ => f32::from(!is_snowy(colors.under([cell % size[0], cell / size[0]], size))),
        };
        let shore: f32 = body.rim.iter().map(|&cell| shore(cell as usize)).sum();
        shore >= SHORE_FRACTION * body.rim.len() as f32
    };

    let mut regions = Regions::new(size);
    let flats = (0..levels.values.len()).filter_map(|start| {
        let is_level = |cell| surface(cell).abs_diff(surface(start)) <= RIPPLE_LEVELS;
        regions.spread(start, |cell| is_blue.values[cell] && is_level(cell))
    });
    let bodies: Vec<_> =
        flats.filter(|flat| flat.cells.len() >= LEAST_CELLS && has_shore(flat)).collect();
    let Some(largest) = bodies.iter().max_by_key(|body| body.cells.len()) else {
        return (Water::None, None);
    };
    let main_level = surface(largest.cells[0] as usize);
    let [mut is_wet, mut is_crest] = [(); 2].map(|()| levels.map(|_| false));
    for cell in bodies.iter().flat_map(Region::indices) {
        is_wet.values[cell] = true;
        is_crest.values[cell] =
            is_low(levels.values[cell]) && replace(&mut levels.values[cell], floor) > floor;
    }
    let has_crests = is_crest.values.contains(&true);
    let ripples = has_crests
        .then(|| Ripples { is_crest: is_crest.into(), levels: [floor, floor + STEP_LEVELS] });
    (Water::Bodies { is_wet: is_wet.into(), main_level }, ripples)
}

/// The dull blue or teal of shallows and of shaded water.
fn is_murky(color: Texel) -> bool {
    let [red, green, blue] = unpack(color).map(f32::from);
    red < f32::from(SNOWY_BLUE) && 0.8 * blue > red.max(0.6 * green)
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
        let mut levels = Raster::from_fn(64, 64, |x, y| 257 * level(x, from_middle(x, y)) as u16);
        let color = |x, y| if from_middle(x / 2, y / 2) <= 10 { middle } else { around };
        match find(&mut levels, &Raster::from_fn(128, 128, color), Rules::Current).0 {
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
    fn a_lake_on_the_lowest_two_steps_is_one_even_if_murky() {
        let speckled = |x: usize, out: usize| if out <= 10 { (x + out) % 2 } else { out - 9 };
        for colors in [[LAKE, GRASS], [LAKE, SNOW], [0x305c54, GRASS]] {
            assert_eq!(wet_cells(speckled, colors), 21 * 21);
        }
        assert_eq!(wet_cells(speckled, [0xc88c60, GRASS]), 0);
    }

    #[test]
    fn dry_floors_and_blue_shade_are_not() {
        assert_eq!(wet_cells(|_, out| out.max(10), [0xc88c60, GRASS]), 0);
        assert_eq!(wet_cells(|x, _| x / 4, [SHADE, SNOW]), 0, "on a gentle slope");
        assert_eq!(wet_cells(|_, _| 9, [SHADE, SNOW]), 0, "on a plain");
        assert_eq!(wet_cells(|_, out| out.max(6), [SHADE, SNOW]), 0, "in a hollow");
    }
}
