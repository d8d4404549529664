//! What version 0.1.0's manual shows, and what its users stored. Its one example of the library is
//! the doctest in `lib.rs`.

mod files;
mod flags;
mod json;
