//! Writing a file whole or not at all.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{self, Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use super::{
    paths::{is_folder, is_same_file, is_standard_output, is_stream, resolve},
    temporary::Temporary,
};

/// A file on its way to its name. Dropped before it is saved, it leaves nothing.
pub struct Output {
    path: PathBuf,
    writer: BufWriter<Box<dyn Write>>,
    /// Pipes and devices have none.
    temporary: Option<Temporary>,
}

/// A file that is whole, and lacks only its name.
#[must_use]
pub struct Written(Option<Temporary>);

impl Output {
    /// `-` is standard output. Refuses to replace any of `inputs`.
    pub fn create(path: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let target = resolve(path).with_context(|| cannot_write(path))?;
        let is_input = inputs.iter().any(|input| is_same_file(input, &target));
        ensure!(!is_input, "{}: this is also an input; write to another name", path.display());
        ensure!(
            !Temporary::is_bound_for(&target),
            "{}: this is also another output; write to another name",
            path.display()
        );
        ensure!(!is_folder(path), "{}: this is a folder; name a file in it", path.display());
        let (writer, temporary) = open(path, target).with_context(|| cannot_write(path))?;
        Ok(Self { path: path.into(), writer: BufWriter::new(writer), temporary })
    }

    /// Runs `write` on the file and closes it.
    pub fn write(mut self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Written> {
        match write(&mut self.writer).and_then(|()| Ok(self.writer.flush()?)) {
            Ok(()) => Ok(Written(self.temporary)),
            // A frame that cannot be drawn is no fault of the file's.
            Err(error) if error.is::<voxelspace::Error>() => Err(error),
            Err(error) => Err(error.context(cannot_write(&self.path))),
        }
    }

    /// The temporary file, for another program to write.
    pub(super) fn temporary(&self) -> Option<&Temporary> {
        self.temporary.as_ref()
    }

    /// Writes the whole file, and gives it its name.
    pub fn save(self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        finish([self.write(write)?])
    }
}

/// Names files that belong together, so that none replaces an older one until all are whole.
pub fn finish(files: impl IntoIterator<Item = Written>) -> Result<()> {
    let temporaries: Vec<_> = files.into_iter().filter_map(|file| file.0).collect();
    Temporary::rename_all(&temporaries)
        .map_err(|(path, error)| anyhow::Error::new(error).context(cannot_write(path)))
}

fn cannot_write(path: &Path) -> String {
    format!(
        "{}: cannot write it (check the folder, its permissions and its free space)",
        path.display()
    )
}

fn open(path: &Path, target: PathBuf) -> io::Result<(Box<dyn Write>, Option<Temporary>)> {
    if is_standard_output(path) {
        return Ok((Box::new(io::stdout()), None));
    }
    // Opening also proves that a file may be replaced, or that its name is a legal one.
    let older = match File::options().write(true).open(path) {
        Ok(stream) if is_stream(path) => return Ok((Box::new(stream), None)),
        Ok(file) => Some(file.metadata()?),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let (file, temporary) = Temporary::create(target)?;
    if let Some(older) = older {
        file.set_permissions(older.permissions())?;
    }
    Ok((Box::new(file), Some(temporary)))
}

/// Calls `create` with `STEM-0001.EXTENSION`, `STEM-0002.EXTENSION` and so on, until a name is free.
pub fn create_numbered<T>(
    stem: impl AsRef<Path>,
    extension: &str,
    create: impl Fn(&Path) -> io::Result<T>,
) -> Result<(PathBuf, T)> {
    let mut number = 0;
    loop {
        number += 1;
        let mut path = stem.as_ref().to_owned();
        path.as_mut_os_string().push(format!("-{number:04}.{extension}"));
        match create(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            created => {
                return created.with_context(|| cannot_write(&path)).map(|made| (path, made));
            }
        }
    }
}

/// Refuses a name that is taken or could not be written, and makes nothing.
pub fn check_new(path: &Path) -> Result<()> {
    ensure!(path.symlink_metadata().is_err(), "{}: it exists; name a new file", path.display());
    Output::create(path, &[]).map(drop)
}

/// Refuses a folder that could not be made or written in, and makes nothing.
pub fn check_folder(folder: &Path) -> Result<()> {
    let check = || {
        let folder = path::absolute(folder)?;
        let nearest = folder.ancestors().find(|path| path.symlink_metadata().is_ok());
        tempfile::tempfile_in(nearest.unwrap_or(&folder))
    };
    check().map(drop).with_context(|| cannot_write(folder))
}

pub fn create_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| cannot_write(folder))
}
