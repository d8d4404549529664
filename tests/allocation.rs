//! A warm renderer takes no memory. This is a program of its own, since it counts every thread's.

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use voxelspace::{Camera, Frame, LoadOptions, Renderer, Settings, Source, World};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[test]
fn frames_allocate_nothing() {
    let world = World::load(&Source::BuiltIn, &LoadOptions::default(), &|_| ()).unwrap();
    let (mut renderer, mut frame) =
        (Renderer::with_threads(2).unwrap(), Frame::new(160, 120).unwrap());
    let mut allocations_in_a_flight = || {
        let region = Region::new(ALLOCATOR);
        for step in 0..8 {
            let level = Camera::level(332.0, 432.0, 40.0, f64::from(step) * 45.0);
            let banked =
                Camera { pitch_degrees: -10.0 * f64::from(step), roll_degrees: 20.0, ..level };
            renderer.render(world.terrain(), &level, &Settings::classic(), &mut frame).unwrap();
            renderer.render(world.terrain(), &banked, &Settings::scenic(), &mut frame).unwrap();
        }
        region.change().allocations + region.change().reallocations
    };
    // Each thread's memory grows until it has met its largest share of the work.
    assert!((0..30).any(|_| allocations_in_a_flight() == 0));
}
