//! Replays a session by feeding its events to a client. It runs no game rules, so rule changes do not affect it.

use std::collections::VecDeque;

use super::block::flag;
use super::content::Tick;
use super::error::SessionError;
use super::file::Session;
use super::index::BlockPlace;
use crate::client::{Client, View};
use crate::grid::Ticks;
use crate::protocol::{Knowledge, Packet, PlayerId, Welcome};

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
pub struct Replay {
    session: Session,
    client: Client,
    /// The explored tiles that each keyframe adds, and its leg. They are read once, so that a seek reads one keyframe.
    explored: Vec<(Vec<u32>, usize)>,
    /// The first tick that the player was there for.
    first: u32,
    given: u32,
    /// What is left of the block being played, and the tick at which that block ends.
    block: (VecDeque<Tick>, u32),
}

impl Replay {
    /// A replay of one player's view.
    pub(crate) fn new(session: Session, player: PlayerId) -> Result<Self, SessionError> {
        let ground = |&[_, clients]: &[BlockPlace; 2]| {
            let Knowledge { explored, state, .. } = known_by(player, &session, clients)?.unwrap_or_default();
            Ok((explored, state.road.leg()))
        };
        let explored = session.index().keyframes.iter().map(ground).collect::<Result<_, SessionError>>()?;
        let client = Client::new(session.scenario()?.welcome(player));
        let was_there = player == PlayerId::FIRST && session.about().guest.is_none();
        let seats = if was_there { Vec::new() } else { session.seats()? };
        let first = seats.iter().find(|&&(id, _)| id == player).map_or(0, |&(_, first)| first);
        let mut replay = Self { session, client, explored, first, given: 0, block: Default::default() };
        replay.seek(0).map(|()| replay)
    }

    /// Moves to just after `tick` has run, or after the last tick if there are fewer.
    /// It goes no further back than the tick at which its player joined.
    ///
    /// # Errors
    /// If the file can no longer be read.
    pub fn seek(&mut self, tick: u32) -> Result<(), SessionError> {
        let wanted = tick.max(self.first).saturating_add(1).min(self.session.ticks());
        let keyframes = self.session.index().keyframes_by(wanted);
        match keyframes.last() {
            Some(&[_, clients]) if wanted < self.given || self.is_worth_taking(clients) => {
                self.take_up(clients, keyframes.len() - 1)?;
            }
            None if wanted < self.given => {
                self.start_from(Client::new(self.client.scenario().welcome(self.client.you())), 0);
            }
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

    /// A keyframe ahead saves playing up to it. A keyframe that a game was resumed from must be loaded, because newer
    /// rules may have produced a different state than the recorded events did.
    fn is_worth_taking(&self, keyframe: BlockPlace) -> bool {
        let is_resumed = keyframe.head.flags & flag::RESUMED != 0;
        keyframe.head.first > self.given + u32::from(!is_resumed)
    }

    fn take_up(&mut self, keyframe: BlockPlace, index: usize) -> Result<(), SessionError> {
        let blank = self.client.scenario().welcome(self.client.you());
        let knowledge = known_by(self.client.you(), &self.session, keyframe)?.unwrap_or(blank.knowledge);
        let (leg, mut client) = (knowledge.state.road.leg(), Client::new(Welcome { knowledge, ..blank }));
        self.explored[..index].iter().filter(|(_, of)| *of == leg).for_each(|(ground, _)| client.remember(ground));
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
            self.block = (self.session.block::<Vec<Tick>>(entry)?.into(), entry.head.end());
        }
        let (tick, you) =
            (self.block.0.pop_front_if(|tick| tick.number <= self.given).unwrap_or_default(), self.client.you());
        for (_, command) in tick.commands.iter().filter(|(from, _)| *from == you) {
            self.client.note(command);
        }
        self.client.receive(&Packet { tick: Ticks(self.given), applied: None, events: tick.events_of(you).to_vec() });
        self.given += 1;
        Ok(())
    }
}

/// A player's knowledge in a keyframe. `None` if they had not joined yet.
fn known_by(player: PlayerId, session: &Session, clients: BlockPlace) -> Result<Option<Knowledge>, SessionError> {
    Ok(session.block::<Vec<Knowledge>>(clients)?.into_iter().find(|it| it.you == player))
}
