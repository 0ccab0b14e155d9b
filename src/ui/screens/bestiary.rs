//! The bestiary screen. A creature's page shows more as it is met, survived and outwitted.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::{Next, Screen};
use crate::common::EnemyKind;
use crate::parse::counted;
use crate::profile::{CreatureRecord, Familiarity, Key, KnownCreatures};
use crate::render::canvas::Canvas;
use crate::render::renderer_for;
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::{Menu, Row, page, paragraphs};

const UNKNOWN: &str = "???";
const PORTRAIT_SIZE: (u16, u16) = (20, 7);

pub struct BestiaryScreen {
    /// What is known of each row's kind, if it has been met.
    menu: Menu<Option<CreatureRecord>>,
    count: String,
}

impl BestiaryScreen {
    pub fn new(known_creatures: &KnownCreatures) -> Self {
        Self::of(EnemyKind::ALL.iter().map(|&kind| known_creatures.of(kind)).collect())
    }

    pub fn of(kinds: Vec<Option<CreatureRecord>>) -> Self {
        let count = format!("  {} of {} met", kinds.iter().flatten().count(), kinds.len());
        let row = |known: Option<CreatureRecord>| match known.map(|it| (it.kind.page(), it.familiarity())) {
            Some((page, familiarity)) => Row::new(known, format!("{} {}", page.glyph, page.name))
                .detail(["•··", "••·", "•••"][familiarity as usize]),
            None => Row::new(known, format!("  {UNKNOWN}")),
        };
        let mut menu = Menu::new(kinds.into_iter().map(row).collect());
        menu.select(Option::is_some);
        Self { menu, count }
    }
}

/// The text beside the portrait: the name, and advice or, once it is understood, a description.
fn caption(canvas: &Canvas, known: CreatureRecord) -> Vec<Line<'static>> {
    let page = known.kind.page();
    let palette = canvas.palette;
    let description = if known.familiarity() >= Familiarity::Understood { &page.lore } else { &page.advice };
    let name = canvas.bold(&page.name, palette.ink(page.ink));
    vec![name.into(), Line::default(), canvas.with_keys(description, canvas.theme.ink(palette.text))]
}

fn encounter_counts(CreatureRecord { survived, outwitted, deaths, .. }: CreatureRecord) -> String {
    let facts = [
        (survived, format!("survived {survived}")),
        (outwitted, format!("outwitted {outwitted}")),
        (deaths, counted(deaths as usize, "death")),
    ];
    facts.into_iter().filter(|&(count, _)| count > 0).map(|(_, fact)| fact).collect::<Vec<_>>().join(", ")
}

fn sections(canvas: &Canvas, known: CreatureRecord) -> Vec<Line<'static>> {
    let page = known.kind.page();
    let palette = canvas.palette;
    let to_go = CreatureRecord::TO_MASTER.saturating_sub(known.outwitted);
    let sections = [
        ("Its tell", &page.tell, Familiarity::Glimpsed, String::new()),
        ("What to do", &page.counter, Familiarity::Understood, "Get away from one, and you will know.".to_owned()),
        (
            "A trick",
            &page.trick,
            Familiarity::Mastered,
            format!("Outwit {to_go} more: come near, and get away for nothing."),
        ),
    ];
    let section = |(name, text, needs, how): (&str, &String, Familiarity, String)| -> Line<'static> {
        let (text, colour) = if known.familiarity() >= needs { (text, palette.text) } else { (&how, palette.quiet) };
        let name =
            canvas.bold(format!("{name}  "), if known.familiarity() >= needs { palette.bark } else { palette.quiet });
        [name].into_iter().chain(canvas.with_keys(text, canvas.theme.ink(colour))).collect()
    };
    let written = sections.into_iter().filter(|(_, text, ..)| !text.is_empty());
    written.flat_map(|it| [section(it), Line::default()]).collect()
}

impl Screen for BestiaryScreen {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        self.menu.input(input, &context.keys);
        if input.pressed() == Some(Key::Esc) { Next::BACK } else { Next::Stay }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let area = page(canvas, "Bestiary").centered_vertically(Constraint::Max(21));
        let palette = canvas.palette;
        let [list, page_area] =
            Layout::horizontal([Constraint::Length(22), Constraint::Fill(1)]).spacing(2).areas(area);
        let [head, text] =
            Layout::vertical([Constraint::Length(PORTRAIT_SIZE.1), Constraint::Fill(1)]).spacing(1).areas(page_area);
        let [portrait_area, beside] =
            Layout::horizontal([Constraint::Length(PORTRAIT_SIZE.0), Constraint::Fill(1)]).spacing(2).areas(head);
        let height = self.menu.height().min(list.height.saturating_sub(2));
        self.menu.draw(canvas, Rect { height, ..list });
        canvas.line(list, height + 1, canvas.bold(&self.count, palette.quiet));
        canvas.fill(portrait_area, palette.panel);
        if let Some(&Some(known)) = self.menu.selected() {
            renderer_for(canvas.theme).draw_portrait(canvas, portrait_area, known.kind);
            paragraphs(canvas, beside, caption(canvas, known));
            canvas.line(
                Rect { y: area.y.saturating_sub(1), ..page_area },
                0,
                Line::from(canvas.span(encounter_counts(known), palette.quiet)).right_aligned(),
            );
            paragraphs(canvas, Rect { height: text.height + 1, ..text }, sections(canvas, known));
        } else {
            canvas.line(portrait_area, PORTRAIT_SIZE.1 / 2, Line::from(canvas.bold(UNKNOWN, palette.quiet)).centered());
            canvas.line(beside, PORTRAIT_SIZE.1 / 2, canvas.span("You have not met this one yet.", palette.quiet));
        }
        canvas.footer(&[("↑↓", "choose"), ("esc", "back")]);
    }
}
