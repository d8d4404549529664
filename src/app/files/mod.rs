//! The program's own files: flights, pictures and videos. The library reads the maps.

mod data_folder;
pub mod flight;
pub mod maps;
mod output;
mod paths;
mod pictures;
mod portable;
mod signals;
mod temporary;
mod video;

pub use data_folder::{data_folder, settings_folder};
pub use output::{Output, check_folder, check_new, create_folder, create_numbered, finish};
pub use paths::is_standard_output;
pub use pictures::{DepthFormat, check_png_name, write_png};
pub use signals::delete_temporaries_on_signal;
pub use video::{Film, Video};
