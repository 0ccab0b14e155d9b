//! `woodlands export`: converts a session to another format.

use std::io::{self, IsTerminal};
use std::ops::{ControlFlow, Range, RangeInclusive};
use std::path::PathBuf;

use ratatui::layout::Size;
use woodlands_core::grid::Ticks;
use woodlands_core::parse::plural;
use woodlands_output::export::{Export, ExportError, Format};
use woodlands_party::profile::Picture;
use woodlands_session::session::{Highlights, Session};

use super::choices::Choice;
use super::overwrite_guard::OverwriteGuard;
use super::replay::PlayerArg;
use super::{Failure, output, session_args};

const COLUMNS: RangeInclusive<u16> = 40..=400;
const ROWS: RangeInclusive<u16> = 12..=150;
const WIDTHS: RangeInclusive<u16> = 160..=3840;
const HEIGHTS: RangeInclusive<u16> = 96..=3840;
/// The fewest pixels that a cell may have.
const SMALLEST_CELL: Size = Size::new(2, 4);

const EXAMPLES: &str = "\
Examples:
  woodlands export run.session -o run.mp4 --from 0:20 --to 0:40
  woodlands export run.session -o best.mp4 --highlights
  woodlands export run.session -o run.gif --from 0:20 --to 0:25
  woodlands export run.session -o moment.png --from 1:30
  woodlands export run.session -o run.cast --reveal
  woodlands export run.session -o run.wav
  woodlands export run.session -o level.ron
  woodlands export run.session -o - | grep Hurt";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A session file, a name from `woodlands sessions`, or - for standard input
    session: PathBuf,

    /// A .mp4, .webm, .png, .gif, .cast, .wav, .jsonl or .ron file, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// What to write [default: by the extension, and jsonl for -]
    #[arg(long, ignore_case = true, value_parser = Format::parser())]
    format: Option<Format>,

    /// Where to begin: 90, 90s or 1:30
    #[arg(long, value_name = "TIME", value_parser = session_args::time)]
    from: Option<Ticks>,

    /// Where to stop
    #[arg(long, value_name = "TIME", value_parser = session_args::time)]
    to: Option<Ticks>,

    /// Join the narrow escapes and the end, in under a minute
    #[arg(long, conflicts_with_all = ["from", "to"])]
    highlights: bool,

    /// The screen's columns and rows
    #[arg(long, default_value = "80x24", value_parser = size)]
    size: Size,

    /// The width and height of a picture or a video [default: 1280x720, or 9x20 a cell for a GIF]
    #[arg(long, value_name = "WxH", value_parser = pixels)]
    pixels: Option<Size>,

    /// Frames a second, up to 30 [default: 10 for a GIF, otherwise 30]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(Ticks::PER_SECOND)))]
    fps: Option<u32>,

    /// Show what the player could not see
    #[arg(long)]
    reveal: bool,

    #[command(flatten)]
    viewpoint: PlayerArg,
}

pub fn run(args: &Args, picture: Option<Picture>) -> Result<(), Failure> {
    let format = args.format()?;
    if let Some((from, to)) = args.from.zip(args.to).filter(|(from, to)| from > to) {
        return Err(Failure::Usage(format!("--from {from} is after --to {to}")));
    }
    if format == Format::Ron && (args.from.is_some() || args.to.is_some() || args.fps.is_some()) {
        return Err(Failure::Usage("a level has no time, so it takes no --from, --to or --fps".to_owned()));
    }
    if format == Format::Png && (args.to.is_some() || args.fps.is_some()) {
        return Err(Failure::Usage("a PNG shows the one moment at --from, so it takes no --to or --fps".to_owned()));
    }
    if args.highlights && matches!(format, Format::Png | Format::Ron | Format::Jsonl) {
        return Err(Failure::Usage("--highlights is only for a .mp4, .webm, .gif, .cast or .wav".to_owned()));
    }
    if format == Format::Cast && picture == Some(Picture::Image) {
        return Err(Failure::Usage("a cast cannot hold the image picture; export a .mp4 or a .gif".to_owned()));
    }
    let pixels = args.pixels(format)?;
    let session = session_args::open(&args.session)?;
    if format == Format::Ron && session.info().guest.is_some() {
        return Err(Failure::Other("a guest recorded this session; only the host's has the level".to_owned()));
    }
    if format == Format::Ron && session.hides_unseen() {
        return Err(Failure::Other("this run is not over; its level can be exported once it has ended".to_owned()));
    }
    if args.reveal && session.hides_unseen() {
        return Err(Failure::Other("this run is not over; it can be revealed once it has ended".to_owned()));
    }
    let (player, came) = args.viewpoint.find_in(&session)?;
    let clips = if args.highlights {
        Highlights::of(&session, player)?.reel()
    } else {
        vec![args.ticks(&session, Ticks(came))?]
    };
    let mut guard = OverwriteGuard::new();
    guard.protect_input(&session_args::locate(&args.session)?, "the session itself");
    let mut output = if format == Format::Ron { guard.open_level(&args.output)? } else { guard.open(&args.output)? };
    if format == Format::Jsonl && session.hides_unseen() {
        output::warn("this run is not over, so creatures and items are left out until it has ended");
    }
    let bar = output::progress_bar(clips.iter().map(|clip| clip.len() as u64).sum(), "ticks");
    let progress = |done: u32| {
        bar.set_position(done.into());
        ControlFlow::Continue(())
    };
    let export = Export {
        session: &session,
        player,
        format,
        clips: &clips,
        size: args.size,
        pixels,
        picture: picture.unwrap_or(format.usual_picture()),
        frames_per_second: args.fps.unwrap_or(format.usual_frames_per_second()),
        reveal: args.reveal,
        progress: &progress,
    };
    export.write(output.buffered()).map_err(|error| match error {
        ExportError::Reading(error) => error.into(),
        ExportError::Writing(error) => output.failure(&error),
        ExportError::NoFfmpeg | ExportError::Video(_) | ExportError::Cancelled => Failure::Other(error.to_string()),
    })?;
    output.finish()
}

impl Args {
    fn format(&self) -> Result<Format, Failure> {
        let is_dash = output::is_dash(&self.output);
        let by_extension = || Format::named(self.output.extension()?.to_str()?, true);
        match self.format.or_else(by_extension).or(is_dash.then_some(Format::Jsonl)) {
            Some(format) if format.has_pixels() && is_dash && io::stdout().is_terminal() => {
                Err(Failure::Usage("a terminal cannot show a picture's bytes; name a file, or use a pipe".to_owned()))
            }
            Some(Format::Wav) if is_dash && io::stdout().is_terminal() => {
                Err(Failure::Usage("a terminal cannot play a WAV's bytes; name a file, or use a pipe".to_owned()))
            }
            Some(format) => Ok(format),
            None => Err(Failure::Usage(format!(
                "cannot tell a format from `{}`: end it in .mp4, .webm, .png, .ron, .wav, .cast, .gif or .jsonl, \
                 or give --format",
                self.output.display()
            ))),
        }
    }

    fn pixels(&self, format: Format) -> Result<Size, Failure> {
        let pixels = self.pixels.unwrap_or(format.usual_pixels(self.size));
        let least = Size::new(self.size.width * SMALLEST_CELL.width, self.size.height * SMALLEST_CELL.height);
        let cause = if !format.has_pixels() && self.pixels.is_some() {
            "--pixels is only for a .png, .gif, .mp4 or .webm".to_owned()
        } else if format.is_video() && !(pixels.width.is_multiple_of(2) && pixels.height.is_multiple_of(2)) {
            format!("a video's width and height must be even, and --pixels is {pixels}")
        } else if pixels.width < least.width || pixels.height < least.height {
            format!("--size {} needs --pixels {least} or more", self.size)
        } else {
            return Ok(pixels);
        };
        Err(Failure::Usage(cause))
    }

    /// The ticks to export. There is at least one, so equal times give a still. None is before the player `came`.
    fn ticks(&self, session: &Session, came: Ticks) -> Result<Range<u32>, Failure> {
        let from = self.from.unwrap_or_default().max(came);
        let length = Ticks(session.ticks());
        if let Some(to) = self.to.filter(|&to| to < came) {
            return Err(Failure::Usage(format!("--to {to} is before this player came, at {came}")));
        }
        if from >= length {
            let ticks = plural("tick", length.0 == 1);
            let cause = format!("--from {from} is past the end: the session is {length} long ({} {ticks})", length.0);
            return Err(Failure::Usage(cause));
        }
        Ok(from.0..self.to.unwrap_or(length).0.clamp(from.0 + 1, length.0))
    }
}

fn size(text: &str) -> Result<Size, String> {
    size_within(text, COLUMNS, ROWS, "80x24")
}

fn pixels(text: &str) -> Result<Size, String> {
    size_within(text, WIDTHS, HEIGHTS, "1280x720")
}

fn size_within(
    text: &str,
    widths: RangeInclusive<u16>,
    heights: RangeInclusive<u16>,
    example: &str,
) -> Result<Size, String> {
    let numbers = |(columns, rows): (&str, &str)| Some(Size::new(columns.parse().ok()?, rows.parse().ok()?));
    let size = text.split_once(['x', 'X', '×']).and_then(numbers);
    size.filter(|size| widths.contains(&size.width) && heights.contains(&size.height)).ok_or_else(|| {
        let (narrow, wide) = widths.into_inner();
        let (low, high) = heights.into_inner();
        format!("a size is written {example}, and lies between {narrow}x{low} and {wide}x{high}")
    })
}
