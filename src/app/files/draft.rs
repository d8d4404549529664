//! Files under temporary names, which neither a failure nor a signal leaves behind.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use tempfile::TempPath;

/// Each draft under the name that it is bound for. Removing an entry deletes its file.
static DRAFTS: Mutex<BTreeMap<PathBuf, TempPath>> = Mutex::new(BTreeMap::new());

fn drafts() -> MutexGuard<'static, BTreeMap<PathBuf, TempPath>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Draft {
    target: PathBuf,
}

impl Draft {
    /// A hidden file beside `target`, which is absolute.
    pub fn create(target: PathBuf) -> io::Result<(File, Self)> {
        let mut drafts = drafts();
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".voxelspace-")
            .make_in(target.parent().unwrap_or(&target), |name| File::create_new(name))?
            .into_parts();
        drafts.insert(target.clone(), temporary);
        Ok((file, Self { target }))
    }

    pub fn is_bound_for(target: &Path) -> bool {
        drafts().contains_key(target)
    }

    /// No signal comes between the first and the last.
    pub fn rename_all(whole: &[Self]) -> Result<(), (&Path, io::Error)> {
        let drafts = drafts();
        whole.iter().try_for_each(|Self { target }| {
            fs::rename(&drafts[target], target).map_err(|error| (target.as_path(), error))
        })
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        drafts().remove(&self.target);
    }
}

/// From now on, a signal that ends the program deletes the drafts first.
pub fn delete_drafts_on_signal() -> io::Result<()> {
    #[cfg(unix)]
    {
        use signal_hook::{consts::signal::*, iterator::Signals, low_level};
        // Under `nohup` there is no terminal, and a hang-up must stay ignored.
        let hang_up = io::IsTerminal::is_terminal(&io::stderr()).then_some(SIGHUP);
        let mut signals = Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))?;
        std::thread::Builder::new().spawn(move || {
            let signal = signals.forever().next();
            // Held to the end, so that no other draft is begun.
            let mut drafts = drafts();
            drafts.clear();
            signal.map(low_level::emulate_default_handler)
        })?;
    }
    Ok(())
}
