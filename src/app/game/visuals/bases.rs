//! What stands on the ground in a sortie: the pad, and the sites or their ruins. Lengths are in paces.

use glam::DVec3;

use super::{
    Prop,
    colors::{AMBER, GREEN, RED, WHITE},
    fire,
    kinds::COLUMN,
    meshes::TOWER_HEIGHT,
    particles::Particles,
    scene::Scene,
    smoothstep,
};
use crate::{
    compass::heading,
    game::{
        Sortie,
        floor::PAD_RADIUS,
        sites::{Kind, Site},
    },
};

/// Farther sites are not shown, and farther ruins do not burn.
const SHOWN_RANGE: f64 = 620.0;
const BURNING_RANGE: f64 = 300.0;
/// From a site's foot to its lamp.
const RADAR_LAMP: f64 = 9.8;
const GUN_LAMP: f64 = 5.4;
const PAD_LAMPS: u32 = 8;
/// The beacon comes on between these distances, and is at least this high.
const BEACON_RANGES: [f64; 2] = [20.0, 70.0];
const BEACON_HEIGHT: f64 = 60.0;

pub fn smoulder(sortie: &Sortie, craft: DVec3, pace: f64, particles: &mut Particles) {
    let is_near = |site: &&Site| site.foot.distance(craft) < BURNING_RANGE * pace;
    for site in sortie.defences.sites.iter().filter(is_near) {
        if !site.is_standing() {
            fire::burn(site.foot + DVec3::Z * (2.0 * pace), 1.0, particles);
        } else if site.hits_left == 1 {
            particles.stream(2.0, COLUMN.times(0.45), site.head(pace), DVec3::ZERO);
        }
    }
}

pub fn show(sortie: &Sortie, scene: &mut Scene) {
    show_pad(sortie, scene);
    for site in &sortie.defences.sites {
        if scene.paces_to(site.foot) < SHOWN_RANGE {
            show_site(site, scene);
        }
    }
}

fn show_pad(sortie: &Sortie, scene: &mut Scene) {
    let (pad, range) = (sortie.pad, scene.paces_to(sortie.pad));
    scene.add(Prop::Pad, pad, 1.0, [0.0; 3], (WHITE, 1.0));
    // It calls the craft home when the work is done.
    let call = if sortie.standing().next().is_none() { 0.9 } else { 0.3 };
    let strength = call * smoothstep(BEACON_RANGES[0], BEACON_RANGES[1], range);
    scene.add(Prop::Beacon, pad, BEACON_HEIGHT + 0.4 * range, [0.0; 3], (GREEN, strength));
    if range < BURNING_RANGE {
        for lamp in 0..PAD_LAMPS {
            let way = heading(360.0 * (f64::from(lamp) + 0.5) / f64::from(PAD_LAMPS));
            let at = pad + (way * PAD_RADIUS).extend(0.12) * scene.pace;
            scene.glow(at, 0.16 + 0.1 * scene.darkness, (GREEN, 1.0));
        }
        scene.night_light(scene.over(pad, 5.0), 15.0, ([255, 240, 210], 1.1));
    }
}

fn show_site(site: &Site, scene: &mut Scene) {
    let (foot, livery) = (site.foot, (RED, 1.0));
    let facing = [40.0 * site.base as f64, 0.0, 0.0];
    if !site.is_standing() {
        scene.add(Prop::Ruin, foot, 1.0, [site.yaw_degrees, 0.0, 0.0], livery);
        return fire::show_firelight(foot, scene);
    }
    let lamp_height = if site.kind == Kind::Radar {
        scene.add(Prop::Tower, foot, 1.0, facing, livery);
        let pivot = scene.over(foot, TOWER_HEIGHT);
        scene.add(Prop::Dish, pivot, 1.0, [site.yaw_degrees, 0.0, 0.0], livery);
        RADAR_LAMP
    } else {
        scene.add(Prop::Bunker, foot, 1.0, facing, livery);
        let aim = [site.yaw_degrees, site.pitch_degrees, 0.0];
        scene.add(Prop::Gun, site.head(scene.pace), 1.0, aim, livery);
        GUN_LAMP
    };
    // One that has found the craft flashes fast.
    let (period_seconds, color) = if site.is_threat { (0.25, AMBER) } else { (1.2, RED) };
    if scene.flashes(period_seconds, 0.6) {
        scene.glow(scene.over(foot, lamp_height), 0.7, (color, 1.0));
    }
}
