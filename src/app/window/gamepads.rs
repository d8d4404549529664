//! Game controllers, which may come and go at any time.

use sdl2::{
    GameControllerSubsystem, JoystickSubsystem, Sdl,
    controller::{Axis, Button, GameController},
};

use crate::{
    game::MissionKind,
    ui::{
        Preferences,
        keys::{Action, Motion},
    },
};

/// Makes a controller of a stick that SDL does not know, from its first axes, buttons and hat.
const STICK_MAPPING: &str = "rightx:a0,lefty:a1,leftshoulder:b0,a:b1,righttrigger:b2,\
    lefttrigger:b3,rightshoulder:b4,start:b5,b:b6,dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8,";
const BUTTONS: [Button; 13] = {
    use Button::*;
    [
        A,
        B,
        X,
        Y,
        Start,
        Back,
        LeftShoulder,
        RightShoulder,
        RightStick,
        DPadUp,
        DPadDown,
        DPadLeft,
        DPadRight,
    ]
};

/// What a button does in flight.
pub fn action(button: Button, is_fighting: bool) -> Option<Action> {
    Some(match button {
        Button::A | Button::RightStick if is_fighting => Action::Hold(Motion::Cannon),
        Button::DPadUp if is_fighting => Action::Lamp,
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

/// The key that a button stands for in the menu, on a page, in the tour or on a result.
pub fn key(button: Button) -> Option<&'static str> {
    Some(match button {
        Button::A => "Enter",
        Button::B => "Escape",
        Button::DPadUp => "Up",
        Button::DPadDown => "Down",
        Button::DPadLeft => "Left",
        Button::DPadRight => "Right",
        Button::Back => "Tab",
        Button::LeftShoulder => "PageUp",
        Button::RightShoulder => "PageDown",
        _ => return None,
    })
}

struct Pad {
    /// SDL reports on a controller only while its handle lives.
    controller: GameController,
    /// Pedals and throttles rest at one end, and must not fly the craft from there.
    has_been_centred: bool,
}

pub struct Gamepads {
    controllers: GameControllerSubsystem,
    joysticks: JoystickSubsystem,
    open: Vec<Pad>,
    /// As of the last poll.
    down: Vec<Button>,
    pub motions: Vec<Motion>,
}

impl Gamepads {
    /// Controllers that are already plugged in arrive as events too.
    pub fn new(sdl: &Sdl) -> Option<Self> {
        let (controllers, joysticks) = (sdl.game_controller().ok()?, sdl.joystick().ok()?);
        // The sdl2 crate panics at the event of a button that it does not know, as on a Steam Deck.
        controllers.set_event_state(false);
        Some(Self { controllers, joysticks, open: vec![], down: vec![], motions: vec![] })
    }

    /// Takes a device's index. Returns what to tell the player, if it could be opened.
    pub fn add(&mut self, index: u32) -> Option<&'static str> {
        let is_known = self.controllers.is_game_controller(index);
        if !is_known {
            let mut guid = self.joysticks.device_guid(index).ok()?.string();
            // SDL 2.26 does not find a mapping again if it has this checksum of the name.
            guid.replace_range(4..8, "0000");
            self.controllers.add_mapping(&format!("{guid},Stick,{STICK_MAPPING}")).ok()?;
        }
        let controller = self.controllers.open(index).ok()?;
        self.remove(controller.instance_id());
        self.open.push(Pad { controller, has_been_centred: false });
        Some(match is_known {
            true => "Controller: Start has the menu and the campaign",
            false => "Stick: buttons 1 and 2 fire, 3 and 4 rise and sink, 6 is the menu",
        })
    }

    /// Takes an instance's id. Returns whether it was in use.
    pub fn remove(&mut self, id: u32) -> bool {
        self.open.extract_if(.., |pad| pad.controller.instance_id() == id).count() > 0
    }

    /// Reads the sticks. Returns each button that has changed, and whether it is now down.
    pub fn poll(&mut self, preferences: &Preferences) -> Vec<(Button, bool)> {
        self.controllers.update();
        let dead_zone = f64::from(preferences.dead_zone_percent) / 100.0;
        self.motions.clear();
        for Pad { controller, has_been_centred } in &mut self.open {
            let travel = |axis| f64::from(controller.axis(axis)) / f64::from(i16::MAX);
            let axis = |axis| {
                let beyond = (travel(axis).abs() - dead_zone) / (1.0 - dead_zone);
                beyond.clamp(0.0, 1.0).copysign(travel(axis))
            };
            *has_been_centred |= travel(Axis::LeftY).abs().max(travel(Axis::RightX).abs()) < 0.5;
            if *has_been_centred {
                self.motions.extend([
                    Motion::Forward(-axis(Axis::LeftY)),
                    Motion::Rightward(axis(Axis::LeftX)),
                    Motion::TurnRight(axis(Axis::RightX)),
                    Motion::LookUp(-axis(Axis::RightY) * preferences.look_sign()),
                    Motion::Climb(axis(Axis::TriggerRight) - axis(Axis::TriggerLeft)),
                ]);
            }
        }
        let is_down = |&button: &Button| self.open.iter().any(|pad| pad.controller.button(button));
        let before =
            std::mem::replace(&mut self.down, BUTTONS.into_iter().filter(is_down).collect());
        let states = BUTTONS.into_iter().map(|button| (button, self.down.contains(&button)));
        states.filter(|(button, is_down)| before.contains(button) != *is_down).collect()
    }
}
