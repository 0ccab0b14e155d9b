//! Decides when to send a frame to the terminal and how many bytes it may have.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::app::App;
use super::bandwidth::Bandwidth;
use super::painter::{Fidelity, Painter};

/// A moving picture with no new frame for this long has stopped, for example under a menu.
const AT_REST: Duration = Duration::from_millis(150);

pub struct FrameScheduler {
    frame: Buffer,
    painter: Painter,
    pub bandwidth: Bandwidth,
    /// Whether the app has changed since `frame` was drawn.
    needs_redraw: bool,
    /// When to repaint a stopped picture more exactly, if no other frame comes first.
    rests_at: Option<Duration>,
}

impl FrameScheduler {
    pub fn new(size: (u16, u16), now: Duration) -> Self {
        Self {
            frame: blank_frame(size),
            painter: Painter::default(),
            bandwidth: Bandwidth::new(now),
            needs_redraw: true,
            rests_at: None,
        }
    }

    /// Starts afresh, on a screen that may hold anything.
    pub fn resize(&mut self, size: (u16, u16)) {
        self.frame = blank_frame(size);
        self.needs_redraw = true;
        self.painter.invalidate();
    }

    /// Updates the app. Returns a frame's bytes if one is needed and the link has room, and whether to send the
    /// terminal a query after them.
    pub fn next_frame(&mut self, app: &mut App, now: Duration) -> Option<(&[u8], bool)> {
        self.needs_redraw |= app.update(now, self.frame.area);
        self.wake_at(now).filter(|&ready| ready <= now && app.is_running())?;
        if self.bandwidth.should_probe(now) {
            return Some((&[], true));
        }
        if std::mem::take(&mut self.needs_redraw) {
            app.draw(&mut self.frame);
        } else if self.rests_at.is_some_and(|time| time <= now) {
            self.painter.settle();
        }
        let fidelity = Fidelity::of_picture(app.picture(), self.bandwidth.budget());
        self.painter.paint(&self.frame, fidelity);
        self.rests_at = (fidelity != Fidelity::Exact && self.painter.is_moving()).then_some(now + AT_REST);
        let bytes = self.painter.painted();
        Some((bytes, self.bandwidth.send(bytes.len(), now)))
    }

    /// When the next frame may be sent, if one is needed.
    pub fn wake_at(&self, now: Duration) -> Option<Duration> {
        let wanted = if self.needs_redraw || self.painter.is_behind() { Some(Duration::ZERO) } else { self.rests_at };
        wanted.map(|time| time.max(self.bandwidth.ready_at(now)))
    }
}

fn blank_frame((width, height): (u16, u16)) -> Buffer {
    // A terminal can claim any size, and no screen is as large as this.
    Buffer::empty(Rect::new(0, 0, width.min(1000), height.min(500)))
}
