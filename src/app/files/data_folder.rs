//! Where the program keeps things between launches.

use std::{env, path::PathBuf};

/// None if the user has no home. Unit tests have none, which keeps them out of the real folder.
pub fn data_folder() -> Option<PathBuf> {
    let named = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let usual = || match env::consts::OS {
        "windows" => named("APPDATA"),
        "macos" => Some(env::home_dir()?.join("Library/Application Support")),
        _ => Some(env::home_dir()?.join(".local/share")),
    };
    let shared = named("XDG_DATA_HOME").or_else(usual).filter(|_| !cfg!(test));
    Some(shared?.join("voxelspace"))
}
