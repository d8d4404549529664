//! The `voxelspace` program: flags in, one message out if anything goes wrong.
//!
//! Imports run downwards through this list, and only `window` knows SDL.

#![cfg_attr(not(feature = "window"), allow(unused, reason = "most of flying needs the window"))]

mod commands;

#[cfg(feature = "window")]
mod window;

mod ui;

mod cli;

mod lab;

mod sound;

mod game;

mod files;

mod track;
mod world_spec;

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod allocator;
mod canvas;
mod change;
mod compass;
mod crater;
mod earthwork;
mod flight;
mod keycaps;
mod supersample;
mod values;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::Parser;

fn main() -> ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    allocator::use_one_heap_if_limited();
    let Err(error) = commands::run(cli::Cli::parse()) else { return ExitCode::SUCCESS };
    let is_closed_pipe = |cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe;
    if error.chain().filter_map(|cause| cause.downcast_ref()).any(is_closed_pipe) {
        // Whoever was reading has all that they wanted.
        return ExitCode::SUCCESS;
    }
    let causes = error.chain().map(|cause| match cause.downcast_ref() {
        Some(voxelspace::Error::Setting { .. }) => format!("--{cause}"),
        _ => cause.to_string(),
    });
    // If standard error is closed too, the exit code still tells.
    let _ = writeln!(io::stderr(), "error: {}", causes.collect::<Vec<_>>().join(": "));
    ExitCode::FAILURE
}
