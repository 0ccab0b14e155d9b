//! The client, fed from a file. It runs no rules, so it shows the same after they change.

use std::collections::VecDeque;
use std::sync::Arc;

use super::block::flag;
use super::index::Entry;
use super::{Session, SessionError, Tick};
use crate::client::{self, Client, View};
use crate::grid::Ticks;
use crate::protocol::{Command, Packet};

/// A place in a [`Session`], which can move to any tick at the same small cost.
#[derive(Debug)]
pub struct Replay {
    session: Session,
    client: Client,
    /// The ground that each keyframe adds, read once so that a seek reads only its own keyframe.
    explored: Vec<Vec<u32>>,
    /// How many ticks the client has been given.
    given: u32,
    /// What is left of the block being played, and the tick at which that block ends.
    block: (VecDeque<Tick>, u32),
}

impl Replay {
    pub(super) fn new(session: Session) -> Result<Self, SessionError> {
        let explored =
            session.index().keyframes.iter().map(|&[_, clients]| Ok(snapshot(&session, clients)?.into_explored()));
        let (explored, client) = (explored.collect::<Result<_, SessionError>>()?, Client::new(session.welcome()?));
        let mut replay = Self { session, client, explored, given: 0, block: Default::default() };
        replay.seek(0).map(|()| replay)
    }

    /// Moves to just after `tick` has run, or after the last tick if there are fewer.
    ///
    /// # Errors
    /// If the file can no longer be read.
    pub fn seek(&mut self, tick: u32) -> Result<(), SessionError> {
        let wanted = tick.saturating_add(1).min(self.session.ticks());
        let keyframes = self.session.index().keyframes_by(wanted);
        match keyframes.last() {
            Some(&[_, clients]) if wanted < self.given || self.is_worth_taking(clients) => {
                self.take_up(clients, keyframes.len() - 1)?;
            }
            None if wanted < self.given => self.start_from(Client::new(Arc::clone(self.client.welcome())), 0),
            _ => {}
        }
        while self.given < wanted {
            self.step()?;
        }
        Ok(())
    }

    /// What the player knew at this tick.
    #[must_use]
    pub fn view(&self) -> View<'_> {
        self.client.view()
    }

    pub(crate) fn client(&self) -> &Client {
        &self.client
    }

    pub(crate) fn session(&self) -> &Session {
        &self.session
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.given == self.session.ticks()
    }

    /// A keyframe ahead spares playing up to it. One that a game resumed from must be taken, since
    /// newer rules may have brought the game there by another way than the events tell.
    fn is_worth_taking(&self, keyframe: Entry) -> bool {
        let is_resumed = keyframe.head.flags & flag::RESUMED != 0;
        keyframe.head.first > self.given + u32::from(!is_resumed)
    }

    fn take_up(&mut self, keyframe: Entry, index: usize) -> Result<(), SessionError> {
        let mut client = Client::restore(Arc::clone(self.client.welcome()), snapshot(&self.session, keyframe)?);
        self.explored[..index].iter().for_each(|ground| client.remember(ground));
        self.start_from(client, keyframe.head.first);
        Ok(())
    }

    fn start_from(&mut self, client: Client, given: u32) {
        (self.client, self.given, self.block) = (client, given, (VecDeque::new(), given));
    }

    fn step(&mut self) -> Result<(), SessionError> {
        if self.given >= self.block.1 {
            let blocks = &self.session.index().ticks;
            let entry = blocks[blocks.partition_point(|entry| entry.head.end() <= self.given)];
            self.block = (self.session.block(entry)?, entry.head.end());
        }
        let Tick(_, commands, events) = self.block.0.pop_front_if(|tick| tick.0 <= self.given).unwrap_or_default();
        for command in commands {
            // The client counts a struggle at once, even one that the server then ignores.
            if let (0, Command::Act(action)) = command {
                self.client.command(action);
            }
        }
        self.client.receive(&Packet { tick: Ticks(self.given), events });
        self.given += 1;
        Ok(())
    }
}

/// The first player's client in a keyframe.
fn snapshot(session: &Session, clients: Entry) -> Result<client::Snapshot, SessionError> {
    Ok(session.block::<Vec<client::Snapshot>>(clients)?.into_iter().next().unwrap_or_default())
}
