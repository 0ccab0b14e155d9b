//! The list of levels: the tutorial, the campaign, then the user's own.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::{Destination, Next, Reply, Screen};
use crate::grid::{Direction, Ticks};
use crate::level::{BuiltIn, Level, Origin, Series};
use crate::parse::{Report, printable};
use crate::profile::{Control, Key, Progress};
use crate::render::canvas::Canvas;
use crate::server::Setup;
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::{Menu, Row, page, paragraphs};

pub struct LevelList {
    /// Each level with its line of description.
    menu: Menu<(Origin, String)>,
    takes_turns: bool,
}

impl LevelList {
    pub fn new(takes_turns: bool, context: &mut Context) -> Self {
        let progress = context.progress();
        let mut menu = Menu::new(rows(context, &progress));
        let key = |origin: &Origin| match origin {
            Origin::File(_) => load(origin, context).map_or_else(|_| origin.key(), |level| origin.key_of(&level)),
            _ => origin.key(),
        };
        menu.select(|(origin, _)| progress.best_time(&key(origin)).is_none());
        Self { menu, takes_turns }
    }

    /// The list from which a party's host chooses. It starts with the generated games.
    pub fn for_a_party(context: &mut Context) -> Self {
        let progress = context.progress();
        let night = Origin::Night(progress.earned.allowed(context.settings.loadout()));
        let runs = [
            Row::new((night, "A night that nobody has seen, whose road you vote on.".into()), "A new run"),
            Row::new((Origin::DailyNight, "The night that everyone has today.".into()), "The daily run"),
            Row::heading(""),
        ];
        Self { menu: Menu::new(runs.into_iter().chain(rows(context, &progress)).collect()), takes_turns: false }
    }

    /// The names of the sections that are not empty, in order.
    fn sections(&self) -> Vec<&'static str> {
        let mut parts: Vec<_> = self.menu.values().map(|(origin, _)| section_of(origin)).collect();
        parts.dedup();
        parts
    }

    /// Selects the first row of the previous or next section.
    fn jump_to_section(&mut self, by: isize) {
        let parts = self.sections();
        let here = self.menu.selected().map(|(origin, _)| section_of(origin));
        if let Some(index) = parts.iter().position(|&part| Some(part) == here) {
            let there = parts[(index + parts.len()).saturating_add_signed(by) % parts.len()];
            self.menu.select(|(origin, _)| section_of(origin) == there);
            self.menu.scroll_selected_to_top();
        }
    }

    /// A tab for each section, because most of the list is out of view on a small screen.
    fn tabs(&self, canvas: &Canvas) -> Line<'static> {
        let here = self.menu.selected().map(|(origin, _)| section_of(origin));
        let tab = |part| match here {
            Some(here) if here == part => canvas.bold(format!(" [{part}] "), canvas.palette.lantern),
            _ => canvas.span(format!("  {part}  "), canvas.palette.quiet),
        };
        self.sections().into_iter().map(tab).collect::<Line>().centered()
    }
}

fn section_of(origin: &Origin) -> &'static str {
    match origin {
        Origin::BuiltIn(name) => BuiltIn::named(name).map_or("", |level| level.series.name()),
        Origin::File(_) => "Your own",
        _ => "Runs",
    }
}

fn rows(context: &Context, progress: &Progress) -> Vec<Row<(Origin, String)>> {
    let mut rows = Vec::new();
    for series in Series::ALL {
        let levels: Vec<Origin> = series.levels().map(BuiltIn::origin).collect();
        let done = levels.iter().filter(|origin| progress.best_time(&origin.key()).is_some()).count();
        rows.push(Row::heading(series.name()).detail(format!("{done} of {} escaped", levels.len())));
        rows.extend(levels.into_iter().map(|origin| row(origin, context, progress)).chain([Row::heading("")]));
    }
    rows.push(Row::heading(format!("Your own, in {}", printable(&context.folders.levels().to_string_lossy()))));
    rows.extend(context.folders.user_levels().into_iter().map(|path| row(Origin::File(path), context, progress)));
    rows
}

fn load(origin: &Origin, context: &Context) -> Result<Level, Report> {
    Setup::load_level(origin, 1, 0, None, context.tuning.as_ref())
}

fn row(origin: Origin, context: &Context, progress: &Progress) -> Row<(Origin, String)> {
    let Ok(level) = load(&origin, context) else {
        let file = printable(&origin.key());
        return Row::new((origin, "This file has errors. Choose it to see them.".into()), file).detail("errors");
    };
    let best = progress.best_time(&origin.key_of(&level)).map(|ticks| format!("best {}", Ticks(ticks)));
    Row::new((origin, printable(&level.plan().about)), level.name()).detail(best.unwrap_or_default())
}

impl Screen for LevelList {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        match input.pressed().map(|key| (key, context.keys.control(key))) {
            Some((Key::Left, _) | (_, Some(Control::Walk(Direction::W)))) => self.jump_to_section(-1),
            Some((Key::Right, _) | (_, Some(Control::Walk(Direction::E)))) => self.jump_to_section(1),
            _ => {}
        }
        match self.menu.input(input, &context.keys) {
            Some((origin, _)) if context.party.host.is_some() => {
                context.choose_game(context.next_game(origin.clone(), None));
                Next::BACK
            }
            Some((origin, _)) => Next::Open(Destination::Level {
                origin: origin.clone(),
                difficulty: None,
                takes_turns: self.takes_turns,
            }),
            None if input.pressed() == Some(Key::Esc) => Next::BACK,
            None => Next::Stay,
        }
    }

    fn resume(&mut self, _: Option<Reply>, context: &mut Context) -> Next {
        let progress = context.progress();
        self.menu.refill(rows(context, &progress));
        Next::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let [list, about] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]).spacing(1).areas(page(canvas, "Levels"));
        canvas.line(Rect { y: list.y.saturating_sub(1), ..list }, 0, self.tabs(canvas));
        self.menu.draw(canvas, list);
        if let Some((_, text)) = self.menu.selected() {
            paragraphs(canvas, about, canvas.span(text, canvas.palette.text));
        }
        canvas.footer(&[("↑↓", "choose"), ("←→", "next part"), ("enter", "play"), ("esc", "back")]);
    }
}
