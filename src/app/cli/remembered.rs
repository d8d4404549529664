//! The world that a recording remembers, and how the flags overrule it.

use std::{
    ffi::OsString,
    path::{self, Path, PathBuf},
};

use anyhow::{Result, anyhow, ensure};
use clap::Parser;
use voxelspace::{LoadOptions, Source};

use super::{
    LookOfMap, MapArgs, ReadArgs,
    reproduce::{CRATER, world_flags},
};
use crate::{
    crater::Crater,
    files::flight::{Fact, VERSION, version},
};

/// The arguments that have no flag, in their order.
const FILES: [&str; 2] = ["height", "color"];

#[derive(Parser)]
struct Remembered {
    #[command(flatten)]
    map: MapArgs,
}

/// All that loads this world again, from any folder.
pub fn world_facts(source: &Source, options: &LoadOptions, craters: &[Crater]) -> Vec<Fact> {
    let mut facts = Vec::new();
    let mut add = |name: &str, value: OsString| facts.push(Fact { name: name.into(), value });
    add("version", VERSION.to_string().into());
    for (name, files) in FILES.into_iter().zip(<[_; 2]>::from(source.files())) {
        for file in files {
            add(name, path::absolute(file).unwrap_or_else(|_| file.clone()).into());
        }
    }
    for (name, value) in world_flags(source, options, craters) {
        value.into_iter().for_each(|value| add(name, value.into()));
    }
    facts
}

impl MapArgs {
    /// Takes what these flags leave open from the recording in `file`.
    pub fn over_recording(&self, facts: &[Fact], file: &Path) -> Result<Self> {
        let recorded = parse(facts).map_err(|error| {
            let error = error.to_string();
            let cause = error.lines().next().unwrap_or_default().trim_start_matches("error: ");
            let cause = cause.replace(char::is_control, "?");
            anyhow!("{}: {cause}; mend or remove that `# world:` line", file.display())
        })?;
        let file_name = |map: &Self| Some(map.height.as_ref()?.file_name()?.to_owned());
        let names_none = self.height.is_none() && self.seed.is_none();
        let look = LookOfMap { sun: self.look.sun.or(recorded.look.sun), ..self.look };
        // It holds under any name, since a map that was renamed must be read as it was.
        let rules = self.read.rules.or(recorded.read.rules);
        if !names_none && file_name(self) != file_name(&recorded) {
            // How one map was read and flooded says nothing of another.
            return Ok(Self { look, read: ReadArgs { rules, ..self.read }, ..self.clone() });
        }
        let find = |map: &PathBuf| find(map, file);
        let (height, others) = match self.height {
            Some(_) => (self.height.clone(), self.others.clone()),
            None => (
                recorded.height.as_ref().map(find).transpose()?,
                recorded.others.iter().map(find).collect::<Result<_>>()?,
            ),
        };
        Ok(Self {
            height,
            others,
            seed: self.seed.or(recorded.seed),
            map_size: self.map_size.or(recorded.map_size),
            water_level: self.water_level.or(recorded.water_level),
            craters: if self.craters.is_empty() { recorded.craters } else { self.craters.clone() },
            look: LookOfMap { biome: self.look.biome.or(recorded.look.biome), ..look },
            read: ReadArgs {
                height_scale: self.read.height_scale.or(recorded.read.height_scale),
                edge: self.read.edge.or(recorded.read.edge),
                encoding: self.read.encoding.or(recorded.read.encoding),
                raw_size: self.read.raw_size.or(recorded.read.raw_size),
                raw_type: self.read.raw_type.or(recorded.read.raw_type),
                byte_order: self.read.byte_order.or(recorded.read.byte_order),
                rules,
            },
        })
    }
}

/// Names that this version does not know are passed over.
fn parse(facts: &[Fact]) -> Result<MapArgs> {
    let values = |name| facts.iter().filter(move |fact| fact.name == name).map(|fact| &fact.value);
    let value = |name| {
        let mut values = values(name);
        let first = values.next();
        ensure!(values.all(|other| Some(other) == first), "it gives two values of {name}");
        Ok(first)
    };
    let mut words = vec![OsString::from("voxelspace")];
    for (name, _) in world_flags(&Source::BuiltIn, &LoadOptions::default(), &[]) {
        words.extend(value(name)?.map(|value| format!("--{name}={}", value.display()).into()));
    }
    words.extend(values(CRATER).map(|value| format!("--{CRATER}={}", value.display()).into()));
    let [heights, colors] = FILES.map(|name| Vec::from_iter(values(name)));
    ensure!(!heights.is_empty() || colors.is_empty(), "it gives a color but no height");
    words.push("--".into());
    words.extend(heights.into_iter().chain(colors).cloned());
    let mut map = Remembered::try_parse_from(words)?.map;
    if version(facts)? == 2 {
        map.read.rules.get_or_insert(2);
    }
    Ok(map)
}

/// Where the map was, or else beside the flight, with which it may have been moved.
fn find(map: &Path, flight: &Path) -> Result<PathBuf> {
    // With as many of its folders as were moved, since tiles in subfolders may share a name.
    let folders = Vec::from_iter(map.ancestors().skip(1));
    let tails = folders.into_iter().rev().filter_map(|folder| map.strip_prefix(folder).ok());
    let mut places = [map.into()].into_iter().chain(tails.map(|tail| flight.with_file_name(tail)));
    let found = places.find(|place: &PathBuf| place.is_file()).unwrap_or_default();
    ensure!(
        found.is_file(),
        "{}: it was recorded over {:?}, which is gone; put that map beside it, or name the maps",
        flight.display(),
        map
    );
    Ok(found)
}

#[cfg(test)]
mod tests {
    use voxelspace::{Biome, Sun};

    use super::*;
    use crate::{
        files::flight,
        flight::{Flight, Keyframe},
    };

    #[test]
    fn a_mutated_recording_gives_a_world_that_is_there_or_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let [path, heights] = ["trip.csv", "é 5%,.raw"].map(|name| folder.path().join(name));
        std::fs::write(&heights, "").unwrap();
        let mut options = LoadOptions::default();
        options.sun = Some(Sun::default());
        options.biome = Some(Biome::Desert);
        options.read.raw_size = Some((4, 2));
        let facts = world_facts(&Source::Files { heights, colors: None }, &options, &[]);
        let poses = [0.0, 1.5].map(|number| Keyframe::from_numbers([number; 7]));
        flight::write(&path, &Flight::new(poses.into()).unwrap(), &facts).unwrap();
        let no_flags = parse(&[]).unwrap();
        flight::try_mutations(&path, || {
            let map = no_flags.over_recording(&flight::read(&path)?.1, &path)?;
            assert!(map.height.iter().all(|heights| heights.is_file()));
            Ok(())
        });
    }
}
