//! The menu, the cards and the calls, as a player meets them.

use super::*;
use crate::{
    game::{Medal, Outcome, State},
    keycaps,
    ui::{card::Row, screens::Screen},
};

const STEP: Duration = Duration::from_millis(50);

/// As the window would.
fn press(session: &mut Session, keys: &str) {
    for key in keys.split(' ') {
        if !session.offer_key(key) {
            session.act(session.action_of(key).unwrap());
        }
    }
}

fn fly(session: &mut Session, controls: Controls, seconds: u32) {
    (0..20 * seconds).for_each(|_| _ = session.advance(STEP, &controls));
}

fn card(session: &Session) -> String {
    let words = |row| match row {
        Row::Words(words, ..) | Row::Score(words, _) => words + "\n",
        Row::Rule => String::new(),
    };
    session.hud.card(&session.game).into_iter().flatten().map(words).collect()
}

fn call(session: &Session) -> Option<&'static str> {
    session.hud.alarms.call.map(|call| call.0).filter(|words| !words.is_empty())
}

/// Each call that is made until `is_done`, once for each time that it comes.
fn calls(session: &mut Session, controls: Controls, is_done: fn(&Session) -> bool) -> Vec<&str> {
    let mut calls = Vec::new();
    for _ in 0..6000 {
        session.advance(STEP, &controls);
        calls.extend(call(session));
        if is_done(session) {
            calls.dedup();
            return calls;
        }
    }
    panic!("it never ended: {}", session.title());
}

fn is_over(session: &Session) -> bool {
    !session.game.simulation.is_competing()
}

fn airborne_in_a_sortie() -> Session {
    let mut session = session("--sortie --size 64x48");
    fly(&mut session, Controls { climb: 1.0, ..Controls::default() }, 1);
    session
}

#[test]
fn the_welcome_names_the_campaign_the_filter_the_math_and_the_tour_and_leaves_when_one_flies() {
    let mut session = session("");
    fly(&mut session, Controls::default(), 10);
    assert!(
        ["Y starts", "B nearest", "M fixed", "O tour"].iter().all(|it| card(&session).contains(it))
    );
    fly(&mut session, Controls { forward: 1.0, ..Controls::default() }, 4);
    assert_eq!(card(&session), "");
    assert_eq!(card(&self::session("--camera 1,2,60,0")), "");
}

#[test]
fn no_stray_key_ends_a_sortie_but_the_menu_does() {
    let mut session = airborne_in_a_sortie();
    for keys in
        ["Escape Escape Escape Escape", "T", "F6", "Y", "G", "Backspace", "5", "F7", "Enter Escape"]
    {
        press(&mut session, keys);
        finish_loading(&mut session);
        assert!(session.title().contains("left") && !session.is_paused(), "{keys}");
        assert!(!session.wants_to_quit);
    }
    press(&mut session, "Escape Down Down Down Down Down Enter");
    assert!(!session.title().contains("sortie") && !session.is_paused());
    press(&mut session, "P Up Enter");
    assert!(session.wants_to_quit);
}

#[test]
fn keys_that_spoil_a_mission_work_only_in_a_pause_and_the_two_switches_cover_nothing() {
    let mut session = airborne_in_a_sortie();
    let state = |it: &Session| {
        (*it.tuning.settings(), it.game.simulation.handling, it.game.simulation.autopilot.is_some())
    };
    for key in ["N", "[", ";", "-", ",", "J", "K", "U"] {
        let before = state(&session);
        press(&mut session, key);
        assert!(state(&session) == before, "{key}");
        assert!(session.hud.notice.take().unwrap().text.contains("pause"), "{key}");
        press(&mut session, &format!("P {key} P"));
        assert!(state(&session) != before, "{key}");
    }
    session.hud.notice = None;
    press(&mut session, "B M");
    assert!(session.title().contains("float") && session.title().contains("nearest"));
    assert!(session.hud.notice.is_none() && !session.is_paused());
}

#[test]
fn the_menu_has_all_that_is_on_an_f_key() {
    let mut session = session("--size 64x48");
    let mut offered = vec![Action::Mute];
    for opening in ["P", "Up Up Up Up Enter"] {
        press(&mut session, opening);
        let Some(Screen::Menu(menu)) = session.screens.top_mut() else { panic!("no menu") };
        let first = menu.chosen();
        while !offered.ends_with(&[first.1]) {
            menu.step(1);
            offered.push(menu.chosen().1);
        }
    }
    for key in keys::names().filter(|it| it.len() > 1 && it.starts_with('F')).chain(["B", "M", "C"])
    {
        assert!(offered.contains(&keys::action(key).unwrap()), "{key}");
    }
    press(&mut session, "Enter Escape");
    assert!(session.title().contains("retro - menu: more"), "{}", session.title());
}

#[test]
fn words_name_the_keys_as_they_are_printed_and_bound() {
    let mut session = session("--size 64x48");
    session.follow_layout([("W", 'z'), ("A", 'q'), ("M", ','), ("S", 'ы'), ("7", 'è')].into());
    assert_eq!(keycaps::sentence("W A S D fly, M too. A gun"), "Z Q S D fly, , too. A gun");
    assert_eq!(keycaps::label("7"), "7");
    press(&mut session, "P Up Up Up Enter Up Up Up Enter Tab M Escape Escape");
    assert_eq!(keycaps::sentence("Space fires, and not M."), ", fires, and not Space.");
    assert_eq!(session.action_of("M"), keys::action("Space"));
    assert_eq!(session.action_of("Space"), Some(Action::Math));
}

#[test]
fn less_flash_and_shake_holds_the_view_still_in_a_crash() {
    let [shaken, calm] = [false, true].map(|is_calm| {
        let mut session = session("--camera 10,20,200,90");
        session.preferences.is_calm = is_calm;
        let dive = Controls { climb: -1.0, boost: true, ..Controls::default() };
        calls(&mut session, dive, |it| call(it) == Some("CRASHED"));
        let shown = session.shot().0;
        session.viewer.end_jolt();
        shown == session.shot().0
    });
    assert!(calm && !shaken);
}

#[test]
fn in_free_flight_escape_ends_a_pause_before_it_quits() {
    let mut session = session("");
    press(&mut session, "P Escape");
    assert!(!session.is_paused() && !session.wants_to_quit);
    press(&mut session, "Escape");
    assert!(session.wants_to_quit);
}

#[test]
fn a_game_waits_under_a_page_and_a_page_leads_back_to_the_menu() {
    let mut session = airborne_in_a_sortie();
    let before = session.game.seconds();
    for (keys, page) in [("F1", "keys"), ("Tab", "keys: all"), ("F1 P F1 Escape", "menu: resume")] {
        press(&mut session, keys);
        fly(&mut session, Controls::default(), 1);
        assert_eq!(
            (
                session.screens.top().and_then(|top| top.name(&session.preferences)).unwrap(),
                session.game.seconds()
            ),
            (page.into(), before)
        );
    }
}

#[test]
fn the_menu_gives_way_to_aiming_to_other_keys_and_to_a_click_beside_it() {
    let ways: [fn(&mut Session); 4] = [
        |session| fly(session, Controls { turn_right: 1.0, ..Controls::default() }, 1),
        |session| press(session, "C"),
        |session| press(session, "H"),
        |session| session.click(DVec2::splat(0.7)),
    ];
    for way in ways {
        let mut session = session("--size 64x48");
        press(&mut session, "P");
        session.draw(WINDOW).unwrap();
        assert!(session.title().contains("menu"));
        way(&mut session);
        assert!(!session.title().contains("menu") && session.is_paused());
    }
}

#[test]
fn a_click_chooses_from_the_menu_in_both_looks() {
    for (flags, down) in [("--look classic --size 400x300", 0.3), ("--look retro", 0.21)] {
        let mut session = session(flags);
        press(&mut session, "P");
        session.draw(WINDOW).unwrap();
        session.click(DVec2::new(0.1, down));
        session.advance(FRAME, &Controls::default());
        assert!(card(&session).starts_with("Raid\n") && !session.is_paused(), "{flags}");
    }
}

#[test]
fn a_sortie_is_called_to_its_end_and_one_key_flies_it_again() {
    let mut session = session("--sortie --demo");
    let calls = calls(&mut session, Controls::default(), is_over);
    assert!(calls.contains(&"gun") && calls.last() == Some(&"LAND"), "{calls:?}");
    assert!(card(&session).starts_with("Raid won\n") && card(&session).contains("not count"));
    press(&mut session, "Enter");
    assert!(card(&session).starts_with("Raid\n"));
}

#[test]
fn a_pilot_who_hangs_high_is_warned_and_shot_down_within_256_colours() {
    let mut session = session("--sortie --look retro");
    fly(&mut session, Controls { climb: 1.0, ..Controls::default() }, 4);
    let mut colors = HashSet::<u32>::new();
    while !is_over(&session) {
        let forward = f64::from(call(&session).is_none());
        assert!(session.game.seconds() < 120.0);
        fly(&mut session, Controls { forward, ..Controls::default() }, 2);
        colors.extend(session.draw(WINDOW).unwrap().pixels());
    }
    assert!(card(&session).starts_with("Shot down by a ") && colors.len() <= 256);
    press(&mut session, "Escape Escape Escape Down Down Down Down Down Enter");
    assert!(card(&session).is_empty() && !session.is_paused() && !session.wants_to_quit);
}

#[test]
fn the_cannons_key_does_not_cover_the_result() {
    let mut session = airborne_in_a_sortie();
    session.game.simulation.craft.wreck();
    fly(&mut session, Controls::default(), 1);
    press(&mut session, "C");
    assert!(is_over(&session) && session.lab.view_name().is_none());
}

/// `VOXELSPACE_CASES` presses more keys.
#[test]
fn random_keys_never_fail_on_any_page_of_a_mission() {
    let cases = std::env::var("VOXELSPACE_CASES").map_or(300, |cases| cases.parse().unwrap());
    let keys =
        "P P Escape Up Down Down Left Right Enter Enter Tab Backspace F1 F3 F4 F6 T U H C V 7 N B";
    let (keys, mut random) = (Vec::from_iter(keys.split(' ')), fastrand::Rng::with_seed(5));
    let mut session = session("--sortie --size 32x24");
    for _ in 0..cases {
        let key = keys[random.usize(..keys.len())];
        let chosen = match session.screens.top() {
            Some(Screen::Menu(menu)) => Some(menu.chosen().1),
            _ => None,
        };
        let key = if key == "Enter" && chosen.is_some_and(writes_files) { "Up" } else { key };
        let action = if session.offer_key(key) { None } else { session.action_of(key) };
        action.into_iter().for_each(|action| session.act(action));
        session
            .advance(STEP, &Controls { forward: random.f64(), fire: true, ..Controls::default() });
        let picture = session.draw((random.usize(1..400), random.usize(1..300))).unwrap();
        assert!(picture.pixels().iter().all(|pixel| pixel >> 24 == 255));
    }
}

#[test]
fn a_crash_is_called_before_it_happens() {
    let dive = Controls { climb: -1.0, boost: true, ..Controls::default() };
    let mut session = session("--camera 10,20,200,90");
    assert_eq!(calls(&mut session, dive, |it| call(it) == Some("CRASHED")), ["PULL UP", "CRASHED"]);
}

#[test]
fn a_result_tells_the_best_and_what_the_next_medal_takes() {
    let mut session = airborne_in_a_sortie();
    let sortie = session.game.simulation.sortie.as_mut().unwrap();
    (sortie.damage, sortie.score.points, sortie.outcome) =
        (0.34, 4200, Some(Outcome::Won(Some(Medal::Silver))));
    sortie.mission.standards[2].seconds = 185.0;
    session.hud.best.seconds = Some(170.0);
    let expected = "Raid won: Silver\n0:01\n34% damage    score 4200\nYour best yet: it was 2:50\n\
                    Gold takes 3:05, and at most 25% damage\n";
    assert!(card(&session).starts_with(expected), "{}", card(&session));
}

#[test]
fn one_key_starts_the_campaign_a_win_offers_the_next_mission_and_the_shelf_keeps_the_rest_shut() {
    let mut session = session("--size 64x48 --sun 10,10");
    press(&mut session, "Y");
    finish_loading(&mut session);
    assert!(card(&session).starts_with("Raid: 1 of 6\n"));
    press(&mut session, "Enter Right Enter");
    assert!(session.title().contains("worlds") && session.worlds.progress().is_none());
    press(&mut session, "Escape");

    let field = &mut session.game.simulation.field;
    let targets = Vec::from_iter(field.standing().filter(|it| it.is_target()).map(|it| it.id));
    targets.into_iter().for_each(|id| field[id].state = State::Wrecked);
    fly(&mut session, Controls { climb: -1.0, ..Controls::default() }, 1);
    assert!(card(&session).contains("Enter for the next: Convoy"), "{}", card(&session));
    press(&mut session, "Enter");
    finish_loading(&mut session);
    assert!(card(&session).starts_with("Convoy: 2 of 6\n"));
    assert_eq!(session.missions.progress.stage_to_fly(None).number, 1);
}
