//! Tests that a seat belongs to a person, and of how it passes to another.

use super::*;

impl TestParty {
    fn give(&mut self, seat: &str, to: &str) {
        self.tell(HostCommand::GiveSeat { seat: seat.to_owned(), to: to.to_owned() });
    }

    fn is_waiting(&self, who: usize) -> bool {
        self.people[who].lobby.is_waiting() && self.people[who].client.is_none()
    }

    fn headless(names: &[&str]) -> Self {
        let mut table = Self::new(Autostart::Always(1));
        for name in names {
            table.join(name);
        }
        table
    }

    /// Ends the party, and hosts its game again.
    fn resumed(mut self, autostart: Autostart) -> Self {
        self.tell(HostCommand::Disband);
        Self::playing(GameChoice::Saved(self.session_path()), autostart, self.home)
    }

    /// The same, as if a release that did not know its owners had saved it.
    fn resumed_without_owners(self, autostart: Autostart) -> Self {
        std::fs::remove_dir_all(self.home.path().join("seats")).unwrap();
        self.resumed(autostart)
    }

    /// A saved game in which Wren stands and Ash is downed. Only Ash has come back.
    fn with_only_the_downed_player(autostart: Autostart) -> Self {
        let text = r#"Level(watcher: false, chunks: [Chunk(rows: ["F..@==============>"])])"#;
        let setup = Setup::new(&Level::from_ron(text).unwrap(), 1);
        let next = NextGame { setup, origin: Origin::File("a.ron".into()), keeps_seed: true, is_practice: false };
        let mut table = Self::playing(GameChoice::New(next), Autostart::Once(2), TempDir::new().unwrap());
        let wren = table.join("Wren");
        let ash = table.join("Ash");
        table.leave(wren);
        table.client(ash).act(Action::Move(Direction::E));
        table.pass(3);
        table.client(ash).act(Action::Stop);
        // Wren must have left less than 30 s before the fall, so she drops in now and then.
        for _ in 0..60 {
            if table.view(ash).status() == Status::Standing {
                table.pass(90);
                let wren = table.join("Wren");
                table.leave(wren);
            }
        }
        assert_eq!(table.view(ash).status(), Status::Downed);
        let mut table = table.resumed(autostart);
        table.join("Ash");
        table
    }
}

#[test]
fn two_people_with_one_name_each_keep_their_own_seat() {
    let mut table = TestParty::of(&["sam"]);
    let mut second = table.join_with_key("other", "sam");
    let seat = table.view(second).you();
    for _ in 0..4 {
        table.leave(second);
        second = table.join_with_key("other", "sam");
        assert_eq!(table.view(second).you(), seat);
    }
    assert_eq!(table.listed(0), ["sam Joined", "sam 2 Joined"]);
}

#[test]
fn one_who_rejoins_before_their_stalled_line_is_noticed_gets_their_own_seat() {
    for is_noticed in [true, false] {
        let mut table = TestParty::of(&["Wren", "Ash"]);
        table.people[1].is_listening = false;
        let again = table.join("Ash");
        if is_noticed {
            table.leave(1);
        }
        table.pass(if is_noticed { 5 } else { 310 });
        assert_eq!(table.view(again).you(), table.view(1).you());
        assert_eq!(table.listed(0), ["Wren Joined", "Ash Joined"]);
    }
}

#[test]
fn a_window_that_redials_replaces_only_its_own_connection() {
    let mut table = TestParty::of(&["Wren"]);
    let mut call = |key: &str, token| {
        let greeting = Greeting { name: "Ash".to_owned(), token: Some(token), watches: false };
        table.join_as(Attendance::Joined, Identity::Key(key.to_owned()), greeting)
    };
    let old = call("ash", 7);
    let new = call("ash", 7);
    call("ash", 8);
    call("stranger", 7);
    assert_eq!((table.people[old].bye, table.view(new).you()), (Some(Bye::Gone), table.view(old).you()));
    assert_eq!(table.listed(new), ["Wren Joined", "Ash Joined", "Ash 2 Joined", "Ash 3 Joined"]);
}

#[test]
fn a_name_does_not_get_a_kept_seat() {
    let mut table = TestParty::of(&["A", "B", "C", "D"]);
    table.leave(3);
    let stranger = table.join_with_key("stranger", "D");
    table.send(stranger, ToParty::Rename("D".to_owned()));
    table.send(stranger, ToParty::TakeNewSeat);
    assert!(table.is_waiting(stranger));
    let owner = table.join_with_key("D", "Another name");
    assert_eq!(table.view(owner).you(), table.view(3).you());
}

#[test]
fn an_ssh_guest_without_a_key_comes_back_by_their_return_code_alone() {
    let mut table = TestParty::of(&["Wren"]);
    let first = table.join_by_ssh("oak");
    assert_eq!(
        (table.people[0].lobby.return_code.as_deref(), table.people[first].lobby.return_code.as_deref()),
        (None, Some("oak"))
    );
    table.leave(first);
    let stranger = table.join_by_ssh("elm");
    assert!(table.is_waiting(stranger));
    table.send(stranger, ToParty::TakeNewSeat);
    let again = table.join_by_ssh("oak");
    assert_eq!(table.view(again).you(), table.view(first).you());
    assert_eq!(table.listed(0), ["Wren Joined", "Guest 1 OverSsh", "Guest 2 OverSsh"]);
}

#[test]
fn removing_a_guest_frees_their_seat_and_changes_the_invite_for_all_but_the_party() {
    let mut table = TestParty::of(&["A", "B", "C"]);
    table.leave(1);
    table.tell(HostCommand::Remove("C".to_owned()));
    let party = ["A", "B"].map(|key| Identity::Key(key.to_owned())).to_vec();
    assert!(matches!(table.party.notices.last(), Some(HostNotice::ChangeInvite(invited)) if *invited == party));
    assert_eq!(table.listed(0), ["A Joined", "B Away", "C Free"]);
}

#[test]
fn the_host_frees_a_seat_or_gives_a_bots_away_and_the_new_owners_keep_them() {
    let mut table = TestParty::of(&["A", "B", "C"]);
    table.tell(HostCommand::AddBot);
    table.client(0).say("between us");
    table.pass(10);
    table.leave(2);
    let [first, second] = ["E", "F"].map(|name| table.join(name));
    assert!(table.is_waiting(first) && table.is_waiting(second));
    table.give("B", "E");
    assert!(table.is_waiting(first), "a seat in use was given away");
    table.give("Bot 1", "F");
    table.tell(HostCommand::FreeSeat("C".to_owned()));
    assert_eq!(table.view(first).you(), table.view(2).you());
    assert_eq!([first, second].map(|who| table.view(0).party().name_of(table.view(who).you()).to_owned()), ["E", "F"]);
    assert!(table.client(first).knowledge().state.party.chat.is_empty());

    let mut table = table.resumed(Autostart::Never);
    let [former, owner] = ["C", "F"].map(|name| table.join(name));
    assert!(table.is_waiting(former));
    assert_eq!(table.listed(owner), ["A Away", "B Away", "E Away", "F Joined"]);
    table.tell(HostCommand::Stop);
    assert_eq!(Host::verify(&table.session()).unwrap(), VerifyResult::Same);
}

#[test]
fn one_who_has_lost_their_key_is_moved_to_their_old_seat() {
    let mut table = TestParty::of(&["Wren", "Ash"]);
    table.leave(1);
    let ash = table.join_with_key("new key", "Ash");
    table.give("Ash", "Ash 2");
    assert_eq!(table.view(ash).you(), table.view(1).you());
    assert_eq!(table.listed(0), ["Wren Joined", "Ash Joined", "Ash 2 Free"]);
    table.tell(HostCommand::AddBot);
    assert_eq!(table.listed(0), ["Wren Joined", "Ash Joined", "Bot 1 Bot"]);
}

#[test]
fn the_host_fills_the_seats_of_an_older_save_and_a_headless_host_does_so_itself() {
    let mut table = TestParty::of(&["Wren", "Ash"]).resumed_without_owners(Autostart::Never);
    let ash = table.join("Ash");
    assert!(table.is_waiting(ash));
    table.give("Ash", "Ash 2");
    assert_eq!(table.listed(ash), ["Wren Away", "Ash Joined"]);

    let mut table = table.resumed_without_owners(Autostart::Always(1));
    let ash = table.join("Ash");
    assert_eq!(table.listed(ash), ["Wren Free", "Ash Joined"]);
}

#[test]
fn a_deserted_headless_host_gives_a_newcomer_a_new_game_and_an_owner_their_old_one() {
    let mut table = TestParty::headless(&["A", "B", "C", "D"]);
    (0..4).for_each(|who| table.leave(who));
    let newcomer = table.join("E");
    assert_eq!(
        (table.listed(newcomer), table.view(newcomer).status()),
        (vec!["E Joined".to_owned()], Status::Standing)
    );
    table.leave(newcomer);
    let back = table.join("C");
    assert_eq!(table.listed(back), ["A Away", "B Away", "C Joined", "D Away"]);
    assert_eq!(table.view(back).you(), table.view(2).you());

    let late = table.join("F");
    assert!(table.is_waiting(late));
    table.leave(back);
    assert_eq!(table.listed(late), ["F Joined"]);
}

#[test]
fn a_game_is_not_lost_while_the_last_who_stands_has_not_come_back() {
    let mut table = TestParty::with_only_the_downed_player(Autostart::Once(1));
    table.pass(2000);
    assert_eq!(
        (table.view(0).status(), table.people[0].lobby.awaited.clone()),
        (Status::Downed, vec!["Wren".to_owned()])
    );
    table.join("Wren");
    assert_eq!(table.ticks_in_a_second(0), 30);
}

#[test]
fn freeing_the_awaited_seat_ends_the_wait_and_a_finished_game_leaves_no_list_of_owners() {
    let mut table = TestParty::with_only_the_downed_player(Autostart::Once(1));
    table.tell(HostCommand::FreeSeat("Wren".to_owned()));
    table.pass(1000);
    assert!(table.session().outcome().is_some());
    assert_eq!(std::fs::read_dir(table.home.path().join("seats")).unwrap().count(), 0);
}

#[test]
fn a_headless_host_that_has_waited_in_vain_saves_the_game_and_starts_another() {
    let mut table = TestParty::with_only_the_downed_player(Autostart::Always(1));
    let path = table.session_path();
    table.pass(3650);
    assert_eq!((table.people[0].lobby.game, Session::open(path).unwrap().outcome()), (Some(2), None));
}

#[test]
fn nobody_reads_what_was_said_in_the_lobby_before_they_came() {
    let mut table = TestParty::new(Autostart::Never);
    let wren = table.join("Wren");
    table.send(wren, ToParty::Say("between us".to_owned()));
    table.leave(wren);
    let stranger = table.join("Ash");
    assert!(table.people[stranger].chat.is_empty());
}
