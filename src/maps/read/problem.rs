//! What is wrong with a file, in words.

use std::{fmt::Display, path::Path};

use crate::{Error, limits::MAP_FILES};

/// The cause of a refusal and its remedy. The file's name is added last.
pub type Problem = String;

pub fn name_in(warnings: &mut [String], path: &Path) {
    warnings.iter_mut().for_each(|warning| *warning = format!("{}: {warning}", path.display()));
}

pub fn refusal(path: &Path) -> impl FnOnce(Problem) -> Error {
    |problem| Error::File { path: path.to_owned(), problem }
}

pub fn damaged(cause: impl Display) -> Problem {
    let cause = cause.to_string();
    let cause = cause.trim_end_matches(['.', '\n']);
    format!("the file is cut off or damaged ({cause}); download or export it again")
}

pub fn too_many() -> Problem {
    format!("the map has more tiles than the limit of {MAP_FILES}; give fewer")
}
