//! Finds the maps in a folder and those below it. Files that are no tiles are paired by their names.

use std::{
    collections::{BTreeMap, HashSet},
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use voxelspace::{ReadOptions, Source};

use super::paths::extension;

const HEIGHT_WORDS: [&str; 9] =
    ["h", "d", "height", "heights", "heightmap", "elev", "elevation", "dem", "depth"];
const COLOR_WORDS: [&str; 10] = [
    "c",
    "color",
    "colors",
    "colormap",
    "colour",
    "colours",
    "colourmap",
    "texture",
    "albedo",
    "diffuse",
];
/// Comanche's colour maps that lie over another number's heights.
const BORROWED_HEIGHTS: [(u64, u64); 7] =
    [(8, 6), (12, 11), (23, 21), (26, 18), (27, 15), (28, 25), (29, 16)];

/// A run of digits or of letters. Numbers sort by value, so that 2 comes before 10.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Word {
    Number(u64),
    Letters(String),
}

impl Word {
    fn is_any(&self, words: &[&str]) -> bool {
        matches!(self, Self::Letters(word) if words.contains(&word.as_str()))
    }
}

/// At least one map, in the order of their names.
pub fn in_folder(folder: &Path, options: &ReadOptions) -> Result<Vec<Source>> {
    let mut files = Vec::new();
    let mut folders = vec![folder.to_owned()];
    while let Some(next) = folders.pop() {
        let unlisted = || format!("{}: cannot list it; check its permissions", next.display());
        let entries = match fs::read_dir(&next) {
            // Such as a drive's `lost+found`.
            Err(error) if next != folder && error.kind() == ErrorKind::PermissionDenied => continue,
            entries => entries.with_context(unlisted)?,
        };
        for entry in entries {
            let entry = entry.with_context(unlisted)?;
            let path = entry.path();
            if stem(&path).starts_with('.') {
                continue;
            }
            // A link to a folder is not followed, since it may lead in a circle.
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(path);
            } else if path.is_file() && Source::is_map_file(&path) {
                files.push(path);
            }
            ensure!(
                files.len() <= Source::MOST_FILES,
                "{}: it holds more map files than the limit of {}; name a folder with fewer",
                folder.display(),
                Source::MOST_FILES
            );
        }
    }
    let maps = pair(&files, options);
    ensure!(
        !maps.is_empty(),
        "{}: there is no height map in this folder; name one that holds images or elevation files",
        folder.display()
    );
    Ok(maps)
}

/// A map for each colour file that has heights, and for each height file that has no colours.
pub fn pair(files: &[PathBuf], options: &ReadOptions) -> Vec<Source> {
    let mut files = files.to_vec();
    files.sort();
    let mut maps = Source::joined_among(&files, options);
    let joined: HashSet<_> =
        maps.iter().flat_map(|map| <[_; 2]>::from(map.files())).flatten().collect();
    let mut folders = BTreeMap::<_, Vec<_>>::new();
    for file in files.iter().filter(|file| !joined.contains(file)) {
        folders.entry(file.parent()).or_default().push(file.clone());
    }
    maps.extend(folders.values().flat_map(|files| pair_by_name(files)));
    let depth = |map: &Source| map.files().0[0].components().count();
    maps.sort_by_cached_key(|map| (map.rank(options), depth(map), words(&name(map))));
    maps
}

fn pair_by_name(files: &[PathBuf]) -> Vec<Source> {
    let names: HashSet<_> = files.iter().map(|file| words(&stem(file))).collect();
    let (colors, heights): (Vec<_>, Vec<_>) =
        files.iter().partition(|file| is_colors(file, &names));
    let subjects: Vec<_> = heights.iter().map(|file| subject(&stem(file))).collect();
    let mut maps = Vec::new();
    for colors in colors {
        let own = stem(colors);
        let wanted = match comanche_number(&own) {
            Some(number) => {
                let borrowed = BORROWED_HEIGHTS.iter().find(|pair| pair.0 == number);
                let numbers = borrowed.map(|pair| pair.1).into_iter().chain([number]);
                numbers.map(|number| vec![Word::Number(number)]).collect()
            }
            None => vec![subject(&own)],
        };
        let found = wanted.iter().find_map(|wanted| subjects.iter().position(|it| it == wanted));
        maps.extend(found.map(|index| (heights[index], Some(colors))));
    }
    let paired: HashSet<_> = maps.iter().map(|map| map.0).collect();
    maps.extend(heights.into_iter().filter(|file| !paired.contains(file)).map(|file| (file, None)));
    let source = |(heights, colors): (&PathBuf, Option<&PathBuf>)| Source::Files {
        heights: heights.clone(),
        colors: colors.cloned(),
    };
    maps.into_iter().map(source).collect()
}

/// What to call a map. Comanche's share heights, and a plain `height.png` goes by its folder.
pub fn name(map: &Source) -> String {
    let ([heights, more @ ..], colors) = map.files() else { return String::new() };
    let own = stem(heights);
    if !more.is_empty() {
        return format!("{own} +{}", more.len());
    }
    let folder = || {
        let path = std::path::absolute(heights).ok().filter(|_| own.starts_with("height"))?;
        Some(path.parent()?.file_name()?.to_string_lossy().into_owned())
    };
    let comanche =
        colors.first().map(|file| stem(file)).filter(|name| comanche_number(name).is_some());
    comanche.or_else(|| folder().filter(|_| subject(&own).is_empty())).unwrap_or(own)
}

fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// A lone `c` counts only where the name does not say that it holds heights, and where `names`
/// has none with a `b` in its place.
fn is_colors(file: &Path, names: &HashSet<Vec<Word>>) -> bool {
    let words = words(&stem(file));
    let with_b =
        |word: &Word| if word.is_any(&["c"]) { Word::Letters("b".into()) } else { word.clone() };
    let is_lettered = names.contains(&Vec::from_iter(words.iter().map(with_b)));
    let has = |list: &[&str]| words.iter().any(|word| word.is_any(list));
    let is_picture = !["asc", "hgt", "raw", "r8", "r16", "r32", "bil", "flt", "xyz"]
        .contains(&&*extension(file));
    is_picture
        && (has(&COLOR_WORDS[1..]) || has(&COLOR_WORDS[..1]) && !has(&HEIGHT_WORDS) && !is_lettered)
}

/// The n of `Cn` or `CnW`.
fn comanche_number(stem: &str) -> Option<u64> {
    stem.to_lowercase().strip_prefix('c')?.trim_end_matches('w').parse().ok()
}

/// A name without the word that says which kind of map it is. A pair has the same one.
fn subject(stem: &str) -> Vec<Word> {
    let mut words = words(stem);
    words.retain(|word| !word.is_any(&["map"]));
    let is_kind = |word: &Word| word.is_any(&HEIGHT_WORDS) || word.is_any(&COLOR_WORDS);
    words.iter().rposition(is_kind).map(|index| words.remove(index));
    words
}

/// Splits at punctuation, between letters and digits, and before a capital.
fn words(stem: &str) -> Vec<Word> {
    let characters: Vec<char> = stem.chars().collect();
    let belong_together = |a: &char, b: &char| {
        a.is_ascii_digit() && b.is_ascii_digit()
            || a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase())
    };
    let word = |run: &[char]| {
        let text = String::from_iter(run).to_lowercase();
        text.parse().map_or(Word::Letters(text), Word::Number)
    };
    characters.chunk_by(belong_together).filter(|run| run[0].is_alphanumeric()).map(word).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paired(names: &str) -> String {
        let files: Vec<_> = names.split(' ').map(PathBuf::from).collect();
        let text = |source| match source {
            Source::Files { heights, colors: Some(colors) } => {
                format!("{}+{}", stem(&heights), stem(&colors))
            }
            Source::Files { heights, .. } => stem(&heights),
            _ => unreachable!(),
        };
        pair(&files, &ReadOptions::default()).into_iter().map(text).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn comanches_maps_pair_by_number_with_their_exceptions() {
        assert_eq!(
            paired("C12W C14 C14W C1W C29W C8 C6W C3 D1 D11 D14 D16 D6 D8 c2w.dta d2.dta"),
            "D1+C1W d2+c2w D6+C6W D6+C8 D11+C12W D14+C14 D14+C14W D16+C29W D8"
        );
    }

    #[test]
    fn other_maps_pair_by_what_is_left_of_their_names() {
        for (names, expected) in [
            ("color.png height.png", "height+color"),
            ("a_elev.tif a_color.png b.hgt", "a_elev+a_color b"),
            ("IsleColourMap.png IsleHeightMap.png", "IsleHeightMap+IsleColourMap"),
            ("s_a.png s_b.png s_c.png s_d.png s_h.png", "s_a s_b s_c s_d s_h"),
            ("s_c.png s_h.png", "s_h+s_c"),
            (
                "a_mask.png dem_hillshade.png north_slope_dem.png",
                "north_slope_dem a_mask dem_hillshade",
            ),
            ("a/height.png b/color.png b/height.png", "height height+color"),
            ("map10.r16 map2.r16 map2-texture.jpg", "map2+map2-texture map10"),
            ("site_c_dem.tif site_c_color.png lost_color.png", "site_c_dem+site_c_color"),
        ] {
            assert_eq!(paired(names), expected);
        }
    }
}
