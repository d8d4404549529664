//! Worlds are repeatable, seamless and varied, at any size.

use std::sync::Mutex;

use super::*;

fn levels(seed: u64, biome: Biome, side: usize) -> Raster<u16> {
    generate(seed, biome, side, &|_| ()).levels
}

#[test]
fn a_seed_gives_one_world_on_any_number_of_threads() {
    let on_threads = |count| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap();
        pool.install(|| levels(7, Biome::Alpine, 100))
    };
    assert_eq!(on_threads(1), on_threads(3));
}

#[test]
fn seeds_and_biomes_give_different_worlds() {
    let mut worlds = vec![levels(2, Biome::Alpine, 16), levels(1 + (1 << 32), Biome::Alpine, 16)];
    for biome in Biome::ALL {
        let world = levels(1, biome, 16);
        assert!(!worlds.contains(&world), "{biome:?}");
        worlds.push(world);
    }
}

#[test]
fn every_biome_is_seamless_and_has_water_and_mountains() {
    const SIDE: usize = 125;
    for biome in Biome::ALL {
        let Generated { levels, water_level } = generate(3, biome, SIDE, &|_| ());
        assert_eq!(levels.values.iter().min(), Some(&water_level), "{biome:?}");
        assert!(levels.values.iter().any(|&level| level > 70 * 257), "{biome:?}");

        let turned = Raster::from_fn(SIDE, SIDE, |x, y| levels.row(x)[y]);
        for levels in [&levels, &turned] {
            let jump = |y: usize| -> u32 {
                let pairs = levels.row(y).iter().zip(levels.row((y + 1) % SIDE));
                pairs.map(|(&a, &b)| u32::from(a.abs_diff(b))).sum()
            };
            assert!(jump(SIDE - 1) < jump(SIDE - 2) + jump(0), "{biome:?}");
        }
    }
}

#[test]
fn tiny_and_odd_sides_work_and_progress_rises_to_one() {
    for side in [2, 3, 37] {
        let reports = Mutex::new(vec![0.0]);
        let world = generate(0, Biome::Desert, side, &|done| reports.lock().unwrap().push(done));
        assert_eq!((world.levels.width, world.levels.values.len()), (side, side * side));
        let reports = reports.into_inner().unwrap();
        assert!(reports.is_sorted() && reports.last() == Some(&1.0), "{reports:?}");
    }
}
