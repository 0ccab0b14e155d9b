//! The list of levels. Packs and single levels are on the left, and the levels of the selected pack on the right.

mod entries;

use entries::{Entry, EntryReader, PackLevel};
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::{Line, Text};
use woodlands_core::grid::Direction;
use woodlands_core::level::Origin;
use woodlands_core::parse::Report;
use woodlands_output::render::canvas::Canvas;
use woodlands_party::profile::{Control, Key};

use super::text_page::TextPage;
use super::{Destination, EditorScreen, Next, Reply, Screen};
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::{Menu, page, paragraphs};

const ENTRIES_WIDTH: u16 = 33;
/// The rows of the right pane above its list: a title, the progress and a gap.
const HEADER_ROWS: u16 = 3;
const BAR_WIDTH: usize = 20;

pub struct LevelList {
    entries: Menu<Entry>,
    /// The levels of the selected entry.
    levels: Menu<PackLevel>,
    /// Whether keys go to `levels`.
    is_in_pack: bool,
    /// Where the right pane was last drawn.
    right_pane: Rect,
    is_for_party: bool,
    takes_turns: bool,
}

impl LevelList {
    pub fn new(takes_turns: bool, context: &mut Context) -> Self {
        Self { takes_turns, ..Self::open(false, context) }
    }

    /// The list from which a party's host chooses.
    pub fn for_a_party(context: &mut Context) -> Self {
        Self::open(true, context)
    }

    fn open(is_for_party: bool, context: &mut Context) -> Self {
        let mut entries = Menu::new(EntryReader::rows(context, is_for_party));
        entries.select(|entry| !entry.is_done);
        let levels = Menu::new(Vec::new());
        let mut list =
            Self { entries, levels, is_in_pack: false, right_pane: Rect::ZERO, is_for_party, takes_turns: false };
        list.show_selected_entry();
        list
    }

    /// The level that Enter would play.
    pub fn selected_level(&self) -> Option<&Origin> {
        let in_pack = self.levels.selected().map(|level| &level.origin);
        in_pack.or_else(|| self.entries.selected()?.plays.as_ref())
    }

    fn level_to_edit(&self) -> Option<&Origin> {
        self.selected_level().filter(|origin| !self.is_for_party && !origin.is_generated())
    }

    fn has_levels(&self) -> bool {
        self.levels.first().is_some()
    }

    /// Fills the right pane, and selects the level that comes next.
    fn show_selected_entry(&mut self) {
        let Some(entry) = self.entries.selected() else { return };
        self.levels = Menu::new(entry.levels.clone());
        self.levels.select(|level| Some(&level.origin) == entry.plays.as_ref());
        self.is_in_pack &= self.has_levels();
    }

    /// Passes an input to the pane that has the keys. Returns whether it confirms the selection.
    fn pane_input(&mut self, input: UiEvent, context: &Context) -> bool {
        if self.is_in_pack {
            return self.levels.input(input, &context.keys).is_some();
        }
        let before = self.entries.selected_index();
        let is_confirmed = self.entries.input(input, &context.keys).is_some();
        if self.entries.selected_index() != before {
            self.show_selected_entry();
        }
        is_confirmed
    }

    fn follow_mouse(&mut self, at: Position) {
        self.is_in_pack = self.has_levels() && self.right_pane.contains(at);
    }

    fn draw_entry(&mut self, canvas: &mut Canvas, area: Rect) {
        let Some(entry) = self.entries.selected() else { return };
        let palette = canvas.palette;
        let mut title = Line::from(canvas.bold(&entry.title, palette.lantern));
        if !entry.author.is_empty() {
            title.push_span(canvas.span(format!(" by {}", entry.author), palette.quiet));
        }
        canvas.line(area, 0, title);
        let below = |rows: u16| Rect { y: area.y + rows, height: area.height.saturating_sub(rows), ..area };
        if entry.levels.is_empty() {
            let text: Text = entry.about.lines().map(|line| canvas.span(line, palette.text)).collect();
            return paragraphs(canvas, below(HEADER_ROWS - 1), text);
        }
        let count = entry.levels.len();
        let filled = (entry.escaped * BAR_WIDTH).div_ceil(count);
        let progress = vec![
            canvas.span("━".repeat(filled), palette.good),
            canvas.span("─".repeat(BAR_WIDTH - filled), palette.track),
            canvas.span(format!(" {} of {count} escaped", entry.escaped), palette.quiet),
        ];
        canvas.line(area, 1, progress);
        self.levels.draw_with_cursor(canvas, below(HEADER_ROWS), self.is_in_pack);
    }

    /// The text under both panes. An entry that is no pack has its own in the right pane.
    fn about(&self) -> Option<&str> {
        let level = self.levels.selected()?;
        Some(if self.is_in_pack { &level.about } else { &self.entries.selected()?.about })
    }
}

fn show(editor: Result<EditorScreen, Report>) -> Next {
    editor.map_or_else(|why| Next::push(TextPage::new("This level cannot be edited", &why.to_string())), Next::push)
}

impl Screen for LevelList {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        if let UiEvent::MouseMove(at) | UiEvent::Click(at) = input {
            self.follow_mouse(at);
        }
        match input.pressed().map(|key| (key, context.keys.control(key))) {
            Some((Key::Esc, _)) if !self.is_in_pack => return Next::BACK,
            Some((Key::Char('n'), _)) if !self.is_for_party => return show(EditorScreen::new_level(context)),
            Some((Key::Char('e'), _)) if let Some(origin) = self.level_to_edit() => {
                return show(EditorScreen::of_level(origin, context));
            }
            Some((Key::Esc | Key::Left, _) | (_, Some(Control::Walk(Direction::W)))) => self.is_in_pack = false,
            Some((Key::Right, _) | (_, Some(Control::Walk(Direction::E)))) => self.is_in_pack = self.has_levels(),
            _ => {}
        }
        let is_confirmed = self.pane_input(input, context);
        match self.selected_level().filter(|_| is_confirmed).cloned() {
            Some(origin) if self.is_for_party => {
                context.choose_game(context.next_game(origin, None));
                Next::BACK
            }
            Some(origin) => Next::Open(Destination::Level { origin, difficulty: None, takes_turns: self.takes_turns }),
            None => Next::Stay,
        }
    }

    fn resume(&mut self, _: Option<Reply>, context: &mut Context) -> Next {
        let was_next = self.entries.selected().and_then(|entry| entry.plays.clone());
        let was_selected = self.selected_level().cloned();
        self.entries.refill(EntryReader::rows(context, self.is_for_party));
        self.show_selected_entry();
        // The selection follows the player only if they have come further.
        if self.entries.selected().is_some_and(|entry| entry.plays == was_next) {
            self.levels.select(|level| Some(&level.origin) == was_selected.as_ref());
        }
        Next::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let [panes, about] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]).spacing(1).areas(page(canvas, "Levels"));
        let [left, right] =
            Layout::horizontal([Constraint::Length(ENTRIES_WIDTH), Constraint::Fill(1)]).spacing(3).areas(panes);
        self.right_pane = right;
        self.entries.draw_with_cursor(canvas, left, !self.is_in_pack);
        self.draw_entry(canvas, right);
        if let Some(text) = self.about() {
            paragraphs(canvas, about, canvas.span(text, canvas.palette.text));
        }
        let verb = if self.is_for_party { "choose" } else { "play" };
        let enter = if self.has_levels() && !self.is_in_pack {
            format!("{verb} level {}", self.levels.selected_index() + 1)
        } else {
            verb.to_owned()
        };
        let hints = [
            Some(("↑↓", "move")),
            self.has_levels().then_some(if self.is_in_pack { ("←", "packs") } else { ("→", "its levels") }),
            self.selected_level().map(|_| ("enter", enter.as_str())),
            self.level_to_edit().map(|_| ("e", "edit")),
            (!self.is_for_party).then_some(("n", "new")),
            Some(("esc", "back")),
        ];
        canvas.footer(&hints.into_iter().flatten().collect::<Vec<_>>());
    }
}
