//! The help's creatures and things as cards, two to a row: a picture, and a name and some words beside it.

use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::menu_pictures::{Icon, IconPlace};
use woodlands_output::render::renderer_for;
use woodlands_output::render::theme::Colour;
use woodlands_output::render::wrapping::wrap;

const CARD_WIDTH: u16 = 38;
const ICON_SIZE: Size = Size::new(12, 5);
const WORDS_WIDTH: u16 = CARD_WIDTH - ICON_SIZE.width - 2;

pub struct Card<'a> {
    pub icon: Icon,
    pub name: &'a str,
    pub colour: Colour,
    pub words: &'a str,
}

/// Lines of text, with pictures among them.
#[derive(Default)]
pub struct Sheet {
    pub lines: Vec<Line<'static>>,
    /// Each with its column, and the index of its first line.
    icons: Vec<(Icon, u16, usize)>,
}

impl Sheet {
    pub fn of(lines: Vec<Line<'static>>) -> Self {
        Self { lines, icons: Vec::new() }
    }

    pub fn add_cards(&mut self, canvas: &Canvas, cards: Vec<Card>) {
        let mut top = 0;
        for (card, column) in cards.into_iter().zip([0, CARD_WIDTH].into_iter().cycle()) {
            if column == 0 {
                top = self.lines.len() + 1;
            }
            let words = wrap(&canvas.with_keys(card.words, canvas.theme.ink(canvas.palette.text)), WORDS_WIDTH);
            let end = top + (1 + words.len()).max(ICON_SIZE.height.into());
            self.lines.resize(self.lines.len().max(end), Line::default());
            let text = [canvas.bold(card.name, card.colour).into()].into_iter().chain(words);
            for (line, words) in self.lines[top..].iter_mut().zip(text) {
                let gap = usize::from(column + ICON_SIZE.width + 1).saturating_sub(line.width());
                line.push_span(Span::raw(" ".repeat(gap)));
                line.extend(words);
            }
            self.icons.push((card.icon, column, top));
        }
    }

    /// Draws it from the line `first` on.
    pub fn draw(self, canvas: &mut Canvas, area: Rect, first: usize) {
        for (line, row) in self.lines.into_iter().skip(first).zip(0..area.height) {
            canvas.line(area, row, line);
        }
        for (icon, column, line) in self.icons {
            let corner = (area.x + column, i32::from(area.y) + line as i32 - first as i32);
            let place = IconPlace { icon, corner, size: ICON_SIZE, paper: canvas.palette.night };
            renderer_for(canvas.theme).draw_icon(canvas, area, &place);
        }
    }
}
