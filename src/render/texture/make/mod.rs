//! Makes the textures. This is part of build.rs, so that the program starts with them ready.

#[path = "../catalogue.rs"]
#[allow(dead_code, reason = "the renderer reads the rest")]
mod catalogue;
mod clouds;
mod grain;
mod ground;
mod impostor;
mod pattern;
mod plants;
mod rock;

use std::{fs, io, path::Path};

/// A page's texels, row by row.
type Page = Vec<u32>;

pub fn write_textures(folder: &Path) -> io::Result<()> {
    let write = |name: &str, pages: Vec<Page>| {
        let bytes: Vec<u8> = pages.iter().flatten().flat_map(|texel| texel.to_le_bytes()).collect();
        fs::write(folder.join(name), bytes)
    };
    write("grains", ground::grains())?;
    write("clouds", vec![clouds::map()])?;
    write("billows", clouds::billows())?;
    write("sprites", plants::sprites())
}
