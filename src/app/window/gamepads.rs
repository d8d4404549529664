//! Game controllers, which may come and go at any time.

use sdl2::{
    GameControllerSubsystem, Sdl,
    controller::{Axis, Button, GameController},
    event::Event,
};

use crate::{
    game::MissionKind,
    ui::keys::{Action, Motion},
};

/// Sticks rest a little off centre. Inside this fraction of their travel they count as still.
const DEAD_ZONE: f64 = 0.18;

/// What a button does in flight.
pub fn action(button: Button) -> Option<Action> {
    Some(match button {
        Button::A => Action::Autopilot,
        Button::B => Action::Filter,
        Button::X => Action::Math,
        Button::Y => Action::Look,
        Button::Start => Action::Pause,
        Button::Back => Action::Map,
        Button::LeftShoulder => Action::Hold(Motion::Fire),
        Button::RightShoulder => Action::Hold(Motion::Boost),
        Button::DPadUp => Action::CompareLayout,
        Button::DPadDown => Action::Play(MissionKind::Raid),
        Button::DPadLeft => Action::Play(MissionKind::Trial),
        Button::DPadRight => Action::World(1),
        _ => return None,
    })
}

/// The key that a button stands for in the menu, on a page, or on a result.
pub fn key(button: Button) -> Option<&'static str> {
    Some(match button {
        Button::A => "Enter",
        Button::B => "Escape",
        Button::DPadUp => "Up",
        Button::DPadDown => "Down",
        Button::DPadLeft => "Left",
        Button::DPadRight => "Right",
        _ => return None,
    })
}

pub struct Gamepads {
    subsystem: GameControllerSubsystem,
    /// SDL reports on a controller only while its handle lives.
    open: Vec<GameController>,
}

impl Gamepads {
    /// Controllers that are already plugged in arrive as events too.
    pub fn new(sdl: &Sdl) -> Option<Self> {
        Some(Self { subsystem: sdl.game_controller().ok()?, open: Vec::new() })
    }

    /// Follows their coming and going.
    pub fn handle(&mut self, event: &Event) {
        match *event {
            // `which` is a device index here, and an instance id in every other event.
            Event::ControllerDeviceAdded { which, .. } => {
                let Ok(added) = self.subsystem.open(which) else { return };
                self.open.retain(|pad| pad.instance_id() != added.instance_id());
                self.open.push(added);
            }
            Event::ControllerDeviceRemoved { which, .. } => {
                self.open.retain(|pad| pad.instance_id() != which)
            }
            _ => {}
        }
    }

    pub fn motions(&self) -> impl Iterator<Item = Motion> {
        self.open.iter().flat_map(|pad| {
            let axis = |axis| {
                let travel = f64::from(pad.axis(axis)) / f64::from(i16::MAX);
                ((travel.abs() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0).copysign(travel)
            };
            [
                Motion::Forward(-axis(Axis::LeftY)),
                Motion::Rightward(axis(Axis::LeftX)),
                Motion::TurnRight(axis(Axis::RightX)),
                Motion::LookUp(-axis(Axis::RightY)),
                Motion::Climb(axis(Axis::TriggerRight) - axis(Axis::TriggerLeft)),
            ]
        })
    }
}

#[cfg(test)]
#[allow(unsafe_code, reason = "the sdl2 crate does not wrap virtual joysticks")]
mod tests {
    use sdl2::sys;

    use super::*;
    use crate::{game::Controls, ui::keys};

    #[test]
    fn a_virtual_controller_is_plugged_in_flown_and_pulled_out() {
        sdl2::hint::set("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1");
        let sdl = sdl2::init().unwrap();
        let mut gamepads = Gamepads::new(&sdl).unwrap();
        let mut events = sdl.event_pump().unwrap();
        let mut poll = |gamepads: &mut Gamepads| {
            let events = events.poll_iter().inspect(|event| gamepads.handle(event));
            let pressed = events.filter_map(|event| match event {
                Event::ControllerButtonDown { button, .. } => action(button),
                _ => None,
            });
            let actions: Vec<_> = pressed.collect();
            (actions, keys::controls(gamepads.motions()))
        };

        // SAFETY: the joystick subsystem is running, and the arguments are plain numbers.
        let index = unsafe {
            sys::SDL_JoystickAttachVirtual(
                sys::SDL_JoystickType::SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                6,
                15,
                0,
            )
        };
        poll(&mut gamepads);
        let id = gamepads.open.last().expect("it was plugged in").instance_id() as i32;
        let set = |forward: i16, button: u8| {
            // SAFETY: `gamepads` holds the joystick open, and it has this axis and this button.
            unsafe {
                let joystick = sys::SDL_JoystickFromInstanceID(id);
                sys::SDL_JoystickSetVirtualAxis(joystick, Axis::LeftY as i32, -forward);
                sys::SDL_JoystickSetVirtualButton(joystick, Button::B as i32, button);
            }
        };

        set(4000, 0);
        assert_eq!(poll(&mut gamepads), (vec![], Controls::default()), "inside the dead zone");
        set(i16::MAX, 1);
        assert_eq!(
            poll(&mut gamepads),
            (vec![Action::Filter], Controls { forward: 1.0, ..Controls::default() })
        );

        // SAFETY: `index` is the joystick that was attached above.
        unsafe { sys::SDL_JoystickDetachVirtual(index) };
        assert_eq!(poll(&mut gamepads).1, Controls::default());
        assert!(gamepads.open.iter().all(|pad| pad.instance_id() as i32 != id));
    }
}
