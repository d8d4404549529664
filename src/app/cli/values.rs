//! Flag values that have several parts.

use clap::ValueEnum;
use voxelspace::{Camera, Object, Position, Sun};

use crate::{crater::Crater, game::Prop};

pub const OBJECT_PARTS: &str = "SHAPE,X,Y,Z,RADIUS,YAW,PITCH,ROLL,R,G,B[,STRENGTH]";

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

pub fn object(text: &str) -> Result<Object, String> {
    let (shape, rest) = text.split_once(',').unwrap_or((text, ""));
    let prop = Prop::from_str(shape, false).map_err(|_| {
        let names: Vec<_> = Prop::value_variants().iter().copied().map(name).collect();
        format!("begin with the shape: {}", names.join(", "))
    })?;
    let numbers: Vec<_> = numbers(rest)?.into_iter().map(|number| number as f32).collect();
    let Some((&parts, strength @ ([] | [0.0..=f32::INFINITY]))) = numbers.split_first_chunk()
    else {
        return Err(format!("give {OBJECT_PARTS}, with a strength of 0 or more"));
    };
    let [x, y, z, radius, yaw_degrees, pitch_degrees, roll_degrees, red, green, blue] = parts;
    let color = [red, green, blue].map(|level| level as u8);
    if color.map(f32::from) != [red, green, blue] {
        return Err("give R, G and B as whole numbers from 0 to 255".into());
    }
    if radius <= 0.0 || numbers.iter().any(|number| number.is_infinite()) {
        return Err(format!("give a radius above 0, and no number past {:e}", f32::MAX));
    }
    let mut object = Object::new(prop.shape(), [x, y, z], radius, color);
    object.strength = strength.first().copied().unwrap_or(1.0);
    object.yaw_degrees = yaw_degrees;
    object.pitch_degrees = pitch_degrees;
    object.roll_degrees = roll_degrees;
    Ok(object)
}

/// As [`object`] reads it.
pub fn object_text(object: &Object) -> Option<String> {
    let name = name(Prop::of(object.shape)?);
    let Object { position: [x, y, z], size, color: [red, green, blue], .. } = object;
    let Object { yaw_degrees: yaw, pitch_degrees: pitch, roll_degrees: roll, .. } = object;
    let text = format!("{name},{x},{y},{z},{size},{yaw},{pitch},{roll},{red},{green},{blue}");
    Some(if object.strength == 1.0 { text } else { format!("{text},{}", object.strength) })
}

/// A pose over a real place.
#[derive(Clone, Copy)]
pub struct At {
    pub position: Position,
    pub yaw_degrees: f64,
    pub pitch_degrees: f64,
}

pub fn at(text: &str) -> Result<At, String> {
    const FORM: &str =
        "give LAT,LON,METRES[,YAW[,PITCH]] in decimal degrees, with a minus for south and west";
    let numbers = numbers(text).map_err(|problem| format!("{problem}; {FORM}"))?;
    let &[latitude_degrees, longitude_degrees, metres, ref angles @ ..] = &numbers[..] else {
        return Err(FORM.into());
    };
    if angles.len() > 2 || latitude_degrees.abs() > 90.0 || longitude_degrees.abs() > 360.0 {
        return Err(FORM.into());
    }
    let [yaw_degrees, pitch_degrees] =
        [0, 1].map(|index| angles.get(index).copied().unwrap_or(0.0));
    Ok(At {
        position: Position { latitude_degrees, longitude_degrees, metres },
        yaw_degrees,
        pitch_degrees,
    })
}

pub fn sun(text: &str) -> Result<Sun, String> {
    match numbers(text)?[..] {
        [azimuth_degrees] => Ok(Sun { azimuth_degrees, ..Sun::default() }),
        [azimuth_degrees, elevation_degrees] => Ok(Sun { azimuth_degrees, elevation_degrees }),
        _ => Err("give AZIMUTH or AZIMUTH,ELEVATION".into()),
    }
}

pub fn crater(text: &str) -> Result<Crater, String> {
    let [x, y, radius] = numbers(text)?[..] else { return Err("give X,Y,RADIUS".into()) };
    Ok(Crater::checked(x, y, radius)?)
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
