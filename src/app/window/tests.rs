//! Virtual controllers, through SDL and into a session.

#![allow(unsafe_code, reason = "the sdl2 crate does not wrap virtual joysticks")]

use clap::Parser;
use sdl2::{
    EventPump,
    controller::{Axis, Button},
    sys::{self, SDL_JoystickType::*},
};

use super::*;
use crate::{cli::Cli, game::Controls};

struct Rig {
    input: Input,
    events: EventPump,
    screen: Screen,
    session: Session,
    index: i32,
    joystick: *mut sys::SDL_Joystick,
}

impl Rig {
    fn frames(&mut self, count: u32) -> Controls {
        for _ in 0..count {
            for event in self.events.poll_iter() {
                self.input.handle(event, &self.screen, &mut self.session);
            }
            self.input.poll(&mut self.session);
            self.session.advance(Duration::from_millis(50), &self.input.controls());
            self.input.let_pass(Duration::MAX);
        }
        self.input.controls()
    }

    fn plug_in(&mut self, kind: sys::SDL_JoystickType, axes: i32, buttons: i32) {
        // SAFETY: the joystick subsystem is running, and the arguments are plain numbers.
        unsafe {
            self.index = sys::SDL_JoystickAttachVirtual(kind, axes, buttons, 0);
            self.joystick = sys::SDL_JoystickOpen(self.index);
        }
        assert!(!self.joystick.is_null());
    }

    fn pull_out(&mut self) -> Controls {
        // SAFETY: the index is a plain number, which SDL checks.
        unsafe { sys::SDL_JoystickDetachVirtual(self.index) };
        self.frames(1)
    }

    fn tilt(&mut self, axis: i32, travel: f64) -> Controls {
        // SAFETY: the joystick is open, and SDL checks the axis.
        unsafe { sys::SDL_JoystickSetVirtualAxis(self.joystick, axis, (travel * 32767.0) as i16) };
        self.frames(1)
    }

    /// Returns the controls while it was down.
    fn tap(&mut self, button: i32) -> Controls {
        [1, 0].map(|state| {
            // SAFETY: the joystick is open, and SDL checks the button.
            unsafe { sys::SDL_JoystickSetVirtualButton(self.joystick, button, state) };
            self.frames(1)
        })[0]
    }

    #[track_caller]
    fn press(&mut self, buttons: &[Button], words: &str) {
        buttons.iter().for_each(|&button| _ = self.tap(button as i32));
        assert!(self.session.title().contains(words), "{}", self.session.title());
    }
}

/// One test, since SDL belongs to one thread.
#[test]
fn a_controller_starts_flies_and_leaves_a_mission_and_an_unknown_stick_flies_too() {
    use Button::*;
    sdl2::hint::set_with_priority("SDL_VIDEODRIVER", "dummy", &sdl2::hint::Hint::Override);
    sdl2::hint::set("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1");
    let args = Cli::parse_from("voxelspace --seed 2 --map-size 64".split(' ')).play;
    let (renderer, frame) = args.view.prepare().unwrap();
    let place = args.map.over(Default::default()).load(&|_| ()).unwrap();
    let session = Session::new(&args, renderer, frame, place, &[], None, Default::default());
    let screen = Screen::open((64, 48)).unwrap();
    let (input, events) = (Input::new(&screen.sdl), screen.sdl.event_pump().unwrap());
    let joystick = std::ptr::null_mut();
    let mut rig = Rig { input, events, screen, session: session.unwrap(), index: 0, joystick };

    rig.plug_in(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 26);
    let [sink, climb] = [Axis::TriggerLeft, Axis::TriggerRight].map(|axis| axis as i32);
    [sink, climb].into_iter().for_each(|trigger| _ = rig.tilt(trigger, -1.0));
    assert_eq!(rig.tilt(Axis::RightX as i32, 0.22), Controls::default(), "a worn stick");
    assert_eq!(rig.tap(21), Controls::default(), "a button that the crate does not know");
    rig.press(&[B], "nearest");
    rig.press(&[Start, DPadDown], "menu: campaign");
    rig.press(&[DPadDown, A], "sortie, landed");
    rig.tilt(climb, 1.0);
    rig.frames(20);
    rig.tilt(climb, -1.0);
    rig.press(&[DPadUp, DPadDown, DPadRight], "scenic - sortie, ");
    assert!(rig.session.title().contains(" left"));
    assert!(rig.tap(A as i32).cannon && rig.tap(LeftShoulder as i32).fire);
    assert_eq!(rig.tilt(Axis::LeftY as i32, -1.0).forward, 1.0);
    assert_eq!(rig.pull_out(), Controls::default());
    rig.press(&[], "left - menu: resume");

    rig.plug_in(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15);
    rig.frames(1);
    rig.press(&[DPadDown; 5], "menu: free flight");
    rig.press(&[A], "scenic - 0 fps - ");
    rig.pull_out();

    rig.plug_in(SDL_JOYSTICK_TYPE_FLIGHT_STICK, 3, 8);
    assert_eq!(rig.tilt(1, -1.0), Controls::default(), "it may be a pedal at rest");
    rig.tilt(1, 0.0);
    rig.tilt(0, 1.0);
    assert_eq!(
        rig.tilt(1, -1.0),
        Controls { forward: 1.0, turn_right: 1.0, ..Controls::default() }
    );
    assert!(rig.tap(0).fire && rig.tap(2).climb == 1.0);
    rig.tilt(0, 0.0);
    rig.tap(5);
    rig.press(&[], "menu: resume");
}
