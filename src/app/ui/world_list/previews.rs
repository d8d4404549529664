//! Small pictures of the list's worlds, made one at a time on another thread.

use anyhow::Result;
use glam::{IVec2, ivec2};
use voxelspace::{Frame, Renderer, Settings, Source, World};

use crate::{game, ui::job::Job, world_spec::WorldSpec};

pub const PREVIEW_DOTS: IVec2 = ivec2(196, 100);
/// A generated world has the same shape at any size, and a small one is made in a moment.
const GENERATED_SIDE: usize = 256;
/// The oldest are forgotten past this number.
const MOST_KEPT: usize = 128;

/// A picture, or why the world does not load.
type Preview = Result<Frame<'static>>;

#[derive(Default)]
pub struct Previews {
    made: Vec<(WorldSpec, Preview)>,
    running: Option<(WorldSpec, Job<Frame<'static>>)>,
}

impl Previews {
    pub fn get(&self, world: &WorldSpec) -> Option<&Preview> {
        self.made.iter().find(|made| made.0.is_same_ground(world)).map(|made| &made.1)
    }

    /// Starts on the first of `wanted` that has none. Returns whether one has been finished.
    pub fn poll(&mut self, wanted: &[WorldSpec]) -> bool {
        let finished = self.running.as_mut().and_then(|running| running.1.poll());
        let has_news = finished.is_some();
        if let Some((preview, (world, _))) = finished.zip(self.running.take_if(|_| has_news)) {
            self.made.drain(..self.made.len().saturating_sub(MOST_KEPT));
            self.made.push((world, preview));
        }
        let next = wanted.iter().find(|world| self.get(world).is_none());
        if let Some(world) = next.filter(|_| self.running.is_none()).cloned() {
            self.running = Some((world.clone(), Job::start(move || draw(world))));
        }
        has_news
    }
}

/// The opening view, at two pixels to a dot.
fn draw(WorldSpec { mut source, mut options, .. }: WorldSpec) -> Result<Frame<'static>> {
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
