//! What the files beside a map say of it: a world file, a .prj and GDAL's .aux.xml.

use glam::{DAffine2, DVec2};
use roxmltree::{Document, Node};

use super::{Input, Length, Metadata, Problem, in_sidecar, text};
use crate::maps::geo::{Coordinates, System, datum};

/// Fills in what the map itself leaves open.
pub fn complete(metadata: &mut Metadata, input: &mut Input) -> Result<(), Problem> {
    let own = input.extension();
    let aux = format!("{own}.aux.xml");
    if let Some(xml) = input.sidecar_text(&aux)?.filter(|xml| !xml.trim().is_empty()) {
        read_aux(&xml, metadata).map_err(in_sidecar(&aux))?;
    }
    let short = String::from_iter(own.chars().take(1).chain(own.chars().last()));
    for extension in [short + "w", own + "w", "wld".into()] {
        if metadata.texel_to_point.is_none()
            && extension != input.extension()
            && let Some(text) = input.sidecar_text(&extension)?
        {
            metadata.texel_to_point = Some(world_file(&text).map_err(in_sidecar(&extension))?);
        }
    }
    if metadata.texel_to_point.is_some()
        && matches!(metadata.coordinates, Coordinates::Unlabelled)
        && let Some(text) = input.sidecar_text("prj")?
    {
        read_system(&text, metadata);
    }
    Ok(())
}

/// Six numbers: a step along a row, a step down a column, and the first texel's centre.
fn world_file(text: &str) -> Result<DAffine2, Problem> {
    let words = text.split(|letter: char| letter.is_whitespace() || letter == ';');
    let numbers = words.filter(|word| !word.is_empty()).map(text::number);
    let numbers = numbers.collect::<Option<Vec<_>>>().and_then(|numbers| numbers.try_into().ok());
    let centres = numbers.map(|numbers| DAffine2::from_cols_array(&numbers));
    let centres = centres.filter(|it| it.is_finite() && it.matrix2.determinant() != 0.0).ok_or(
        "a world file is six numbers, one to a line, with cell sizes other than zero; \
         correct it or remove it",
    )?;
    Ok(centres * DAffine2::from_translation(DVec2::splat(-0.5)))
}

fn read_aux(xml: &str, metadata: &mut Metadata) -> Result<(), Problem> {
    let document = Document::parse(xml.trim_start())
        .map_err(|error| format!("it is not well-formed XML ({error}); correct it or remove it"))?;
    let dataset = document.root_element();
    if let Some(text) = child_text(dataset, "GeoTransform") {
        let numbers: Option<Vec<f64>> = text.split(',').map(text::number).collect();
        let Some(&[x, a, b, y, c, d]) = numbers.as_deref() else {
            return Err("its GeoTransform is not six numbers; correct it or remove it".into());
        };
        metadata.texel_to_point = Some(DAffine2::from_cols_array(&[a, c, b, d, x, y]));
    }
    if let Some(text) = child_text(dataset, "SRS") {
        read_system(text, metadata);
    }
    let is_first_band = |node: &Node| {
        node.has_tag_name("PAMRasterBand") && node.attribute("band").is_none_or(|it| it == "1")
    };
    let of_band = |name| child_text(dataset.children().find(is_first_band)?, name);
    if let Some(text) = of_band("NoDataValue") {
        metadata.set_nodata(text)?;
    }
    metadata.set_band(of_band("Scale"), of_band("Offset"), of_band("UnitType"))
}

fn child_text<'a>(parent: Node<'a, '_>, name: &str) -> Option<&'a str> {
    parent.children().find(|node| node.has_tag_name(name))?.text()
}

fn read_system(text: &str, metadata: &mut Metadata) {
    let text = text.trim();
    let upper = text.to_uppercase();
    // ArcInfo's older form has a keyword and a value on each line.
    let value = |keyword: &str| {
        let mut lines = upper.lines().map(str::split_whitespace);
        lines.find_map(|mut words| words.next().filter(|first| *first == keyword).and(words.next()))
    };
    let ground_unit =
        value("UNITS").and_then(Length::from_name).or_else(|| last_unit(horizontal(&upper)));
    let on_datum = |name: &str, projection: &str| {
        let stated = value("DATUM").or(value("SPHEROID").filter(|it| *it != "GRS80"));
        let words = datum::by_name(stated.unwrap_or("WGS84")).and_then(datum::words);
        let mut system =
            System::new(name, &format!("{projection}{}", words.unwrap_or(" +datum=WGS84")))?;
        system.is_placed &= words.is_some();
        Some(system)
    };
    let system = match value("PROJECTION") {
        Some("GEOGRAPHIC") => {
            let seconds = (value("UNITS") == Some("DS")).then(|| (1.0_f64 / 3600.0).to_radians());
            on_datum("degrees", "+proj=longlat").map(|system| system.in_unit(seconds))
        }
        Some("UTM") => value("ZONE").and_then(|zone| {
            let zone: i8 = zone.parse().ok()?;
            let is_south = zone < 0 || value("YSHIFT").and_then(text::number) == Some(1e7);
            let (half, flag) = if is_south { ('S', " +south") } else { ('N', "") };
            let zone = zone.unsigned_abs();
            let system = on_datum(
                &format!("UTM zone {zone}{half}"),
                &format!("+proj=utm +zone={zone}{flag}"),
            )?;
            Some(system.in_unit(ground_unit.map(|unit| unit.metres)))
        }),
        _ if text.starts_with('+') => System::new("a PROJ string", text),
        _ => match upper.strip_prefix("EPSG:") {
            Some(code) => code.parse().ok().and_then(System::from_epsg),
            None => System::from_wkt(text),
        },
    };
    metadata.set_system(
        system,
        ground_unit.map(|unit| unit.metres),
        !upper.starts_with("LOCAL_CS"),
    );
    let vertical = &upper[horizontal(&upper).len()..];
    let height_unit = value("ZUNITS").and_then(Length::from_name).or_else(|| last_unit(vertical));
    metadata.height_unit = metadata.height_unit.or(height_unit);
}

/// Well-known text up to its vertical system.
fn horizontal(wkt: &str) -> &str {
    let start = ["VERTCS[", "VERT_CS[", "VERTCRS["].iter().find_map(|keyword| wkt.find(keyword));
    &wkt[..start.unwrap_or(wkt.len())]
}

/// As in `UNIT["Foot_US",0.3048006]`.
fn last_unit(wkt: &str) -> Option<Length> {
    let (_, unit) = wkt.rsplit_once("UNIT[")?;
    Length::from_metres(text::number(unit.split([',', ']']).nth(1)?)?)
}
