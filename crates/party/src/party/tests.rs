//! Tests of a party and its members, on a simulated clock.

#![allow(clippy::unwrap_used, reason = "a test's fixtures may panic as the test does")]

mod evening;
mod seats;
mod spectators;

use std::time::Duration;

use tempfile::TempDir;
use woodlands_core::grid::{Direction, Ticks};
use woodlands_core::level::{Level, Origin};
use woodlands_game::client::{Client, View};
use woodlands_game::protocol::{
    Action, Bye, ClientEnd, Command, Connection, Hello, HostEnd, Input, PlayerId, SeatCommand, Status, ToHost, VERSION,
    Welcome,
};
use woodlands_game::server::Setup;
use woodlands_host::host::{Host, VerifyResult};
use woodlands_session::session::{Session, SessionFolder};

use super::*;

struct TestParty {
    party: PartyState,
    people: Vec<TestMember>,
    now: Duration,
    home: TempDir,
}

/// A member who takes a seat in every game, or a spectator.
struct TestMember {
    line: MemberEnd,
    lobby: Lobby,
    bye: Option<Bye>,
    seat: Option<(u32, HostEnd, ClientEnd)>,
    client: Option<Client>,
    is_listening: bool,
    chat: Vec<ChatMessage>,
    tally: Tally,
    /// How often they were sent a player's knowledge as a spectator, and how often a scenario with it.
    changes_of_eyes: usize,
    scenarios: usize,
}

impl TestMember {
    fn heard(&self) -> Vec<String> {
        self.chat.iter().map(|message| format!("{}: {}", message.speaker, message.text)).collect()
    }

    fn change_eyes(&mut self, Eyes { scenario, knowledge }: Eyes) {
        self.changes_of_eyes += 1;
        self.scenarios += usize::from(scenario.is_some());
        let scenario = scenario.unwrap_or_else(|| self.client.as_ref().unwrap().scenario().clone());
        let welcome = Welcome { scenario, knowledge };
        assert!(welcome.is_valid());
        let (far, near) = Connection::pair();
        // No game has the number 0, so they ask for a seat once they may have one.
        self.seat = Some((0, far, near));
        self.client = Some(Client::new(welcome));
    }

    fn take_turn(&mut self) {
        // A live connection answers pings.
        self.line.set_round_trip(self.line.round_trip());
        while let Some(message) = self.line.receive().filter(|_| self.bye.is_none()) {
            match (message, &self.seat) {
                (FromParty::Lobby(lobby), _) => {
                    self.seat.take_if(|_| lobby.moves > self.lobby.moves);
                    self.lobby = *lobby;
                }
                (FromParty::Game(message), Some((_, far, _))) => far.send(message),
                (FromParty::Eyes(eyes), _) => self.change_eyes(*eyes),
                (FromParty::Chat(message), _) => self.chat.push(message),
                (FromParty::Tally(tally), _) => self.tally = tally,
                (FromParty::Bye(why), _) => self.bye = Some(why),
                _ => {}
            }
        }
        let game = self.lobby.game.filter(|_| !self.lobby.is_waiting() && !self.lobby.is_spectator());
        if let Some(game) = game.filter(|&game| self.seat.as_ref().is_none_or(|seat| seat.0 != game)) {
            let (far, near) = Connection::pair();
            Client::greet(&near, "Somebody else");
            self.seat = Some((game, far, near));
            self.client = None;
        }
        let Some((_, far, near)) = &self.seat else { return };
        self.client = self.client.take().or_else(|| Client::poll_welcome(near).unwrap());
        if let Some(client) = &mut self.client {
            while client.poll_packet(near).unwrap().is_some() {}
            client.send_input(near);
        }
        std::iter::from_fn(|| far.receive()).for_each(|message| self.line.send(ToParty::Game(message)));
    }
}

impl TestParty {
    fn new(autostart: Autostart) -> Self {
        let rows = ["=".repeat(40), format!("=@{}>", "=".repeat(37)), "=".repeat(40)];
        let level = Level::from_ron(&format!("Level(watcher: false, chunks: [Chunk(rows: {rows:?})])")).unwrap();
        let next = NextGame {
            setup: Setup::new(&level, 1),
            origin: Origin::File("a.ron".into()),
            keeps_seed: true,
            is_practice: false,
        };
        Self::playing(GameChoice::New(next), autostart, TempDir::new().unwrap())
    }

    fn playing(choice: GameChoice, autostart: Autostart, home: TempDir) -> Self {
        let owners = SeatOwners(home.path().join("seats"));
        let mut party = PartyState::new(SessionFolder(home.path().to_owned()), owners, autostart);
        party.choose(choice).unwrap();
        Self { party, people: Vec::new(), now: Duration::ZERO, home }
    }

    /// A party of these members, with a game under way.
    fn of(names: &[&str]) -> Self {
        let mut table = Self::new(Autostart::Once(names.len()));
        for name in names {
            table.join(name);
        }
        table.pass(10);
        table
    }

    /// The same name is the same person.
    fn join(&mut self, name: &str) -> usize {
        self.join_with_key(name, name)
    }

    fn join_with_key(&mut self, key: &str, name: &str) -> usize {
        self.join_as(
            Attendance::Joined,
            Identity::Key(key.to_owned()),
            Greeting { name: name.to_owned(), token: None, watches: false },
        )
    }

    fn join_as_host(&mut self, name: &str) -> usize {
        self.join_as(
            Attendance::Hosting,
            Identity::Key(name.to_owned()),
            Greeting { name: name.to_owned(), token: None, watches: false },
        )
    }

    fn join_by_ssh(&mut self, return_code: &str) -> usize {
        let identity = Identity::ReturnCode(return_code.to_owned());
        self.join_as(Attendance::OverSsh, identity, Greeting { name: String::new(), token: None, watches: false })
    }

    fn join_as(&mut self, attendance: Attendance, identity: Identity, greeting: Greeting) -> usize {
        let (line, theirs) = MemberEnd::pair();
        line.send(ToParty::Greeting(greeting));
        let member = TestMember {
            line,
            lobby: Lobby::default(),
            bye: None,
            seat: None,
            client: None,
            is_listening: true,
            chat: Vec::new(),
            tally: Tally::default(),
            changes_of_eyes: 0,
            scenarios: 0,
        };
        self.people.push(member);
        self.tell(HostCommand::Admit(Arrival { line: theirs, attendance, identity }));
        self.people.len() - 1
    }

    fn leave(&mut self, who: usize) {
        self.people[who].line.send(ToParty::Bye(Bye::Gone));
        self.people[who].is_listening = false;
        self.pass(5);
    }

    fn tell(&mut self, host_command: HostCommand) {
        self.party.apply(host_command, self.now);
        self.pass(8);
    }

    fn send(&mut self, who: usize, message: ToParty) {
        self.people[who].line.send(message);
        self.pass(10);
    }

    fn pass(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.now += Ticks::ONE.duration();
            self.party.update(self.now);
            self.people.iter_mut().filter(|person| person.is_listening).for_each(TestMember::take_turn);
        }
    }

    fn client(&mut self, who: usize) -> &mut Client {
        self.people[who].client.as_mut().unwrap()
    }

    fn view(&self, who: usize) -> View<'_> {
        self.people[who].client.as_ref().unwrap().view()
    }

    fn listed(&self, who: usize) -> Vec<String> {
        self.people[who].lobby.listings.iter().map(|it| format!("{} {:?}", it.name, it.attendance)).collect()
    }

    fn ticks_in_a_second(&mut self, who: usize) -> u32 {
        let before = self.view(who).tick();
        self.pass(30);
        self.view(who).tick() - before
    }

    fn session_path(&self) -> std::path::PathBuf {
        SessionFolder(self.home.path().to_owned()).paths().remove(0)
    }

    /// Call this only after the game is over, since another thread writes the file.
    fn session(&self) -> Session {
        Session::open(self.session_path()).unwrap()
    }

    fn commands(&self) -> Vec<(PlayerId, Command)> {
        self.session().ticks_from(0).flat_map(|tick| tick.unwrap().commands).collect()
    }
}

#[test]
fn names_are_short_text_and_no_two_are_the_same() {
    let mut table = TestParty::new(Autostart::Never);
    let names = ["\x1b[2Jan extremely long name", "Wren", " Wren ", "Bot 1"].map(|name| table.join(name));
    assert_eq!(names.map(|who| table.people[who].lobby.you.clone()), ["�[2Jan extremely", "Wren", "Wren 2", "Guest 1"]);
    for (name, left) in [("Wren", "Guest 1"), ("  ", "Guest 1"), ("Bot 2", "Guest 1"), ("Ash\r\n", "Ash")] {
        table.send(3, ToParty::Rename(name.to_owned()));
        assert_eq!(table.people[3].lobby.you, left);
    }
}

#[test]
fn lobby_chat_is_sanitized_and_limited_in_length_and_rate() {
    let mut table = TestParty::new(Autostart::Never);
    let wren = table.join("Wren");
    let ash = table.join("Ash");
    table.people[wren].line.send(ToParty::Say(format!("\x07{}", "a".repeat(500))));
    table.send(wren, ToParty::Say("too soon".to_owned()));
    assert_eq!(table.people[ash].heard(), [format!("Wren: �{}", "a".repeat(119))]);
    (0..9).for_each(|line| table.send(ash, ToParty::Say(line.to_string())));
    assert_eq!(table.people[wren].chat[1..].iter().map(|it| &*it.text).collect::<String>(), "012345678");
}

#[test]
fn a_bot_gives_way_to_a_person_and_a_fifth_person_watches() {
    let mut table = TestParty::new(Autostart::Never);
    table.join("A");
    (0..5).for_each(|_| table.tell(HostCommand::AddBot));
    assert_eq!(table.listed(0), ["A Joined", "Bot 1 Bot", "Bot 2 Bot", "Bot 3 Bot"]);
    let watch = ["B", "C", "D", "E"].map(|name| table.join(name)).map(|who| table.people[who].lobby.is_spectator());
    assert_eq!(watch, [false, false, false, true]);
    table.tell(HostCommand::Remove("C".to_owned()));
    assert_eq!(table.people[2].bye, Some(Bye::Removed));
    assert_eq!(table.listed(0), ["A Joined", "B Joined", "D Joined"]);
}

#[test]
fn a_game_starts_once_enough_have_come_and_the_next_once_they_are_ready() {
    let mut table = TestParty::new(Autostart::Always(2));
    table.join("Wren");
    table.pass(200);
    assert_eq!((table.people[0].lobby.game, table.people[0].lobby.starts_with), (None, Some(2)));
    table.join("Ash");
    table.client(0).say("this way");
    (0..2).for_each(|who| table.client(who).act(Action::Move(Direction::E)));
    table.pass(260);
    assert!((0..2).all(|who| table.view(who).me().ending.is_some() && table.people[who].lobby.game.is_none()));
    assert_eq!(Host::verify(&table.session()).unwrap(), VerifyResult::Same);
    assert!(table.commands().contains(&(PlayerId::FIRST, Command::Say("this way".to_owned()))));
    table.pass(400);
    assert_eq!(table.people[1].lobby.game, None);
    (0..2).for_each(|who| table.send(who, ToParty::Ready(true)));
    assert_eq!((table.people[1].lobby.game, table.view(1).me().ending), (Some(2), None));
    assert_eq!(table.view(1).party().name_of(PlayerId::FIRST), "Wren");
}

#[test]
fn a_bot_in_a_seat_walks_with_the_party() {
    let mut table = TestParty::new(Autostart::Never);
    table.join("Wren");
    table.tell(HostCommand::AddBot);
    table.tell(HostCommand::Start);
    table.client(0).act(Action::Move(Direction::E));
    table.pass(600);
    let summaries: Vec<_> =
        table.view(0).party().player_summaries().iter().map(|it| (it.name.clone(), it.status)).collect();
    assert_eq!(summaries, [("Wren".to_owned(), Status::Escaped), ("Bot 1".to_owned(), Status::Escaped)]);
}

#[test]
fn the_same_key_gets_a_kept_seat_back_and_its_second_window_gets_a_seat_of_its_own() {
    let mut table = TestParty::of(&["Wren", "Ash"]);
    let seat = table.view(1).you();
    table.leave(1);
    assert_eq!(table.view(0).party().friend(seat).unwrap().status, Status::Away);
    assert_eq!(table.listed(0), ["Wren Joined", "Ash Away"]);
    let back = table.join("Ash");
    let twin = table.join("Ash");
    assert_eq!((table.view(back).you(), table.view(back).status()), (seat, Status::Standing));
    assert_eq!(table.view(0).party().name_of(table.view(twin).you()), "Ash 2");
    table.tell(HostCommand::Stop);
    assert_eq!(Host::verify(&table.session()).unwrap(), VerifyResult::Same);
}

#[test]
fn with_every_guest_away_the_game_waits() {
    let mut table = TestParty::of(&["Wren"]);
    table.tell(HostCommand::AddBot);
    let left_at = table.view(0).tick();
    table.leave(0);
    table.pass(300);
    let back = table.join("Wren");
    assert!(table.view(back).tick() < left_at + 12);
    assert_eq!(table.ticks_in_a_second(back), 30);
}

#[test]
fn the_round_trip_is_measured_and_a_clients_claims_are_ignored() {
    let mut table = TestParty::of(&["Wren"]);
    table.people[0].line.set_round_trip(Duration::from_millis(150));
    for claim in [SeatCommand::RoundTrip(Ticks(9)), SeatCommand::Named("Ash".to_owned()), SeatCommand::Away] {
        table.client(0).forge_command(Command::Seat(claim));
    }
    table.pass(10);
    table.tell(HostCommand::Stop);
    let said =
        table.commands().into_iter().filter_map(|(_, it)| if let Command::Seat(it) = it { Some(it) } else { None });
    let said: Vec<_> = said.filter(|it| *it != SeatCommand::Late).collect();
    let wanted =
        [SeatCommand::Named("Wren".to_owned()), SeatCommand::RoundTrip(Ticks(0)), SeatCommand::RoundTrip(Ticks(5))];
    assert_eq!(said, wanted);
}

#[test]
fn one_who_stops_reading_or_floods_is_away_and_the_others_lose_no_tick() {
    let mut table = TestParty::of(&["Wren", "Deaf", "Loud"]);
    table.people[1].is_listening = false;
    for _ in 0..20 {
        for sequence in 0..2000 {
            let commands = vec![Command::Act(Action::LookAhead); 100];
            table.people[2].line.send(ToParty::Game(ToHost::Input(Input { sequence, commands })));
        }
        assert_eq!(table.ticks_in_a_second(0), 30);
    }
    assert_eq!(table.listed(0), ["Wren Joined", "Deaf Away", "Loud Away"]);
    table.tell(HostCommand::Stop);
    assert!(table.session().ticks_from(0).all(|tick| tick.unwrap().commands.len() < 80));
}

#[test]
fn a_disbanded_party_is_told_why_and_its_game_is_hosted_again_with_every_seat() {
    let mut table = TestParty::of(&["Wren", "Ash"]);
    table.tell(HostCommand::AddBot);
    table.client(1).act(Action::Move(Direction::E));
    table.pass(40);
    table.client(1).act(Action::Stop);
    table.pass(10);
    let seat = table.view(1).you();
    let at = table.view(1).at();
    let path = table.session_path();
    table.party.apply(HostCommand::Disband, table.now);
    table.pass(1);
    assert_eq!(table.people[1].bye, Some(Bye::HostLeft));

    let mut table = TestParty::playing(GameChoice::Saved(path), Autostart::Never, table.home);
    table.join("Ash");
    assert_eq!(table.listed(0), ["Wren Away", "Ash Joined", "Bot 1 Bot"]);
    let host = table.join_as_host("Robin");
    assert_eq!(table.listed(host)[3], "Robin Hosting");
    table.tell(HostCommand::Start);
    assert_eq!((table.view(0).you(), table.view(0).at()), (seat, at));
    assert_eq!(table.view(0).party().friend(PlayerId::FIRST).unwrap().status, Status::Away);
    table.tell(HostCommand::Stop);
    assert_eq!(Host::verify(&table.session()).unwrap(), VerifyResult::Same);
}
