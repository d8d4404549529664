//! Plays the mixer through SDL's audio, where there is a device.

use std::{cell::OnceCell, fs, time::Duration};

use sdl2::{
    Sdl,
    audio::{AudioCallback, AudioDevice, AudioSpecDesired},
};

use super::Screen;
use crate::sound::{Heard, Mixer, SAMPLES_PER_SECOND};

/// 21 ms. Fewer would run dry while the renderer has every core.
const BUFFER_SAMPLES: u16 = 1024;

impl AudioCallback for Mixer {
    type Channel = i16;

    fn callback(&mut self, samples: &mut [i16]) {
        self.fill(samples);
    }
}

#[derive(Default)]
pub struct Speaker {
    /// Opened for the first sound, so that `--mute` leaves it alone. `None` if there is none.
    device: OnceCell<Option<AudioDevice<Mixer>>>,
}

impl Speaker {
    pub fn play(&mut self, screen: &Screen, mut heard: Heard) {
        // The flight stands still in a minimised window.
        heard.is_audible &= !screen.is_minimized();
        if heard.is_audible {
            self.device.get_or_init(|| open(&screen.sdl));
        }
        if let Some(Some(device)) = self.device.get_mut() {
            device.lock().hear(heard);
        }
    }
}

/// Fades out, since a sound that is cut off clicks.
impl Drop for Speaker {
    fn drop(&mut self) {
        if let Some(Some(device)) = self.device.get_mut() {
            device.lock().hear(Heard::default());
            let buffer_seconds = f32::from(BUFFER_SAMPLES) / SAMPLES_PER_SECOND as f32;
            std::thread::sleep(Duration::from_secs_f32(Mixer::FADE_SECONDS + 2.0 * buffer_seconds));
        }
    }
}

fn open(sdl: &Sdl) -> Option<AudioDevice<Mixer>> {
    if cfg!(target_os = "linux") && !has_sound_card() {
        // The libraries of ALSA and PipeWire would complain on standard error, and PipeWire answers
        // as PulseAudio too. The user's own choice overrules a hint.
        sdl2::hint::set("SDL_AUDIODRIVER", "pulseaudio");
    }
    let wish = AudioSpecDesired {
        freq: Some(SAMPLES_PER_SECOND as i32),
        channels: Some(2),
        samples: Some(BUFFER_SAMPLES),
    };
    // SDL converts for a device that wants another rate or format.
    let device = sdl.audio().ok()?.open_playback(None, &wish, |_| Mixer::new()).ok()?;
    device.resume();
    Some(device)
}

/// Whether Linux has one that this user may open.
fn has_sound_card() -> bool {
    let mut nodes = fs::read_dir("/dev/snd").into_iter().flatten().flatten();
    nodes.any(|node| {
        node.file_name().to_string_lossy().starts_with("controlC")
            && fs::File::open(node.path()).is_ok()
    })
}
