//! The command line: its commands and their own flags.

mod map;
mod parsers;
mod reproduce;
mod view;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
pub use map::{LookOfMap, MapArgs, ReadArgs};
pub use parsers::{At, object, object_text};
pub use reproduce::render_command;
pub use view::{Look, RETRO_SIZE, ViewArgs};

use crate::{
    game::{Difficulty, MissionKind, Orders},
    lab::compare::Axis,
    values::{self, whole},
    world_spec::DEFAULT_SIDE,
};

const EXAMPLES: &str = "\
Examples:
  voxelspace                                    fly over the built-in landscape
  voxelspace --campaign                         start or continue the campaign
  voxelspace height.png color.png               fly over a pair of maps
  voxelspace maps/                              browse a folder of maps: Enter shows them
  voxelspace N44W072.hgt --height-scale 2       fly over elevation data, painted for you
  voxelspace tiles/ --at 46.56,7.96,3000,180    fly from a latitude, longitude and altitude
  voxelspace --seed 7 --biome canyon --demo     watch the autopilot in a new world
  voxelspace render --camera 512,512,150,45,-20,0 -o view.png
  voxelspace render --demo 10 --size 480x270 -o flight.gif
  voxelspace compare --look classic --fraction-bits 6 -o sheet.png
  voxelspace bench --look classic --all";

/// Fly over terrain drawn by the Voxel Space technique, in fixed point or in float.
#[derive(Parser)]
#[command(name = "voxelspace", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
#[command(args_override_self = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: PlayArgs,
}

#[derive(Subcommand)]
pub enum Command {
    /// Fly in a window (the default)
    Play(PlayArgs),
    /// Write one frame, or a video of a flight; needs no display
    #[command(after_help = "Examples:\n  voxelspace render -o view.png --depth depth.pfm\n  \
        voxelspace render --flight flight.csv --size 480x270 --fps 20 -o flight.gif")]
    Render(RenderArgs),
    /// Time the renderer
    #[command(after_help = "Example:\n  voxelspace bench --look classic --threads 1 --all")]
    Bench(BenchArgs),
    /// Measure how two arithmetics, filters, kernels or perspectives differ
    #[command(after_help = "Examples:\n  voxelspace compare --between filter -o sheet.png\n  \
        voxelspace compare --look classic --sweep")]
    Compare(CompareArgs),
    /// Say what a height file holds, and how it will be scaled
    #[command(after_help = "Example:\n  voxelspace info tile.png")]
    Info(InfoArgs),
    /// Write a new world as height.png and color.png
    #[command(after_help = "Example:\n  voxelspace generate --seed 7 --biome islands -o isles")]
    Generate(GenerateArgs),
    /// Print the window's keys
    Keys,
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print a manual page
    Man {
        /// The command [default: the program as a whole]
        command: Option<String>,
    },
}

#[derive(Args, Clone, Copy, Default)]
pub struct MissionArgs {
    /// Start in the raid, as --mission raid does
    #[arg(long, conflicts_with_all = ["flight", "camera", "at"])]
    pub sortie: bool,
    /// Start in a mission of this kind
    #[arg(long, value_enum, value_name = "KIND", conflicts_with_all = ["flight", "camera", "at"])]
    pub mission: Option<MissionKind>,
    /// How soon the enemy fires, and how hard it hits [default: normal]
    #[arg(long, value_enum)]
    pub difficulty: Option<Difficulty>,
}

impl MissionArgs {
    pub fn orders(self) -> Option<Orders> {
        let kind = self.mission.or(self.sortie.then_some(MissionKind::Raid))?;
        Some(Orders::new(kind, self.difficulty.unwrap_or_default()))
    }
}

#[derive(Args)]
pub struct PlayArgs {
    /// Start with the autopilot flying
    #[arg(long, conflicts_with = "flight")]
    pub demo: bool,
    #[command(flatten)]
    pub mission: MissionArgs,
    /// Start or continue the campaign of this seed [default: the last one flown]
    #[arg(long, value_name = "SEED", allow_negative_numbers = true, value_parser = crate::values::seed)]
    #[arg(conflicts_with_all = ["sortie", "mission", "flight", "camera", "at", "height", "seed", "biome", "sun", "water_level", "height_scale", "edge", "craters"])]
    pub campaign: Option<Option<u64>>,
    /// Start with the sound off
    #[arg(long)]
    pub mute: bool,
    /// Open in full screen
    #[arg(long)]
    pub fullscreen: bool,
    /// Record the flight to a new file
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub map: MapArgs,
    #[command(flatten)]
    pub view: ViewArgs,
}

#[derive(Args)]
pub struct RenderArgs {
    /// A .png; with --flight or --demo also an .mp4 (through ffmpeg), a .gif, a .y4m, or a folder of numbered PNGs; - is standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// Also write the depths: a .pfm of floats, or a 16-bit .png in quarter units
    #[arg(long, value_name = "FILE", conflicts_with = "flight")]
    pub depth: Option<PathBuf>,
    /// Film the autopilot for so long, from the camera or the opening view, or until a mission ends
    #[arg(long, value_name = "SECONDS", conflicts_with_all = ["flight", "depth"], allow_negative_numbers = true, value_parser = |text: &str| parsers::seconds(text, 3600.0))]
    pub demo: Option<f64>,
    #[command(flatten)]
    pub mission: MissionArgs,
    /// Draw 1 to 4 times as wide and as high, and average
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true, value_parser = |text: &str| whole(text, 1..=4_u8))]
    pub supersample: u8,
    /// Add a helicopter, a gate or another of the game's shapes; give it once for each
    #[arg(long, value_name = parsers::OBJECT_PARTS, value_parser = parsers::object)]
    pub object: Vec<voxelspace::Object>,
    /// A video's frames for each second
    #[arg(long, default_value_t = 30, allow_negative_numbers = true, value_parser = |text: &str| whole(text, 1..=1000_u32))]
    pub fps: u32,
    #[command(flatten)]
    pub map: MapArgs,
    #[command(flatten)]
    pub view: ViewArgs,
}

#[derive(Args)]
pub struct BenchArgs {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Time both kernels, both perspectives, soft float and the textbook loop
    #[arg(long)]
    pub all: bool,
    /// Also time the textbook loop, and give each mode's speed against it
    #[arg(long)]
    pub textbook: bool,
    /// Also time what each comparison view adds to its two frames
    #[arg(long)]
    pub views: bool,
    /// Time the sortie's fights against the same views in peace, and nothing else
    #[arg(long, conflicts_with_all = ["all", "textbook", "views", "flight", "camera", "at"])]
    pub sortie: bool,
    /// Time the window's whole picture through a sortie, HUD included, and nothing else; needs no display
    #[arg(long, conflicts_with_all = ["all", "textbook", "views", "sortie", "flight", "camera", "at"])]
    pub window: bool,
    #[command(flatten)]
    pub map: MapArgs,
    #[command(flatten)]
    pub view: ViewArgs,
}

#[derive(Args)]
pub struct CompareArgs {
    /// What the two sides differ in
    #[arg(long, value_enum, default_value_t = Axis::Math)]
    pub between: Axis,
    /// Compare fixed point with float at each number of fraction bits
    #[arg(long, conflicts_with_all = ["between", "fraction_bits", "output"])]
    pub sweep: bool,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Write both sides and their difference; of a flight, for its worst frame
    #[arg(short, long, value_name = "SHEET.png")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub map: MapArgs,
    #[command(flatten)]
    pub view: ViewArgs,
}

#[derive(Args)]
pub struct InfoArgs {
    /// The height map, its tiles, or a folder of maps
    #[arg(required = true)]
    pub height: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub read: ReadArgs,
}

#[derive(Args)]
pub struct GenerateArgs {
    /// The same seed, biome and size always give the same world
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true, value_parser = values::seed)]
    pub seed: u64,
    /// Texels along each side
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SIDE, allow_negative_numbers = true, value_parser = values::map_side)]
    pub map_size: usize,
    /// The folder to write into
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    #[command(flatten)]
    pub look: LookOfMap,
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_flag_that_takes_a_whole_number_says_what_is_allowed() {
        let mut flags_seen = 0;
        for command in Cli::command().get_subcommands() {
            for flag in command.get_arguments().filter_map(|argument| argument.get_long()) {
                let words = ["voxelspace", command.get_name(), &format!("--{flag}=0.5")];
                let message =
                    Cli::try_parse_from(words).err().map(|it| it.to_string()).unwrap_or_default();
                assert!(!message.contains("invalid digit"), "{message}");
                flags_seen += usize::from(message.contains("give a whole number from"));
            }
        }
        assert!(flags_seen > 20, "{flags_seen}");
    }
}
