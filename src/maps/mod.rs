//! From files to heights and colours: formats, tiles, coordinates, photographs and water.

mod files;
mod generator_note;
mod geo;
mod grouping;
mod info;
mod painted_water;
mod parts;
mod photo;
mod read;
mod region;
mod scaling;
#[cfg(test)]
mod tests;
mod waters;

pub use info::MapInfo;
pub use parts::inputs;
pub use read::number;
