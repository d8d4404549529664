//! Sorts files into maps: which are tiles of one ground, and which are pictures of it.

use std::collections::HashMap;
use std::path::PathBuf;

use super::{
    geo::{Georeference, adjoining, neighbours},
    read::{
        self, Footprint, Sample, kinds,
        series::{self, Slot},
    },
};
use crate::{ReadOptions, Source};

/// Neighbours whose cells differ by a larger factor are maps of their own.
const MOST_CELL_RATIO: f64 = 5.5;

/// A file, with what its header and its name say.
pub struct Found<'a> {
    path: &'a PathBuf,
    /// `None` if it cannot be read. It is refused when it is loaded.
    footprint: Option<Footprint>,
    pub slot: Option<Slot>,
}

impl<'a> Found<'a> {
    pub fn new(path: &'a PathBuf, options: &ReadOptions) -> Self {
        Self { path, footprint: read::read_footprint(path, options).ok(), slot: Slot::of(path) }
    }

    pub fn header(&self) -> Option<&Footprint> {
        self.footprint.as_ref()
    }

    pub fn place(&self) -> Option<&Georeference> {
        self.header()?.georeference.as_ref()
    }

    pub fn is_deep_grey(&self) -> bool {
        self.header().is_some_and(Footprint::is_deep_grey)
    }

    /// Surveys keep no heights in 8 bits, but may call a tile anything.
    pub fn is_side_product(&self) -> bool {
        let says_heights = kinds::says_heights(self.path);
        match self.header().filter(|it| it.georeference.is_some()) {
            Some(it) => it.sample == Sample::U8 && !it.has_colors && says_heights != Some(true),
            None => says_heights == Some(false),
        }
    }

    /// The least is the likeliest to hold heights.
    pub fn rank(&self) -> (bool, bool, (bool, usize)) {
        (self.is_side_product(), !self.is_deep_grey(), kinds::side_words(self.path))
    }

    pub fn is_same_ground(&self, other: &Self) -> bool {
        self.place().zip(other.place()).is_some_and(|(own, other)| own.is_same_ground(other))
    }

    /// Whether it is more of the ground, rather than a picture of it.
    pub fn continues(&self, ground: &Self, options: &ReadOptions) -> bool {
        let is_of_series = self.slot.as_ref().zip(ground.slot.as_ref());
        let is_of_series = is_of_series.is_some_and(|(a, b)| a.series == b.series);
        let (Some(own), Some(grounds)) = (self.header(), ground.header()) else {
            return is_of_series || kinds::are_alike(self.path, ground.path);
        };
        let is_picture = || own.has_colors && !self.holds_heights(options);
        let is_same_kind = own.has_colors == grounds.has_colors && own.sample == grounds.sample;
        if self.place().is_none() || ground.place().is_none() {
            // Those that cannot be joined are then refused as tiles.
            return is_of_series
                || is_same_kind
                    && (kinds::are_alike(self.path, ground.path)
                        || own.has_colors
                        || own.is_deep_grey() && !kinds::says_colors(self.path))
                    && self.path != ground.path
                    && !is_picture()
                    && (self.slot.is_some() || !self.is_side_product());
        }
        let could_be_picture = own.has_colors || matches!(own.sample, Sample::U8 | Sample::U16);
        !(own.has_colors && !grounds.has_colors
            || own.sample == Sample::U8 && grounds.sample != Sample::U8
            || could_be_picture && self.is_same_ground(ground))
    }

    fn holds_heights(&self, options: &ReadOptions) -> bool {
        self.header().is_some_and(|it| !it.has_colors || read::is_packed(self.path, options))
    }
}

pub fn paths<'a>(files: impl IntoIterator<Item = &'a Found<'a>>) -> Vec<PathBuf> {
    files.into_iter().map(|file| file.path.clone()).collect()
}

/// Of one map's ground, under another.
fn share(map: &Found, cover: &Found) -> f64 {
    map.place().zip(cover.place()).and_then(|(map, cover)| map.share_under(cover)).unwrap_or(0.0)
}

/// Surveys, each under the photographs that cover it. One that has lost a tile among the damaged
/// `others` keeps it, so that it is refused and no ground is made up in its place.
pub fn by_coordinates(files: &[Found], others: &[Found], options: &ReadOptions) -> Vec<Source> {
    let places = Vec::from_iter(files.iter().filter_map(Found::place).cloned());
    let near = neighbours(&places);
    // From north to south, since tiles in degrees have fewer columns towards the poles.
    let cells =
        Vec::from_iter(places.iter().map(|it| it.cell_metres().map_or(f64::NAN, |cell| cell[1])));
    let samples = |at: usize| files[at].header().map(|it| (it.has_colors, it.sample == Sample::U8));
    let words = Vec::from_iter(files.iter().map(|file| kinds::side_words(file.path)));
    let repeats =
        |a: usize, b: usize| samples(a) == samples(b) && files[a].is_same_ground(&files[b]);
    // A word such as `slope` counts only over ground that another file has without it.
    let is_side =
        |own: usize| near[own].iter().any(|&it| words[it] < words[own] && repeats(it, own));
    let kinds = Vec::from_iter((0..files.len()).map(|at| (is_side(at), samples(at))));
    let surveys = adjoining(
        &near,
        |a, b| {
            kinds[a] == kinds[b] && (cells[a] / cells[b]).max(cells[b] / cells[a]) < MOST_CELL_RATIO
        },
        repeats,
    );
    let (heights, photos): (Vec<_>, Vec<_>) = surveys
        .iter()
        .partition(|it| options.encoding.is_some() || are_heights(it, files, options));
    let album_of: HashMap<_, _> =
        photos.iter().flat_map(|album| album.iter().map(|&photo| (photo, album[0]))).collect();

    let mut maps = Vec::new();
    for survey in heights {
        let mut covers = Vec::new();
        for &tile in survey {
            let is_over = |photo: usize| {
                share(&files[tile], &files[photo]) > 0.01
                    || share(&files[photo], &files[tile]) > 0.5
            };
            let photos = near[tile].iter().filter_map(|&it| Some((*album_of.get(&it)?, it)));
            covers.extend(photos.filter(|&(_, photo)| is_over(photo)));
        }
        covers.sort_unstable();
        covers.dedup();
        let first = files[survey[0]].path;
        let is_lost = |file: &&Found| {
            file.header().is_none()
                && kinds::extension(file.path) == kinds::extension(first)
                && (survey.iter().any(|&it| kinds::are_alike(file.path, files[it].path))
                    || has_hole(survey, &places))
        };
        let tiles = paths(survey.iter().map(|&it| &files[it]).chain(others.iter().filter(is_lost)));
        for album in covers.chunk_by(|a, b| a.0 == b.0) {
            maps.push(Source::of_parts(tiles.clone(), paths(album.iter().map(|it| &files[it.1]))));
        }
        if covers.is_empty() && tiles.len() > 1 {
            maps.push(Source::of_parts(tiles, Vec::new()));
        }
    }
    maps
}

/// Series of tiles, each under the colours that have the same places.
pub fn by_names(files: &[Found], options: &ReadOptions) -> Vec<Source> {
    let (indices, slots): (Vec<_>, Vec<_>) =
        (0..).zip(files).filter_map(|(index, file)| Some((index, file.slot.clone()?))).unzip();
    let groups = series::adjoining(&slots).into_iter().filter(|group| group.len() > 1);
    let groups = groups.map(|group| Vec::from_iter(group.into_iter().map(|it| indices[it])));
    let (heights, photos): (Vec<_>, Vec<_>) =
        groups.partition(|it| are_heights(it, files, options));
    let tiles = |group: &[usize]| paths(group.iter().map(|&it| &files[it]));
    let places = |group: &[usize]| {
        let slots = group.iter().filter_map(|&it| files[it].slot.as_ref());
        Vec::from_iter(slots.map(|slot| (slot.series.zoom, slot.at)))
    };
    let mut maps = Vec::new();
    for ground in &heights {
        // An export's numbers say nothing of which ground it is, so it must lie in the same folder.
        let is_over = |photo: &&Vec<usize>| {
            let [photo_file, tile] = [photo, ground].map(|group| &files[group[0]]);
            places(photo) == places(ground)
                && (places(ground)[0].0.is_some() || photo_file.path.parent() == tile.path.parent())
        };
        let colors = photos.iter().find(is_over).map(|photo| tiles(photo));
        maps.push(Source::of_parts(tiles(ground), colors.unwrap_or_default()));
    }
    if heights.is_empty() {
        // They are refused once, and not tile by tile.
        maps.extend(photos.iter().map(|group| Source::of_parts(tiles(group), Vec::new())));
    }
    maps
}

/// A tile of open sea may not show that it is packed, so a few are asked.
fn are_heights(group: &[usize], files: &[Found], options: &ReadOptions) -> bool {
    group.iter().step_by(group.len().div_ceil(4)).any(|&it| files[it].holds_heights(options))
}

/// Whether the tiles leave part of the box round them empty.
fn has_hole(survey: &[usize], places: &[Georeference]) -> bool {
    let boxes =
        Vec::from_iter(survey.iter().filter_map(|&it| places[it].box_on(&places[survey[0]])));
    let area = |[least, most]: [glam::DVec2; 2]| (most - least).element_product();
    let whole = boxes.iter().copied().reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
    let covered: f64 = boxes.iter().copied().map(area).sum();
    whole.is_some_and(|whole| area(whole) - covered > 0.5 * covered / boxes.len() as f64)
}
