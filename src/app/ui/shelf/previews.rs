//! Small pictures of the shelf's worlds, made one at a time on another thread.

use std::thread::{self, JoinHandle};

use anyhow::Result;
use glam::{IVec2, ivec2};
use voxelspace::{Frame, Renderer, Settings, Source, World};

use crate::{game, ui::place::Address};

pub const PREVIEW_DOTS: IVec2 = ivec2(196, 100);
/// A generated world has the same shape at any size, and a small one is made in a moment.
const GENERATED_SIDE: usize = 256;
/// The oldest are forgotten past this number.
const MOST_KEPT: usize = 128;

/// A picture, or why the world does not load.
type Preview = Result<Frame<'static>, String>;

#[derive(Default)]
pub struct Previews {
    made: Vec<(Address, Preview)>,
    running: Option<(Address, JoinHandle<Preview>)>,
}

impl Previews {
    pub fn get(&self, world: &Address) -> Option<&Preview> {
        self.made.iter().find(|made| made.0.is(world)).map(|made| &made.1)
    }

    /// Starts on the first of `wanted` that has none. Returns whether one has been finished.
    pub fn poll(&mut self, wanted: &[Address]) -> bool {
        let finished = self.running.take_if(|running| running.1.is_finished());
        let has_news = finished.is_some();
        if let Some((world, job)) = finished {
            self.keep(world, job.join().unwrap_or_else(|_| Err("It could not be drawn".into())));
        }
        let next = wanted.iter().find(|world| self.get(world).is_none());
        if let Some(world) = next.filter(|_| self.running.is_none()) {
            let address = world.clone();
            let job = move || draw(address).map_err(|error| format!("{error:#}"));
            match thread::Builder::new().spawn(job) {
                Ok(job) => self.running = Some((world.clone(), job)),
                Err(error) => self.keep(world.clone(), Err(error.to_string())),
            }
        }
        has_news
    }

    fn keep(&mut self, world: Address, preview: Preview) {
        self.made.drain(..self.made.len().saturating_sub(MOST_KEPT));
        self.made.push((world, preview));
    }
}

/// The opening view, at two pixels to a dot.
fn draw(Address { mut source, mut options }: Address) -> Result<Frame<'static>> {
    if let Source::Seed { side, .. } = &mut source
        && options.water_level.is_none()
    {
        *side = GENERATED_SIDE.min(*side);
    }
    // By night they would all look alike.
    options.sun = None;
    let world = World::load(&source, &options, &|_| ())?;
    let terrain = world.terrain();
    let mut frame = Frame::new(2 * PREVIEW_DOTS.x as usize, 2 * PREVIEW_DOTS.y as usize)?;
    let camera = game::opening_view(terrain, &source);
    Renderer::with_threads(1)?.render(
        terrain,
        &camera,
        &terrain.suit(Settings::scenic()),
        &mut frame,
    )?;
    Ok(frame)
}
