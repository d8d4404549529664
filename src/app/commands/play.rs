//! `voxelspace play`.

use anyhow::Result;

use super::setup::Setup;
use crate::{
    cli::PlayArgs,
    files,
    ui::{PreferencesFile, Progress, Session},
    window::{self, Screen},
};

pub fn run(mut args: PlayArgs) -> Result<()> {
    args.record.as_deref().map(files::check_new).transpose()?;
    if let Some(seed) = args.campaign {
        // The session says what is wrong with the file.
        let mut progress = Progress::new(files::data_folder());
        let _ = progress.read();
        let world = progress.stage_to_fly(seed).world();
        args.map.seed = world.generated().map(|(seed, _)| seed);
        (args.map.look.biome, args.map.look.sun) = (world.options.biome, world.options.sun);
    }
    // The world and the window each take a good part of the start-up, so they are made side by side.
    let (setup, screen) = std::thread::scope(|scope| {
        let setup = scope.spawn(|| Setup::new(&args.map, &args.view));
        let screen = Screen::open(args.view.window_size());
        if let Ok(screen) = &screen
            && screen.is_quit_before(|| setup.is_finished())?
        {
            // The load cannot be stopped, and has written nothing.
            std::process::exit(0);
        }
        anyhow::Ok((setup.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), screen))
    })?;
    let Setup { renderer, frame, loaded, folder, flight, camera, .. } = setup?;
    args.view.camera = camera;
    let file = PreferencesFile::new(files::settings_folder());
    window::run(screen?, Session::new(&args, renderer, frame, loaded, &folder, flight, file)?)
}
