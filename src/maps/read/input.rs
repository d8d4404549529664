//! Opens a map file, unpacks it if it is a .zip or a .gz, and finds the files that go with it.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use flate2::bufread::MultiGzDecoder;

use super::problem::{Problem, damaged};
use super::{archive::Archive, kinds, names};

pub const MOST_UNPACKED_BYTES: u64 = 1 << 30;
const MOST_SIDECAR_TEXT_BYTES: u64 = 16 << 20;

/// A map file that is not yet open, on the disk or in a .zip.
#[derive(Clone)]
pub struct MapFile {
    /// What messages call it. A .zip stands in it as a folder.
    pub path: PathBuf,
    member: Option<(Rc<RefCell<Archive>>, String)>,
}

impl From<&Path> for MapFile {
    fn from(path: &Path) -> Self {
        Self { path: path.into(), member: None }
    }
}

impl MapFile {
    /// The file itself, or the maps in it if it is a .zip. At least one.
    pub fn contents(&self) -> Result<Vec<Self>, Problem> {
        let Self { path, member: None } = self else { return Ok(vec![self.clone()]) };
        let mut reader = Input::plain(path)?.reader;
        let head = reader.fill_buf().map_err(damaged)?;
        if !matches!(head, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..]) {
            return Ok(vec![self.clone()]);
        }
        let mut archive = Archive::new(reader)?;
        let names = archive.maps()?;
        let archive = Rc::new(RefCell::new(archive));
        let member = |name: String| Self {
            path: path.join(name.trim_start_matches('/')),
            member: Some((archive.clone(), name)),
        };
        Ok(names.into_iter().map(member).collect())
    }

    pub fn open(&self) -> Result<Input, Problem> {
        let mut input = match &self.member {
            None => Input::plain(&self.path)?,
            Some((archive, name)) => Input {
                gdal_path: format!("/vsizip/{}", self.path.display()).into(),
                archive: Some(archive.clone()),
                ..Input::member(&mut archive.borrow_mut(), name)?
            },
        };
        if let [0x1f, 0x8b, 8, ..] = input.reader.fill_buf().map_err(damaged)? {
            let gdal_path = format!("/vsigzip/{}", input.gdal_path.display()).into();
            let path =
                if input.extension() == "gz" { input.path.with_extension("") } else { input.path };
            let unpacked = Input::unpacked(path, MultiGzDecoder::new(input.reader))?;
            input = Input { gdal_path, archive: input.archive, ..unpacked };
        }
        if kinds::is_flight(&input.path, &mut input.reader) {
            return Err("this is a flight, not a map; give it with --flight".into());
        }
        input.reader.rewind().map_err(damaged)?;
        Ok(input)
    }
}

/// An open file that is not empty.
pub struct Input {
    /// A .gz's lacks that ending, and a .zip's is the name of the map inside.
    pub path: PathBuf,
    /// What GDAL would call it, for a refusal's remedy.
    pub gdal_path: PathBuf,
    pub reader: BufReader<File>,
    pub len_bytes: u64,
    archive: Option<Rc<RefCell<Archive>>>,
}

impl Input {
    /// In lower case, and empty if there is none.
    pub fn extension(&self) -> String {
        names::extension(&self.path)
    }

    /// The file beside this one that has another extension, in either case.
    pub fn sidecar(&mut self, extension: &str) -> Result<Option<Self>, Problem> {
        let paths =
            [extension.into(), extension.to_uppercase()].map(|it| self.path.with_extension(it));
        let own = self.path.extension().unwrap_or_default().to_string_lossy();
        // As in `A.TIF.aux.xml`.
        let mixed = self.path.with_extension(extension.replacen(&own.to_lowercase(), &own, 1));
        let found = match &self.archive {
            Some(archive) => {
                let mut archive = archive.borrow_mut();
                let name = archive.find(&paths[0].to_string_lossy());
                name.map(|name| Self::member(&mut archive, &name))
            }
            None => {
                // An empty .prj or .aux.xml is how some programs say nothing.
                let is_there = |path: &&PathBuf| {
                    path.metadata().is_ok_and(|it| {
                        it.is_file()
                            && (it.len() > 0
                                || !(extension == "prj" || extension.ends_with(".xml")))
                    })
                };
                paths.iter().chain([&mixed]).find(is_there).map(|path| Self::plain(path))
            }
        };
        found.transpose().map_err(in_sidecar(extension))
    }

    pub fn sidecar_text(&mut self, extension: &str) -> Result<Option<String>, Problem> {
        let Some(sidecar) = self.sidecar(extension)? else { return Ok(None) };
        let mut bytes = Vec::new();
        let read = sidecar.reader.take(MOST_SIDECAR_TEXT_BYTES).read_to_end(&mut bytes);
        let text = read.map_err(damaged).and_then(|_| super::text::decode(&bytes));
        let text = text.map_err(in_sidecar(extension))?;
        Ok(Some(text.replace("\r\n", "\n").replace('\r', "\n")))
    }

    fn plain(path: &Path) -> Result<Self, Problem> {
        let unreadable = |error| format!("cannot open it: {error}; check the name and permissions");
        if !path.metadata().map_err(unreadable)?.is_file() {
            return Err("this is a folder, pipe or device; name a map file instead".into());
        }
        Self::new(path.into(), File::open(path).map_err(unreadable)?)
    }

    fn member(archive: &mut Archive, name: &str) -> Result<Self, Problem> {
        let member = archive.zip.by_name(name).map_err(|error| {
            format!(
                "cannot unpack {name} from it ({error}); unpack it yourself, or download it again"
            )
        })?;
        if member.size() > MOST_UNPACKED_BYTES {
            return Err(too_large());
        }
        Self::unpacked(name.into(), member)
    }

    /// Decoders seek, so the bytes go to a temporary file that has no name.
    fn unpacked(path: PathBuf, packed: impl Read) -> Result<Self, Problem> {
        let no_room = |error| format!("cannot unpack it ({error}); unpack it yourself");
        let mut file = tempfile::tempfile().map_err(no_room)?;
        let mut packed = BufReader::with_capacity(1 << 18, packed.take(MOST_UNPACKED_BYTES + 1));
        let len_bytes = io::copy(&mut packed, &mut file).map_err(|error| match error.kind() {
            io::ErrorKind::StorageFull => no_room(error),
            _ => damaged(error),
        })?;
        if len_bytes > MOST_UNPACKED_BYTES {
            return Err(too_large());
        }
        file.rewind().map_err(no_room)?;
        Self::new(path, file)
    }

    fn new(path: PathBuf, file: File) -> Result<Self, Problem> {
        let len_bytes = file.metadata().map_err(damaged)?.len();
        if len_bytes == 0 {
            return Err("the file is empty; download or export it again".into());
        }
        Ok(Self {
            gdal_path: path.clone(),
            path,
            reader: BufReader::new(file),
            len_bytes,
            archive: None,
        })
    }
}

pub fn in_sidecar(extension: &str) -> impl FnOnce(Problem) -> Problem {
    move |problem| format!("its .{extension} file: {problem}")
}

fn too_large() -> Problem {
    format!(
        "it unpacks to more than the limit of {} GiB; unpack it yourself",
        MOST_UNPACKED_BYTES >> 30
    )
}
