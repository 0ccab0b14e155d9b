//! The list of recorded sessions, for watching, continuing or deleting one.

use std::path::{Path, PathBuf};

use woodlands_core::grid::Ticks;
use woodlands_core::level::Origin;
use woodlands_core::parse::printable;
use woodlands_game::protocol::Outcome;
use woodlands_output::render::canvas::Canvas;
use woodlands_party::profile::Key;
use woodlands_session::session::Session;

use super::{Destination, Next, Reply, Screen};
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::{Menu, Row, dialog, page, paragraphs};

/// Listing a session means reading its file, so only the newest are shown. `woodlands sessions` lists all.
const MOST_LISTED: usize = 300;

pub struct ReplayList {
    /// Each file, and whether its game can be continued.
    menu: Menu<(PathBuf, bool)>,
    /// The file that is waiting for confirmation to be deleted.
    to_delete: Option<PathBuf>,
}

impl ReplayList {
    pub fn new(context: &Context) -> Self {
        Self { menu: Menu::new(rows(context)), to_delete: None }
    }

    /// Only `y` confirms, so that a held or hasty key deletes nothing.
    fn confirm_delete(&mut self, key: Key, context: &mut Context) {
        let Some(path) = self.to_delete.take().filter(|_| key == Key::Char('y')) else { return };
        let folder = context.folders.sessions();
        let newer = folder.paths().into_iter().take_while(|other| *other != path).last();
        match folder.delete(&path) {
            Ok(()) => self.menu.select(|(other, _)| Some(other) == newer.as_ref()),
            Err(error) => context.warn(format!("It is not deleted: {} ({})", error.cause, error.file)),
        }
        self.menu.refill(rows(context));
    }
}

fn name(path: &Path) -> String {
    printable(&path.file_stem().unwrap_or_default().to_string_lossy())
}

fn draw_delete_prompt(canvas: &mut Canvas, path: &Path) {
    let area = dialog(canvas, "Delete this session?", canvas.palette.warning, (56, 3));
    let lines =
        [canvas.bold(name(path), canvas.palette.text), canvas.span("It cannot be brought back.", canvas.palette.quiet)];
    paragraphs(canvas, area, Vec::from(lines.map(ratatui::text::Line::from)));
    canvas.footer(&[("y", "delete"), ("esc", "keep")]);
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
        let name = name(&path);
        return Row::new((path, false), name).detail("unreadable");
    };
    let about = session.info();
    let fate = match session.ending().map(|ending| (ending.outcome, ending.killer)) {
        _ if about.together => match session.outcome() {
            Some(Outcome::Escaped) => "escaped together".to_owned(),
            Some(_) => "lost together".to_owned(),
            None => "together, unfinished".to_owned(),
        },
        Some((_, Some(killer))) => format!("died: {}", killer.page().name),
        Some((Outcome::Escaped, None)) => "escaped".to_owned(),
        Some(_) => "died: no oil".to_owned(),
        None => "unfinished".to_owned(),
    };
    let remark = if session.is_damaged() {
        "damaged, "
    } else if about.practice {
        "practice, "
    } else {
        ""
    };
    let loadout = about.origin.as_ref().map(Origin::loadout).unwrap_or_default();
    let loadout = Some(loadout.to_string()).filter(|text| !text.is_empty());
    let remarks = about.remarks().chain(loadout.as_deref()).collect::<Vec<_>>().join(", ");
    let label = format!("{}  {}  {remarks}", about.format_start_time("%Y-%m-%d %H:%M"), about.level);
    let can_go_on = session.outcome().is_none() && about.guest.is_none();
    Row::new((path, can_go_on), label).detail(format!("{remark}{fate} {:>6}", Ticks(session.ticks())))
}

impl Screen for ReplayList {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        if self.to_delete.is_some() {
            input
                .pressed()
                .filter(|_| !input.is_repeat())
                .into_iter()
                .for_each(|key| self.confirm_delete(key, context));
            return Next::Stay;
        }
        if matches!(input.pressed(), Some(Key::Char('d') | Key::Delete)) {
            self.to_delete = self.menu.selected().map(|(path, _)| path.clone());
            return Next::Stay;
        }
        match (self.menu.input(input, &context.keys).cloned(), input.pressed(), self.menu.selected()) {
            (Some((path, _)), ..) => Next::Open(Destination::Replay(path)),
            (_, Some(Key::Char('c')), Some((path, true))) => Next::Open(Destination::Saved(path.clone())),
            (_, Some(Key::Char('r')), Some((path, _))) => {
                Next::Open(Destination::RaceAgainst { session: path.clone(), others: Vec::new() })
            }
            (_, Some(Key::Esc), _) => Next::BACK,
            _ => Next::Stay,
        }
    }

    fn resume(&mut self, _: Option<Reply>, context: &mut Context) -> Next {
        self.menu.refill(rows(context));
        Next::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let area = page(canvas, "Replays");
        self.menu.draw(canvas, area);
        if let Some(path) = &self.to_delete {
            return draw_delete_prompt(canvas, path);
        }
        let can_continue = self.menu.selected().is_some_and(|&(_, is_unfinished)| is_unfinished);
        let hints = [
            Some(("↑↓", "choose")),
            Some(("enter", "watch")),
            can_continue.then_some(("c", "continue")),
            self.menu.selected().map(|_| ("r", "race")),
            self.menu.selected().map(|_| ("d", "delete")),
            Some(("esc", "back")),
        ];
        canvas.footer(&hints.into_iter().flatten().collect::<Vec<_>>());
    }
}
