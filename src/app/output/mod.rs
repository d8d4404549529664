//! Files that the program writes.

mod file;
mod pictures;
mod video;

pub use file::{Output, create_folder, create_numbered};
pub use pictures::{DepthFormat, check_png_name, write_png};
pub use video::{Film, write_video};
