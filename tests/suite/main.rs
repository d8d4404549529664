//! The library and the program, as their users see them. One binary, so that it links once.

mod accuracy;
mod border;
mod changes;
mod columns;
mod commands;
mod downloads;
mod example;
mod golden;
mod library;
mod models;
mod outputs;
mod pictures;
mod places;
mod released;
mod sandbox;
mod shot;
#[cfg(all(feature = "window", target_os = "linux"))]
mod sound;
mod stages;
#[cfg(all(feature = "window", target_os = "linux"))]
mod tour;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
mod worlds;
