//! The one table of keys. The window binds it, and F1 and the docs list it.

use crate::game::{Controls, MissionKind};

/// What a key does while it is held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    Forward(f64),
    Rightward(f64),
    Climb(f64),
    TurnRight(f64),
    LookUp(f64),
    RollRight(f64),
    Boost,
    Fire,
    Cannon,
    SunRight(f64),
    SunUp(f64),
}

/// What a key does. Steps are −1 or 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Hold(Motion),
    Filter,
    Math,
    SoftFloat,
    Kernel,
    Perspective,
    Look,
    Retro,
    Distance(i32),
    FieldOfView(i32),
    Resolution,
    CompareLayout,
    CompareAxis,
    Magnifier,
    Precision(i32),
    WholeBits(i32),
    OriginDistance,
    Explain,
    Numbers,
    Tour,
    Handling,
    Chase,
    Autopilot,
    Lamp,
    Play(MissionKind),
    Campaign,
    Restore,
    Map,
    Shelf,
    World(i32),
    Time,
    HeightScale(i32),
    Pause,
    Hud,
    Mute,
    Help,
    Record,
    Screenshot,
    Photo,
    Slide,
    FullScreen,
    Back,
    /// These have no key, and are in the menu.
    Restart,
    GiveUp,
    More,
    Settings,
    Quit,
}

impl Action {
    /// Whether holding the key does it again and again.
    pub fn repeats(self) -> bool {
        use Action::*;
        matches!(self, Distance(_) | FieldOfView(_) | HeightScale(_))
    }

    /// Whether it can leave a picture that is hard to fly by, or a slow one.
    pub fn bends_picture(self) -> bool {
        use Action::*;
        matches!(self, Distance(_) | FieldOfView(_) | Precision(_) | WholeBits(_))
            || matches!(self, OriginDistance | SoftFloat | Kernel | Perspective)
    }
}

/// A line of help, and its keys: each by SDL's name for its place on a US keyboard.
pub struct Binding {
    pub help: &'static str,
    pub keys: &'static [(&'static str, Action)],
}

const fn bind(help: &'static str, keys: &'static [(&'static str, Action)]) -> Binding {
    Binding { help, keys }
}

pub struct Group {
    pub title: &'static str,
    pub bindings: &'static [Binding],
}

pub const GROUPS: &[Group] = {
    use {Action::*, Motion::*};
    &[
        Group {
            title: "Fly",
            bindings: &[
                bind(
                    "forward, back",
                    &[
                        ("W", Hold(Forward(1.0))),
                        ("S", Hold(Forward(-1.0))),
                        ("Up", Hold(Forward(1.0))),
                        ("Down", Hold(Forward(-1.0))),
                    ],
                ),
                bind(
                    "turn",
                    &[
                        ("A", Hold(TurnRight(-1.0))),
                        ("D", Hold(TurnRight(1.0))),
                        ("Left", Hold(TurnRight(-1.0))),
                        ("Right", Hold(TurnRight(1.0))),
                    ],
                ),
                bind(
                    "slide left, right",
                    &[("Z", Hold(Rightward(-1.0))), ("X", Hold(Rightward(1.0)))],
                ),
                bind("climb, sink", &[("R", Hold(Climb(1.0))), ("F", Hold(Climb(-1.0)))]),
                bind("look down, up", &[("Q", Hold(LookUp(-1.0))), ("E", Hold(LookUp(1.0)))]),
                bind(
                    "roll (free camera)",
                    &[("9", Hold(RollRight(-1.0))), ("0", Hold(RollRight(1.0)))],
                ),
                bind("faster", &[("Shift", Hold(Boost))]),
                bind("helicopter / free", &[("N", Handling)]),
                bind("chase / cockpit", &[("F4", Chase)]),
                bind("autopilot", &[("U", Autopilot)]),
                bind("rocket", &[("Space", Hold(Fire))]),
                bind("campaign; magnifier", &[("Y", Campaign)]),
                bind("raid on this world", &[("F6", Play(MissionKind::Raid))]),
                bind("time trial", &[("T", Play(MissionKind::Trial))]),
                bind("pause, and aim", &[("P", Pause)]),
            ],
        },
        Group {
            title: "World",
            bindings: &[
                bind("choose a world", &[("Enter", Shelf)]),
                bind("next world", &[("G", World(1)), ("PageDown", World(1))]),
                bind("previous world", &[("Backspace", World(-1)), ("PageUp", World(-1))]),
                bind("map; click to go", &[("Tab", Map)]),
                bind("sun left, right", &[("1", Hold(SunRight(-1.0))), ("2", Hold(SunRight(1.0)))]),
                bind("sun down, up", &[("3", Hold(SunUp(-1.0))), ("4", Hold(SunUp(1.0)))]),
                bind("let time run", &[("7", Time)]),
                bind("restore the ground", &[("F7", Restore)]),
                bind("flatter, steeper", &[("5", HeightScale(-1)), ("6", HeightScale(1))]),
            ],
        },
        Group {
            title: "Window",
            bindings: &[
                bind("this help", &[("F1", Help)]),
                bind("hide the HUD", &[("H", Hud)]),
                bind("mute", &[("F8", Mute)]),
                bind("full screen", &[("Alt+Enter", FullScreen)]),
                bind("close, or else quit", &[("Escape", Back)]),
            ],
        },
        Group {
            title: "Picture",
            bindings: &[
                bind("1992 / today", &[("F3", Retro)]),
                bind("classic / scenic", &[("L", Look)]),
                bind("nearest / bilinear", &[("B", Filter)]),
                bind("resolution", &[("F2", Resolution)]),
                bind("see nearer, farther", &[("-", Distance(-1)), ("=", Distance(1))]),
                bind("narrower, wider", &[(",", FieldOfView(-1)), (".", FieldOfView(1))]),
            ],
        },
        Group {
            title: "Arithmetic",
            bindings: &[
                bind("guided tour", &[("O", Tour)]),
                bind("fixed / float", &[("M", Math)]),
                bind("float with no FPU", &[("\\", SoftFloat)]),
                bind("table / divide", &[("J", Perspective)]),
                bind("simd / plain", &[("K", Kernel)]),
                bind("compare; cannon", &[("C", CompareLayout)]),
                bind("compare by; lamp", &[("V", CompareAxis)]),
                bind("fraction bits", &[("[", Precision(-1)), ("]", Precision(1))]),
                bind("whole bits", &[(";", WholeBits(-1)), ("'", WholeBits(1))]),
                bind("far from origin", &[("/", OriginDistance)]),
                bind("explain views", &[("I", Explain)]),
                bind("a sample's numbers", &[("8", Numbers)]),
            ],
        },
        Group {
            title: "Keep",
            bindings: &[
                bind("screenshot", &[("F12", Screenshot)]),
                bind("4K photo", &[("F10", Photo)]),
                bind("slide, with labels", &[("F9", Slide)]),
                bind("record a flight", &[("F5", Record)]),
            ],
        },
    ]
};

/// While a mission with an enemy is being flown, these keys do this instead.
pub const IN_COMBAT: [(&str, Action); 2] =
    [("C", Action::Hold(Motion::Cannon)), ("V", Action::Lamp)];

/// And in a comparison.
pub const IN_COMPARISON: [(&str, Action); 1] = [("Y", Action::Magnifier)];

pub fn bindings() -> impl Iterator<Item = &'static Binding> {
    GROUPS.iter().flat_map(|group| group.bindings)
}

impl Binding {
    pub fn key_names(&self) -> Vec<&'static str> {
        self.keys.iter().map(|key| key.0).collect()
    }
}

pub fn action(key_name: &str) -> Option<Action> {
    bindings().flat_map(|binding| binding.keys).find(|key| key.0 == key_name).map(|key| key.1)
}

/// The first key that does it.
pub fn name_of(action: Action) -> Option<&'static str> {
    bindings().flat_map(|binding| binding.keys).find(|key| key.1 == action).map(|key| key.0)
}

pub fn names() -> impl Iterator<Item = &'static str> {
    bindings().flat_map(Binding::key_names)
}

pub fn markdown_table() -> String {
    let row = |binding: &Binding| {
        format!("| `{}` | {} |\n", binding.key_names().join("` `"), binding.help)
    };
    bindings().map(row).fold("| keys | action |\n| --- | --- |\n".into(), |table, row| table + &row)
}

/// Opposite motions cancel, and equal ones do not add up.
pub fn controls(motions: impl Iterator<Item = Motion>) -> Controls {
    let mut axes = [0.0_f64; 8];
    let [mut boost, mut fire, mut cannon] = [false; 3];
    for motion in motions {
        match motion {
            Motion::Forward(amount) => axes[0] += amount,
            Motion::Rightward(amount) => axes[1] += amount,
            Motion::Climb(amount) => axes[2] += amount,
            Motion::TurnRight(amount) => axes[3] += amount,
            Motion::LookUp(amount) => axes[4] += amount,
            Motion::RollRight(amount) => axes[5] += amount,
            Motion::SunRight(amount) => axes[6] += amount,
            Motion::SunUp(amount) => axes[7] += amount,
            Motion::Boost => boost = true,
            Motion::Fire => fire = true,
            Motion::Cannon => cannon = true,
        }
    }
    let [forward, rightward, climb, turn_right, look_up, roll_right, sun_right, sun_up] =
        axes.map(|axis| axis.clamp(-1.0, 1.0));
    Controls {
        forward,
        rightward,
        climb,
        turn_right,
        look_up,
        roll_right,
        boost,
        fire,
        cannon,
        sun_right,
        sun_up,
        ..Controls::default()
    }
}
