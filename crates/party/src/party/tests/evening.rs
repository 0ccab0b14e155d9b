//! Tests of what carries a party from game to game: the ready check, pauses, chat, the tally and saved games.

use super::*;

impl TestParty {
    fn game(&self, who: usize) -> Option<u32> {
        self.people[who].lobby.game
    }

    fn pause(&self, who: usize) -> Pause {
        self.people[who].lobby.pause.clone()
    }

    fn escape(&mut self, players: &[usize]) {
        for &who in players {
            self.client(who).act(Action::Move(Direction::E));
        }
        self.pass(260);
    }
}

#[test]
fn a_game_starts_when_the_host_and_every_guest_are_ready_and_bots_always_are() {
    let mut table = TestParty::new(Autostart::Never);
    let ash = table.join("Ash");
    table.send(ash, ToParty::Ready(true));
    let host = table.join_as_host("Wren");
    table.tell(HostCommand::AddBot);
    table.send(ash, ToParty::Ready(false));
    table.send(host, ToParty::Ready(true));
    assert_eq!((table.game(host), table.people[host].lobby.unready.clone()), (None, vec!["Ash".to_owned()]));
    table.send(ash, ToParty::Ready(true));
    assert_eq!(table.game(host), Some(1));
    table.tell(HostCommand::Stop);
    assert_eq!((table.game(host), table.people[host].lobby.unready.len()), (None, 2));
}

#[test]
fn a_headless_host_starts_when_all_are_ready_and_in_the_end_without_one_who_never_is() {
    let mut table = TestParty::new(Autostart::WhenReady);
    let [wren, ash] = ["Wren", "Ash"].map(|name| table.join(name));
    table.send(wren, ToParty::Ready(true));
    assert_eq!(table.game(wren), None);
    table.send(ash, ToParty::Ready(true));
    table.escape(&[wren, ash]);
    table.send(wren, ToParty::Ready(true));
    table.pass(3500);
    assert_eq!(table.game(wren), None);
    table.pass(120);
    assert_eq!((table.game(wren), table.listed(wren)), (Some(2), vec!["Wren Joined".to_owned()]));
    assert!(table.people[ash].lobby.is_watching && table.people[ash].lobby.has_seat_for_newcomer);
}

#[test]
fn a_pause_needs_every_player_and_any_one_ends_it_after_a_countdown() {
    let mut table = TestParty::of(&["Wren", "Ash"]);
    table.tell(HostCommand::AddBot);
    table.send(0, ToParty::Game(ToHost::Wait));
    table.send(0, ToParty::Pause(true));
    assert_eq!(table.pause(1), Pause::Asked { by: vec!["Wren".to_owned()], waits_for: vec!["Ash".to_owned()] });
    assert_eq!(table.ticks_in_a_second(0), 30);
    table.send(1, ToParty::Pause(true));
    assert_eq!((table.ticks_in_a_second(0), table.pause(0)), (0, Pause::Held));
    table.send(1, ToParty::Pause(false));
    for seconds in [3, 2] {
        assert_eq!((table.pause(0), table.ticks_in_a_second(0)), (Pause::EndsIn(seconds), 0));
    }
    assert_eq!(table.pause(0), Pause::EndsIn(1));
    table.pass(30);
    assert_eq!((table.ticks_in_a_second(0), table.pause(0)), (30, Pause::Unasked));
    table.tell(HostCommand::Stop);
    assert_eq!(Host::verify(&table.session()).unwrap(), VerifyResult::Same);
}

#[test]
fn one_who_is_away_neither_blocks_a_pause_nor_holds_it() {
    let mut table = TestParty::of(&["Wren", "Ash"]);
    table.send(0, ToParty::Pause(true));
    table.leave(1);
    assert_eq!(table.pause(0), Pause::Held);
    let [ash, robin] = ["Ash", "Robin"].map(|name| table.join(name));
    assert_eq!([ash, robin].map(|who| table.view(who).status()), [Status::Standing; 2]);
    assert_eq!(table.ticks_in_a_second(ash), 0, "an arrival ended the pause of one who may be making tea");
    table.leave(0);
    table.pass(90);
    assert_eq!(table.ticks_in_a_second(ash), 30);
}

#[test]
fn the_chat_of_the_lobby_and_of_games_is_one_history() {
    let mut table = TestParty::new(Autostart::Never);
    let [wren, ash] = ["Wren", "Ash"].map(|name| table.join(name));
    table.send(wren, ToParty::Say("before".to_owned()));
    table.tell(HostCommand::Start);
    table.client(ash).say("during");
    table.pass(10);
    table.leave(wren);
    table.client(ash).say("alone");
    table.pass(10);
    table.tell(HostCommand::Stop);
    table.send(ash, ToParty::Say("after".to_owned()));
    assert_eq!(table.people[ash].heard(), ["Wren: before", "Ash: during", "Ash: alone", "Ash: after"]);
}

#[test]
fn a_saved_game_is_resumed_by_those_who_are_here_and_is_tallied_once() {
    let mut table = TestParty::of(&["Wren", "Ash"]);
    let seats = [0, 1].map(|who| table.view(who).you());
    table.tell(HostCommand::Stop);
    assert_eq!(table.people[0].tally.games.iter().map(|game| game.outcome).collect::<Vec<_>>(), [None]);
    table.send(1, ToParty::Rename("Ember".to_owned()));
    let stranger = table.join_with_key("stranger", "Ash");
    table.tell(HostCommand::Choose(GameChoice::Saved(table.session_path())));
    assert_eq!(table.listed(0), ["Wren Joined", "Ash Joined", "Ash 2 Joined"]);
    assert_eq!(table.people[stranger].lobby.you, "Ash 2");
    table.tell(HostCommand::Start);
    assert_eq!([0, 1].map(|who| table.view(who).you()), seats);
    table.escape(&[0, 1, stranger]);
    assert_eq!(Host::verify(&table.session()).unwrap(), VerifyResult::Same);

    table.send(0, ToParty::Rename("Robin".to_owned()));
    table.tell(HostCommand::Start);
    table.escape(&[0, 1, stranger]);
    let late = table.join("Kim");
    let tally = &table.people[late].tally;
    assert!(tally.summary().unwrap().starts_with("Tonight: 2 of 2 won") && tally.games.len() == 2);
    let robin = tally.standings().into_iter().find(|player| player.name == "Robin").unwrap();
    assert_eq!((robin.games, robin.escapes, tally.standings().len()), (2, 2, 3));
}
