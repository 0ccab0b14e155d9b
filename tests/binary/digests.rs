//! The game prints what it did when it was released, byte for byte.

use std::path::Path;

/// The same command, on the released text of a built-in level that has changed since.
fn as_released(samples: &Path, args: &str) -> String {
    let released = |word: &str| Some(format!("levels-1/{word}.ron")).filter(|file| samples.join(file).exists());
    args.split(' ').map(|word| released(word).unwrap_or_else(|| word.to_owned())).collect::<Vec<_>>().join(" ")
}

/// Runs each command of a table in `tests/samples`, and compares its output's checksum and length.
fn assert_digests(table: &str, is_chosen: impl Fn(&str) -> bool) {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    let table = std::fs::read_to_string(samples.join(table)).unwrap();
    let lines: Vec<_> = table.lines().skip(1).map(|line| line.split_at(19)).filter(|line| is_chosen(line.1)).collect();
    let differs = |&&(digest, args): &&(&str, &str)| {
        let ran = crate::command(&samples, &as_released(&samples, args)).output().unwrap();
        !ran.status.success() || digest != format!("{:08x} {:>9} ", crc32fast::hash(&ran.stdout), ran.stdout.len())
    };
    let changed: Vec<_> = lines.iter().filter(differs).map(|(_, args)| args).collect();
    assert!(!lines.is_empty() && changed.is_empty(), "{changed:#?}");
}

#[test]
fn a_seed_gives_the_released_forest() {
    assert_digests("digests-1.txt", |args| args.starts_with("gen"));
}

#[test]
fn a_script_gives_the_released_trace() {
    assert_digests("digests-1.txt", |args| args.starts_with("sim"));
}

#[test]
fn a_released_session_exports_the_released_events() {
    assert_digests("digests-1.txt", |args| args.starts_with("export"));
}

#[test]
fn the_bots_decide_as_they_did() {
    assert_digests("digests-bots.txt", |_| true);
}
