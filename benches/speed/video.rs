//! Times the export of videos and a GIF, and checks the videos with `ffprobe`. It needs `ffmpeg` on `PATH`.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::{Outcome, report};

const WOODLANDS: &str = env!("CARGO_BIN_EXE_woodlands");
const TWENTY_SECONDS: &str = "--from 40 --to 60";

pub fn run() -> Outcome {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    command(folder, WOODLANDS, "sim --bot careful --seed 7 --save night.session").output()?;
    report("20 s as a GIF", export(folder, "clip.gif", TWENTY_SECONDS)?);
    if command(folder, "ffprobe", "-version").output().is_err() {
        report("video was not measured", "there is no ffprobe");
        return Ok(());
    }
    for name in ["clip.mp4", "clip.webm"] {
        report(&format!("20 s at 1280×720, {name}"), export(folder, name, TWENTY_SECONDS)?);
        let [picture, sound] = [span(folder, name, "v")?, span(folder, name, "a")?];
        let [start, end] = [0, 1].map(|end| 1000.0 * (picture[end] - sound[end]).abs());
        report(
            "  picture and sound apart (a frame is 33 ms)",
            format!("{start:.0} ms at the start, {end:.0} at the end"),
        );
    }
    for (what, times) in [("a minute", "--to 60"), ("a whole night", "")] {
        report(&format!("{what} at 320×192"), export(folder, "small.mp4", &format!("--pixels 320x192 {times}"))?);
    }
    Ok(())
}

fn command(folder: &Path, program: &str, line: &str) -> Command {
    let mut command = Command::new(program);
    command.args(line.split_whitespace()).current_dir(folder).env("WOODLANDS_HOME", folder);
    command
}

/// The time, the file's size, and the most memory that the game took, as Linux's `/proc` gives it.
fn export(folder: &Path, name: &str, options: &str) -> Outcome<String> {
    let started = Instant::now();
    let mut child = command(folder, WOODLANDS, &format!("export night.session -o {name} {options}")).spawn()?;
    let mut memory = f64::NAN;
    while child.try_wait()?.is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let peak = |line: &str| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<f64>().ok();
        memory = status.lines().find_map(peak).map_or(memory, |peak| peak / 1024.0);
        std::thread::sleep(Duration::from_millis(50));
    }
    let size = std::fs::metadata(folder.join(name))?.len() as f64 / 1e6;
    Ok(format!("{:.1?}, {size:.2} MB, {memory:.1} MiB of memory", started.elapsed()))
}

/// The seconds at which a stream's first frame begins and its last ends.
fn span(folder: &Path, name: &str, stream: &str) -> Outcome<[f64; 2]> {
    let line = format!("-v error -select_streams {stream} -show_entries frame=pts_time -of csv=p=0 {name}");
    let listed = String::from_utf8(command(folder, "ffprobe", &line).output()?.stdout)?;
    let times: Vec<f64> = listed.lines().filter_map(|line| line.split(',').next()?.parse().ok()).collect();
    let [first, .., before_last, last] = times[..] else { return Err(format!("{name} lacks a stream").into()) };
    Ok([first, 2.0 * last - before_last])
}
