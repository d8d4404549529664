//! The program's own files: flights, pictures and videos. The library reads the maps.

mod data_folder;
pub mod flight;
pub mod maps;
mod output;
mod pictures;
mod video;

pub use data_folder::data_folder;
pub use output::{Output, create_folder, create_numbered};
pub use pictures::{DepthFormat, check_png_name, write_png};
pub use video::{Film, write_video};
