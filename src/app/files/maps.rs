//! Finds the maps in a folder and those below it.

use std::{fs, io::ErrorKind, path::Path};

use anyhow::{Context, Result, ensure};
use voxelspace::{ReadOptions, Source};

/// At least one map, in the order of their names.
pub fn in_folder(folder: &Path, options: &ReadOptions) -> Result<Vec<Source>> {
    let mut files = Vec::new();
    let mut folders = vec![folder.to_owned()];
    while let Some(next) = folders.pop() {
        let unlisted = || format!("{}: cannot list it; check its permissions", next.display());
        let entries = match fs::read_dir(&next) {
            // Such as a drive's `lost+found`.
            Err(error) if next != folder && error.kind() == ErrorKind::PermissionDenied => continue,
            entries => entries.with_context(unlisted)?,
        };
        for entry in entries {
            let entry = entry.with_context(unlisted)?;
            let path = entry.path();
            if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            }
            // A link to a folder is not followed, since it may lead in a circle.
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(path);
            } else if path.is_file() && Source::is_map_file(&path) {
                files.push(path);
            }
            ensure!(
                files.len() <= Source::MOST_FILES,
                "{}: it holds more map files than the limit of {}; name a folder with fewer",
                folder.display(),
                Source::MOST_FILES
            );
        }
    }
    let maps = Source::maps_among(&files, options);
    ensure!(
        !maps.is_empty(),
        "{}: there is no height map in this folder; name one that holds images or elevation files",
        folder.display()
    );
    Ok(maps)
}
