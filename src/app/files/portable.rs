//! Paths as they are written into files that people pass on: without the user's name.

use std::{
    env,
    ffi::{OsStr, OsString},
    path::{self, Component, Path, PathBuf},
};

/// Stands for the home folder, at a path's start.
const HOME: &str = "~";
/// Stands for a folder that has the user's name, as `/media` and `/mnt/c/Users` hold one.
const USER: &str = "$USER";

/// Whose paths they are.
pub struct Account {
    home: Option<PathBuf>,
    name: Option<OsString>,
}

impl Account {
    pub fn current() -> Self {
        let home = env::home_dir().and_then(|home| home.canonicalize().ok());
        Self {
            home: home.filter(|home| home.parent().is_some()),
            name: ["USER", "USERNAME"].into_iter().find_map(env::var_os),
        }
    }

    /// How the file `holder` names `file`.
    pub fn shorten(&self, file: &Path, holder: &Path) -> OsString {
        self.parts(file, holder).join("/".as_ref())
    }

    /// Undoes [`shorten`](Self::shorten), but leaves a relative path relative.
    pub fn expand(&self, stored: &Path) -> PathBuf {
        let expand = |(index, part): (usize, &OsStr)| match (part.to_str(), &self.home, &self.name)
        {
            (Some(HOME), Some(home), _) if index == 0 => home.into(),
            (Some(USER), _, Some(name)) => name.clone(),
            _ => part.to_owned(),
        };
        stored.iter().enumerate().map(expand).collect()
    }

    fn parts(&self, file: &Path, holder: &Path) -> Vec<OsString> {
        let [file, holder] = [file, holder].map(in_real_folder);
        let mut folders = holder.ancestors().skip(1).enumerate();
        // There is none in common with another drive.
        let (steps_up, common) =
            folders.find(|(_, folder)| file.starts_with(folder)).unwrap_or((0, Path::new("")));
        // A way that stays below the home folder holds when both files move together.
        let stays_below =
            |home: &Path| common.starts_with(home) && (common != home || steps_up == 0);
        let (mut parts, from) = match self.home.as_deref().filter(|home| file.starts_with(home)) {
            Some(home) if !stays_below(home) => (vec![HOME.into()], home),
            _ => (vec![OsString::from(".."); steps_up], common),
        };
        let rest = file.strip_prefix(from).expect("it was found to start so");
        if parts.is_empty() && rest.to_string_lossy().starts_with(['~', '-']) {
            parts.push(".".into());
        }
        let rest =
            rest.components().filter(|part| *part != Component::RootDir).map(Component::as_os_str);
        parts.extend(rest.map(|part| {
            if Some(part) == self.name.as_deref() { USER.into() } else { part.into() }
        }));
        parts
    }
}

/// Without links or `..` on the way. The file keeps its own name, which may say what it holds.
pub fn in_real_folder(file: &Path) -> PathBuf {
    let file = path::absolute(file).unwrap_or_else(|_| file.into());
    let real = || Some(file.parent()?.canonicalize().ok()?.join(file.file_name()?));
    real().unwrap_or(file)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn no_path_holds_the_users_name_and_each_leads_back() {
        let account = Account { home: Some("/homes/ann".into()), name: Some("ann".into()) };
        for (file, holder, stored) in [
            ("/homes/ann/h.png", "/homes/ann/a.csv", "h.png"),
            ("/homes/ann/p/maps/h.png", "/homes/ann/p/trips/a.csv", "../maps/h.png"),
            ("/homes/ann/my maps/h.png", "/homes/ann/.local/a.csv", "~/my maps/h.png"),
            ("/homes/ann/h.png", "/elsewhere/a.csv", "~/h.png"),
            ("/homes/ann/h.png", "/homes/a.csv", "~/h.png"),
            ("/drives/ann/h.png", "/homes/ann/a.csv", "../../drives/$USER/h.png"),
            ("/elsewhere/~/h.png", "/elsewhere/a.csv", "./~/h.png"),
            ("/elsewhere/-h.png", "/elsewhere/a.csv", "./-h.png"),
        ] {
            let [file, holder] = [file, holder].map(Path::new);
            assert_eq!(account.shorten(file, holder), stored);
            let mut found = PathBuf::new();
            for part in holder.with_file_name(account.expand(stored.as_ref())).components() {
                if part == Component::ParentDir {
                    found.pop();
                } else {
                    found.push(part);
                }
            }
            assert_eq!(found, file);
        }
    }
}
