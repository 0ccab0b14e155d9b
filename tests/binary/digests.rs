//! Catches unintended changes to traces and exports, by comparing them with recorded checksums.

use std::path::Path;

/// Runs each command of a table in `tests/samples`, and compares its output's checksum and length.
fn assert_digests(table: &str, is_chosen: impl Fn(&str) -> bool) {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    let table = std::fs::read_to_string(samples.join(table)).unwrap();
    let lines: Vec<_> = table.lines().skip(1).map(|line| line.split_at(19)).filter(|line| is_chosen(line.1)).collect();
    let differs = |&&(digest, args): &&(&str, &str)| {
        let ran = crate::command(&samples, args).output().unwrap();
        !ran.status.success() || digest != format!("{:08x} {:>9} ", crc32fast::hash(&ran.stdout), ran.stdout.len())
    };
    let changed: Vec<_> = lines.iter().filter(differs).map(|(_, args)| args).collect();
    assert!(!lines.is_empty() && changed.is_empty(), "{changed:#?}");
}

#[test]
fn each_script_gives_its_recorded_trace() {
    assert_digests("digests-1.txt", |args| args.starts_with("sim"));
}

#[test]
fn each_sample_session_exports_its_recorded_events() {
    assert_digests("digests-1.txt", |args| args.starts_with("export"));
}

#[test]
fn each_bot_gives_its_recorded_trace() {
    assert_digests("digests-bots.txt", |_| true);
}
