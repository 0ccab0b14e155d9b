//! The `Host`: gives each client a seat and runs ticks from their inputs. It reads no clock: the caller runs
//! [`Host::tick`].

use std::path::Path;
use std::sync::Arc;

use woodlands_core::grid::Ticks;
use woodlands_game::client::{Client, View};
use woodlands_game::protocol::{
    Bye, ClientEnd, Connection, GameResult, HostEnd, Knowledge, MAX_PARTY_SIZE, MAX_PLAYERS, Outcome, Packet, PlayerId,
    Scenario, Status, ToClient, ToHost, VERSION, Welcome,
};
use woodlands_game::server::{Server, Setup, TickOutput};

use super::game_result::result_for;
use super::hidden_seed::public_scenario;
use super::recording::Recording;
use super::seat::Seat;
use woodlands_session::session::{
    KEYFRAME_EVERY, Keyframe, Recorder, SessionError, SessionFolder, SessionInfo, SessionSink, TickRecord,
};

pub struct Host {
    pub info: SessionInfo,
    pub recording: Recording,
    /// Whether the caller is running ticks at less than full speed.
    pub runs_slowed: bool,
    setup: Setup,
    server: Server,
    /// The scenario as the players are told it.
    scenario: Arc<Scenario>,
    /// Sorted by player id.
    seats: Vec<Seat>,
    /// Connections that have not sent `Hello` yet.
    pending: Vec<HostEnd>,
    /// Clients that get a new seat in the next tick.
    joining: Vec<(String, HostEnd)>,
    /// The tick that has just run.
    last_tick: TickRecord,
}

impl Host {
    /// A game with an empty seat for each player of the setup.
    pub fn new(setup: Setup, info: SessionInfo) -> Self {
        let server = Server::new(&setup);
        Self::with_server(setup, info, server, &[])
    }

    /// Like [`Self::new`], but starts from a keyframe. The error is why the keyframe cannot be restored.
    pub fn from_keyframe(setup: Setup, info: SessionInfo, keyframe: Keyframe) -> Result<Self, String> {
        let server = Server::restore(&setup, keyframe.server)?;
        Ok(Self::with_server(setup, info, server, &keyframe.clients))
    }

    fn with_server(setup: Setup, info: SessionInfo, server: Server, known: &[Knowledge]) -> Self {
        let scenario = public_scenario(&info, server.scenario());
        let seat = |player| {
            let blank = scenario.welcome(player);
            let known = known.iter().find(|it| it.you == player);
            let mirror = Client::new(Welcome { knowledge: known.cloned().unwrap_or(blank.knowledge), ..blank });
            Seat::new(mirror, server.name_of(player))
        };
        let seats = server.players().into_iter().map(seat).collect();
        Self {
            info,
            recording: Recording::default(),
            runs_slowed: false,
            setup,
            server,
            scenario,
            seats,
            pending: Vec::new(),
            joining: Vec::new(),
            last_tick: TickRecord::default(),
        }
    }

    /// Names the first seats, in the order of [`Self::names`]. A client gets the seat that has its name.
    pub fn name_seats(&mut self, names: &[String]) {
        let mut names = names.iter();
        self.seats.iter_mut().zip(&mut names).for_each(|(seat, name)| seat.rename(name));
        self.joining.iter_mut().zip(names).for_each(|((old, _), name)| old.clone_from(name));
    }

    /// The names of the players who stand, if all of them are absent and nobody has escaped.
    pub fn last_standing_if_absent(&self) -> Vec<String> {
        let with_status =
            |status| self.seats.iter().filter(move |seat| self.server.status_when_present(seat.player) == Some(status));
        let can_go_on = !self.joining.is_empty() || with_status(Status::Standing).any(Seat::is_occupied);
        if can_go_on || with_status(Status::Escaped).next().is_some() {
            return Vec::new();
        }
        with_status(Status::Standing).filter_map(|seat| seat.name.clone()).collect()
    }

    /// The players' names in seat order, followed by those who join in the next tick.
    pub fn names(&self) -> Vec<String> {
        let seated = self.seats.iter().filter_map(|seat| seat.name.as_ref());
        seated.chain(self.joining.iter().map(|(name, _)| name)).cloned().collect()
    }

    /// Opens a connection to this host. The client must send `Hello` first.
    pub fn connect(&mut self) -> ClientEnd {
        let (ours, theirs) = Connection::pair();
        self.pending.push(ours);
        theirs
    }

    /// Answers each `Hello` and reads what the clients have sent, without running a tick.
    pub fn poll(&mut self) {
        for connection in std::mem::take(&mut self.pending) {
            match connection.receive() {
                None => self.pending.push(connection),
                Some(ToHost::Hello(hello)) if hello.version == VERSION => self.admit(hello.name, connection),
                Some(ToHost::Hello(_)) => connection.send(ToClient::Bye(Bye::OtherVersion(VERSION))),
                Some(_) => connection.send(ToClient::Bye(Bye::OutOfTurn)),
            }
        }
        let requests = self.seats.iter_mut().map(Seat::poll).filter(|&has_asked| has_asked).count();
        if requests > 0 && self.is_input_driven() {
            self.flush();
        }
    }

    /// Writes the recorded ticks to disk. Call it before a pause, which may last any length of time.
    pub fn flush(&mut self) {
        self.recording.write(Recorder::flush);
    }

    /// Gives a client its old seat, or else a seat that was never taken, or else a new one.
    fn admit(&mut self, name: String, connection: HostEnd) {
        let taken = self.seats.len() + self.joining.len();
        let free =
            self.seats.iter_mut().filter(|seat| seat.is_free() && seat.name.as_ref().is_none_or(|own| *own == name));
        match free.min_by_key(|seat| seat.name.is_none()) {
            Some(seat) => {
                seat.welcome(name, connection);
                seat.send_result(&self.info, &self.setup.level);
            }
            None if self.server.outcome().is_some() => connection.send(ToClient::Bye(Bye::GameOver)),
            None if self.setup.options().is_party && taken >= MAX_PARTY_SIZE => {
                connection.send(ToClient::Bye(Bye::NoSeat));
            }
            None if taken >= MAX_PLAYERS => connection.send(ToClient::Bye(Bye::Full)),
            None => self.joining.push((name, connection)),
        }
    }

    /// Whether a tick runs for each input instead of by the clock. Only a player who is alone can ask for this.
    pub fn is_input_driven(&self) -> bool {
        let mut occupied = self.seats.iter().filter(|seat| seat.is_occupied());
        occupied.next().is_some_and(Seat::asks_to_wait) && occupied.next().is_none() && self.joining.is_empty()
    }

    pub fn has_input(&self) -> bool {
        self.seats.iter().any(Seat::has_input)
    }

    /// How many clients are connected, with a seat or without.
    pub fn clients(&self) -> usize {
        self.pending.len() + self.joining.len() + self.seats.iter().filter(|seat| seat.is_occupied()).count()
    }

    /// Runs one tick, taking one input from each seat that has one. After the game has ended it discards them.
    pub fn tick(&mut self) {
        self.poll();
        let mut commands = Vec::new();
        for seat in &mut self.seats {
            commands.extend(seat.take_input().into_iter().map(|command| (seat.player, command)));
        }
        let joined = u8::try_from(self.joining.len()).unwrap_or(u8::MAX);
        if self.outcome().is_none() {
            self.run(TickRecord { number: self.now().0, joined, commands, events: Vec::new() });
            let first_new = self.seats.len() - usize::from(joined);
            for (seat, (name, connection)) in
                self.seats[first_new..].iter_mut().zip(self.joining.drain(..usize::from(joined)))
            {
                seat.welcome(name, connection);
            }
        }
    }

    /// Runs and records a tick with these joins and commands, and fills in its events.
    pub(super) fn run(&mut self, mut tick: TickRecord) {
        if let Some(folder) = self.recording.folder_if_played(self.now()) {
            let begun = folder.create(&self.info).map(|(file, path)| self.recorder(file, &path));
            self.recording.begin(begun);
        }
        self.info.is_slowed |= self.runs_slowed;
        if self.info.is_slowed {
            self.recording.write(Recorder::mark_slowed);
        }
        for _ in 0..tick.joined {
            let player = self.server.add_player();
            self.seats.push(Seat::new(Client::new(self.scenario.welcome(player)), None));
        }
        for (seat, TickOutput { player, body, events }) in self.seats.iter_mut().zip(self.server.step(&tick.commands)) {
            if seat.mirror.is_some() && !events.is_empty() {
                tick.events.push((player, events.clone()));
            }
            let own = tick.commands.iter().filter(|(from, _)| *from == player).map(|(_, command)| command);
            seat.send_tick(own, Packet { tick: Ticks(tick.number), applied: None, events }, body);
            seat.send_result(&self.info, &self.setup.level);
        }
        self.last_tick = tick;
        self.recording.write(|recorder| recorder.tick(&self.last_tick));
        if self.recording.is_active() && (self.outcome().is_some() || self.now().is_every(KEYFRAME_EVERY)) {
            self.record_state(false);
        }
    }

    /// Stops tracking what each player knows, which saves the work of one client per seat. After this the game
    /// cannot be recorded, and nobody can rejoin.
    pub fn drop_mirror_clients(&mut self) {
        self.seats.iter_mut().for_each(|seat| seat.mirror = None);
    }

    /// Starts recording to `out`, whose name is `path`. The game must have run at most one tick.
    pub fn record_to(&mut self, out: impl SessionSink, path: &Path) {
        self.recording.begin(Ok(self.recorder(out, path)));
    }

    /// Starts recording to a new file at the second tick, so that a game that nobody plays leaves no file.
    pub fn record_once_played(&mut self, folder: SessionFolder) {
        self.recording.folder = Some(folder);
    }

    fn recorder(&self, out: impl SessionSink, path: &Path) -> Recorder {
        let mut recorder = Recorder::begin(out, path, self.info.clone(), &self.setup.level, self.server.scenario());
        if self.now() > Ticks(0) {
            recorder.tick(&self.last_tick);
        }
        recorder
    }

    /// Records a keyframe, and the end of the game if it has ended.
    pub(super) fn record_state(&mut self, is_resumed: bool) {
        let keyframe = self.keyframe();
        self.recording.write(|recorder| recorder.keyframe(keyframe, is_resumed));
        self.record_end();
    }

    pub(super) fn record_end(&mut self) {
        if let Some(outcome) = self.outcome() {
            let ending = self.view_of(PlayerId::FIRST).and_then(|view| view.me().ending);
            self.recording.write(|recorder| recorder.end(outcome, ending));
            self.recording.finish();
        }
    }

    /// Records the current state and closes the file. Returns any recording error that was not reported yet.
    pub fn save(&mut self) -> Result<(), SessionError> {
        if self.recording.is_active() {
            self.record_state(false);
            self.recording.finish();
        }
        self.recording.error.take().map_or(Ok(()), Err)
    }

    pub fn keyframe(&self) -> Keyframe {
        Keyframe { server: self.server.snapshot(), clients: self.mirrors().map(Client::knowledge).collect() }
    }

    /// Each seat's result in seat order, once its game has ended.
    pub fn results(&self) -> impl Iterator<Item = Option<GameResult>> {
        self.mirrors().map(|mirror| result_for(&mirror.view(), &self.info, &self.setup.level))
    }

    /// What a player knows. Their score is read from this.
    pub fn view_of(&self, player: PlayerId) -> Option<View<'_>> {
        self.mirrors().find(|mirror| mirror.you() == player).map(Client::view)
    }

    /// What each player knows, in seat order.
    pub fn views(&self) -> impl Iterator<Item = View<'_>> {
        self.mirrors().map(Client::view)
    }

    /// All that a client needs to begin to follow a player's game.
    pub fn welcome_of(&self, player: PlayerId) -> Option<Welcome> {
        let mirror = self.mirrors().find(|mirror| mirror.you() == player)?;
        Some(Welcome { scenario: mirror.scenario().clone(), knowledge: mirror.knowledge() })
    }

    fn mirrors(&self) -> impl Iterator<Item = &Client> {
        self.seats.iter().filter_map(|seat| seat.mirror.as_ref())
    }

    pub fn last_tick(&self) -> &TickRecord {
        &self.last_tick
    }

    /// The number of the next tick.
    pub fn now(&self) -> Ticks {
        self.server.ticks()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.server.outcome()
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn server(&self) -> &Server {
        &self.server
    }

    pub fn server_mut(&mut self) -> &mut Server {
        &mut self.server
    }
}
