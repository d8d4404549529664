//! The library and the program, as their users see them. One binary, so that it links once.

mod accuracy;
mod commands;
mod downloads;
mod example;
mod golden;
mod outputs;
mod pictures;
mod places;
mod released;
mod sandbox;
mod stages;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
mod worlds;
