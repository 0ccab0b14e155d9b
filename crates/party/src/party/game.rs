//! The game that a party is playing: its host, its bots and its clock.

use std::time::Duration;

use woodlands_core::grid::Ticks;
use woodlands_host::host::{Host, take_due_tick};

use super::bot_seat::BotSeat;

/// How long a game waits before its first tick for members who have not taken their seats.
const START_WAIT: Duration = Duration::from_secs(3);

pub struct PartyGame {
    pub host: Host,
    /// Counts the party's games, so that a member can tell the next from this one.
    pub number: u32,
    bots: Vec<BotSeat>,
    waits_until: Option<Duration>,
    next_tick: Option<Duration>,
    /// How many clients the host had when it was last driven.
    clients: usize,
}

/// How many members are seated in a game, which decides whether its time passes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Turnout {
    /// Nobody, or nobody who stands.
    Nobody,
    /// Those who are seated have agreed to a pause.
    Paused,
    Some,
    Everyone,
}

impl PartyGame {
    pub fn new(host: Host, number: u32, now: Duration) -> Self {
        Self { host, number, bots: Vec::new(), waits_until: Some(now + START_WAIT), next_tick: None, clients: 0 }
    }

    pub fn wake_at(&self) -> Option<Duration> {
        self.next_tick
    }

    /// Adds and removes bots so that they match `names`.
    pub fn seat_bots(&mut self, names: &[String]) {
        self.bots.retain(|bot| names.contains(&bot.name));
        for name in names {
            if self.bots.iter().all(|bot| bot.name != *name) {
                self.bots.push(BotSeat::new(name, &mut self.host));
            }
        }
    }

    /// Runs the ticks that are due, and calls `after_tick` after each.
    pub fn drive(&mut self, turnout: Turnout, now: Duration, after_tick: &dyn Fn(&Host)) {
        self.host.poll();
        self.waits_until.take_if(|until| *until <= now || turnout == Turnout::Everyone);
        let is_running = matches!(turnout, Turnout::Some | Turnout::Everyone) && self.waits_until.is_none();
        // It takes a tick to put a player in the woods, so one who comes during a pause gets one.
        let clients = self.host.clients();
        let has_arrival = std::mem::replace(&mut self.clients, clients) < clients && turnout == Turnout::Paused;
        if has_arrival && self.host.outcome().is_none() {
            self.tick(after_tick);
        }
        if has_arrival || self.next_tick.is_some() && !is_running {
            self.host.flush();
        }
        self.next_tick = self.next_tick.or(Some(now)).filter(|_| is_running);
        while self.host.outcome().is_none() && take_due_tick(&mut self.next_tick, Ticks::ONE.duration(), now) {
            self.tick(after_tick);
        }
    }

    fn tick(&mut self, after_tick: &dyn Fn(&Host)) {
        self.bots.iter_mut().for_each(BotSeat::play);
        self.host.tick();
        after_tick(&self.host);
    }
}
