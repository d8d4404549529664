//! Values as text, in the form that flags and recordings have in common.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

use clap::ValueEnum;
use voxelspace::{Rules, Source, Sun};

use crate::{crater::Crater, earthwork::Earthwork};

/// A value as its flag spells it.
pub fn name(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

/// The value of that [`name`].
pub fn named<T: ValueEnum>(text: &str) -> Result<T, String> {
    T::from_str(text, true).map_err(|_| {
        let names = Vec::from_iter(T::value_variants().iter().cloned().map(name));
        format!("give one of {}", names.join(", "))
    })
}

pub fn number(text: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| format!("{text:?} is not a finite number"))
}

pub fn numbers(text: &str) -> Result<Vec<f64>, String> {
    text.split(',').map(number).collect()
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

pub fn earthwork(text: &str) -> Result<Earthwork, String> {
    Ok(Earthwork::from_numbers(&numbers(text)?)?)
}

pub fn size(text: &str) -> Result<(usize, usize), String> {
    let sides = text.split_once(['x', 'X', '×']);
    let size =
        sides.and_then(|(width, height)| width.trim().parse().ok().zip(height.trim().parse().ok()));
    size.ok_or_else(|| "give two whole numbers, such as 640x480".into())
}

pub fn whole<T: FromStr + PartialOrd + Display>(
    text: &str,
    range: RangeInclusive<T>,
) -> Result<T, String> {
    let number = text.trim().parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("give a whole number from {} to {}", range.start(), range.end()))
}

pub fn seed(text: &str) -> Result<u64, String> {
    whole(text, 0..=u64::MAX)
}

pub fn map_side(text: &str) -> Result<usize, String> {
    whole(text, Source::SIDES)
}

/// By the version of the recordings that follow them.
pub fn rules(text: &str) -> Result<Rules, String> {
    Ok(if whole(text, 2..=3)? == 2 { Rules::Version2 } else { Rules::Current })
}
