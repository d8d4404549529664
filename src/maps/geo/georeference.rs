//! Ties a map's texels to coordinates, and measures the ground that they cover.

use std::sync::Arc;

use glam::{DAffine2, DVec2, DVec3, dvec2};

use super::System;

/// From a microscope's scan to a planet's overview. Any other size is a broken header.
const CELL_METRES: std::ops::RangeInclusive<f64> = 1e-9..=1e7;
/// A projection that is this close to true scale, as national grids are, is taken at its word.
const SCALE_TOLERANCE: f64 = 0.015;
/// Points along each side of a map, when its outline is carried into other coordinates.
const OUTLINE_STEPS: u32 = 32;

/// What a file's horizontal coordinates mean.
#[derive(Clone, Debug, Default)]
pub enum Coordinates {
    System(Arc<System>),
    /// Lengths from an unknown origin.
    Length {
        metres_per_unit: f64,
    },
    /// Metres or degrees: the file does not say.
    #[default]
    Unlabelled,
}

impl Coordinates {
    /// `None` if they are angles.
    pub fn metres_per_unit(&self) -> Option<f64> {
        match self {
            Self::System(system) => system.metres_per_unit(),
            Self::Length { metres_per_unit } => Some(*metres_per_unit),
            Self::Unlabelled => Some(1.0),
        }
    }
}

impl From<System> for Coordinates {
    fn from(system: System) -> Self {
        Self::System(system.into())
    }
}

/// Where a map lies. Texels are counted from the outer corner of the first.
#[derive(Clone, Debug)]
pub struct Georeference {
    pub size: [usize; 2],
    pub texel_to_point: DAffine2,
    pub coordinates: Coordinates,
}

impl Georeference {
    pub fn system(&self) -> Option<&System> {
        if let Coordinates::System(system) = &self.coordinates { Some(system) } else { None }
    }

    /// Whether its longitudes and latitudes are good enough to tell to anyone.
    pub fn is_placed(&self) -> bool {
        self.system().is_some_and(|system| system.is_placed)
    }

    pub fn far_corner(&self) -> DVec2 {
        self.size.map(|side| side as f64).into()
    }

    /// Takes unlabelled coordinates as degrees if they fit on the globe and would be absurd in metres.
    pub fn labelled(mut self, relief: f32) -> Self {
        let cell = self.cell();
        let extent = cell * self.far_corner();
        let centre = self.texel_to_point.transform_point2(self.far_corner() / 2.0);
        let fits =
            centre.x.abs() <= 360.0 && extent.x <= 362.0 && centre.y.abs() + extent.y / 2.0 <= 91.0;
        let is_taller_than_wide = f64::from(relief) > extent.max_element();
        // Small sites and models have fine cells too, but count from their own corner.
        let is_local = (centre - extent / 2.0).abs().cmplt(cell).all();
        let is_fine = cell.y < 0.01 || (cell.y < 1.0 && is_taller_than_wide && !is_local);
        if matches!(self.coordinates, Coordinates::Unlabelled) && fits && is_fine {
            let mut system = System::wgs84();
            system.name = "degrees, taken as WGS 84".into();
            self.coordinates = system.into();
        }
        self
    }

    /// The same ground in another number of texels.
    pub fn resized(&self, size: [usize; 2]) -> Self {
        let scale = self.far_corner() / DVec2::from(size.map(|side| side as f64));
        Self {
            size,
            texel_to_point: self.texel_to_point * DAffine2::from_scale(scale),
            ..self.clone()
        }
    }

    /// Longitude and latitude.
    pub fn degrees_at(&self, texel: DVec2) -> Option<DVec2> {
        let degrees = self.system()?.degrees_at(self.texel_to_point.transform_point2(texel))?;
        Some(degrees.with_x(nearest_turn(degrees.x, 0.0, 360.0)))
    }

    pub fn texel_at(&self, degrees: DVec2) -> Option<DVec2> {
        self.texel_of(self.system()?.point_at(degrees)?)
    }

    /// Where one of this map's texels is on another. A map with no system shares the other's.
    pub fn texel_on(&self, other: &Self, texel: DVec2) -> Option<DVec2> {
        let point = self.texel_to_point.transform_point2(texel);
        other.texel_of(match (self.system(), other.system()) {
            (Some(own), Some(others)) => own.point_in(others, point)?,
            _ => point,
        })
    }

    /// The least and the greatest corner of a box round this map, in another's texels.
    pub fn box_on(&self, other: &Self) -> Option<[DVec2; 2]> {
        // A longitude comes back as near to the other map as can be, which would tear a wide one.
        let turn = other.turn_texels();
        let middle = self.texel_on(other, self.far_corner() / 2.0)?;
        let whole = |texel: DVec2| {
            turn.map_or(texel, |turn| texel.with_x(nearest_turn(texel.x, middle.x, turn)))
        };
        enclose(self.outline().filter_map(|texel| self.texel_on(other, texel)).map(whole))
    }

    /// West, south, east and north, in degrees. Across the antimeridian, one lies beyond ±180.
    pub fn bounds(&self) -> Option<[f64; 4]> {
        let middle = self.degrees_at(self.far_corner() / 2.0)?;
        let degrees = self.outline().filter_map(|texel| {
            let at = self.system()?.degrees_at(self.texel_to_point.transform_point2(texel))?;
            Some(at.with_x(nearest_turn(at.x, middle.x, 360.0)))
        });
        let [mut least, mut most] = enclose(degrees.chain([middle]))?;
        for pole in [-90.0, 90.0] {
            let is_inside = |at: DVec2| at.min(self.far_corner() - at).min_element() > 1.0;
            if self.texel_at(dvec2(0.0, pole)).is_some_and(is_inside) {
                [least, most] = [dvec2(-180.0, least.y.min(pole)), dvec2(180.0, most.y.max(pole))];
            }
        }
        Some([least.x, least.y, most.x, most.y])
    }

    /// The sides of the middle cell, on the ground.
    pub fn cell_metres(&self) -> Option<[f64; 2]> {
        let nominal = self.coordinates.metres_per_unit().map(|metres| self.cell() * metres);
        let measured = self.measured_cell_metres();
        let is_true = |nominal: &DVec2| {
            measured.is_none_or(|true_cell| {
                (true_cell / nominal - 1.0).abs().max_element() < SCALE_TOLERANCE
            })
        };
        let cell = nominal.filter(is_true).or(measured)?.to_array();
        cell.iter().all(|side| CELL_METRES.contains(side)).then_some(cell)
    }

    fn measured_cell_metres(&self) -> Option<DVec2> {
        let system = self.system()?;
        let middle = self.texel_to_point.transform_point2(self.far_corner() / 2.0);
        let steps = [self.texel_to_point.x_axis, self.texel_to_point.y_axis];
        if let Some(turn) = system.turn() {
            let radians = std::f64::consts::TAU / turn;
            let metres =
                dvec2(libm::cos(middle.y * radians), 1.0) * radians * system.mean_radius_metres();
            return Some(steps.map(|step| (step * metres).length()).into());
        }
        let on_globe = |point| {
            let [longitude, latitude] = system.degrees_at(point)?.to_array().map(f64::to_radians);
            let level = DVec2::from_angle(longitude) * libm::cos(latitude);
            Some::<DVec3>(level.extend(libm::sin(latitude)) * system.mean_radius_metres())
        };
        let side = |step: DVec2| {
            Some(on_globe(middle - step / 2.0)?.distance(on_globe(middle + step / 2.0)?))
        };
        Some(dvec2(side(steps[0])?, side(steps[1])?))
    }

    /// In the file's own units.
    fn cell(&self) -> DVec2 {
        dvec2(self.texel_to_point.x_axis.length(), self.texel_to_point.y_axis.length())
    }

    /// The columns that go once round the globe, if its coordinates are angles.
    fn turn_texels(&self) -> Option<f64> {
        Some(self.system()?.turn()? / self.cell().x)
    }

    fn texel_of(&self, mut point: DVec2) -> Option<DVec2> {
        if let Some(turn) = self.system().and_then(System::turn) {
            let middle = self.texel_to_point.transform_point2(self.far_corner() / 2.0);
            point.x = nearest_turn(point.x, middle.x, turn);
        }
        Some(self.texel_to_point.inverse().transform_point2(point)).filter(|at| at.is_finite())
    }

    fn outline(&self) -> impl Iterator<Item = DVec2> {
        let fractions = (0..=OUTLINE_STEPS).map(|step| f64::from(step) / f64::from(OUTLINE_STEPS));
        let sides = |at| [dvec2(at, 0.0), dvec2(at, 1.0), dvec2(0.0, at), dvec2(1.0, at)];
        fractions.flat_map(sides).map(|fraction| fraction * self.far_corner())
    }
}

/// An angle, moved by whole turns to within half a turn of another.
fn nearest_turn(angle: f64, near: f64, turn: f64) -> f64 {
    // A global map's edges are a half turn, or half a cell more, from its middle, and must stay.
    let turns = (angle - near) / turn;
    if turns.abs() > 0.502 { angle - turns.round() * turn } else { angle }
}

fn enclose(points: impl Iterator<Item = DVec2>) -> Option<[DVec2; 2]> {
    points
        .map(|point| [point; 2])
        .reduce(|[least, most], [point, _]| [least.min(point), most.max(point)])
}
