//! The table of best nights, above any scores that earlier releases kept for the old forest.

use ratatui::layout::{Constraint, Layout};

use super::text_page::TextPage;
use super::{Destination, Next, Screen};
use crate::common::{Difficulty, Loadout};
use crate::grid::Ticks;
use crate::profile::{Key, Progress, Score};
use crate::render::canvas::Canvas;
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::{Menu, Row, page};

const MOST_LISTED: usize = 100;

pub struct ScoresScreen(Menu<Score>);

impl ScoresScreen {
    pub fn new(progress: &Progress) -> Self {
        let mut rows = Vec::new();
        for (name, table) in [("  Nights", progress.nights()), ("  The old forest", progress.runs())] {
            rows.extend((!table.is_empty() && !rows.is_empty()).then(|| Row::heading("")));
            rows.extend((!table.is_empty()).then(|| Row::heading(name)));
            rows.extend(table.iter().take(MOST_LISTED).zip(1..).map(row));
        }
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
    let fate = run.killer.map_or(if run.ran_dry { "no oil" } else { "escaped" }, |killer| &killer.page().name);
    let outfit = run.outfit.unwrap_or_default().to_string();
    let difficulty = (outfit.is_empty() || run.difficulty != Difficulty::Normal).then_some(run.difficulty.name());
    let mode = [
        Some(outfit.as_str()).filter(|it| !it.is_empty()),
        difficulty,
        run.daily.then_some("daily"),
        run.turns.then_some("turns"),
    ];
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
    // Only a night has an outfit, and only a night can be generated again.
    let again = run.outfit.map(|outfit| {
        let options = if outfit == Loadout::default() {
            String::new()
        } else {
            format!(" --lantern {} --depth {}", outfit.lantern.name(), outfit.depth)
        };
        let command = format!("woodlands play --seed {} --difficulty {}{options}", run.seed, run.difficulty.name());
        format!("\n\nTo walk the same night:\n  {command}")
    });
    Next::push(TextPage::new("This run has no replay", &(why + &again.unwrap_or_default())))
}

impl Screen for ScoresScreen {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        match self.0.input(input, &context.keys) {
            Some(run) => watch(run, context),
            None if input.pressed() == Some(Key::Esc) => Next::BACK,
            None if input.pressed() == Some(Key::Right) || input.pressed() == Some(Key::Left) => {
                let has_loadout = self.0.selected().is_some_and(|run| run.outfit.is_some());
                self.0.select(|run| run.outfit.is_some() != has_loadout);
                Next::Stay
            }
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
        canvas.footer(&[("↑↓", "choose"), ("←→", "the other table"), ("enter", "watch"), ("esc", "back")]);
    }
}
