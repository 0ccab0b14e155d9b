//! The game in a terminal: a stack of screens, drawn with ratatui.

mod app;
mod app_requests;
mod bandwidth;
mod clip_exporter;
mod context;
mod event_loop;
mod frame_scheduler;
mod graphics;
mod input;
mod local_game;
mod party_client;
mod party_host;
mod party_link;
mod screens;
mod speaker;
mod ssh_guest;
mod terminal;
#[cfg(test)]
mod tests;
mod text_prompt;
mod widgets;

use std::io;
use std::time::Instant;

use app::App;
pub use app::{ExitReport, StartScreen};
pub use context::Context;
pub use party_client::PartyClient;
pub use party_host::{HostingPlan, PartyHost};
pub use screens::{EditorScreen, LevelWatcher, NewGame};
pub use speaker::Speaker;
use terminal::Terminal;
pub use terminal::on_stop_signal;
use woodlands_party::profile::Folders;

/// Takes over the terminal until the player leaves.
pub fn run(mut context: Context, start_screen: StartScreen) -> io::Result<ExitReport> {
    context.party.start_hosting = host_party;
    let mut app = App::new(context, start_screen);
    let shown = show(&mut app);
    let report = app.close();
    shown.map(|()| report)
}

/// Starts a party, and listens for its guests.
pub fn host_party(plan: HostingPlan, folders: &Folders) -> Result<PartyHost, String> {
    PartyHost::open(plan, folders, ssh_guest::serve)
}

fn show(app: &mut App) -> io::Result<()> {
    let started = Instant::now();
    event_loop::run(app, &mut Terminal::open()?, started)
}
