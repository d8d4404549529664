//! Damaged flight files, for the tests of whatever reads one.

use std::{env, fs, path::Path};

use anyhow::Result;

const SCRAPS: &str = "\n/\r/\"/,/;/\t/|/#/%/%0A/%00/%é/-/./e14/e-320/NaN/\u{feff}/\n# world: seed ";

/// Damages the file in many ways. `read` must take some, and refuse the others in one line that
/// names the file.
pub fn try_mutations(path: &Path, read: impl Fn() -> Result<()>) {
    let cases = env::var("VOXELSPACE_CASES").map_or(500, |cases| cases.parse().unwrap());
    let whole = fs::read(path).unwrap();
    let scraps: Vec<_> = SCRAPS.split('/').collect();
    let mut random = fastrand::Rng::with_seed(4);
    let mut taken = 0;
    for _ in 0..cases {
        let mut bytes = whole.clone();
        for _ in 0..random.usize(1..3) {
            let scrap = match random.u8(..3) {
                0 => vec![random.u8(..)],
                1 => whole[random.usize(..whole.len() - 30)..][..random.usize(..30)].into(),
                _ => scraps[random.usize(..scraps.len())].into(),
            };
            let at = random.usize(..bytes.len() - 8);
            bytes.splice(at..at + random.usize(..8) * random.usize(..2), scrap);
        }
        fs::write(path, &bytes).unwrap();
        match read().map_err(|error| format!("{error:#}")) {
            Ok(()) => taken += 1,
            Err(message) => assert!(
                message.contains(path.to_str().unwrap()) && !message.contains(char::is_control),
                "{message:?} of {}",
                bytes.escape_ascii()
            ),
        }
    }
    assert!((1..cases).contains(&taken), "{taken} of {cases} were taken");
}
