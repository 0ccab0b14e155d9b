//! One player's place in a game, which outlasts their connection.

use std::collections::VecDeque;

use crate::client::Client;
use crate::protocol::{Applied, Bye, Command, HostEnd, Input, Packet, PlayerId, ToClient, ToHost, Welcome};
use crate::rules::Body;

pub struct Seat {
    pub player: PlayerId,
    /// Whose it is, once someone has taken it.
    pub name: Option<String>,
    /// A client that is given all that the player's is, for keyframes and for whoever takes the seat next.
    pub twin: Option<Client>,
    occupant: Option<Occupant>,
}

struct Occupant {
    connection: HostEnd,
    inputs: VecDeque<Input>,
    applied: u32,
    asks_to_wait: bool,
}

impl Seat {
    pub fn new(twin: Client) -> Self {
        Self { player: twin.you(), name: None, twin: Some(twin), occupant: None }
    }

    pub fn is_occupied(&self) -> bool {
        self.occupant.is_some()
    }

    /// Without a twin nobody can be told what its player knows.
    pub fn is_free(&self) -> bool {
        self.occupant.is_none() && self.twin.is_some()
    }

    pub fn asks_to_wait(&self) -> bool {
        self.occupant.as_ref().is_some_and(|it| it.asks_to_wait)
    }

    pub fn has_input(&self) -> bool {
        self.occupant.as_ref().is_some_and(|it| !it.inputs.is_empty())
    }

    pub fn welcome(&mut self, name: String, connection: HostEnd) {
        let Some(twin) = &self.twin else { return };
        let welcome = Welcome { scenario: twin.scenario().clone(), knowledge: twin.knowledge() };
        connection.send(ToClient::Welcome(Box::new(welcome)));
        self.name = Some(name);
        self.occupant = Some(Occupant { connection, inputs: VecDeque::new(), applied: 0, asks_to_wait: false });
    }

    /// Reads what has arrived. True if that held a request to wait.
    pub fn listen(&mut self) -> bool {
        let mut has_asked = false;
        while let Some(occupant) = &mut self.occupant
            && let Some(message) = occupant.connection.receive()
        {
            match message {
                ToHost::Input(input) => occupant.inputs.push_back(input),
                ToHost::Wait => (occupant.asks_to_wait, has_asked) = (true, true),
                ToHost::Hello(_) => self.dismiss(Bye::OutOfTurn),
                ToHost::Bye(_) => self.occupant = None,
            }
        }
        has_asked
    }

    fn dismiss(&mut self, why: Bye) {
        if let Some(occupant) = self.occupant.take() {
            occupant.connection.send(ToClient::Bye(why));
        }
    }

    /// The commands of one input: a tick takes no more, so that the client can predict each tick.
    pub fn take_input(&mut self) -> Vec<Command> {
        let Some(occupant) = &mut self.occupant else { return Vec::new() };
        let Some(input) = occupant.inputs.pop_front() else { return Vec::new() };
        occupant.applied = input.sequence;
        input.commands
    }

    /// Passes on a tick in which the player gave these commands.
    pub fn tell<'a>(&mut self, commands: impl Iterator<Item = &'a Command>, mut packet: Packet, body: Body) {
        if let Some(twin) = &mut self.twin {
            for command in commands {
                twin.note(command);
            }
            twin.receive(&packet);
        }
        if let Some(occupant) = &self.occupant {
            packet.applied = Some(Applied { sequence: occupant.applied, body });
            occupant.connection.send(ToClient::Packet(packet));
        }
    }
}
