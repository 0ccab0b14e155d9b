//! This screen's connection to a party. The host, a guest who has joined and an `ssh` guest each have one.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;

use woodlands_game::client::Client;
use woodlands_game::protocol::{
    Bye, CHAT_HISTORY, ClientEnd, Connection, GameInfo, HostEnd, Packet, Scenario, ToClient, ToHost, Welcome,
};
use woodlands_party::party::{
    ChatMessage, Eyes, FromParty, Greeting, LateResult, Lobby, MemberEnd, NameRefusal, Tally, ToParty,
};
use woodlands_session::session::{GuestRecorder, SessionError, SessionFolder};

/// How many lines of chat are kept.
const MAX_CHAT_LINES: usize = 500;

pub struct PartyClient {
    connection: MemberEnd,
    /// `None` until the party has answered the greeting.
    pub lobby: Option<Lobby>,
    pub is_reconnecting: bool,
    /// Why the connection ended.
    pub bye: Option<Bye>,
    /// All that was said since this member came, in the lobby and in games. The oldest is first.
    pub chat: Vec<ChatMessage>,
    /// The last lines that were said during this game, and that its packets do not bring.
    pub asides: Vec<ChatMessage>,
    pub tally: Tally,
    /// Increases whenever one of the fields above changes.
    pub revision: u32,
    /// Results of earlier games, until they are applied.
    pub late_results: Vec<LateResult>,
    /// Why the party refused a new name, until the player is told.
    pub name_refusal: Option<NameRefusal>,
    /// The session on this computer of the game that is on, or that was on last.
    pub recording: Option<PathBuf>,
    /// Kept after the game, because its last packets may be handled after the lobby has changed.
    game_info: Option<GameInfo>,
    /// The game in which a seat was requested, and the host's end of the play screen's connection.
    seat: Option<(u32, HostEnd)>,
    /// For a spectator: the game's scenario, and the host's end of the watch screen's connection.
    feed: Option<(Arc<Scenario>, HostEnd)>,
    /// The screen's end of either connection, until the welcome arrives.
    pending_connection: Option<ClientEnd>,
    /// A game's number and the guest's own recording of it, which survives a reconnection. `None` inside if it failed.
    session: Option<(u32, Option<GuestRecorder>)>,
    /// Declared after the connection, so that it is dropped after it.
    network_thread: Option<NetworkThread>,
}

/// The thread that runs a network connection. It is joined on drop, so that the host receives the goodbye.
struct NetworkThread(Option<JoinHandle<Option<()>>>);

impl Drop for NetworkThread {
    fn drop(&mut self) {
        self.0.take().map(JoinHandle::join);
    }
}

impl PartyClient {
    /// Joins a party in this process.
    pub fn local(line: MemberEnd, name: &str) -> Self {
        Self::greeting(line, name, false)
    }

    /// Like [`Self::local`], and as a spectator if `watches` is set.
    pub fn greeting(line: MemberEnd, name: &str, watches: bool) -> Self {
        line.send(ToParty::Greeting(Greeting { name: name.to_owned(), token: None, watches }));
        Self::new(line, None)
    }

    /// Wraps a connection to a remote party. The greeting has been sent already.
    pub fn remote((line, carrier): (MemberEnd, JoinHandle<Option<()>>)) -> Self {
        Self::new(line, Some(NetworkThread(Some(carrier))))
    }

    fn new(line: MemberEnd, carrier: Option<NetworkThread>) -> Self {
        Self {
            connection: line,
            lobby: None,
            is_reconnecting: false,
            bye: None,
            chat: Vec::new(),
            asides: Vec::new(),
            tally: Tally::default(),
            revision: 0,
            late_results: Vec::new(),
            name_refusal: None,
            recording: None,
            game_info: None,
            seat: None,
            feed: None,
            pending_connection: None,
            session: None,
            network_thread: carrier,
        }
    }

    pub fn send(&self, message: ToParty) {
        self.connection.send(message);
    }

    /// Passes a game's messages both ways, and asks for a seat when there is one to be had.
    pub fn relay(&mut self) {
        while let Some(message) = self.seat.as_ref().and_then(|(_, seat)| seat.receive())
            && !matches!(message, ToHost::Bye(_))
        {
            self.connection.send(ToParty::Game(message));
        }
        while let Some(message) = self.connection.receive().filter(|_| self.bye.is_none()) {
            self.handle(message);
        }
        let has_seat = |lobby: &&Lobby| !lobby.is_waiting() && !lobby.is_spectator();
        let game = self.lobby.as_ref().filter(has_seat).filter(|_| !self.is_reconnecting).and_then(|it| it.game);
        if let Some(game) = game.filter(|&game| self.seat.as_ref().is_none_or(|&(asked, _)| asked != game)) {
            let (far, near) = Connection::pair();
            Client::greet(&near, "");
            self.seat = Some((game, far));
            self.pending_connection = Some(near);
            self.relay();
        }
    }

    fn handle(&mut self, message: FromParty) {
        match message {
            FromParty::Game(message) => {
                match (&self.seat, &self.feed) {
                    (Some((_, seat)), _) => seat.send(message),
                    (None, Some((_, feed))) if matches!(message, ToClient::Packet(_)) => feed.send(message),
                    _ => {}
                }
                return;
            }
            FromParty::Eyes(eyes) => self.change_eyes(*eyes),
            FromParty::Chat(message) => self.hear(message.sanitized()),
            FromParty::Tally(tally) => self.tally = tally.sanitized(),
            FromParty::Lobby(lobby) => {
                if self.lobby.as_ref().is_some_and(|last| last.game != lobby.game) {
                    self.asides.clear();
                }
                if self.lobby.as_ref().is_some_and(|last| last.moves < lobby.moves) {
                    self.seat = None;
                    self.pending_connection = None;
                    self.session = None;
                }
                self.game_info = lobby.game_info.or(self.game_info);
                self.lobby = Some(lobby.sanitized());
                self.is_reconnecting = false;
            }
            // Only a solo game sets scores and best times, and no host may claim one.
            FromParty::LateResult(late) => self.late_results.extend(Some(*late).filter(|late| late.result.together)),
            FromParty::NameRefused(why) => self.name_refusal = Some(why),
            FromParty::Redialling => (self.is_reconnecting, self.seat, self.pending_connection) = (true, None, None),
            FromParty::Bye(why) => self.bye = Some(why),
        }
        self.revision = self.revision.wrapping_add(1);
    }

    /// Starts a new connection for the watch screen, as if a host had welcomed it as that player.
    fn change_eyes(&mut self, Eyes { scenario, knowledge }: Eyes) {
        let scenario = scenario.or_else(|| Some(self.feed.take()?.0));
        let Some(scenario) = scenario.filter(|_| self.is_spectator()) else {
            self.bye = Some(Bye::OutOfTurn);
            return;
        };
        let (far, near) = Connection::pair();
        far.send(ToClient::Welcome(Box::new(Welcome { scenario: scenario.clone(), knowledge })));
        self.seat = None;
        self.feed = Some((scenario, far));
        self.pending_connection = Some(near);
    }

    fn hear(&mut self, message: ChatMessage) {
        if message.aside_at.is_some() {
            self.asides.push(message.clone());
            self.asides.drain(..self.asides.len().saturating_sub(CHAT_HISTORY));
        }
        self.chat.push(message);
        self.chat.drain(..self.chat.len().saturating_sub(MAX_CHAT_LINES));
    }

    pub fn is_spectator(&self) -> bool {
        self.lobby.as_ref().is_some_and(Lobby::is_spectator)
    }

    /// The client of a game that has just given this member a seat or a player's eyes, and its connection.
    pub fn take_seat(&mut self) -> Option<(Client, ClientEnd)> {
        match Client::poll_welcome(self.pending_connection.as_ref()?) {
            Ok(client) => Some((client?, self.pending_connection.take()?)),
            Err(why) => {
                self.bye = Some(why);
                None
            }
        }
    }

    /// Records a packet in a guest's own session. The host needs none, because its session has every seat.
    pub fn record(&mut self, client: &Client, packet: &Packet, folder: &SessionFolder) -> Result<(), SessionError> {
        let Some(&(game, _)) = self.seat.as_ref().filter(|_| self.network_thread.is_some()) else { return Ok(()) };
        match &mut self.session {
            Some((number, recorder)) if *number == game => {
                if let Some(recorder) = recorder {
                    recorder.packet(client, packet);
                }
                let is_over = client.view().me().ending.is_some();
                recorder.take_if(|it| is_over || it.has_failed()).map_or(Ok(()), GuestRecorder::close)
            }
            _ => {
                self.session = Some((game, None));
                self.recording = None;
                let is_scored = self.game_info().is_some_and(|game| game.is_scored);
                let recorder = GuestRecorder::begin(folder, client, is_scored)?;
                self.recording = Some(recorder.path().to_owned());
                self.session = Some((game, Some(recorder)));
                Ok(())
            }
        }
    }

    /// The game that is on, or that was on last.
    pub fn game_info(&self) -> Option<GameInfo> {
        self.game_info
    }

    pub fn is_playing(&self) -> bool {
        self.lobby.as_ref().is_some_and(|lobby| lobby.game.is_some())
    }

    pub fn is_paused(&self) -> bool {
        self.lobby.as_ref().is_some_and(Lobby::is_paused)
    }
}
