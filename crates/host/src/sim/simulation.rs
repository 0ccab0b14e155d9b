//! Steps a host and its clients together, one tick at a time.

use woodlands_core::common::Difficulty;
use woodlands_core::grid::Ticks;
use woodlands_core::level::Level;
use woodlands_game::bots::Bot;
use woodlands_game::client::{Client, View};
use woodlands_game::protocol::{Action, ClientEnd, Outcome, PlayerId};
use woodlands_game::server::{Server, Setup};

use super::lagged_link::{Lag, LaggedLink};
use crate::host::Host;
use woodlands_session::session::SessionInfo;

/// A game that moves on one tick at a time, 30 to the second: the real host and client.
/// The same level, seed and actions always give the same game.
#[warn(missing_docs)]
pub struct Simulation {
    #[doc(hidden)]
    pub host: Host,
    /// One client for each seat, in the order of their ids. `connections` has the same order.
    clients: Vec<Client>,
    connections: Vec<ClientEnd>,
    /// What delays each connection, in a game with lag.
    links: Vec<LaggedLink>,
}

#[warn(missing_docs, clippy::missing_errors_doc)]
impl Simulation {
    /// Starts a game for one player, at the level's own difficulty. The seed decides what the
    /// level leaves open, such as which bushes are lethal.
    #[must_use]
    pub fn new(level: &Level, seed: u64) -> Self {
        Self::start(Setup::new(level, seed))
    }

    /// Starts a game like [`Simulation::new`], at another difficulty.
    #[must_use]
    pub fn with_difficulty(level: &Level, seed: u64, difficulty: Difficulty) -> Self {
        Self::start(Setup::at(level, seed, difficulty))
    }

    /// Runs one tick, in which `actions` take effect. Once the game has ended it does nothing.
    pub fn step(&mut self, actions: &[Action]) {
        for &action in actions {
            self.act(PlayerId::FIRST, action);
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
        self.now().0
    }

    /// How the game ended, if it has.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        self.host.outcome()
    }

    /// A game that nobody records or joins.
    #[doc(hidden)]
    pub fn start(setup: Setup) -> Self {
        let mut game = Self::on(Host::new(setup, SessionInfo::default()));
        game.host.drop_mirror_clients();
        game
    }

    /// Puts a client in each of a host's seats, which must all be free.
    #[doc(hidden)]
    pub fn on(mut host: Host) -> Self {
        let players = host.server().players();
        let greet = |player: PlayerId| {
            let name = host.server().name_of(player);
            let connection = host.connect();
            let numbered = || host.setup().together.then(|| format!("Player {}", player.0 + 1));
            Client::greet(&connection, &name.or_else(numbered).unwrap_or_default());
            connection
        };
        let connections: Vec<_> = players.into_iter().map(greet).collect();
        host.poll();
        let clients = connections.iter().map_while(|connection| Client::poll_welcome(connection).ok()?).collect();
        Self { host, clients, connections, links: Vec::new() }
    }

    /// The same game, in which every player's messages take time from now on.
    #[doc(hidden)]
    pub fn lagged(mut self, lag: Lag) -> Self {
        let ends = self.connections.iter_mut().zip(&self.clients);
        self.links = ends.map(|(connection, client)| LaggedLink::insert_into(connection, client.you(), lag)).collect();
        self
    }

    /// Has a player's client do something in the coming tick.
    #[doc(hidden)]
    pub fn act(&mut self, player: PlayerId, action: Action) {
        if let Some(client) = self.client_mut(player) {
            client.act(action);
        }
    }

    /// A player's client.
    #[doc(hidden)]
    pub fn client(&self, player: PlayerId) -> Option<&Client> {
        self.clients.iter().find(|client| client.you() == player)
    }

    /// A player's client, for as long as the game takes commands.
    #[doc(hidden)]
    pub fn client_mut(&mut self, player: PlayerId) -> Option<&mut Client> {
        self.clients.iter_mut().find(|client| client.you() == player).filter(|_| self.host.outcome().is_none())
    }

    /// Runs one tick with what the clients have done so far.
    #[doc(hidden)]
    pub fn advance(&mut self) {
        if self.outcome().is_some() {
            return;
        }
        self.clients.iter_mut().zip(&self.connections).for_each(|(client, host)| client.send_input(host));
        self.links.iter_mut().for_each(LaggedLink::carry_up);
        self.host.tick();
        self.links.iter_mut().for_each(LaggedLink::carry_down);
        if !self.links.is_empty() && self.outcome().is_some() {
            // No tick follows, and everyone is to hear how it ended.
            self.links.iter_mut().for_each(LaggedLink::drain);
        }
        for (client, host) in self.clients.iter_mut().zip(&self.connections) {
            // The host is our own, and never says bye.
            while let Ok(Some(_)) = client.poll_packet(host)
                && !self.links.is_empty()
            {}
        }
    }

    /// The number of the coming tick.
    #[doc(hidden)]
    pub fn now(&self) -> Ticks {
        self.host.now()
    }

    #[doc(hidden)]
    pub fn setup(&self) -> &Setup {
        self.host.setup()
    }

    #[doc(hidden)]
    pub fn server(&self) -> &Server {
        self.host.server()
    }

    #[doc(hidden)]
    pub fn clients(&self) -> &[Client] {
        &self.clients
    }
}

impl std::fmt::Debug for Simulation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Simulation")
            .field("level", &self.setup().level.name())
            .field("ticks", &self.ticks())
            .finish_non_exhaustive()
    }
}
