//! The flags that give a frame again.

use std::path::Path;

use clap::ValueEnum;
use voxelspace::{Camera, Columns, Settings};

use super::view::{Effect, Look};
use crate::{lab::Arithmetic, values::name};

/// A command that renders exactly this frame of a scene file into `output`. Any shell takes it, if
/// those two names are plain.
pub fn render_command(
    scene: &Path,
    shows_villages: bool,
    camera: &Camera,
    settings: &Settings,
    (width, height): (usize, usize),
    output: &Path,
) -> String {
    let Camera { x, y, z, yaw_degrees, pitch_degrees, roll_degrees } = *camera;
    let mut effects = settings.effects;
    let is_on = |effect: &&Effect| match effect {
        Effect::Villages => shows_villages,
        _ => effect.switch(&mut effects).is_some_and(|on| *on),
    };
    let effects: Vec<_> =
        Effect::value_variants().iter().filter(is_on).copied().map(name).collect();
    let flags = [
        ("camera", Some([x, y, z, yaw_degrees, pitch_degrees, roll_degrees].map(number).join(","))),
        ("size", Some(format!("{width}x{height}"))),
        ("look", settings.retro.then(|| name(Look::Retro))),
        ("math", Some(name(Arithmetic::of(settings)))),
        ("perspective", settings.perspective.map(name)),
        ("filter", Some(name(settings.filter))),
        ("columns", Some(settings.columns).filter(|&it| it != Columns::All).map(name)),
        ("effects", Some(if effects.is_empty() { name(Effect::None) } else { effects.join(",") })),
        ("fov", Some(number(settings.fov_degrees))),
        ("scale", settings.scale_pixels.map(number)),
        ("horizon", settings.horizon_row.map(number)),
        ("distance", Some(number(settings.distance))),
        ("step", Some(number(settings.step))),
        ("step-growth", Some(number(settings.step_growth))),
        ("fraction-bits", settings.fraction_bits.map(|bits| bits.to_string())),
        ("whole-bits", settings.whole_bits.map(|bits| bits.to_string())),
        (
            "origin-distance",
            Some(settings.origin_distance).filter(|&units| units > 0.0).map(number),
        ),
        ("time", Some(number(settings.time_seconds))),
    ];
    let flags = String::from_iter(flags.into_iter().filter_map(|(flag, value)| {
        // PowerShell would read a bare list as an array.
        let quote = if value.as_ref()?.contains(',') { "\"" } else { "" };
        Some(format!(" --{flag} {quote}{}{quote}", value?))
    }));
    format!("voxelspace render --scene {}{flags} -o {}", scene.display(), output.display())
}

/// A tiny one gets an exponent, in place of hundreds of zeros.
fn number(value: f64) -> String {
    format!("{value:?}").trim_end_matches(".0").into()
}
