//! Opens a map file, unpacks it if it is a .zip or a .gz, and finds the files that go with it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use flate2::bufread::MultiGzDecoder;
use zip::ZipArchive;

use super::{EXTENSIONS, Problem, damaged};

pub const MOST_UNPACKED_BYTES: u64 = 1 << 30;
const MOST_SIDECAR_TEXT_BYTES: u64 = 16 << 20;
/// An archive's other rasters are previews, masks and counts. These words mark its heights.
const HEIGHT_WORDS: [&str; 5] = ["dem", "dsm", "dtm", "hgt", "elev"];

/// An open file that is not empty.
pub struct Input {
    /// A .gz's lacks that ending, and a .zip's is the name of the map inside.
    pub path: PathBuf,
    /// What GDAL would call it, for a refusal's remedy.
    pub gdal_path: PathBuf,
    pub reader: BufReader<File>,
    pub len_bytes: u64,
    archive: Option<ZipArchive<BufReader<File>>>,
}

impl Input {
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let mut input = Self::plain(path)?;
        match input.reader.fill_buf().map_err(damaged)? {
            [0x1f, 0x8b, 8, ..] => {
                let gdal_path = format!("/vsigzip/{}", path.display()).into();
                let path =
                    if input.extension() == "gz" { path.with_extension("") } else { path.into() };
                Ok(Self { gdal_path, ..Self::unpacked(path, MultiGzDecoder::new(input.reader))? })
            }
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => {
                let mut archive = ZipArchive::new(input.reader).map_err(damaged)?;
                let name = map_among(&names_in(&archive))?;
                let member = Self::member(&mut archive, &name)?;
                let gdal_path = format!("/vsizip/{}/{name}", path.display()).into();
                Ok(Self { gdal_path, archive: Some(archive), ..member })
            }
            _ => Ok(input),
        }
    }

    /// In lower case, and empty if there is none.
    pub fn extension(&self) -> String {
        extension(&self.path)
    }

    /// The file beside this one that has another extension, in either case.
    pub fn sidecar(&mut self, extension: &str) -> Result<Option<Self>, Problem> {
        let paths =
            [extension.into(), extension.to_uppercase()].map(|it| self.path.with_extension(it));
        let own = self.path.extension().unwrap_or_default().to_string_lossy();
        // As in `A.TIF.aux.xml`.
        let mixed = self.path.with_extension(extension.replacen(&own.to_lowercase(), &own, 1));
        let found = match &mut self.archive {
            Some(archive) => {
                let wanted = paths[0].to_string_lossy();
                let name =
                    names_in(archive).into_iter().find(|name| name.eq_ignore_ascii_case(&wanted));
                name.map(|name| Self::member(archive, &name))
            }
            None => {
                // An empty .prj is how some programs say that there is no system.
                let is_there = |path: &&PathBuf| {
                    path.metadata()
                        .is_ok_and(|it| it.is_file() && (it.len() > 0 || extension != "prj"))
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

    fn member(archive: &mut ZipArchive<BufReader<File>>, name: &str) -> Result<Self, Problem> {
        let member = archive.by_name(name).map_err(|error| {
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

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn too_large() -> Problem {
    format!(
        "it unpacks to more than the limit of {} GiB; unpack it yourself",
        MOST_UNPACKED_BYTES >> 30
    )
}

fn names_in(archive: &ZipArchive<BufReader<File>>) -> Vec<String> {
    archive.file_names().flatten().map(String::from).collect()
}

fn map_among(names: &[String]) -> Result<String, Problem> {
    let rank = |name: &String| {
        let path = Path::new(name);
        let file_name = path.file_name()?.to_string_lossy().to_lowercase();
        let extension = extension(path);
        let is_map = EXTENSIONS.contains(&&*extension) && !file_name.starts_with('.');
        let is_preview = ["jpg", "jpeg", "png", "gif"].contains(&&*extension);
        let last_word = file_name.rsplit(['_', '-']).next()?;
        let has_word = |text: &str| HEIGHT_WORDS.iter().any(|word| text.contains(word));
        is_map.then(|| (!is_preview, has_word(last_word), has_word(&file_name)))
    };
    let best = names.iter().filter_map(rank).max();
    let maps: Vec<_> = names.iter().filter(|name| best.is_some() && rank(name) == best).collect();
    match maps[..] {
        [name] => Ok(name.clone()),
        [] => Err("the archive holds no map of a known kind; unpack it and name the map".into()),
        [first, second, ..] => Err(format!(
            "the archive holds {} maps, such as {first} and {second}; \
             unpack it, and name one of them or their folder",
            maps.len()
        )),
    }
}
