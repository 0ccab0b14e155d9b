//! A whole game in one value.

use std::sync::Arc;

use crate::bots::Bot;
use crate::client::{Client, View};
use crate::grid::Ticks;
use crate::level::Level;
use crate::protocol::{Action, Channel, Command, Outcome, Packet, PlayerId, Scenario, Welcome};
use crate::rules::Difficulty;
use crate::server::{Server, Setup};

/// A game that moves on one tick at a time, 30 to the second: the real server, channel and client.
/// The same level, seed and actions always give the same game.
pub struct Simulation {
    setup: Setup,
    server: Server,
    channels: Vec<Channel>,
    clients: Vec<Client>,
    /// The commands sent for the coming tick, each with its player.
    sent: Vec<(usize, Command)>,
    /// The commands of the last tick, and what the first player's client then received.
    traffic: (Vec<(usize, Command)>, Packet),
}

impl Simulation {
    /// Starts a game for one player, at the level's own difficulty. The seed decides what the
    /// level leaves open, such as which bushes are lethal.
    #[must_use]
    pub fn new(level: &Level, seed: u64) -> Self {
        Self::start(Setup::new(level, seed))
    }

    /// The same at another difficulty.
    #[must_use]
    pub fn with_difficulty(level: &Level, seed: u64, difficulty: Difficulty) -> Self {
        Self::start(Setup::at(level, seed, difficulty))
    }

    /// Runs one tick, in which `actions` take effect. Once the game has ended it does nothing.
    pub fn step(&mut self, actions: &[Action]) {
        for &action in actions {
            self.act(0, action);
        }
        self.advance();
    }

    /// Lets a bot play until the game ends, or for at most `ticks` more.
    pub fn play(&mut self, bot: &mut dyn Bot, ticks: u32) -> Option<Outcome> {
        for _ in 0..ticks {
            if self.outcome().is_some() {
                break;
            }
            self.step(&bot.act(&self.view()));
        }
        self.outcome()
    }

    /// What the player knows.
    #[must_use]
    pub fn view(&self) -> View<'_> {
        self.clients[0].view()
    }

    /// How many ticks have run.
    #[must_use]
    pub fn ticks(&self) -> u32 {
        self.server.ticks().0
    }

    /// How the game ended, if it has.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        self.server.outcome()
    }

    pub(crate) fn start(setup: Setup) -> Self {
        let server = Server::new(&setup);
        let clients = Self::welcomes(&server).map(Client::new).collect();
        Self::join(setup, server, clients)
    }

    pub(super) fn welcomes(server: &Server) -> impl Iterator<Item = Arc<Welcome>> {
        server.players().into_iter().map(|you| {
            let Scenario { start, map, tuning, palette, items } = Scenario::clone(server.scenario());
            Arc::new(Welcome { you, at: start, map, tuning, palette, items })
        })
    }

    /// Connects a server and its clients, which must be at the same tick.
    pub(crate) fn join(setup: Setup, server: Server, clients: Vec<Client>) -> Self {
        let channels = clients.iter().map(|_| Channel::default()).collect();
        Self { setup, server, channels, clients, sent: Vec::new(), traffic: Default::default() }
    }

    /// Has a player's client send an action for the coming tick.
    pub(crate) fn act(&mut self, player: usize, action: Action) {
        if let Some(command) = self.clients[player].command(action) {
            self.send(player, command);
        }
    }

    /// Puts a command on a player's channel as it is.
    pub(crate) fn send(&mut self, player: usize, command: Command) {
        if let (Some(channel), None) = (self.channels.get_mut(player), self.server.outcome()) {
            channel.commands.send(command.clone());
            self.sent.push((player, command));
        }
    }

    /// Has a player's client say what it sees, if it has something to say.
    pub(super) fn report(&mut self, player: usize) {
        if let Some(report) = self.clients[player].report() {
            self.send(player, report);
        }
    }

    /// Runs one tick with the commands sent so far.
    pub(crate) fn advance(&mut self) {
        if self.outcome().is_some() {
            return;
        }
        for player in 0..self.clients.len() {
            self.report(player);
        }
        let arrived = self
            .channels
            .iter_mut()
            .zip(0..)
            .flat_map(|(channel, id)| channel.commands.drain().map(move |command| (PlayerId(id), command)));
        let tick = self.server.ticks();
        for (news, channel) in self.server.step(&arrived.collect::<Vec<_>>()).into_iter().zip(&mut self.channels) {
            channel.packets.send(Packet { tick, events: news.events });
        }
        std::mem::swap(&mut self.sent, &mut self.traffic.0);
        self.sent.clear();
        for (player, (client, channel)) in self.clients.iter_mut().zip(&mut self.channels).enumerate() {
            for packet in channel.packets.drain() {
                client.receive(&packet);
                if player == 0 {
                    self.traffic.1 = packet;
                }
            }
        }
    }

    /// The commands of the last tick, each with its player.
    pub(crate) fn last_commands(&self) -> &[(usize, Command)] {
        &self.traffic.0
    }

    /// The last packet that the first player's client received.
    pub(crate) fn last_packet(&self) -> &Packet {
        &self.traffic.1
    }

    /// The number of the coming tick.
    pub(crate) fn now(&self) -> Ticks {
        self.server.ticks()
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) fn server(&self) -> &Server {
        &self.server
    }

    pub(crate) fn clients(&self) -> &[Client] {
        &self.clients
    }

    /// Stands a player anywhere, to measure a rule at its very edge.
    #[cfg(test)]
    pub(crate) fn put(&mut self, player: usize, at: crate::grid::Point) {
        self.server.put(player, at);
    }

    /// Makes every channel take `ticks` each way.
    #[cfg(test)]
    pub(crate) fn delayed(self, ticks: u64) -> Self {
        Self { channels: self.clients.iter().map(|_| Channel::delayed(ticks)).collect(), ..self }
    }
}

impl std::fmt::Debug for Simulation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Simulation")
            .field("level", &self.setup.level.name())
            .field("ticks", &self.ticks())
            .finish_non_exhaustive()
    }
}
