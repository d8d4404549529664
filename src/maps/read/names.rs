//! The words of a file's name, and what they say that it holds.

use std::path::Path;

/// What a file holds. The least is the likeliest to be ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Heights,
    /// It may be heights, or colours.
    Image,
    /// A hillshade, a mask, or whatever else is delivered beside the heights.
    SideProduct,
    Colors,
}

/// A `*` is where other letters may be joined on, as in `ASTGDEM`. A word may also have one of the
/// [`ENDINGS`], and then `map`. Single letters only pair files.
const WORDS: [(Role, &str); 3] = [
    (
        Role::SideProduct,
        "*hillshad* *mask shade hs msk slope aspect roughness num stk wbm edm flm hem err error \
         count quality normal flow splat preview thumb thumbnail browse",
    ),
    (Role::Colors, "*color *colour *texture *albedo *diffuse c"),
    (Role::Heights, "*elevation* *elev* *height* *dem* *dsm* *dtm* *dgm* *hgt* depth h d"),
];
const ENDINGS: [&str; 6] = ["", "e", "s", "es", "ed", "ing"];

pub struct Name {
    /// In lower case. Numbers are padded, so that 2 sorts before 10.
    pub words: Vec<String>,
    /// The words without the last that says heights or colours. A pair has the same subject.
    pub subject: String,
    /// Of each word that is in the list, and whether that is a single letter.
    roles: Vec<(Role, bool)>,
}

impl Name {
    pub fn of(path: &Path) -> Self {
        Self::new(&stem(path))
    }

    /// Splits at punctuation, between letters and digits, and before a capital.
    pub fn new(text: &str) -> Self {
        let belong_together = |a: &char, b: &char| {
            a.is_ascii_digit() && b.is_ascii_digit()
                || a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase())
        };
        let word = |run: &[char]| {
            let text = String::from_iter(run).to_lowercase();
            let bare = text.trim_end_matches("maps").trim_end_matches("map");
            text.parse().map_or(bare.into(), |number: u64| format!("{number:020}"))
        };
        let letters = Vec::from_iter(text.chars());
        let runs = letters.chunk_by(belong_together).filter(|run| run[0].is_alphanumeric());
        let words = Vec::from_iter(runs.map(word));
        let known =
            Vec::from_iter((0..words.len()).filter_map(|at| Some((at, look_up(&words[at])?))));
        let mut subject = Vec::from_iter(words.iter().map(String::as_str));
        if let Some(&(at, (_, rest))) = known.iter().rfind(|it| it.1.0 != Role::SideProduct) {
            subject[at] = rest;
        }
        let roles = known.iter().map(|&(at, (role, _))| (role, words[at].len() == 1)).collect();
        Self { subject: subject.concat(), roles, words }
    }

    /// Colours if any word says so. Otherwise the last counts, so that `dem_hillshade` is a side
    /// product and `north_slope_dem` is not.
    pub fn role(&self) -> Option<Role> {
        let roles = || self.roles.iter().filter(|it| !it.1).map(|it| it.0);
        roles().find(|role| *role == Role::Colors).or(roles().next_back())
    }

    /// Whether a word or a single letter says so.
    pub fn hints_at(&self, role: Role) -> bool {
        self.roles.iter().any(|it| it.0 == role)
    }

    /// Of the files of one ground, the heights have the least, even if they are called `HS01`.
    pub fn side_words(&self) -> (bool, usize) {
        let count = self.roles.iter().filter(|it| it.0 == Role::SideProduct).count();
        (self.role() == Some(Role::SideProduct), count)
    }
}

/// What a word says, and the letters that are joined on to that.
fn look_up(word: &str) -> Option<(Role, &str)> {
    let rest = |pattern: &str| {
        let known = pattern.trim_matches('*');
        let endings = &ENDINGS[..if known.len() > 1 { ENDINGS.len() } else { 1 }];
        let without = |ending| word.strip_suffix(ending)?.strip_suffix(known.trim_end_matches('e'));
        let before = endings.iter().filter_map(without);
        let after = word.strip_prefix(known).filter(|_| pattern.ends_with('*'));
        before.filter(|it| it.is_empty() || pattern.starts_with('*')).chain(after).next()
    };
    WORDS.iter().find_map(|(role, patterns)| Some((*role, patterns.split(' ').find_map(rest)?)))
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// In lower case, and empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether two names differ only in their digits, as those of one survey's tiles do.
pub fn are_alike(a: &Path, b: &Path) -> bool {
    let letters = |path| (stem(path).to_lowercase().replace(char::is_numeric, ""), extension(path));
    a != b && letters(a) == letters(b)
}
