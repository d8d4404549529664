//! Which files make one map: which are tiles of one ground, and which are pictures of it.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::path::{Path, PathBuf};

use super::geo::{Georeference, adjoining, neighbours};
use super::read::classify::{Candidate, are_heights};
use super::read::names::{Name, Role, are_alike, extension, stem};
use super::read::{self, Sample, kinds, series};
use crate::{ReadOptions, Rules, Source};

/// Neighbours whose cells differ by a larger factor are maps of their own.
const MOST_CELL_RATIO: f64 = 5.5;
/// Comanche's colour maps that lie over another number's heights.
const BORROWED_HEIGHTS: [(u64, u64); 7] =
    [(8, 6), (12, 11), (23, 21), (26, 18), (27, 15), (28, 25), (29, 16)];

type Files<'a> = Vec<&'a Candidate>;
/// Its heights, and its colours.
type Map<'a> = (Files<'a>, Files<'a>);

impl Source {
    /// The most height files that make one map, and the most map files in a folder.
    pub const MOST_FILES: usize = crate::limits::MAP_FILES;

    /// Whether a file is a map, by its extension or, for .txt and .csv, by its first lines.
    pub fn is_map_file(file: &Path) -> bool {
        kinds::is_map(file, || File::open(file).is_ok_and(kinds::is_grid))
    }

    /// One map from a height file and those that follow it, which their headers and names show to
    /// be more tiles or colours. With no file, the built-in one.
    pub fn of_files(files: &[PathBuf], options: &ReadOptions) -> Self {
        match files {
            [] => return Self::BuiltIn,
            [heights] => return Self::Files { heights: heights.clone(), colors: None },
            _ if files.len() <= Self::MOST_FILES => {}
            // Loading refuses too many.
            _ => return Self::Tiles { heights: files.into(), colors: Vec::new() },
        }
        let mut files = candidates(files, options);
        // A shell's `*.tif` may put a hillshade first.
        let outranks_first = |file: &Candidate| {
            file.role() == Role::Heights
                && file.rank() < files[0].rank()
                && (files[0].role() == Role::SideProduct || file.is_same_ground(&files[0]))
        };
        let first = files.iter().position(outranks_first);
        let ground = files.remove(first.filter(|_| options.rules == Rules::Current).unwrap_or(0));
        let (tiles, colors) = files.iter().partition(|file| file.continues(&ground, options));
        Self::of_map(&([vec![&ground], tiles].concat(), colors))
    }

    /// All the maps that some files make, by their coordinates or else by their names. Deep samples
    /// come before 8 bits, hillshades and masks last, and a web map's zooms from the deepest.
    pub fn maps_among(files: &[PathBuf], options: &ReadOptions) -> Vec<Self> {
        let mut files = candidates(files, options);
        files.sort_by(|a, b| a.path().cmp(b.path()));
        let (placed, others): Map = files.iter().partition(|file| file.place().is_some());
        let mut maps = by_coordinates(&placed, &others, options);
        maps.extend(by_numbers(&others, options));
        maps.extend(by_names(left_out(&files, &maps), options));
        maps.sort_by_cached_key(|map| {
            let rank = map.0.iter().map(|tile| (tile.rank(), tile.zoom().map(Reverse))).min();
            let depth = map.0[0].path().components().count();
            (rank, depth, Name::new(&Self::of_map(map).name()).words)
        });
        maps.iter().map(Self::of_map).collect()
    }

    /// What to call a map of files. Comanche's go by their colours, and a plain `height.png` by
    /// its folder.
    pub fn name(&self) -> String {
        let ([heights, more @ ..], colors) = self.files() else { return String::new() };
        let own = stem(heights);
        if !more.is_empty() {
            return format!("{own} +{}", more.len());
        }
        let is_plain = own.starts_with("height") && Name::new(&own).subject.is_empty();
        let path = std::path::absolute(heights).ok().filter(|_| is_plain);
        let folder = path.and_then(|it| Some(it.parent()?.file_name()?.to_string_lossy().into()));
        let comanche = colors.first().filter(|file| comanche_number(file).is_some());
        comanche.map(|file| stem(file)).or(folder).unwrap_or(own)
    }

    /// Refuses height files whose headers cannot be read, which is quicker than loading them.
    pub fn check_headers(&self, options: &ReadOptions) -> Result<(), crate::Error> {
        candidates(self.files().0, options).into_iter().try_for_each(|file| file.header.map(drop))
    }

    /// Refuses colour files that cannot be read as pictures.
    pub fn check_colors(&self) -> Result<(), crate::Error> {
        self.files().1.iter().try_for_each(|file| read::read_colors(file, &|_| ()).map(drop))
    }

    fn of_map((heights, colors): &Map) -> Self {
        let paths = |files: &Files| Vec::from_iter(files.iter().map(|file| file.path().into()));
        match (&heights[..], &colors[..]) {
            ([one], [] | [_]) => {
                Self::Files { heights: one.path().into(), colors: paths(colors).pop() }
            }
            _ => Self::Tiles { heights: paths(heights), colors: paths(colors) },
        }
    }
}

fn candidates(files: &[PathBuf], options: &ReadOptions) -> Vec<Candidate> {
    files.iter().map(|file| Candidate::new(file.as_path().into(), options)).collect()
}

fn left_out<'a>(files: impl IntoIterator<Item = &'a Candidate>, maps: &[Map]) -> Files<'a> {
    let taken = maps.iter().flat_map(|map| map.0.iter().chain(&map.1));
    let taken: HashSet<_> = taken.map(|file| file.path()).collect();
    files.into_iter().filter(|file| !taken.contains(file.path())).collect()
}

/// Surveys, each under the photographs that cover it. One that has lost a tile among the damaged
/// `others` keeps it, so that it is refused and no ground is made up in its place.
fn by_coordinates<'a>(
    files: &Files<'a>,
    others: &Files<'a>,
    options: &ReadOptions,
) -> Vec<Map<'a>> {
    let places = Vec::from_iter(files.iter().filter_map(|file| file.place()));
    let near = neighbours(&places);
    // From north to south, since tiles in degrees have fewer columns towards the poles.
    let cells =
        Vec::from_iter(places.iter().map(|it| it.cell_metres().map_or(f64::NAN, |it| it[1])));
    let samples = |at: usize| {
        files[at].header.as_ref().ok().map(|it| (it.has_colors, it.sample == Sample::U8))
    };
    let repeats =
        |a: usize, b: usize| samples(a) == samples(b) && files[a].is_same_ground(files[b]);
    // A word such as `slope` counts only over ground that another file has without it.
    let words = |at: usize| files[at].name.side_words();
    let is_side =
        |own: usize| near[own].iter().any(|&it| words(it) < words(own) && repeats(it, own));
    let kinds = Vec::from_iter((0..files.len()).map(|at| (is_side(at), samples(at))));
    let suits = |a: usize, b: usize| {
        kinds[a] == kinds[b] && (cells[a] / cells[b]).max(cells[b] / cells[a]) < MOST_CELL_RATIO
    };
    let members = |group: &[usize]| Vec::from_iter(group.iter().map(|&it| files[it]));
    let (surveys, photo_sets): (Vec<_>, Vec<_>) = (adjoining(&near, suits, repeats).into_iter())
        .partition(|it| options.encoding.is_some() || are_heights(&members(it), options));

    let mut maps = Vec::new();
    for survey in surveys {
        let under = |a: usize, b: usize| places[a].fraction_under(places[b]).unwrap_or(0.0);
        let pairs = survey.iter().flat_map(|&tile| near[tile].iter().map(move |&it| (tile, it)));
        let over = pairs.filter(|&(tile, it)| under(tile, it) > 0.01 || under(it, tile) > 0.5);
        let over: HashSet<_> = over.map(|pair| pair.1).collect();
        let mut tiles = members(&survey);
        let is_lost = |file: &&Candidate| {
            file.header.is_err()
                && extension(file.path()) == extension(tiles[0].path())
                && (tiles.iter().any(|it| are_alike(file.path(), it.path())) || has_hole(&tiles))
        };
        tiles.extend(Vec::from_iter(others.iter().copied().filter(is_lost)));
        let photos = photo_sets.iter().map(|set| set.iter().filter(|it| over.contains(it)));
        let photos = photos.map(|photos| Vec::from_iter(photos.map(|&it| files[it])));
        let photos = Vec::from_iter(photos.filter(|photos| !photos.is_empty()));
        let bare = (photos.is_empty() && tiles.len() > 1).then(Vec::new);
        maps.extend(photos.into_iter().chain(bare).map(|photos| (tiles.clone(), photos)));
    }
    maps
}

/// Whether the tiles leave part of the box round them empty.
fn has_hole(tiles: &Files) -> bool {
    let box_of = |tile: &&Candidate| Georeference::box_on(tile.place()?, tiles[0].place()?);
    let boxes = Vec::from_iter(tiles.iter().filter_map(box_of));
    let area = |[least, most]: [glam::DVec2; 2]| (most - least).element_product();
    let whole = boxes.iter().copied().reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
    let covered: f64 = boxes.iter().copied().map(area).sum();
    whole.is_some_and(|whole| area(whole) - covered > 0.5 * covered / boxes.len() as f64)
}

/// Series of tiles, each under the colours that have the same numbers.
fn by_numbers<'a>(files: &Files<'a>, options: &ReadOptions) -> Vec<Map<'a>> {
    let (files, slots): (Files, Vec<_>) =
        files.iter().filter_map(|&file| Some((file, file.slot.clone()?))).unzip();
    let groups = series::adjoining(&slots).into_iter().filter(|group| group.len() > 1);
    let groups = groups.map(|group| Vec::from_iter(group.into_iter().map(|it| files[it])));
    let (heights, photos): (Vec<_>, Vec<_>) = groups.partition(|it| are_heights(it, options));
    if heights.is_empty() {
        // They are refused once, and not tile by tile.
        return photos.into_iter().map(|tiles| (tiles, Vec::new())).collect();
    }
    // An export's numbers say nothing of which ground it is, so its folder must.
    let ground = |tiles: &Files| {
        let numbers = Vec::from_iter(tiles.iter().map(|it| it.slot.as_ref().map(|slot| slot.at)));
        (numbers, tiles[0].zoom().ok_or_else(|| folder(tiles[0])))
    };
    let colors = |tiles: &Files| photos.iter().find(|it| ground(it) == ground(tiles)).cloned();
    heights.iter().map(|tiles| (tiles.clone(), colors(tiles).unwrap_or_default())).collect()
}

/// A map for each colour file that has heights, and for each height file that has no colours.
fn by_names<'a>(files: Files<'a>, options: &ReadOptions) -> Vec<Map<'a>> {
    let names: HashSet<_> =
        files.iter().map(|it| (it.path().parent(), it.name.words.clone())).collect();
    // A `site_c` beside a `site_b` is a map of its own.
    let is_lettered = |file: &'a Candidate| {
        let with_b = file.name.words.iter().map(|word| if word == "c" { "b" } else { word }.into());
        names.contains(&(file.path().parent(), with_b.collect()))
    };
    let (colors, heights): Map = files.iter().partition(|file| {
        file.role() == Role::Colors
            || file.name.hints_at(Role::Colors)
                && !(file.name.hints_at(Role::Heights) || is_lettered(file))
                && file.header.as_ref().ok().is_none_or(|it| it.may_be_picture())
    });
    // Each is listed under its folder, and again under none.
    let mut listed = HashMap::<_, Files>::new();
    for &file in &heights {
        for subject in HashSet::from([file.name.subject.clone(), file.name.words.concat()]) {
            listed.entry((Some(folder(file)), subject.clone())).or_default().push(file);
            listed.entry((None, subject)).or_default().push(file);
        }
    }
    let partner = |colors: &Candidate, subject: String| {
        let near = listed.get(&(Some(folder(colors)), subject.clone()));
        let only =
            listed.get(&(None, subject.clone())).filter(|it| it.len() == 1 && !subject.is_empty());
        let others = near.or(only)?.iter().copied().filter(|it| it.path() != colors.path());
        others.min_by_key(|it| (it.path().parent() != colors.path().parent(), it.has_colors()))
    };
    let mut maps = Vec::new();
    for colors in colors {
        let own = comanche_number(colors.path());
        let borrowed = BORROWED_HEIGHTS.iter().find(|it| Some(it.0) == own).map(|it| it.1);
        let numbers = borrowed.into_iter().chain(own).map(|it| Name::new(&it.to_string()).subject);
        let found = numbers.chain([colors.name.subject.clone()]).find_map(|it| partner(colors, it));
        maps.extend(found.map(|heights| (vec![heights], vec![colors])));
    }
    // A colourful picture needs no word to say so, unless it is a survey's preview.
    let painted: HashSet<_> = maps.iter().map(|map| map.0[0].path()).collect();
    for &picture in heights.iter().filter(|it| it.has_colors() && it.role() == Role::Image) {
        let found = partner(picture, picture.name.words.concat()).filter(|it| {
            let is_preview = it.place().is_some()
                && it.path().with_extension("") == picture.path().with_extension("");
            folder(it) == folder(picture)
                && !is_preview
                && !painted.contains(it.path())
                && picture.role_by_texels(options) == Role::Colors
        });
        maps.extend(found.map(|heights| (vec![heights], vec![picture])));
    }
    maps.extend(left_out(heights, &maps).into_iter().map(|file| (vec![file], Vec::new())));
    maps
}

/// Without its words for heights and colours, so that `isle/height` and `isle/color` are one.
fn folder(file: &Candidate) -> Vec<String> {
    let names = file.path().parent().into_iter().flatten();
    names.map(|it| Name::new(&it.to_string_lossy()).subject).filter(|it| !it.is_empty()).collect()
}

/// The n of `Cn` or `CnW`.
fn comanche_number(file: &Path) -> Option<u64> {
    stem(file).to_lowercase().strip_prefix('c')?.trim_end_matches('w').parse().ok()
}
