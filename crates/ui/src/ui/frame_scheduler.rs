//! Decides when to send a frame to the terminal and how many bytes it may have.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use woodlands_output::painter::{Fidelity, Painter};
use woodlands_output::render::ImageLayer;
use woodlands_output::render::raster::Resolution;
use woodlands_party::profile::Picture;

use super::app::App;
use super::bandwidth::Bandwidth;
use super::graphics::{ImageSender, ResolutionTuner};
use super::input::ImageAnswer;

/// A moving picture with no new frame for this long has stopped, for example under a menu.
const AT_REST: Duration = Duration::from_millis(150);

pub struct FrameScheduler {
    frame: Buffer,
    painter: Painter,
    pub bandwidth: Bandwidth,
    pub images: ImageSender,
    image: ImageLayer,
    tuner: ResolutionTuner,
    /// The commands about images that are sent with no frame.
    commands: String,
    /// Whether the app has changed since `frame` was drawn.
    needs_redraw: bool,
    /// When to repaint a stopped picture more exactly, if no other frame comes first.
    rests_at: Option<Duration>,
}

impl FrameScheduler {
    pub fn new(size: (u16, u16), now: Duration) -> Self {
        let frame = blank_frame(size);
        let tuner = ResolutionTuner::new(frame.area.as_size(), None);
        Self {
            frame,
            painter: Painter::default(),
            bandwidth: Bandwidth::new(now),
            images: ImageSender::default(),
            image: ImageLayer::new(tuner.column()),
            tuner,
            commands: String::new(),
            needs_redraw: true,
            rests_at: None,
        }
    }

    /// Starts afresh, on a screen that may hold anything. `cell_width` is in the terminal's pixels.
    pub fn resize(&mut self, size: (u16, u16), cell_width: Option<u16>) {
        self.frame = blank_frame(size);
        self.tuner = ResolutionTuner::new(self.frame.area.as_size(), cell_width);
        self.needs_redraw = true;
        self.painter.invalidate();
        self.images.invalidate();
    }

    pub fn image_answered(&mut self, answer: ImageAnswer, now: Duration) {
        if let Some(time) = self.images.answered(answer, now) {
            self.tuner.loaded_in(time);
        }
        self.needs_redraw |= self.images.needs_resending();
    }

    /// Updates the app. Returns a frame's bytes if one is needed and the link has room, and whether to send the
    /// terminal a query after them.
    pub fn next_frame(&mut self, app: &mut App, now: Duration) -> Option<(&[u8], bool)> {
        app.set_has_images(self.images.is_available());
        self.needs_redraw |= app.update(now, self.frame.area);
        self.commands = self.images.take_commands(now);
        if !self.commands.is_empty() {
            return Some((self.commands.as_bytes(), false));
        }
        self.frame_due_at(now).filter(|&ready| ready <= now && app.is_running())?;
        if self.bandwidth.should_probe(now) {
            return Some((&[], true));
        }
        if std::mem::take(&mut self.needs_redraw) {
            self.draw(app, now);
        } else if self.rests_at.is_some_and(|time| time <= now) {
            self.painter.settle();
        }
        let fidelity = Fidelity::of_picture(app.picture(), self.bandwidth.budget());
        self.painter.paint(&self.frame, fidelity);
        self.painter.append(self.images.take_commands(now).as_bytes());
        self.rests_at = (matches!(fidelity, Fidelity::Within(_)) && self.painter.is_moving()).then_some(now + AT_REST);
        let bytes = self.painter.painted();
        Some((bytes, self.bandwidth.send(bytes.len(), now)))
    }

    fn draw(&mut self, app: &mut App, now: Duration) {
        let cells = self.frame.area.as_size();
        if app.picture() != Picture::Image {
            app.draw(&mut self.frame);
            self.images.show(None, cells, now);
            return;
        }
        let started = Instant::now();
        self.image.resolution = Resolution::image(self.tuner.column());
        app.draw_layers(&mut self.frame, Some(&mut self.image));
        if self.image.tile_columns.is_some_and(|columns| self.tuner.fit_tile(columns)) {
            return self.draw(app, now);
        }
        self.image.take_backgrounds(&mut self.frame);
        self.images.show(Some(&self.image), cells, now + started.elapsed());
        if self.image.tile_columns.is_some() {
            self.tuner.drawn_in(started.elapsed());
        }
        // If the file could not be written, blocks follow at once.
        self.needs_redraw |= !self.images.is_available();
    }

    /// When `next_frame` may have something to send.
    pub fn wake_at(&self, now: Duration) -> Option<Duration> {
        self.frame_due_at(now).into_iter().chain(self.images.wake_at()).min()
    }

    /// When the next frame may be sent, if one is needed.
    fn frame_due_at(&self, now: Duration) -> Option<Duration> {
        let wanted = if self.needs_redraw || self.painter.is_behind() { Some(Duration::ZERO) } else { self.rests_at };
        wanted.filter(|_| self.images.has_room()).map(|time| time.max(self.bandwidth.ready_at(now)))
    }
}

fn blank_frame((width, height): (u16, u16)) -> Buffer {
    // A terminal can claim any size, and no screen is as large as this.
    Buffer::empty(Rect::new(0, 0, width.min(1000), height.min(500)))
}
