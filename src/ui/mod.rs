//! The game in a terminal: a stack of screens, drawn with ratatui.

mod app;
mod context;
mod export;
mod honours;
mod hosting;
mod input;
mod pacing;
mod painter;
mod projector;
mod screens;
mod speaker;
mod terminal;
#[cfg(test)]
mod tests;
mod widgets;

use std::io;
use std::time::Instant;

pub use app::{Opening, Parting};
pub use context::Context;
pub use export::{Export, ExportError, Format};
pub use screens::{NewGame, WatchedLevel};
pub use speaker::Speaker;

use app::App;
use input::UiEvent;
use projector::Projector;
use terminal::Terminal;

/// Takes over the terminal until the player leaves.
pub fn run(context: Context, opening: Opening) -> io::Result<Parting> {
    let mut app = App::new(context, opening);
    let shown = show(&mut app);
    let parting = app.close();
    shown.map(|()| parting)
}

fn show(app: &mut App) -> io::Result<()> {
    let (started, mut terminal) = (Instant::now(), Terminal::open()?);
    let mut projector = Projector::new(Terminal::size(), started.elapsed());
    // A terminal that has gone is one more way to quit.
    while send_frame(app, &mut projector, &mut terminal, started).is_ok() && app.is_running() {
        // With nothing due it sleeps until a key, so a menu costs no CPU at all.
        let wake_at = app.wake_at().into_iter().chain(projector.wake_at(started.elapsed())).min();
        for input in terminal.wait(wake_at.map(|time| time.saturating_sub(started.elapsed()))) {
            app.input(input, started.elapsed());
            match input {
                UiEvent::Answer => projector.pacing.answered(terminal.answered_at().duration_since(started)),
                UiEvent::Resize => projector.resize(Terminal::size()),
                UiEvent::Suspend => {
                    terminal.suspend()?;
                    projector = Projector::new(Terminal::size(), started.elapsed());
                }
                _ => {}
            }
        }
    }
    Ok(())
}

fn send_frame(app: &mut App, projector: &mut Projector, terminal: &mut Terminal, started: Instant) -> io::Result<()> {
    let Some((bytes, is_questioned)) = projector.project(app, started.elapsed()) else { return Ok(()) };
    let (length, writing) = (bytes.len(), Instant::now());
    Terminal::show(bytes)?;
    projector.pacing.sent(length, writing.elapsed(), started.elapsed());
    if is_questioned { terminal.ask() } else { Ok(()) }
}
