//! Game controllers, which may come and go at any time.

use sdl2::{
    GameControllerSubsystem, Sdl,
    controller::{Axis, Button, GameController},
    event::Event,
};

use crate::ui::keys::{Action, Motion};

/// Sticks rest a little off centre. Inside this share of their travel they count as still.
const DEAD_ZONE: f64 = 0.18;

const BUTTONS: [(Button, Action); 9] = [
    (Button::A, Action::Autopilot),
    (Button::B, Action::Filter),
    (Button::X, Action::Math),
    (Button::Y, Action::Look),
    (Button::Start, Action::Pause),
    (Button::Back, Action::Map),
    (Button::LeftShoulder, Action::Play(crate::game::Game::Trial)),
    (Button::DPadUp, Action::CompareLayout),
    (Button::DPadRight, Action::World(1)),
];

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

    pub fn handle(&mut self, event: &Event) -> Option<Action> {
        match *event {
            // `which` is a device index here, and an instance id in every other event.
            Event::ControllerDeviceAdded { which, .. } => {
                let added = self.subsystem.open(which).ok()?;
                self.open.retain(|pad| pad.instance_id() != added.instance_id());
                self.open.push(added);
            }
            Event::ControllerDeviceRemoved { which, .. } => {
                self.open.retain(|pad| pad.instance_id() != which)
            }
            Event::ControllerButtonDown { button, .. } => {
                return BUTTONS.iter().find(|bound| bound.0 == button).map(|bound| bound.1);
            }
            _ => {}
        }
        None
    }

    pub fn motions(&self) -> impl Iterator<Item = Motion> {
        self.open.iter().flat_map(|pad| {
            let axis = |axis| {
                let travel = f64::from(pad.axis(axis)) / f64::from(i16::MAX);
                ((travel.abs() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0).copysign(travel)
            };
            let sticks = [
                Motion::Forward(-axis(Axis::LeftY)),
                Motion::Rightward(axis(Axis::LeftX)),
                Motion::TurnRight(axis(Axis::RightX)),
                Motion::LookUp(-axis(Axis::RightY)),
                Motion::Climb(axis(Axis::TriggerRight) - axis(Axis::TriggerLeft)),
            ];
            sticks.into_iter().chain(pad.button(Button::RightShoulder).then_some(Motion::Boost))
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
            let actions: Vec<_> =
                events.poll_iter().filter_map(|event| gamepads.handle(&event)).collect();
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
