//! What a flight sounds like. All of it is synthesised, from noise and sines.
//!
//! The [`Listener`] follows the game and says what is [`Heard`]. The [`Mixer`] makes samples of that, on
//! the sound device's thread.

mod drone;
mod effects;
mod listener;
mod mixer;
mod signal;
#[cfg(test)]
mod tests;
mod voice;

pub use listener::Listener;
pub use mixer::{Heard, Mixer};
pub use signal::SAMPLES_PER_SECOND;
