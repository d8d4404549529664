//! The tags that make a TIFF a GeoTIFF: NoData, position, scale and units.

use ::image::metadata::Orientation;
use ::tiff::tags::{Tag, Type, ValueBuffer};
use glam::{DAffine2, DVec2, dvec2};

use super::geokeys::Keys;
use super::tags::{Decoder, bad_tags};
use crate::Rules;
use crate::maps::read::{Metadata, Problem, Turn, north_up};

const GDAL_METADATA: Tag = Tag::Unknown(42112);

/// What GDAL says of each band, as in `<Item name="SCALE" sample="0" role="scale">0.1</Item>`.
pub struct Items(String);

impl Items {
    pub fn of(decoder: &mut Decoder) -> Self {
        Self(text(decoder, GDAL_METADATA).to_lowercase())
    }

    pub fn is_named(&self, band: usize, name: &str) -> bool {
        ["colorinterp", "description"].iter().any(|role| self.get(band, "role", role) == Some(name))
    }

    fn get(&self, band: usize, attribute: &str, value: &str) -> Option<&str> {
        let wanted = [format!(" sample=\"{band}\""), format!(" {attribute}=\"{value}\"")];
        self.0.split("<item").find_map(|item| {
            let (attributes, rest) = item.split_once('>')?;
            wanted
                .iter()
                .all(|it| attributes.contains(it))
                .then_some(rest.split('<').next()?.trim())
        })
    }
}

/// Empty if the tag is missing. A byte that is not UTF-8 spoils only itself.
fn text(decoder: &mut Decoder, tag: Tag) -> String {
    let mut bytes = ValueBuffer::empty(Type::ASCII);
    let found = decoder.image_ifd().find_tag_buf(tag, &mut bytes);
    let bytes = if found.is_ok() { bytes.as_bytes() } else { &[] };
    String::from_utf8_lossy(bytes).trim_end_matches('\0').into()
}

pub fn metadata(decoder: &mut Decoder, items: &Items, rules: Rules) -> Result<Metadata, Problem> {
    let mut numbers = |tag| match decoder.find_tag(tag).map_err(bad_tags)? {
        Some(value) => value.into_f64_vec().map_err(bad_tags),
        None => Ok(Vec::new()),
    };
    let scale = numbers(Tag::ModelPixelScaleTag)?;
    let tiepoint = numbers(Tag::ModelTiepointTag)?;
    let matrix = numbers(Tag::ModelTransformationTag)?;
    let doubles = numbers(Tag::GeoDoubleParamsTag)?;
    let keys = Keys {
        directory: decoder
            .find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag)
            .map_err(bad_tags)?
            .unwrap_or_default(),
        doubles,
        citations: text(decoder, Tag::GeoAsciiParamsTag),
    };

    let texel_to_point = match (&scale[..], &tiepoint[..], &matrix[..]) {
        (&[dx, dy, ..], &[column, row, _, x, y, ..], _) => {
            // A negative height is a writer's slip, which GDAL mends too.
            let dy = if rules == Rules::Version2 { dy } else { dy.abs() };
            Some(north_up(dvec2(dx, dy), dvec2(x - column * dx, y + row * dy)))
        }
        (_, _, &[a, b, _, x, c, d, _, y, ..]) => {
            Some(DAffine2::from_cols_array(&[a, c, b, d, x, y]))
        }
        (&[dx, dy, ..], _, _) => Some(north_up(dvec2(dx, dy), DVec2::ZERO)),
        _ => None,
    };
    let to_corner =
        DAffine2::from_translation(DVec2::splat(if keys.ties_centres() { -0.5 } else { 0.0 }));
    let orientation =
        decoder.get_tag_unsigned(Tag::Orientation).ok().and_then(Orientation::from_exif);
    let mut metadata = Metadata {
        texel_to_point: texel_to_point.map(|it| it * to_corner),
        height_unit: keys.height_unit(),
        turn: Turn::of(orientation),
        ..Metadata::of(if texel_to_point.is_some() { "GeoTIFF" } else { "TIFF" })
    };
    metadata.set_system(keys.system(), keys.metres_per_unit(), keys.names_system());

    if let Some(text) = decoder.find_tag(Tag::GdalNodata).map_err(bad_tags)? {
        metadata.set_nodata(&text.into_string().map_err(bad_tags)?)?;
    }
    // With a vertical system, the third axis of the scale and the tie point is the heights'.
    if let (&[_, _, scale], &[_, _, sample, _, _, height]) = (&scale[..], &tiepoint[..])
        && scale != 0.0
        && keys.has_vertical_system()
    {
        metadata.set_scale_and_offset([scale, height - sample * scale])?;
    }
    let role = |role| items.get(0, "role", role);
    metadata.set_band(
        role("scale"),
        role("offset"),
        role("unittype").or(items.get(0, "name", "units")),
    )?;
    Ok(metadata)
}
