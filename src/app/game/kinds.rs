//! The table of all that a mission can place. A new enemy is a row. Lengths are in paces.

use super::{Prop, weapons::Weapon};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Pad,
    Gate,
    Radar,
    Gun,
    MissileSite,
    Mortar,
    Searchlight,
    Helicopter,
    Truck,
    FlakTruck,
    MissileCarrier,
    MortarCarrier,
    Tank,
    Artillery,
    Boat,
    Barge,
    FuelTank,
    Tent,
    Mast,
    Bunker,
    House,
    Person,
}

/// With its speed, in paces a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Movement {
    Fixed,
    Road(f64),
    Water(f64),
    Air(f64),
    /// Runs to a craft that has landed.
    Foot(f64),
}

/// With its range by day, over the ground: height is no refuge. None sees through the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sensor {
    Blind,
    /// Darkness shortens their range.
    Eyes(f64),
    /// Raises the alarm, at any hour.
    Radar(f64),
    /// Sweeps round, and lights what it meets for all to see.
    Beam(f64),
    /// Finds a craft that fires, or that a radar has, whatever lies between.
    Ears(f64),
}

pub struct Row {
    pub name: &'static str,
    pub body: Prop,
    /// What turns on the body, at its height.
    pub turret: Option<Prop>,
    /// In hit points. Nothing hurts what has none.
    pub armour: f64,
    pub radius: f64,
    /// From its foot to what it sees with, and is aimed at.
    pub height: f64,
    pub movement: Movement,
    pub sensor: Sensor,
    pub weapon: Option<&'static Weapon>,
    /// From this near, it stops to shell what the player protects.
    pub siege_range: f64,
    /// Its end hurts all within this range.
    pub burst_range: f64,
    /// Whether shots from above glance off it.
    pub has_roof: bool,
    pub points: u32,
}

const fn row(name: &'static str, body: Prop, armour: f64, points: u32) -> Row {
    Row {
        name,
        body,
        turret: None,
        armour,
        radius: 2.2,
        height: 1.8,
        movement: Movement::Fixed,
        sensor: Sensor::Blind,
        weapon: None,
        siege_range: 0.0,
        burst_range: 0.0,
        has_roof: false,
        points,
    }
}

impl Kind {
    #[rustfmt::skip]
    pub const fn row(self) -> &'static Row {
        use {Movement::*, Sensor::*};
        match self {
            Self::Pad => &const { Row { radius: 6.0, height: 0.0, ..row("pad", Prop::Pad, 0.0, 0) } },
            Self::Gate => &const { Row { radius: 10.0, height: 0.0, ..row("gate", Prop::Gate, 0.0, 0) } },
            Self::Radar => &const { Row {
                turret: Some(Prop::Dish), height: 3.0, sensor: Radar(330.0),
                ..row("radar", Prop::Tower, 50.0, 200)
            } },
            Self::Gun => &const { Row {
                turret: Some(Prop::Gun), sensor: Eyes(185.0), weapon: Some(&Weapon::FLAK),
                ..row("gun", Prop::Bunker, 100.0, 200)
            } },
            Self::MissileSite => &const { Row {
                turret: Some(Prop::Launcher), sensor: Eyes(380.0), weapon: Some(&Weapon::MISSILE),
                ..row("missile site", Prop::Bunker, 100.0, 400)
            } },
            Self::Mortar => &const { Row {
                turret: Some(Prop::Howitzer), sensor: Ears(220.0), weapon: Some(&Weapon::AIRBURST),
                ..row("mortar", Prop::Bunker, 100.0, 300)
            } },
            Self::Searchlight => &const { Row {
                turret: Some(Prop::Projector), height: 3.0, sensor: Beam(150.0),
                ..row("searchlight", Prop::Tower, 25.0, 100)
            } },
            Self::Helicopter => &const { Row {
                height: 0.5, movement: Air(36.0), sensor: Eyes(170.0), weapon: Some(&Weapon::CHAIN_GUN),
                ..row("helicopter", Prop::Gunship, 100.0, 500)
            } },
            Self::Truck => &const { Row { movement: Road(9.0), ..row("truck", Prop::Truck, 50.0, 150) } },
            Self::FlakTruck => &const { Row {
                turret: Some(Prop::Gun), movement: Road(9.0), sensor: Eyes(175.0), weapon: Some(&Weapon::FLAK),
                ..row("flak truck", Prop::Flatbed, 100.0, 300)
            } },
            Self::MissileCarrier => &const { Row {
                turret: Some(Prop::Launcher), height: 1.2, movement: Road(9.0), sensor: Eyes(280.0),
                weapon: Some(&Weapon::MISSILE),
                ..row("missile carrier", Prop::Hull, 100.0, 400)
            } },
            Self::MortarCarrier => &const { Row {
                turret: Some(Prop::Howitzer), height: 1.2, movement: Road(9.0), sensor: Ears(220.0),
                weapon: Some(&Weapon::AIRBURST),
                ..row("mortar carrier", Prop::Hull, 100.0, 300)
            } },
            Self::Tank => &const { Row {
                turret: Some(Prop::Turret), height: 1.2, movement: Road(9.0), sensor: Eyes(150.0),
                weapon: Some(&Weapon::TANK_GUN), siege_range: 70.0,
                ..row("tank", Prop::Hull, 100.0, 300)
            } },
            Self::Artillery => &const { Row {
                turret: Some(Prop::Howitzer), movement: Road(9.0), siege_range: 230.0,
                ..row("artillery", Prop::Flatbed, 50.0, 300)
            } },
            Self::Boat => &const { Row {
                turret: Some(Prop::Turret), radius: 3.0, height: 1.2, movement: Water(9.0), sensor: Eyes(160.0),
                weapon: Some(&Weapon::CHAIN_GUN), siege_range: 110.0,
                ..row("gunboat", Prop::Gunboat, 100.0, 300)
            } },
            Self::Barge => &const { Row { radius: 3.0, movement: Water(9.0), siege_range: 200.0, ..row("barge", Prop::Barge, 50.0, 150) } },
            Self::FuelTank => &const { Row { burst_range: 9.5, ..row("fuel tank", Prop::FuelTank, 25.0, 100) } },
            Self::Tent => &const { Row { height: 1.0, ..row("tent", Prop::Tent, 15.0, 20) } },
            Self::Mast => &const { Row { height: 4.0, ..row("mast", Prop::Mast, 0.0, 300) } },
            Self::Bunker => &const { Row {
                radius: 3.5, height: 1.5, has_roof: true,
                ..row("bunker", Prop::Vault, 150.0, 1000)
            } },
            Self::House => &const { Row { radius: 2.6, ..row("house", Prop::House, 100.0, 300) } },
            Self::Person => &const { Row {
                radius: 0.4, height: 0.5, movement: Foot(3.5),
                ..row("survivor", Prop::Person, 25.0, 250)
            } },
        }
    }
}
