//! Flag values that have several parts.

use clap::ValueEnum;
use voxelspace::{Camera, Sun};

/// A value as its flag spells it.
pub fn name(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

fn numbers(text: &str) -> Result<Vec<f64>, String> {
    let number = |part: &str| {
        let number = part.trim().parse().ok().filter(|number: &f64| number.is_finite());
        number.ok_or_else(|| format!("{part:?} is not a finite number"))
    };
    text.split(',').map(number).collect()
}

pub fn camera(text: &str) -> Result<Camera, String> {
    match numbers(text)?[..] {
        [x, y, z, yaw] => Ok(Camera::level(x, y, z, yaw)),
        [x, y, z, yaw, pitch_degrees] => {
            Ok(Camera { pitch_degrees, ..Camera::level(x, y, z, yaw) })
        }
        [x, y, z, yaw_degrees, pitch_degrees, roll_degrees] => {
            Ok(Camera { x, y, z, yaw_degrees, pitch_degrees, roll_degrees })
        }
        _ => Err("give X,Y,Z,YAW or X,Y,Z,YAW,PITCH,ROLL".into()),
    }
}

pub fn sun(text: &str) -> Result<Sun, String> {
    match numbers(text)?[..] {
        [azimuth_degrees] => Ok(Sun { azimuth_degrees, ..Sun::default() }),
        [azimuth_degrees, elevation_degrees] => Ok(Sun { azimuth_degrees, elevation_degrees }),
        _ => Err("give AZIMUTH or AZIMUTH,ELEVATION".into()),
    }
}

pub fn size(text: &str) -> Result<(usize, usize), String> {
    let sides = text.split_once(['x', 'X', '×']);
    let size =
        sides.and_then(|(width, height)| width.trim().parse().ok().zip(height.trim().parse().ok()));
    size.ok_or_else(|| "give two whole numbers, such as 640x480".into())
}

pub fn film_seconds(text: &str) -> Result<f64, String> {
    match numbers(text)?[..] {
        [seconds] if seconds > 0.0 && seconds <= 3600.0 => Ok(seconds),
        _ => Err("give a number of seconds above 0, and up to 3600".into()),
    }
}
