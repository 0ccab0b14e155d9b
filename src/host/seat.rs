//! One player's place in a game. It is kept when they disconnect.

use super::inputs::Inputs;
use super::presence::Presence;
use crate::client::Client;
use crate::protocol::{
    Applied, Bye, Command, HostEnd, Packet, PlayerId, SeatCommand, Status, ToClient, ToHost, Welcome,
};
use crate::rules::Body;

pub struct Seat {
    pub player: PlayerId,
    /// The player's name, once someone has taken the seat.
    pub name: Option<String>,
    /// A copy of the player's client that gets the same packets. Keyframes and `Welcome` messages are made from it.
    pub twin: Option<Client>,
    occupant: Option<Occupant>,
    /// `None` unless this is a party game.
    presence: Option<Presence>,
}

struct Occupant {
    connection: HostEnd,
    inputs: Inputs,
    asks_to_wait: bool,
}

impl Seat {
    /// `name` is the name that the server already has for this player.
    pub fn new(twin: Client, name: Option<String>) -> Self {
        let is_away = twin.view().status() == Status::Away;
        let presence = twin.scenario().together.then(|| Presence::new(name.is_some(), is_away));
        Self { player: twin.you(), name, twin: Some(twin), occupant: None, presence }
    }

    pub fn is_occupied(&self) -> bool {
        self.occupant.is_some()
    }

    /// A seat without a mirror cannot be taken, because there is nothing to build a `Welcome` from.
    pub fn is_free(&self) -> bool {
        self.occupant.is_none() && self.twin.is_some()
    }

    pub fn asks_to_wait(&self) -> bool {
        self.occupant.as_ref().is_some_and(|it| it.asks_to_wait)
    }

    pub fn has_input(&self) -> bool {
        self.occupant.as_ref().is_some_and(|it| it.inputs.count() > 0)
    }

    pub fn welcome(&mut self, name: String, connection: HostEnd) {
        let Some(twin) = &self.twin else { return };
        let welcome = Welcome { scenario: twin.scenario().clone(), knowledge: twin.knowledge() };
        connection.send(ToClient::Welcome(Box::new(welcome)));
        self.name = Some(name);
        self.occupant = Some(Occupant { connection, inputs: Inputs::default(), asks_to_wait: false });
    }

    /// Reads the messages that have arrived. Returns whether one was `Wait`.
    pub fn listen(&mut self) -> bool {
        let mut has_asked = false;
        while let Some(occupant) = &mut self.occupant
            && let Some(message) = occupant.connection.receive()
        {
            match message {
                ToHost::Input(input) => occupant.inputs.push(input),
                ToHost::Wait => (occupant.asks_to_wait, has_asked) = (true, true),
                ToHost::Hello(_) => self.dismiss(Bye::OutOfTurn),
                ToHost::Bye(_) => self.occupant = None,
            }
        }
        if let Some(occupant) = self.occupant.as_mut().filter(|_| self.presence.is_some()) {
            occupant.inputs.keep_within_limits();
        }
        has_asked
    }

    fn dismiss(&mut self, why: Bye) {
        if let Some(occupant) = self.occupant.take() {
            occupant.connection.send(ToClient::Bye(why));
        }
    }

    /// Returns any status changes of the seat, followed by the commands of one input.
    pub fn take_input(&mut self) -> Vec<Command> {
        let input = self.occupant.as_mut().and_then(|occupant| occupant.inputs.take());
        let Some(presence) = &self.presence else { return input.unwrap_or_default() };
        let news = presence.news(self.name.as_ref(), self.occupant.as_ref().map(|it| it.connection.round_trip()));
        let late = (input.is_none() && self.is_occupied()).then_some(SeatCommand::Late);
        news.into_iter().chain(late).map(Command::Seat).chain(input.into_iter().flatten()).collect()
    }

    /// Sends a tick's packet to the mirror and the client. `commands` are this player's commands in that tick.
    pub fn tell<'a>(&mut self, commands: impl Iterator<Item = &'a Command>, mut packet: Packet, body: Body) {
        for command in commands {
            match (command, &mut self.presence, &mut self.twin) {
                (Command::Seat(command), Some(presence), _) => {
                    presence.note(command);
                    if let SeatCommand::Named(name) = command {
                        self.name.get_or_insert_with(|| name.clone());
                    }
                }
                (_, _, Some(twin)) => drop(twin.note(command)),
                _ => {}
            }
        }
        if let Some(twin) = &mut self.twin {
            twin.receive(&packet);
        }
        if let Some(occupant) = &self.occupant {
            let queued = occupant.inputs.count().try_into().unwrap_or(u8::MAX);
            packet.applied = Some(Applied { sequence: occupant.inputs.applied, queued, body });
            occupant.connection.send(ToClient::Packet(packet));
        }
    }
}
