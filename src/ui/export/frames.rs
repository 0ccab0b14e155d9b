//! The options of an export, and rendering its frames.

use std::io;
use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use crate::client::Animator;
use crate::grid::Ticks;
use crate::profile::{Picture, Settings};
use crate::protocol::PlayerId;
use crate::render::GameFrame;
use crate::render::canvas::Canvas;
use crate::render::raster::RasterRenderer;
use crate::render::theme::{Display, Theme};
use crate::session::{Replay, Session, SessionError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Cast,
    Gif,
    Jsonl,
    /// The level file.
    Ron,
    Wav,
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(transparent)]
    Reading(#[from] SessionError),
    #[error(transparent)]
    Writing(#[from] io::Error),
}

/// What to export.
pub struct Export<'a> {
    pub session: &'a Session,
    /// The player whose view and sound are exported.
    pub player: PlayerId,
    pub format: Format,
    /// Not empty, and within the session.
    pub ticks: Range<u32>,
    pub size: Size,
    pub picture: Picture,
    /// From 1 up to the tick rate.
    pub frames_per_second: u32,
    pub reveal: bool,
    /// Called with the number of ticks done.
    pub progress: &'a dyn Fn(u32),
}

impl Export<'_> {
    pub(super) fn length(&self) -> Ticks {
        Ticks(self.ticks.end - self.ticks.start)
    }

    pub(super) fn replay(&self) -> Result<Replay, SessionError> {
        Replay::new(self.session.clone(), self.player)
    }

    /// Replays the ticks and passes each frame, with its time, to `show`. The first and last tick always get a frame.
    pub(super) fn render_frames(
        &self,
        mut show: impl FnMut(Ticks, &Buffer) -> io::Result<()>,
    ) -> Result<(), ExportError> {
        // Default settings, so that a session exports the same for every user.
        let settings = Settings { picture: Some(self.picture), ..Settings::default() };
        let theme = Theme::new(Display::BEST, &settings);
        let keys = settings.bindings();
        let screen = Rect::new(0, 0, self.size.width, self.size.height);
        let mut replay = self.replay()?;
        let mut animator = Animator::default();
        let mut frame = Buffer::empty(screen);
        let mut pixel_renderer = RasterRenderer::default();
        animator.reveal = self.reveal;
        replay.seek(self.ticks.start)?;
        animator.settle(replay.client());
        for (time, tick) in (0..).zip(self.ticks.clone()) {
            replay.seek(tick)?;
            animator.follow(replay.client());
            animator.frame(replay.client(), Ticks::ONE.duration());
            let is_due = time % Ticks::PER_SECOND * self.frames_per_second % Ticks::PER_SECOND < self.frames_per_second;
            if is_due || tick + 1 == self.ticks.end {
                GameFrame::new(replay.client(), &animator)
                    .draw(&mut Canvas::new(&mut frame, theme, &keys, &mut pixel_renderer), screen);
                show(Ticks(time), &frame)?;
                (self.progress)(time);
            }
        }
        Ok(())
    }
}
