//! `voxelspace info`.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use voxelspace::{Error, LoadOptions, MapInfo, Source};

use super::progress::{self, warn};
use crate::{cli::InfoArgs, values::name};

pub fn run(args: &InfoArgs) -> Result<()> {
    let options = args.read.over(LoadOptions::default());
    if let [folder] = &args.height[..]
        && folder.is_dir()
    {
        return print_folder(folder, &options, args.json);
    }
    let source = Source::of_files(&args.height, &options.read);
    let info = read(source.files().0, &options)?;
    source.check_colors()?;
    if args.json { Ok(writeln!(io::stdout(), "{:#}", report(&info))?) } else { print(&info) }
}

fn read(heights: &[PathBuf], options: &LoadOptions) -> Result<MapInfo, Error> {
    let info = progress::watch("Reading the map", |progress| {
        MapInfo::read_tiles(heights, options, progress)
    })?;
    info.warnings.iter().for_each(warn);
    Ok(info)
}

fn print_folder(folder: &Path, options: &LoadOptions, as_json: bool) -> Result<()> {
    let mut found = Vec::new();
    for source in progress::list_folder(folder, options)? {
        match read(source.files().0, options) {
            Err(error @ Error::File { .. }) => warn(format_args!("skipped {error}")),
            info => found.push((info?, source)),
        }
    }
    ensure!(!found.is_empty(), "{}: none of its maps can be read; see above", folder.display());
    let mut out = io::stdout();
    let mut reports = Vec::new();
    for (info, source) in found {
        let names =
            |files: &[PathBuf]| Vec::from_iter(files.iter().map(|file| file.display().to_string()));
        let [heights, colors] = <[_; 2]>::from(source.files()).map(names);
        if as_json {
            let mut report = report(&info);
            report["heights"] = json!(heights);
            report["colors"] = json!(colors.first());
            reports.push(report);
        } else {
            let colors =
                if colors.is_empty() { "painted from the heights" } else { &colors.join(", ") };
            writeln!(out, "heights  {}", heights.join(", "))?;
            writeln!(out, "colours  {colors}")?;
            print(&info)?;
            writeln!(out)?;
        }
    }
    if as_json {
        writeln!(out, "{:#}", json!({ "maps": reports }))?;
    }
    Ok(())
}

fn report(info: &MapInfo) -> Value {
    // By way of text, so that 13.7 is not widened to 13.699999809.
    let [min, max] = info.range.map(|value| value.to_string().parse::<f64>().ok());
    json!({
        "format": info.format,
        "width": info.size.0,
        "height": info.size.1,
        "min": min,
        "max": max,
        "nodata_cells": info.nodata_cells,
        "cell_metres": info.cell_metres,
        "metres_per_world_unit": info.metres_per_world_unit,
        "world_size": info.extent,
        "world_heights": info.height_range,
        "edge": name(info.edge),
        "system": info.system,
        "bounds": info.bounds,
        "sea": info.has_sea,
        "lakes": info.lakes,
    })
}

fn print(info: &MapInfo) -> Result<()> {
    let (width, height) = info.size;
    let [min, max] = info.range;
    let mut out = io::stdout();
    let scaling = match (info.cell_metres, info.metres_per_world_unit) {
        (Some([east, south]), Some(metres)) => {
            format!(
                "true proportions: cells of {east:.2} x {south:.2} m, and a world unit is {metres:.2} m"
            )
        }
        (None, Some(metres)) => {
            format!("no cell size, so the relief is fitted: a world unit is {metres:.2} m")
        }
        _ if info.is_relief_raised => {
            "no unit, and too low a range to see, so the relief is fitted".into()
        }
        _ => "no unit: the type's full range is 255/1024 of the longer side".into(),
    };
    let [east, south] = info.extent;
    let [lowest, highest] = info.height_range;
    writeln!(out, "format   {}", info.format)?;
    writeln!(out, "size     {width} x {height}")?;
    writeln!(out, "values   {min} to {max}")?;
    writeln!(out, "voids    {} filled", info.nodata_cells)?;
    if let Some(system) = &info.system {
        writeln!(out, "system   {system}")?;
    }
    if let Some([west, south, east, north]) = info.bounds {
        writeln!(
            out,
            "bounds   latitude {south:.5} to {north:.5}, longitude {west:.5} to {east:.5}"
        )?;
    }
    let sea = info.has_sea.then(|| "the sea".to_owned());
    let lakes = (info.lakes > 0)
        .then(|| format!("{} lake{}", info.lakes, if info.lakes > 1 { "s" } else { "" }));
    if let Some(water) =
        sea.into_iter().chain(lakes).reduce(|sea, lakes| format!("{sea} and {lakes}"))
    {
        writeln!(out, "water    {water}")?;
    }
    writeln!(out, "scaling  {scaling}")?;
    writeln!(
        out,
        "world    {east:.0} x {south:.0} units, with heights from {lowest:.1} to {highest:.1}"
    )?;
    Ok(writeln!(out, "edge     {}", name(info.edge))?)
}
