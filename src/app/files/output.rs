//! Writing a file whole or not at all.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use tempfile::TempPath;

/// A file on its way to its name. Dropped before [`finish`](Self::finish), it leaves nothing.
pub struct Output {
    path: PathBuf,
    writer: BufWriter<Box<dyn Write>>,
    /// The temporary file and its destination. Pipes and devices have none.
    staged: Option<(TempPath, PathBuf)>,
}

impl Output {
    /// `-` is standard output. Refuses to replace any of `inputs`.
    pub fn create(path: &Path, inputs: &[PathBuf]) -> Result<Self> {
        // Through a link, the file that it points to is replaced.
        let target = path.canonicalize().unwrap_or_else(|_| path.into());
        let is_input =
            inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == target));
        ensure!(!is_input, "{}: this is also an input; write to another name", path.display());
        let (writer, staged) = open(path, target).with_context(|| cannot_write(path))?;
        Ok(Self { path: path.into(), writer: BufWriter::new(writer), staged })
    }

    /// Runs `write` on the file and flushes it, naming the file in any error.
    pub fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        write(&mut self.writer)
            .and_then(|()| Ok(self.writer.flush()?))
            .with_context(|| cannot_write(&self.path))
    }

    /// Gives the file its name.
    pub fn finish(self) -> Result<()> {
        drop(self.writer);
        let Some((temporary, target)) = self.staged else { return Ok(()) };
        temporary
            .persist(target)
            .map_err(|failure| failure.error)
            .with_context(|| cannot_write(&self.path))
    }

    /// Writes the whole file.
    pub fn save(mut self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        self.write(write)?;
        self.finish()
    }
}

fn cannot_write(path: &Path) -> String {
    format!(
        "{}: cannot write it (check the folder, its permissions and its free space)",
        path.display()
    )
}

type Opened = (Box<dyn Write>, Option<(TempPath, PathBuf)>);

fn open(path: &Path, target: PathBuf) -> io::Result<Opened> {
    if path == Path::new("-") {
        return Ok((Box::new(io::stdout()), None));
    }
    let existing = fs::metadata(path).ok();
    if let Some(metadata) = &existing {
        // This also proves that a file may be replaced.
        let file = File::options().write(true).open(path)?;
        if !metadata.is_file() {
            return Ok((Box::new(file), None));
        }
    }
    let folder =
        target.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let staged = tempfile::Builder::new()
        .prefix(".voxelspace-")
        .make_in(folder, |name| File::create_new(name))?;
    let (file, temporary) = staged.into_parts();
    if let Some(metadata) = existing {
        file.set_permissions(metadata.permissions())?;
    }
    Ok((Box::new(file), Some((temporary, target))))
}

/// Calls `create` with `STEM-0001.EXTENSION`, `STEM-0002.EXTENSION` and so on, until a name is free.
pub fn create_numbered<T>(
    stem: &str,
    extension: &str,
    create: impl Fn(&Path) -> io::Result<T>,
) -> Result<(PathBuf, T)> {
    let mut number = 0;
    loop {
        number += 1;
        let path = PathBuf::from(format!("{stem}-{number:04}.{extension}"));
        match create(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            created => {
                return created.with_context(|| cannot_write(&path)).map(|made| (path, made));
            }
        }
    }
}

pub fn create_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| cannot_write(folder))
}
