//! What a flight sounds like. All of it is synthesised, from noise and sines.
//!
//! The [`Ear`] follows the game and says what is [`Heard`]. The [`Mixer`] makes samples of that, on
//! the sound device's thread.

mod drone;
mod ear;
mod effects;
mod mixer;
mod signal;
#[cfg(test)]
mod tests;
mod voice;

pub use ear::Ear;
pub use mixer::{Heard, Mixer};
pub use signal::SAMPLES_PER_SECOND;
