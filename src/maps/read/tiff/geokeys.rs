//! A GeoTIFF's keys, which name its coordinate system or spell it out.

use std::fmt::Write;

use crate::maps::geo::{System, datum};
use crate::maps::read::{FOOT, Length};

const MODEL: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const DATUM: u16 = 2050;
const PRIME_MERIDIAN: u16 = 2061;
const SHIFT_TO_WGS84: u16 = 2062;
const ANGULAR_UNIT: u16 = 2054;
const SEMI_MAJOR_AXIS: u16 = 2057;
const SEMI_MINOR_AXIS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const PROJECTED_SYSTEM: u16 = 3072;
const PROJECTION: u16 = 3074;
const METHOD: u16 = 3075;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_METRES: u16 = 3077;
const VERTICAL_SYSTEM: u16 = 4096;
const VERTICAL_UNIT: u16 = 4099;

const PROJECTED_MODEL: u16 = 1;
const GEOGRAPHIC_MODEL: u16 = 2;
const USER_DEFINED: u16 = 32767;
const IN_DOUBLES: u16 = 34736;

const VERTICAL_SYSTEMS_IN_FEET: [u16; 10] =
    [5702, 5754, 6130, 6131, 6132, 6360, 8050, 8052, 8228, 10919];
/// EPSG's codes for units of angle, and how many of each make a half turn.
const ANGLES: [(u16, f64); 4] =
    [(9101, std::f64::consts::PI), (9103, 10_800.0), (9104, 648_000.0), (9105, 200.0)];
/// GeoTIFF's codes for methods of projection, and PROJ's names for them.
const METHODS: [(u16, &str); 19] = [
    (1, "tmerc"),
    (3, "omerc +no_uoff"),
    (7, "merc"),
    (8, "lcc"),
    (9, "lcc"),
    (10, "laea"),
    (11, "aea"),
    (12, "aeqd"),
    (13, "eqdc"),
    (14, "stere"),
    (15, "stere"),
    (16, "sterea"),
    (17, "eqc"),
    (18, "cass"),
    (21, "ortho"),
    (22, "poly"),
    (24, "sinu"),
    (28, "cea"),
    (9815, "omerc"),
];
/// PROJ's parameters, and the keys that may hold each.
const PARAMETERS: [(&str, &[u16]); 9] = [
    ("lat_0", &[3081, 3085, 3089]),
    ("lon_0", &[3080, 3084, 3088, 3095]),
    ("lat_1", &[3078]),
    ("lat_2", &[3079]),
    ("alpha", &[3094]),
    ("gamma", &[3096]),
    ("k_0", &[3092, 3093]),
    ("x_0", &[3082, 3086, 3090]),
    ("y_0", &[3083, 3087, 3091]),
];

pub struct Keys {
    /// After a header come entries of key, location, count and value. Location 0 means "here".
    pub directory: Vec<u16>,
    pub doubles: Vec<f64>,
    pub citations: String,
}

impl Keys {
    /// Whether coordinates are those of texels' centres, and not their corners.
    pub fn ties_centres(&self) -> bool {
        self.code(RASTER_TYPE) == Some(2)
    }

    pub fn names_system(&self) -> bool {
        [PROJECTED_SYSTEM, PROJECTION, METHOD, GEOGRAPHIC_SYSTEM]
            .iter()
            .any(|&key| self.code(key).is_some())
    }

    pub fn has_vertical_system(&self) -> bool {
        self.entry(VERTICAL_SYSTEM, 0).is_some()
    }

    pub fn height_unit(&self) -> Option<Length> {
        let of_system = |code| {
            Length::from_metres(if VERTICAL_SYSTEMS_IN_FEET.contains(&code) {
                FOOT.metres
            } else {
                1.0
            })
        };
        self.code(VERTICAL_UNIT)
            .and_then(Length::from_epsg)
            .or_else(|| of_system(self.code(VERTICAL_SYSTEM)?))
    }

    /// `None` if coordinates are angles, or may be.
    pub fn metres_per_unit(&self) -> Option<f64> {
        self.stated_metres_per_unit().or((self.code(MODEL) == Some(PROJECTED_MODEL)).then_some(1.0))
    }

    pub fn system(&self) -> Option<System> {
        // GDAL keeps what keys cannot say as well-known text.
        let wkt = self
            .citations
            .split_once("ESRI PE String = ")
            .and_then(|(_, rest)| rest.split('|').next());
        let is_projected = wkt.is_some_and(|wkt| wkt.starts_with("PROJCS"))
            || [PROJECTED_SYSTEM, PROJECTION, METHOD].iter().any(|&key| self.code(key).is_some());
        let model = self.code(MODEL);
        if model == Some(GEOGRAPHIC_MODEL)
            || model.is_none() && !is_projected && self.names_system()
        {
            let system = self.code(GEOGRAPHIC_SYSTEM).and_then(System::from_epsg);
            let system = system.or_else(|| {
                let mut own = System::new("degrees", &format!("+proj=longlat{}", self.body()))?;
                // Programs differ on the unit of its prime meridian.
                own.is_placed &= self.half_turn().is_none();
                Some(own)
            });
            return Some(system?.in_unit(self.half_turn().map(|it| std::f64::consts::PI / it)));
        }
        let system = (self.code(PROJECTED_SYSTEM).and_then(System::from_epsg))
            .or_else(|| System::from_wkt(wkt?))
            .or_else(|| self.spelled_out());
        Some(system?.in_unit(self.stated_metres_per_unit()))
    }

    fn spelled_out(&self) -> Option<System> {
        let name = self
            .citations
            .split('|')
            .next()
            .filter(|name| !["", "unknown"].contains(name) && !name.contains('='));
        let mut definition = match self.code(PROJECTION) {
            Some(code @ 16001..=16060) => format!("+proj=utm +zone={}", code - 16000),
            Some(code @ 16101..=16160) => format!("+proj=utm +zone={} +south", code - 16100),
            _ => self.projection()?,
        };
        let name = name.map_or(definition.clone(), String::from);
        definition += &self.body();
        let mut system = System::new(&name, &definition)?;
        system.is_placed &=
            self.code(LINEAR_UNIT).is_none() || self.stated_metres_per_unit().is_some();
        Some(system)
    }

    fn projection(&self) -> Option<String> {
        // Where angles are not in degrees, some programs still write the parameters in degrees.
        let method = self.code(METHOD).filter(|_| self.half_turn().is_none())?;
        let name = METHODS.iter().find(|known| known.0 == method)?.1;
        let mut definition = format!("+proj={name}");
        for (parameter, keys) in PARAMETERS {
            let Some(value) = keys.iter().find_map(|&key| self.number(key)) else { continue };
            match (parameter, method) {
                ("x_0" | "y_0", _) => {
                    write!(
                        definition,
                        " +{parameter}={}",
                        value * self.stated_metres_per_unit().unwrap_or(1.0)
                    )
                }
                ("lon_0", 3 | 9815) => write!(definition, " +lonc={value}"),
                ("lat_1", 7 | 17 | 28) => write!(definition, " +lat_ts={value}"),
                ("lat_0", 9) => write!(definition, " +lat_0={value} +lat_1={value}"),
                ("lat_0", 15) => {
                    write!(definition, " +lat_0={} +lat_ts={value}", 90_f64.copysign(value))
                }
                _ => write!(definition, " +{parameter}={value}"),
            }
            .ok()?;
        }
        Some(definition)
    }

    /// PROJ's words for the planet. With none, it is the Earth.
    fn body(&self) -> String {
        if let Some(words) = self.code(GEOGRAPHIC_SYSTEM).and_then(datum::words) {
            return words.into();
        }
        let coded = self.code(DATUM).and_then(datum::by_own_code);
        let Some(major) = self.number(SEMI_MAJOR_AXIS) else {
            return coded.and_then(datum::words).unwrap_or(" +ellps=WGS84").into();
        };
        let flattened = self.number(INVERSE_FLATTENING).filter(|inverse| *inverse > 1.0);
        let minor =
            self.number(SEMI_MINOR_AXIS).or(flattened.map(|inverse| major - major / inverse));
        let meridian = self.number(PRIME_MERIDIAN).unwrap_or(0.0);
        let named = || datum::by_name(self.citations.split_once("Datum = ")?.1.split('|').next()?);
        let shift = match self.numbers(SHIFT_TO_WGS84) {
            Some(terms) => {
                format!("+towgs84={}", Vec::from_iter(terms.iter().map(f64::to_string)).join(","))
            }
            None => (coded.or_else(named).and_then(datum::words).and_then(datum::shift))
                .unwrap_or_default()
                .into(),
        };
        format!(" +a={major} +b={} +pm={meridian} {shift}", minor.unwrap_or(major))
    }

    /// In its unit of angle. `None` for degrees.
    fn half_turn(&self) -> Option<f64> {
        ANGLES.iter().find(|unit| Some(unit.0) == self.code(ANGULAR_UNIT)).map(|unit| unit.1)
    }

    fn stated_metres_per_unit(&self) -> Option<f64> {
        match self.code(LINEAR_UNIT) {
            // Far from the origin, its two parts in a million add up to metres.
            Some(9003) => Some(1200.0 / 3937.0),
            Some(code) => Length::from_epsg(code).map(|unit| unit.metres),
            None => self.number(LINEAR_UNIT_METRES),
        }
    }

    /// `None` also if it is the user's own.
    fn code(&self, key: u16) -> Option<u16> {
        self.entry(key, 0).map(|[_, code]| code).filter(|code| ![0, USER_DEFINED].contains(code))
    }

    fn number(&self, key: u16) -> Option<f64> {
        self.numbers(key)?.first().copied().filter(|it| it.is_finite())
    }

    fn numbers(&self, key: u16) -> Option<&[f64]> {
        let [count, start] = self.entry(key, IN_DOUBLES)?.map(usize::from);
        self.doubles.get(start..start + count)
    }

    /// Its count and its value.
    fn entry(&self, key: u16, location: u16) -> Option<[u16; 2]> {
        let mut entries = self.directory.as_chunks::<4>().0.iter().skip(1);
        entries.find(|entry| entry[..2] == [key, location]).map(|entry| [entry[2], entry[3]])
    }
}
