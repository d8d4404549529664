//! Files under temporary names, which neither a failure nor a signal leaves behind.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    process::{Child, ChildStderr, ChildStdin, Command, ExitStatus, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
};

use tempfile::TempPath;

use super::paths::extension;

/// Each temporary file under the name that it is bound for. Removing an entry deletes its file.
static TEMPORARIES: Mutex<BTreeMap<PathBuf, Entry>> = Mutex::new(BTreeMap::new());

fn temporaries() -> MutexGuard<'static, BTreeMap<PathBuf, Entry>> {
    TEMPORARIES.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Entry {
    path: TempPath,
    /// Another program that writes it.
    writer: Option<Child>,
}

impl Drop for Entry {
    /// A writer that outlived the file could make it again.
    fn drop(&mut self) {
        if let Some(writer) = &mut self.writer {
            let _ = writer.kill().and_then(|()| writer.wait());
        }
    }
}

pub struct Temporary {
    target: PathBuf,
}

impl Temporary {
    /// A file beside `target`, which is absolute.
    pub fn create(target: PathBuf) -> io::Result<(File, Self)> {
        let mut temporaries = temporaries();
        // ffmpeg writes an MP4, and its snap may write no hidden file in the home folder.
        let prefix = if extension(&target) == "mp4" { "voxelspace-" } else { ".voxelspace-" };
        let (file, path) = tempfile::Builder::new()
            .prefix(prefix)
            .suffix(".part")
            .make_in(target.parent().unwrap_or(&target), |name| File::create_new(name))?
            .into_parts();
        temporaries.insert(target.clone(), Entry { path, writer: None });
        Ok((file, Self { target }))
    }

    /// Starts a program with the file's name as its last argument.
    pub fn start_writer(&self, command: &mut Command) -> io::Result<(ChildStdin, ChildStderr)> {
        // The terminal's signals are ours to obey or to ignore.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        self.with_entry(|entry| {
            let writer = entry.writer.insert(command.arg(&entry.path).spawn()?);
            Ok(writer.stdin.take().zip(writer.stderr.take()).expect("both are piped"))
        })
    }

    /// Signals wait for this, so call it once the writer has closed its standard error.
    pub fn wait_for_writer(&self) -> io::Result<ExitStatus> {
        self.with_entry(|entry| entry.writer.as_mut().expect("a writer was started").wait())
    }

    pub fn first_bytes(&self, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.with_entry(|entry| File::open(&entry.path))?.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn with_entry<T>(&self, work: impl FnOnce(&mut Entry) -> T) -> T {
        work(
            temporaries()
                .get_mut(&self.target)
                .expect("a temporary file is listed until it is dropped"),
        )
    }

    pub fn is_bound_for(target: &Path) -> bool {
        temporaries().contains_key(target)
    }

    /// No signal comes between the first and the last.
    pub fn rename_all(whole: &[Self]) -> Result<(), (&Path, io::Error)> {
        let temporaries = temporaries();
        whole.iter().try_for_each(|Self { target }| {
            fs::rename(&temporaries[target].path, target).map_err(|error| (target.as_path(), error))
        })
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        temporaries().remove(&self.target);
    }
}

/// Deletes every temporary file. No other is begun while the result is held.
pub fn delete_all() -> impl Sized {
    let mut temporaries = temporaries();
    temporaries.clear();
    temporaries
}
