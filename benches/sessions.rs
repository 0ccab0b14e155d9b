//! An hour's session: its size, the memory while it is recorded, and the cost of a seek in it.

use std::path::PathBuf;

use divan::Bencher;
use woodlands::Session;
use woodlands::bench::{MINUTE, record_walk};

const KEYFRAME_EVERY: u32 = 240;

fn path() -> PathBuf {
    PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("an-hour.session")
}

/// The resident memory, as Linux reports it.
fn resident_memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status.lines().find_map(|line| Some(line.strip_prefix("VmRSS:")?.trim().to_owned()))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut before = (0, 0);
    record_walk(&path(), 60, false, |minute, game| {
        if minute.is_multiple_of(10) {
            let bytes = path().metadata().map_or(0, |file| file.len());
            let rate = (bytes - before.1) / u64::from(minute - before.0);
            let memory = resident_memory().unwrap_or_default();
            let studs = game.view().position().0;
            println!("minute {minute}: {studs:.0} studs walked, {rate} bytes a minute, resident memory {memory}");
            before = (minute, bytes);
        }
    })?;
    divan::main();
    Ok(())
}

/// The slowest seek: one tick back, to just before a keyframe.
#[divan::bench(args = [1, 30, 60])]
fn seek_at_minute(bencher: Bencher, minute: u32) {
    let session = Session::open(path()).expect("the session was just recorded");
    let tick = minute * MINUTE / KEYFRAME_EVERY * KEYFRAME_EVERY - 2;
    let just_after = || session.replay().and_then(|mut replay| replay.seek(tick + 1).map(|()| replay));
    bencher
        .with_inputs(|| just_after().expect("it can be read"))
        .bench_local_refs(|replay| replay.seek(tick).expect("it can be read"));
}
