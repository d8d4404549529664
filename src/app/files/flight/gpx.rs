//! A track from a GPX file. Devices stray from the schema, so only the points are looked at.

use anyhow::{Context, Result, anyhow};
use roxmltree::{Document, Node};
use time::{OffsetDateTime, PrimitiveDateTime, format_description::well_known::Iso8601};
use voxelspace::number;

use crate::track::{Fix, Track};

/// All its tracks and their segments as one, or else all its routes.
pub fn parse(text: &str) -> Result<Track> {
    let document = Document::parse(text)
        .map_err(|error| anyhow!("it is not whole GPX: {error}; export it again"))?;
    let named = |name| document.descendants().filter(move |node| node.has_tag_name(name));
    let kind = if named("trkpt").next().is_some() { "trkpt" } else { "rtept" };
    let points = Vec::from_iter(named(kind));
    let fix = |&point: &Node| {
        fix(point).map_err(|error| {
            anyhow!("line {}: {error}", document.text_pos_at(point.range().start).row)
        })
    };
    let segments = points.chunk_by(|a, b| a.parent() == b.parent());
    Track::new(segments.map(|segment| segment.iter().map(fix).collect()).collect::<Result<_>>()?)
        .context("it holds no GPX track or route; export one as GPX")
}

fn fix(point: Node) -> Result<Fix> {
    let child = |name| {
        let text = point.children().find(|child| child.has_tag_name(name))?.text()?;
        Some(text.trim()).filter(|text| !text.is_empty())
    };
    let within = |name: &str, text: &str, most: f64| {
        let value = text.parse().ok().or_else(|| number::parse(text, number::proven_mark(text)?));
        value
            .filter(|value| value.abs() <= most)
            .with_context(|| format!("{name} is {text:?}; write a number within ±{most}"))
    };
    let degrees = |name, most| within(name, point.attribute(name).unwrap_or_default().trim(), most);
    Ok(Fix {
        latitude_degrees: degrees("lat", 90.0)?,
        longitude_degrees: degrees("lon", 360.0)?,
        metres: child("ele").map(|text| within("ele", text, 1e6)).transpose()?,
        // A route's times say when it was edited.
        unix_seconds: child("time")
            .filter(|_| point.has_tag_name("trkpt"))
            .map(unix_seconds)
            .transpose()?,
    })
}

/// A time without a zone is UTC.
fn unix_seconds(text: &str) -> Result<f64> {
    if text.contains("T24:00:00")
        && let Ok(seconds) = unix_seconds(&text.replace("T24:", "T00:"))
    {
        return Ok(seconds + 86_400.0);
    }
    let time = OffsetDateTime::parse(text, &Iso8601::PARSING)
        .or_else(|_| PrimitiveDateTime::parse(text, &Iso8601::PARSING).map(|it| it.assume_utc()))
        .map_err(|_| anyhow!("time is {text:?}; write one such as 2020-01-31T10:00:00Z"))?;
    Ok((time - OffsetDateTime::UNIX_EPOCH).as_seconds_f64())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Points that are 500 m apart, each in a segment of its own.
    fn gpx(insides: &[&str]) -> String {
        let point = |(index, inside)| {
            let latitude = index as f64 * 500.0 / 111_195.0;
            format!("<trkseg><trkpt lat='{latitude}' lon='7'>{inside}</trkpt></trkseg>\n")
        };
        let points: String = insides.iter().enumerate().map(point).collect();
        format!("<gpx xmlns='http://www.topografix.com/GPX/1/1'><trk>{points}</trk></gpx>")
    }

    #[test]
    fn a_track_lasts_as_long_as_its_times_say_or_is_flown_at_a_steady_speed() {
        let [start, end] = ["10:00:00", "12:00:07.5+02:00"]
            .map(|time| format!("<time>2020-01-01T{time}</time><speed>3</speed><ele/>"));
        for (text, seconds) in [
            (gpx(&[&start, &end]), 7.5),
            (gpx(&[&end, &start]), 7.5),
            (gpx(&[&start, &start, "", &end]), 7.5),
            (gpx(&["", &start, &end]), 7.5),
            (gpx(&["", "", ""]), 20.0),
            (gpx(&[&start, &start, &start]), 20.0),
            (gpx(&["", ""]).replace("trkpt", "rtept"), 10.0),
            (gpx(&[&end, &start, "<time>soon</time>"]).replace("trkpt", "rtept"), 20.0),
            (gpx(&[&start, "<time>2020-01-01T24:00:00Z</time>"]), 14.0 * 3600.0),
            (gpx(&["<ele>12,5</ele>"]), 0.0),
        ] {
            assert!((parse(&text).unwrap().duration_seconds() - seconds).abs() < 0.01, "{text}");
        }
    }

    #[test]
    fn refusals_name_the_cause() {
        for (text, expected) in [
            (gpx(&[]), "no GPX track"),
            (gpx(&[""]).replace("</gpx>", ""), "not whole"),
            (gpx(&["", "<ele>NaN</ele>"]), "line 2: ele is \"NaN\""),
            (gpx(&["<time>noon</time>"]), "line 1: time is \"noon\""),
            (gpx(&[""]).replace("lat='0'", "lat='91'"), "lat is \"91\""),
        ] {
            let message = parse(&text).err().unwrap().to_string();
            assert!(message.contains(expected), "{message}");
        }
    }
}
