//! A party's screens: the lobby, and a game that runs on under menus.

use woodlands_core::grid::Dice;
use woodlands_game::protocol::Bye;
use woodlands_party::party::{
    Arrival, Attendance, Autostart, ChatMessage, FromParty, GameChoice, HostCommand, Identity, Lobby, MemberEnd,
    NextGame, PartyState, RosterEntry, SeatOwners,
};
use woodlands_session::session::SessionFolder;

use super::*;
use crate::ui::PartyClient;

/// Screens, and the party that they are in.
pub(super) struct Friends {
    party: PartyState,
    pub players: Vec<Player>,
    /// In the order in which they first came.
    identities: Vec<Identity>,
    now: Duration,
    home: TempDir,
}

/// A party member's screen. With an empty name, it is an `ssh` guest's.
fn member(line: MemberEnd, name: &str, display: Display, now: Duration) -> Player {
    let home = TempDir::new().unwrap();
    let own = || Context::new(Folders::under(home.path()), Settings::default(), display, None);
    let context = if name.is_empty() { Context::for_ssh_guest(display) } else { own() };
    let app = App::new(context, StartScreen::Party(Box::new(PartyClient::local(line, name))));
    let mut player = Player { app, now, frame: Buffer::empty(Rect::new(0, 0, 80, 24)), home };
    player.refresh();
    player
}

impl Friends {
    pub fn with_choice(choice: GameChoice) -> Self {
        let home = TempDir::new().unwrap();
        let mut party = PartyState::new(
            SessionFolder(home.path().to_owned()),
            SeatOwners(home.path().join("seats")),
            Autostart::Never,
        );
        party.choose(choice).unwrap();
        Self { party, players: Vec::new(), identities: Vec::new(), now: Duration::ZERO, home }
    }

    pub fn choosing(next: NextGame, names: &[&str]) -> Self {
        let mut friends = Self::with_choice(GameChoice::New(next));
        for name in names {
            friends.come(name);
        }
        friends
    }

    pub fn in_lobby(level: &Level, names: &[&str]) -> Self {
        let origin = Origin::File("level.ron".into());
        Self::choosing(NextGame { setup: Setup::new(level, 1), origin, keeps_seed: true, is_practice: false }, names)
    }

    pub fn sessions(&self) -> SessionFolder {
        SessionFolder(self.home.path().to_owned())
    }

    pub fn playing(level: &Level, names: &[&str]) -> Self {
        let mut friends = Self::in_lobby(level, names);
        friends.tell(HostCommand::Start);
        friends
    }

    pub fn come(&mut self, name: &str) {
        let display = if name.is_empty() { Display { depth: Depth::Indexed, ..Display::BEST } } else { GLYPHS };
        self.come_on(name, display);
    }

    pub fn come_on(&mut self, name: &str, display: Display) {
        let (ours, line) = MemberEnd::pair();
        let is_ssh = name.is_empty();
        self.players.push(member(ours, name, display, self.now));
        let attendance = if is_ssh { Attendance::OverSsh } else { Attendance::Joined };
        // Each is a new person.
        let person = self.now.as_millis().to_string();
        let identity = if is_ssh { Identity::ReturnCode(person) } else { Identity::Key(person) };
        self.identities.push(identity.clone());
        self.tell(HostCommand::Admit(Arrival { line, attendance, identity }));
    }

    pub fn come_to_watch(&mut self, name: &str) {
        let (ours, line) = MemberEnd::pair();
        let mut player = member(MemberEnd::pair().0, name, GLYPHS, self.now);
        player.reopen(StartScreen::Party(Box::new(PartyClient::greeting(ours, name, true))));
        self.players.push(player);
        let identity = Identity::Key(name.to_owned());
        self.identities.push(identity.clone());
        self.tell(HostCommand::Admit(Arrival { line, attendance: Attendance::Joined, identity }));
    }

    /// Starts a member's program again, and joins as the same person.
    pub fn come_back(&mut self, who: usize, name: &str) {
        let (ours, line) = MemberEnd::pair();
        self.players[who].reopen(StartScreen::Party(Box::new(PartyClient::local(ours, name))));
        let identity = self.identities[who].clone();
        self.tell(HostCommand::Admit(Arrival { line, attendance: Attendance::Joined, identity }));
    }

    pub fn tell(&mut self, instruction: HostCommand) {
        self.party.apply(instruction, self.now);
        self.wait(400);
    }

    pub fn wait(&mut self, millis: u64) {
        for _ in 0..millis / 10 {
            self.now += Duration::from_millis(10);
            self.party.update(self.now);
            self.players.iter_mut().for_each(|player| player.wait(10).refresh());
        }
    }

    pub fn types(&mut self, who: usize, bytes: &str) {
        self.players[who].types(bytes);
        self.wait(400);
    }

    #[track_caller]
    pub fn wait_for(&mut self, who: usize, text: &str) {
        for _ in 0..600 {
            if self.players[who].shows(text) {
                return;
            }
            self.wait(100);
        }
        self.players[who].sees(text);
    }
}

#[test]
fn the_lobby_shows_who_has_come_and_what_they_say_and_a_chosen_name_is_kept() {
    let mut friends = Friends::in_lobby(&campsite(), &["Wren", ""]);
    friends.players[0].sees("Test, normal").sees("@ Wren").sees("@ Guest 1").sees("an empty seat").sees_no("Set out");
    friends.types(0, "\x1b[B\rRobin\r");
    friends.types(1, "\x1b[B\x1b[B\rWait for me!\r");
    friends.players[0].sees("@ Robin").sees("Guest 1: Wait for me!");
    assert_eq!(Settings::load(&friends.players[0].folders().settings()).unwrap().name, "Robin");
}

#[test]
fn a_waiting_ssh_guest_is_not_asked_for_a_return_code_that_no_seat_has() {
    let mut friends = Friends::playing(&clearing(&[]), &["Wren"]);
    (0..3).for_each(|_| friends.tell(HostCommand::AddBot));
    friends.come("");
    friends.players[1].sees("The host can give you a seat").sees_no("earlier + code");
}

#[test]
fn a_game_opens_over_any_menu_and_after_its_ending_the_party_is_back_in_the_lobby() {
    let mut friends = Friends::in_lobby(&level(&["@====>"], "watcher: false"), &["Wren", "Ash"]);
    friends.types(1, "?");
    friends.tell(HostCommand::Start);
    (0..2).for_each(|who| friends.types(who, "D"));
    friends.wait(1000);
    friends.players[1].sees_no("At the edge").sees("Wren").sees("Ash");
    friends.types(1, "\x1b");
    friends.players[1].sees("At the edge of the woods").sees("@ Wren");
    friends.tell(HostCommand::Start);
    assert!(friends.players.iter().all(|player| player.shows("g point")));
    friends.tell(HostCommand::Stop);
    assert!(friends.players.iter().all(|player| player.shows("At the edge of the woods")));
}

#[test]
fn menus_a_small_window_and_lost_focus_lie_over_a_running_game() {
    let covers: [fn(&mut Player) -> &mut Player; 4] = [
        |it| it.press("esc").sees("The woods do not wait"),
        |it| it.press("?"),
        |it| it.resize(40, 10),
        |it| it.send(UiEvent::FocusLost).sees_no("Walk on"),
    ];
    for cover in covers {
        let mut friends = Friends::playing(&level(&["F..@=========>"], "watcher: false"), &["Wren", "Ash"]);
        friends.players[0].types("\x1b[C");
        friends.players[1].types("D");
        cover(&mut friends.players[0]);
        friends.wait(30_000);
        friends.players[0]
            .resize(80, 24)
            .wait(400)
            .sees_no("g point")
            .sees_no("Walk on")
            .press("esc")
            .sees("At the edge");
    }
}

#[test]
fn a_line_of_chat_reaches_a_friend_and_its_letters_steer_nothing() {
    let mut friends = Friends::playing(&clearing(&[]), &["Wren", "Ash"]);
    let before = friends.players[0].at();
    friends.types(0, "\rDodged a flower?!x\x7f");
    friends.players[0].sees("Say Dodged a flower?! ");
    friends.types(0, "\r");
    friends.players[1].sees("Dodged a flower?!");
    assert_eq!(friends.players[0].sees_no("Say ").at(), before);
}

#[test]
fn a_tap_is_one_step_and_shows_before_the_host_has_heard_of_it() {
    let mut friends = Friends::playing(&clearing(&[]), &["Wren"]);
    let before = friends.players[0].at();
    // The host sends nothing meanwhile, as on a slow connection.
    let ahead = friends.players[0].press("d").wait(300).at();
    assert_eq!(ahead, (before.0 + 2, before.1));
    friends.wait(2000);
    assert_eq!(friends.players[0].at(), ahead);
}

#[test]
fn an_ssh_guest_reaches_pixels_in_one_key_and_has_settings_but_no_files() {
    let mut friends = Friends::playing(&clearing(&[]), &[""]);
    let guest = friends.players[0].sees("v pixels").press("v");
    assert_eq!(guest.app.picture(), woodlands_party::profile::Picture::Pixels);
    guest.sees_no("v pixels").press("esc").sees_no("Save").click("Settings").sees_no("Speed").sees_no("Volume");
    guest.click("Mouse aiming").sees_no("not saved");
    assert!(guest.app.aims_by_mouse());
    assert!(std::fs::create_dir_all(Folders::nowhere().levels()).is_err());
}

#[test]
fn an_ssh_guest_without_a_key_is_shown_a_return_code_and_is_not_offered_a_kept_seat() {
    let mut friends = Friends::playing(&clearing(&[]), &["Wren", ""]);
    friends.players.pop();
    friends.wait(200);
    friends.come("");
    friends.players[1].sees("before the @").sees("Without a seat: Guest 2").sees("earlier + code");
    friends.players[1].sees("› Take a new seat").press("enter");
    friends.wait_for(1, "g point");
    friends.players[0].sees("Guest 2");
}

#[test]
fn a_player_who_is_moved_to_another_seat_plays_on_in_it() {
    let mut friends = Friends::playing(&clearing(&[]), &["Wren", "Ash"]);
    friends.players.pop();
    friends.come("Ash");
    friends.wait_for(1, "g point");
    friends.tell(HostCommand::GiveSeat { seat: "Ash".to_owned(), to: "Ash 2".to_owned() });
    friends.types(1, "\rback again\r");
    friends.players[0].sees("Ash: back again");
    friends.players[1].sees("g point").sees("Ash: back again");
}

#[test]
fn whatever_keys_an_ssh_guest_sends_they_reach_nothing_of_the_hosts() {
    const PIECES: [&[u8]; 9] =
        [b"\x1b", b"\r", b"\x1b[B", b"\x1b[A", b"\x1b[<0;40;12M", b"\x1b[", b";", b"\xf0\x9f", b"v"];
    let mut friends = Friends::playing(&clearing(&[]), &["Wren"]);
    let mut dice = Dice::new(1, "keys", 0);
    let mut parser = Parser::default();
    let mut visits = 0;
    for _ in 0..1500 {
        if friends.players.len() < 2 {
            friends.come("");
            visits += 1;
        }
        let noise = [dice.between(0..=255) as u8];
        let piece = PIECES.get(dice.between(0..=15) as usize).copied().unwrap_or(&noise);
        let guest = parser.feed(piece).into_iter().fold(&mut friends.players[1], Player::send);
        for forbidden in
            ["Mind where you look", "Replays", "Scores", "Levels", "Set out", "woodlands join", "not being saved"]
        {
            guest.sees_no(forbidden);
        }
        friends.players.retain(|player| player.app.is_running());
        friends.wait(10);
    }
    assert!(visits > 1, "the keys never found the way out");
}

#[test]
fn control_characters_from_a_host_are_replaced_and_its_goodbye_is_reported() {
    let (ours, host) = MemberEnd::pair();
    let mut player = member(ours, "Wren", GLYPHS, Duration::ZERO);
    let evil = "\x1b]0;\u{9b}2J\n".repeat(500);
    let listings =
        vec![RosterEntry { name: evil.clone(), attendance: Attendance::Away, round_trip_millis: u32::MAX }; 99];
    let spectators = vec![evil.clone(); 99];
    host.send(FromParty::Chat(ChatMessage { speaker: evil.clone(), text: evil.clone(), aside_at: None }));
    host.send(FromParty::Lobby(Box::new(Lobby {
        you: evil.clone(),
        title: evil,
        listings,
        spectators,
        ..Lobby::default()
    })));
    assert!(!player.wait(100).sees("�]0;").text().replace('\n', "").contains(char::is_control));
    host.send(FromParty::Redialling);
    player.wait(100).sees("Calling again");
    host.send(Bye::Removed.into());
    assert!(!player.wait(100).app.is_running());
    assert_eq!(player.app.close().bye, Some(Bye::Removed));
}

#[test]
fn the_join_page_says_what_is_wrong_with_an_invite() {
    let mut player = Fixture::default().open(None);
    player.goes_to("Join").types("fern-owl@nowhere\r").sees("This is not an invite: it lacks its last part");
    player.press("esc").sees("Mind where you look");
}

#[test]
fn the_map_shows_each_vote_and_who_waits_at_the_end_is_told_for_how_long() {
    let mut friends = Friends::playing(&super::camp::fork(), &["Wren", "Ash"]);
    for who in 0..2 {
        friends.types(who, "p");
        friends.types(who, "\x1b[B\r");
        friends.types(who, "2");
    }
    friends.players[0].sees("2 ridge  bog @@").sees("enter walk on");
    friends.types(0, "\r");
    friends.types(0, "D");
    friends.wait_for(0, "You wait for the others. The party goes on in 29 s.");
    // Each screen reads packets on its own clock, so the other may be a tick behind.
    friends.wait(40);
    friends.players[1].sees("Wren waits at the end of the leg. Be there in 29 s.");
    friends.types(1, "\x1b");
    friends.types(1, "D");
    friends.wait_for(1, "── ridge ──");
}
