//! Replays a session by feeding its events to a client. It runs no game rules, so rule changes do not affect it.

use std::collections::VecDeque;

use woodlands_core::grid::Ticks;
use woodlands_game::client::{Client, View};
use woodlands_game::protocol::{Journal, Knowledge, LogEntry, Packet, PlayerId, Welcome};

use super::block::flag;
use super::block_index::BlockLocation;
use super::block_types::TickRecord;
use super::error::SessionError;
use super::file::Session;

#[warn(missing_docs, clippy::missing_errors_doc)]
impl Session {
    /// A replay that stands at the first tick.
    ///
    /// # Errors
    /// If the file can no longer be read.
    pub fn replay(&self) -> Result<Replay, SessionError> {
        Replay::new(self.clone(), self.first_seat())
    }
}

/// A position in a [`Session`]. Seeking to any tick has the same small cost.
#[derive(Debug)]
#[warn(missing_docs)]
pub struct Replay {
    session: Session,
    client: Client,
    /// One for each keyframe. They are read once, so that a seek reads one keyframe.
    additions: Vec<Addition>,
    /// The first tick that the player was there for.
    first: u32,
    ticks_played: u32,
    /// What is left of the block being played, and the tick at which that block ends.
    block: (VecDeque<TickRecord>, u32),
}

/// What a keyframe adds to those before it.
#[derive(Debug)]
struct Addition {
    explored: Vec<u32>,
    leg: usize,
    log: Vec<(LogEntry, Ticks)>,
    /// If not, its log is whole.
    is_delta: bool,
}

#[warn(missing_docs, clippy::missing_errors_doc)]
impl Replay {
    /// A replay of one player's view.
    #[doc(hidden)]
    pub fn new(session: Session, player: PlayerId) -> Result<Self, SessionError> {
        let addition = |&[_, clients]: &[BlockLocation; 2]| {
            let Knowledge { explored, state, .. } = knowledge_of(player, &session, clients)?.unwrap_or_default();
            let is_delta = clients.header.flags & flag::DELTA != 0;
            Ok(Addition { explored, leg: state.road.leg(), log: state.journal.log, is_delta })
        };
        let additions = session.index().keyframes.iter().map(addition).collect::<Result<_, SessionError>>()?;
        let client = Client::new(session.scenario()?.welcome(player));
        let was_there = player == PlayerId::FIRST && session.info().guest.is_none();
        let seats = if was_there { Vec::new() } else { session.seats()? };
        let first = seats.iter().find(|&&(id, _)| id == player).map_or(0, |&(_, first)| first);
        let mut replay = Self { session, client, additions, first, ticks_played: 0, block: Default::default() };
        replay.seek(0).map(|()| replay)
    }

    /// Moves to just after `tick` has run, or after the last tick if there are fewer.
    /// It goes no further back than the tick at which its player joined.
    ///
    /// # Errors
    /// If the file can no longer be read.
    pub fn seek(&mut self, tick: u32) -> Result<(), SessionError> {
        let wanted = tick.max(self.first).saturating_add(1).min(self.session.ticks());
        let keyframes = self.session.index().keyframes_up_to(wanted);
        match keyframes.last() {
            Some(&[_, clients]) if wanted < self.ticks_played || self.should_load_keyframe(clients) => {
                self.load_keyframe(clients, keyframes.len() - 1)?;
            }
            None if wanted < self.ticks_played => {
                self.start_from(Client::new(self.client.scenario().welcome(self.client.you())), 0);
            }
            _ => {}
        }
        while self.ticks_played < wanted {
            self.step()?;
        }
        Ok(())
    }

    /// What the player knew at this tick.
    #[must_use]
    pub fn view(&self) -> View<'_> {
        self.client.view()
    }

    #[doc(hidden)]
    pub fn client(&self) -> &Client {
        &self.client
    }

    #[doc(hidden)]
    pub fn session(&self) -> &Session {
        &self.session
    }

    #[doc(hidden)]
    pub fn is_at_end(&self) -> bool {
        self.ticks_played == self.session.ticks()
    }

    /// A keyframe ahead saves playing up to it. A keyframe that a game was resumed from must be loaded, because newer
    /// rules may have produced a different state than the recorded events did.
    fn should_load_keyframe(&self, keyframe: BlockLocation) -> bool {
        let is_resumed = keyframe.header.flags & flag::RESUMED != 0;
        keyframe.header.first > self.ticks_played + u32::from(!is_resumed)
    }

    fn load_keyframe(&mut self, keyframe: BlockLocation, index: usize) -> Result<(), SessionError> {
        let blank = self.client.scenario().welcome(self.client.you());
        let mut knowledge = knowledge_of(self.client.you(), &self.session, keyframe)?.unwrap_or(blank.knowledge);
        let last_whole = self.additions[..=index].iter().rposition(|it| !it.is_delta).unwrap_or(0);
        let log = self.additions[last_whole..index].iter().flat_map(|it| it.log.iter().cloned()).collect();
        knowledge.state.journal.restore_earlier(&Journal { log, ..Journal::default() });
        let leg = knowledge.state.road.leg();
        let mut client = Client::new(Welcome { knowledge, ..blank });
        // A checkpoint can lead back to a leg, which is then explored afresh.
        let of_this_visit = self.additions[..index].iter().rev().take_while(|it| it.leg == leg);
        of_this_visit.for_each(|it| client.add_explored(&it.explored));
        self.start_from(client, keyframe.header.first);
        Ok(())
    }

    fn start_from(&mut self, client: Client, given: u32) {
        self.client = client;
        self.ticks_played = given;
        self.block = (VecDeque::new(), given);
    }

    fn step(&mut self) -> Result<(), SessionError> {
        if self.ticks_played >= self.block.1 {
            let blocks = &self.session.index().ticks;
            let entry = blocks[blocks.partition_point(|entry| entry.header.end() <= self.ticks_played)];
            self.block = (self.session.block::<Vec<TickRecord>>(entry)?.into(), entry.header.end());
        }
        let tick = self.block.0.pop_front_if(|tick| tick.number <= self.ticks_played).unwrap_or_default();
        let you = self.client.you();
        for (_, command) in tick.commands.iter().filter(|(from, _)| *from == you) {
            self.client.apply_locally(command);
        }
        self.client.receive(&Packet {
            tick: Ticks(self.ticks_played),
            applied: None,
            events: tick.events_of(you).to_vec(),
        });
        self.ticks_played += 1;
        Ok(())
    }
}

/// A player's knowledge in a keyframe. `None` if they had not joined yet.
fn knowledge_of(
    player: PlayerId,
    session: &Session,
    clients: BlockLocation,
) -> Result<Option<Knowledge>, SessionError> {
    Ok(session.block::<Vec<Knowledge>>(clients)?.into_iter().find(|it| it.you == player))
}
