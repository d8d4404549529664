//! What the player has won in campaigns, kept between launches as lines of text.

use std::{fmt, fs, path::PathBuf};

use anyhow::{Context, Result, ensure};

use crate::{
    files::{self, Output},
    game::{Difficulty, Medal, Stage},
    values::{self, name, named},
};

const HEADING: &str = "voxelspace progress";
const VERSION: u32 = 1;

/// The best of each, from any run of a stage at one difficulty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Win {
    pub stage: Stage,
    pub difficulty: Difficulty,
    pub medal: Medal,
    pub score: u32,
}

#[derive(Debug, PartialEq)]
pub struct Progress {
    path: Option<PathBuf>,
    /// Of the campaign that was flown last.
    pub seed: u64,
    wins: Vec<Win>,
    /// Lines that make no sense, which are kept for whoever can mend them.
    strays: Vec<String>,
}

impl Progress {
    /// None so far, until it is read.
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self {
            path: folder.map(|it| it.join("progress.txt")),
            seed: 1,
            wins: Vec::new(),
            strays: Vec::new(),
        }
    }

    /// Takes all that makes sense in the file, and fails if anything does not.
    pub fn read(&mut self) -> Result<()> {
        self.merge_file()?;
        let path = self.path.as_ref().map(|path| path.display());
        let stray = self.strays.first().zip(path);
        stray.map_or(Ok(()), |(line, path)| {
            anyhow::bail!("{path}: {line:.40?} is passed over; mend or delete that line")
        })
    }

    fn merge_file(&mut self) -> Result<()> {
        let Some(path) = self.path.clone().filter(|path| path.exists()) else { return Ok(()) };
        let bytes =
            fs::read(&path).with_context(|| format!("{}: cannot read it", path.display()))?;
        self.strays.clear();
        for line in encoding_rs::UTF_8.decode(&bytes).0.split(['\n', '\r']).map(str::trim) {
            let lower = line.to_lowercase();
            if let Some(version) =
                lower.strip_prefix(HEADING).and_then(|it| it.trim().parse::<u32>().ok())
            {
                ensure!(
                    version <= VERSION,
                    "{}: it is of version {version}; upgrade voxelspace",
                    path.display()
                );
            } else if self.take(&Vec::from_iter(lower.split_whitespace())).is_none() {
                self.strays.push(line.into());
            }
        }
        Ok(())
    }

    fn take(&mut self, words: &[&str]) -> Option<()> {
        match *words {
            [] => {}
            ["campaign", seed] => self.seed = values::seed(seed).ok()?,
            ["won", seed, kind, difficulty, medal, score] => {
                let stage =
                    Stage::all(values::seed(seed).ok()?).find(|it| name(it.kind()) == kind)?;
                let (difficulty, medal) = (named(difficulty).ok()?, named(medal).ok()?);
                self.add(Win { stage, difficulty, medal, score: score.parse().ok()? });
            }
            _ => return None,
        }
        Some(())
    }

    fn add(&mut self, win: Win) {
        match self
            .wins
            .iter_mut()
            .find(|it| (it.stage, it.difficulty) == (win.stage, win.difficulty))
        {
            Some(best) => {
                (best.medal, best.score) = (best.medal.max(win.medal), best.score.max(win.score))
            }
            None => self.wins.push(win),
        }
    }

    /// Notes a campaign as the last, and any win. The file is replaced whole, with all that another
    /// window has put in it. One that cannot be read is left alone.
    pub fn keep(&mut self, seed: u64, win: Option<Win>) -> Result<()> {
        let merged = self.merge_file();
        self.seed = seed;
        win.into_iter().for_each(|win| self.add(win));
        merged?;
        let Some(path) = &self.path else { return Ok(()) };
        path.parent().map(files::create_folder).transpose()?;
        Output::create(path, &[])?.save(|out| Ok(write!(out, "{self}")?))
    }

    /// The win at the hardest difficulty.
    pub fn best(&self, stage: Stage) -> Option<Win> {
        self.wins.iter().copied().filter(|win| win.stage == stage).max_by_key(|win| win.difficulty)
    }

    pub fn score(&self, stage: Stage, difficulty: Difficulty) -> Option<u32> {
        self.wins
            .iter()
            .find(|it| (it.stage, it.difficulty) == (stage, difficulty))
            .map(|it| it.score)
    }

    /// The first of a campaign that is not yet won.
    pub fn next_stage(&self, seed: u64) -> Option<Stage> {
        Stage::all(seed).find(|&stage| self.best(stage).is_none())
    }

    /// Of that campaign, or else the last. One that is won begins again.
    pub fn stage_to_fly(&self, seed: Option<u64>) -> Stage {
        let seed = seed.unwrap_or(self.seed);
        self.next_stage(seed).unwrap_or(Stage { seed, number: 0 })
    }

    /// Whether all before it are won.
    pub fn is_open(&self, stage: Stage) -> bool {
        self.next_stage(stage.seed).is_none_or(|next| stage.number <= next.number)
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{HEADING} {VERSION}\ncampaign {}", self.seed)?;
        for &Win { stage, difficulty, medal, score } in &self.wins {
            let names = [name(stage.kind()), name(difficulty), name(medal)].join(" ");
            writeln!(out, "won {} {names} {score}", stage.seed)?;
        }
        self.strays.iter().try_for_each(|line| writeln!(out, "{line}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn win(number: usize, medal: Medal, score: u32) -> Win {
        Win { stage: Stage { seed: 7, number }, difficulty: Difficulty::Normal, medal, score }
    }

    #[test]
    fn two_windows_keep_the_best_of_each_and_lose_no_line() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("progress.txt");
        let open = || Progress::new(Some(folder.path().into()));
        fs::write(
            &path,
            "\u{feff}Voxelspace Progress 1\r\n\r\nWON 7\tRaid normal Gold 100\r\nwon 7 rade\r\n",
        )
        .unwrap();
        let [mut first, mut second] = [open(), open()];
        assert!(first.read().unwrap_err().to_string().contains("\"won 7 rade\" is passed over"));
        first.keep(7, Some(win(1, Medal::Silver, 50))).unwrap();
        second.keep(7, Some(win(0, Medal::Bronze, 900))).unwrap();
        let expected = "voxelspace progress 1\ncampaign 7\nwon 7 raid normal gold 900\nwon 7 convoy normal silver 50\nwon 7 rade\n";
        assert_eq!(fs::read_to_string(&path).unwrap(), expected);
        assert_eq!([7, 8].map(|seed| second.next_stage(seed).unwrap().number), [2, 0]);

        fs::write(&path, expected.replace("won 7 rade\n", "")).unwrap();
        files::flight::try_mutations(&path, || open().read());

        fs::write(&path, "voxelspace progress 2\n").unwrap();
        assert!(
            first
                .keep(7, Some(win(2, Medal::Gold, 1)))
                .unwrap_err()
                .to_string()
                .contains("upgrade")
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), "voxelspace progress 2\n");
    }
}
