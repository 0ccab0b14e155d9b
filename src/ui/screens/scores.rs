//! The table of best runs.

use ratatui::layout::{Constraint, Layout};

use super::text_page::TextPage;
use super::{Destination, Next, Screen};
use crate::grid::Ticks;
use crate::picture::canvas::Canvas;
use crate::profile::{Key, Progress, Score};
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::{Menu, Row, page};

const MOST_LISTED: usize = 100;

pub struct Scores(Menu<Score>);

impl Scores {
    pub fn new(progress: &Progress) -> Self {
        let mut rows: Vec<_> = progress.runs().iter().take(MOST_LISTED).zip(1..).map(row).collect();
        if rows.is_empty() {
            rows.push(Row::heading("  No run has ended yet. The best will be here, each with its replay."));
        }
        Self(Menu::new(rows))
    }
}

fn columns([rank, score, fate, saved, time, date, mode]: [&str; 7]) -> String {
    format!("{rank:>3} {score:>6}  {fate:<13} {saved:>5} {time:>6}  {date:<10}  {mode}")
}

fn row((run, rank): (&Score, usize)) -> Row<Score> {
    let fate = run.killer.map_or("escaped", |killer| &killer.page().name);
    let mode = [Some(run.difficulty.name()), run.daily.then_some("daily"), run.turns.then_some("turns")];
    let label = columns([
        &rank.to_string(),
        &run.score.to_string(),
        fate,
        &run.saved.to_string(),
        &Ticks(run.ticks).to_string(),
        &run.date,
        &mode.into_iter().flatten().collect::<Vec<_>>().join(", "),
    ]);
    Row::new(run.clone(), label)
}

fn watch(run: &Score, context: &mut Context) -> Next {
    let why = match run.session.as_ref().map(|name| context.folders.sessions().path_of(name)) {
        Some(path) if path.exists() => return Next::Open(Destination::Replay(path)),
        Some(path) => format!("Its file is gone: {}", path.display()),
        None => "It could not be recorded.".to_owned(),
    };
    let again = format!("woodlands play --seed {} --difficulty {}", run.seed, run.difficulty.name());
    Next::push(TextPage::new("This run has no replay", &format!("{why}\n\nTo walk the same forest:\n  {again}")))
}

impl Screen for Scores {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        match self.0.input(input, &context.keys) {
            Some(run) => watch(run, context),
            None if input.pressed() == Some(Key::Esc) => Next::BACK,
            None => Next::Stay,
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let [head, list, foot] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)])
            .areas(page(canvas, "Scores"));
        self.0.draw(canvas, list);
        let Some(run) = self.0.selected() else { return canvas.footer(&[("esc", "back")]) };
        let names = columns(["", "Score", "End", "Saved", "Time", "Date", "Mode"]);
        canvas.line(head, 0, canvas.bold(format!("  {names}"), canvas.palette.quiet));
        canvas.line(foot, 0, canvas.span(format!("  seed {}", run.seed), canvas.palette.quiet));
        canvas.footer(&[("↑↓", "choose"), ("enter", "watch"), ("esc", "back")]);
    }
}
