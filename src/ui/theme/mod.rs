//! How colours and glyphs come out on this terminal.

mod ascii;
mod colour;
mod palette;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier, Style};

pub use colour::Colour;
pub use palette::Palette;

use crate::profile::Settings;

/// The least contrast that WCAG allows a graphic.
const LEGIBLE: f32 = 3.0;

/// How many colours a terminal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Depth {
    /// No colour
    #[value(alias = "never")]
    None,
    /// The terminal's own 16
    #[value(name = "16")]
    Basic,
    /// 256 colours
    #[value(name = "256")]
    Indexed,
    /// True colour
    #[value(name = "true", aliases = ["truecolor", "24bit", "always"])]
    True,
}

/// What a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Display {
    pub depth: Depth,
    pub ascii: bool,
}

impl Display {
    pub const BEST: Self = Self { depth: Depth::True, ascii: false };

    /// Works it out from the environment, whose variables `var` gives.
    pub fn detect(var: impl Fn(&str) -> Option<String>) -> Self {
        let var = |name| var(name).unwrap_or_default().to_lowercase();
        let term = var("TERM");
        let is_modern_windows = cfg!(windows) && term.is_empty();
        let depth = match var("COLORTERM").as_str() {
            _ if !var("NO_COLOR").is_empty() || matches!(term.as_str(), "dumb" | "vt100" | "vt220") => Depth::None,
            "truecolor" | "24bit" => Depth::True,
            _ if is_modern_windows
                || ["direct", "kitty", "alacritty", "ghostty", "wezterm", "foot"]
                    .iter()
                    .any(|name| term.contains(name)) =>
            {
                Depth::True
            }
            _ if term.contains("256") => Depth::Indexed,
            _ => Depth::Basic,
        };
        let locale =
            ["LC_ALL", "LC_CTYPE", "LANG"].map(var).into_iter().find(|value| !value.is_empty()).unwrap_or_default();
        let is_utf_8 = locale.replace('-', "").contains("utf8") || is_modern_windows && locale.is_empty();
        // Most line and block glyphs are two cells wide in these.
        let is_cjk = ["zh", "ja", "ko"].contains(&locale.split(['_', '.']).next().unwrap_or_default());
        Self { depth, ascii: !is_utf_8 || is_cjk }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Theme {
    pub display: Display,
    pub palette: &'static Palette,
    pub flicker: bool,
}

impl Theme {
    pub fn new(display: Display, settings: &Settings) -> Self {
        let palette = if settings.colour_blind { &Palette::COLOUR_BLIND } else { &Palette::USUAL };
        Self { display, palette, flicker: settings.flicker }
    }

    /// Whether backgrounds can show light. If not, glyphs have to.
    pub fn has_shades(self) -> bool {
        self.display.depth >= Depth::Indexed
    }

    #[inline]
    pub fn resolve(self, colour: Colour) -> Color {
        match self.display.depth {
            Depth::True => Color::Rgb(colour.rgb[0], colour.rgb[1], colour.rgb[2]),
            Depth::Indexed => Color::Indexed(colour.indexed()),
            Depth::Basic => Color::Indexed(colour.basic),
            Depth::None => Color::Reset,
        }
    }

    pub fn ink(self, colour: Colour) -> Style {
        Style::new().fg(self.resolve(colour))
    }

    pub fn bold(self, colour: Colour) -> Style {
        self.ink(colour).add_modifier(Modifier::BOLD)
    }

    /// Dark text on a block of colour, which stands out without colour too.
    pub fn banner(self, colour: Colour) -> Style {
        let style = self.bold(self.palette.night).bg(self.resolve(colour));
        if self.display.depth == Depth::None { style.add_modifier(Modifier::REVERSED) } else { style }
    }

    /// Darkens a cell's paper if its glyph would be hard to read on it.
    pub fn keep_legible(self, cell: &mut Cell) {
        let rgb = |colour| match colour {
            Color::Rgb(red, green, blue) => Some([red, green, blue]),
            Color::Indexed(index) => Some(Colour::of_index(index)),
            _ => None,
        };
        let (Some(ink), Some(paper)) = (rgb(cell.fg), rgb(cell.bg)) else { return };
        for percent in [25, 50, 75, 100] {
            if rgb(cell.bg).is_none_or(|paper| colour::contrast(ink, paper) >= LEGIBLE) {
                return;
            }
            cell.bg = self.resolve(Colour { rgb: paper, basic: Colour::BLACK }.towards(self.palette.night, percent));
        }
    }

    /// The last step of drawing a frame: swaps what the terminal cannot show.
    pub fn finish(self, buffer: &mut Buffer) {
        if self.display.ascii {
            for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
                cell.set_char(cell.symbol().chars().next().map_or('?', ascii::stand_in));
            }
        }
    }
}
