//! The game in a terminal: a stack of screens, drawn with ratatui.

mod app;
mod context;
mod export;
mod honours;
mod hosting;
mod input;
mod painter;
mod screens;
mod speaker;
mod terminal;
#[cfg(test)]
mod tests;
mod widgets;

use std::io;
use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

pub use app::{Opening, Parting};
pub use context::Context;
pub use export::{Export, ExportError, Format};
pub use screens::{NewGame, WatchedLevel};
pub use speaker::Speaker;

use app::App;
use input::UiEvent;
use painter::Painter;
use terminal::Terminal;

/// Takes over the terminal until the player leaves.
pub fn run(context: Context, opening: Opening) -> io::Result<Parting> {
    let mut app = App::new(context, opening);
    let shown = show(&mut app);
    let parting = app.close();
    shown.map(|()| parting)
}

fn show(app: &mut App) -> io::Result<()> {
    let mut terminal = Terminal::open()?;
    let (started, mut painter, mut frame) = (Instant::now(), Painter::default(), blank_frame());
    while app.is_running() {
        if app.update(started.elapsed(), frame.area) {
            app.draw(&mut frame);
            if Terminal::show(painter.paint(&frame)).is_err() {
                // The terminal has gone, which is one more way to quit.
                break;
            }
        }
        // With nothing due it sleeps until a key, so a menu costs no CPU at all.
        for input in terminal.wait(app.wake_at().map(|time| time.saturating_sub(started.elapsed()))) {
            app.input(input, started.elapsed());
            if input == UiEvent::Suspend {
                terminal.suspend()?;
            }
            if matches!(input, UiEvent::Suspend | UiEvent::Resize) {
                frame = blank_frame();
                painter.forget();
            }
        }
    }
    Ok(())
}

fn blank_frame() -> Buffer {
    let (width, height) = Terminal::size();
    // A terminal can claim any size, and no screen is as large as this.
    Buffer::empty(Rect::new(0, 0, width.min(1000), height.min(500)))
}
