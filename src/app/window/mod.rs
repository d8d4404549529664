//! The SDL2 window: events in, pictures and sound out.

mod gamepads;
mod input;
mod screen;
mod speaker;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use anyhow::Result;
pub use screen::Screen;
use sdl2::event::Event;

use crate::ui::Session;
use input::Input;
use speaker::Speaker;

/// While nothing moves, how often to look for a finished world or an expired notice. A window
/// that nobody attends to rests as long after each picture.
const IDLE_WAIT: Duration = Duration::from_millis(100);

/// Runs until the user quits.
pub fn run(mut screen: Screen, mut session: Session) -> Result<()> {
    let mut events = screen.sdl.event_pump().map_err(anyhow::Error::msg)?;
    let textures = screen.canvas.texture_creator();
    let mut texture = None;
    screen.reveal(&session.title())?;
    session.follow_layout(input::layout());
    // Looking for game controllers is slow, so the first picture comes before it.
    screen.show(&textures, &mut texture, &mut session)?;
    let mut input = Input::new(&screen.sdl);
    let mut speaker = Speaker::default();
    let mut previous = Instant::now();

    loop {
        let is_still = session.is_still(&input.controls());
        let idle = is_still || screen.is_minimized();
        let awaited =
            idle.then(|| events.wait_event_timeout(IDLE_WAIT.as_millis() as u32)).flatten();
        let mut changed = false;
        for event in awaited.into_iter().chain(events.poll_iter()) {
            if let Event::RenderDeviceReset { .. } = event {
                // It was lost with the device.
                texture = None;
                changed = true;
            }
            if let Event::AudioDeviceRemoved { iscapture: false, .. } = event {
                speaker.lose_device();
            }
            changed |= input.handle(event, &screen, &mut session);
        }
        changed |= input.poll(&mut session);
        if session.wants_to_quit {
            return session.outcome();
        }

        let start = Instant::now();
        let elapsed = if idle { Duration::ZERO } else { start - previous };
        previous = start;
        changed |= session.advance(elapsed, &input.controls());
        // A tap in a pause must not wait for the flight to go on.
        input.let_pass(if session.is_still(&input.controls()) { Duration::MAX } else { elapsed });
        speaker.play(&screen, session.preferences().volume_percent, session.take_sound());
        if changed && !screen.is_minimized() {
            screen.show(&textures, &mut texture, &mut session)?;
            // Vsync cannot be relied on to hold the loop back.
            let rest = screen.frame_time().saturating_sub(start.elapsed());
            let is_watched = input.has_focus || session.runs_by_itself();
            std::thread::sleep(if is_watched { rest } else { IDLE_WAIT });
        }
    }
}
