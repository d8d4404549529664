//! The flags that choose how a world is seen.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use voxelspace::{
    Camera, Columns, Effects, Error, Filter, Frame, Kernel, Perspective, Renderer, Settings,
    Terrain,
};

use super::parsers;
use crate::{lab::Arithmetic, values};

const DEFAULT_SIZE: (usize, usize) = (640, 480);
pub const RETRO_SIZE: (usize, usize) = (320, 200);

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Look {
    /// No effects
    Classic,
    /// All effects
    Scenic,
    /// As in 1992: nearest, 256 colours, and 320x200
    Retro,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Effect {
    Smooth,
    Mips,
    Fog,
    Sky,
    Water,
    Objects,
    Detail,
    Edges,
    Villages,
    #[value(alias = "")]
    None,
}

impl Effect {
    pub fn switch(self, effects: &mut Effects) -> Option<&mut bool> {
        match self {
            Effect::Smooth => Some(&mut effects.smooth),
            Effect::Mips => Some(&mut effects.mips),
            Effect::Fog => Some(&mut effects.fog),
            Effect::Sky => Some(&mut effects.sky),
            Effect::Water => Some(&mut effects.water),
            Effect::Objects => Some(&mut effects.objects),
            Effect::Detail => Some(&mut effects.detail),
            Effect::Edges => Some(&mut effects.edges),
            Effect::Villages | Effect::None => None,
        }
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "View")]
pub struct ViewArgs {
    /// The pose, in world units and degrees [default: a good view of the map]
    #[arg(long, value_name = "X,Y,Z,YAW[,PITCH,ROLL]", allow_hyphen_values = true, value_parser = parsers::camera)]
    pub camera: Option<Camera>,
    /// The pose over a georeferenced map, in degrees and metres above sea level
    #[arg(long, value_name = "LAT,LON,METRES[,YAW[,PITCH]]", allow_hyphen_values = true, conflicts_with_all = ["camera", "flight"], value_parser = parsers::at)]
    pub at: Option<parsers::At>,
    /// Poses from a CSV file with the header t,x,y,z,yaw,pitch,roll, or a GPX track over a real place
    #[arg(long, value_name = "FILE", conflicts_with = "camera")]
    pub flight: Option<PathBuf>,
    /// Play or film the whole flight in this time [default: its own]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = |text: &str| parsers::seconds(text, 1e6))]
    pub duration: Option<f64>,
    /// The world that was saved with a screenshot, and in `render` its objects
    #[arg(long, value_name = "FILE", conflicts_with = "flight")]
    pub scene: Option<PathBuf>,
    /// The frame, in pixels [default: 640x480, retro 320x200]
    #[arg(long, value_name = "WxH", allow_hyphen_values = true, value_parser = values::size)]
    pub size: Option<(usize, usize)>,
    /// The arithmetic of the march [default: fixed]
    #[arg(long, value_enum)]
    pub math: Option<Arithmetic>,
    /// How the march makes far things small [default: table]
    #[arg(long, value_enum)]
    pub perspective: Option<Perspective>,
    /// The filter [default: bilinear, retro nearest]
    #[arg(long, value_enum)]
    pub filter: Option<Filter>,
    /// The kernel [default: simd]
    #[arg(long, value_enum)]
    pub kernel: Option<Kernel>,
    /// The columns that are drawn [default: all; a large window gives up half while it moves, if it must]
    #[arg(long, value_enum)]
    pub columns: Option<Columns>,
    /// Threads that render, the caller included [default: by the cores]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = |text: &str| values::whole(text, 1..=256_usize))]
    pub threads: Option<usize>,
    /// The look
    #[arg(long, value_enum, default_value_t = Look::Scenic)]
    pub look: Look,
    /// Exactly these effects [default: by the look]
    #[arg(long, value_name = "LIST", value_enum, value_delimiter = ',', action = clap::ArgAction::Set)]
    pub effects: Option<Vec<Effect>>,
    /// The horizontal field of view
    #[arg(long, value_name = "DEG", default_value_t = 90.0, allow_hyphen_values = true)]
    pub fov: f64,
    /// The vertical projection scale [default: width/2/tan(fov/2)]
    #[arg(long, value_name = "PX", allow_hyphen_values = true)]
    pub scale: Option<f64>,
    /// The horizon's row; moving it shears the view [default: height/2]
    #[arg(long, value_name = "ROW", allow_hyphen_values = true)]
    pub horizon: Option<f64>,
    /// How far to see [default: classic 1000, scenic by the map]
    #[arg(long, value_name = "UNITS", allow_hyphen_values = true)]
    pub distance: Option<f64>,
    /// The first step between depths [default: classic 1, scenic by the map]
    #[arg(long, value_name = "UNITS", allow_hyphen_values = true)]
    pub step: Option<f64>,
    /// What each step adds to the next [default: classic 0.005, scenic by the map]
    #[arg(long, value_name = "UNITS", allow_hyphen_values = true)]
    pub step_growth: Option<f64>,
    /// Coarsen the fixed-point numbers to 1 to 24 fraction bits [default: full precision]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = |text: &str| values::whole(text, 1..=24_u32))]
    pub fraction_bits: Option<u32>,
    /// Keep 1 to 16 whole bits of the fixed-point heights, so that they overflow [default: all]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = |text: &str| values::whole(text, 1..=16_u32))]
    pub whole_bits: Option<u32>,
    /// March the same view from this far from the origin, up to 67108864, where float loses precision
    #[arg(long, value_name = "UNITS", default_value_t = 0.0, allow_hyphen_values = true)]
    pub origin_distance: f64,
    /// The moment that ripples and clouds show; a flight's t is added to it
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, allow_hyphen_values = true)]
    pub time: f64,
}

impl ViewArgs {
    pub fn frame_size(&self) -> (usize, usize) {
        self.size.unwrap_or(if self.look == Look::Retro { RETRO_SIZE } else { DEFAULT_SIZE })
    }

    /// The retro frame is stretched to fill the usual window.
    pub fn window_size(&self) -> (usize, usize) {
        self.size.unwrap_or(DEFAULT_SIZE)
    }

    /// Whether `--effects` has villages, if it is given.
    pub fn lists_villages(&self) -> Option<bool> {
        self.effects.as_ref().map(|effects| effects.contains(&Effect::Villages))
    }

    pub fn wants_villages(&self) -> bool {
        self.lists_villages().unwrap_or(self.look != Look::Classic)
    }

    /// The renderer and its frame. It also refuses bad settings, before any map is loaded.
    pub fn prepare(&self) -> Result<(Renderer, Frame<'static>), Error> {
        self.apply(Settings::classic()).check()?;
        let (width, height) = self.frame_size();
        let frame = Frame::new(width, height)?;
        Ok((self.threads.map_or_else(|| Ok(Renderer::default()), Renderer::with_threads)?, frame))
    }

    pub fn settings(&self, terrain: &Terrain) -> Settings {
        self.apply(terrain.suit(match self.look {
            Look::Classic => Settings::classic(),
            Look::Scenic => Settings::scenic(),
            Look::Retro => Settings::retro(),
        }))
    }

    fn apply(&self, mut settings: Settings) -> Settings {
        if let Some(effects) = &self.effects {
            settings.effects = Effects::NONE;
            for effect in effects {
                effect.switch(&mut settings.effects).into_iter().for_each(|on| *on = true);
            }
        }
        settings.perspective = self.perspective.or(Some(Perspective::Table));
        settings.filter = self.filter.unwrap_or(settings.filter);
        settings.kernel = self.kernel.unwrap_or(settings.kernel);
        self.math.unwrap_or(Arithmetic::Fixed).apply(&mut settings);
        settings.columns = self.columns.unwrap_or(settings.columns);
        settings.fov_degrees = self.fov;
        settings.scale_pixels = self.scale;
        settings.horizon_row = self.horizon;
        settings.distance = self.distance.unwrap_or(settings.distance);
        settings.step = self.step.unwrap_or(settings.step);
        settings.step_growth = self.step_growth.unwrap_or(settings.step_growth);
        settings.fraction_bits = self.fraction_bits;
        settings.whole_bits = self.whole_bits;
        settings.origin_distance = self.origin_distance;
        settings.time_seconds = self.time;
        settings
    }
}
