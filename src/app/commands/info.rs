//! `voxelspace info`.

use std::io::{self, Write};

use anyhow::Result;
use serde_json::json;
use voxelspace::MapInfo;

use crate::cli::{InfoArgs, name};

pub fn run(args: &InfoArgs) -> Result<()> {
    let info = MapInfo::read(&args.height, &args.read.options())?;
    let (width, height) = info.size;
    let [min, max] = info.range;
    let mut out = io::stdout();
    if args.json {
        // By way of text, so that 13.7 is not widened to 13.699999809.
        let [min, max] = [min, max].map(|value| value.to_string().parse::<f64>().ok());
        let report = json!({
            "format": info.format,
            "width": width,
            "height": height,
            "min": min,
            "max": max,
            "nodata_cells": info.nodata_cells,
            "cell_metres": info.cell_metres,
            "metres_per_world_unit": info.metres_per_world_unit,
            "world_size": info.extent,
            "world_heights": info.height_range,
            "edge": name(info.edge),
        });
        return Ok(writeln!(out, "{report:#}")?);
    }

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
