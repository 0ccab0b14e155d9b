//! A person in a party, and the relay between their line and their seat.

use std::net::IpAddr;
use std::time::Duration;

use super::message::{Attendance, FromParty, Lobby, PartyEnd, RollEntry, ToParty};
use crate::host::Host;
use crate::protocol::{Bye, ClientEnd, Hello, ToClient, ToHost};

/// The most messages of one member's that are read at a time. More wait, until their line jams.
const AT_A_TIME: usize = 64;
/// The least time between two lines, or two changes of name.
const BREATH: Duration = Duration::from_millis(250);

/// Someone at the door, who is to send a greeting.
pub struct Arrival {
    pub line: PartyEnd,
    pub attendance: Attendance,
    /// `None` for the host's own screen.
    pub address: Option<IpAddr>,
}

pub struct Member {
    pub arrival: Arrival,
    pub name: String,
    pub token: Option<u64>,
    /// One who is not known by their name, and came while seats were away.
    pub must_choose: bool,
    /// Their line to the game that is on, once they have asked for one.
    pub seat: Option<ClientEnd>,
    told: Option<Lobby>,
    quiet_until: Duration,
}

/// What a member wants of the party itself.
pub enum Wish {
    Rename(String),
    Say(String),
    Leave,
}

impl Member {
    pub fn new(arrival: Arrival, name: String, token: Option<u64>, must_choose: bool) -> Self {
        Self { arrival, name, token, must_choose, seat: None, told: None, quiet_until: Duration::ZERO }
    }

    /// Passes what they have sent on to the game, up to the first thing that is the party's business.
    pub fn listen(&mut self, mut host: Option<&mut Host>, now: Duration) -> Option<Wish> {
        for _ in 0..AT_A_TIME {
            match self.arrival.line.receive()? {
                ToParty::Game(message) => self.pass_up(message, host.as_deref_mut()),
                ToParty::Rename(name) if self.may_speak(now) => return Some(Wish::Rename(name)),
                ToParty::Say(line) if self.may_speak(now) => return Some(Wish::Say(line)),
                ToParty::Rename(_) | ToParty::Say(_) => {}
                ToParty::Greeting(_) => {
                    self.dismiss(Bye::OutOfTurn);
                    return Some(Wish::Leave);
                }
                ToParty::Bye(_) => return Some(Wish::Leave),
            }
        }
        None
    }

    fn may_speak(&mut self, now: Duration) -> bool {
        let may = self.quiet_until <= now;
        self.quiet_until = if may { now + BREATH } else { self.quiet_until };
        may
    }

    /// A member has one seat in a game, which goes by the name that the party knows them by. Only
    /// the party decides when time stands still.
    fn pass_up(&mut self, message: ToHost, host: Option<&mut Host>) {
        match (message, &self.seat, host) {
            (ToHost::Hello(hello), None, Some(host)) if !self.must_choose => {
                self.seat.insert(host.connect()).send(ToHost::Hello(Hello { name: self.name.clone(), ..hello }));
            }
            (input @ ToHost::Input(_), Some(seat), _) => {
                seat.set_round_trip(self.arrival.line.round_trip());
                seat.send(input);
            }
            _ => {}
        }
    }

    /// Passes on what the game has sent. False if it has put them out.
    pub fn pass_down(&self) -> bool {
        while let Some(message) = self.seat.as_ref().and_then(ClientEnd::receive) {
            if let ToClient::Bye(why) = message {
                self.dismiss(why);
                return false;
            }
            self.arrival.line.send(FromParty::Game(message));
        }
        true
    }

    /// Shows them the lobby, if it has changed.
    pub fn tell(&mut self, lobby: &Lobby) {
        let own = Lobby { you: self.name.clone(), must_choose: self.must_choose, ..lobby.clone() };
        if self.told.as_ref() != Some(&own) {
            self.arrival.line.send(FromParty::Lobby(self.told.insert(own).clone()));
        }
    }

    pub fn dismiss(&self, why: Bye) {
        self.arrival.line.send(FromParty::Bye(why));
    }

    pub fn listing(&self) -> RollEntry {
        // Rounded, or the lobby would be sent again for every measurement.
        let round_trip_millis = (self.arrival.line.round_trip().as_millis() as u32 + 5) / 10 * 10;
        RollEntry { name: self.name.clone(), attendance: self.arrival.attendance, round_trip_millis }
    }
}
