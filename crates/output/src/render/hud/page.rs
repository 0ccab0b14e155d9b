//! A page of an author's words in a frame: an intro, a note, a question, a death or an outro.

use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType};
use unicode_width::UnicodeWidthStr;
use woodlands_core::common::EnemyKind;
use woodlands_core::grid::{Ratio, Ticks};
use woodlands_core::level::Prop;
use woodlands_core::parse::printable;
use woodlands_game::client::{View, reading_time};
use woodlands_game::protocol::{LogEntry, Question};
use woodlands_party::profile::Book;

use super::log::death;
use crate::render::canvas::Canvas;
use crate::render::scene::seconds_until;
use crate::render::theme::{Colour, Palette};
use crate::render::wrapping::wrap;

/// More answers than this would have no digit.
const MAX_ANSWERS: usize = 9;
/// The rows that a question keeps, however long its answers are.
const MIN_TEXT_ROWS: usize = 4;
/// The columns for the pointer and the key before an answer.
const KEY_WIDTH: u16 = 5;
/// The columns that a row of the smallest screen is sure to hold after wrapping.
const SHORT_ROW: usize = 68;
/// The longest that a replay shows one page.
const MAX_REPLAYED: Ticks = Ticks::seconds(30);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageKind {
    Story,
    Note,
    Question,
    Death,
}

#[derive(Clone, Debug)]
pub struct Page {
    pub kind: PageKind,
    pub title: String,
    /// Its line breaks are kept, and `{name}` stands for keys.
    text: String,
    /// Each with the key that gives it.
    pub answers: Vec<(String, String)>,
    pub selected: Option<usize>,
    pub scroll: Scroll,
    /// Keys and what they do, for the bottom of the frame.
    pub hints: Vec<(String, String)>,
}

/// How far a page's text is scrolled.
#[derive(Clone, Copy, Debug)]
pub enum Scroll {
    Rows(usize),
    Share(Ratio),
}

/// Where a page was drawn.
#[derive(Clone, Debug, Default)]
pub struct PageLayout {
    /// How many rows of its text are above the frame, in it, and below it.
    pub above: usize,
    pub shown: usize,
    pub below: usize,
    pub answers: Vec<Rect>,
}

impl Page {
    fn new(kind: PageKind, title: &str, text: &str) -> Self {
        Self {
            kind,
            title: printable(title),
            text: text.trim().to_owned(),
            answers: Vec::new(),
            selected: None,
            scroll: Scroll::Rows(0),
            hints: Vec::new(),
        }
    }

    pub fn intro(view: &View) -> Option<Self> {
        Self::story(view, view.intro())
    }

    pub fn outro(view: &View) -> Option<Self> {
        Self::story(view, view.story().outro.as_ref()?)
    }

    fn story(view: &View, text: &str) -> Option<Self> {
        (!text.trim().is_empty()).then(|| Self::new(PageKind::Story, view.hud().level_name(), text))
    }

    /// A game does not know which page of the book a reader was shown, so this gives none of them away.
    pub fn note(text: &str) -> Self {
        if text == Prop::BOOK_PAGE {
            return Self::new(
                PageKind::Note,
                "A page",
                "A page of the lamplighter's book. Each reader finds their own.",
            );
        }
        Self::new(PageKind::Note, "A note", text)
    }

    /// A page of the lamplighter's book, or else a blank one.
    pub fn of_book(index: Option<usize>) -> Self {
        let book = Book::get();
        match index.and_then(|index| Some((index + 1, book.pages.get(index)?))) {
            Some((number, page)) => Self::new(PageKind::Note, &format!("Page {number}: {}", page.title), &page.text()),
            None => Self::new(PageKind::Note, "A page", &book.blank),
        }
    }

    pub fn question(question: &Question) -> Self {
        let answers = question.answers.iter().take(MAX_ANSWERS).zip(1..);
        let answers = answers.map(|(answer, number): (_, u8)| (number.to_string(), answer.clone())).collect();
        Self { answers, ..Self::new(PageKind::Question, "Choose", &question.text) }
    }

    pub fn death(killer: Option<EnemyKind>) -> Self {
        let (how, counter) = death(killer);
        let text = format!("{how}\n\n{counter}\n\nYou wake, a little way back.");
        Self::new(PageKind::Death, "You died", &text)
    }

    /// The page that a replay shows now. It scrolls by itself.
    pub fn replayed(view: &View) -> Option<Self> {
        if view.me().ending.is_some() {
            return Self::outro(view);
        }
        if let Some(question) = &view.story().question {
            return Some(Self { hints: Self::countdown(view).into_iter().collect(), ..Self::question(question) });
        }
        let (page, since) = match &view.journal().page {
            Some((LogEntry::Note(text), at)) => (Self::note(text), *at),
            Some((LogEntry::WentBack(killer), at)) => (Self::death(*killer), *at),
            Some((LogEntry::Answer { question, answer, .. }, at)) => {
                let answers = vec![(String::new(), answer.clone())];
                (Self { answers, selected: Some(0), ..Self::new(PageKind::Question, "Chosen", question) }, *at)
            }
            _ => (Self::intro(view)?, Ticks(0)),
        };
        let lasts = page.reading_time().min(MAX_REPLAYED);
        // It rests at the top for the first quarter of its time, and at the bottom for the last.
        let share = Ratio::of(2 * i64::from((view.now() - since).0) - i64::from(lasts.0 / 2), lasts.0.into());
        (view.now() < since + lasts).then(|| Self { scroll: Scroll::Share(share.clamped()), ..page })
    }

    /// The time left for the open question, as a hint.
    pub fn countdown(view: &View) -> Option<(String, String)> {
        let until = view.story().question.as_ref()?.until?;
        Some((format!("{} s", seconds_until(until, view)), "then the last answer".to_owned()))
    }

    pub fn reading_time(&self) -> Ticks {
        reading_time(&self.text)
    }

    /// Whether it takes no more than a few rows of the smallest screen.
    pub fn is_short(&self) -> bool {
        self.text.lines().map(|line| line.width() / SHORT_ROW + 1).sum::<usize>() <= 3
    }

    /// The text in rows.
    pub fn rows(&self, canvas: &Canvas, width: u16) -> Vec<Line<'static>> {
        let ink = if self.kind == PageKind::Note { canvas.palette.key } else { canvas.palette.text };
        let style = canvas.theme.ink(ink.or_basic(Colour::WHITE));
        self.text.lines().flat_map(|line| wrap(&canvas.with_keys(&printable(line), style), width)).collect()
    }

    /// Draws it as wide as `room`, and no higher than it needs.
    pub fn draw(&self, canvas: &mut Canvas, room: Rect) -> PageLayout {
        let margin = Margin::new(if room.width < 48 { 2 } else { 4 }, 2);
        let most = room.inner(margin);
        let rows = self.rows(canvas, most.width);
        let answers = self.answer_rows(canvas, most, rows.len());
        let answers_height = answers.iter().map(Vec::len).sum::<usize>() + usize::from(!answers.is_empty());
        let shown = rows.len().min(usize::from(most.height).saturating_sub(answers_height));
        let hidden = rows.len() - shown;
        let above = match self.scroll {
            Scroll::Rows(rows) => rows.min(hidden),
            Scroll::Share(share) => (share.to_f64() * hidden as f64).round() as usize,
        };
        let frame = room.centered_vertically(Constraint::Length((shown + answers_height) as u16 + 2 * margin.vertical));
        // A question leaves the middle of the map, and so whoever asks it, in view.
        let frame = if self.kind == PageKind::Question { Rect { y: room.y, ..frame } } else { frame };
        let inside = frame.inner(margin);
        self.draw_frame(canvas, frame, above > 0, above < hidden);
        for (row, y) in rows.into_iter().skip(above).take(shown).zip(0..) {
            canvas.line(inside, y, row);
        }
        let mut layout = PageLayout { above, shown, below: hidden - above, answers: Vec::new() };
        let mut y = inside.y + shown as u16 + 1;
        for rows in answers {
            let area = Rect { y, height: rows.len() as u16, ..inside }.intersection(inside);
            y += rows.len() as u16;
            for (row, y) in rows.into_iter().zip(0..) {
                canvas.line(area, y, row);
            }
            layout.answers.push(area);
        }
        layout
    }

    /// Every answer shows, so one that is too long for its share of `room` is cut short.
    fn answer_rows(&self, canvas: &Canvas, room: Rect, text_rows: usize) -> Vec<Vec<Line<'static>>> {
        let palette = canvas.palette;
        let spare = usize::from(room.height).saturating_sub(text_rows.min(MIN_TEXT_ROWS) + 1);
        let most_rows = (spare / self.answers.len().max(1)).max(1);
        let rows_of = |(index, (key, answer)): (usize, &(String, String))| {
            let is_selected = self.selected == Some(index);
            let style = if is_selected { canvas.theme.bold(palette.lantern) } else { canvas.theme.ink(palette.text) };
            let mut rows = wrap(&canvas.with_keys(&printable(answer), style), room.width.saturating_sub(KEY_WIDTH + 1));
            if rows.len() > most_rows {
                rows.truncate(most_rows);
                rows[most_rows - 1].push_span(canvas.span("…", palette.quiet));
            }
            let mut label = format!("{} {key}", if is_selected { "›" } else { " " });
            for row in &mut rows {
                let margin = format!("{:1$}", std::mem::take(&mut label), usize::from(KEY_WIDTH));
                row.spans.insert(0, canvas.bold(margin, palette.key));
            }
            rows
        };
        self.answers.iter().enumerate().map(rows_of).collect()
    }

    fn draw_frame(&self, canvas: &mut Canvas, area: Rect, has_more_above: bool, has_more_below: bool) {
        let colour = self.kind.colour(canvas.palette);
        let tint = if self.kind == PageKind::Note { 12 } else { 0 };
        let paper = canvas.theme.or_indexed(canvas.palette.panel.towards(colour, tint).or_basic(Colour::BLACK), 234);
        let mut block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(canvas.theme.ink(colour.towards(paper, 45)))
            .title(Line::from(canvas.bold(format!(" {} ", self.title), colour)).centered());
        if !self.hints.is_empty() {
            let mut hints = canvas.hints(&self.hints, area.width.saturating_sub(4));
            hints.spans.insert(0, " ".into());
            hints.push_span(" ");
            block = block.title_bottom(hints.centered());
        }
        canvas.fill(area, paper);
        canvas.render(block, area);
        for (has_more, mark, row) in [(has_more_above, "▲", 1), (has_more_below, "▼", area.height.saturating_sub(2))]
        {
            if has_more {
                canvas.line(area, row, Line::from(canvas.bold(mark, colour)).centered());
            }
        }
    }
}

impl PageKind {
    fn colour(self, palette: &Palette) -> Colour {
        match self {
            Self::Story => palette.lantern,
            Self::Note => palette.bark,
            Self::Question => palette.friend,
            Self::Death => palette.danger,
        }
    }
}
