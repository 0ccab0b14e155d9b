//! One person in a party. Forwards messages between their connection and their seat in the game.

use std::time::Duration;

use woodlands_game::protocol::{Bye, ClientEnd, Hello, PlayerId, ToClient, ToHost};
use woodlands_host::host::Host;

use super::identity::Identity;
use super::message::{Attendance, FromParty, Lobby, PartyEnd, RosterEntry, ToParty};
use super::sanitize::{NameRefusal, personal_name};
use super::spectator_feed::SpectatorFeed;

/// The most messages read from one member in one poll. The rest wait, until the connection's queue overflows.
const MAX_MESSAGES_PER_POLL: usize = 64;
/// The least time between two chat lines or changes of name.
const CHAT_INTERVAL: Duration = Duration::from_millis(250);
/// The same for those who have no seat. There may be many, and their lines cover part of the players' maps.
const SPECTATOR_CHAT_INTERVAL: Duration = Duration::from_secs(1);

/// A new connection that has not sent its greeting yet.
pub struct Arrival {
    pub line: PartyEnd,
    pub attendance: Attendance,
    pub identity: Identity,
}

pub struct PartyMember {
    pub arrival: Arrival,
    pub name: String,
    /// The name that they asked for. They get it when they are given the seat that has it.
    pub wanted_name: Option<String>,
    pub token: Option<u64>,
    /// Whether they have no place in the current game yet.
    pub is_waiting: bool,
    /// Their connection to the current game, once they have asked for a seat.
    pub seat: Option<ClientEnd>,
    pub is_ready: bool,
    pub wants_pause: bool,
    /// What they are sent of a game while they are a spectator.
    pub feed: SpectatorFeed,
    moves: u32,
    last_lobby: Option<LobbyVersion>,
    quiet_until: Duration,
}

/// All that decides the lobby that one member is shown.
#[derive(PartialEq, Eq)]
struct LobbyVersion {
    revision: u64,
    name: String,
    moves: u32,
    is_watching: bool,
    has_seat: bool,
}

/// A message that is for the party, and not for the game.
pub enum MemberRequest {
    Rename(String),
    TakeNewSeat,
    Watch(Option<PlayerId>),
    EndPause,
    Say(String),
    Leave,
}

impl PartyMember {
    pub fn new(arrival: Arrival, name: String, wanted_name: Option<String>, token: Option<u64>) -> Self {
        Self {
            arrival,
            name,
            wanted_name,
            token,
            is_waiting: true,
            seat: None,
            is_ready: false,
            wants_pause: false,
            feed: SpectatorFeed::default(),
            moves: 0,
            last_lobby: None,
            quiet_until: Duration::ZERO,
        }
    }

    /// Takes the name of their new seat, and leaves any seat that they are in.
    pub fn move_to_seat(&mut self, name: String) {
        self.name = name;
        self.is_waiting = false;
        self.wants_pause = false;
        self.moves += u32::from(self.seat.take().is_some());
    }

    /// A name that is taken stays their wish, and they get it with the seat that has it.
    pub fn rename(&mut self, name: &str, is_taken: bool) -> Result<(), NameRefusal> {
        let name = personal_name(name)?;
        if self.seat.is_some() {
            return Err(NameRefusal::Playing);
        }
        self.wanted_name = Some(name.clone());
        if is_taken {
            return Err(NameRefusal::Taken);
        }
        self.name = name;
        Ok(())
    }

    pub fn is_hosting(&self) -> bool {
        self.arrival.attendance == Attendance::Hosting
    }

    /// Forwards their messages to the game, and returns at the first one that is for the party.
    pub fn poll(&mut self, mut host: Option<&mut Host>, now: Duration) -> Option<MemberRequest> {
        for _ in 0..MAX_MESSAGES_PER_POLL {
            match self.arrival.line.receive()? {
                ToParty::Game(message) => self.forward_to_game(message, host.as_deref_mut()),
                ToParty::Rename(name) if self.may_speak(now) => return Some(MemberRequest::Rename(name)),
                ToParty::Say(line) if self.may_speak(now) => return Some(MemberRequest::Say(line)),
                ToParty::TakeNewSeat => return Some(MemberRequest::TakeNewSeat),
                ToParty::Ready(is_ready) => self.is_ready = is_ready,
                ToParty::Pause(wants) if self.seat.is_some() => {
                    self.wants_pause = wants;
                    if !wants {
                        return Some(MemberRequest::EndPause);
                    }
                }
                ToParty::Watch(player) if self.seat.is_none() => return Some(MemberRequest::Watch(player)),
                ToParty::StopWatching => self.feed.stop(),
                ToParty::Rename(_) | ToParty::Say(_) | ToParty::Pause(_) | ToParty::Watch(_) => {}
                ToParty::Greeting(_) => {
                    self.dismiss(Bye::OutOfTurn);
                    return Some(MemberRequest::Leave);
                }
                ToParty::Bye(_) => return Some(MemberRequest::Leave),
            }
        }
        None
    }

    fn may_speak(&mut self, now: Duration) -> bool {
        let may = self.quiet_until <= now;
        let interval = if self.is_waiting { SPECTATOR_CHAT_INTERVAL } else { CHAT_INTERVAL };
        self.quiet_until = if may { now + interval } else { self.quiet_until };
        may
    }

    /// A member gets one seat in a game, under their name in the party. `Wait` is dropped, because only the party
    /// decides when to pause.
    fn forward_to_game(&mut self, message: ToHost, host: Option<&mut Host>) {
        match (message, &self.seat, host) {
            (ToHost::Hello(hello), None, Some(host)) if !self.is_waiting => {
                self.seat.insert(host.connect()).send(ToHost::Hello(Hello { name: self.name.clone(), ..hello }));
            }
            (input @ ToHost::Input(_), Some(seat), _) => {
                seat.set_round_trip(self.arrival.line.round_trip());
                seat.send(input);
            }
            _ => {}
        }
    }

    /// Forwards the game's messages to the member. Returns false if the game has disconnected them.
    pub fn forward_from_game(&self) -> bool {
        while let Some(message) = self.seat.as_ref().and_then(ClientEnd::receive) {
            if let ToClient::Bye(why) = message {
                self.dismiss(why);
                return false;
            }
            self.arrival.line.send(FromParty::Game(message));
        }
        true
    }

    /// Sends them the lobby, if it has changed. `revision` rises with each change of `lobby`.
    pub fn send_lobby(&mut self, lobby: &Lobby, revision: u64, has_seat: bool) {
        let is_watching = self.feed.is_on && lobby.game.is_some();
        let version = LobbyVersion { revision, name: self.name.clone(), moves: self.moves, is_watching, has_seat };
        if self.last_lobby.as_ref() == Some(&version) {
            return;
        }
        self.last_lobby = Some(version);
        self.arrival.line.send(FromParty::Lobby(Box::new(Lobby {
            you: self.name.clone(),
            return_code: self.arrival.identity.return_code().map(str::to_owned),
            moves: self.moves,
            is_watching,
            has_seat_for_newcomer: has_seat,
            ..lobby.clone()
        })));
    }

    pub fn dismiss(&self, why: Bye) {
        self.arrival.line.send(FromParty::Bye(why));
    }

    pub fn roster_entry(&self) -> RosterEntry {
        // Rounded, or the lobby would be sent again for every measurement.
        let round_trip_millis = (self.arrival.line.round_trip().as_millis() as u32 + 5) / 10 * 10;
        RosterEntry { name: self.name.clone(), attendance: self.arrival.attendance, round_trip_millis }
    }
}
