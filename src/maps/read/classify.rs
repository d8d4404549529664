//! Decides which files hold heights, whether they are named together, in a folder or in a .zip.

use std::cmp::Reverse;
use std::path::Path;

use super::names::{self, Name, Role, extension};
use super::tile::{FileHeader, read_grid};
use super::{MapFile, Sample, Storage, kinds, mosaic, refusal, series::Slot};
use crate::maps::geo::{Georeference, neighbours};
use crate::{Error, ReadOptions, Rules};

/// An RGB file with coordinates that is larger is a photograph, and no packed tile.
const MOST_PACKED_SIDE: usize = 4096;

/// A file, with what its header and its name say.
pub struct Candidate {
    file: MapFile,
    /// A .zip's is that of its tiles together.
    pub header: Result<FileHeader, Error>,
    pub name: Name,
    pub slot: Option<Slot>,
}

impl Candidate {
    pub fn new(file: MapFile, options: &ReadOptions) -> Self {
        let header = tiles_in(&file, options).and_then(|tiles| mosaic::header(&tiles, options));
        let has_colors = header.as_ref().is_ok_and(|it| it.has_colors);
        let slot = Slot::of(&file.path).filter(|it| has_colors || !it.may_be_date(&file.path));
        Self { header, name: Name::of(&file.path), slot, file }
    }

    /// The first rule that applies.
    pub fn role(&self) -> Role {
        let (named, is_placed) = (self.name.role(), self.place().is_some());
        match &self.header {
            Ok(it) if named == Some(Role::Colors) && it.may_be_picture() => Role::Colors,
            // A survey may call a tile anything, but keeps no heights in 8 bits.
            Ok(it) if is_placed && it.is_deep_grey() => Role::Heights,
            Ok(it) if is_placed && it.has_colors => Role::Image,
            _ if is_placed && named != Some(Role::Heights) => Role::SideProduct,
            _ if named == Some(Role::SideProduct) => Role::SideProduct,
            Ok(it) if it.is_deep_grey() => Role::Heights,
            Err(_) if named == Some(Role::Colors) => Role::Colors,
            _ => Role::Image,
        }
    }

    /// As [`role`](Self::role), but an RGB image is read, to see if it is packed or colourful.
    pub fn role_by_texels(&self, options: &ReadOptions) -> Role {
        let (role, is_placed) = (self.role(), self.place().is_some());
        let Ok(FileHeader { has_colors: true, size, .. }) = self.header else { return role };
        if role == Role::Colors || is_placed && size[0].max(size[1]) > MOST_PACKED_SIDE {
            return Role::Colors;
        }
        // Any picture would unpack under a flag.
        let options = &ReadOptions { encoding: None, ..options.clone() };
        let grid = tiles_in(&self.file, options)
            .and_then(|tiles| read_grid(&tiles[0], options, Storage::default(), &|_| ()));
        match grid {
            Ok(grid) if grid.encoding.is_some() => Role::Heights,
            Ok(_) if !is_placed => role,
            _ => Role::Colors,
        }
    }

    /// The least is the likeliest to hold heights.
    pub fn rank(&self) -> (Role, bool, (bool, usize)) {
        let is_deep = self.header.as_ref().is_ok_and(FileHeader::is_deep_grey);
        (self.role(), !is_deep, self.name.side_words())
    }

    /// Whether it is more of the ground that it is named with, rather than a picture of it.
    pub fn continues(&self, ground: &Self, options: &ReadOptions) -> bool {
        let series = [self, ground].map(|it| it.slot.as_ref().map(|slot| &slot.series));
        let is_of_series = series[0].is_some() && series[0] == series[1];
        let is_alike = names::are_alike(self.path(), ground.path());
        let is_packed = |file: &Self| file.role_by_texels(options) == Role::Heights;
        match (&self.header, &ground.header) {
            (Ok(own), Ok(grounds)) if self.place().and(ground.place()).is_some() => {
                !(own.has_colors && !grounds.has_colors
                    || own.sample == Sample::U8 && grounds.sample != Sample::U8
                    || own.may_be_picture() && self.is_same_ground(ground))
            }
            _ if options.rules == Rules::Version2 || self.path() == ground.path() => false,
            _ if is_of_series => true,
            (Ok(a), Ok(b)) if (a.has_colors, a.sample) != (b.has_colors, b.sample) => false,
            // Those that cannot be joined are then refused as tiles.
            (Ok(own), Ok(_)) if own.has_colors => is_packed(ground) && is_packed(self),
            (Ok(_), Ok(_)) => is_alike || self.role() == Role::Heights,
            _ => is_alike,
        }
    }

    pub fn path(&self) -> &Path {
        &self.file.path
    }

    pub fn place(&self) -> Option<&Georeference> {
        self.header.as_ref().ok()?.georeference.as_ref()
    }

    pub fn zoom(&self) -> Option<u8> {
        self.slot.as_ref()?.series.zoom
    }

    pub fn has_colors(&self) -> bool {
        self.header.as_ref().is_ok_and(|it| it.has_colors)
    }

    pub fn is_same_ground(&self, other: &Self) -> bool {
        self.place().zip(other.place()).is_some_and(|(own, other)| own.is_same_ground(other))
    }
}

/// A few are asked, since a tile of open sea may not look packed, nor one of snow colourful.
pub fn are_heights(tiles: &[&Candidate], options: &ReadOptions) -> bool {
    let asked = tiles.iter().step_by(tiles.len().div_ceil(4));
    let roles = Vec::from_iter(asked.map(|tile| tile.role_by_texels(options)));
    roles.contains(&Role::Heights) || !roles.contains(&Role::Colors)
}

/// The file itself, or the heights in it if it is a .zip. At least one.
pub fn tiles_in(file: &MapFile, options: &ReadOptions) -> Result<Vec<MapFile>, Error> {
    let mut files = file.contents().map_err(refusal(&file.path))?;
    if options.rules == Rules::Version2 {
        kinds::keep_least(&mut files, |file| kinds::rank_in_version_2(&file.path));
    }
    if files.len() == 1 {
        return Ok(files);
    }
    let files = files.into_iter().map(|file| Candidate::new(file, options));
    let (files, unread): (Vec<_>, Vec<_>) = files.partition(|file| file.header.is_ok());
    let tiles = likeliest(&files, options);
    // One that cannot be read may be a tile of these, or the heights that these only show.
    let is_missed = |file: &Candidate| {
        tiles.first().is_none_or(|tile| {
            file.name.side_words() <= tile.name.side_words()
                && (extension(file.path()) == extension(tile.path())
                    || tile.role() != Role::Heights && !kinds::is_preview(file.path()))
        })
    };
    unread.into_iter().filter(is_missed).try_for_each(|file| file.header.map(drop))?;
    Ok(tiles.iter().map(|tile| tile.file.clone()).collect())
}

/// Names choose only among files of one ground, or among those whose ground is not known.
fn likeliest<'a>(files: &'a [Candidate], options: &ReadOptions) -> Vec<&'a Candidate> {
    let by_name = |it: &Candidate| (it.name.side_words(), it.name.role().is_none());
    let class = |it: &&Candidate| {
        let unplaced = it.place().is_none().then(|| {
            let by_kind = (it.has_colors(), Reverse(it.zoom()), kinds::is_preview(it.path()));
            (it.zoom().is_none(), by_name(it), by_kind)
        });
        (it.role(), unplaced, it.has_colors())
    };
    let mut files = Vec::from_iter(files);
    files.sort_by_key(class);
    let classes = Vec::from_iter(files.chunk_by(|a, b| class(a) == class(b)));
    let best = classes.iter().find(|it| classes.len() > 1 && are_heights(it, options));
    let best = best.or(classes.first()).copied().unwrap_or_default();

    let near = neighbours(&Vec::from_iter(best.iter().filter_map(|it| it.place())));
    let is_outranked = |own: usize| {
        let mut others = near.get(own).into_iter().flatten().map(|&it| best[it]);
        others.any(|it| by_name(it) < by_name(best[own]) && it.is_same_ground(best[own]))
    };
    (0..best.len()).filter(|&at| !is_outranked(at)).map(|at| best[at]).collect()
}
