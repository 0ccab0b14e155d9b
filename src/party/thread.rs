//! Runs a party on its own thread, so that no screen can delay its ticks.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::choice::GameChoice;
use super::gathering::{Autostart, Gathering, Instruction, Tidings};
use crate::session::SessionFolder;

/// How often members are polled while no game is running.
const GLANCE: Duration = Duration::from_millis(25);

/// Dropping it saves any game, and tells everyone that the host has left.
pub struct PartyThread {
    pub instructions: Sender<Instruction>,
    pub tidings: Receiver<Tidings>,
    thread: Option<JoinHandle<()>>,
}

impl PartyThread {
    pub fn start(choice: GameChoice, folder: SessionFolder, autostart: Autostart) -> Result<Self, String> {
        let ((instructions, inbox), (herald, tidings), (verdict, has_begun)) =
            (mpsc::channel(), mpsc::channel(), mpsc::channel());
        let run = move || {
            // A world cannot move between threads, so even a saved game is opened on this one.
            let mut party = Gathering::new(folder, autostart);
            let chosen = party.choose(choice);
            if verdict.send(chosen.clone()).is_ok() && chosen.is_ok() {
                serve(party, &inbox, &herald);
            }
        };
        let thread = std::thread::Builder::new().name("party".to_owned()).spawn(run).map_err(|why| why.to_string())?;
        has_begun.recv().map_err(|why| why.to_string())??;
        Ok(Self { instructions, tidings, thread: Some(thread) })
    }

    /// Ends the party, and returns its remaining notices.
    pub fn disband(&mut self) -> Vec<Tidings> {
        self.instructions.send(Instruction::Disband).ok();
        self.thread.take().map(JoinHandle::join);
        self.tidings.try_iter().collect()
    }
}

impl Drop for PartyThread {
    fn drop(&mut self) {
        self.disband();
    }
}

fn serve(mut party: Gathering, inbox: &Receiver<Instruction>, herald: &Sender<Tidings>) {
    let (started, mut is_over) = (Instant::now(), false);
    while !is_over {
        let sleep = party.wake_at().map_or(GLANCE, |tick| tick.saturating_sub(started.elapsed()));
        if let Ok(instruction) = inbox.recv_timeout(sleep) {
            is_over = matches!(instruction, Instruction::Disband);
            party.obey(instruction, started.elapsed());
        }
        party.drive(started.elapsed());
        for tidings in party.tidings.drain(..) {
            herald.send(tidings).ok();
        }
    }
}
