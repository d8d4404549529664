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

    /// The files that are likeliest to hold heights, in the order of their names. At least one.
    pub fn maps(&mut self) -> Result<Vec<String>, Problem> {
        let mut ranked = Vec::new();
        for name in self.names.values() {
            let path = Path::new(name);
            let extension = extension(path);
            let is_map = EXTENSIONS.contains(&&*extension)
                || kinds::is_table(path) && self.zip.by_name(name).is_ok_and(kinds::is_grid);
            if is_map && !kinds::is_hidden(path) {
                let is_preview = ["jpg", "jpeg", "png", "gif"].contains(&&*extension);
                let says_heights = kinds::says_heights(path);
                ranked.push(((says_heights != Some(false), !is_preview, says_heights), name));
            }
        }
        let best = ranked.iter().map(|map| map.0).max();
        let best =
            best.ok_or("the archive holds no map of a known kind; unpack it and name the map")?;
        ranked.retain(|map| map.0 == best);
        ranked.sort();
        Ok(ranked.into_iter().map(|map| map.1.clone()).collect())
    }
}
