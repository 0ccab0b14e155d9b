//! A fake network for tests: every message is encoded to bytes, and arrives late.

use std::collections::VecDeque;

use serde::Serialize;
use serde::de::DeserializeOwned;
use woodlands_core::grid::Ticks;
use woodlands_game::protocol::{Bye, ClientEnd, Connection, HostEnd, Packet};
use woodlands_host::sim::Script;

use super::*;

/// One direction of a connection. Its clock counts the calls of `carry`.
#[derive(Default)]
struct OneWayLink {
    clock: u32,
    in_flight: VecDeque<(u32, Vec<u8>)>,
}

impl OneWayLink {
    fn carry<A: From<Bye>, M>(&mut self, from: &Connection<A, M>, to: &Connection<M, A>, delay: u32)
    where
        M: From<Bye> + Serialize + DeserializeOwned,
    {
        // A closed connection returns `Bye` for ever.
        for message in std::iter::from_fn(|| from.receive()).take(100) {
            let mut bytes = Vec::new();
            ciborium::into_writer(&message, &mut bytes).unwrap();
            self.in_flight.push_back((self.clock + delay, bytes));
        }
        while let Some((_, bytes)) = self.in_flight.pop_front_if(|(due, _)| *due <= self.clock) {
            to.send(ciborium::from_reader(&bytes[..]).unwrap());
        }
        self.clock += 1;
    }
}

/// A client at the far end of a network, which takes `delay` ticks each way.
pub struct Guest {
    pub client: Option<Client>,
    /// The packets that it has had.
    pub heard: Vec<Packet>,
    connection: ClientEnd,
    relay: (HostEnd, ClientEnd),
    lanes: [OneWayLink; 2],
    delay: u32,
}

impl Guest {
    pub fn knock(host: &mut Host, name: &str, delay: u32) -> Self {
        let (relay, connection) = Connection::pair();
        Client::greet(&connection, name);
        let relay = (relay, host.connect());
        let lanes = Default::default();
        Self { client: None, heard: Vec::new(), connection, relay, lanes, delay }
    }

    fn speak(&mut self) {
        self.lanes[0].carry(&self.relay.0, &self.relay.1, self.delay);
    }

    fn listen(&mut self) {
        self.lanes[1].carry(&self.relay.1, &self.relay.0, self.delay);
        self.client = self.client.take().or_else(|| Client::poll_welcome(&self.connection).unwrap());
        if let Some(client) = &mut self.client {
            self.heard.extend(std::iter::from_fn(|| client.poll_packet(&self.connection).unwrap()));
        }
    }
}

pub struct Network {
    pub host: Host,
    pub guests: Vec<Guest>,
}

impl Network {
    /// With a guest in each seat before the first tick.
    pub fn of(setup: Setup, delay: u32) -> Self {
        let players = setup.players;
        let about = SessionInfo::new(&setup, None);
        let mut host = Host::new(setup, about);
        let mut guests: Vec<_> = (0..players).map(|seat| Guest::knock(&mut host, &seat.to_string(), delay)).collect();
        while guests.iter().any(|guest| guest.client.is_none()) {
            guests.iter_mut().for_each(Guest::speak);
            host.poll();
            guests.iter_mut().for_each(Guest::listen);
        }
        Self { host, guests }
    }

    pub fn clients(&self) -> impl Iterator<Item = &Client> {
        self.guests.iter().filter_map(|guest| guest.client.as_ref())
    }

    /// Runs one tick, in which the first guests each follow a script.
    pub fn step(&mut self, scripts: &[Script]) {
        let now: Ticks = self.host.now();
        for (index, guest) in self.guests.iter_mut().enumerate() {
            if let Some(client) = &mut guest.client {
                scripts.get(index).into_iter().flat_map(|it| it.actions_at(now)).for_each(|action| client.act(action));
                client.send_input(&guest.connection);
            }
            guest.speak();
        }
        self.host.tick();
        self.guests.iter_mut().for_each(Guest::listen);
    }
}
