//! The settings between launches, as lines of text that the player may edit too.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result, ensure};

use super::{COUNT, Preferences, job, name};
use crate::files::{self, Output};

const HEADING: &str = "voxelspace settings";
const VERSION: u32 = 1;
const MOST_BYTES: u64 = 1 << 16;

/// The default is no file: nothing is read, and nothing kept.
#[derive(Default)]
pub struct PreferencesFile(Option<PathBuf>);

impl PreferencesFile {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self(folder.map(|it| it.join("settings.txt")))
    }

    /// All that makes sense in it, and a message for each thing that does not.
    pub fn read(&self) -> (Preferences, Vec<String>) {
        let (mut preferences, mut faults) = (Preferences::default(), Vec::new());
        let lines = self.lines().inspect_err(|error| faults.push(format!("{error:#}")));
        let mut keys_given = Vec::new();
        for (number, line) in (1..).zip(lines.unwrap_or_default()) {
            let mut take = |(setting, value): (Option<usize>, &str)| {
                let setting = setting.ok_or("there is no such setting")?;
                if job(setting).is_some() {
                    let key = value.to_lowercase();
                    if keys_given.iter().any(|it: &(usize, String)| it.0 != setting && it.1 == key)
                    {
                        return Err("an earlier line has that key".into());
                    }
                    keys_given.push((setting, key));
                }
                preferences.set(setting, value)
            };
            if let Some((Err(why), path)) = parse(&line).map(&mut take).zip(self.0.as_ref()) {
                let (path, line) = (path.display(), String::from_iter(line.chars().take(40)));
                faults.push(format!("{path}, line {number}: {line:?} is passed over: {why}"));
            }
        }
        (preferences, faults)
    }

    /// Rewrites the lines of what has changed. So comments, wrong lines and another window's
    /// changes stay, and what a flag has set is not kept. A file that cannot be read is left alone.
    pub fn keep(&self, before: Preferences, now: Preferences) -> Result<()> {
        let Some(path) = &self.0 else { return Ok(()) };
        let mut lines = self.lines()?;
        if !lines.iter().any(|line| version(line).is_some()) {
            lines.insert(0, format!("{HEADING} {VERSION}"));
        }
        let stored = self.read().0;
        let mut kept = stored;
        let changed = |&setting: &usize| before.value(setting) != now.value(setting);
        for setting in (0..COUNT).filter(changed) {
            kept.set(setting, &now.value(setting)).map_err(anyhow::Error::msg)?;
        }
        for setting in 0..COUNT {
            let new = format!("{} = {}", name(setting), kept.value(setting));
            let is_its = |line: &&mut String| parse(line).is_some_and(|it| it.0 == Some(setting));
            match lines.iter_mut().rfind(is_its) {
                None => lines.push(new),
                Some(line) if kept.value(setting) != stored.value(setting) => {
                    *line =
                        new + &line.find('#').map_or("".into(), |at| format!(" {}", &line[at..]))
                }
                Some(_) => {}
            }
        }
        path.parent().map(files::create_folder).transpose()?;
        Output::create(path, &[])?.save(|out| Ok(writeln!(out, "{}", lines.join("\n"))?))
    }

    fn lines(&self) -> Result<Vec<String>> {
        let Some(path) = self.0.as_ref().filter(|path| path.exists()) else { return Ok(vec![]) };
        let shown = path.display();
        let is_small = fs::metadata(path).is_ok_and(|it| it.is_file() && it.len() <= MOST_BYTES);
        ensure!(is_small, "{shown}: this is not a text file of at most {MOST_BYTES} bytes");
        let bytes = fs::read(path).with_context(|| format!("{shown}: cannot read it"))?;
        let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n");
        let lines = Vec::from_iter(text.split_terminator(['\n', '\r']).map(String::from));
        let version = lines.iter().find_map(|line| version(line)).unwrap_or(VERSION);
        ensure!(version <= VERSION, "{shown}: it is of version {version}; upgrade voxelspace");
        Ok(lines)
    }
}

fn version(line: &str) -> Option<u32> {
    line.to_lowercase().trim().strip_prefix(HEADING)?.trim().parse().ok()
}

/// The setting that a line names, if there is such a one, and its value. `None` if it says nothing.
fn parse(line: &str) -> Option<(Option<usize>, &str)> {
    let line = line.split('#').next()?.trim();
    let parts = line.split_once(['=', ':']).or_else(|| line.rsplit_once(char::is_whitespace));
    let (words, value) = parts.unwrap_or((line, ""));
    let letters = |words: &str| words.to_lowercase().replace([' ', '\t', '-', '_'], "");
    let setting = (0..COUNT).find(|&it| letters(name(it)) == letters(words));
    (!line.is_empty() && version(line).is_none()).then(|| (setting, value.trim().trim_matches('"')))
}
