//! One player's place in a game. It is kept when they disconnect.

use woodlands_core::common::Body;
use woodlands_core::level::Level;
use woodlands_game::client::Client;
use woodlands_game::protocol::{
    Applied, Bye, Command, HostEnd, Packet, PlayerId, SeatCommand, Status, ToClient, ToHost, Welcome,
};

use super::game_result::result_for;
use super::input_queue::InputQueue;
use super::seat_status::SeatStatus;
use woodlands_session::session::SessionInfo;

pub struct Seat {
    pub player: PlayerId,
    /// The player's name, once someone has taken the seat.
    pub name: Option<String>,
    /// A copy of the player's client that gets the same packets. Keyframes and `Welcome` messages are made from it.
    pub mirror: Option<Client>,
    occupant: Option<Occupant>,
    /// `None` unless this is a party game.
    status: Option<SeatStatus>,
}

struct Occupant {
    connection: HostEnd,
    inputs: InputQueue,
    asks_to_wait: bool,
    has_result: bool,
}

impl Seat {
    /// `name` is the name that the server already has for this player.
    pub fn new(mirror: Client, name: Option<String>) -> Self {
        let is_away = mirror.view().status() == Status::Away;
        let status = mirror.scenario().together.then(|| SeatStatus::new(name.is_some(), is_away));
        Self { player: mirror.you(), name, mirror: Some(mirror), occupant: None, status }
    }

    pub fn is_occupied(&self) -> bool {
        self.occupant.is_some()
    }

    /// A seat without a mirror cannot be taken, because there is nothing to build a `Welcome` from.
    pub fn is_free(&self) -> bool {
        self.occupant.is_none() && self.mirror.is_some()
    }

    pub fn asks_to_wait(&self) -> bool {
        self.occupant.as_ref().is_some_and(|it| it.asks_to_wait)
    }

    pub fn has_input(&self) -> bool {
        self.occupant.as_ref().is_some_and(|it| it.inputs.count() > 0)
    }

    /// A seat that changes its name may have changed hands, so it forgets the chat.
    pub fn rename(&mut self, name: &str) {
        if self.name.as_deref() == Some(name) {
            return;
        }
        if let Some(status) = &mut self.status {
            status.forget_name();
        }
        if self.name.replace(name.to_owned()).is_some()
            && let Some(mirror) = &mut self.mirror
        {
            let mut knowledge = mirror.knowledge();
            knowledge.state.party.chat.clear();
            *mirror = Client::new(Welcome { scenario: mirror.scenario().clone(), knowledge });
        }
    }

    pub fn welcome(&mut self, name: String, connection: HostEnd) {
        let Some(mirror) = &self.mirror else { return };
        let welcome = Welcome { scenario: mirror.scenario().clone(), knowledge: mirror.knowledge() };
        connection.send(ToClient::Welcome(Box::new(welcome)));
        self.name = Some(name);
        self.occupant =
            Some(Occupant { connection, inputs: InputQueue::default(), asks_to_wait: false, has_result: false });
    }

    /// Reads the messages that have arrived. Returns whether one was `Wait`.
    pub fn poll(&mut self) -> bool {
        let mut has_asked = false;
        while let Some(occupant) = &mut self.occupant
            && let Some(message) = occupant.connection.receive()
        {
            match message {
                ToHost::Input(input) => occupant.inputs.push(input),
                ToHost::Wait => (occupant.asks_to_wait, has_asked) = (true, true),
                ToHost::Hello(_) => self.disconnect(Bye::OutOfTurn),
                ToHost::Bye(_) => self.occupant = None,
            }
        }
        if let Some(occupant) = self.occupant.as_mut().filter(|_| self.status.is_some()) {
            occupant.inputs.enforce_limits();
        }
        has_asked
    }

    fn disconnect(&mut self, why: Bye) {
        if let Some(occupant) = self.occupant.take() {
            occupant.connection.send(ToClient::Bye(why));
        }
    }

    /// Returns any status changes of the seat, followed by the commands of one input.
    pub fn take_input(&mut self) -> Vec<Command> {
        let input = self.occupant.as_mut().and_then(|occupant| occupant.inputs.take());
        let Some(status) = &self.status else { return input.unwrap_or_default() };
        let changes = status.changes(self.name.as_ref(), self.occupant.as_ref().map(|it| it.connection.round_trip()));
        let late = (input.is_none() && self.is_occupied()).then_some(SeatCommand::Late);
        changes.into_iter().chain(late).map(Command::Seat).chain(input.into_iter().flatten()).collect()
    }

    /// Sends a tick's packet to the mirror and the client. `commands` are this player's commands in that tick.
    pub fn send_tick<'a>(&mut self, commands: impl Iterator<Item = &'a Command>, mut packet: Packet, body: Body) {
        for command in commands {
            match (command, &mut self.status, &mut self.mirror) {
                (Command::Seat(command), Some(status), _) => {
                    status.apply(command);
                    if let SeatCommand::Named(name) = command {
                        self.name = Some(name.clone());
                    }
                }
                (_, _, Some(mirror)) => drop(mirror.apply_locally(command)),
                _ => {}
            }
        }
        if let Some(mirror) = &mut self.mirror {
            mirror.receive(&packet);
        }
        if let Some(occupant) = &self.occupant {
            let queued = occupant.inputs.count().try_into().unwrap_or(u8::MAX);
            packet.applied = Some(Applied { sequence: occupant.inputs.applied, queued, body });
            occupant.connection.send(ToClient::Packet(packet));
        }
    }

    /// Sends the client its result, if its game has ended and it has not had that yet.
    pub fn send_result(&mut self, info: &SessionInfo, level: &Level) {
        if let Some(occupant) = &mut self.occupant
            && !occupant.has_result
            && let Some(result) = self.mirror.as_ref().and_then(|mirror| result_for(&mirror.view(), info, level))
        {
            occupant.connection.send(ToClient::Result(Box::new(result)));
            occupant.has_result = true;
        }
    }
}
