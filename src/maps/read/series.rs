//! Tiles whose names give their places: a web map's `z-x-y` or `z/x/y`, and an export's `_x0_y0`.

use std::collections::{BTreeMap, HashMap};
use std::path::{self, Path, PathBuf};

use bytemuck::Zeroable;
use glam::{DVec2, dvec2};

use super::{Layout, Problem, Sample, names, north_up, refusal, zeroed};
use crate::maps::geo::{Georeference, System};
use crate::{Error, raster::Raster};

const EQUATOR_METRES: f64 = std::f64::consts::TAU * 6_378_137.0;
const WEB_MERCATOR: u16 = 3857;
const DEEPEST_ZOOM: i64 = 24;
/// The middle number of a date, a time or a version is less than this.
const LEAST_SURE_COLUMN: i64 = 60;
/// Some servers add up to so many of its neighbours' texels at each edge of a tile.
const WIDEST_BUFFER: usize = 4;
/// Rows count northwards if the seams are this many times smoother so.
const NORTHWARD_GAIN: f64 = 4.0;

/// What the tiles of one map have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Series {
    /// Their path, without the numbers.
    name: String,
    /// Only web tiles have one.
    pub zoom: Option<u8>,
}

/// A tile's place in its series.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Slot {
    pub series: Series,
    pub at: [i64; 2],
}

impl Slot {
    pub fn of(path: &Path) -> Option<Self> {
        let whole = path::absolute(path).ok()?.with_extension("");
        let name = whole.to_string_lossy().replace('\\', "/").to_lowercase();
        let (mut name, zoom, at) = export(&name, ['x', 'y'])
            .or_else(|| export(&name, ['y', 'x']))
            .or_else(|| web(&name))?;
        name += &names::extension(path);
        Some(Self { series: Series { name, zoom }, at })
    }

    /// Whether the file's numbers could as well be a date or a version, as in `isle_2_0_1`.
    pub fn may_be_date(&self, path: &Path) -> bool {
        let is_in_folders = !names::stem(path).contains(['-', '_']);
        self.series.zoom.is_some() && self.at[0] < LEAST_SURE_COLUMN && !is_in_folders
    }

    /// Where a map lies that is so many web tiles wide and tall, with this in its north-west.
    fn georeference(&self, tiles: [usize; 2], size: [usize; 2]) -> Option<Georeference> {
        let tile_metres = EQUATOR_METRES / f64::from(1 << self.series.zoom?);
        let [column, row] = self.at.map(|index| index as f64 * tile_metres);
        let [tiles, texels] = [tiles, size].map(|pair| DVec2::from(pair.map(|it| it as f64)));
        let corner = dvec2(column - EQUATOR_METRES / 2.0, EQUATOR_METRES / 2.0 - row);
        let cell = tiles * tile_metres / texels;
        let (texel_to_point, coordinates) =
            (north_up(cell, corner), System::from_epsg(WEB_MERCATOR)?.into());
        let is_square = (cell.x / cell.y - 1.0).abs() < 0.01;
        is_square.then_some(Georeference { size, texel_to_point, coordinates })
    }
}

type Parsed = (String, Option<u8>, [i64; 2]);

/// The text before its last digits, and they.
fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.trim_end_matches(|letter: char| letter.is_ascii_digit()).len())
}

/// `x0_y0` or `y0_x0`, with anything before and after.
fn export(path: &str, axes: [char; 2]) -> Option<Parsed> {
    let name_start = path.rfind('/')?;
    path.rmatch_indices(axes[1]).take_while(|(at, _)| *at > name_start).find_map(|(at, _)| {
        let after = path[at + 1..].trim_start_matches(|letter: char| letter.is_ascii_digit());
        let second: u32 = path[at + 1..path.len() - after.len()].parse().ok()?;
        let (before, first) = split_digits(path[..at].trim_end_matches(['_', '-', ' ', '.']));
        let first: u32 = first.parse().ok()?;
        let place = if axes[0] == 'x' { [first, second] } else { [second, first] };
        Some((format!("{}*{after}.", before.strip_suffix(axes[0])?), None, place.map(i64::from)))
    })
}

/// The name's last three numbers, which a word such as `@2x` may follow.
fn web(path: &str) -> Option<Parsed> {
    let path = path.rsplit_once('@').filter(|it| !it.1.contains('/')).map_or(path, |it| it.0);
    let mut rest = path.trim_end_matches(|it: char| it.is_alphabetic() || "_-.".contains(it));
    let after = &path[rest.len()..];
    let mut numbers = [0_i64; 3];
    for (index, number) in numbers.iter_mut().enumerate().rev() {
        let (before, digits) = split_digits(rest);
        // Dates have leading zeros.
        *number = digits.parse().ok().filter(|_| digits == "0" || !digits.starts_with('0'))?;
        rest = if index > 0 { before.strip_suffix(['/', '-', '_'])? } else { before };
    }
    let [zoom, column, row] = numbers;
    (zoom <= DEEPEST_ZOOM && !rest.ends_with('v') && column.max(row) < 1 << zoom)
        .then(|| (format!("{rest}*{after}."), Some(zoom as u8), [column, row]))
}

/// The indices of the slots, in groups that are of one series and hang together.
pub fn adjoining(slots: &[Slot]) -> Vec<Vec<usize>> {
    let mut left: HashMap<_, _> = slots.iter().cloned().zip(0..).collect();
    let mut groups = Vec::new();
    for slot in slots {
        let mut group = Vec::from_iter(left.remove(slot));
        let mut searched = 0;
        while let Some(Slot { series, at: [x, y] }) = group.get(searched).map(|&at| &slots[at]) {
            let around = (0..9).map(|step| [x + step % 3 - 1, y + step / 3 - 1]);
            group.extend(around.filter_map(|at| left.remove(&Slot { series: series.clone(), at })));
            searched += 1;
        }
        group.sort_unstable();
        groups.extend((!group.is_empty()).then_some(group));
    }
    groups
}

/// The tiles of one map, laid out by their names.
pub struct TileGrid {
    slots: Vec<Slot>,
    paths: Vec<PathBuf>,
    least: [i64; 2],
    /// Columns and rows of tiles.
    pub tiles: [usize; 2],
}

impl TileGrid {
    /// `None` unless every name gives a place.
    pub fn new(paths: Vec<PathBuf>) -> Result<Option<Self>, Error> {
        let slots = paths.iter().map(|path| Slot::of(path)).collect::<Option<Vec<_>>>();
        let Some(slots) = slots else { return Ok(None) };
        if let Some(apart) = adjoining(&slots).get(1) {
            return Err(refusal(&paths[apart[0]])(format!(
                "by its name it does not adjoin {}; give tiles of one name and zoom, \
                 with those between them",
                paths[0].display()
            )));
        }
        let indices = |axis: usize| slots.iter().map(move |slot| slot.at[axis]);
        let least = [0, 1].map(|axis| indices(axis).min().unwrap_or(0));
        let tiles =
            [0, 1].map(|axis| (indices(axis).max().unwrap_or(0) - least[axis] + 1) as usize);
        Ok(Some(Self { slots, paths, least, tiles }))
    }

    /// Refuses a map that tiles of this size would make too large, before they are read.
    pub fn check_size(&self, tile: [usize; 2]) -> Result<(), Error> {
        let [width, height] = [0, 1].map(|axis| self.tiles[axis] * (tile[axis] - 1) + 1);
        check_size([width, height]).map_err(refusal(&self.paths[0]))
    }

    /// Joins a raster for each tile, and says where a web map lies. Their seams show whether they
    /// share their edge rows, and which way the rows count. `gap` is how far two texels differ.
    pub fn stitch<T: Copy + Zeroable>(
        &self,
        mut rasters: Vec<Raster<T>>,
        void: T,
        gap: impl Fn(T, T) -> f32,
        warnings: &mut Vec<String>,
    ) -> Result<(Raster<T>, Option<Georeference>), Error> {
        let zoom = self.slots[0].series.zoom;
        rasters.iter_mut().filter(|_| zoom.is_some()).for_each(crop_buffer);
        let index = |slot: &Slot| [0, 1].map(|axis| (slot.at[axis] - self.least[axis]) as usize);
        let tiles: BTreeMap<_, _> = self.slots.iter().map(index).zip(&rasters).collect();
        let mut sides = self.tiles.map(|count| vec![0; count]);
        for ((slot, raster), path) in self.slots.iter().zip(&rasters).zip(&self.paths) {
            for (axis, own) in raster.size().into_iter().enumerate() {
                let side = &mut sides[axis][index(slot)[axis]];
                if ![0, own].contains(&std::mem::replace(side, own)) {
                    let problem = "its size differs from that of the tiles in line with it; \
                                   export them again together";
                    return Err(refusal(path)(problem.into()));
                }
            }
        }

        // The sum of the steps from each tile to the next along an axis.
        let seams = |axis: usize, is_reversed: bool| {
            let texel = |tile: &Raster<T>, across: usize, along: usize| match axis {
                0 => tile.row(along)[across],
                _ => tile.row(across)[along],
            };
            let mut sum = 0.0;
            for (&(mut at), &tile) in &tiles {
                at[axis] += 1;
                let Some(&next) = tiles.get(&at) else { continue };
                let [a, b] = if is_reversed { [next, tile] } else { [tile, next] };
                let steps = (0..a.size()[1 - axis])
                    .map(|along| gap(texel(a, a.size()[axis] - 1, along), texel(b, 0, along)));
                sum += steps.filter(|step| !step.is_nan()).map(f64::from).sum::<f64>();
            }
            sum
        };
        let is_northward = NORTHWARD_GAIN * seams(1, true) < seams(1, false);
        // Seams that lie all in level water match whether or not they are shared.
        let has_relief = |(&[x, y], tile): (&[usize; 2], &&Raster<T>)| {
            let rows = if is_northward { [tile.height - 1, tile.height - 2] } else { [0, 1] };
            let [edge, inner] = rows.map(|y| tile.row(y));
            x > 0 && tile.values.chunks(tile.width).any(|row| gap(row[0], row[1]) > 0.0)
                || y > 0 && edge.iter().zip(inner).any(|(&a, &b)| gap(a, b) > 0.0)
        };
        let shared = usize::from(
            seams(0, false) + seams(1, is_northward) == 0.0
                && (rasters[0].width % 2 == 1 || zoom.is_none() && tiles.iter().any(has_relief)),
        );

        if is_northward {
            sides[1].reverse();
        }
        let starts = sides.map(|sides| {
            sides.iter().fold(vec![0], |mut starts, side| {
                starts.push(starts[starts.len() - 1] + side - shared);
                starts
            })
        });
        let [width, height] = [0, 1].map(|axis| starts[axis][self.tiles[axis]] + shared);
        let mut whole = blank([width, height], void).map_err(refusal(&self.paths[0]))?;
        for (&[column, row], tile) in &tiles {
            let row = if is_northward { self.tiles[1] - 1 - row } else { row };
            for y in 0..tile.height {
                whole.values[(starts[1][row] + y) * width + starts[0][column]..][..tile.width]
                    .copy_from_slice(tile.row(y));
            }
        }
        let mut corner = Slot { at: self.least, ..self.slots[0].clone() };
        let flipped_row = (1 << zoom.unwrap_or(0)) - self.least[1] - self.tiles[1] as i64;
        if is_northward {
            corner.at[1] = flipped_row;
        }
        let place = corner.georeference(self.tiles, [width, height]);
        if place.is_some() && flipped_row != corner.at[1] && seams(1, true) == seams(1, false) {
            let (path, row) = (self.paths[0].display(), self.least[1] + self.tiles[1] as i64 - 1);
            warnings.push(format!(
                "{path}: its row is taken as numbered from the north (XYZ); if it is from the south \
                 (TMS), it lies in the other hemisphere, so rename row {row} to {flipped_row}"
            ));
        }
        Ok((whole, place))
    }
}

/// Makes a web tile of 258 or 260 texels one of 256, and so on.
fn crop_buffer<T: Copy>(tile: &mut Raster<T>) {
    let side = (1 << tile.width.ilog2()).max(128);
    let fits = |buffer: &usize| tile.size() == [side + 2 * buffer; 2];
    if let Some(buffer) = (1..=WIDEST_BUFFER).find(fits) {
        *tile = Raster::from_fn(side, side, |x, y| tile.row(y + buffer)[x + buffer]);
    }
}

/// Room for tiles to be joined in.
pub fn blank<T: Copy + Zeroable>(size: [usize; 2], void: T) -> Result<Raster<T>, Problem> {
    let mut values = check_size(size).and_then(|()| zeroed(size[0] * size[1]))?;
    values.fill(void);
    Ok(Raster { width: size[0], height: size[1], values })
}

fn check_size(size: [usize; 2]) -> Result<(), Problem> {
    let layout = Layout::new(size.into(), 1, Sample::F32);
    layout.map(drop).map_err(|problem| format!("with its other tiles, {problem}, or give fewer"))
}
