//! A road, a clearing or a bank as a value, so that recordings and screenshots can lay it again.

use std::fmt;

use glam::DVec2;
use voxelspace::{Error, World};

use crate::crater::hundredths;

/// A stroke with round ends. Lengths are in world units.
#[derive(Clone, Debug, PartialEq)]
pub struct Earthwork {
    pub points: Vec<[f64; 2]>,
    pub width: f64,
    pub color: [u8; 3],
    /// Without one, it is only paint.
    pub grading: Option<Grading>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grading {
    pub height: f64,
    /// Beyond the stroke, it runs out into the ground over this distance.
    pub slope_width: f64,
    /// Whether higher ground is taken away, as well as lower ground filled.
    pub cuts: bool,
}

impl Earthwork {
    pub fn new(points: &[DVec2], width: f64, color: [u8; 3], grading: Option<Grading>) -> Self {
        let grading = grading.map(|it| Grading {
            height: hundredths(it.height),
            slope_width: hundredths(it.slope_width),
            ..it
        });
        let points = points.iter().map(|point| point.to_array().map(hundredths)).collect();
        Self { points, width: hundredths(width), color, grading }
    }

    /// From the numbers that it is displayed as.
    pub fn from_numbers(numbers: &[f64]) -> Result<Self, &'static str> {
        const FORM: &str = "give WIDTH,RED,GREEN,BLUE,GRADING,HEIGHT,SLOPE and then X,Y for each point, \
            with widths from 0.1 to 2048, and a grading of 0 (paint), 1 (fill) or 2 (cut and fill)";
        let [width, red, green, blue, mode, height, slope_width, points @ ..] = numbers else {
            return Err(FORM);
        };
        let (points @ [_, ..], []) = points.as_chunks() else { return Err(FORM) };
        let grading = (*mode > 0.0).then_some(Grading {
            height: *height,
            slope_width: *slope_width,
            cuts: *mode > 1.0,
        });
        let color = [red, green, blue].map(|&byte| byte as u8);
        let widths = [*width].into_iter().chain(grading.map(|it| it.slope_width));
        let is_legal = widths.into_iter().all(|it| (0.1..=2048.0).contains(&it))
            && [0.0, 1.0, 2.0].contains(mode)
            && color.map(f64::from) == [*red, *green, *blue]
            && numbers.iter().all(|it| it.abs() <= 1e6);
        is_legal.then(|| Self { points: points.into(), width: *width, color, grading }).ok_or(FORM)
    }

    pub fn lay(&self, world: &mut World) -> Result<(), Error> {
        if let Some(Grading { height, slope_width, cuts }) = self.grading {
            let reach = self.reach();
            let points = self.points.iter().map(|&point| DVec2::from(point));
            let least = points.clone().fold(DVec2::MAX, DVec2::min) - reach;
            let most = points.fold(DVec2::MIN, DVec2::max) + reach;
            world.edit([least.x, least.y, most.x, most.y], |point, ground| {
                let within = ((reach - self.distance(point.into())) / slope_width).clamp(0.0, 1.0);
                if cuts || ground.height < height {
                    ground.height +=
                        (height - ground.height) * within * within * (3.0 - 2.0 * within);
                }
            })?;
        }
        world.paint_line(&self.points, self.width, self.color)
    }

    /// From its middle line to the foot of its slopes.
    pub fn reach(&self) -> f64 {
        self.width / 2.0 + self.grading.map_or(0.0, |it| it.slope_width)
    }

    /// From its middle line.
    pub fn distance(&self, point: DVec2) -> f64 {
        let ends = self.points.iter().zip(self.points.iter().skip(1).chain(self.points.last()));
        let to_leg = |(&from, &to)| {
            let (offset, leg) = (point - DVec2::from(from), DVec2::from(to) - DVec2::from(from));
            offset
                .distance(leg * (offset.dot(leg) / leg.length_squared().max(1e-12)).clamp(0.0, 1.0))
        };
        ends.map(to_leg).fold(f64::MAX, f64::min)
    }
}

/// As a `# world:` line has it.
impl fmt::Display for Earthwork {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { width, color: [red, green, blue], .. } = self;
        let grading = self.grading.map(|it| [1.0 + f64::from(it.cuts), it.height, it.slope_width]);
        write!(out, "{width},{red},{green},{blue}")?;
        let rest =
            grading.unwrap_or_default().into_iter().chain(self.points.iter().flatten().copied());
        rest.into_iter().try_for_each(|number| write!(out, ",{number}"))
    }
}
