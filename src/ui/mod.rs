//! The game in a terminal: a stack of screens, drawn with ratatui.

mod app;
mod context;
mod export;
mod honours;
mod hosting;
mod input;
mod leadership;
mod membership;
mod pacing;
mod painter;
mod projector;
mod screens;
mod speaker;
mod terminal;
#[cfg(test)]
mod tests;
mod tty;
mod visiting;
mod widgets;

use std::io;
use std::time::Instant;

pub use app::{Opening, Parting};
pub use context::Context;
pub use export::{Export, ExportError, Format};
pub use leadership::{HostingPlan, Leadership};
pub use membership::Membership;
pub use screens::{NewGame, WatchedLevel};
pub use speaker::Speaker;
pub use terminal::on_being_stopped;

use crate::profile::Folders;
use app::App;
use terminal::Terminal;

/// Takes over the terminal until the player leaves.
pub fn run(mut context: Context, opening: Opening) -> io::Result<Parting> {
    context.host_party = host_party;
    let mut app = App::new(context, opening);
    let shown = show(&mut app);
    let parting = app.close();
    shown.map(|()| parting)
}

/// Starts a party, and listens for its guests.
pub fn host_party(plan: HostingPlan, folders: &Folders) -> Result<Leadership, String> {
    Leadership::open(plan, folders, visiting::serve)
}

fn show(app: &mut App) -> io::Result<()> {
    let started = Instant::now();
    tty::play(app, &mut Terminal::open()?, started)
}
