//! Joins tiles into one map: by their coordinates, on the grid of the first, or by their names.

use std::path::Path;

use glam::DVec2;

use super::series::{Slot, TileGrid, blank};
use super::tile::{FileHeader, read_grid, read_header};
use super::{Elevation, MapFile, Sample, Storage, names, refusal};
use crate::maps::geo::{Georeference, Placed, adjoining, fill_from, neighbours};
use crate::{Error, Progress, ReadOptions, Rules, raster::Raster};

/// A tile that reaches less far than this into a texel does not count there.
const SLACK_TEXELS: f64 = 0.49;
/// So many tiles choose the encoding, byte order or sign of a map.
const VOTING_TILES: usize = 5;

/// Of the tiles together, if they have coordinates. Only headers are read.
pub fn header(tiles: &[MapFile], options: &ReadOptions) -> Result<FileHeader, Error> {
    let mut header = read_header(&tiles[0], options)?;
    if tiles.len() > 1 && header.georeference.is_some() {
        header.georeference = Some(around(&places(tiles, options)?));
    }
    Ok(header)
}

pub fn join(
    tiles: &[MapFile],
    options: &ReadOptions,
    progress: Progress,
) -> Result<Elevation, Error> {
    let mut storage = Storage::given(options);
    if let [tile] = tiles {
        let grid = read_grid(tile, options, storage, progress)?;
        let is_placed = options.rules != Rules::Version2 && is_web_tile(&tile.path, &grid);
        return match TileGrid::new(vec![tile.path.clone()])?.filter(|_| is_placed) {
            Some(tile_grid) => by_names(tiles, &tile_grid, grid, std::iter::empty()),
            None => Ok(grid),
        };
    }
    let header = read_header(&tiles[0], options)?;
    let tile_grid = match header.georeference {
        Some(_) => None,
        None => TileGrid::new(tiles.iter().map(|tile| tile.path.clone()).collect())?,
    };
    let mut options = options.clone();
    if header.has_colors && options.encoding.is_none() {
        options.encoding = vote(tiles, &options, storage, |grid| grid.encoding);
    }
    if let Some(headerless) = header.headerless.filter(|_| header.sample != Sample::U8) {
        if storage.is_swapped.is_none() {
            let is_swapped = vote(tiles, &options, storage, |grid| grid.storage.is_swapped);
            storage.is_swapped = is_swapped.or(Some(false));
        }
        if headerless.is_sign_open && storage.is_signed.is_none() {
            storage.is_signed = vote(tiles, &options, storage, |grid| grid.storage.is_signed);
        }
    }
    let options = &options;
    let count = tiles.len() as f32;
    let read = |index: usize| {
        let report = |done| progress((index as f32 + done) / count);
        read_grid(&tiles[index], options, storage, &report)
    };
    let grid = match tile_grid {
        Some(tile_grid) => {
            tile_grid.check_size(header.size)?;
            by_names(tiles, &tile_grid, read(0)?, (1..tiles.len()).map(read))
        }
        None => by_coordinates(tiles, &places(tiles, options)?, read),
    }?;
    Ok(Elevation { format: format!("{}, {} tiles", grid.format, tiles.len()), ..grid })
}

/// One choice for all: the commonest among the first tiles that show any. Open sea shows none.
fn vote<T: Copy + PartialEq>(
    tiles: &[MapFile],
    options: &ReadOptions,
    storage: Storage,
    choice: fn(Elevation) -> Option<T>,
) -> Option<T> {
    let shown =
        tiles.iter().filter_map(|tile| choice(read_grid(tile, options, storage, &|_| ()).ok()?));
    let votes = Vec::from_iter(shown.take(VOTING_TILES));
    votes.iter().copied().max_by_key(|own| votes.iter().filter(|vote| *vote == own).count())
}

/// Whether a lone file has no place but the one in its name, and that can be trusted.
fn is_web_tile(path: &Path, grid: &Elevation) -> bool {
    let is_as_served = grid.encoding.is_some() && names::stem(path).starts_with(char::is_numeric);
    (grid.georeference.is_none() && grid.full_range.is_none())
        && Slot::of(path)
            .is_some_and(|it| it.series.zoom.is_some() && (is_as_served || !it.may_be_date(path)))
}

fn by_names(
    tiles: &[MapFile],
    tile_grid: &TileGrid,
    mut grid: Elevation,
    others: impl Iterator<Item = Result<Elevation, Error>>,
) -> Result<Elevation, Error> {
    let mut rasters = vec![grid.heights];
    for (file, tile) in tiles[1..].iter().zip(others) {
        let tile = tile?;
        if tile.full_range.zip(grid.full_range).is_some_and(|(own, first)| own != first) {
            let problem = "its bit depth differs from the other tiles'; export them again together";
            return Err(refusal(&file.path)(problem.into()));
        }
        grid.full_range = grid.full_range.and(tile.full_range);
        grid.warnings.extend(tile.warnings);
        rasters.push(tile.heights);
    }
    let mut warnings = Vec::new();
    let [columns, rows] = tile_grid.tiles;
    if columns * rows > tiles.len() {
        let (path, count) = (tiles[0].path.display(), tiles.len());
        grid.warnings.push(format!(
            "{path}: only {count} of the {columns}x{rows} tiles are there, and the rest is filled in"
        ));
    }
    let place;
    (grid.heights, place) =
        tile_grid.stitch(rasters, f32::NAN, |a, b| (a - b).abs(), &mut warnings)?;
    // A web tile's place counts only if its heights are metres.
    if place.is_some() && grid.full_range.is_none() {
        (grid.georeference, grid.is_real) = (place, true);
        grid.warnings.extend(warnings);
    }
    Ok(grid)
}

fn by_coordinates(
    tiles: &[MapFile],
    places: &[Georeference],
    read: impl Fn(usize) -> Result<Elevation, Error>,
) -> Result<Elevation, Error> {
    let first_path = &tiles[0].path;
    let near = neighbours(&Vec::from_iter(places));
    if let Some(apart) = adjoining(&near, |_, _| true, |_, _| false).get(1) {
        return Err(refusal(&tiles[apart[0]].path)(format!(
            "it neither adjoins nor overlaps {}; give the tiles between them too, or one alone",
            first_path.display()
        )));
    }
    let Georeference { size, texel_to_point, .. } = around(places);
    let mut heights = blank(size, f32::NAN).map_err(refusal(first_path))?;
    let mut grid = read(0)?;
    let unplaced = || refusal(first_path)("it changed while it was read; try again".into());
    let own = grid.georeference.take().ok_or_else(unplaced)?;
    let whole = Georeference { size, texel_to_point, ..own.clone() };
    paste((&grid.heights, &own), 1.0, (&mut heights, &whole));
    grid.heights = heights;
    for (index, MapFile { path, .. }) in tiles.iter().enumerate().skip(1) {
        let tile = read(index)?;
        let factor = (tile.unit.metres / grid.unit.metres) as f32;
        let place = tile.georeference.ok_or_else(unplaced)?;
        grid.warnings.extend(tile.warnings);
        if !paste((&tile.heights, &place), factor, (&mut grid.heights, &whole)) {
            let path = path.display();
            grid.warnings.push(format!("{path}: it adds no ground to the tiles before it"));
        }
    }
    Ok(Elevation { georeference: Some(whole), ..grid })
}

fn places(tiles: &[MapFile], options: &ReadOptions) -> Result<Vec<Georeference>, Error> {
    let place = |tile: &MapFile| {
        read_header(tile, options)?.georeference.ok_or_else(|| {
            refusal(&tile.path)(format!(
                "it is one of {} maps, and has no coordinates to join them by; give it alone, \
                 or end the names in _x0_y0, _x1_y0 and so on",
                tiles.len()
            ))
        })
    };
    tiles.iter().map(place).collect()
}

/// The box round all the places, on the grid of the first.
fn around(places: &[Georeference]) -> Georeference {
    let boxes = places.iter().filter_map(|place| place.box_on(&places[0])).map(whole_texels);
    let [least, most] =
        boxes.fold([DVec2::ZERO; 2], |all, own| [all[0].min(own[0]), all[1].max(own[1])]);
    places[0].part(least, most)
}

fn whole_texels([least, most]: [DVec2; 2]) -> [DVec2; 2] {
    [(least + SLACK_TEXELS).floor(), (most - SLACK_TEXELS).ceil()]
}

/// Fills those voids of the canvas that the tile covers. Returns whether there were any.
fn paste(tile: Placed<&Raster<f32>>, factor: f32, canvas: Placed<&mut Raster<f32>>) -> bool {
    let Some(covered) = tile.1.box_on(canvas.1).map(whole_texels) else { return false };
    // From the nearest, so that level water stays exactly level.
    let blend = |taps: [(f32, f32); 4]| {
        factor * taps.iter().fold(taps[0].0, |sum, (it, weight)| sum + (it - taps[0].0) * weight)
    };
    fill_from(canvas, tile, covered, f32::is_nan, blend)
}
