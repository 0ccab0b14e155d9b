//! Runs a party on its own thread, so that no screen can delay its ticks.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use woodlands_session::session::SessionFolder;

use super::game_choice::GameChoice;
use super::lobby::{HostCommand, HostNotice, PartyState};
use super::ready_check::Autostart;
use super::seat_owners::SeatOwners;

/// How often members are polled while no game is running.
const IDLE_POLL_INTERVAL: Duration = Duration::from_millis(25);

/// Dropping it saves any game, and tells everyone that the host has left.
pub struct PartyThread {
    pub commands: Sender<HostCommand>,
    pub notices: Receiver<HostNotice>,
    thread: Option<JoinHandle<()>>,
}

impl PartyThread {
    pub fn start(
        choice: GameChoice,
        folder: SessionFolder,
        owners: SeatOwners,
        autostart: Autostart,
    ) -> Result<Self, String> {
        let (commands, inbox) = mpsc::channel();
        let (outbox, notices) = mpsc::channel();
        let (report_start, has_begun) = mpsc::channel();
        let run = move || {
            // A world cannot move between threads, so even a saved game is opened on this one.
            let mut party = PartyState::new(folder, owners, autostart);
            let chosen = party.choose(choice);
            if report_start.send(chosen.clone()).is_ok() && chosen.is_ok() {
                serve(party, &inbox, &outbox);
            }
        };
        let thread = std::thread::Builder::new().name("party".to_owned()).spawn(run).map_err(|why| why.to_string())?;
        has_begun.recv().map_err(|why| why.to_string())??;
        Ok(Self { commands, notices, thread: Some(thread) })
    }

    /// Ends the party, and returns its remaining notices.
    pub fn disband(&mut self) -> Vec<HostNotice> {
        self.commands.send(HostCommand::Disband).ok();
        self.thread.take().map(JoinHandle::join);
        self.notices.try_iter().collect()
    }
}

impl Drop for PartyThread {
    fn drop(&mut self) {
        self.disband();
    }
}

fn serve(mut party: PartyState, inbox: &Receiver<HostCommand>, outbox: &Sender<HostNotice>) {
    let started = Instant::now();
    let mut is_over = false;
    while !is_over {
        let sleep = party.wake_at().map_or(IDLE_POLL_INTERVAL, |tick| tick.saturating_sub(started.elapsed()));
        if let Ok(host_command) = inbox.recv_timeout(sleep) {
            is_over = matches!(host_command, HostCommand::Disband);
            party.apply(host_command, started.elapsed());
        }
        party.update(started.elapsed());
        for notices in party.notices.drain(..) {
            outbox.send(notices).ok();
        }
    }
}
