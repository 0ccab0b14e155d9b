//! The browser of past sessions.

use std::path::PathBuf;

use super::{Destination, Next, Reply, Screen};
use crate::grid::Ticks;
use crate::picture::canvas::Canvas;
use crate::profile::Key;
use crate::session::Session;
use crate::text::printable;
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::{Menu, Row, page};

/// Each is read to be listed, so the oldest of very many are left to `woodlands sessions`.
const MOST_LISTED: usize = 300;

/// Each file, and whether its game can be played on.
pub struct Replays(Menu<(PathBuf, bool)>);

impl Replays {
    pub fn new(context: &Context) -> Self {
        Self(Menu::new(rows(context)))
    }
}

fn rows(context: &Context) -> Vec<Row<(PathBuf, bool)>> {
    let mut rows: Vec<_> = context.folders.sessions().paths().into_iter().take(MOST_LISTED).map(row).collect();
    if rows.is_empty() {
        rows.push(Row::heading("Every game that you play is recorded, and will be here."));
    }
    rows
}

fn row(path: PathBuf) -> Row<(PathBuf, bool)> {
    let Ok(session) = Session::open(&path) else {
        let name = printable(&path.file_stem().unwrap_or_default().to_string_lossy());
        return Row::new((path, false), name).detail("unreadable");
    };
    let about = session.about();
    let fate = match session.ending().map(|ending| ending.killer) {
        Some(Some(killer)) => format!("died: {}", killer.page().name),
        Some(None) => "escaped".to_owned(),
        None => "unfinished".to_owned(),
    };
    let remark = if session.is_damaged() {
        "damaged, "
    } else if about.practice {
        "practice, "
    } else {
        ""
    };
    let label = format!("{}  {}", about.started_as("%Y-%m-%d %H:%M"), about.level);
    Row::new((path, session.outcome().is_none()), label).detail(format!("{remark}{fate} {:>6}", Ticks(session.ticks())))
}

impl Screen for Replays {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        match (self.0.input(input, &context.keys).cloned(), input.pressed(), self.0.selected()) {
            (Some((path, _)), ..) => Next::Open(Destination::Replay(path)),
            (_, Some(Key::Char('c')), Some((path, true))) => Next::Open(Destination::Saved(path.clone())),
            (_, Some(Key::Esc), _) => Next::BACK,
            _ => Next::Stay,
        }
    }

    fn resume(&mut self, _: Option<Reply>, context: &mut Context) -> Next {
        self.0.refill(rows(context));
        Next::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let area = page(canvas, "Replays");
        self.0.draw(canvas, area);
        let can_continue = self.0.selected().is_some_and(|&(_, is_unfinished)| is_unfinished);
        let hints = [
            Some(("↑↓", "choose")),
            Some(("enter", "watch")),
            can_continue.then_some(("c", "continue")),
            Some(("esc", "back")),
        ];
        canvas.footer(&hints.into_iter().flatten().collect::<Vec<_>>());
    }
}
