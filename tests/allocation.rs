//! A warm renderer takes no memory. This is a program of its own, since it counts every thread's.

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use voxelspace::{
    Camera, Columns, Frame, LoadOptions, Math, Object, Renderer, Settings, Shape, Source, Terrain,
    World,
};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const POSES: u32 = 8;

/// The allocations in so many flights, through each path of the renderer.
fn allocations(renderer: &mut Renderer, terrain: &Terrain, flights: u32) -> usize {
    let mut frame = Frame::new(160, 120).unwrap();
    let shapes = [Shape::Helicopter, Shape::Gate, Shape::Light { spread_degrees: 180 }];
    let objects = shapes.map(|shape| Object::new(shape, [340.0, 420.0, 36.0], 6.0, [200; 3]));
    let region = Region::new(ALLOCATOR);
    for pose in (0..POSES).cycle().take((flights * POSES) as usize) {
        let level = Camera::level(332.0, 432.0, 40.0, f64::from(pose) * 45.0);
        let banked = Camera { pitch_degrees: -10.0 * f64::from(pose), roll_degrees: 20.0, ..level };
        for mut settings in [Settings::classic(), Settings::scenic()] {
            settings.math = if pose % 2 == 0 { Math::Fixed } else { Math::Float };
            settings.columns = if pose % 3 == 0 { Columns::Half } else { Columns::All };
            renderer.render(terrain, &level, &settings, &mut frame).unwrap();
            renderer.render_with(terrain, &objects, &banked, &settings, &mut frame).unwrap();
        }
    }
    region.change().allocations + region.change().reallocations
}

#[test]
fn frames_allocate_nothing() {
    let world = World::load(&Source::BuiltIn, &LoadOptions::default(), &|_| ()).unwrap();
    let terrain = world.terrain();

    // A lone thread meets all the work in its first flight.
    let mut alone = Renderer::with_threads(1).unwrap();
    let cold = allocations(&mut alone, terrain, 1);
    assert!(cold > 0, "the allocator counts nothing");
    assert_eq!(allocations(&mut alone, terrain, 2), 0);

    // Which thread meets which work is chance, so either's memory may still grow, but only a few
    // times. Sharing the work out must take none, or there would be an allocation in every frame.
    let mut shared = Renderer::with_threads(2).unwrap();
    allocations(&mut shared, terrain, 1);
    let flights = 6;
    let late = allocations(&mut shared, terrain, flights);
    assert!(late < (flights * POSES) as usize, "{late} allocations");
}
