//! The world that a recording remembers, and how the flags overrule it.

use std::{
    ffi::OsString,
    path::{self, Path, PathBuf},
};

use anyhow::{Result, anyhow, ensure};
use clap::Parser;
use voxelspace::{LoadOptions, Source};

use super::{LookOfMap, MapArgs, ReadArgs, reproduce::world_flags};
use crate::files::flight::Fact;

/// The arguments that have no flag, in their order.
const FILES: [&str; 2] = ["height", "color"];

#[derive(Parser)]
struct Remembered {
    #[command(flatten)]
    map: MapArgs,
}

/// All that loads this world again, from any folder.
pub fn world_facts(source: &Source, options: &LoadOptions) -> Vec<Fact> {
    let mut facts = Vec::new();
    let mut add = |name: &str, value: OsString| facts.push(Fact { name: name.into(), value });
    if let Source::Files { heights, colors } = source {
        for (name, file) in FILES.into_iter().zip([heights].into_iter().chain(colors)) {
            add(name, path::absolute(file).unwrap_or_else(|_| file.clone()).into());
        }
    }
    for (name, value) in world_flags(source, options) {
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
            anyhow!("{}: {cause}; mend or remove that `# world:` line", file.display())
        })?;
        let file_name = |map: &Self| Some(map.height.as_ref()?.file_name()?.to_owned());
        let names_none = self.height.is_none() && self.seed.is_none();
        let look = LookOfMap { sun: self.look.sun.or(recorded.look.sun), ..self.look };
        if !names_none && file_name(self) != file_name(&recorded) {
            // How one map was read and flooded says nothing of another.
            return Ok(Self { look, ..self.clone() });
        }
        let find = |map: &Option<PathBuf>| map.as_deref().map(|map| find(map, file)).transpose();
        let (height, color) = match self.height {
            Some(_) => (self.height.clone(), self.color.clone()),
            None => (find(&recorded.height)?, find(&recorded.color)?),
        };
        Ok(Self {
            height,
            color,
            seed: self.seed.or(recorded.seed),
            map_size: self.map_size.or(recorded.map_size),
            water_level: self.water_level.or(recorded.water_level),
            look: LookOfMap { biome: self.look.biome.or(recorded.look.biome), ..look },
            read: ReadArgs {
                height_scale: self.read.height_scale.or(recorded.read.height_scale),
                edge: self.read.edge.or(recorded.read.edge),
                encoding: self.read.encoding.or(recorded.read.encoding),
                raw_size: self.read.raw_size.or(recorded.read.raw_size),
                raw_type: self.read.raw_type.or(recorded.read.raw_type),
                byte_order: self.read.byte_order.or(recorded.read.byte_order),
            },
        })
    }
}

/// Names that this version does not know are passed over.
fn parse(facts: &[Fact]) -> Result<MapArgs, clap::Error> {
    let value = |name: &str| facts.iter().find(|fact| fact.name == name).map(|fact| &fact.value);
    let mut words = vec![OsString::from("voxelspace")];
    for (name, _) in world_flags(&Source::BuiltIn, &LoadOptions::default()) {
        words.extend(value(name).map(|value| format!("--{name}={}", value.display()).into()));
    }
    words.push("--".into());
    words.extend(FILES.into_iter().map_while(value).cloned());
    Ok(Remembered::try_parse_from(words)?.map)
}

/// Where the map was, or else beside the flight, with which it may have been moved.
fn find(map: &Path, flight: &Path) -> Result<PathBuf> {
    let beside = flight.with_file_name(map.file_name().unwrap_or_default());
    let found = if map.is_file() { map.into() } else { beside };
    ensure!(
        found.is_file(),
        "{}: it was recorded over {:?}, which is gone; put that map beside it, or name the maps",
        flight.display(),
        map
    );
    Ok(found)
}
