//! Finds the maps among the files of a .zip.

use std::collections::HashMap;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use zip::ZipArchive;

use super::{Problem, damaged, kinds, too_many};
use crate::limits::MAP_FILES;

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
            kinds::is_map(Path::new(name), || self.zip.by_name(name).is_ok_and(kinds::is_grid))
        });
        if names.is_empty() {
            return Err(
                "the archive holds no map of a known kind; unpack it and name the map".into()
            );
        }
        if names.len() > MAP_FILES {
            return Err(too_many());
        }
        names.sort();
        Ok(names)
    }
}
