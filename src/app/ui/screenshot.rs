//! Screenshots, each with the command that renders it again, and slides.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::Result;
use voxelspace::{Camera, Frame, Object, Renderer, Settings};

use crate::{
    cli,
    files::{self, Output},
    game::LoadedWorld,
    supersample::Supersampler,
};

/// A frame with its objects, but without the HUD or a comparison, which no command
/// could repeat.
pub struct Screenshot {
    pub loaded: LoadedWorld,
    pub objects: Vec<Object>,
    pub camera: Camera,
    pub settings: Settings,
    pub size: (usize, usize),
    pub supersample: usize,
}

impl Screenshot {
    /// Returns where, in words.
    pub fn save(&self, renderer: &mut Renderer) -> Result<String> {
        let &Self { ref loaded, ref objects, ref camera, ref settings, size, supersample } = self;
        let mut frame = Frame::new(size.0, size.1)?;
        let terrain = loaded.world.terrain();
        let all = &loaded.with_villages(objects, camera, settings.time_seconds);
        Supersampler::new(size, supersample)?
            .render(renderer, terrain, all, camera, settings, &mut frame)?;

        // Empty files claim all three names, against another window that saves in the same folder.
        let names = |picture: &Path| ["png", "scene", "txt"].map(|it| picture.with_extension(it));
        let remove = |files: &[PathBuf]| files.iter().for_each(|it| drop(fs::remove_file(it)));
        let claim = |picture: &Path| {
            let files = names(picture);
            let create = |at| File::create_new(&files[at]).inspect_err(|_| remove(&files[..at]));
            (0..files.len()).try_for_each(|at| create(at).map(drop))
        };
        let paths = names(&files::create_numbered("voxelspace", "png", claim)?.0);
        let [picture, scene, note] = &paths;
        let again = picture.with_extension("again.png");
        let mut command =
            cli::render_command(scene, loaded.shows_villages(), camera, settings, size, &again);
        if supersample > 1 {
            command += &format!(" --supersample {supersample}");
        }
        command.push('\n');
        let objects = objects.iter().filter_map(cli::object_text);
        let text = files::flight::scene::text(&loaded.pinned_spec(), objects, scene);
        let save = || {
            for (path, text) in [(scene, &text), (note, &command)] {
                Output::create(path, &[])?.save(|out| Ok(out.write_all(text.as_bytes())?))?;
            }
            Output::create(picture, &[])?.save(|out| files::write_png(out, &frame))
        };
        save().inspect_err(|_| remove(&paths))?;

        // The note has the command too, so a closed terminal loses nothing.
        let _ = io::stdout().write_all(command.as_bytes());
        Ok(format!("Saved {}, and its command in {}", picture.display(), note.display()))
    }
}

/// Saves a picture as it is. Returns where, in words.
pub fn save_slide(picture: &Frame) -> Result<String> {
    let (path, _) = files::create_numbered("slide", "png", |path: &Path| File::create_new(path))?;
    let save = || Output::create(&path, &[])?.save(|out| files::write_png(out, picture));
    save().inspect_err(|_| drop(fs::remove_file(&path)))?;
    Ok(format!("Saved {}", path.display()))
}
