//! Turns SDL's events into the session's actions and controls.

use std::{collections::HashMap, path::PathBuf, time::Duration};

use sdl2::{
    Sdl,
    controller::Button,
    event::{Event, WindowEvent},
    keyboard::{Keycode, Mod, Scancode},
    mouse::{MouseButton, MouseUtil},
    sys::SDL_EventType::SDL_KEYMAPCHANGED,
};

use super::{
    Screen,
    gamepads::{self, Gamepads},
};
use crate::{
    game::Controls,
    ui::{
        Session,
        keys::{self, Action, Motion},
    },
};

const MOUSE_DEGREES_PER_COUNT: f64 = 0.12;
/// Virtual machines can report huge movements.
const MOST_MOUSE_COUNTS: i32 = 200;

/// The shortest tap lasts this long, which is more than one of the game's ticks.
const LEAST_HOLD: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, PartialEq)]
enum Switch {
    Key(Scancode),
    Mouse,
    RightButton,
    Pad(Button),
}

struct Hold {
    switch: Switch,
    motion: Motion,
    is_released: bool,
    /// Until the game has felt it for long enough.
    owed: Duration,
}

/// What is held down. A press and its release may both come between two frames.
#[derive(Default)]
struct Holds(Vec<Hold>);

impl Holds {
    fn press(&mut self, switch: Switch, motion: Motion) {
        self.0.push(Hold { switch, motion, is_released: false, owed: LEAST_HOLD });
    }

    fn release(&mut self, is_meant: impl Fn(Switch) -> bool) {
        self.0.iter_mut().for_each(|hold| hold.is_released |= is_meant(hold.switch));
        self.let_pass(Duration::ZERO);
    }

    fn let_pass(&mut self, elapsed: Duration) {
        self.0.iter_mut().for_each(|hold| hold.owed = hold.owed.saturating_sub(elapsed));
        self.0.retain(|hold| !hold.is_released || !hold.owed.is_zero());
    }

    fn motions(&self) -> impl Iterator<Item = Motion> {
        self.0.iter().map(|hold| hold.motion)
    }
}

pub struct Input {
    held: Holds,
    mouse: MouseUtil,
    /// From a click until Esc. The mouse is lent to whatever needs a pointer meanwhile.
    wants_mouse: bool,
    pub has_focus: bool,
    /// `None` where SDL cannot look for any.
    gamepads: Option<Gamepads>,
    dropped: Vec<PathBuf>,
}

impl Input {
    pub fn new(sdl: &Sdl) -> Self {
        Self {
            held: Holds::default(),
            mouse: sdl.mouse(),
            wants_mouse: false,
            has_focus: true,
            gamepads: Gamepads::new(sdl),
            dropped: Vec::new(),
        }
    }

    pub fn controls(&self) -> Controls {
        let sticks = self.gamepads.iter().flat_map(|it| it.motions.iter().copied());
        keys::controls(self.held.motions().chain(sticks))
    }

    /// Takes the time for which the game has had the controls.
    pub fn let_pass(&mut self, elapsed: Duration) {
        self.held.let_pass(elapsed);
    }

    /// Returns whether the picture may have changed.
    pub fn handle(&mut self, event: Event, screen: &Screen, session: &mut Session) -> bool {
        self.follow_pointer(session);
        let is_steering = self.mouse.relative_mouse_mode();
        match event {
            Event::Quit { .. } => session.wants_to_quit = true,
            Event::KeyDown { scancode: Some(key), keymod, repeat, .. } => {
                let name = key_name(key, keymod);
                // A held Enter would choose on one page after another.
                if !(repeat && name == "Enter") && session.offer_key(name) {
                    return true;
                }
                match session.action_of(name).filter(|action| !repeat || action.repeats()) {
                    Some(Action::Back) if is_steering && !session.is_in_game() => {
                        self.wants_mouse = false
                    }
                    Some(Action::Hold(Motion::TurnRight(way)))
                        if is_steering && !matches!(name, "Left" | "Right") =>
                    {
                        self.held.press(Switch::Key(key), Motion::Rightward(way))
                    }
                    Some(action) => self.act(Switch::Key(key), action, session),
                    None => return false,
                }
            }
            Event::KeyUp { scancode: Some(key), .. } => {
                self.held.release(|it| it == Switch::Key(key))
            }
            Event::Window { win_event: WindowEvent::FocusLost, .. } => {
                self.held.release(|_| true);
                session.lose_controls();
                self.has_focus = false;
            }
            Event::Window { win_event: WindowEvent::FocusGained, .. } => self.has_focus = true,
            Event::Window { win_event: WindowEvent::Leave, .. } => session.point(None, false),
            Event::Window { .. } => {}
            Event::MouseMotion { xrel, yrel, .. } if is_steering => {
                let preferences = *session.preferences();
                let degrees = |counts: i32| {
                    f64::from(counts.clamp(-MOST_MOUSE_COUNTS, MOST_MOUSE_COUNTS))
                        * MOUSE_DEGREES_PER_COUNT
                        * f64::from(preferences.mouse_percent)
                        / 100.0
                };
                session.look(degrees(xrel), -degrees(yrel) * preferences.look_sign());
            }
            Event::MouseMotion { x, y, mousestate, .. } => {
                session.point(screen.on_picture(x, y), mousestate.left());
                return session.uses_pointer();
            }
            Event::MouseButtonDown { mouse_btn: MouseButton::Left, x, y, .. } => {
                match screen.on_picture(x, y) {
                    Some(at) if session.uses_pointer() => session.click(at),
                    _ if is_steering => self.held.press(Switch::Mouse, Motion::Fire),
                    _ => self.wants_mouse |= !session.uses_pointer(),
                }
            }
            Event::MouseButtonUp { mouse_btn: MouseButton::Left, .. } => {
                self.held.release(|it| it == Switch::Mouse)
            }
            Event::MouseButtonDown { mouse_btn: MouseButton::Right, .. } if is_steering => {
                self.held.press(Switch::RightButton, Motion::Cannon)
            }
            Event::MouseButtonUp { mouse_btn: MouseButton::Right, .. } => {
                self.held.release(|it| it == Switch::RightButton)
            }
            Event::MouseWheel { y, .. } => session.scroll(-y),
            Event::DropFile { filename, .. } => self.dropped.push(filename.into()),
            Event::DropComplete { .. } if !self.dropped.is_empty() => {
                session.drop_files(std::mem::take(&mut self.dropped))
            }
            // `which` is a device index here, and an instance id in every other event.
            Event::JoyDeviceAdded { which, .. } => {
                let news = self.gamepads.as_mut().and_then(|gamepads| gamepads.add(which));
                news.into_iter().for_each(|news| session.mention(news));
            }
            Event::JoyDeviceRemoved { which, .. } => {
                if self.gamepads.as_mut().is_some_and(|gamepads| gamepads.remove(which)) {
                    session.lose_controls();
                }
            }
            Event::Unknown { type_, .. } if type_ == SDL_KEYMAPCHANGED as u32 => {
                session.follow_layout(layout())
            }
            _ => return false,
        }
        true
    }

    /// Comes after a frame's events. Returns whether the picture may have changed.
    pub fn poll(&mut self, session: &mut Session) -> bool {
        let changes = self.gamepads.as_mut().map_or(vec![], |it| it.poll(session.preferences()));
        for &(button, is_down) in &changes {
            if !is_down {
                self.held.release(|it| it == Switch::Pad(button));
                continue;
            }
            let key = gamepads::key(button).filter(|_| session.is_asking());
            let action = key.map_or(gamepads::action(button, session.is_fighting()), keys::action);
            // A button that nothing takes must neither fly the craft nor leave the world.
            let is_stray = |it: &Action| matches!(it, Action::Hold(_) | Action::World(_));
            if !key.is_some_and(|key| session.offer_key(key))
                && let Some(action) = action.filter(|it| key.is_none() || !is_stray(it))
            {
                self.act(Switch::Pad(button), action, session);
            }
        }
        self.follow_pointer(session);
        !changes.is_empty()
    }

    fn follow_pointer(&self, session: &Session) {
        let steers = self.wants_mouse && self.has_focus && !session.uses_pointer();
        if steers != self.mouse.relative_mouse_mode() {
            self.mouse.set_relative_mouse_mode(steers);
        }
    }

    fn act(&mut self, switch: Switch, action: Action, session: &mut Session) {
        match action {
            Action::Hold(motion) => self.held.press(switch, motion),
            _ => session.act(action),
        }
    }
}

/// The character that is printed on each key, by its place.
pub fn layout() -> HashMap<&'static str, char> {
    let printed = |key| char::from_u32(Keycode::from_scancode(key)?.into_i32() as u32);
    let places = (Scancode::A as i32..=Scancode::Slash as i32).filter_map(Scancode::from_i32);
    let places = places.filter(|key| key.name().len() == 1);
    places.filter_map(|key| Some((key.name(), printed(key)?))).collect()
}

/// A key as the table of bindings names it. Other chords belong to the desktop.
fn key_name(key: Scancode, modifiers: Mod) -> &'static str {
    if modifiers.intersects(Mod::LCTRLMOD | Mod::RCTRLMOD | Mod::LGUIMOD | Mod::RGUIMOD) {
        return "";
    }
    match (key, modifiers.intersects(Mod::LALTMOD | Mod::RALTMOD)) {
        (Scancode::Return | Scancode::KpEnter, true) => "Alt+Enter",
        (_, true) => "",
        (Scancode::Return | Scancode::KpEnter, _) => "Enter",
        (Scancode::LShift | Scancode::RShift, _) => "Shift",
        _ => key.name(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_between_two_frames_lasts_for_a_tick_and_a_hold_until_its_release() {
        let mut held = Holds::default();
        held.press(Switch::Mouse, Motion::Fire);
        held.press(Switch::Key(Scancode::LShift), Motion::Boost);
        held.release(|it| it == Switch::Mouse);
        for is_firing in [true, true, true, false] {
            let controls = keys::controls(held.motions());
            assert_eq!((controls.fire, controls.boost), (is_firing, true));
            held.let_pass(Duration::from_millis(4));
        }
        held.release(|_| true);
        assert_eq!(held.motions().count(), 0);
    }

    #[test]
    fn every_bound_key_exists_and_is_bound_once() {
        let names: Vec<_> = keys::names().collect();
        for name in &names {
            let pressable = (0..256).filter_map(Scancode::from_i32).any(|key| {
                [Mod::NOMOD, Mod::LALTMOD].iter().any(|&held| key_name(key, held) == *name)
            });
            assert!(pressable, "{name}");
            assert_eq!(names.iter().filter(|other| *other == name).count(), 1, "{name}");
        }
    }
}
