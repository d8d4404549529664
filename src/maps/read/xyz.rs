//! XYZ grids: a line for each cell, with its centre's coordinates and its height, in any order.

use glam::{DVec2, dvec2};

use super::text::{self, Lines, Numbers};
use super::{Input, Layout, MOST_UNPACKED_BYTES, Metadata, Problem, Sample, Sink, north_up};

const MOST_POINTS: usize = 8192 * 8192;
/// A grid may leave out its voids, but with more cells than this for each point it is no grid.
const MOST_CELLS_PER_POINT: usize = 50;
/// How far rounding may move a point from its cell's centre, in cells.
const ROUNDING_CELLS: f64 = 0.2;
const USUAL_NODATA: f32 = -9999.0;
const NAMES: [&[&str]; 3] = [
    &["x", "lon", "long", "lng", "longitude", "east", "easting"],
    &["y", "lat", "latitude", "north", "northing"],
    &["z", "h", "alt", "altitude", "elev", "elevation", "height", "value"],
];
const NO_GRID: &str = "its points do not lie on a regular grid; \
    make one of them first, as gdal_grid can, or put the columns in the order x, y, z";

struct Point {
    at: DVec2,
    height: f32,
    line: u32,
}

pub fn decode(input: &mut Input, sink: &mut dyn Sink) -> Result<Metadata, Problem> {
    if input.len_bytes > MOST_UNPACKED_BYTES {
        return Err(too_large());
    }
    let mut points = read_points(&mut Lines::new(&mut input.reader))?;
    let [columns, rows] = [Axis::fit(&points, 0)?, Axis::fit(&points, 1)?];
    // A column that never repeats numbers the points, and is no coordinate.
    if columns.cells.saturating_mul(rows.cells) / MOST_CELLS_PER_POINT > points.len()
        || columns.cells.max(rows.cells) >= points.len()
    {
        return Err(NO_GRID.into());
    }
    let layout = Layout::new((columns.cells, rows.cells), 1, Sample::F32)?;
    if sink.begin(layout)? {
        let cell_of =
            |point: &Point| (rows.cells - 1 - rows.index(point.at.y), columns.index(point.at.x));
        points.sort_by_key(cell_of);
        let differ = |pair: &&[Point]| {
            pair[0].at == pair[1].at && pair[0].height.total_cmp(&pair[1].height).is_ne()
        };
        if let Some([first, second]) = points.windows(2).find(differ) {
            let [first, second] = [first.line, second.line];
            return Err(format!(
                "lines {first} and {second} give one point two heights; remove one"
            ));
        }
        let mut points = points.iter().peekable();
        for y in 0..layout.height {
            let mut row = vec![f32::NAN; layout.width];
            while let Some(point) = points.next_if(|point| cell_of(point).0 == y) {
                row[cell_of(point).1] = point.height;
            }
            sink.put(0, y, &row);
        }
    }
    let cell = dvec2(columns.step, rows.step);
    let corner =
        dvec2(columns.first - cell.x / 2.0, rows.first + (rows.cells as f64 - 0.5) * cell.y);
    Ok(Metadata { texel_to_point: Some(north_up(cell, corner)), ..Metadata::of("XYZ grid") })
}

fn read_points(lines: &mut Lines) -> Result<Vec<Point>, Problem> {
    let mut points: Vec<Point> = Vec::new();
    let mut numbers = Numbers::default();
    // Where x, y and z are, and how many cells a line has.
    let mut named = None;
    let mut first_width = None;
    while lines.advance()? {
        let line = lines.number;
        let cells = cells(&lines.text);
        if cells.is_empty() || !points.is_empty() && cells[0].starts_with('#') {
            continue;
        }
        if points.is_empty() && is_title(&cells, named.map(|(_, width)| width)) {
            named = columns(&cells).map(|columns| (columns, cells.len())).or(named);
            continue;
        }
        let (columns, width) =
            named.unwrap_or(([0, 1, 2], *first_width.get_or_insert(cells.len().max(3))));
        // A last cell that is empty has been dropped.
        if cells.len() > width
            || cells.len() <= columns[0].max(columns[1])
            || named.is_none() && cells.len() < width
        {
            return Err(format!(
                "line {line} has {} values, not {width}; give x, y and z on each line, \
                 or name the columns in a header",
                cells.len()
            ));
        }
        columns.iter().filter_map(|&at| cells.get(at)).for_each(|cell| numbers.learn_from(cell));
        let mut value = |axis: usize| match cells.get(columns[axis]) {
            None | Some(&"") if axis == 2 => Ok(f64::NAN),
            cell => numbers.parse(cell.unwrap_or(&""), line),
        };
        let at = dvec2(value(0)?, value(1)?);
        if !at.is_finite() {
            return Err(format!("line {line} has no finite coordinates; correct or remove it"));
        } else if points.len() == MOST_POINTS {
            return Err(too_large());
        }
        points.push(Point { at, height: value(2)? as f32, line: line as u32 });
    }
    numbers.finish()?;
    let [.., before, last] = &points[..] else {
        return Err("it holds no grid; an XYZ file has a line of x, y and z for each cell".into());
    };
    lines.check_ending([before.height, last.height], USUAL_NODATA)?;
    Ok(points)
}

/// A line that may be data is no title, so that it is read or refused and never passed over.
fn is_title(cells: &[&str], header_width: Option<usize>) -> bool {
    // Digits among any marks but those of dates and times.
    let is_numeric = |cell: &str| {
        let digits = cell.trim_start_matches('-');
        text::number(cell).is_some()
            || digits.contains(char::is_numeric)
                && !digits.contains(|it: char| it.is_alphabetic() || ":/-".contains(it))
    };
    let least_numbers =
        if header_width == Some(cells.len()) { 1 } else { cells.len().clamp(3, 4) - 1 };
    cells[0].starts_with('#')
        || cells.iter().filter(|cell| is_numeric(cell)).count() < least_numbers
}

/// Commas part the cells only where nothing else does, since they may be decimal marks.
fn cells(line: &str) -> Vec<&str> {
    let line = line.trim();
    let between_tabs = || line.split('\t').filter(|cell| !cell.trim().is_empty());
    // A no-break space parts thousands, unless nothing else parts the cells.
    let words = || line.split_ascii_whitespace();
    let mut cells: Vec<_> = if line.contains([';', '|']) {
        line.split([';', '|']).collect()
    } else if line.contains("\",") {
        line.split("\",").collect()
    } else if line.contains(", ") || line.contains(',') && words().count() < 3 {
        line.split(',').collect()
    } else if between_tabs().count() >= 3 {
        between_tabs().collect()
    } else if words().count() >= 3 {
        words().collect()
    } else {
        line.split_whitespace().collect()
    };
    cells.iter_mut().for_each(|cell| *cell = cell.trim().trim_matches('"'));
    cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
    cells
}

/// Where a header has x, y and z. Of three columns, the heights' may have any name.
fn columns(cells: &[&str]) -> Option<[usize; 3]> {
    let find = |names: &[&str]| {
        cells.iter().position(|cell| {
            let cell = cell.to_lowercase();
            cell.split(|letter: char| !letter.is_alphabetic()).any(|word| names.contains(&word))
        })
    };
    let [x, y, z] = NAMES.map(find);
    let [x, y] = [x?, y?];
    let third = (cells.len() == 3 && x != y).then(|| 3 - x - y);
    third
        .or(z.filter(|_| x != y && cells.len() > 3 && !cells[0].starts_with('#')))
        .map(|z| [x, y, z])
}

/// The cells along one axis.
struct Axis {
    first: f64,
    step: f64,
    cells: usize,
}

impl Axis {
    fn fit(points: &[Point], axis: usize) -> Result<Self, Problem> {
        let mut places: Vec<f64> = points.iter().map(|point| point.at[axis]).collect();
        places.sort_unstable_by(f64::total_cmp);
        places.dedup();
        let gaps = || places.windows(2).map(|pair| pair[1] - pair[0]);
        let least_gap = gaps().reduce(f64::min).ok_or(NO_GRID)?;
        // Gap by gap, since the error of one rounded gap would add up over the whole span.
        let steps: f64 = gaps().map(|gap| (gap / least_gap).round()).sum();
        let first = places[0];
        let step = (places[places.len() - 1] - first) / steps;
        let is_on_grid = |place: &f64| {
            let cells = (place - first) / step;
            (cells - cells.round()).abs() < ROUNDING_CELLS
        };
        let cells = (steps as usize).saturating_add(1);
        places.iter().all(is_on_grid).then_some(Self { first, step, cells }).ok_or(NO_GRID.into())
    }

    fn index(&self, place: f64) -> usize {
        ((place - self.first) / self.step + 0.5) as usize
    }
}

fn too_large() -> Problem {
    format!(
        "an XYZ grid may have {MOST_POINTS} points in {} GiB at most; \
         convert it to GeoTIFF with gdal_translate",
        MOST_UNPACKED_BYTES >> 30
    )
}
