//! How people pass between the party's seats and its spectators.

use woodlands_game::protocol::{Bye, MAX_PARTY_SIZE};

use super::PartyRoster;
use crate::party::identity::Identity;
use crate::party::member::PartyMember;
use crate::party::message::MAX_SPECTATORS;
use crate::party::spectator_feed::SpectatorFeed;

impl PartyRoster {
    pub fn has_room_to_watch(&self) -> bool {
        self.spectators.len() < MAX_SPECTATORS
    }

    /// Makes a member a spectator, unless they host or are in the game. Returns whether they now are one.
    pub fn make_spectator(&mut self, index: usize) -> bool {
        let member = &self.members[index];
        let may = self.has_room_to_watch() && member.seat.is_none() && !member.is_hosting();
        if may {
            let mut member = self.members.remove(index);
            // Their seat in a resumed game is kept under its name, and no spectator may share that.
            member.name = self.unique_name(Some(&member.name), &[]);
            member.is_waiting = true;
            member.is_ready = false;
            member.feed.watch(None);
            self.spectators.push(member);
        }
        may
    }

    /// Whether a spectator could play now: in a seat of their own, a free one, or that of a bot that has not set out.
    pub fn has_seat_for(&self, person: &Identity) -> bool {
        let has_spare_bot = self.bots.last().is_some_and(|bot| self.seat_named(bot).is_none());
        self.absent_people().contains(person)
            || self.members.len() < MAX_PARTY_SIZE && (self.has_seat_for_newcomer() || has_spare_bot)
    }

    /// Seats a spectator, if there is a seat for them.
    pub fn seat_spectator(&mut self, index: usize) {
        let person = &self.spectators[index].arrival.identity;
        if !self.has_seat_for(person) {
            return;
        }
        if !self.absent_people().contains(person) {
            self.make_room();
        }
        let index = self.make_member(index);
        self.place(index);
        self.take_new_seat(index);
    }

    /// Makes a spectator a member who waits for a seat, and returns their index.
    pub(super) fn make_member(&mut self, index: usize) -> usize {
        let mut member = self.spectators.remove(index);
        member.feed.stop();
        self.members.push(member);
        self.members.len() - 1
    }

    /// Between games there are four places. Any more members become spectators, while there is room.
    pub(super) fn move_surplus_to_spectators(&mut self) {
        while self.members.len() > MAX_PARTY_SIZE {
            if !self.make_spectator(MAX_PARTY_SIZE) {
                self.members.remove(MAX_PARTY_SIZE).dismiss(Bye::NoSeat);
            }
        }
    }

    pub(super) fn reset_feeds(&mut self) {
        self.everyone_mut().for_each(|member| member.feed = SpectatorFeed::default());
        self.spectators.iter_mut().for_each(|spectator| spectator.feed = SpectatorFeed::on());
    }

    /// The members, and then the spectators.
    pub fn everyone(&self) -> impl Iterator<Item = &PartyMember> {
        self.members.iter().chain(&self.spectators)
    }

    pub fn everyone_mut(&mut self) -> impl Iterator<Item = &mut PartyMember> {
        self.members.iter_mut().chain(&mut self.spectators)
    }

    /// Drops the members and spectators for whom `is_gone` holds.
    pub fn drop_those(&mut self, is_gone: impl Fn(&PartyMember) -> bool) {
        self.members.retain(|member| !is_gone(member));
        self.spectators.retain(|spectator| !is_gone(spectator));
    }
}
