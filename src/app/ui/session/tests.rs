//! A session driven without a window.

mod playing;

use std::{collections::HashSet, fs, time::Duration};

use clap::Parser;
use glam::DVec2;
use voxelspace::{Biome, Frame, Renderer, Settings, Source, Sun};

use super::Session;
use crate::{
    change::Change,
    cli::Cli,
    crater::Crater,
    files::flight::FlightFile,
    game::{Controls, GameLoop, Simulation},
    ui::keys::{self, Action},
};

const FRAME: Duration = Duration::from_millis(16);
const WINDOW: (usize, usize) = (200, 150);

fn session(flags: &str) -> Session {
    let args =
        Cli::parse_from(format!("voxelspace --seed 2 --map-size 64 {flags}").split_whitespace())
            .play;
    let (renderer, frame) = args.view.prepare().unwrap();
    let place = args.map.over(Default::default()).load(&|_| ()).unwrap();
    Session::new(&args, renderer, frame, place, &[], None, Default::default()).unwrap()
}

fn finish_loading(session: &mut Session) {
    while session.worlds.progress().is_some() || session.worlds.is_behind() {
        session.advance(Duration::ZERO, &Controls::default());
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn the_docs_list_the_keys_that_are_bound() {
    assert!(
        include_str!("../../../../docs/flying.md").contains(&keys::markdown_table()),
        "paste in `voxelspace keys`"
    );
}

#[test]
fn a_stall_moves_the_flight_by_fifty_milliseconds_and_switches_not_at_all() {
    let mut session = session("--camera 10,20,60,90");
    session.advance(Duration::from_secs(5), &Controls { forward: 1.0, ..Controls::default() });
    assert_eq!(session.game.seconds(), 0.05);
    let before = session.shot().0;
    [Action::Filter, Action::Math, Action::Kernel, Action::Look]
        .into_iter()
        .for_each(|action| session.act(action));
    assert_eq!(session.shot().0, before);
    assert!(session.title().starts_with("voxelspace - float nearest plain table classic"));
}

#[test]
fn the_latest_legal_time_flies_on() {
    let mut session = session("--time 1e12 --size 16x12");
    session.advance(FRAME, &Controls::default());
    session.draw(WINDOW).unwrap();
    assert!(session.shot().1.time_seconds < 1.0);
}

#[test]
fn flat_land_says_how_to_steepen_it() {
    for (flags, is_flat) in [("--height-scale 0.05", true), ("", false)] {
        assert_eq!(
            session(flags).hud.notice.is_some_and(|it| it.text.contains("steeper")),
            is_flat
        );
    }
}

#[test]
fn a_dropped_pair_loads_in_either_order_and_a_bad_drop_keeps_the_world() {
    let folder = tempfile::tempdir().unwrap();
    let [heights, colors, broken] =
        ["h.png", "c.png", "broken.png"].map(|name| folder.path().join(name));
    image::GrayImage::from_fn(16, 16, |x, y| [(x * y) as u8].into()).save(&heights).unwrap();
    image::RgbImage::from_pixel(32, 32, [200, 90, 10].into()).save(&colors).unwrap();
    fs::write(&broken, &fs::read(&heights).unwrap()[..50]).unwrap();

    let mut session = session("");
    session.drop_files(vec![broken]);
    finish_loading(&mut session);
    assert!(session.hud.notice.as_ref().unwrap().text.contains("broken.png: the file is cut off"));
    assert_eq!(session.worlds.terrain().extent(), [64.0; 2]);

    session.drop_files(vec![colors.clone(), heights.clone()]);
    finish_loading(&mut session);
    assert_eq!(
        session.worlds.current().spec.source,
        Source::Files { heights, colors: Some(colors) }
    );
    assert_eq!(session.worlds.terrain().extent(), [32.0; 2]);
}

#[test]
fn a_dropped_folder_fills_the_shelf_and_steps_pass_a_broken_map_and_come_back() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.png", "c10.png", "d10.png"] {
        let map = image::GrayImage::from_fn(16, 16, |x, y| [(x * y) as u8].into());
        map.save(folder.path().join(name)).unwrap();
    }
    fs::write(folder.path().join("b.png"), "broken").unwrap();
    let mut session = session("--biome arctic --height-scale 2");
    session.drop_files(vec![folder.path().into()]);
    finish_loading(&mut session);
    for (step, name) in [(1, "a"), (1, "c10"), (-1, "c10"), (-1, "a"), (-1, "Arctic, seed 2")] {
        session.act(Action::World(step));
        finish_loading(&mut session);
        assert_eq!(session.worlds.current().spec.name(), name);
    }
    assert_eq!(session.worlds.current().world.height_scale(), 2.0);
}

#[test]
fn a_click_on_the_map_leaves_a_race_alone_and_says_so() {
    let mut session = session("");
    session.act(Action::Play(crate::game::MissionKind::Trial));
    session.advance(FRAME, &Controls::default());
    session.act(Action::Map);
    session.draw(WINDOW).unwrap();
    let before = session.shot().0;
    session.click(DVec2::new(0.5, 0.7));
    assert!(session.game.simulation.is_competing() && session.shot().0 == before);
    assert!(session.hud.notice.unwrap().text.contains("race"));
}

#[test]
fn a_filled_window_has_its_own_shape_and_gives_the_size_back() {
    let mut session = session("--size 640x480 --look classic");
    session.fill_window(true);
    let (width, height) = session.draw((1920, 1080)).unwrap().size();
    assert_eq!(9 * width, 16 * height);
    session.fill_window(false);
    assert_eq!(session.draw((1920, 1080)).unwrap().size(), (640, 480));
}

#[test]
fn a_paused_view_can_be_aimed_and_the_flight_goes_on_as_it_was() {
    let mut session = session("--camera 10,20,60,90");
    let turn = Controls { turn_right: 1.0, look_up: -1.0, forward: 1.0, ..Controls::default() };
    session.advance(Duration::ZERO, &turn);
    session.act(Action::Pause);
    session.advance(FRAME, &turn);
    assert_eq!(session.shot().0.yaw_degrees, 90.0, "a key that was held into the pause aimed");
    session.advance(FRAME, &Controls::default());
    assert!(!session.is_still(&turn));
    (0..60).for_each(|_| assert!(session.advance(Duration::from_millis(50), &turn)));
    session.look(5.0, 10.0);
    let aimed = session.shot().0;
    assert_eq!(
        [aimed.x, aimed.y, aimed.yaw_degrees, aimed.pitch_degrees],
        [10.0, 20.0, 230.0, -80.0]
    );
    session.act(Action::Pause);
    session.advance(Duration::ZERO, &Controls::default());
    assert_eq!(session.shot().0.yaw_degrees, 90.0);
}

#[test]
fn quick_presses_add_up_while_a_world_is_being_made() {
    let mut session = session("--sun 0,20");
    for action in
        [Action::World(1), Action::World(1), Action::HeightScale(1), Action::HeightScale(1)]
    {
        session.act(action);
        session.advance(
            Duration::from_millis(50),
            &Controls { sun_right: 1.0, ..Controls::default() },
        );
    }
    finish_loading(&mut session);
    let world = &session.worlds.current().world;
    assert_eq!(
        (world.biome(), world.terrain().sun().azimuth_degrees, world.height_scale()),
        (Some(Biome::Islands), 9.0, 1.5625)
    );
    assert!(looks_as_if_loaded(&session));
}

/// Whether the world is, in both looks, what a screenshot's command would load.
fn looks_as_if_loaded(session: &Session) -> bool {
    let place = session.worlds.current();
    let loaded = place.spec.clone().load(&|_| ()).unwrap().world;
    let (camera, scenic) = session.shot();
    [scenic, Settings::classic()].iter().all(|settings| {
        let [shown, loaded] = [&place.world, &loaded].map(|world| {
            let mut frame = Frame::new(64, 48).unwrap();
            Renderer::default().render(world.terrain(), &camera, settings, &mut frame).unwrap();
            frame
        });
        shown.pixels() == loaded.pixels()
    })
}

#[test]
fn craters_outlast_a_running_day_and_a_rescaling_and_are_what_the_flags_would_dig() {
    // The first is so large that its rim needs more levels than the map has.
    let mut session = session("--camera 32,70,30,0,-35,0 --crater 0,0,60 --crater 30,30,6");
    session.act(Action::Time);
    for number in 0..6 {
        session
            .worlds
            .current_mut()
            .apply(Change::Crater(Crater { centre: [10.0 * f64::from(number), 40.0], radius: 4.0 }))
            .unwrap();
        if number == 2 {
            session.act(Action::HeightScale(-1));
        }
        while session.worlds.current().spec.craters.len() < 3 + number as usize {
            session.advance(FRAME, &Controls::default());
        }
    }
    session.act(Action::Time);
    finish_loading(&mut session);
    assert_eq!(session.worlds.current().world.height_scale(), 0.8);
    assert!(looks_as_if_loaded(&session));

    session
        .worlds
        .current_mut()
        .apply(Change::Crater(Crater { centre: [20.0; 2], radius: 9.0 }))
        .unwrap();
    session.act(Action::Restore);
    finish_loading(&mut session);
    assert!(session.worlds.current().spec.craters.is_empty() && looks_as_if_loaded(&session));
}

#[test]
fn a_held_key_moves_the_sun_in_each_frame_of_a_pause_and_the_light_follows() {
    let mut session = session("--sun 100,20");
    session.act(Action::Pause);
    for frame in 1..=120 {
        let sink = Controls { sun_up: -1.0, ..Controls::default() };
        assert!(session.advance(Duration::from_millis(50), &sink));
        let elevation_degrees = f64::from(20 - frame).max(-90.0);
        assert_eq!(
            session.worlds.terrain().sun(),
            Sun { azimuth_degrees: 100.0, elevation_degrees }
        );
        assert_eq!(session.worlds.progress(), None);
    }
    assert!(!looks_as_if_loaded(&session), "it was painted while the sun moved");
    finish_loading(&mut session);
    assert!(looks_as_if_loaded(&session));
    session.hud.notice = None;
    assert!(!session.advance(FRAME, &Controls::default()), "it never came to rest");
}

#[test]
fn a_crater_is_dug_at_once_and_outlasts_a_rescaling() {
    let mut session = session("");
    session.act(Action::HeightScale(1));
    session.advance(Duration::ZERO, &Controls::default());
    let before = session.worlds.terrain().height_at(20.0, 20.0);
    session
        .worlds
        .current_mut()
        .apply(Change::Crater(Crater { centre: [20.0; 2], radius: 9.0 }))
        .unwrap();
    assert!(session.worlds.terrain().height_at(20.0, 20.0) < before);
    finish_loading(&mut session);
    assert!(session.worlds.current().spec.craters.len() == 1 && looks_as_if_loaded(&session));
}

#[test]
fn the_light_can_catch_up_while_time_runs() {
    let mut session = session("");
    session.act(Action::Time);
    for _ in 0..200 {
        session.advance(FRAME, &Controls::default());
    }
    assert!(!looks_as_if_loaded(&session));
    session.worlds.current_mut().world.finish_light();
    assert!(looks_as_if_loaded(&session));
}

#[test]
fn an_explanation_marches_the_classic_depths_and_then_gives_the_look_back() {
    for explanation in [Action::Explain, Action::Numbers] {
        let mut session = session("");
        session.act(Action::Distance(-1));
        let scenic = session.shot().1;
        session.act(explanation);
        assert_eq!(session.shot().1, self::session("--look classic").shot().1);
        session.act(explanation);
        session.act(explanation);
        assert_eq!(session.shot().1, scenic);
    }
}

#[test]
fn a_key_that_would_show_nothing_says_why_and_changes_nothing() {
    for (flags, opening, action, reason) in [
        ("--math float", None, Action::Precision(-1), "M switches"),
        ("--math float", None, Action::WholeBits(-1), "M switches"),
        ("", None, Action::OriginDistance, "shows float"),
        ("", Some(Action::CompareLayout), Action::Math, "V compares"),
        ("", Some(Action::CompareAxis), Action::Filter, "V compares"),
        ("", Some(Action::Explain), Action::Look, "classic look"),
    ] {
        let mut session = session(flags);
        opening.into_iter().for_each(|opening| session.act(opening));
        let before = session.shot().1;
        session.act(action);
        assert_eq!(session.shot().1, before);
        assert!(session.hud.notice.unwrap().text.contains(reason), "{action:?}");
    }
}

#[test]
fn leaving_the_tour_early_gives_the_settings_back() {
    let mut session = session("--math float --filter nearest");
    let before = session.shot().1;
    (0..8).for_each(|_| session.act(Action::Tour));
    assert_eq!(session.shot().1.whole_bits, Some(14));
    (0..2).for_each(|_| session.act(Action::CompareLayout));
    assert_eq!(session.shot().1, before);
    assert!(!session.title().contains("tour"));
}

#[test]
fn a_new_resolution_holds_before_the_next_picture() {
    let mut session = session("--size 64x48");
    session.draw(WINDOW).unwrap();
    for size in [WINDOW, (320, 200), (64, 48)] {
        session.act(Action::Resolution);
        assert_eq!(session.display.frame.size(), size);
    }
}

#[test]
fn the_helicopter_is_chased_unless_a_pose_was_asked_for_or_the_lab_is_open() {
    let shows_craft_pose =
        |session: &Session| session.shot().0 == session.game.camera(session.worlds.terrain());
    assert!(shows_craft_pose(&session("--camera 1,2,60,0")));
    let mut session = session("");
    assert!(!shows_craft_pose(&session));
    assert_eq!(session.viewer.objects(&session.game, session.worlds.terrain()).len(), 1);
    for (action, presses_to_return) in
        [(Action::Chase, 1), (Action::Handling, 1), (Action::Retro, 1), (Action::CompareLayout, 3)]
    {
        session.act(action);
        assert!(shows_craft_pose(&session), "{action:?}");
        (0..presses_to_return).for_each(|_| session.act(action));
        assert!(!shows_craft_pose(&session), "{action:?}");
    }
}

#[test]
fn the_chased_craft_keeps_its_place_in_a_wide_or_narrow_picture_and_over_the_panel() {
    for (flags, lowest_fraction) in
        [("--size 210x90", 0.8), ("--fov 30", 0.8), ("--look retro", 0.6)]
    {
        let mut session = session(flags);
        session.viewer.wants_chase = true;
        let (eye, settings) = session.shot();
        let craft = session.game.camera(session.worlds.terrain());
        let size = session.display.frame.size();
        let seen = voxelspace::project([craft.x, craft.y, craft.z], &eye, &settings, size).unwrap();
        assert!((0.45..lowest_fraction).contains(&(seen.y / size.1 as f64)), "{flags}: {}", seen.y);
    }
}

#[test]
fn one_key_goes_to_1992_and_back() {
    for (flags, retro_size) in
        [("--distance 300", (320, 200)), ("--look classic --size 64x48", (64, 48))]
    {
        let mut session = session(flags);
        let today = (session.shot(), session.display.frame.size());
        session.act(Action::Retro);
        assert!(session.title().contains("nearest simd table retro"));
        assert_eq!(session.display.frame.size(), retro_size);
        session.act(Action::Retro);
        assert_eq!((session.shot(), session.display.frame.size()), today);
    }
    let mut launched = session("--look retro");
    assert_eq!(launched.draw(WINDOW).unwrap().size(), (640, 480));
    launched.act(Action::Retro);
    assert_eq!(launched.shot(), session("").shot());
}

#[test]
fn a_retro_flight_has_256_colours_in_all() {
    let mut session = session("--look retro --demo");
    let mut colors = HashSet::<u32>::new();
    for action in [
        Action::Chase,
        Action::Play(crate::game::MissionKind::Trial),
        Action::Map,
        Action::Chase,
        Action::Map,
        Action::Help,
    ] {
        for _ in 0..4 {
            for _ in 0..10 {
                session.advance(Duration::from_millis(50), &Controls::default());
            }
            colors.extend(session.draw(WINDOW).unwrap().pixels());
        }
        session.act(action);
    }
    colors.extend(session.draw(WINDOW).unwrap().pixels());
    assert!((64..=256).contains(&colors.len()), "{} colours", colors.len());
}

#[test]
fn a_click_on_the_map_goes_there() {
    let mut session = session("--camera 1,2,60,0");
    session.act(Action::Map);
    session.draw(WINDOW).unwrap();
    session.click(DVec2::new(0.5, 0.7));
    let camera = session.shot().0;
    assert!((camera.x - 32.0).abs() < 0.5 && (camera.y - 48.0).abs() < 0.5, "{camera:?}");
}

fn writes_files(action: Action) -> bool {
    matches!(action, Action::Record | Action::Screenshot | Action::Photo | Action::Slide)
}

#[test]
fn random_keys_never_fail_at_any_size() {
    let actions: Vec<_> = keys::bindings()
        .flat_map(|binding| binding.keys)
        .map(|key| key.1)
        .filter(|&action| !writes_files(action))
        .collect();
    let mut random = fastrand::Rng::with_seed(9);
    for size in ["1x1", "37x5", "64x48"] {
        let mut session = session(&format!("--size {size}"));
        for _ in 0..150 {
            session.act(actions[random.usize(..actions.len())]);
            session.point(
                Some(DVec2::new(random.u8(..=4).into(), random.u8(..=4).into()) / 4.0),
                random.bool(),
            );
            session.advance(FRAME, &Controls { forward: 1.0, climb: -1.0, ..Controls::default() });
            let picture = session.draw((random.usize(1..100), random.usize(1..100))).unwrap();
            assert!(picture.pixels().iter().all(|pixel| pixel >> 24 == 255));
        }
    }
}

#[test]
fn an_accented_name_keeps_to_its_place_in_a_small_picture() {
    use crate::{canvas::Canvas, ui::instruments};
    let session = session("");
    let drawn = |name| {
        let terrain = session.worlds.terrain();
        let (eye, settings) = &session.shot();
        let viewpoint =
            instruments::Viewpoint { eye, settings, frame_size: (400, 300), is_chased: false };
        let caption = instruments::Caption { world_name: String::from(name), ..Default::default() };
        let reading = instruments::Reading::new(
            terrain,
            &session.game,
            viewpoint,
            &session.hud.alarms,
            caption,
        );
        let mut frame = voxelspace::Frame::new(400, 300).unwrap();
        instruments::draw_glass(&mut Canvas::new(&mut frame), &reading);
        frame.pixels().to_vec()
    };
    assert!(drawn("Zürich Höngg") == drawn("Zurich Hongg"));
    assert!(drawn("Zürich Höngg") != drawn(""));
}

#[test]
fn a_replay_changes_the_world_when_the_flight_did() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("trip.csv");
    let flags = "--camera 32,60,25,0,-30,0 --sun 100,20 --water-level -1000 --crater 9,9,4";
    let state = |session: &Session| {
        (session.worlds.terrain().sun(), session.worlds.current().spec.craters.clone())
    };
    let mut flown = session(&format!("{flags} --record {}", path.display()));
    let mut states = Vec::new();
    for frame in 0..150 {
        if frame == 80 {
            flown.act(Action::Restore);
        }
        let sun_up = if (50..60).contains(&frame) { 1.0 } else { 0.0 };
        flown.advance(FRAME, &Controls { fire: true, sun_up, ..Controls::default() });
        states.push(state(&flown));
        finish_loading(&mut flown);
    }
    assert!(states[79].1.len() > 1 && states[80].1.len() <= 1 && !states[149].1.is_empty());

    let FlightFile::Poses(flight, _) = FlightFile::read(&path, drop).unwrap() else {
        panic!("a track")
    };
    let mut replayed = session(flags);
    replayed.game = GameLoop::new(
        Simulation::new(&flight.camera_at(0.0), replayed.worlds.terrain()),
        Some(flight),
    );
    for (frame, expected) in states.iter().enumerate() {
        replayed.advance(FRAME, &Controls::default());
        assert_eq!(&state(&replayed), expected, "frame {frame}");
    }
    finish_loading(&mut replayed);
    assert!(looks_as_if_loaded(&replayed));
}
