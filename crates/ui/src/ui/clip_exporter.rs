//! Exports a clip in the background, while the player goes on with anything else.

use std::io::{BufWriter, Write};
use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::thread::JoinHandle;
use std::time::Duration;

use ratatui::layout::{Rect, Size};
use ratatui::text::Line;
use woodlands_core::fs::AtomicFile;
use woodlands_core::grid::{Ratio, Ticks};
use woodlands_game::protocol::PlayerId;
use woodlands_output::export::{Export, ExportError, Format};
use woodlands_output::render::bar;
use woodlands_output::render::canvas::Canvas;
use woodlands_session::session::Session;

const SCREEN: Size = Size::new(80, 24);
const POLL_EVERY: Duration = Duration::from_millis(200);
const BAR_WIDTH: usize = 16;

pub struct Clip {
    pub session: Session,
    pub player: PlayerId,
    pub ticks: Range<u32>,
    pub reveal: bool,
}

#[derive(Default)]
struct Shared {
    ticks_done: AtomicU32,
    is_cancelled: AtomicBool,
}

struct Job {
    /// It returns a message for the player.
    thread: JoinHandle<String>,
    shared: Arc<Shared>,
    length: u32,
    poll_at: Duration,
}

pub struct ClipExporter {
    /// Tests choose one that needs no other program.
    pub format: Format,
    job: Option<Job>,
}

impl Default for ClipExporter {
    fn default() -> Self {
        Self { format: Format::Mp4, job: None }
    }
}

impl ClipExporter {
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// Starts an export into `folder`, unless one is running.
    pub fn start(&mut self, clip: Clip, folder: PathBuf, now: Duration) {
        let format = self.format;
        self.job.get_or_insert_with(|| {
            let shared = Arc::<Shared>::default();
            let length = clip.ticks.len() as u32;
            let own = Arc::clone(&shared);
            let thread = std::thread::spawn(move || clip.export(format, &folder, &own));
            Job { thread, shared, length, poll_at: now + POLL_EVERY }
        });
    }

    /// Stops the export, and says what became of it.
    pub fn cancel(&mut self) -> Option<String> {
        let job = self.job.take()?;
        job.shared.is_cancelled.store(true, Relaxed);
        job.thread.join().ok()
    }

    pub fn wake_at(&self) -> Option<Duration> {
        self.job.as_ref().map(|job| job.poll_at)
    }

    /// Says what became of the export, once it has ended.
    pub fn poll(&mut self, now: Duration) -> Option<String> {
        self.job.as_mut()?.poll_at = now + POLL_EVERY;
        self.job.take_if(|job| job.thread.is_finished())?.thread.join().ok()
    }

    /// Draws the progress at the top right, below any status bar.
    pub fn draw(&self, canvas: &mut Canvas) {
        let Some(job) = &self.job else { return };
        let done = Ratio::of(job.shared.ticks_done.load(Relaxed).into(), job.length.into());
        let mut line = Line::from(canvas.span(" Exporting ", canvas.palette.text));
        line.extend(bar(canvas, done, BAR_WIDTH, canvas.palette.lantern));
        line.push_span(canvas.span(format!(" {:>3}% ", done.percent()), canvas.palette.text));
        let width = line.width() as u16;
        let area = Rect::new(canvas.area().right().saturating_sub(width), 1, width, 1);
        canvas.fill(area, canvas.palette.panel);
        canvas.line(area, 0, line);
    }
}

impl Clip {
    fn export(&self, format: Format, folder: &Path, shared: &Shared) -> String {
        let saved = |path: PathBuf| format!("The clip is saved as {}", path.display());
        let done = match self.write(format, folder, shared) {
            Err(ExportError::NoFfmpeg) => self
                .write(Format::Gif, folder, shared)
                .map(|path| format!("{}. Install ffmpeg to get a video with sound.", saved(path))),
            written => written.map(saved),
        };
        done.unwrap_or_else(|error| format!("The clip is not saved: {error}."))
    }

    fn write(&self, format: Format, folder: &Path, shared: &Shared) -> Result<PathBuf, ExportError> {
        let progress = |ticks| {
            shared.ticks_done.store(ticks, Relaxed);
            if shared.is_cancelled.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let export = Export {
            session: &self.session,
            player: self.player,
            format,
            clips: std::slice::from_ref(&self.ticks),
            size: SCREEN,
            pixels: format.usual_pixels(SCREEN),
            picture: format.usual_picture(),
            frames_per_second: format.usual_frames_per_second(),
            reveal: self.reveal,
            progress: &progress,
        };
        std::fs::create_dir_all(folder)?;
        let path = self.unused_path(format, folder);
        let draft = AtomicFile::create(&path)?;
        let mut out = BufWriter::new(draft.file());
        export.write(&mut out)?;
        out.flush()?;
        drop(out);
        draft.finish()?;
        Ok(path)
    }

    fn unused_path(&self, format: Format, folder: &Path) -> PathBuf {
        let session: String = self.session.name().chars().filter(|&it| it.is_alphanumeric() || it == '-').collect();
        let stem = format!("{session}-at-{}s", self.ticks.start / Ticks::PER_SECOND);
        let extension = format!("{format:?}").to_lowercase();
        let mut path = folder.join(format!("{stem}.{extension}"));
        let mut count = 1;
        while path.exists() {
            count += 1;
            path = folder.join(format!("{stem}-{count}.{extension}"));
        }
        path
    }
}
