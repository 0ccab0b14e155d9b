//! Who is in a party: who gets in, under which name, and whose seat is kept.

use std::net::IpAddr;

use super::member::{Arrival, PartyMember};
use super::message::{Attendance, FromParty, Greeting, RosterEntry};
use super::names::{self, BOT, GUEST, is_bot_name, sanitize_name};
use crate::protocol::{Bye, MAX_PARTY_SIZE};

#[derive(Default)]
pub struct PartyRoster {
    /// In the order in which they joined.
    pub members: Vec<PartyMember>,
    pub bots: Vec<String>,
    /// The names of the seats in the game that is on, or is about to be resumed.
    pub seats: Vec<String>,
    /// The address of each `ssh` guest who has left a seat. `ssh` sends no name, so this is how they are recognised.
    addresses: Vec<(String, IpAddr)>,
}

impl PartyRoster {
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.members.iter().map(|member| &member.name).chain(&self.bots)
    }

    fn is_here(&self, name: &str) -> bool {
        self.names().any(|it| it == name)
    }

    fn away(&self) -> impl Iterator<Item = &String> {
        self.seats.iter().filter(|name| !self.is_here(name))
    }

    fn is_away(&self, name: &str) -> bool {
        self.away().any(|it| it == name)
    }

    /// The names, of those present or of kept seats, that `name` could be mistaken for.
    fn lookalikes<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a String> {
        self.names().chain(self.away()).filter(move |other| names::look_alike(other, name))
    }

    /// Whether there is a seat that nobody has had.
    fn has_room(&self) -> bool {
        let settled = self.members.iter().filter(|member| !member.must_choose).count();
        settled + self.bots.len() + self.away().count() < MAX_PARTY_SIZE
    }

    /// Admits someone and returns their name, or sends them the reason for refusing.
    pub fn admit(&mut self, arrival: Arrival, Greeting { name, token }: Greeting) -> Option<String> {
        self.members.retain(|member| token.is_none() || member.token != token);
        let wanted =
            Some(sanitize_name(&name)).filter(|name| !name.is_empty()).or_else(|| self.name_by_address(&arrival));
        let is_back = wanted.as_ref().is_some_and(|name| self.is_away(name));
        // Whoever resumes a game may have played it under any name.
        let is_unknown = wanted.is_none() || arrival.attendance == Attendance::Hosting && !is_back;
        let must_choose = is_unknown && self.away().next().is_some();
        if !is_back && !must_choose && !self.has_room() {
            // A bot gives way to a person, unless it already has a seat in the current game.
            self.bots.pop_if(|bot| !self.seats.contains(bot));
        }
        if !(is_back || self.has_room() || must_choose && self.members.len() < MAX_PARTY_SIZE) {
            arrival.line.send(FromParty::Bye(Bye::NoSeat));
            return None;
        }
        let name = self.unique_name(wanted);
        self.members.push(PartyMember::new(arrival, name.clone(), token, must_choose));
        Some(name)
    }

    fn name_by_address(&self, arrival: &Arrival) -> Option<String> {
        let mut theirs =
            self.addresses.iter().filter(|(name, address)| Some(*address) == arrival.address && self.is_away(name));
        theirs.next().filter(|_| theirs.next().is_none()).map(|(name, _)| name.clone())
    }

    /// The wanted name, unless it looks like one that is in use. A generated name is never that of a kept seat.
    fn unique_name(&self, wanted: Option<String>) -> String {
        let is_taken = |name: &str| self.lookalikes(name).next().is_some() || is_bot_name(name);
        match wanted.filter(|name| name != BOT && !is_bot_name(name)) {
            Some(name) if self.is_away(&name) || !is_taken(&name) => name,
            Some(name) => names::numbered(&name, 2, is_taken),
            None => names::numbered(GUEST, 1, is_taken),
        }
    }

    /// A seated member cannot change their name. Any other member can, if that leaves them a seat to take.
    pub fn rename(&mut self, index: usize, name: &str) {
        let name = sanitize_name(name);
        let member = &self.members[index];
        let is_distinct = self.is_away(&name) || self.lookalikes(&name).all(|other| *other == member.name);
        let is_free = name == member.name || !name.is_empty() && is_distinct && !is_bot_name(&name);
        let needs_room = member.must_choose || self.seats.contains(&member.name);
        if is_free && member.seat.is_none() && (self.is_away(&name) || !needs_room || self.has_room()) {
            self.members[index].name = name;
            self.members[index].must_choose = false;
        }
    }

    pub fn remove(&mut self, index: usize) -> PartyMember {
        let member = self.members.remove(index);
        self.addresses.retain(|(name, _)| *name != member.name && self.seats.contains(name));
        let address = member.arrival.address.filter(|_| member.arrival.attendance == Attendance::OverSsh);
        self.addresses.extend(address.map(|address| (member.name.clone(), address)));
        member
    }

    pub fn add_bot(&mut self) {
        let kept = self.away().find(|name| is_bot_name(name)).cloned();
        if let Some(kept) = kept {
            self.bots.push(kept);
        } else if self.has_room() {
            self.bots.push(names::numbered(BOT, 1, |name| self.lookalikes(name).next().is_some()));
        }
    }

    /// Keeps the seats of a resumed game, and fills the bots' seats again.
    pub fn keep_seats(&mut self, seats: Vec<String>) {
        self.bots = seats.iter().filter(|name| is_bot_name(name)).cloned().collect();
        self.seats = seats;
    }

    pub fn forget_seats(&mut self) {
        self.seats.clear();
        self.members.iter_mut().for_each(|member| (member.seat, member.must_choose) = (None, false));
        self.bots.truncate(MAX_PARTY_SIZE.saturating_sub(self.members.len()));
        for member in self.members.drain(MAX_PARTY_SIZE.min(self.members.len())..) {
            member.dismiss(Bye::NoSeat);
        }
    }

    /// Lists those with seats first, in seat order, and then the rest.
    pub fn entries(&self) -> Vec<RosterEntry> {
        let absent =
            |attendance| move |name: &String| RosterEntry { name: name.clone(), attendance, round_trip_millis: 0 };
        let present =
            self.members.iter().map(PartyMember::roster_entry).chain(self.bots.iter().map(absent(Attendance::Bot)));
        let mut listings: Vec<_> = present.chain(self.away().map(absent(Attendance::Away))).collect();
        listings.sort_by_key(|it| self.seats.iter().position(|name| *name == it.name).unwrap_or(MAX_PARTY_SIZE));
        listings
    }
}
