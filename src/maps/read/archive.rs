//! Finds the maps among the files of a .zip.

use std::collections::HashMap;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use zip::ZipArchive;

use super::{
    kinds::{self, EXTENSIONS, extension},
    problem::{Problem, damaged},
};

pub struct Archive {
    pub zip: ZipArchive<BufReader<File>>,
    /// By their lower case.
    names: HashMap<String, String>,
}

impl Archive {
    pub fn new(reader: BufReader<File>) -> Result<Self, Problem> {
        let zip = ZipArchive::new(reader).map_err(damaged)?;
        let names = zip.file_names().flatten().map(|name| (name.to_lowercase(), name.into()));
        Ok(Self { names: names.collect(), zip })
    }

    /// The name that it has for a file, in whatever letter case.
    pub fn find(&self, name: &str) -> Option<String> {
        self.names.get(&name.to_lowercase()).cloned()
    }

    /// The files that may be maps, in the order of their names. At least one.
    pub fn maps(&mut self) -> Result<Vec<String>, Problem> {
        let mut names = Vec::from_iter(self.names.values().cloned());
        names.retain(|name| {
            let path = Path::new(name);
            let is_map = EXTENSIONS.contains(&&*extension(path))
                || kinds::is_table(path) && self.zip.by_name(name).is_ok_and(kinds::is_grid);
            is_map && !kinds::is_hidden(path)
        });
        if names.is_empty() {
            return Err(
                "the archive holds no map of a known kind; unpack it and name the map".into()
            );
        }
        names.sort();
        Ok(names)
    }
}

/// Keeps those of an archive's files that have the least rank.
pub fn keep_least<T, R: Ord>(files: &mut Vec<T>, rank: impl Fn(&T) -> R) {
    let least = files.iter().map(&rank).min();
    files.retain(|file| Some(rank(file)) == least);
}
