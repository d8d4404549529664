//! Reads one height file: its header alone, or all of it.

use super::{
    Elevation, HeaderSink, Headerless, MapFile, Sample, Storage, detect,
    heights::{self, HeightSink},
    name_in, refusal, voids, warnings,
};
use crate::{Encoding, Error, Progress, ReadOptions, Rules, maps::geo::Georeference};

/// What a file's header says of it.
pub struct FileHeader {
    pub size: [usize; 2],
    pub georeference: Option<Georeference>,
    pub sample: Sample,
    pub has_colors: bool,
    pub(super) headerless: Option<Headerless>,
}

impl FileHeader {
    /// Whether it has one band of more than 8 bits, as a survey's heights have.
    pub fn is_deep_grey(&self) -> bool {
        !self.has_colors && self.sample != Sample::U8
    }

    pub fn may_be_picture(&self) -> bool {
        self.has_colors
            || matches!(self.sample, Sample::U8 | Sample::U16) && self.headerless.is_none()
    }
}

pub fn read_grid(
    file: &MapFile,
    options: &ReadOptions,
    storage: Storage,
    progress: Progress,
) -> Result<Elevation, Error> {
    let path = &file.path;
    let read = |encoding, progress: Progress| {
        let mut sink = HeightSink::new(encoding, progress);
        let metadata = detect::decode(&mut file.open()?, options, &mut sink)?;
        sink.finish(metadata, storage)
    };
    let mut grid = match read(options.encoding, progress) {
        // No heights are real in both encodings.
        Err(problem) if problem == heights::COLOURFUL => {
            [Encoding::Terrarium, Encoding::TerrainRgb]
                .into_iter()
                .find_map(|encoding| {
                    let grid = read(Some(encoding), &|_| ()).ok()?;
                    warnings::is_packed_terrain(&grid.heights, encoding).then_some(grid)
                })
                .ok_or(problem)
        }
        grid => grid,
    }
    .map_err(refusal(path))?;
    if grid.is_real && options.rules == Rules::Current {
        let cell_metres = grid.cell_metres();
        voids::mark_collar(&mut grid.heights, grid.unit, cell_metres);
    }
    name_in(&mut grid.warnings, path);
    Ok(grid)
}

pub fn read_header(file: &MapFile, options: &ReadOptions) -> Result<FileHeader, Error> {
    let mut sink = HeaderSink::default();
    let metadata = file
        .open()
        .and_then(|mut input| detect::decode(&mut input, options, &mut sink))
        .map_err(refusal(&file.path))?;
    let HeaderSink(layout) = sink;
    let (_, georeference) = metadata.upright(&layout);
    Ok(FileHeader {
        size: [layout.width, layout.height],
        georeference: georeference.map(|it| it.labelled(f32::INFINITY)),
        sample: layout.sample,
        has_colors: layout.channels >= 3,
        headerless: metadata.headerless,
    })
}
