//! What a path stands for, before anything is written to it.

use std::{
    io,
    path::{self, Path, PathBuf},
};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// The lower-case extension, or nothing.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn is_standard_output(path: &Path) -> bool {
    path.as_os_str() == "-" || path == Path::new("/dev/stdout")
}

/// Standard output, a pipe or a device.
pub fn is_stream(path: &Path) -> bool {
    is_standard_output(path) || (path.exists() && !path.is_file() && !path.is_dir())
}

/// Whether it is a folder, or is spelt as one.
pub fn is_folder(path: &Path) -> bool {
    !is_standard_output(path)
        && (path.is_dir() || path.to_string_lossy().ends_with(path::is_separator))
}

/// Whether both lead to one file, whatever their letter case, links or mounts.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    // Opening a pipe to compare it would wait for its other end.
    b.is_file() && a.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}

/// The one name of the file that `path` leads to, which need not exist yet.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(next) = path.read_link() else {
            let Some((folder, name)) = path.parent().zip(path.file_name()) else { return Ok(path) };
            return Ok(folder.canonicalize()?.join(name));
        };
        path.pop();
        path.push(next);
    }
    Err(io::Error::other("its links go round in a circle"))
}
