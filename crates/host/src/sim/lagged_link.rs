//! Simulates network lag between a client and the host.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::time::Duration;

use woodlands_core::grid::{Dice, Ticks};
use woodlands_game::protocol::{Bye, ClientEnd, Connection, HostEnd, PlayerId, ToClient, ToHost};

/// The round-trip time. Messages keep their order, as they do over TCP.
#[derive(Clone, Copy, Debug)]
pub enum Lag {
    Steady(Duration),
    /// Each message gets a random delay, so that a round trip takes at most `most`.
    Uneven {
        most: Duration,
        seed: u64,
    },
}

/// Sits between a client and the host, and delays the messages in both directions.
pub struct LaggedLink {
    to_client: HostEnd,
    to_host: ClientEnd,
    up: DelayQueue<ToHost>,
    down: DelayQueue<ToClient>,
}

impl LaggedLink {
    /// Takes the place of the host at the far end of a player's connection.
    pub fn insert_into(connection: &mut ClientEnd, player: PlayerId, lag: Lag) -> Self {
        let (round_trip, seed) = match lag {
            Lag::Steady(round_trip) => (round_trip, None),
            Lag::Uneven { most, seed } => (most, Some(seed)),
        };
        let (to_client, near_end) = Connection::pair();
        let to_host = std::mem::replace(connection, near_end);
        to_host.set_round_trip(round_trip);
        // What arrives in the middle of a tick waits for its end.
        let ticks = (round_trip.as_millis() * u128::from(Ticks::PER_SECOND)).div_ceil(1000) as i32;
        let delays = |most| if seed.is_some() { 0..=most } else { most..=most };
        let dice = |way| Dice::new(seed.unwrap_or(0), way, player.0.into());
        let up = DelayQueue::new(delays(ticks / 2), dice("up"));
        let down = DelayQueue::new(delays(ticks - ticks / 2), dice("down"));
        Self { to_client, to_host, up, down }
    }

    /// To be called once a tick, before the host runs it.
    pub fn carry_up(&mut self) {
        self.up.carry(&self.to_client, &self.to_host);
    }

    /// To be called once a tick, after the host has run it.
    pub fn carry_down(&mut self) {
        self.down.carry(&self.to_host, &self.to_client);
    }

    /// Delivers all that the host has said, at once.
    pub fn drain(&mut self) {
        self.down.in_flight.drain(..).for_each(|(_, message)| self.to_client.send(message));
    }
}

/// One direction of a link. Its clock counts the calls of `carry`.
struct DelayQueue<M> {
    /// In ticks.
    delays: RangeInclusive<i32>,
    dice: Dice,
    clock: Ticks,
    in_flight: VecDeque<(Ticks, M)>,
}

impl<M: From<Bye>> DelayQueue<M> {
    /// A closed connection returns `Bye` for ever, so a tick reads no more messages than this.
    const MAX_PER_TICK: usize = 16;

    fn new(delays: RangeInclusive<i32>, dice: Dice) -> Self {
        Self { delays, dice, clock: Ticks(0), in_flight: VecDeque::new() }
    }

    fn carry<Back: From<Bye>>(&mut self, from: &Connection<Back, M>, to: &Connection<M, Back>) {
        for message in std::iter::from_fn(|| from.receive()).take(Self::MAX_PER_TICK) {
            let delay = Ticks(self.dice.between(self.delays.clone()) as u32);
            self.in_flight.push_back((self.clock + delay, message));
        }
        while let Some((_, message)) = self.in_flight.pop_front_if(|(due, _)| *due <= self.clock) {
            to.send(message);
        }
        self.clock += Ticks::ONE;
    }
}
