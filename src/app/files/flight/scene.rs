//! Scene files: a screenshot's world, in a recording's `# world:` lines, and its objects.

use std::{cell::OnceCell, path::Path};

use anyhow::{Result, anyhow, bail, ensure};

use super::{parse_file, table::excerpt, world};
use crate::world_spec::WorldSpec;

const TITLE: &str = "voxelspace scene";
const VERSION: &str = "1";
/// The last line, without which a file that was cut short would pass for a whole one.
const END: &str = "end";

/// For the file `path`. Each object is spelt as `--object` takes it.
pub fn text(spec: &WorldSpec, objects: impl Iterator<Item = String>, path: &Path) -> String {
    let objects = String::from_iter(objects.map(|object| format!("object {object}\n")));
    format!("{TITLE} {VERSION}\n{}{objects}{END}\n", world::lines(spec, path))
}

/// The world's files are still to [`locate`](world::locate).
pub fn read<T>(path: &Path, object: fn(&str) -> Result<T, String>) -> Result<(WorldSpec, Vec<T>)> {
    parse_file(path, |text| {
        let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|it| !it.1.is_empty());
        match lines.next().and_then(|(_, line)| line.strip_prefix(TITLE)).map(str::trim) {
            Some(VERSION) => {}
            Some(other) => bail!(
                "it is a scene of version {:?}, and this program reads {VERSION}; upgrade voxelspace",
                excerpt(other)
            ),
            None => bail!("it is no scene; name the .scene file that was saved with a screenshot"),
        }
        ensure!(
            lines.last().is_some_and(|(_, line)| line == END),
            "it is cut short, since its last line is not `{END}`; copy it again"
        );
        let mut objects = Vec::new();
        for (number, line) in (1..).zip(text.lines().map(str::trim)) {
            if let Some(parts) = line.strip_prefix("object ") {
                objects.push(object(parts).map_err(|fix| anyhow!("line {number}: {fix}"))?);
            } else if !["", END].contains(&line) && !line.starts_with(TITLE) {
                let is_world = line.starts_with("# world:");
                ensure!(is_world, "line {number}: begin it with `object` or `# world:`");
            }
        }
        let unknown = OnceCell::new();
        let (version, spec) = world::read(text, path, |it| _ = unknown.set(it.to_owned()))?;
        ensure!(version >= world::FIRST_PORTABLE_VERSION, "it lacks its `# world: version` line");
        unknown.into_inner().map_or(Ok((spec, objects)), |problem| Err(anyhow!(problem)))
    })
}

#[cfg(test)]
mod tests {
    use super::{super::try_mutations, *};
    use crate::values::numbers;

    #[test]
    fn a_scene_reads_back_and_a_damaged_one_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let (path, mut spec) = (folder.path().join("a.scene"), WorldSpec::default());
        for (name, value) in [("crater", "1,2,3"), ("earthwork", "3,9,9,9,2,5,4,0,0,7,7.5")] {
            spec.set_flag(name, value).unwrap();
        }
        let whole = text(&spec, ["1,2.5".into(), "3".into()].into_iter(), &path);
        let read_as = |text: &str| {
            std::fs::write(&path, text).unwrap();
            read(&path, numbers).map(|scene| format!("{scene:?}"))
        };
        for (from, to, cause) in [
            ("scene 1", "scene 2", "upgrade"),
            ("voxelspace", "t,x,y", "no scene"),
            ("end\n", "", "cut short"),
            ("object 3", "objcet 3", "line 7"),
            ("2.5", "2.S", "line 6"),
            ("crater", "carter", "carter"),
            ("# world: version 4\n", "", "version"),
        ] {
            let message = read_as(&whole.replace(from, to)).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
        let expected = format!("{:?}", (spec, [&[1.0, 2.5][..], &[3.0]]));
        assert_eq!(read_as(&format!("\u{feff}{whole}\n").replace('\n', "\r\n")).unwrap(), expected);
        try_mutations(&path, || read(&path, numbers).map(drop));
    }
}
