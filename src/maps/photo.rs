//! Lays georeferenced photographs on the ground where their coordinates put them.

use std::path::PathBuf;

use glam::{DVec2, Vec3};

use super::geo::{Georeference, Placed, fill_from};
use super::read::{Picture, UNCOVERED, refusal, series::TileGrid};
use super::region::{Region, Regions};
use crate::color::{self, RGB_MASK, Texel};
use crate::{Error, raster::Raster};

/// A fine photograph of a small part does not make the map larger than this.
const MOST_SIDE: f64 = 4096.0;
/// Painted ground beside a photograph has about this many texels along a side, or more.
const LEAST_SIDE: usize = 1024;
/// Corners that are this close, in texels, are the same.
const SAME_CORNER_TEXELS: f64 = 0.51;
const UNPLACED: &str = "several files make one map only if all have coordinates; \
    give one height map and one colour map";
const ELSEWHERE: &str = "by its coordinates it does not overlap the height map; give a picture of \
    the same place, or one without coordinates to stretch it over the ground";

/// Colours that are stretched over the whole ground.
pub struct ColorMap {
    pub texels: Raster<Texel>,
    /// The size that its detail is worth, which the world's unit goes by.
    pub size: [usize; 2],
    /// Whether some texels are [`UNCOVERED`].
    pub has_gaps: bool,
}

impl ColorMap {
    pub fn stretched(mut texels: Raster<Texel>) -> Self {
        texels.values.iter_mut().for_each(|texel| *texel &= RGB_MASK);
        Self { size: texels.size(), texels, has_gaps: false }
    }

    /// There must be a picture for each path, and at least one.
    pub fn new(
        mut pictures: Vec<Picture>,
        paths: &[PathBuf],
        ground: Option<&Georeference>,
    ) -> Result<Self, Error> {
        if pictures.len() > 1
            && pictures[0].georeference.is_none()
            && let Some(tile_grid) = TileGrid::new(paths.into())?
        {
            let tiles = Vec::from_iter(pictures.into_iter().map(|picture| picture.texels));
            let gap = |a, b| color::rgb(a).distance(color::rgb(b));
            let (texels, georeference) =
                tile_grid.stitch(tiles, UNCOVERED, gap, &mut Vec::new())?;
            pictures = vec![Picture { texels, georeference, warnings: Vec::new() }];
        }
        if pictures.len() == 1 && (ground.is_none() || pictures[0].georeference.is_none()) {
            return Ok(Self::stretched(pictures.remove(0).texels));
        }
        let unplaced = |path: &PathBuf| refusal(path)(UNPLACED.into());
        let ground = ground.ok_or_else(|| unplaced(&paths[1]))?;
        let mut photos = Vec::new();
        for (Picture { mut texels, georeference, .. }, path) in pictures.into_iter().zip(paths) {
            let place = georeference.ok_or_else(|| unplaced(path))?;
            if ground.fraction_under(&place).is_none_or(|fraction| fraction == 0.0) {
                return Err(refusal(path)(ELSEWHERE.into()));
            }
            hide_collar(&mut texels);
            photos.push((texels, place));
        }
        if let [(texels, place)] = &photos[..]
            && is_in_step(ground, place)
            && !has_gaps(texels)
        {
            return Ok(Self::stretched(photos.remove(0).0));
        }

        let size = size_for(ground, photos.iter().map(|photo| &photo.1));
        let factor = (LEAST_SIDE / size[0].max(size[1])).max(1);
        let canvas = ground.resized(size.map(|side| side * factor));
        let mut texels = Raster::tabulate(canvas.size, |_, _| UNCOVERED);
        for (photo, place) in &photos {
            drape((photo, place), (&mut texels, &canvas));
        }
        if texels.values.iter().all(|&texel| texel == UNCOVERED) {
            return Err(refusal(&paths[0])(ELSEWHERE.into()));
        }
        Ok(Self { size, has_gaps: has_gaps(&texels), texels })
    }
}

fn has_gaps(texels: &Raster<Texel>) -> bool {
    texels.values.iter().any(|texel| texel & UNCOVERED != 0)
}

/// A scene that was turned into its projection has black corners, which are seldom declared.
fn hide_collar(photo: &mut Raster<Texel>) {
    let collar = Regions::at_edge(photo.size(), |texel| photo.values[texel] == 0);
    collar.iter().flat_map(Region::indices).for_each(|texel| photo.values[texel] = UNCOVERED);
}

/// Whether stretching the photograph over the ground puts it where it belongs.
fn is_in_step(ground: &Georeference, photo: &Georeference) -> bool {
    [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE, DVec2::splat(0.5)].iter().all(|fraction| {
        let there = ground.texel_on(photo, fraction * ground.far_corner());
        there.is_some_and(|there| {
            there.abs_diff_eq(fraction * photo.far_corner(), SAME_CORNER_TEXELS)
        })
    })
}

/// As many texels as the finest photograph would put on the ground, and no fewer than it has.
fn size_for<'a>(
    ground: &Georeference,
    photos: impl Iterator<Item = &'a Georeference>,
) -> [usize; 2] {
    let middle = ground.far_corner() / 2.0;
    let mut fineness = DVec2::ONE;
    let mut most_side = MOST_SIDE;
    for photo in photos {
        let density = |step: DVec2| {
            Some(ground.texel_on(photo, middle)?.distance(ground.texel_on(photo, middle + step)?))
        };
        fineness =
            fineness.max([DVec2::X, DVec2::Y].map(|step| density(step).unwrap_or(1.0)).into());
        most_side = most_side.max(photo.far_corner().max_element());
    }
    let wanted = fineness * ground.far_corner();
    let size = (wanted * (most_side / wanted.max_element()).min(1.0)).max(ground.far_corner());
    size.round().to_array().map(|side| side as usize)
}

fn drape((photo, place): Placed<&Raster<Texel>>, (canvas, whole): Placed<&mut Raster<Texel>>) {
    // A photograph that is larger than the ground may reach where the ground's system is nonsense.
    let is_small = whole.fraction_under(place).is_some_and(|fraction| fraction < 0.5);
    let all = [DVec2::ZERO, whole.far_corner()];
    let [least, most] = place.box_on(whole).filter(|_| is_small).unwrap_or(all);
    let corners = [least.floor() - 1.0, most.ceil() + 1.0];
    let blend = |taps: [(Texel, f32); 4]| {
        let sum: Vec3 = taps.into_iter().map(|(texel, weight)| color::rgb(texel) * weight).sum();
        color::pack(sum.to_array().map(|channel| (channel + 0.5) as u8))
    };
    fill_from((canvas, whole), (photo, place), corners, |texel| texel & UNCOVERED != 0, blend);
}
