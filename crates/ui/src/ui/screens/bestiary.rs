//! The bestiary screen. A creature's page shows more as it is met, survived and outwitted.

mod lesson_row;

use lesson_row::Lessons;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::text::Line;
use woodlands_core::common::EnemyKind;
use woodlands_core::parse::counted;
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::menu_pictures::{Icon, IconPlace};
use woodlands_output::render::renderer_for;
use woodlands_party::profile::{CreatureRecord, Familiarity, Hints, Key, KnownCreatures, Progress};

use super::{Destination, Next, Reply, Screen};
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::{Menu, Row, page, paragraphs, step_of};

const UNKNOWN: &str = KnownCreatures::UNKNOWN;
const PORTRAIT_SIZE: Size = Size::new(20, 7);
const FACE_SIZE: Size = Size::new(2, 1);
/// The rows of a page that are not beside its portrait.
const TEXT_ROWS: u16 = 14;
/// A drawing gets a larger portrait, if the screen is high enough.
const MOST_PORTRAIT_ROWS: u16 = 18;

pub struct BestiaryScreen {
    /// What is known of each row's kind, if it has been met.
    menu: Menu<Option<CreatureRecord>>,
    count: String,
    progress: Progress,
    /// Those of the selected kind.
    lessons: Lessons,
}

impl BestiaryScreen {
    pub fn new(context: &mut Context) -> Self {
        let progress = context.progress();
        Self::of(EnemyKind::in_bestiary().map(|kind| progress.bestiary.of(kind)).collect(), progress)
    }

    pub fn of(kinds: Vec<Option<CreatureRecord>>, progress: Progress) -> Self {
        let count = format!("  {} of {} met", kinds.iter().flatten().count(), kinds.len());
        let mut menu = Menu::new(kinds.into_iter().map(|known| row(known, true)).collect());
        menu.select(Option::is_some);
        let mut screen = Self { menu, count, progress, lessons: Lessons::default() };
        screen.find_lessons();
        screen
    }

    fn selected(&self) -> Option<CreatureRecord> {
        *self.menu.selected()?
    }

    /// The glyph picture puts a glyph before each name, and the image a face. Blocks are too coarse for a face.
    fn draw_list(&mut self, canvas: &mut Canvas, area: Rect) {
        let renderer = renderer_for(canvas.theme);
        let rows = self.menu.values().map(|&known| row(known, !renderer.features().draws_icons)).collect();
        self.menu.refill(rows);
        self.menu.draw(canvas, area);
        if canvas.image.is_none() {
            return;
        }
        for (known, y) in self.menu.shown().filter_map(|(known, y)| Some(((*known)?, y))) {
            let icon = Icon::Face(known.kind);
            let place =
                IconPlace { icon, corner: (area.x + 1, y.into()), size: FACE_SIZE, paper: canvas.palette.night };
            renderer.draw_icon(canvas, area, &place);
        }
    }

    fn find_lessons(&mut self) {
        self.lessons = self.selected().map(|known| Lessons::of(known.kind, &self.progress)).unwrap_or_default();
    }
}

fn row(known: Option<CreatureRecord>, has_glyph: bool) -> Row<Option<CreatureRecord>> {
    let Some(record) = known else { return Row::new(known, format!("  {UNKNOWN}")) };
    let page = record.kind.page();
    let glyph = if has_glyph { page.glyph.as_str() } else { " " };
    Row::new(known, format!("{glyph} {}", page.name)).detail(["•··", "••·", "•••"][record.familiarity() as usize])
}

/// The text beside the portrait: the name, and once it is understood a description.
fn caption(canvas: &Canvas, known: CreatureRecord, met: &KnownCreatures) -> Vec<Line<'static>> {
    let page = known.kind.page();
    let palette = canvas.palette;
    let (description, colour) = match known.familiarity() {
        Familiarity::Glimpsed => {
            ("You have only glimpsed it. Get away from one, and you will know it better.", palette.quiet)
        }
        _ => (page.lore.as_str(), palette.text),
    };
    let name = canvas.bold(&page.name, palette.ink(page.ink));
    vec![name.into(), Line::default(), canvas.with_keys(&met.veil(description), canvas.theme.ink(colour))]
}

fn encounter_counts(CreatureRecord { survived, outwitted, deaths, .. }: CreatureRecord) -> String {
    let facts = [
        (survived, format!("survived {survived}")),
        (outwitted, format!("outwitted {outwitted}")),
        (deaths, counted(deaths as usize, "death")),
    ];
    facts.into_iter().filter(|&(count, _)| count > 0).map(|(_, fact)| fact).collect::<Vec<_>>().join(", ")
}

fn sections(canvas: &Canvas, known: CreatureRecord, met: &KnownCreatures, hints: Hints) -> Vec<Line<'static>> {
    let page = known.kind.page();
    let palette = canvas.palette;
    let to_go = CreatureRecord::TO_MASTER.saturating_sub(known.outwitted);
    let teacher = if hints == Hints::Never { "kills" } else { "hurts" };
    let sections = [
        ("Its tell", &page.tell, true, String::new()),
        ("What to do", &page.counter, hints.records_counter(known), format!("You will learn when it {teacher} you.")),
        ("A trick", &page.trick, to_go == 0, format!("Outwit {to_go} more: come near, and get away for nothing.")),
    ];
    let section = |(name, text, is_shown, how): (&str, &String, bool, String)| -> Line<'static> {
        let (text, colour) = if is_shown { (met.veil(text), palette.text) } else { (how, palette.quiet) };
        let name = canvas.bold(format!("{name}  "), if is_shown { palette.bark } else { palette.quiet });
        [name].into_iter().chain(canvas.with_keys(&text, canvas.theme.ink(colour))).collect()
    };
    let written = sections.into_iter().filter(|(_, text, ..)| !text.is_empty());
    written.flat_map(|it| [section(it), Line::default()]).collect()
}

impl Screen for BestiaryScreen {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        let before = self.menu.selected_index();
        let is_confirmed = self.menu.input(input, &context.keys).is_some();
        if self.menu.selected_index() != before {
            self.find_lessons();
        }
        if let Some((across, 0)) = input.pressed().and_then(|key| step_of(key, &context.keys)) {
            self.lessons.shift(across);
        }
        // A click on a creature only opens its page.
        let practises = if let UiEvent::Click(cell) = input { self.lessons.area.contains(cell) } else { is_confirmed };
        match self.lessons.selected().filter(|_| practises) {
            Some(origin) => {
                context.practises = true;
                Next::Open(Destination::Level { origin, difficulty: None, takes_turns: context.settings.turns })
            }
            None if input.pressed() == Some(Key::Esc) => Next::BACK,
            None => Next::Stay,
        }
    }

    fn resume(&mut self, _: Option<Reply>, context: &mut Context) -> Next {
        let kind = self.selected().map(|known| known.kind);
        *self = Self::new(context);
        self.menu.select(|known| known.map(|it| it.kind) == kind);
        self.find_lessons();
        Next::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let area = page(canvas, "Bestiary");
        let most =
            if renderer_for(canvas.theme).features().draws_icons { MOST_PORTRAIT_ROWS } else { PORTRAIT_SIZE.height };
        let rows = area.height.saturating_sub(TEXT_ROWS).clamp(PORTRAIT_SIZE.height, most);
        let portrait = Size::new(PORTRAIT_SIZE.width + rows - PORTRAIT_SIZE.height, rows);
        let area = area.centered_vertically(Constraint::Max(rows + TEXT_ROWS));
        let palette = canvas.palette;
        let [list, page_area] =
            Layout::horizontal([Constraint::Length(22), Constraint::Fill(1)]).spacing(2).areas(area);
        let [head, text] =
            Layout::vertical([Constraint::Length(portrait.height), Constraint::Fill(1)]).spacing(1).areas(page_area);
        let [portrait_area, beside] =
            Layout::horizontal([Constraint::Length(portrait.width), Constraint::Fill(1)]).spacing(2).areas(head);
        let height = self.menu.height().min(list.height.saturating_sub(2));
        self.draw_list(canvas, Rect { height, ..list });
        canvas.line(list, height + 1, canvas.bold(&self.count, palette.quiet));
        canvas.fill(portrait_area, palette.panel);
        if let Some(known) = self.selected() {
            renderer_for(canvas.theme).draw_portrait(canvas, portrait_area, known.kind);
            paragraphs(canvas, beside, caption(canvas, known, &self.progress.bestiary));
            canvas.line(
                Rect { y: area.y.saturating_sub(1), ..page_area },
                0,
                Line::from(canvas.span(encounter_counts(known), palette.quiet)).right_aligned(),
            );
            paragraphs(canvas, text, sections(canvas, known, &self.progress.bestiary, context.settings.hints));
            self.lessons.draw(canvas, Rect { y: text.bottom().saturating_sub(1), height: 1, ..text });
        } else {
            canvas.line(portrait_area, portrait.height / 2, Line::from(canvas.bold(UNKNOWN, palette.quiet)).centered());
            canvas.line(beside, portrait.height / 2, canvas.span("You have not met this one yet.", palette.quiet));
        }
        let hints = [
            Some(("↑↓", "choose")),
            self.lessons.selected().map(|_| ("enter", "practise")),
            self.lessons.has_several().then_some(("←→", "another lesson")),
            Some(("esc", "back")),
        ];
        canvas.footer(&hints.into_iter().flatten().collect::<Vec<_>>());
    }
}
