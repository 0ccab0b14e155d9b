//! A ratatui buffer together with the theme. Drawing outside it is ignored, so no terminal size causes a panic.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use woodlands_core::level::KeyName;
use woodlands_party::profile::Bindings;

use super::image_layer::{ImageLayer, SEE_THROUGH};
use super::raster::{Bitmap, RasterRenderer, Resolution, Rgb};
use super::theme::{Colour, Palette, Theme};

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: Theme,
    pub palette: &'static Palette,
    pub keys: &'a Bindings,
    pub pixel_renderer: &'a mut RasterRenderer,
    /// Where bitmaps go in the image picture. Without it they become block cells.
    pub image: Option<&'a mut ImageLayer>,
}

impl<'a> Canvas<'a> {
    /// Starts a frame, filled with the background colour.
    pub fn new(
        buffer: &'a mut Buffer,
        theme: Theme,
        keys: &'a Bindings,
        pixel_renderer: &'a mut RasterRenderer,
    ) -> Self {
        let mut canvas = Self { buffer, theme, palette: theme.palette, keys, pixel_renderer, image: None };
        canvas.fill(canvas.area(), theme.palette.night);
        canvas
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    /// Makes this frame's bitmaps parts of one image.
    pub fn with_image(mut self, image: &'a mut ImageLayer) -> Self {
        image.begin(self.area().as_size());
        self.image = Some(image);
        self
    }

    /// The dots that a bitmap should have in each cell.
    pub fn resolution(&self) -> Resolution {
        self.image.as_ref().map_or(Resolution::BLOCKS, |image| image.resolution)
    }

    /// Shows a bitmap in an area of the canvas. Later text lies above it, and a later background covers it.
    pub fn show(&mut self, area: Rect, bitmap: &Bitmap) {
        if let Some(image) = &mut self.image {
            image.show(area, bitmap);
            self.blank(area, SEE_THROUGH);
        } else {
            bitmap.write_cells(self.buffer, area);
        }
    }

    /// Shows the bitmap that `pixel_renderer` has painted.
    pub fn show_rendered(&mut self, area: Rect) {
        let bitmap = std::mem::take(&mut self.pixel_renderer.bitmap);
        self.show(area, &bitmap);
        self.pixel_renderer.bitmap = bitmap;
    }

    /// Darkens the text and the picture in an area, `part` of the way to night.
    pub fn dim(&mut self, area: Rect, part: f32) {
        let area = area.intersection(self.area());
        let dimmed = |colour| {
            let Color::Rgb(red, green, blue) = colour else { return colour };
            let Rgb(red, green, blue) = Rgb(red, green, blue).towards(Rgb::NIGHT, part);
            Color::Rgb(red, green, blue)
        };
        for position in area.positions() {
            let cell = &mut self.buffer[position];
            cell.fg = dimmed(cell.fg);
            cell.bg = dimmed(cell.bg);
        }
        if let Some(image) = &mut self.image {
            image.dim(area, part);
        }
    }

    /// Blanks an area. Both colours are set, so that the terminal's own theme never shows.
    pub fn fill(&mut self, area: Rect, paper: Colour) {
        self.blank(area, self.theme.resolve(paper));
        if let Some(image) = &mut self.image {
            image.highlight.take_if(|row| row.intersects(area));
        }
    }

    /// Marks the selected row of a menu. Over an image it is a pale bar, and otherwise it is filled with `paper`.
    pub fn highlight_row(&mut self, row: Rect, paper: Colour) {
        match self.image.as_mut().filter(|image| !image.bytes().is_empty()) {
            Some(image) => image.highlight = Some(row.intersection(self.buffer.area)).filter(|row| !row.is_empty()),
            None => self.fill(row, paper),
        }
    }

    fn blank(&mut self, area: Rect, paper: Color) {
        let area = area.intersection(self.area());
        let ink = self.theme.resolve(self.palette.text);
        for y in (area.top()..area.bottom()).filter(|_| area.width > 0) {
            let start = self.buffer.index_of(area.x, y);
            for cell in &mut self.buffer.content[start..start + usize::from(area.width)] {
                // Assigning a constant is quicker than cloning a cell.
                *cell = Cell::EMPTY;
                cell.fg = ink;
                cell.bg = paper;
            }
        }
    }

    /// The cell at a place, if that is within `clip`.
    #[inline]
    pub fn cell(&mut self, clip: Rect, (x, y): (i32, i32)) -> Option<&mut Cell> {
        let position = (u16::try_from(x).ok()?, u16::try_from(y).ok()?).into();
        clip.contains(position).then(|| self.buffer.cell_mut(position))?
    }

    /// Writes text that is one column a character, over whatever background is there.
    /// Behind bold text, a background that is too pale is darkened.
    pub fn put(&mut self, clip: Rect, (x, y): (i32, i32), text: &str, style: Style) {
        for (glyph, x) in text.chars().zip(x..) {
            if let Some(cell) = self.cell(clip, (x, y)) {
                cell.modifier = style.add_modifier;
                cell.set_char(glyph).set_style(style);
                if style.bg.is_none() && style.add_modifier.contains(Modifier::BOLD) {
                    self.keep_legible(Position::new(x as u16, y as u16));
                }
            }
        }
    }

    fn keep_legible(&mut self, at: Position) {
        let cell = &mut self.buffer[at];
        let picture = self.image.as_ref().filter(|_| cell.bg == SEE_THROUGH).map(|image| image.colour_of(at));
        cell.bg = picture.unwrap_or(cell.bg);
        self.theme.keep_legible(cell);
        if picture == Some(cell.bg) {
            cell.bg = SEE_THROUGH;
        }
    }

    pub fn render(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area.intersection(self.area()), self.buffer);
    }

    /// Writes a line in row `row` of an area, if the area has one.
    pub fn line<'l>(&mut self, area: Rect, row: u16, line: impl Into<Line<'l>>) {
        if row < area.height {
            self.render(line.into(), Rect { y: area.y + row, height: 1, ..area });
        }
    }

    pub fn colour(&self, colour: Colour) -> Color {
        self.theme.resolve(colour)
    }

    pub fn span(&self, text: impl Into<String>, colour: Colour) -> Span<'static> {
        Span::styled(text.into(), self.theme.ink(colour))
    }

    pub fn bold(&self, text: impl Into<String>, colour: Colour) -> Span<'static> {
        Span::styled(text.into(), self.theme.bold(colour))
    }

    /// A text in which each `{name}` shows the keys bound to it. Other braces stay as they are.
    pub fn with_keys(&self, text: &str, style: Style) -> Line<'static> {
        let mut pieces = text.split('{');
        let mut line = Line::from(Span::styled(pieces.next().unwrap_or_default().to_owned(), style));
        for piece in pieces {
            match piece.split_once('}').and_then(|(name, rest)| Some((KeyName::of(name)?, rest))) {
                Some((name, rest)) => {
                    line.extend([
                        self.bold(self.keys.named(name), self.palette.key),
                        Span::styled(rest.to_owned(), style),
                    ]);
                }
                None => line.push_span(Span::styled(format!("{{{piece}"), style)),
            }
        }
        line
    }

    /// Keys with what they do, as many as fit in `width`.
    pub fn hints<K: AsRef<str>, W: AsRef<str>>(&self, hints: &[(K, W)], width: u16) -> Line<'static> {
        let mut line = Line::default();
        let mut room = usize::from(width);
        for (key, what) in hints {
            self.add_hint(&mut line, &mut room, key.as_ref(), what.as_ref());
        }
        line
    }

    fn add_hint(&self, line: &mut Line, room: &mut usize, key: &str, what: &str) {
        let gap = if line.spans.is_empty() { "" } else { "  " };
        let spans =
            [self.bold([gap, key].concat(), self.palette.key), self.span([" ", what].concat(), self.palette.quiet)];
        if let Some(left) = room.checked_sub(spans.iter().map(Span::width).sum()) {
            *room = left;
            line.extend(spans);
        }
    }

    /// Fills the bottom row with hints.
    pub fn footer<K: AsRef<str>, W: AsRef<str>>(&mut self, hints: &[(K, W)]) {
        let area = self.area();
        let row = Rect { y: area.bottom().saturating_sub(1), height: 1, ..area };
        self.fill(row, self.palette.panel);
        self.line(Rect { x: row.x + 1, ..row }, 0, self.hints(hints, area.width.saturating_sub(2)));
    }
}
