//! Who is in a party: who gets in, under which name, and who owns each seat.
//!
//! No two people, bots or seats share a name, except that a seat has the name of whoever is in it.

mod spectators;

use woodlands_core::sort;
use woodlands_game::protocol::{Bye, MAX_PARTY_SIZE};

use super::identity::Identity;
use super::member::{Arrival, PartyMember};
use super::message::{Attendance, FromParty, Greeting, RosterEntry};
use super::sanitize::{self, BOT, GUEST, is_bot_name, personal_name};
use super::seat_owners::Owner;

#[derive(Default)]
pub struct PartyRoster {
    /// In the order in which they joined.
    pub members: Vec<PartyMember>,
    pub spectators: Vec<PartyMember>,
    pub bots: Vec<String>,
    /// Those of the game that is on, or is about to be resumed.
    seats: Vec<PartySeat>,
}

struct PartySeat {
    name: String,
    owner: Owner,
}

impl PartyRoster {
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.members.iter().map(|member| &member.name).chain(&self.bots)
    }

    pub fn seat_names(&self) -> Vec<String> {
        self.seats.iter().map(|seat| seat.name.clone()).collect()
    }

    pub fn owners(&self) -> Vec<Owner> {
        self.seats.iter().map(|seat| seat.owner.clone()).collect()
    }

    fn member_named(&self, name: &str) -> Option<usize> {
        self.members.iter().position(|member| member.name == name)
    }

    fn seat_named(&self, name: &str) -> Option<usize> {
        self.seats.iter().position(|seat| seat.name == name)
    }

    fn empty_seats(&self) -> impl Iterator<Item = &PartySeat> {
        self.seats.iter().filter(|seat| self.names().all(|name| *name != seat.name))
    }

    /// An empty seat with this owner. If there are several, one with the given name comes first.
    fn empty_seat_of(&self, owner: &Owner, name: Option<&String>) -> Option<usize> {
        let seats = self.empty_seats().filter(|seat| seat.owner == *owner);
        self.seat_named(&seats.min_by_key(|seat| Some(&seat.name) != name)?.name)
    }

    /// Whether the seat of this name is empty, and is not free for others.
    pub fn is_kept(&self, name: &str) -> bool {
        self.empty_seats().any(|seat| seat.name == name && seat.owner != Owner::Nobody)
    }

    /// The owners of the empty seats.
    pub fn absent_people(&self) -> Vec<Identity> {
        let person = |seat: &PartySeat| if let Owner::Person(who) = &seat.owner { Some(who.clone()) } else { None };
        self.empty_seats().filter_map(person).collect()
    }

    /// Whether an empty seat's owner is known by a return code.
    pub fn awaits_return_code(&self) -> bool {
        self.absent_people().iter().any(|person| person.return_code().is_some())
    }

    /// Whether the game can have one more seat.
    fn has_room(&self) -> bool {
        let settled = self.members.iter().filter(|member| !member.is_waiting).count();
        settled + self.bots.len() + self.empty_seats().count() < MAX_PARTY_SIZE
    }

    pub fn has_free_seat(&self) -> bool {
        self.empty_seat_of(&Owner::Nobody, None).is_some()
    }

    pub fn has_seat_for_newcomer(&self) -> bool {
        self.has_free_seat() || self.has_room()
    }

    /// Admits someone and returns them, or sends them the reason for refusing. A full party makes them a spectator.
    pub fn admit(&mut self, arrival: Arrival, greeting: &Greeting, watches_at_once: bool) -> Option<&PartyMember> {
        let has_own_seat = self.absent_people().contains(&arrival.identity);
        let is_spectator = greeting.watches || !has_own_seat && self.members.len() >= MAX_PARTY_SIZE;
        if is_spectator && !self.has_room_to_watch() {
            arrival.line.send(FromParty::Bye(if greeting.watches { Bye::NoRoomToWatch } else { Bye::NoSeat }));
            return None;
        }
        if !is_spectator && !has_own_seat {
            self.make_room();
        }
        let wanted = personal_name(&greeting.name).ok();
        let name = self.unique_name(wanted.as_deref(), &[]);
        let mut member = PartyMember::new(arrival, name, wanted, greeting.token);
        if is_spectator {
            member.feed.is_on = watches_at_once;
            self.spectators.push(member);
            return self.spectators.last();
        }
        self.members.push(member);
        self.place(self.members.len() - 1);
        self.members.last()
    }

    /// A bot gives way to a person, unless it already has a seat in the current game.
    fn make_room(&mut self) {
        if !self.has_seat_for_newcomer() {
            self.bots.pop_if(|bot| self.seats.iter().all(|seat| seat.name != *bot));
        }
    }

    /// Seats those who wait, where that has become possible.
    pub fn place_waiting(&mut self) {
        for index in 0..self.members.len() {
            if self.members[index].is_waiting {
                self.place(index);
            }
        }
    }

    /// Gives a waiting member their own seat, or else any. They go on waiting if an empty seat may be theirs.
    fn place(&mut self, index: usize) {
        let member = &self.members[index];
        let identity = &member.arrival.identity;
        let may_be_theirs = |seat: &PartySeat| match &seat.owner {
            // They may have left out their return code.
            Owner::Person(owner) => owner.return_code().is_some() && identity.return_code().is_some(),
            Owner::Unknown => true,
            Owner::Nobody => false,
        };
        if let Some(seat) = self.empty_seat_of(&Owner::Person(identity.clone()), member.wanted_name.as_ref()) {
            // A seat still has a bot's name if its game was closed straight after it was given away.
            self.members[index].wanted_name = Some(self.seats[seat].name.clone()).filter(|name| !is_bot_name(name));
            self.move_to(index, seat);
        } else if !self.empty_seats().any(may_be_theirs) {
            self.take_new_seat(index);
        }
    }

    /// Gives a waiting member a seat that nobody owns, if there is one.
    pub fn take_new_seat(&mut self, index: usize) {
        let member = &self.members[index];
        match self.empty_seat_of(&Owner::Nobody, member.wanted_name.as_ref()) {
            _ if !member.is_waiting => {}
            Some(seat) => self.move_to(index, seat),
            None => self.members[index].is_waiting = !self.has_room(),
        }
    }

    /// Makes a member the owner of a seat that has no person in it. Any seat that they leave becomes free.
    fn move_to(&mut self, index: usize, seat: usize) {
        let old_name = self.members[index].name.clone();
        let seat_name = self.seats[seat].name.clone();
        let name = match &self.members[index].wanted_name {
            Some(wanted) => self.unique_name(Some(wanted), &[&old_name, &seat_name]),
            None => old_name.clone(),
        };
        self.bots.retain(|bot| *bot != seat_name);
        if let Some(old_seat) = self.seat_named(&old_name) {
            let name = if sanitize::look_alike(&name, &old_name) { seat_name } else { old_name };
            self.seats[old_seat] = PartySeat { name, owner: Owner::Nobody };
        }
        let member = &mut self.members[index];
        self.seats[seat] = PartySeat { name: name.clone(), owner: Owner::Person(member.arrival.identity.clone()) };
        member.move_to_seat(name);
    }

    /// The seat of this name, unless a person is in it.
    fn seat_to_give(&self, name: &str) -> Option<usize> {
        self.seat_named(name).filter(|_| self.member_named(name).is_none())
    }

    pub fn give_seat(&mut self, seat: &str, to: &str) {
        let Some(seat) = self.seat_to_give(seat) else { return };
        let spectator = self.spectators.iter().position(|spectator| spectator.name == to);
        if let Some(index) = spectator.map(|index| self.make_member(index)).or_else(|| self.member_named(to)) {
            self.move_to(index, seat);
        }
    }

    pub fn give_seat_to_bot(&mut self, seat: &str) {
        let Some(index) = self.seat_to_give(seat).filter(|_| self.bots.iter().all(|bot| bot != seat)) else { return };
        let name = sanitize::numbered(BOT, 1, |name| self.is_taken(name, &[seat]));
        self.bots.push(name.clone());
        self.seats[index] = PartySeat { name, owner: Owner::Nobody };
    }

    pub fn free_seat(&mut self, seat: &str) {
        if let Some(index) = self.seat_to_give(seat) {
            self.seats[index].owner = Owner::Nobody;
        }
    }

    /// Whether `name` could be mistaken for that of a person, a bot or a seat, other than those in `except`.
    fn is_taken(&self, name: &str, except: &[&str]) -> bool {
        let spectators = self.spectators.iter().map(|spectator| &spectator.name);
        let mut all = self.names().chain(spectators).chain(self.seats.iter().map(|seat| &seat.name));
        all.any(|other| !except.contains(&other.as_str()) && sanitize::look_alike(other, name))
    }

    /// The wanted name, with a number if it is taken.
    fn unique_name(&self, wanted: Option<&str>, except: &[&str]) -> String {
        let is_taken = |name: &str| self.is_taken(name, except) || is_bot_name(name);
        match wanted {
            Some(name) if !is_taken(name) => name.to_owned(),
            Some(name) => sanitize::numbered(name, 2, is_taken),
            None => sanitize::numbered(GUEST, 1, is_taken),
        }
    }

    /// Changes someone's name and returns the new one, or sends them the reason for refusing.
    pub fn rename(&mut self, old_name: &str, wanted: &str) -> Option<String> {
        let is_taken = personal_name(wanted).is_ok_and(|name| self.is_taken(&name, &[old_name]));
        let member = self.everyone_mut().find(|member| member.name == old_name)?;
        if let Err(why) = member.rename(wanted, is_taken) {
            member.arrival.line.send(FromParty::NameRefused(why));
            return None;
        }
        let name = member.name.clone();
        if let Some(seat) = self.seat_named(old_name) {
            self.seats[seat].name.clone_from(&name);
        }
        Some(name)
    }

    /// Takes a bot or a person out of the party, and frees their seats. Returns who the person was.
    pub fn expel(&mut self, name: &str) -> Option<Identity> {
        self.bots.retain(|bot| bot != name);
        let member = match self.spectators.iter().position(|spectator| spectator.name == name) {
            Some(index) => self.spectators.remove(index),
            None => self.members.remove(self.member_named(name)?),
        };
        member.dismiss(Bye::Removed);
        let owner = Owner::Person(member.arrival.identity.clone());
        while let Some(seat) = self.empty_seat_of(&owner, None) {
            self.seats[seat].owner = Owner::Nobody;
        }
        Some(member.arrival.identity)
    }

    pub fn add_bot(&mut self) {
        if let Some(seat) = self.empty_seat_of(&Owner::Nobody, None) {
            self.give_seat_to_bot(&self.seats[seat].name.clone());
        } else if self.has_room() {
            self.bots.push(sanitize::numbered(BOT, 1, |name| self.is_taken(name, &[])));
        }
    }

    /// Takes in the seats that the game has gained. `names` lists all its seats.
    pub fn add_seats(&mut self, names: Vec<String>) {
        for name in names.into_iter().skip(self.seats.len()) {
            let person = self.member_named(&name).map(|index| self.members[index].arrival.identity.clone());
            self.seats.push(PartySeat { name, owner: person.map_or(Owner::Nobody, Owner::Person) });
        }
    }

    /// Keeps the seats of a resumed game, and fills the bots' seats again.
    pub fn keep_seats(&mut self, names: Vec<String>, owners: Vec<Owner>) {
        let owners = owners.into_iter().chain(std::iter::repeat(Owner::Unknown));
        self.seats = names.into_iter().zip(owners).map(|(name, owner)| PartySeat { name, owner }).collect();
        self.bots.clear();
        for seat in &mut self.seats {
            if is_bot_name(&seat.name) && !matches!(seat.owner, Owner::Person(_)) {
                seat.owner = Owner::Nobody;
                self.bots.push(seat.name.clone());
            }
        }
        // Those who are here come in again, since a name that matches a seat's must not get them that seat.
        let members = std::mem::take(&mut self.members);
        let spectators = std::mem::take(&mut self.spectators);
        for mut member in members {
            member.name = self.unique_name(Some(&member.name), &[]);
            member.is_waiting = true;
            self.members.push(member);
            self.place(self.members.len() - 1);
        }
        for mut spectator in spectators {
            spectator.name = self.unique_name(Some(&spectator.name), &[]);
            self.spectators.push(spectator);
        }
    }

    pub fn free_unknown_seats(&mut self) {
        for seat in self.seats.iter_mut().filter(|seat| seat.owner == Owner::Unknown) {
            seat.owner = Owner::Nobody;
        }
    }

    pub fn forget_seats(&mut self) {
        self.seats.clear();
        sort::by_key(&mut self.members, |member| member.is_waiting);
        for member in &mut self.members {
            member.seat = None;
            member.is_waiting = false;
            member.is_ready = false;
            member.wants_pause = false;
        }
        self.move_surplus_to_spectators();
        self.reset_feeds();
        self.bots.truncate(MAX_PARTY_SIZE - self.members.len());
    }

    /// Lists those with seats first, in seat order. Those who wait for a seat are left out.
    pub fn entries(&self) -> Vec<RosterEntry> {
        let entry = |name: &String, attendance| RosterEntry { name: name.clone(), attendance, round_trip_millis: 0 };
        let people = self.members.iter().filter(|member| !member.is_waiting).map(PartyMember::roster_entry);
        let bots = self.bots.iter().map(|name| entry(name, Attendance::Bot));
        let empty = self.empty_seats().map(|seat| {
            entry(&seat.name, if seat.owner == Owner::Nobody { Attendance::Free } else { Attendance::Away })
        });
        let mut listings: Vec<_> = people.chain(bots).chain(empty).collect();
        sort::by_key(&mut listings, |it| self.seat_named(&it.name).unwrap_or(MAX_PARTY_SIZE));
        listings
    }

    /// Those whom the next game waits for. One who has no seat in it is not asked, unless they host.
    pub fn unready(&self) -> Vec<String> {
        let asked = self.members.iter().filter(|member| !member.is_waiting || member.is_hosting());
        asked.filter(|member| !member.is_ready).map(|member| member.name.clone()).collect()
    }

    pub fn waiting(&self) -> Vec<String> {
        self.members.iter().filter(|member| member.is_waiting).map(|member| member.name.clone()).collect()
    }
}
