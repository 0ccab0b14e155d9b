//! Sends the app's frames to a terminal, as often and as finely as the line to it allows.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::app::App;
use super::pacing::Pacing;
use super::painter::{Fidelity, Painter};

/// A picture that was on the move and has had no frame for this long has stopped, as under a menu.
const AT_REST: Duration = Duration::from_millis(150);

pub struct Projector {
    frame: Buffer,
    painter: Painter,
    pub pacing: Pacing,
    /// Whether the app has changed since `frame` was drawn.
    is_stale: bool,
    /// When the picture is to be mended, if no other frame comes first.
    rests_at: Option<Duration>,
}

impl Projector {
    pub fn new(size: (u16, u16), now: Duration) -> Self {
        Self {
            frame: blank_frame(size),
            painter: Painter::default(),
            pacing: Pacing::new(now),
            is_stale: true,
            rests_at: None,
        }
    }

    /// Starts afresh, on a screen that may hold anything.
    pub fn resize(&mut self, size: (u16, u16)) {
        (self.frame, self.is_stale) = (blank_frame(size), true);
        self.painter.forget();
    }

    /// Lets the app's time pass, and gives the bytes of a frame if one is wanted and the line has room.
    /// With them comes whether to ask the terminal a question after them.
    pub fn project(&mut self, app: &mut App, now: Duration) -> Option<(&[u8], bool)> {
        self.is_stale |= app.update(now, self.frame.area);
        self.wake_at(now).filter(|&ready| ready <= now && app.is_running())?;
        if self.pacing.sound_out(now) {
            return Some((&[], true));
        }
        if std::mem::take(&mut self.is_stale) {
            app.draw(&mut self.frame);
        } else if self.rests_at.is_some_and(|time| time <= now) {
            self.painter.come_to_rest();
        }
        self.painter.paint(&self.frame, Fidelity::of_picture(app.has_pixels(), self.pacing.budget()));
        self.rests_at = (app.has_pixels() && self.painter.is_moving()).then_some(now + AT_REST);
        let bytes = self.painter.painted();
        Some((bytes, self.pacing.send(bytes.len(), now)))
    }

    /// When a frame that is owed may be sent.
    pub fn wake_at(&self, now: Duration) -> Option<Duration> {
        let wanted = if self.is_stale || self.painter.is_behind() { Some(Duration::ZERO) } else { self.rests_at };
        wanted.map(|time| time.max(self.pacing.ready_at(now)))
    }
}

fn blank_frame((width, height): (u16, u16)) -> Buffer {
    // A terminal can claim any size, and no screen is as large as this.
    Buffer::empty(Rect::new(0, 0, width.min(1000), height.min(500)))
}
