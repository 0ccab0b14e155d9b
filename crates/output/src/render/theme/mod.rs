//! The theme: how colours and glyphs are shown on this terminal.

mod ascii;
mod capabilities;
mod colour;
mod palette;

pub use capabilities::{Depth, Display};
pub use colour::Colour;
pub use palette::Palette;
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier, Style};
use woodlands_party::profile::{Picture, Settings};

/// The least contrast that WCAG allows a graphic.
const MIN_CONTRAST: f32 = 3.0;
/// Marks a player's text until the frame is finished. The game never uses this attribute for anything else.
const VERBATIM: Modifier = Modifier::RAPID_BLINK;

#[derive(Clone, Copy, Debug)]
pub struct Theme {
    pub display: Display,
    pub palette: &'static Palette,
    pub flicker: bool,
    pub shows_ranges: bool,
    /// The picture in use, which names it for the player. To draw, ask its `Renderer`.
    pub picture: Picture,
}

impl Theme {
    pub fn new(display: Display, settings: &Settings) -> Self {
        let display = match display.force_ascii.or(settings.ascii) {
            Some(ascii) => Display { ascii, keeps_text: false, ..display },
            None => display,
        };
        let palette = if settings.colour_blind { &Palette::COLOUR_BLIND } else { &Palette::USUAL };
        // A setting made in one terminal is no promise that another has true colour.
        let setting = settings.picture.filter(|&picture| picture != Picture::Image);
        let picture = match display.picture.or(setting) {
            _ if display.ascii || display.depth == Depth::None => Picture::Glyphs,
            None | Some(Picture::Image) if display.has_images => Picture::Image,
            Some(Picture::Image) => Picture::Pixels,
            // Many terminals have true colour and do not say so, so asking for pixels is enough.
            Some(picture) => picture,
            None if display.depth == Depth::True => Picture::Pixels,
            None => Picture::Glyphs,
        };
        let depth = if picture == Picture::Glyphs { display.depth } else { Depth::True };
        Self {
            display: Display { depth, ..display },
            palette,
            flicker: settings.flicker,
            shows_ranges: settings.show_ranges,
            picture,
        }
    }

    /// The picture that the picture key switches to.
    pub fn next_picture(self) -> Picture {
        match self.picture {
            Picture::Glyphs if self.display.has_images => Picture::Image,
            Picture::Glyphs | Picture::Image => Picture::Pixels,
            Picture::Pixels => Picture::Glyphs,
        }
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

    /// The colour, or `index` at 256 colours, where the nearest match to a dim hue would be a grey.
    pub fn or_indexed(self, colour: Colour, index: u8) -> Colour {
        if self.display.depth == Depth::Indexed { Colour { rgb: Colour::of_index(index), ..colour } } else { colour }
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

    /// The style for a player's own text, whose letters must not be swapped as the game's glyphs are.
    pub fn verbatim(self, style: Style) -> Style {
        if self.display.ascii { style.add_modifier(VERBATIM) } else { style }
    }

    /// Whether a character of a player's text reaches the terminal as it is.
    pub fn can_show(self, character: char) -> bool {
        character.is_ascii() || !self.display.ascii || self.display.keeps_text
    }

    /// Darkens a cell's background if its glyph would be hard to read on it.
    pub fn keep_legible(self, cell: &mut Cell) {
        let rgb = |colour| match colour {
            Color::Rgb(red, green, blue) => Some([red, green, blue]),
            Color::Indexed(index) => Some(Colour::of_index(index)),
            _ => None,
        };
        let (Some(ink), Some(paper)) = (rgb(cell.fg), rgb(cell.bg)) else { return };
        for percent in [25, 50, 75, 100] {
            if rgb(cell.bg).is_none_or(|paper| colour::contrast(ink, paper) >= MIN_CONTRAST) {
                return;
            }
            cell.bg = self.resolve(Colour { rgb: paper, basic: Colour::BLACK }.towards(self.palette.night, percent));
        }
    }

    /// The last step of drawing a frame: swaps what the terminal cannot show.
    pub fn finish(self, buffer: &mut Buffer) {
        if !self.display.ascii {
            return;
        }
        for cell in &mut buffer.content {
            let is_verbatim = cell.modifier.contains(VERBATIM);
            cell.modifier.remove(VERBATIM);
            if cell.symbol().is_ascii() {
                continue;
            }
            let first = cell.symbol().chars().next().unwrap_or('?');
            let unknown = (!self.display.keeps_text).then_some('?');
            if let Some(replacement) = ascii::fallback(first).filter(|_| !is_verbatim).or(unknown) {
                cell.set_char(replacement);
            }
        }
    }
}
