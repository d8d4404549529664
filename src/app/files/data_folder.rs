//! Where the program keeps things between launches.

use std::{env, path::PathBuf};

pub fn data_folder() -> Option<PathBuf> {
    folder("XDG_DATA_HOME", ".local/share")
}

pub fn settings_folder() -> Option<PathBuf> {
    folder("XDG_CONFIG_HOME", ".config")
}

/// None if the user has no home. Unit tests have none, which keeps them out of the real folder.
fn folder(variable: &str, in_home: &str) -> Option<PathBuf> {
    let named = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let usual = || match env::consts::OS {
        "windows" => named("APPDATA"),
        "macos" => Some(env::home_dir()?.join("Library/Application Support")),
        _ => Some(env::home_dir()?.join(in_home)),
    };
    let shared = named(variable).or_else(usual).filter(|_| !cfg!(test));
    Some(shared?.join("voxelspace"))
}
