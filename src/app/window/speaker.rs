//! Plays the mixer through SDL's audio, where there is a device.

use std::{
    fs,
    time::{Duration, Instant},
};

use sdl2::{
    Sdl,
    audio::{AudioCallback, AudioDevice, AudioSpecDesired},
};

use super::Screen;
use crate::sound::{Heard, Mixer, SAMPLES_PER_SECOND};

/// 21 ms. Fewer would run dry while the renderer has every core.
const BUFFER_SAMPLES: u16 = 1024;
/// Between tries to open a device. It doubles from the first to the second.
const RETRY_SECONDS: [u64; 2] = [1, 16];
/// How much of a change of volume each sample makes up, so that it does not click.
const GAIN_EASING: f32 = 0.002;

struct Amplifier {
    mixer: Mixer,
    gain: f32,
    wanted_gain: f32,
}

impl AudioCallback for Amplifier {
    type Channel = i16;

    fn callback(&mut self, samples: &mut [i16]) {
        self.mixer.fill(samples);
        for sample in samples {
            self.gain += GAIN_EASING * (self.wanted_gain - self.gain);
            *sample = (f32::from(*sample) * self.gain).round() as i16;
        }
    }
}

#[derive(Default)]
pub struct Speaker {
    /// Opened for the first sound, so that `--mute` leaves it alone.
    device: Option<AudioDevice<Amplifier>>,
    /// When it was last tried, and how many seconds to wait from then.
    last_try: Option<(Instant, u64)>,
}

impl Speaker {
    pub fn play(&mut self, screen: &Screen, volume_percent: u32, mut heard: Heard) {
        // The flight stands still in a minimised window.
        heard.is_audible &= !screen.is_minimized();
        // Squared, so that the steps sound about even.
        let gain = (volume_percent as f32 / 100.0).powi(2);
        let is_due = self.last_try.is_none_or(|(at, seconds)| at.elapsed().as_secs() >= seconds);
        if heard.is_audible && self.device.is_none() && is_due {
            self.device = open(&screen.sdl, gain);
            let failed = self.last_try.filter(|_| self.device.is_none());
            let seconds = failed.map_or(RETRY_SECONDS[0], |it| (2 * it.1).min(RETRY_SECONDS[1]));
            self.last_try = Some((Instant::now(), seconds));
        }
        if let Some(mut amplifier) = self.device.as_mut().map(AudioDevice::lock) {
            amplifier.wanted_gain = gain;
            amplifier.mixer.hear(heard);
        }
    }

    /// It was unplugged, or its server has gone. The next sound opens another.
    pub fn lose_device(&mut self) {
        self.device = None;
    }
}

/// Fades out, since a sound that is cut off clicks.
impl Drop for Speaker {
    fn drop(&mut self) {
        if let Some(device) = &mut self.device {
            device.lock().mixer.hear(Heard::default());
            let buffer_seconds = f32::from(BUFFER_SAMPLES) / SAMPLES_PER_SECOND as f32;
            std::thread::sleep(Duration::from_secs_f32(Mixer::FADE_SECONDS + 2.0 * buffer_seconds));
        }
    }
}

fn open(sdl: &Sdl, gain: f32) -> Option<AudioDevice<Amplifier>> {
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
    let amplifier = |_| Amplifier { mixer: Mixer::new(), gain, wanted_gain: gain };
    // SDL converts for a device that wants another rate or format.
    let device = sdl.audio().ok()?.open_playback(None, &wish, amplifier).ok()?;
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
