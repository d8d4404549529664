//! From a terrain and a pose to a frame.
//!
//! `lens` and `depths` set up the `view`, and the `march` finds what is visible. A level classic
//! frame is then filled by `columns`; any other goes through `scenic`, which joins the `fan` of
//! planes to the `effects`.

mod columns;
mod depths;
mod effects;
mod fan;
mod inspect;
mod lens;
mod march;
mod pool;
mod renderer;
mod scenic;
#[cfg(test)]
mod tests;
mod view;

pub use inspect::{Projected, Sample, project, trace_column};
pub use march::Work;
pub use renderer::Renderer;
