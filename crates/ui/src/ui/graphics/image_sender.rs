//! Sends each frame's image to the terminal, no faster than the terminal answers for them.

use std::time::Duration;

use ratatui::layout::{Rect, Size};
use tempfile::TempPath;
use woodlands_output::render::ImageLayer;

use super::commands::{self, FENCE, FRAME_IDS, QUERY_ID};
use super::frame_file;
use crate::ui::input::ImageAnswer;

/// With two, the frame for a key need not wait for the one before it.
const MAX_UNANSWERED: usize = 2;
/// After this long the terminal is asked whether it is behind, or will never answer.
const OVERDUE: Duration = Duration::from_millis(500);
/// This many failures in a row end the image picture.
const MAX_FAILURES: u32 = 3;

/// A file that the terminal has been told to read.
struct Unanswered {
    id: u32,
    sent_at: Duration,
    /// Whether a fence has followed it.
    is_fenced: bool,
    _file: TempPath,
}

#[derive(Default)]
pub struct ImageSender {
    is_available: bool,
    /// Oldest first.
    unanswered: Vec<Unanswered>,
    /// The size and checksum of the image that the terminal is known to have.
    shown: Option<((usize, usize), u32)>,
    /// The row that was last highlighted.
    highlight: Option<Rect>,
    /// Whether the terminal may be showing an image.
    is_placed: bool,
    /// The index of the id that was last used.
    turn: usize,
    failures: u32,
    /// The commands that have not been taken yet.
    commands: String,
}

impl ImageSender {
    /// Asks whether the terminal can show our files. Nothing waits for the answer.
    pub fn ask(&mut self, now: Duration) {
        let Ok(file) = frame_file::write(&[0; 3]) else { return };
        self.commands += &commands::query(&file);
        self.commands += FENCE;
        self.unanswered.push(Unanswered { id: QUERY_ID, sent_at: now, is_fenced: true, _file: file });
    }

    pub fn is_available(&self) -> bool {
        self.is_available
    }

    /// Whether the terminal has kept up well enough to be sent another frame.
    pub fn has_room(&self) -> bool {
        let is_behind = self.unanswered.len() >= MAX_UNANSWERED || self.unanswered.iter().any(|it| it.is_fenced);
        !(self.is_available && is_behind)
    }

    /// Makes the terminal show this layer over a screen of `cells`, or no image.
    pub fn show(&mut self, layer: Option<&ImageLayer>, cells: Size, now: Duration) {
        let Some(layer) = layer.filter(|layer| !layer.bytes().is_empty()) else {
            self.shown = None;
            self.highlight = None;
            if std::mem::take(&mut self.is_placed) {
                self.commands += &commands::delete_images();
            }
            return;
        };
        let was = std::mem::replace(&mut self.highlight, layer.highlight);
        if was != self.highlight || self.shown.is_none() && was.is_some() {
            self.commands += &commands::highlight(self.highlight);
        }
        let image = (layer.size(), crc32fast::hash(layer.bytes()));
        if self.shown.replace(image) == Some(image) {
            return;
        }
        let Ok(file) = frame_file::write(layer.bytes()) else {
            self.is_available = false;
            return;
        };
        let old_id = FRAME_IDS[self.turn];
        self.turn ^= 1;
        let id = FRAME_IDS[self.turn];
        self.commands += &commands::place(id, &file, layer.size(), cells);
        self.commands += &commands::delete(old_id);
        self.is_placed = true;
        self.unanswered.push(Unanswered { id, sent_at: now, is_fenced: false, _file: file });
    }

    /// Has the next image sent even if it is the same, since the screen may hold anything.
    pub fn invalidate(&mut self) {
        self.shown = None;
    }

    /// Whether the terminal may lack the image that it was last sent.
    pub fn needs_resending(&self) -> bool {
        self.is_placed && self.shown.is_none()
    }

    /// Deletes the files, for a game that is about to be stopped.
    pub fn abandon(&mut self) {
        self.unanswered.clear();
        self.commands.clear();
        self.invalidate();
    }

    /// Takes in an answer. If it was for a frame that now shows, returns how long that took.
    pub fn answered(&mut self, answer: ImageAnswer, now: Duration) -> Option<Duration> {
        let (id, is_loaded) = match answer {
            ImageAnswer::Loaded(id) => (id, true),
            ImageAnswer::Failed(id) => (id, false),
            ImageAnswer::Fence => {
                while let Some(lost) = self.unanswered.iter().position(|it| it.is_fenced) {
                    self.invalidate();
                    self.settle(lost, false, now);
                }
                return None;
            }
        };
        if !is_loaded {
            self.invalidate();
        }
        let index = self.unanswered.iter().position(|it| it.id == id)?;
        self.settle(index, is_loaded, now)
    }

    fn settle(&mut self, index: usize, is_loaded: bool, now: Duration) -> Option<Duration> {
        let Unanswered { id, sent_at, .. } = self.unanswered.remove(index);
        if id == QUERY_ID {
            self.is_available = is_loaded;
            // A game that was killed may have left an image, as well as files.
            self.is_placed = is_loaded;
            frame_file::delete_abandoned();
            return None;
        }
        if is_loaded {
            self.failures = 0;
        } else {
            self.failures += 1;
            self.is_available &= self.failures < MAX_FAILURES;
        }
        is_loaded.then(|| now.saturating_sub(sent_at))
    }

    /// When `take_commands` will have a fence to send, unless an answer comes first.
    pub fn wake_at(&self) -> Option<Duration> {
        self.unanswered.first().filter(|oldest| !oldest.is_fenced).map(|oldest| oldest.sent_at + OVERDUE)
    }

    /// What must be written to the terminal.
    pub fn take_commands(&mut self, now: Duration) -> String {
        if self.wake_at().is_some_and(|time| time <= now) {
            self.unanswered.iter_mut().for_each(|it| it.is_fenced = true);
            self.commands += FENCE;
        }
        std::mem::take(&mut self.commands)
    }
}
