//! Joins tiles into one map, on the grid of the first.

use std::path::PathBuf;

use glam::{DAffine2, DVec2};
use rayon::prelude::*;

use super::heights::Grid;
use super::sink::{Layout, zeroed};
use super::{ReadOptions, Sample, read_footprint, read_grid, refusal};
use crate::world::geo::{Georeference, Warp};
use crate::{Error, raster::Raster, world::Progress};

/// A tile that reaches less far than this into a texel does not count there.
const SLACK_TEXELS: f64 = 0.49;

pub fn join(paths: &[PathBuf], options: &ReadOptions, progress: Progress) -> Result<Grid, Error> {
    let (first_path, others) = paths.split_first().expect("there is a tile");
    let (corner, size) = extent(paths, options)?;
    let report = |index: usize, done: f32| progress((index as f32 + done) / paths.len() as f32);
    let mut grid = read_grid(first_path, options, &|done| report(0, done))?;
    let unplaced = || refusal(first_path)("it changed while it was read; try again".into());
    let own = grid.georeference.take().ok_or_else(unplaced)?;
    let texel_to_point = own.texel_to_point * DAffine2::from_translation(corner);
    let whole = Georeference { size, texel_to_point, ..own.clone() };

    let mut values: Vec<f32> = zeroed(size[0] * size[1]).map_err(refusal(first_path))?;
    values.fill(f32::NAN);
    let mut heights = Raster { width: size[0], height: size[1], values };
    paste(&grid.heights, &own, 1.0, &mut heights, &whole);
    grid.heights = heights;
    for (index, path) in (1..).zip(others) {
        let tile = read_grid(path, options, &|done| report(index, done))?;
        let factor = (tile.unit.metres / grid.unit.metres) as f32;
        let place = tile.georeference.ok_or_else(unplaced)?;
        grid.warnings.extend(tile.warnings);
        if !paste(&tile.heights, &place, factor, &mut grid.heights, &whole) {
            grid.warnings
                .push(format!("{}: it adds no ground to the tiles before it", path.display()));
        }
    }
    let format = format!("{}, {} tiles", grid.format, paths.len());
    Ok(Grid { georeference: Some(whole), format, ..grid })
}

/// The joined map's corner, in the first tile's texels, and its size. Only headers are read.
fn extent(paths: &[PathBuf], options: &ReadOptions) -> Result<(DVec2, [usize; 2]), Error> {
    let place = |path: &PathBuf| {
        let unplaced =
            "it has no coordinates, so it cannot be joined to other tiles; give it alone";
        let footprint =
            read_footprint(path, options)?.ok_or_else(|| refusal(path)(unplaced.into()));
        footprint.map(|footprint| footprint.georeference)
    };
    let places = paths.iter().map(place).collect::<Result<Vec<_>, _>>()?;
    let joined = crate::world::geo::adjoining(&places, |_, _| true);
    if let Some(apart) = joined.get(1) {
        return Err(refusal(&paths[apart[0]])(format!(
            "it neither adjoins nor overlaps {}; give the tiles between them too, or one alone",
            paths[0].display()
        )));
    }
    let boxes = places.iter().filter_map(|place| place.box_on(&places[0])).map(whole_texels);
    let [least, most] =
        boxes.fold([DVec2::ZERO; 2], |all, own| [all[0].min(own[0]), all[1].max(own[1])]);
    let size = (most - least).to_array().map(|side| side as usize);
    let too_large =
        |problem| refusal(&paths[0])(format!("with its other tiles, {problem}, or give fewer"));
    Layout::new(size.into(), 1, Sample::F32).map_err(too_large)?;
    Ok((least, size))
}

fn whole_texels([least, most]: [DVec2; 2]) -> [DVec2; 2] {
    [(least + SLACK_TEXELS).floor(), (most - SLACK_TEXELS).ceil()]
}

/// Fills those voids of `heights` that the tile covers. Returns whether there were any.
fn paste(
    tile: &Raster<f32>,
    place: &Georeference,
    factor: f32,
    heights: &mut Raster<f32>,
    whole: &Georeference,
) -> bool {
    let Some(covered) = place.box_on(whole).map(whole_texels) else { return false };
    let [least, most] = covered.map(|corner| corner.clamp(DVec2::ZERO, whole.far_corner()));
    let [[left, top], size] =
        [least, most - least].map(|it| it.to_array().map(|texels| texels as usize));
    let texel_to_point = whole.texel_to_point * DAffine2::from_translation(least);
    let warp = Warp::new(&Georeference { size, texel_to_point, ..whole.clone() }, place);
    let height_at = |x, y| {
        let taps = warp.taps(x, y)?.map(|(index, weight)| (tile.values[index], weight));
        let nearest = Some(taps[0].0).filter(|height| !height.is_nan())?;
        // From the nearest, so that level water stays exactly level.
        let known = taps.iter().filter(|tap| !tap.0.is_nan());
        Some(
            factor * known.fold(nearest, |sum, (height, weight)| sum + (height - nearest) * weight),
        )
    };
    let rows = heights.values.par_chunks_mut(heights.width).skip(top).take(size[1]);
    let paste_row = |(y, row): (usize, &mut [f32])| {
        let voids = row[left..][..size[0]].iter_mut().enumerate().filter(|(_, slot)| slot.is_nan());
        voids.filter_map(|(x, slot)| height_at(x, y).map(|height| *slot = height)).count()
    };
    rows.enumerate().map(paste_row).sum::<usize>() > 0
}
