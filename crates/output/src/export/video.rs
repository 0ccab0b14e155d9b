//! Exports a video with sound, through the user's `ffmpeg`.
//!
//! The sound goes to a temporary file, and the frames down a pipe. ffmpeg writes to another temporary file, so it never
//! sees a name that the user chose, and a failure leaves the output untouched.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Read, Seek, Write};
use std::process::{Child, Command, Stdio};

use woodlands_core::fs::PartFile;

use super::{Export, ExportError, Format, wav};

const FFMPEG: &str = "ffmpeg";
/// The most bits a second for each pixel of a frame. At 1280×720, 20 s then stay under 5 MB.
const BITS_A_PIXEL: f64 = 1.7;
/// Says which colours the numbers mean. Otherwise each player guesses, and a dark picture shows the difference.
const COLOURS: &str = "-vf scale=out_color_matrix=bt709:out_range=tv,format=yuv420p \
    -colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv";
/// How many of ffmpeg's last lines a message quotes.
const QUOTED_LINES: usize = 3;

/// A container's options, and the encoders that can fill it, each with its options. The best comes first.
struct Container {
    options: &'static str,
    video: &'static [&'static str],
    audio: &'static [&'static str],
    /// At full speed, VP9 keeps to a rate only if it is constant. Otherwise a busy picture takes twice as much.
    has_constant_rate: bool,
}

const MP4: Container = Container {
    options: "-f mp4 -movflags +faststart",
    video: &["libx264 -preset superfast -crf 22 -aq-mode 3", "libopenh264", "mpeg4"],
    audio: &["aac"],
    has_constant_rate: false,
};
const WEBM: Container = Container {
    options: "-f webm",
    video: &[
        "libvpx-vp9 -deadline realtime -cpu-used 8 -row-mt 1 -lag-in-frames 0",
        "libvpx -deadline realtime -cpu-used 8",
    ],
    audio: &["libopus", "libvorbis"],
    has_constant_rate: true,
};

/// Ends ffmpeg if the export ends first.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

pub fn write(export: &Export, out: &mut dyn Write) -> Result<(), ExportError> {
    let encoders = Command::new(FFMPEG).args(["-hide_banner", "-encoders"]).output().map_err(not_started)?.stdout;
    let (sound_file, sound) = PartFile::create_private().map_err(no_room)?;
    let (mut video_file, video) = PartFile::create_private().map_err(no_room)?;
    let mut log = tempfile::tempfile().map_err(no_room)?;
    write_sound(export, sound_file)?;

    let mut command = Command::new(FFMPEG);
    command.args(input_options(export).split(' ')).arg(url(&sound));
    command.args(output_options(export, &String::from_utf8_lossy(&encoders)).split(' ')).arg(url(&video));
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(log.try_clone()?);
    let mut ffmpeg = Running(command.spawn().map_err(not_started)?);
    let sent = ffmpeg.0.stdin.take().map(|mut pipe| export.render_pixels(|_, it| pipe.write_all(it.as_flattened())));
    let has_read_all = match sent {
        Some(Ok(())) => true,
        // It has closed the pipe, and its log says why.
        Some(Err(ExportError::Writing(_))) | None => false,
        Some(Err(error)) => return Err(error),
    };
    let status = ffmpeg.0.wait()?;
    if !status.success() || !has_read_all || video_file.metadata()?.len() == 0 {
        return Err(ExportError::Video(format!("ffmpeg made no video ({status}){}", last_lines(&mut log))));
    }
    io::copy(&mut video_file, out)?;
    Ok(())
}

/// It is quick, so it counts as no progress.
fn write_sound(export: &Export, file: File) -> Result<(), ExportError> {
    let mut file = BufWriter::new(file);
    let written = wav::write(&Export { progress: &|_| (export.progress)(0), ..*export }, &mut file);
    match written.and_then(|()| Ok(file.flush()?)) {
        Err(ExportError::Writing(error)) => Err(no_room(error)),
        other => other,
    }
}

/// They end where the sound's file is to be named.
fn input_options(export: &Export) -> String {
    let size = format!("{}x{}", export.pixels.width, export.pixels.height);
    let frames = format!("-f rawvideo -pixel_format rgb24 -video_size {size} -framerate {}", export.frames_per_second);
    format!("-hide_banner -loglevel error -y {frames} -thread_queue_size 4 -i pipe:0 -f wav -i")
}

/// `encoders` is ffmpeg's list of those that it has.
fn output_options(export: &Export, encoders: &str) -> String {
    let container = if export.format == Format::Webm { WEBM } else { MP4 };
    let best = |choices: &[&'static str]| {
        let is_there = |choice: &&str| encoders.split_whitespace().any(|name| choice.split(' ').next() == Some(name));
        choices.iter().copied().find(is_there).unwrap_or(choices[0])
    };
    let rate = (f64::from(export.pixels.width) * f64::from(export.pixels.height) * BITS_A_PIXEL) as u32;
    let least = if container.has_constant_rate { rate } else { 0 };
    let rates = format!("-b:v {rate} -minrate {least} -maxrate {rate} -bufsize {}", 2 * rate);
    let video = format!("-c:v {} {rates}", best(container.video));
    format!("{COLOURS} {video} -c:a {} -b:a 96k {}", best(container.audio), container.options)
}

/// Without the prefix, ffmpeg would read a colon in the path as the end of a protocol's name.
fn url(file: &PartFile) -> OsString {
    let mut url = OsString::from("file:");
    file.uninterrupted(|path| url.push(path));
    url
}

fn last_lines(log: &mut File) -> String {
    let mut bytes = Vec::new();
    log.rewind().and_then(|()| log.read_to_end(&mut bytes)).ok();
    let text = String::from_utf8_lossy(&bytes);
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    lines[lines.len().saturating_sub(QUOTED_LINES)..].iter().flat_map(|line| [": ", line]).collect()
}

#[allow(clippy::needless_pass_by_value, reason = "it is made for `map_err`")]
fn not_started(error: io::Error) -> ExportError {
    match error.kind() {
        ErrorKind::NotFound => ExportError::NoFfmpeg,
        _ => ExportError::Video(format!("cannot run ffmpeg: {error}")),
    }
}

#[allow(clippy::needless_pass_by_value, reason = "it is made for `map_err`")]
fn no_room(error: io::Error) -> ExportError {
    ExportError::Video(format!("cannot write a temporary file in {}: {error}", std::env::temp_dir().display()))
}
