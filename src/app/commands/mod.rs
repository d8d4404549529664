//! One function for each command: from flags to work to what is printed.

mod bench;
mod compare;
mod generate;
mod info;
#[cfg(feature = "window")]
mod play;
mod progress;
mod render;
mod setup;
mod sortie_film;

use std::io::{self, Write};

use anyhow::{Context, Result};
use clap::CommandFactory;

use crate::{
    cli::{Cli, Command},
    files, ui,
};

pub fn run(cli: Cli) -> Result<()> {
    let command = cli.command.unwrap_or(Command::Play(cli.play));
    files::delete_temporaries_on_signal(matches!(command, Command::Play(_)))?;
    match command {
        #[cfg(feature = "window")]
        Command::Play(args) => play::run(args),
        #[cfg(not(feature = "window"))]
        Command::Play(_) => anyhow::bail!(
            "this build has no window; build with the `window` feature, or use `voxelspace render`"
        ),
        Command::Render(args) => render::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Info(args) => info::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Keys => Ok(write!(io::stdout(), "{}", ui::keys::markdown_table())?),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "voxelspace", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
        Command::Man { command } => print_manual(command.as_deref()),
    }
}

fn print_manual(command: Option<&str>) -> Result<()> {
    let mut page = Cli::command();
    page.build();
    if let Some(name) = command {
        let found = page.find_subcommand(name).cloned();
        page = found.with_context(|| {
            format!("{name}: there is no such command; `voxelspace --help` lists them")
        })?;
    }
    Ok(clap_mangen::Man::new(page).render(&mut io::stdout())?)
}
