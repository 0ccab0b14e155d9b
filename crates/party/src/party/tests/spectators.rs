//! Tests of spectators: what they are sent, what they cannot do, and how they come by a seat.

use super::*;

impl TestParty {
    fn watch(&mut self, name: &str) -> usize {
        let greeting = Greeting { name: name.to_owned(), token: None, watches: true };
        self.join_as(Attendance::Joined, Identity::Key(name.to_owned()), greeting)
    }

    /// Two players in the night of this seed, with these spectators from the start.
    fn in_a_night(seed: u64, spectators: &[&str]) -> Self {
        let origin = Origin::Night(woodlands_core::common::Loadout::default());
        let setup = Setup::of(&origin, seed, None, None).unwrap();
        let next = NextGame { setup, origin, keeps_seed: true, is_practice: false };
        let mut table = Self::playing(GameChoice::New(next), Autostart::Never, TempDir::new().unwrap());
        table.join("Wren");
        table.join("Ash");
        for name in spectators {
            table.watch(name);
        }
        table.tell(HostCommand::Start);
        table
    }

    /// What someone knows, apart from what never leaves a player's own client.
    fn knowledge(&mut self, who: usize) -> woodlands_game::protocol::Knowledge {
        let mut knowledge = self.client(who).knowledge();
        knowledge.state.reported.clear();
        knowledge
    }
}

#[test]
fn a_spectator_knows_what_the_watched_player_knows_and_never_the_seed() {
    const SEED: u64 = 285_462_099;
    let mut table = TestParty::in_a_night(SEED, &["Kim"]);
    table.client(0).act(Action::Move(Direction::E));
    table.pass(40);
    assert_eq!(table.knowledge(2), table.knowledge(0));
    let ash = table.view(1).you();
    table.send(2, ToParty::Watch(Some(ash)));
    table.client(1).act(Action::Move(Direction::N));
    table.pass(20);
    assert_eq!(table.knowledge(2), table.knowledge(1));
    assert_eq!(table.client(2).scenario().clone(), table.client(1).scenario().clone());
    assert_eq!(table.people[2].scenarios, 1, "the scenario was sent again with the second pair of eyes");
    table.tell(HostCommand::Stop);
    let told = format!("{:?} {:?}", table.people[2].lobby, table.people[2].tally);
    assert!(told.contains("A night") && !told.contains(&SEED.to_string()), "{told}");
    assert!(!table.view(2).hud().level_name().contains(&SEED.to_string()));
}

#[test]
fn spectators_leave_no_trace_in_a_game_and_get_no_result() {
    let play = |has_spectator: bool| {
        let mut table = TestParty::of(&["Wren"]);
        table.client(0).say("before you came");
        table.pass(10);
        if has_spectator {
            let kim = table.watch("Kim");
            assert!(table.view(kim).party().chat().is_empty());
            let hello = Hello { version: VERSION, name: "Wren".to_owned() };
            let input = Input { sequence: 1, commands: vec![Command::Act(Action::Jump)] };
            let game = [ToHost::Hello(hello), ToHost::Input(input), ToHost::Wait].map(ToParty::Game);
            let others = [ToParty::Pause(true), ToParty::Watch(Some(PlayerId::NOBODY)), ToParty::Say("run".to_owned())];
            game.into_iter().chain(others).for_each(|message| table.people[kim].line.send(message));
        } else {
            table.pass(8);
        }
        table.client(0).act(Action::Move(Direction::E));
        table.pass(300);
        table
    };
    let [watched, alone] = [true, false].map(play);
    assert_eq!(watched.commands(), alone.commands());
    assert_eq!(Host::verify(&watched.session()).unwrap(), VerifyResult::Same);
    assert_eq!(watched.people[0].heard(), ["Wren: before you came", "Kim: run"]);
    assert!(watched.view(1).me().ending.is_some());
    assert_eq!([0, 1].map(|who| watched.people[who].client.as_ref().unwrap().result().is_some()), [true, false]);
}

#[test]
fn a_full_party_takes_eight_spectators_and_then_refuses() {
    let mut table = TestParty::of(&["A", "B", "C", "D"]);
    let fifth = table.join("E");
    assert!(table.people[fifth].lobby.is_spectator() && table.people[fifth].client.is_none(), "it is only an offer");
    table.send(fifth, ToParty::Watch(None));
    assert_eq!(table.ticks_in_a_second(fifth), 30);
    for _ in 0..7 {
        table.watch("a");
    }
    assert_eq!(table.people[0].lobby.spectators[..3], ["E", "a 2", "a 3"]);
    let late = [table.join("F"), table.watch("G")];
    assert_eq!(late.map(|who| table.people[who].bye), [Some(Bye::NoSeat), Some(Bye::NoRoomToWatch)]);
}

#[test]
fn a_spectator_takes_a_seat_that_has_come_free_but_not_one_that_is_kept() {
    let mut table = TestParty::of(&["A", "B", "C", "D"]);
    let [kim, lee] = ["Kim", "Lee"].map(|name| table.watch(name));
    table.leave(3);
    table.send(kim, ToParty::TakeNewSeat);
    assert!(table.people[kim].lobby.is_spectator() && !table.people[kim].lobby.has_seat_for_newcomer);
    table.tell(HostCommand::FreeSeat("D".to_owned()));
    assert!(table.people[kim].lobby.is_spectator() && table.people[kim].lobby.has_seat_for_newcomer);
    table.send(kim, ToParty::TakeNewSeat);
    table.send(lee, ToParty::TakeNewSeat);
    assert_eq!((table.view(kim).you(), table.view(kim).status()), (table.view(3).you(), Status::Standing));
    assert_eq!(table.people[0].lobby.spectators, ["Lee"]);
    table.leave(2);
    table.tell(HostCommand::GiveSeat { seat: "C".to_owned(), to: "Lee".to_owned() });
    assert_eq!(table.listed(0), ["A Joined", "B Joined", "Lee Joined", "Kim Joined"]);
    table.tell(HostCommand::Stop);
    assert_eq!(Host::verify(&table.session()).unwrap(), VerifyResult::Same);
}

#[test]
fn the_host_removes_a_spectator_and_the_others_keep_the_old_invite() {
    let mut table = TestParty::of(&["Wren"]);
    let [kim, _] = ["Kim", "Lee"].map(|name| table.watch(name));
    table.tell(HostCommand::Remove("Kim".to_owned()));
    assert_eq!(table.people[kim].bye, Some(Bye::Removed));
    let party = ["Wren", "Lee"].map(|key| Identity::Key(key.to_owned())).to_vec();
    assert!(matches!(table.party.notices.last(), Some(HostNotice::ChangeInvite(invited)) if *invited == party));
}

#[test]
fn a_spectator_who_stalls_or_floods_holds_nobody_up() {
    let mut table = TestParty::of(&["Wren", "Ash"]);
    let [deaf, loud, restless] = ["Deaf", "Loud", "Restless"].map(|name| table.watch(name));
    table.people[deaf].is_listening = false;
    let players = [0, 1].map(|who| table.view(who).you());
    let before = table.view(0).tick();
    for tick in 0..600 {
        (0..200).for_each(|_| table.people[loud].line.send(ToParty::Say("boo".to_owned())));
        table.people[restless].line.send(ToParty::Watch(Some(players[tick % 2])));
        table.pass(1);
    }
    assert_eq!(table.view(0).tick() - before, 600);
    assert_eq!(table.people[0].lobby.spectators, ["Restless"]);
    assert!(table.people[0].heard().len() <= 2 && (20..=101).contains(&table.people[restless].changes_of_eyes));
}
