use std::{collections::HashSet, fs};

use super::*;
use crate::{files, ui::keys};

fn file_of(text: impl AsRef<[u8]>) -> (tempfile::TempDir, std::path::PathBuf, PreferencesFile) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.txt");
    fs::write(&path, text).unwrap();
    let file = PreferencesFile::new(Some(folder.path().into()));
    (folder, path, file)
}

#[test]
fn a_file_is_read_as_people_type_it() {
    let mut expected = Preferences { mouse_percent: 50, is_muted: true, ..Preferences::default() };
    expected.keymap.0[0] = "=";
    let wide = "\u{feff}mouse speed=50\r\nmute=on\r\nforward==".encode_utf16();
    for text in [
        b"voxelspace settings 1\nmouse speed = 50%\nmute = on\nforward = =\n".to_vec(),
        "\u{feff}# Mine\r\n\r\n Mouse_Speed: 50 % # slow\rMUTE\tOn\rforward = \"=\"".into(),
        wide.flat_map(u16::to_le_bytes).collect(),
    ] {
        assert_eq!(file_of(text).2.read(), (expected, vec![]));
    }
}

#[test]
fn a_wrong_line_is_named_and_kept_and_only_what_changed_is_rewritten() {
    let text = "# Mine\nvolume = 300\nvolum = 3\nview = cockpit # low\nclimb = i\nsink = I\n";
    let (_folder, path, file) = file_of(text);
    let (mut before, faults) = file.read();
    assert_eq!((before.volume_percent, before.wants_chase, faults.len()), (100, false, 3));
    for (fault, line) in faults.iter().zip(["2: \"volume = 300\"", "3: \"volum = 3\"", "6: \"sink"])
    {
        assert!(fault.contains(&format!("settings.txt, line {line}")), "{fault}");
    }
    // As a flag does.
    before.difficulty = Difficulty::Hard;
    file.keep(before, Preferences { wants_chase: true, ..before }).unwrap();
    let kept = fs::read_to_string(&path).unwrap();
    let start = format!("voxelspace settings 1\n{}", text.replace("cockpit", "chase"));
    assert!(kept.starts_with(&start) && kept.contains("difficulty = normal\n"), "{kept}");

    fs::write(&path, "voxelspace settings 2\nvolume = 10\n").unwrap();
    assert!(file.read().1[0].contains("upgrade") && file.keep(before, before).is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "voxelspace settings 2\nvolume = 10\n");
}

#[test]
fn any_changes_come_back_from_the_file_and_leave_every_action_a_key() {
    let (_folder, path, file) = file_of("");
    let (names, mut random) = (Vec::from_iter(keys::names()), fastrand::Rng::with_seed(3));
    let mut now = Preferences::default();
    for _ in 0..100 {
        let (before, setting) = (now, random.usize(..COUNT));
        now.step(setting, if random.bool() { 1 } else { -1 });
        _ = now.set(setting, random.choice(&names).unwrap());
        file.keep(before, now).unwrap();
        assert_eq!(file.read(), (now, vec![]));
        let places = HashSet::<&str>::from_iter(names.iter().map(|it| now.keymap.place_of(it)));
        assert_eq!(places.len(), names.len());
        assert!(names.iter().all(|it| now.keymap.usual_of(now.keymap.place_of(it)) == *it));
    }
    files::flight::try_mutations(&path, || {
        file.read().1.pop().map_or(Ok(()), |fault| Err(anyhow::anyhow!(fault)))
    });
}
