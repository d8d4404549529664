//! What a file's extension or first lines say that it is.

use std::io::Read;
use std::path::Path;

use super::names::extension;

/// What marks a file as a map among others. The last few are only refused by name.
const EXTENSIONS: [&str; 36] = [
    "png", "pngraw", "jpg", "jpeg", "gif", "bmp", "tga", "webp", "pgm", "ppm", "pnm", "pcx", "dta",
    "tif", "tiff", "exr", "asc", "hgt", "raw", "r8", "r16", "r32", "bil", "bip", "bsq", "flt",
    "xyz", "zip", "gz", "dem", "nc", "jp2", "img", "dt0", "dt1", "dt2",
];
const HEAD_BYTES: u64 = 4096;

/// `holds_grid` is asked only if the extension leaves that open.
pub fn is_map(path: &Path, holds_grid: impl FnOnce() -> bool) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !is_hidden && (EXTENSIONS.contains(&&*extension(path)) || is_table(path) && holds_grid())
}

pub fn is_preview(path: &Path) -> bool {
    ["jpg", "jpeg", "png", "gif"].contains(&&*extension(path))
}

/// Recordings of version 2 flew the one file of an archive that has the least of this.
pub fn rank_in_version_2(path: &Path) -> [bool; 4] {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let lacks_word =
        |text: &str| !["dem", "dsm", "dtm", "hgt", "elev"].iter().any(|word| text.contains(word));
    let last_word = name.rsplit(['_', '-']).next().unwrap_or_default();
    [is_table(path), is_preview(path), lacks_word(last_word), lacks_word(&name)]
}

/// Keeps those of an archive's files that have the least rank.
pub fn keep_least<T, R: Ord>(files: &mut Vec<T>, rank: impl Fn(&T) -> R) {
    let least = files.iter().map(&rank).min();
    files.retain(|file| Some(rank(file)) == least);
}

/// Whether the extension leaves open if this is a grid, a flight or a note.
fn is_table(path: &Path) -> bool {
    ["txt", "csv", "tsv"].contains(&&*extension(path))
}

/// Whether text begins as an ESRI grid, or has rows of three or four numbers.
pub fn is_grid(text: impl Read) -> bool {
    let head = head(text);
    let is_point = |line: &str| {
        let numbers = |separators: &[char]| {
            let fields = line.split(separators).filter(|field| !field.is_empty());
            let numbers = fields.map(super::text::number).collect::<Option<Vec<_>>>();
            numbers.is_some_and(|numbers| matches!(numbers.len(), 3 | 4))
        };
        numbers(&[' ', '\t', ';']) || numbers(&[' ', ','])
    };
    head.trim_start().starts_with("ncols")
        || !names_yaw(&head) && head.lines().filter(|line| is_point(line)).count() >= 4
}

pub fn is_flight(path: &Path, text: impl Read) -> bool {
    extension(path) == "gpx" || is_table(path) && names_yaw(&head(text))
}

fn names_yaw(head: &str) -> bool {
    head.split(|letter: char| !letter.is_alphabetic()).any(|word| word == "yaw")
}

/// The ASCII of the first lines, in lower case.
fn head(text: impl Read) -> String {
    let mut bytes = Vec::new();
    // A file that cannot be read is refused when it is decoded.
    let _ = text.take(HEAD_BYTES).read_to_end(&mut bytes);
    let ascii = bytes.into_iter().filter(|byte| (1..128).contains(byte));
    ascii.map(|byte| char::from(byte.to_ascii_lowercase())).collect()
}
