//! Turns SDL's events into the session's actions and controls.

use std::path::PathBuf;

use sdl2::{
    Sdl,
    event::{Event, WindowEvent},
    keyboard::{Mod, Scancode},
    mouse::{MouseButton, MouseUtil},
};

use super::{Screen, gamepads::Gamepads};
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

pub struct Input {
    held: Vec<(Scancode, Motion)>,
    mouse: MouseUtil,
    /// `None` where SDL cannot look for any.
    gamepads: Option<Gamepads>,
    dropped: Vec<PathBuf>,
    pub wants_to_quit: bool,
}

impl Input {
    pub fn new(sdl: &Sdl) -> Self {
        Self {
            held: Vec::new(),
            mouse: sdl.mouse(),
            gamepads: Gamepads::new(sdl),
            dropped: Vec::new(),
            wants_to_quit: false,
        }
    }

    pub fn controls(&self) -> Controls {
        let sticks = self.gamepads.iter().flat_map(Gamepads::motions);
        keys::controls(self.held.iter().map(|key| key.1).chain(sticks))
    }

    /// Returns whether the picture may have changed.
    pub fn handle(&mut self, event: Event, screen: &mut Screen, session: &mut Session) -> bool {
        match event {
            Event::Quit { .. } => self.wants_to_quit = true,
            Event::KeyDown { scancode: Some(key), keymod, repeat, .. } => {
                let name = key_name(key, keymod);
                if session.offer_key(name) {
                    return true;
                }
                match keys::action(name) {
                    Some(Action::Hold(motion)) if !repeat => self.held.push((key, motion)),
                    Some(action) if !repeat || action.repeats() => {
                        self.act(action, screen, session)
                    }
                    _ => return false,
                }
            }
            Event::KeyUp { scancode, .. } => self.held.retain(|key| Some(key.0) != scancode),
            Event::Window { win_event: WindowEvent::FocusLost, .. } => {
                self.held.clear();
                self.mouse.set_relative_mouse_mode(false);
            }
            Event::Window { win_event: WindowEvent::Leave, .. } => session.point(None, false),
            Event::Window { .. } => {}
            Event::MouseMotion { xrel, yrel, .. } if self.mouse.relative_mouse_mode() => {
                let degrees = |counts: i32| {
                    f64::from(counts.clamp(-MOST_MOUSE_COUNTS, MOST_MOUSE_COUNTS))
                        * MOUSE_DEGREES_PER_COUNT
                };
                session.look(degrees(xrel), -degrees(yrel));
            }
            Event::MouseMotion { x, y, mousestate, .. } => {
                session.point(screen.on_picture(x, y), mousestate.left());
                return session.uses_pointer();
            }
            Event::MouseButtonDown { mouse_btn: MouseButton::Left, x, y, .. } => {
                match screen.on_picture(x, y) {
                    Some(at) if session.uses_pointer() => session.click(at),
                    _ => self.mouse.set_relative_mouse_mode(!session.uses_pointer()),
                }
            }
            Event::MouseWheel { y, .. } => session.scroll(-y),
            Event::DropFile { filename, .. } => self.dropped.push(filename.into()),
            Event::DropComplete { .. } if !self.dropped.is_empty() => {
                session.drop_files(std::mem::take(&mut self.dropped))
            }
            other => match self.gamepads.as_mut().and_then(|gamepads| gamepads.handle(&other)) {
                Some(action) => self.act(action, screen, session),
                None => return false,
            },
        }
        true
    }

    fn act(&mut self, action: Action, screen: &mut Screen, session: &mut Session) {
        match action {
            Action::Quit if self.mouse.relative_mouse_mode() => {
                self.mouse.set_relative_mouse_mode(false)
            }
            Action::Quit => self.wants_to_quit |= !session.close(),
            Action::FullScreen => screen.switch_full_screen(),
            _ => session.act(action),
        }
        if session.uses_pointer() {
            self.mouse.set_relative_mouse_mode(false);
        }
    }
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
    fn every_bound_key_exists_and_is_bound_once() {
        let names: Vec<_> = keys::bindings().flat_map(|binding| binding.key_names()).collect();
        for name in &names {
            let pressable = (0..256).filter_map(Scancode::from_i32).any(|key| {
                [Mod::NOMOD, Mod::LALTMOD].iter().any(|&held| key_name(key, held) == *name)
            });
            assert!(pressable, "{name}");
            assert_eq!(names.iter().filter(|other| *other == name).count(), 1, "{name}");
        }
    }
}
