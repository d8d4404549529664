//! The table of weapons, the player's and the enemy's. Lengths are in paces.

/// What a shot looks and sounds like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projectile {
    Bullet,
    Shell,
    Rocket,
    Missile,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trajectory {
    Straight,
    /// Steers for its target.
    Homing,
    /// Steers for as long as whatever fired it sees the target.
    Guided,
    /// Lobbed over whatever is in the way, to burst at a point.
    Arc,
}

#[derive(Debug, PartialEq)]
pub struct Weapon {
    pub projectile: Projectile,
    pub trajectory: Trajectory,
    /// Within which the player's locks on. An enemy fires at whatever it sees.
    pub range: f64,
    /// As it leaves, and what it gains each second.
    pub speed: f64,
    pub acceleration: f64,
    /// For which a target must be seen before the first shot. This is the player's warning.
    pub aim_seconds: f64,
    /// In a burst, the time between them, and the time until the next burst.
    pub rounds: u32,
    pub round_seconds: f64,
    pub reload_seconds: f64,
    /// How far a round may stray on each axis, over the range.
    pub spread: f64,
    /// In hit points, of which the player has 100.
    pub damage: f64,
    /// Within which a round that bursts does that damage.
    pub blast_range: f64,
    pub crater_radius: f64,
}

impl Weapon {
    /// The player's bullets fly so many times their range.
    pub const OVERSHOOT: f64 = 1.3;

    pub const ROCKET: Self = Self {
        projectile: Projectile::Rocket,
        trajectory: Trajectory::Homing,
        range: 130.0,
        speed: 120.0,
        acceleration: 0.0,
        aim_seconds: 0.3,
        rounds: 1,
        round_seconds: 0.0,
        reload_seconds: 0.75,
        spread: 0.0,
        damage: 50.0,
        blast_range: 4.0,
        crater_radius: 5.0,
    };
    /// For a mission that must dig.
    pub const HEAVY_ROCKET: Self = Self { crater_radius: 10.0, ..Self::ROCKET };
    pub const CANNON: Self = Self {
        range: 70.0,
        speed: 220.0,
        rounds: 1,
        reload_seconds: 0.09,
        spread: 0.015,
        damage: 7.0,
        ..Self::FLAK
    };
    pub const FLAK: Self = Self {
        projectile: Projectile::Bullet,
        trajectory: Trajectory::Straight,
        speed: 240.0,
        aim_seconds: 1.7,
        rounds: 6,
        round_seconds: 0.1,
        reload_seconds: 0.75,
        spread: 0.013,
        damage: 2.2,
        blast_range: 0.0,
        crater_radius: 0.0,
        ..Self::ROCKET
    };
    pub const CHAIN_GUN: Self = Self { aim_seconds: 1.4, rounds: 5, damage: 1.8, ..Self::FLAK };
    pub const TANK_GUN: Self = Self {
        projectile: Projectile::Shell,
        speed: 170.0,
        aim_seconds: 2.0,
        rounds: 1,
        reload_seconds: 2.0,
        spread: 0.006,
        damage: 10.0,
        ..Self::FLAK
    };
    pub const MISSILE: Self = Self {
        projectile: Projectile::Missile,
        trajectory: Trajectory::Guided,
        speed: 25.0,
        acceleration: 65.0,
        aim_seconds: 2.3,
        reload_seconds: 4.5,
        damage: 28.0,
        blast_range: 0.0,
        crater_radius: 3.5,
        ..Self::ROCKET
    };
    /// What a siege is laid with. Its speed is that over the ground.
    pub const MORTAR: Self = Self {
        projectile: Projectile::Shell,
        trajectory: Trajectory::Arc,
        speed: 45.0,
        reload_seconds: 5.0,
        damage: 17.0,
        crater_radius: 2.0,
        ..Self::ROCKET
    };
    pub const AIRBURST: Self = Self { damage: 14.0, blast_range: 8.0, ..Self::MORTAR };
}
