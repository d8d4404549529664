use voxelspace::{Camera, Frame, Renderer, Settings, Source};

use super::*;
use crate::{
    change::Change,
    crater::Crater,
    game::{Difficulty, LoadedWorld, MissionKind, Orders, Prop, Simulation, tests::generated},
    world_spec::WorldSpec,
};

#[test]
fn every_biome_has_houses_on_dry_land_and_boats_on_water() {
    for biome in Biome::ALL {
        let world = generated(biome, 5, 512).world;
        let (terrain, land) = (world.terrain(), Villages::plan(world.terrain(), biome));
        let is_wet = |at: DVec2| terrain.is_water_at(at.x, at.y);
        let buildings = Vec::from_iter(land.villages.iter().flat_map(|it| &it.buildings));
        assert!(buildings.len() > 4, "{biome:?}: {buildings:?}");
        assert!(!buildings.iter().any(|it| is_wet(it.foot.truncate())), "{biome:?}");
        let mut boats = land.rounds.iter().filter(|it| it.is_afloat);
        assert!(boats.all(|it| it.points.iter().all(|&at| is_wet(at))), "{biome:?}");
    }
}

#[test]
fn villages_outlast_edits_change_no_height_and_leave_no_trace() {
    let mut loaded = WorldSpec::default().load(&|_| ()).unwrap();
    let land = Villages::plan(loaded.world.terrain(), Biome::Alpine);
    let DVec3 { x, y, z } = land.villages[0].buildings[1].foot;
    let eye = Camera::looking_at([x, y + 30.0, z + 20.0], [x, y, z]);
    let seen = |loaded: &LoadedWorld| {
        let (terrain, mut frame) = (loaded.world.terrain(), Frame::new(160, 120).unwrap());
        Renderer::default().render(terrain, &eye, &Settings::classic(), &mut frame).unwrap();
        let height = |at: u32| terrain.height_at((at % 1024).into(), (at / 1024).into());
        let objects = loaded.with_villages(&[], &eye, 3.0);
        (frame.pixels().to_vec(), Vec::from_iter((0..1 << 20).map(height)), objects)
    };
    let crater = Change::Crater(Crater { centre: [x, y], radius: 4.0 });
    loaded.apply(crater.clone()).unwrap();
    let wild = seen(&loaded);
    loaded.show_villages(true).unwrap();
    let settled = seen(&loaded);
    assert!(settled.0 != wild.0 && settled.1 == wild.1 && wild.2.is_empty());
    assert!(settled.2.iter().any(|it| it.shape == Prop::Ruin.shape()));
    [Change::Restore, crater].into_iter().for_each(|it| loaded.apply(it).unwrap());
    assert!(seen(&loaded) == settled);
    loaded.show_villages(false).unwrap();
    assert!(seen(&loaded) == wild);

    loaded.show_villages(true).unwrap();
    Simulation::start(Orders::new(MissionKind::Raid, Difficulty::Normal), &mut loaded).unwrap();
    let before = loaded.with_villages(&[], &eye, 3.0).len();
    let clearing = Earthwork::new(&[land.villages[0].centre + 1024.0], 20.0, [0; 3], None);
    loaded.apply(Change::Earthwork(clearing)).unwrap();
    assert!((1..before).contains(&loaded.with_villages(&[], &eye, 3.0).len()));
}

#[test]
fn the_first_layout_stays_as_it_was_recorded() {
    let world = WorldSpec::default().load(&|_| ()).unwrap().world;
    let land = Villages::plan(world.terrain(), Biome::Alpine);
    let feet = land.villages.iter().flat_map(|it| &it.buildings).map(|it| it.foot);
    // Recordings name this layout. Another needs another number in their `villages` line.
    assert_eq!((feet.clone().count(), feet.sum::<DVec3>().element_sum().round()), (77, 82354.0));
}

#[test]
fn a_users_map_has_none() {
    let mut loaded = generated(Biome::Alpine, 1, 64);
    loaded.spec.source = Source::Files { heights: "isle.png".into(), colors: None };
    loaded.show_villages(true).unwrap();
    assert!(!loaded.shows_villages());
}
