//! The comment lines in which a recording names its world, such as `# world: seed 7`.

use std::{
    collections::HashMap,
    ffi::{OsStr, OsString},
    fmt::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, ensure};
use voxelspace::{Decisions, Rules};

use super::table::excerpt;
use crate::{
    files::{
        paths::resolve,
        portable::{Account, in_real_folder},
    },
    values,
    world_spec::WorldSpec,
};

/// Of the recordings that this program writes.
const VERSION: u8 = 4;
/// Before it, a relative path started from the current folder.
pub const FIRST_PORTABLE_VERSION: u8 = 4;
/// Of the villages that this program lays out.
const VILLAGE_LAYOUT: &str = "1";
/// They end a cell or open a quotation, in the reader or in a spreadsheet.
const SPECIAL: &str = "%,;|\"";

/// All that loads this world again, for the file `flight`.
pub fn lines(spec: &WorldSpec, flight: &Path) -> String {
    let (account, flight) = (Account::current(), resolve(flight).unwrap_or_else(|_| flight.into()));
    let mut text = line("version", VERSION.to_string());
    let (heights, colors) = spec.source.files();
    for (name, files) in [("height", heights), ("color", colors)] {
        text.extend(files.iter().map(|file| line(name, account.shorten(file, &flight))));
    }
    text.extend(spec.flags().iter().map(|(name, value)| line(name, value)));
    text.extend(spec.is_inhabited().then(|| line("villages", VILLAGE_LAYOUT)));
    if let Some(decisions) = spec.options.decisions {
        text += &line("checksum", format!("{:016x}", decisions.checksum));
        text.extend(decisions.units_per_value.map(|units| line("height-unit", units.to_string())));
        text += &line("water", if decisions.is_dry { "none" } else { "any" });
    }
    text
}

/// Whatever a file's name holds, its line stays one comment.
fn line(name: &str, value: impl AsRef<OsStr>) -> String {
    format!("# world: {name} {}\n", escape(value.as_ref()))
}

/// The version and the world of the file `flight`. The world's files are still to [`locate`].
pub fn read(text: &str, flight: &Path, warn: impl Fn(&str)) -> Result<(u8, WorldSpec)> {
    let entries = entries(text);
    let version = version(&entries)?;
    let spec = spec(&entries, version, flight, warn)
        .map_err(|problem| anyhow!("{problem}; mend or remove that `# world:` line"))?;
    Ok((version, spec))
}

fn spec(
    entries: &[(String, OsString)],
    version: u8,
    flight: &Path,
    warn: impl Fn(&str),
) -> Result<WorldSpec> {
    let mut spec = WorldSpec { has_villages: false, ..WorldSpec::default() };
    if version == 2 {
        spec.options.read.rules = Rules::Version2;
    }
    let account = Account::current();
    let start =
        resolve(flight).ok().filter(|_| version >= FIRST_PORTABLE_VERSION).unwrap_or_default();
    let file = |stored: &OsString| start.with_file_name(account.expand(stored.as_ref()));
    let (mut heights, mut colors, mut seen) = (Vec::new(), Vec::new(), HashMap::new());
    let mut decisions = Decisions::new(0);
    for (name, value) in entries {
        match name.as_str() {
            "version" => {}
            "villages" => {
                ensure!(value == VILLAGE_LAYOUT, "the only layout of villages is {VILLAGE_LAYOUT}");
                spec.has_villages = true;
            }
            "height" => heights.push(file(value)),
            "color" => colors.push(file(value)),
            name => {
                let text = value.to_string_lossy();
                let wrong = |fix| anyhow!("{name} is {:?}; {fix}", excerpt(&text));
                let is_known = spec.set_flag(name, &text).map_err(wrong)?
                    || set_decision(&mut decisions, name, &text).map_err(wrong)?;
                if !is_known {
                    let name = excerpt(name);
                    warn(&format!(
                        "passed over `# world:` {name:?}, which is no known name; check its spelling"
                    ));
                } else if !["crater", "earthwork"].contains(&name) {
                    let first = *seen.entry(name).or_insert(value);
                    ensure!(first == value, "it gives two values of {name}");
                }
            }
        }
    }
    spec.options.decisions = seen.contains_key("checksum").then_some(decisions);
    let has_seed = seen.contains_key("seed");
    ensure!(has_seed || spec.generated().is_none(), "it gives a map-size but no seed");
    ensure!(!has_seed || heights.is_empty(), "it gives both a height and a seed");
    ensure!(!heights.is_empty() || colors.is_empty(), "it gives a color but no height");
    spec.set_files(heights, colors);
    Ok(spec)
}

/// Returns whether there is one of that name.
fn set_decision(decisions: &mut Decisions, name: &str, text: &str) -> Result<bool, String> {
    match name {
        "checksum" => {
            decisions.checksum =
                u64::from_str_radix(text, 16).map_err(|_| "give 16 hexadecimal digits")?
        }
        "height-unit" => {
            let units = values::number(text).ok().filter(|&units| units > 0.0);
            decisions.units_per_value = Some(units.ok_or("give a number above 0")?);
        }
        "water" if ["none", "any"].contains(&text) => decisions.is_dry = text == "none",
        "water" => return Err("give none or any, or name it water-level".into()),
        _ => return Ok(false),
    }
    Ok(true)
}

/// Finds each of a recorded world's files where it was, or else beside the flight, with which it
/// may have been moved.
pub fn locate(spec: &mut WorldSpec, flight: &Path) -> Result<()> {
    let find = |map: &PathBuf| {
        // With as many of its folders as were moved, since tiles in subfolders may share a name.
        let folders = Vec::from_iter(map.ancestors().skip(1));
        let tails = folders.into_iter().rev().filter_map(|folder| map.strip_prefix(folder).ok());
        let mut paths =
            [map.clone()].into_iter().chain(tails.map(|tail| flight.with_file_name(tail)));
        paths.find(|path| path.is_file()).map(|path| in_real_folder(&path)).with_context(|| {
            format!(
                "{}: it was recorded over {map:?}, which is gone; put that map beside it, or name the maps",
                flight.display()
            )
        })
    };
    let [heights, colors] = <[_; 2]>::from(spec.source.files())
        .map(|files| files.iter().map(find).collect::<Result<_>>());
    spec.set_files(heights?, colors?);
    Ok(())
}

/// Each line's name and value.
fn entries(text: &str) -> Vec<(String, OsString)> {
    let entry = |line: &str| {
        let comment = line.trim_start_matches(['"', ' ', '\t']).strip_prefix('#')?;
        let (label, rest) = comment.split_once(':')?;
        label.trim().eq_ignore_ascii_case("world").then_some(())?;
        // A spreadsheet quotes cells, pads the line, and may choose another separator.
        let rest = rest.replace('"', "").replace([';', '\t', '|'], ",");
        let rest = rest.trim_matches([',', ' ']);
        let (name, value) = rest.split_once([' ', ',']).unwrap_or((rest, ""));
        Some((name.to_lowercase(), unescape(value.trim_start_matches(' '))))
    };
    text.split(['\n', '\r']).filter_map(entry).collect()
}

/// Version 1 names no world, and version 2 no version.
fn version(entries: &[(String, OsString)]) -> Result<u8> {
    let mut version = if entries.is_empty() { 1 } else { 2 };
    for (_, value) in entries.iter().filter(|(name, _)| name == "version") {
        let stated: u64 = value.to_string_lossy().parse().ok().with_context(|| {
            format!("its version is {value:?}; mend that `# world:` line to a whole number")
        })?;
        ensure!(
            stated <= u64::from(VERSION),
            "it is a recording of version {stated}, and this program reads up to {VERSION}; \
             upgrade voxelspace"
        );
        version = stated as u8;
    }
    Ok(version)
}

/// As in a URL. A list of numbers keeps its commas.
fn escape(value: &OsStr) -> String {
    let is_list = |text: &&str| text.split(',').all(|part| part.parse::<f64>().is_ok());
    if let Some(list) = value.to_str().filter(is_list) {
        return list.into();
    }
    let mut text = String::new();
    let encode = |text: &mut String, bytes: &[u8]| {
        bytes.iter().for_each(|byte| write!(text, "%{byte:02X}").expect("a string takes any text"));
    };
    for chunk in value.as_encoded_bytes().utf8_chunks() {
        for character in chunk.valid().chars() {
            if character.is_control() || SPECIAL.contains(character) {
                encode(&mut text, character.to_string().as_bytes());
            } else {
                text.push(character);
            }
        }
        encode(&mut text, chunk.invalid());
    }
    text.strip_suffix(' ').map(|rest| format!("{rest}%20")).unwrap_or(text)
}

fn unescape(text: &str) -> OsString {
    let mut parts = text.split('%');
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        match part.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => bytes.extend([byte].iter().chain(&part.as_bytes()[2..])),
            None => bytes.extend(b"%".iter().chain(part.as_bytes())),
        }
    }
    #[cfg(unix)]
    return std::os::unix::ffi::OsStringExt::from_vec(bytes);
    #[cfg(not(unix))]
    String::from_utf8_lossy(&bytes).into_owned().into()
}

#[cfg(test)]
mod tests {
    use super::{
        super::{FlightFile, table::parse, try_mutations, write},
        *,
    };

    fn spec_with_every_flag() -> WorldSpec {
        let mut spec = WorldSpec { has_villages: false, ..WorldSpec::default() };
        let flags = "biome desert|sun 10.5,-3|water-level 7|height-scale 2|edge mirror|encoding terrarium|\
            raw-size 4x2|raw-type i16|byte-order big|rules 2|crater 1,2,3|crater 1,2,3";
        let flags = Vec::from_iter(flags.split('|').map(|flag| flag.split_once(' ').unwrap()));
        flags.iter().for_each(|(name, value)| assert_eq!(spec.set_flag(name, value), Ok(true)));
        assert!(spec.flags().iter().map(|(name, value)| (*name, &**value)).eq(flags));
        spec
    }

    #[test]
    fn a_world_reads_back_and_a_mutated_one_is_there_or_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let [path, heights] = ["trip.csv", "é 5%,.raw"].map(|name| folder.path().join(name));
        std::fs::write(&heights, "").unwrap();
        let mut spec = spec_with_every_flag();
        spec.set_files(vec![in_real_folder(&heights)], vec![]);
        let decisions = spec.options.decisions.insert(Decisions::new(0xe5));
        (decisions.units_per_value, decisions.is_dry) = (Some(1.0 / 3.0), true);
        write(&path, &parse("t,x,y,z,yaw\n0,0,0,0,0\n1.5,1,1,1,1").unwrap(), &spec).unwrap();
        let read_back = || {
            let FlightFile::Poses(_, mut spec) = FlightFile::read(&path, drop)? else {
                panic!("a track")
            };
            locate(&mut spec, &path)?;
            assert!(spec.source.files().0.iter().all(|heights| heights.is_file()));
            Ok(*spec)
        };
        assert_eq!(format!("{:?}", read_back().unwrap()), format!("{spec:?}"));
        try_mutations(&path, || read_back().map(drop));
    }

    #[test]
    fn only_a_recording_that_says_so_has_villages() {
        let path = Path::new("trip.csv");
        let has_villages = |text: &str| read(text, path, |_| ()).unwrap().1.has_villages;
        assert!(has_villages(&lines(&WorldSpec::default(), path)));
        assert!(!["", "# world: seed 7", "# world: version 3"].into_iter().any(has_villages));
    }

    #[test]
    fn any_name_stays_a_comment_and_reads_back() {
        let mut values = ["a\n0,1,2,3,4\r.png", "x,\"y", "a;=1+1|é 50%41,", "-285.5,26", "b "]
            .map(OsString::from)
            .to_vec();
        #[cfg(unix)]
        values.push(std::os::unix::ffi::OsStringExt::from_vec(vec![b'a', 0xff]));
        let written: Vec<_> =
            values.into_iter().map(|value| ("height".to_owned(), value)).collect();
        let lines = String::from_iter(written.iter().map(|(name, value)| line(name, value)));
        let text = format!("t,x,y,z,yaw\n{lines}9,1,2,3,4\n");
        assert_eq!(parse(&text).unwrap().keyframes().len(), 1);
        assert_eq!(entries(&text), written);
        assert!(text.contains("height -285.5,26\n") && !text.contains([';', '"']), "{text}");
    }

    #[test]
    fn a_line_outlasts_a_spreadsheet_and_a_typist() {
        for line in
            ["\"# world: sun 100\";\"15\";\"\"", "#World:  Sun  100,15 ", " # world: sun 100\t15"]
        {
            assert_eq!(entries(line), [("sun".into(), "100,15".into())]);
        }
    }
}
