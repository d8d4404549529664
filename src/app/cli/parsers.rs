//! The values that only flags take.

use voxelspace::{Camera, Object, Position};

use crate::{
    game::Prop,
    values::{name, named, number, numbers},
};

pub const OBJECT_PARTS: &str = "SHAPE,X,Y,Z,RADIUS,YAW,PITCH,ROLL,R,G,B[,STRENGTH]";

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
    let prop: Prop = named(shape).map_err(|fix| format!("begin with the shape: {fix}"))?;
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

pub fn seconds(text: &str, most: f64) -> Result<f64, String> {
    let seconds = number(text).ok().filter(|&seconds| seconds > 0.0 && seconds <= most);
    seconds.ok_or_else(|| format!("give a number of seconds above 0, and up to {most}"))
}
