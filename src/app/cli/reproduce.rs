//! The flags that give a frame again.

use std::path::Path;

use clap::ValueEnum;
use voxelspace::{Camera, Columns, Object, Settings};

use super::{
    parsers::object_text,
    view::{Effect, Look},
};
use crate::{files::Account, lab::Arithmetic, values::name, world_spec::LoadedWorld};

/// A shell command that renders exactly this frame into `output`, from its folder. Names need not be UTF-8.
pub fn render_command(
    loaded: &LoadedWorld,
    objects: &[Object],
    camera: &Camera,
    settings: &Settings,
    (width, height): (usize, usize),
    output: &Path,
) -> Vec<u8> {
    let world = &loaded.spec;
    let account = Account::current();
    let mut words = vec![b"voxelspace render".to_vec()];
    let (heights, colors) = world.source.files();
    words.extend(heights.iter().chain(colors).map(|file| account.shell_word(file, output)));

    let Camera { x, y, z, yaw_degrees, pitch_degrees, roll_degrees } = camera;
    let mut effects = settings.effects;
    let is_on = |effect: &&Effect| match effect {
        Effect::Villages => loaded.shows_villages(),
        _ => effect.switch(&mut effects).is_some_and(|on| *on),
    };
    let effects: Vec<_> =
        Effect::value_variants().iter().filter(is_on).copied().map(name).collect();
    let flags = [
        ("camera", Some(format!("{x},{y},{z},{yaw_degrees},{pitch_degrees},{roll_degrees}"))),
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
    let world = world.flags().into_iter().map(|(flag, value)| (flag, Some(value)));
    let objects = objects.iter().map(|object| ("object", object_text(object)));
    for (flag, value) in world.chain(flags).chain(objects) {
        if let Some(value) = value {
            let value = shlex::try_quote(&value).expect("a value holds no NUL");
            words.push(format!("--{flag} {value}").into());
        }
    }
    words.extend([b"-o".to_vec(), account.shell_word(output, output)]);
    words.join(&b' ')
}

fn number(value: f64) -> String {
    value.to_string()
}
