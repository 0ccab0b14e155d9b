//! The kinds of file that a session can become, and what suits each.

use ratatui::layout::Size;
use woodlands_core::grid::Ticks;
use woodlands_party::profile::Picture;

use super::font;

/// Low, because a GIF stores a whole picture each time the map scrolls.
const GIF_FRAMES_A_SECOND: u32 = 10;
const HIGH_DEFINITION: Size = Size::new(1280, 720);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Cast,
    Gif,
    Jsonl,
    Mp4,
    Png,
    /// The level file.
    Ron,
    Wav,
    Webm,
}

impl Format {
    pub fn is_video(self) -> bool {
        matches!(self, Self::Mp4 | Self::Webm)
    }

    pub fn has_pixels(self) -> bool {
        self.is_video() || matches!(self, Self::Gif | Self::Png)
    }

    pub fn usual_picture(self) -> Picture {
        if self.has_pixels() { Picture::Image } else { Picture::Pixels }
    }

    /// For a screen of this many cells.
    pub fn usual_pixels(self, cells: Size) -> Size {
        match self {
            Self::Gif => Size::new(cells.width * font::WIDTH as u16, cells.height * font::HEIGHT as u16),
            _ => HIGH_DEFINITION,
        }
    }

    pub fn usual_frames_per_second(self) -> u32 {
        if self == Self::Gif { GIF_FRAMES_A_SECOND } else { Ticks::PER_SECOND }
    }
}
