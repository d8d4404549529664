//! The tags that make a TIFF a GeoTIFF: NoData, cell size, position and units.

use std::io::{Read, Seek};

use ::tiff::decoder::Decoder;
use ::tiff::tags::Tag;

use super::cells::{Coordinates, Georeference};
use super::sink::{Layout, Metadata};
use super::{Problem, damaged};

const GDAL_METADATA: Tag = Tag::Unknown(42112);

const MODEL_TYPE_KEY: u16 = 1024;
const PROJECTED_SYSTEM_KEY: u16 = 3072;
const LINEAR_UNIT_KEY: u16 = 3076;
const VERTICAL_SYSTEM_KEY: u16 = 4096;
const VERTICAL_UNIT_KEY: u16 = 4099;

const PROJECTED_MODEL: u16 = 1;
const GEOGRAPHIC_MODEL: u16 = 2;

// EPSG codes.
const WEB_MERCATOR: u16 = 3857;
const FOOT_UNITS: [u16; 2] = [9002, 9003];
const VERTICAL_SYSTEMS_IN_FEET: [u16; 3] = [5702, 6360, 8228];

/// The US survey foot differs by two parts in a million.
const FOOT_METRES: f64 = 0.3048;

pub fn metadata(
    decoder: &mut Decoder<impl Read + Seek>,
    layout: &Layout,
) -> Result<Metadata, Problem> {
    let mut tag = |tag| decoder.find_tag(tag).map_err(damaged);
    let nodata = tag(Tag::GdalNodata)?.map(|text| text.into_string());
    let nodata = nodata.transpose().map_err(damaged)?.map(|text| parse_nodata(&text));
    let items = tag(GDAL_METADATA)?.and_then(|text| text.into_string().ok()).unwrap_or_default();
    let keys = tag(Tag::GeoKeyDirectoryTag)?.map(|keys| keys.into_u16_vec());
    let keys = keys.transpose().map_err(damaged)?.unwrap_or_default();
    let mut numbers = |name| match tag(name)? {
        Some(value) => value.into_f64_vec().map_err(damaged),
        None => Ok(Vec::new()),
    };
    let scale = numbers(Tag::ModelPixelScaleTag)?;
    let tiepoint = numbers(Tag::ModelTiepointTag)?;
    let matrix = numbers(Tag::ModelTransformationTag)?;

    // Each row gives a coordinate from the column, the row and 1.
    let transform = match (&scale[..], &tiepoint[..], &matrix[..]) {
        (&[dx, dy, ..], &[column, row, _, x, y, ..], _) => {
            Some([[dx, 0.0, x - column * dx], [0.0, -dy, y + row * dy]])
        }
        (_, _, &[a, b, _, x, c, d, _, y, ..]) => Some([[a, b, x], [c, d, y]]),
        (&[dx, dy, ..], _, _) => Some([[dx, 0.0, 0.0], [0.0, -dy, 0.0]]),
        _ => None,
    };
    let georeference = transform.map(|transform| georeference(transform, &keys, layout));
    let format = if georeference.is_some() { "GeoTIFF" } else { "TIFF" };
    let scale_and_offset = parse_scale_and_offset(&items)?;
    Ok(Metadata {
        nodata: nodata.transpose()?,
        scale_and_offset,
        georeference,
        ..Metadata::of(format)
    })
}

/// GDAL writes them as `<Item name="SCALE" sample="0" role="scale">0.1</Item>`.
fn parse_scale_and_offset(items: &str) -> Result<Option<[f32; 2]>, Problem> {
    let number = |role: &str, otherwise: f32| {
        let Some((_, rest)) = items.split_once(&format!("role=\"{role}\">")) else {
            return Ok(otherwise);
        };
        let text = rest.split('<').next().unwrap_or_default();
        let number = text.trim().parse().ok().filter(|number: &f32| number.abs() < 1e8);
        number.ok_or_else(|| {
            format!("its {role} {text:?} is no usable number; export it again unscaled")
        })
    };
    let numbers = [number("scale", 1.0)?, number("offset", 0.0)?];
    Ok((numbers != [1.0, 0.0]).then_some(numbers))
}

fn parse_nodata(text: &str) -> Result<f32, Problem> {
    // Through f64, so that it rounds as the samples did.
    let value = text.trim().replace(',', ".").parse::<f64>().map_err(|_| {
        format!("its NoData value {text:?} is not a number; export it again with a numeric one")
    })?;
    Ok(value as f32)
}

fn georeference(transform: [[f64; 3]; 2], keys: &[u16], layout: &Layout) -> Georeference {
    // After a header come entries of key, location, count and value. Location 0 means "here".
    let key = |wanted| {
        let mut entries = keys.as_chunks().0.iter().skip(1);
        entries.find_map(|&[key, location, _, value]| {
            (key == wanted && location == 0).then_some(value)
        })
    };
    let metres_per_unit = |in_feet| if in_feet { FOOT_METRES } else { 1.0 };
    let ground_in_feet = key(LINEAR_UNIT_KEY).is_some_and(|unit| FOOT_UNITS.contains(&unit));
    let heights_in_feet = match (key(VERTICAL_UNIT_KEY), key(VERTICAL_SYSTEM_KEY)) {
        (Some(unit), _) => FOOT_UNITS.contains(&unit),
        (None, Some(system)) => VERTICAL_SYSTEMS_IN_FEET.contains(&system),
        (None, None) => ground_in_feet,
    };
    let coordinates = match key(MODEL_TYPE_KEY) {
        Some(GEOGRAPHIC_MODEL) => Coordinates::Degrees,
        _ if key(PROJECTED_SYSTEM_KEY) == Some(WEB_MERCATOR) => Coordinates::WebMercator,
        model if model == Some(PROJECTED_MODEL) || key(LINEAR_UNIT_KEY).is_some() => {
            Coordinates::Length { metres_per_unit: metres_per_unit(ground_in_feet) }
        }
        _ => Coordinates::Unlabelled,
    };
    let [x, y] = transform;
    let column = layout.width as f64 / 2.0;
    let row = layout.height as f64 / 2.0;
    Georeference {
        coordinates,
        cell: [libm::hypot(x[0], y[0]), libm::hypot(x[1], y[1])],
        centre: transform.map(|[across, down, origin]| origin + across * column + down * row),
        south_first: x[0] > 0.0 && y[1] > 0.0,
        metres_per_height_unit: metres_per_unit(heights_in_feet),
    }
}
