//! `voxelspace info`.

use std::{
    io::{self, Write},
    path::Path,
};

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use voxelspace::{Error, LoadOptions, MapInfo, Source};

use super::stage::warn_of_skipping;
use crate::{
    cli::{InfoArgs, name},
    files::maps,
};

pub fn run(args: &InfoArgs) -> Result<()> {
    if args.height.is_dir() {
        return print_folder(&args.height, &args.read.options(), args.json);
    }
    let info = MapInfo::read(&args.height, &args.read.options())?;
    if args.json { Ok(writeln!(io::stdout(), "{:#}", report(&info))?) } else { print(&info) }
}

fn print_folder(folder: &Path, options: &LoadOptions, as_json: bool) -> Result<()> {
    let mut found = Vec::new();
    for source in maps::in_folder(folder)? {
        let Source::Files { heights, colors } = source else { continue };
        match MapInfo::read(&heights, options) {
            Err(error @ Error::File { .. }) => warn_of_skipping(&error),
            info => found.push((info?, heights, colors)),
        }
    }
    ensure!(!found.is_empty(), "{}: none of its maps can be read; see above", folder.display());
    let mut out = io::stdout();
    let mut reports = Vec::new();
    for (info, heights, colors) in found {
        let colors = colors.map(|colors| colors.display().to_string());
        if as_json {
            let mut report = report(&info);
            report["heights"] = json!([heights.display().to_string()]);
            report["colors"] = json!(colors);
            reports.push(report);
        } else {
            writeln!(out, "heights  {}", heights.display())?;
            writeln!(out, "colours  {}", colors.as_deref().unwrap_or("painted from the heights"))?;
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
        _ => "no unit: the type's full range is 255/1024 of the longer side".into(),
    };
    let [east, south] = info.extent;
    let [lowest, highest] = info.height_range;
    writeln!(out, "format   {}", info.format)?;
    writeln!(out, "size     {width} x {height}")?;
    writeln!(out, "values   {min} to {max}")?;
    writeln!(out, "voids    {} filled", info.nodata_cells)?;
    writeln!(out, "scaling  {scaling}")?;
    writeln!(
        out,
        "world    {east:.0} x {south:.0} units, with heights from {lowest:.1} to {highest:.1}"
    )?;
    Ok(writeln!(out, "edge     {}", name(info.edge))?)
}
