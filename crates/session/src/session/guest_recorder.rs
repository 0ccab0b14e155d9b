//! Records a guest's own session. It has only what that client received, with no level and no server state.

use std::path::Path;

use woodlands_core::grid::BitGrid;
use woodlands_game::client::Client;
use woodlands_game::protocol::{Knowledge, Outcome, Packet, Status};

use super::block_types::{KEYFRAME_EVERY, RULES, SessionInfo, TickRecord};
use super::error::SessionError;
use super::folder::SessionFolder;
use super::recorder::Recorder;

/// Records one game as a guest receives it. The guest may join late, disconnect and reconnect.
#[derive(Debug)]
pub struct GuestRecorder {
    recorder: Recorder,
    /// The number of the next tick in the file.
    next: u32,
    /// Whether the file has all that the client knows.
    is_in_sync: bool,
    /// The explored tiles at the last keyframe, and the leg that they belong to.
    explored: (Vec<u32>, usize),
    has_ended: bool,
}

impl GuestRecorder {
    /// Begins a new file for the game that a client has been welcomed to. A `scored` one cannot be revealed
    /// unless the file has its end.
    pub fn begin(folder: &SessionFolder, client: &Client, scored: bool) -> Result<Self, SessionError> {
        let scenario = client.scenario();
        let info = SessionInfo {
            rules: RULES,
            level: client.view().hud().level_name().to_owned(),
            players: 1 + client.view().party().friends().count(),
            started: SessionInfo::now(),
            together: scenario.together,
            guest: Some(client.you()),
            scored,
            ..SessionInfo::default()
        };
        let (file, path) = folder.create(&info)?;
        let recorder = Recorder::without_level(file, &path, info, scenario);
        Ok(Self { recorder, next: 0, is_in_sync: false, explored: Default::default(), has_ended: false })
    }

    pub fn path(&self) -> &Path {
        self.recorder.path()
    }

    /// Adds a packet that the client has just applied. After a reconnect, `client` may be a new one.
    pub fn packet(&mut self, client: &Client, packet: &Packet) {
        let number = packet.tick.0;
        let view = client.view();
        self.is_in_sync &= number == self.next;
        // A host that was killed resumes from a little earlier, and the file has those ticks already.
        if number < self.next || self.has_ended {
            return;
        }
        self.recorder.skip_to(number);
        let events = if packet.events.is_empty() { Vec::new() } else { vec![(client.you(), packet.events.clone())] };
        self.recorder.tick(&TickRecord { number, events, ..TickRecord::default() });
        self.next = number.saturating_add(1);
        if !self.is_in_sync || self.next.is_multiple_of(KEYFRAME_EVERY.0) {
            self.keyframe(client.knowledge());
        }
        if let Some(ending) = view.me().ending {
            let has_anyone_escaped =
                view.party().player_summaries().iter().any(|summary| summary.status == Status::Escaped);
            self.recorder.end(if has_anyone_escaped { Outcome::Escaped } else { ending.outcome }, Some(ending));
            self.has_ended = true;
        }
    }

    fn keyframe(&mut self, mut known: Knowledge) {
        let leg = known.state.road.leg();
        let (before, leg_before) = &self.explored;
        let added = BitGrid::differing_runs(&known.explored, if leg == *leg_before { before } else { &[] });
        self.explored = (std::mem::replace(&mut known.explored, added), leg);
        self.recorder.guest_keyframe(known);
        self.is_in_sync = true;
    }

    /// Whether a write has failed. [`Self::close`] then says why.
    pub fn has_failed(&self) -> bool {
        self.recorder.has_failed()
    }

    /// Waits until all is written. The file is deleted if no tick was received.
    pub fn close(mut self) -> Result<(), SessionError> {
        let closed = self.recorder.close();
        if self.next > 0 {
            return closed;
        }
        std::fs::remove_file(self.path()).map_err(|error| SessionError::new(self.path(), error))
    }
}
