//! The options of an export, and rendering its frames.

use std::io;
use std::ops::{ControlFlow, Range};

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use woodlands_core::grid::Ticks;
use woodlands_game::client::Animator;
use woodlands_game::protocol::PlayerId;
use woodlands_party::profile::{Picture, Settings};
use woodlands_session::session::{Replay, Session, SessionError};

use super::format::Format;
use super::screenshot::{Pixel, Screenshot};
use crate::render::canvas::Canvas;
use crate::render::raster::RasterRenderer;
use crate::render::scene::CloseUp;
use crate::render::theme::{Display, Theme};
use crate::render::{GameFrame, ImageLayer, renderer_for};

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(transparent)]
    Reading(#[from] SessionError),
    #[error(transparent)]
    Writing(#[from] io::Error),
    #[error("a video needs the program `ffmpeg`, and it is not on the PATH; install it, or export a .gif")]
    NoFfmpeg,
    /// What kept ffmpeg from making a video.
    #[error("{0}")]
    Video(String),
    #[error("the export was cancelled")]
    Cancelled,
}

/// What to export.
#[derive(Clone, Copy)]
pub struct Export<'a> {
    pub session: &'a Session,
    /// The player whose view and sound are exported.
    pub player: PlayerId,
    pub format: Format,
    /// The ranges of ticks to join, in this order. Each is within the session, and is not empty.
    pub clips: &'a [Range<u32>],
    /// The screen's cells. The image picture adds columns or rows until it fills `pixels`.
    pub size: Size,
    /// The size of a format that has pixels: at least one across each cell, and two down. A video's is even.
    pub pixels: Size,
    pub picture: Picture,
    /// From 1 up to the tick rate.
    pub frames_per_second: u32,
    pub reveal: bool,
    /// Called with the number of ticks done, out of [`Self::length`]. It cancels the export by breaking.
    pub progress: &'a dyn Fn(u32) -> ControlFlow<()>,
}

impl Export<'_> {
    pub fn length(&self) -> Ticks {
        Ticks(self.clips.iter().map(|clip| clip.end - clip.start).sum())
    }

    /// The length, and then the close-up if the game ends in one.
    pub(super) fn running_time(&self) -> Result<Ticks, SessionError> {
        Ok(self.length() + self.last_close_up()?.map_or(Ticks(0), |_| CloseUp::LENGTH))
    }

    /// Only moving pictures have one, and only if they run to the end of the session.
    fn last_close_up(&self) -> Result<Option<CloseUp>, SessionError> {
        let moves = self.format.is_video() || matches!(self.format, Format::Cast | Format::Gif);
        let Some(clip) = self.clips.last().filter(|clip| moves && clip.end == self.session.ticks()) else {
            return Ok(None);
        };
        let mut replay = self.replay()?;
        replay.seek(clip.end - 1)?;
        Ok(CloseUp::of_ending(&replay.view()))
    }

    pub(super) fn replay(&self) -> Result<Replay, SessionError> {
        Replay::new(self.session.clone(), self.player)
    }

    pub(super) fn report(&self, done: u32) -> Result<(), ExportError> {
        (self.progress)(done).continue_value().ok_or(ExportError::Cancelled)
    }

    /// Passes each frame's cells, with its time, to `show`.
    pub(super) fn render_cells(
        &self,
        mut show: impl FnMut(Ticks, &Buffer) -> io::Result<()>,
    ) -> Result<(), ExportError> {
        self.render(self.size, None, &mut |time, frame, _| show(time, frame))
    }

    /// Passes each frame's pixels, with its time, to `show`.
    pub(super) fn render_pixels(
        &self,
        mut show: impl FnMut(Ticks, &[Pixel]) -> io::Result<()>,
    ) -> Result<(), ExportError> {
        let divided = |by: Size| Size::new(self.pixels.width / by.width, self.pixels.height / by.height);
        let mut cell = divided(self.size);
        let mut cells = self.size;
        let mut image = None;
        if self.picture == Picture::Image {
            let column = cell.width.min(cell.height / 2);
            cell = Size::new(column, 2 * column);
            cells = divided(cell);
            image = Some(ImageLayer::new(column.into()));
        }
        let mut screenshot = Screenshot::new(self.pixels, cell);
        self.render(cells, image, &mut |time, frame, image| show(time, screenshot.take(frame, image)))
    }

    /// The first tick always gets a frame. So does the last, unless frames must come at a steady rate.
    fn render(&self, cells: Size, mut image: Option<ImageLayer>, show: &mut ShowFrame) -> Result<(), ExportError> {
        // Default settings, so that a session exports the same for every user.
        let settings = Settings { picture: Some(self.picture), ..Settings::default() };
        let theme = Theme::new(Display { has_images: image.is_some(), ..Display::BEST }, &settings);
        let keys = settings.bindings();
        let screen = Rect::from((Position::ORIGIN, cells));
        let mut replay = self.replay()?;
        let mut animator = Animator::default();
        let mut frame = Buffer::empty(screen);
        let mut renderer = RasterRenderer::default();
        animator.reveal = self.reveal;
        let ticks = self.clips.iter().flat_map(|clip| clip.clone().map(|tick| (tick, tick == clip.start)));
        let last_close_up = self.last_close_up()?;
        let length = self.length().0;
        let end = length + last_close_up.map_or(0, |_| CloseUp::LENGTH.0);
        for (time, next) in (0..end).zip(ticks.map(Some).chain(std::iter::repeat(None))) {
            if let Some((tick, begins_clip)) = next {
                replay.seek(tick)?;
                if begins_clip {
                    animator.settle(replay.client());
                }
                animator.follow(replay.client());
                animator.frame(replay.client(), Ticks::ONE.duration());
            }
            let is_due = time % Ticks::PER_SECOND * self.frames_per_second % Ticks::PER_SECOND < self.frames_per_second;
            let is_held = time + 1 == end && !self.format.is_video();
            if is_due || is_held {
                let mut canvas = Canvas::new(&mut frame, theme, &keys, &mut renderer);
                if let Some(image) = &mut image {
                    canvas = canvas.with_image(image);
                }
                let view = replay.view();
                let close_up = match next {
                    Some(_) => CloseUp::of_setback(&view).map(|(death, at)| (death, view.now() - at)),
                    None => last_close_up.filter(|_| !is_held).map(|close_up| (close_up, Ticks(time - length))),
                };
                match close_up.filter(|&(_, age)| age < CloseUp::LENGTH) {
                    Some((close_up, age)) => {
                        renderer_for(theme).draw_close_up(&mut canvas, screen, close_up, age.duration().as_secs_f32());
                    }
                    None => GameFrame::new(replay.client(), &animator).draw(&mut canvas, screen),
                }
                show(Ticks(time), &frame, image.as_ref())?;
                self.report(time.min(length - 1))?;
            }
        }
        Ok(())
    }
}

type ShowFrame<'a> = dyn FnMut(Ticks, &Buffer, Option<&ImageLayer>) -> io::Result<()> + 'a;
