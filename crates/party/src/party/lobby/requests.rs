//! Admits those who arrive at a party, and carries out what its members and spectators ask for.

use std::time::Duration;

use super::{HostNotice, PartyState};
use crate::party::chat;
use crate::party::member::{Arrival, MemberRequest};
use crate::party::message::{ChatMessage, FromParty, Greeting};
use crate::party::sanitize::sanitize_line;

impl PartyState {
    pub(super) fn poll_newcomers(&mut self, now: Duration) {
        for mut newcomer in std::mem::take(&mut self.newcomers) {
            match newcomer.poll(&mut self.roster, now) {
                Ok(None) => self.newcomers.push(newcomer),
                Ok(Some(greeting)) => self.admit(newcomer.arrival, &greeting),
                Err(why) => newcomer.arrival.line.send(FromParty::Bye(why)),
            }
        }
    }

    fn admit(&mut self, arrival: Arrival, greeting: &Greeting) {
        if !greeting.watches {
            self.choose_game_for(&arrival.identity);
        }
        let is_playing = self.game.is_some();
        let host_is_playing = is_playing && !self.ready_check.is_headless();
        // One who came to play a game that is on is offered it first, and not shown it unasked.
        let watches_at_once = greeting.watches || !is_playing;
        let spectators = self.roster.spectators.len();
        let Some(member) = self.roster.admit(arrival, greeting, watches_at_once) else { return };
        self.kept_results.deliver(&member.arrival);
        member.arrival.line.send(FromParty::Tally(self.tally.clone()));
        let name = member.name.clone();
        let is_waiting = member.is_waiting;
        self.notices.push(if self.roster.spectators.len() > spectators {
            HostNotice::Event(format!("{name} has come to watch"))
        } else if is_waiting && host_is_playing {
            HostNotice::Warning(format!("{name} waits for a seat. Give one under Esc, \"Invite and seats\"."))
        } else {
            HostNotice::Event(format!("{name} has come"))
        });
    }

    pub(super) fn poll_members(&mut self, now: Duration) {
        for index in (0..self.roster.members.len()).rev() {
            let member = &mut self.roster.members[index];
            match member.poll(self.game.as_mut().map(|game| &mut game.host), now) {
                Some(MemberRequest::TakeNewSeat) => self.roster.take_new_seat(index),
                Some(MemberRequest::Watch(_)) => {
                    self.roster.make_spectator(index);
                }
                Some(MemberRequest::EndPause) => self.pause.end(&mut self.roster.members, now),
                Some(request) => {
                    let name = member.name.clone();
                    self.handle(&name, request);
                }
                None => {}
            }
        }
    }

    /// They are polled without the game, so nothing that they send can reach it.
    pub(super) fn poll_spectators(&mut self, now: Duration) {
        for index in (0..self.roster.spectators.len()).rev() {
            let spectator = &mut self.roster.spectators[index];
            match spectator.poll(None, now) {
                Some(MemberRequest::TakeNewSeat) => self.roster.seat_spectator(index),
                Some(MemberRequest::Watch(player)) => spectator.feed.watch(player),
                Some(request) => {
                    let name = spectator.name.clone();
                    self.handle(&name, request);
                }
                None => {}
            }
        }
    }

    /// Carries out a request that is the same for members and spectators.
    fn handle(&mut self, name: &str, request: MemberRequest) {
        match request {
            MemberRequest::Rename(wanted) => {
                if self.roster.rename(name, &wanted).is_some_and(|new| self.tally.rename(name, &new)) {
                    self.send_tally();
                }
            }
            MemberRequest::Say(line) => {
                let aside_at = self.game.as_ref().map(|game| game.host.now());
                let message = ChatMessage { speaker: name.to_owned(), text: sanitize_line(&line), aside_at };
                chat::send_to_all(&self.roster, &message);
            }
            MemberRequest::Leave => {
                self.roster.drop_those(|member| member.name == name);
                self.notices.push(HostNotice::Event(format!("{name} has left")));
            }
            MemberRequest::TakeNewSeat | MemberRequest::Watch(_) | MemberRequest::EndPause => {}
        }
    }

    pub(super) fn remove(&mut self, name: &str) {
        let Some(removed) = self.roster.expel(name) else { return };
        self.newcomers.retain(|newcomer| newcomer.arrival.identity != removed);
        let present = self.roster.everyone().map(|member| member.arrival.identity.clone());
        self.notices.push(HostNotice::ChangeInvite(present.chain(self.roster.absent_people()).collect()));
    }

    pub(super) fn send_tally(&self) {
        self.roster.everyone().for_each(|member| member.arrival.line.send(FromParty::Tally(self.tally.clone())));
    }
}
