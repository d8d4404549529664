//! The one type for all that a mission places. Its kind's row says what it can do.

use glam::DVec3;

use crate::game::{Kind, kinds::Row};

/// An entity's place in the field's list, which it keeps as a wreck too.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Id(pub(super) usize);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Friend,
    Enemy,
    /// It can be hit, but is not worth a lock.
    Scenery,
}

/// What an objective is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Group(pub usize);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    /// Not in the world until the objective of this number begins.
    Due(usize),
    /// Stands idle until the alarm.
    Parked,
    Active,
    Wrecked,
    /// It has been passed, visited or taken on board.
    Done,
}

/// How far along one of the field's paths it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OnPath {
    pub path: usize,
    /// The point that it heads for.
    pub next: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entity {
    pub id: Id,
    pub kind: Kind,
    pub side: Side,
    pub group: Option<Group>,
    pub state: State,
    /// Of its foot.
    pub position: DVec3,
    pub yaw_degrees: f64,
    /// In world units a second.
    pub velocity: DVec3,
    /// The compass bearing and the pitch of its turret.
    pub aim_degrees: [f64; 2],
    /// The hit points that it has left.
    pub armour: f64,
    pub on_path: Option<OnPath>,
    /// Whether no ground lies between it and the craft.
    pub is_in_sight: bool,
    pub sees_craft: bool,
    pub is_besieging: bool,
    /// From 0 to 1, at which it fires or raises the alarm.
    pub alertness: f64,
    pub(super) reload_seconds: f64,
    pub(super) rounds_fired: u32,
    /// For this long it answers at any range and in any light.
    pub(super) provoked_seconds: f64,
    /// Until fuel that has been hit goes up.
    pub(super) fuse_seconds: f64,
}

impl Entity {
    pub fn new(kind: Kind, position: DVec3, yaw_degrees: f64) -> Self {
        let side = match kind {
            Kind::Pad | Kind::Gate | Kind::House | Kind::Person => Side::Friend,
            Kind::Tent => Side::Scenery,
            _ => Side::Enemy,
        };
        Self {
            id: Id::default(),
            kind,
            side,
            group: None,
            state: State::Active,
            position,
            yaw_degrees,
            velocity: DVec3::ZERO,
            aim_degrees: [yaw_degrees, 10.0],
            armour: kind.row().armour,
            on_path: None,
            is_in_sight: false,
            sees_craft: false,
            is_besieging: false,
            alertness: 0.0,
            reload_seconds: 0.0,
            rounds_fired: 0,
            provoked_seconds: 0.0,
            fuse_seconds: 0.0,
        }
    }

    pub fn row(&self) -> &'static Row {
        self.kind.row()
    }

    /// Whether it is in the world, and whole.
    pub fn is_standing(&self) -> bool {
        matches!(self.state, State::Parked | State::Active)
    }

    /// Whether the player may lock on to it.
    pub fn is_target(&self) -> bool {
        self.is_standing() && self.side == Side::Enemy && self.armour > 0.0
    }

    /// Whether it sees the craft, and has had the time to act on that.
    pub fn has_craft(&self) -> bool {
        self.sees_craft && self.alertness == 1.0
    }

    /// What it sees with, and is aimed at.
    pub fn head(&self, pace: f64) -> DVec3 {
        self.position + DVec3::Z * (self.row().height * pace)
    }
}
