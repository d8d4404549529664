//! What a file's name or first lines say that it holds.

use std::io::Read;
use std::path::Path;

/// What marks a file as a map among others. The last few are only refused by name.
pub const EXTENSIONS: [&str; 36] = [
    "png", "pngraw", "jpg", "jpeg", "gif", "bmp", "tga", "webp", "pgm", "ppm", "pnm", "pcx", "dta",
    "tif", "tiff", "exr", "asc", "hgt", "raw", "r8", "r16", "r32", "bil", "bip", "bsq", "flt",
    "xyz", "zip", "gz", "dem", "nc", "jp2", "img", "dt0", "dt1", "dt2",
];
/// Found at either end of a word, as in `ASTGDEM`.
const HEIGHT_WORDS: [&str; 7] = ["dem", "dsm", "dtm", "dgm", "hgt", "elev", "height"];
/// What surveys and terrain editors deliver beside the heights.
const SIDE_WORDS: &str = "shade hs msk slope aspect roughness num stk wbm edm flm hem err error \
    count quality normal flow splat preview thumb thumbnail browse";
const HEAD_BYTES: u64 = 4096;

/// In lower case, and empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// For each word of the name that says either, whether it says heights or a side product.
fn telling_words(path: &Path) -> Vec<bool> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let says_heights = |word: &str| {
        let word = word.trim_end_matches("maps").trim_end_matches("map");
        let is_form_of = |side: &str| {
            let ending = word.strip_prefix(side.trim_end_matches('e'));
            ending.is_some_and(|it| ["", "e", "s", "es", "ed", "ing"].contains(&it))
        };
        let is_side = SIDE_WORDS.split(' ').any(is_form_of)
            || word.contains("hillshad")
            || word.trim_end_matches('s').ends_with("mask");
        let is_height = HEIGHT_WORDS.iter().any(|it| word.starts_with(it) || word.ends_with(it));
        (is_side || is_height).then_some(!is_side)
    };
    stem.split(|letter: char| !letter.is_alphabetic()).filter_map(says_heights).collect()
}

/// Whether the name says heights or a side product. Its last such word counts, so that
/// `dem_hillshade` is none and `north_slope_dem` is.
pub fn says_heights(path: &Path) -> Option<bool> {
    telling_words(path).pop()
}

/// Of the files of one ground, the heights have the least, even if they are called `HS01`.
pub fn side_words(path: &Path) -> (bool, usize) {
    let words = telling_words(path);
    (words.last() == Some(&false), words.iter().filter(|is_height| !**is_height).count())
}

pub fn says_colors(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    ["color", "colour", "texture", "albedo", "diffuse"].iter().any(|word| name.contains(word))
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

/// Whether two names differ only in their digits, as those of one survey's tiles do.
pub fn are_alike(a: &Path, b: &Path) -> bool {
    let letters = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.to_lowercase().replace(char::is_numeric, "")
    };
    a != b && letters(a) == letters(b)
}

/// Whether the extension leaves open if this is a grid, a flight or a note.
pub fn is_table(path: &Path) -> bool {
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
