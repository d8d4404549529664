//! The mixer's samples, measured; and what the ear hears of real flights.

use std::f32::consts::TAU;

use glam::DVec3;
use voxelspace::Camera;

use super::{
    Heard, Listener, Mixer, SAMPLES_PER_SECOND,
    effects::Effect::{self, *},
    voice::{Cue, Place},
};
use crate::game::{
    Controls, Event, Projectile, Struck,
    tests::{Run, plain},
};

#[rustfmt::skip]
const EFFECTS: [Effect; 22] = [
    Launch, Lock, Blast, Wreck, Fuel, Cannon, Shot, HeavyShot, Missile, Flak, Strike, Glance, Hit, Touch,
    Chime, MissedGate, Fanfare, Siren, RadarWarning, GunWarning, LockWarning, MissileWarning,
];
const RATE: f32 = SAMPLES_PER_SECOND as f32;

/// Left and right, as fractions of full scale.
fn play(mixer: &mut Mixer, heard: Heard, seconds: f32) -> [Vec<f32>; 2] {
    mixer.hear(heard);
    let mut samples = vec![0; 2 * (seconds * RATE) as usize];
    samples.chunks_mut(2048).for_each(|buffer| mixer.fill(buffer));
    [0, 1].map(|ear| samples[ear..].iter().step_by(2).map(|&it| f32::from(it) / 32768.0).collect())
}

fn flying(rotor_load: Option<f32>, speed_fraction: f32) -> Heard {
    Heard { is_audible: true, rotor_load, speed_fraction, ..Heard::default() }
}

/// The left ear, once all has settled.
fn steady(heard: Heard, seconds: f32) -> Vec<f32> {
    play(&mut Mixer::new(), heard, 2.0 + seconds)[0].split_off(2 * RATE as usize)
}

fn alone(cue: Cue) -> [Vec<f32>; 2] {
    let mut mixer = Mixer::new();
    play(&mut mixer, flying(None, 0.0), 0.1);
    play(&mut mixer, Heard { cues: vec![cue], ..flying(None, 0.0) }, 4.5)
}

fn decibels(wave: &[f32]) -> f32 {
    10.0 * (wave.iter().map(|level| level * level).sum::<f32>() / wave.len() as f32).log10()
}

fn peak(wave: &[f32]) -> f32 {
    wave.iter().fold(0.0, |most, level| level.abs().max(most))
}

/// The fourth difference: it weakens 2 kHz by 47 dB, and makes a step three times as high.
fn treble(wave: &[f32]) -> Vec<f32> {
    wave.windows(5).map(|it| it[0] - 4.0 * it[1] + 6.0 * it[2] - 4.0 * it[3] + it[4]).collect()
}

/// The rate at which the wave's power beats most strongly.
fn beat_hertz(wave: &[f32]) -> f32 {
    let powers = Vec::from_iter(wave.chunks(48).map(|part| peak(part).powi(2)));
    let strength = |hertz: f32| {
        let turned = |(ms, power): (usize, &f32)| {
            glam::Vec2::from_angle(TAU * hertz * ms as f32 / 1000.0) * power
        };
        powers.iter().enumerate().map(turned).sum::<glam::Vec2>().length()
    };
    let rates = (50..200).map(|tenths| tenths as f32 / 10.0);
    rates.max_by(|&a, &b| strength(a).total_cmp(&strength(b))).unwrap()
}

#[test]
fn the_rotor_quickens_and_swells_with_its_load_and_stays_soft() {
    for (load, hertz, level) in [(0.0, 8.5, -36.0), (0.4, 13.0, -32.0), (1.0, 15.5, -29.0)] {
        let wave = steady(flying(Some(load), 0.0), 3.0);
        assert!((beat_hertz(&wave) - hertz).abs() < 0.2, "{load}: {} Hz", beat_hertz(&wave));
        assert!((decibels(&wave) - level).abs() < 1.0, "{load}: {} dB", decibels(&wave));
    }
}

#[test]
fn the_wind_grows_with_the_speed() {
    let [still, half, full] = [0.0, 0.5, 1.0].map(|fraction| steady(flying(None, fraction), 1.0));
    assert_eq!(peak(&still), 0.0);
    assert!((decibels(&full) - decibels(&half) - 6.0).abs() < 1.0);
}

#[test]
fn each_effect_stands_out_from_a_hover_does_not_click_and_ends() {
    let hover = decibels(&steady(flying(Some(0.4), 0.0), 1.0));
    for effect in EFFECTS {
        let [wave, _] = alone(Cue::on_board(effect));
        let loudest = wave.chunks(2400).map(decibels).fold(f32::MIN, f32::max);
        assert!((hover + 3.0..-10.0).contains(&loudest), "{effect:?}: {loudest} dB");
        assert!(peak(&treble(&wave)) < 0.015, "{effect:?}: {}", peak(&treble(&wave)));
        assert_eq!(peak(&wave[4 * RATE as usize..]), 0.0, "{effect:?}");
    }
}

#[test]
fn a_blast_comes_from_its_side_and_from_afar_it_is_later_and_softer() {
    let [left, right] = alone(Cue { effect: Blast, place: Place { paces: 30.0, side: 1.0 } });
    assert!(decibels(&right) > decibels(&left) + 6.0);
    let [_, far] = alone(Cue { effect: Blast, place: Place { paces: 450.0, side: 1.0 } });
    assert!(decibels(&far) < decibels(&right) - 8.0);
    let start_seconds = far.iter().position(|&level| level != 0.0).unwrap() as f32 / RATE;
    assert!((start_seconds - 0.5).abs() < 0.002);
}

#[test]
fn an_enemys_rotor_has_its_own_beat_comes_from_its_side_and_fades_with_distance() {
    let [near, opposite, far, gone] = [(60.0, -1.0), (60.0, 1.0), (200.0, -1.0), (300.0, -1.0)]
        .map(|(paces, side)| Some(Place { paces, side }))
        .map(|enemy_rotor| steady(Heard { enemy_rotor, ..flying(None, 0.0) }, 1.0));
    assert!((beat_hertz(&near) - 19.0).abs() < 0.3, "{}", beat_hertz(&near));
    assert!(decibels(&near) > decibels(&steady(flying(Some(0.4), 0.0), 1.0)));
    assert!(decibels(&near) > decibels(&opposite).max(decibels(&far)) + 8.0);
    assert_eq!(peak(&gone), 0.0);
}

#[test]
fn a_warning_repeats_for_as_long_as_it_holds() {
    for (warning, count) in
        [(RadarWarning, 4), (GunWarning, 9), (LockWarning, 11), (MissileWarning, 29)]
    {
        let mut mixer = Mixer::new();
        let [wave, _] =
            play(&mut mixer, Heard { warning: Some(warning), ..flying(None, 0.0) }, 5.4);
        let is_on = Vec::from_iter(wave.chunks(480).map(|part| peak(part) > 0.0));
        assert_eq!(1 + is_on.windows(2).filter(|it| it == &[false, true]).count(), count);
        assert_eq!(peak(&play(&mut mixer, flying(None, 0.0), 3.0)[0][RATE as usize..]), 0.0);
    }
}

#[test]
fn no_uproar_clips_and_no_sudden_change_clicks() {
    let mut random = fastrand::Rng::with_seed(8);
    for cues_at_once in [0, 12] {
        let (mut mixer, mut wave) = (Mixer::new(), Vec::new());
        for _ in 0..150 {
            let cue = |_| Cue::on_board(random.choice(EFFECTS).unwrap());
            let heard = Heard {
                cues: (0..cues_at_once).map(cue).collect(),
                is_audible: random.u8(..5) > 0,
                ..flying(random.bool().then(|| random.f32()), random.f32())
            };
            wave.extend(&play(&mut mixer, heard, 0.1 * random.f32())[0]);
        }
        let (most, most_treble) = if cues_at_once == 0 { (0.2, 0.002) } else { (0.7, 0.04) };
        assert!((most / 3.0..most).contains(&peak(&wave)), "{}", peak(&wave));
        assert!(peak(&treble(&wave)) < most_treble, "{}", peak(&treble(&wave)));
    }
}

#[test]
fn silence_is_whole_and_nothing_from_before_it_comes_back() {
    let mut mixer = Mixer::new();
    let cues = vec![Cue::on_board(Wreck)];
    play(&mut mixer, Heard { cues, ..flying(None, 0.0) }, 0.3);
    let [wave, _] =
        play(&mut mixer, Heard { cues: vec![Cue::on_board(Hit)], ..Heard::default() }, 0.2);
    let (fading, silent) = wave.split_at((Mixer::FADE_SECONDS * RATE) as usize + 1);
    assert!(peak(fading) > 0.1 && peak(silent) == 0.0);
    assert_eq!(peak(&play(&mut mixer, flying(None, 0.0), 1.0)[0]), 0.0);
}

#[test]
fn the_listener_follows_the_flight() {
    let world = plain();
    let (mut run, terrain) =
        (Run::free(&Camera::level(100.0, 1.0, 8.0, 90.0), &world), world.world.terrain());
    let mut listener = Listener::new(false);

    // It faces east, so south is to its right.
    let blast = Event::Impact {
        at: DVec3::new(100.0, 95.0, 8.0),
        projectile: Projectile::Rocket,
        on: Struck::Ground,
    };
    listener.notice(blast, &run.game, terrain);
    let [Cue { effect, place: Place { paces, side } }] =
        listener.take(&run.game, terrain, false).cues[..]
    else {
        panic!()
    };
    assert!(effect == Blast && (paces - 94.0).abs() < 0.5 && side > 0.9, "{paces} {side}");
    assert!(listener.take(&run.game, terrain, false).cues.is_empty());

    let mut fly = |run: &mut Run, forward, climb| {
        let controls = Controls { forward, climb, ..Controls::default() };
        (0..160).for_each(|_| _ = run.step(0.05, &controls));
        listener.take(&run.game, terrain, false)
    };
    let cruise = fly(&mut run, 1.0, 0.0);
    assert!(cruise.is_audible && cruise.rotor_load > Some(0.4) && cruise.speed_fraction > 0.2);
    let landed = fly(&mut run, 0.0, -1.0);
    assert!(landed.rotor_load.unwrap() < 0.05 && landed.speed_fraction == 0.0, "{landed:?}");
    run.game.switch_handling(terrain);
    assert_eq!(fly(&mut run, 0.0, 0.0).rotor_load, None);

    listener.is_muted ^= true;
    assert!(!listener.take(&run.game, terrain, false).is_audible);
    listener.is_muted ^= true;
    assert!(!listener.take(&run.game, terrain, true).is_audible);
}
