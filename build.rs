//! Computes the sine and reciprocal tables with integers alone, so that they are the same
//! whichever machine builds them, and has the textures made.

#[path = "src/color.rs"]
#[allow(dead_code, reason = "the library uses the rest")]
mod color;
#[path = "src/interpolate.rs"]
mod interpolate;
#[path = "src/render/texture/make/mod.rs"]
mod make;
#[path = "src/noise.rs"]
#[allow(dead_code, reason = "the library uses the rest")]
mod noise;

use std::{env, fs, io, path::Path};

const SINE_STEPS_PER_QUARTER: i128 = 4096;
const RECIPROCAL_COUNT: u64 = 2048;

/// The series is summed with this many fraction bits, twice what the table keeps.
const WORKING_BITS: u32 = 60;
const HALF_PI: i128 = 0x1921_fb54_442d_1847;

/// The sine of `step` steps, with 30 fraction bits, by Taylor's series.
fn sine(step: i128) -> i128 {
    let angle = HALF_PI * step / SINE_STEPS_PER_QUARTER;
    let square = (angle * angle) >> WORKING_BITS;
    let (mut sum, mut term, mut power) = (0, angle, 1);
    while term != 0 {
        sum += term;
        term = -((term * square) >> WORKING_BITS) / ((power + 1) * (power + 2));
        power += 2;
    }
    (sum + (1 << 29)) >> 30
}

/// `1 / divisor` with 30 fraction bits. Zero gets the reciprocal of one.
fn reciprocal(divisor: u64) -> u64 {
    (1 << 30) / divisor.max(1)
}

fn main() -> io::Result<()> {
    // One entry past the quarter turn, so that interpolation there needs no special case.
    let sines: Vec<_> = (0..SINE_STEPS_PER_QUARTER + 2).map(sine).collect();
    let reciprocals: Vec<_> = (0..RECIPROCAL_COUNT).map(reciprocal).collect();

    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join("sines.rs"), format!("{sines:?}"))?;
    fs::write(Path::new(&folder).join("reciprocals.rs"), format!("{reciprocals:?}"))?;
    let opt_level = env::var("OPT_LEVEL").expect("cargo sets OPT_LEVEL");
    println!("cargo::rustc-env=OPT_LEVEL={opt_level}");
    println!("cargo::rerun-if-changed=build.rs");
    make::write_textures(Path::new(&folder))
}
