//! The screens of an evening together: the ready check, a pause, the fire, the chat, the tally and spectators.

use woodlands_party::party::HostCommand;

use super::party::Friends;
use super::*;

fn short_walk() -> Level {
    level(&["@====>"], "watcher: false")
}

#[test]
fn the_lobby_shows_who_is_ready() {
    let mut friends = Friends::in_lobby(&campsite(), &["Wren", "Ash"]);
    friends.players[0].sees("› I am ready").sees("It begins when everyone is ready.");
    friends.types(0, "\r");
    friends.players[0].sees("› I am not ready").sees("Waiting for Ash.");
    let ash = friends.players[1].sees("Waiting for you.");
    let (_, row) = ash.find("@ Wren").unwrap();
    assert!(ash.row(row as u16).contains("ready") && !ash.row(row as u16 + 1).contains("ready"));
}

#[test]
fn a_pause_is_asked_for_agreed_talked_through_and_counted_down() {
    let mut friends = Friends::playing(&clearing(&[]), &["Wren", "Ash"]);
    friends.types(0, "\x1b");
    friends.players[0].sees("The woods do not wait").sees("A pause needs Ash too");
    friends.players[1].sees("Wren asks for a pause: p agrees");
    friends.types(1, "p");
    friends.types(1, "ttea?\r");
    friends.players[0].sees("Paused").sees("Ash: tea?").click("Settings");
    friends.types(1, "\r");
    friends.players[0].sees("Walking on in 3").sees("g point");
    friends.wait(2000);
    friends.players[1].sees("Walking on in 1");
    friends.wait(1000);
    friends.players[1].sees_no("Walking on").sees_no("asks for a pause");
}

#[test]
fn the_map_can_be_read_in_a_pause() {
    let mut friends = Friends::playing(&super::camp::fork(), &["Wren"]);
    friends.types(0, "p");
    friends.types(0, "\x1b[B\r");
    friends.players[0].sees("The road").sees("Paused");
    friends.types(0, "\x1b");
    friends.players[0].sees("Walking on in 3");
}

#[test]
fn the_fire_shows_who_is_still_choosing() {
    let mut friends = Friends::playing(&campsite(), &["Wren", "Ash"]);
    friends.types(0, "D");
    friends.wait_for(0, "By the fire");
    let figures = |player: &Player| ["@", "@?"].map(|figure| player.text().matches(figure).count());
    assert_eq!(figures(friends.players[0].sees("Ash is not here")), [1, 1]);
    friends.types(1, "D");
    friends.wait_for(0, "Ash is choosing");
    friends.wait(500);
    assert_eq!(figures(&friends.players[0]), [2, 2]);
    let row_of = |text| friends.players[0].find(text).unwrap().1;
    assert!(row_of("Ash is choosing") > row_of("Health"), "it covers the picture");
    friends.types(1, "1");
    assert_eq!(figures(friends.players[0].sees("Ash has chosen")), [2, 1]);
}

#[test]
fn in_pixels_a_friend_sits_at_the_fire_and_gets_up_once_they_have_chosen() {
    let mut friends = Friends::in_lobby(&campsite(), &["Ash"]);
    friends.come_on("Wren", Display { picture: Some(Picture::Pixels), ..Display::BEST });
    friends.tell(HostCommand::Start);
    let mut pictures = Vec::new();
    for (who, key, text) in [(1, "D", "Ash is not here"), (0, "D", "Ash is choosing"), (0, "1", "Ash has chosen")] {
        friends.types(who, key);
        friends.wait_for(1, text);
        friends.wait(500);
        let wren = &friends.players[1];
        let right_of_fire = Rect::new(44, 2, 16, 7).positions();
        pictures.push(right_of_fire.map(|at| wren.frame[at].clone()).collect::<Vec<_>>());
    }
    assert!(pictures[0] != pictures[1] && pictures[1] != pictures[2]);
}

#[test]
fn the_chat_scrolls_back_from_a_game_to_the_lobby_before_it() {
    let mut friends = Friends::in_lobby(&clearing(&[]), &["Wren", "Ash"]);
    for line in 0..22 {
        friends.players[0].click("Say something");
        friends.types(0, &format!("line {line}.\r"));
    }
    friends.tell(HostCommand::Start);
    friends.types(0, "\rin the woods\r");
    let ash = friends.players[1].press("pageup").sees("Wren: in the woods").sees_no("line 0.");
    ash.press("home").sees("Wren: line 0.").sees_no("in the woods");
    friends.players[0].sees_no("asks for a pause");
    friends.tell(HostCommand::Stop);
    friends.players[1].sees("At the edge").sees("line 21.").sees("Wren: in the woods");
}

#[test]
fn the_lobby_keeps_a_tally_of_the_games() {
    let mut friends = Friends::playing(&short_walk(), &["Wren", "Ash"]);
    (0..2).for_each(|who| friends.types(who, "D"));
    friends.wait(1000);
    friends.types(0, "\r");
    let wren = friends.players[0].sees("Tonight: 1 of 1 won").click("Tonight's games");
    wren.sees("escapes").sees("Ash").sees("1. Test, normal").sees("escaped");
}

#[test]
fn a_spectator_changes_eyes_talks_and_sees_the_ending_without_earning_anything() {
    let mut friends = Friends::playing(&short_walk(), &["Wren", "Ash"]);
    friends.come_to_watch("Kim");
    friends.players[0].sees("Kim watching");
    friends.players[2].sees("Watching Wren");
    friends.types(2, "\t");
    friends.players[2].sees("Watching Ash");
    friends.types(2, "\rbehind you\r");
    friends.players[0].sees("Kim: behind you");
    friends.types(2, "\x1b");
    friends.players[2].sees("Watching: Kim").click("Watch the game");
    friends.wait_for(2, "Watching Wren");
    (0..2).for_each(|who| friends.types(who, "D"));
    friends.wait_for(2, "nobody was left behind");
    friends.players[0].sees("seed 1");
    let kim = friends.players[2].sees_no("seed");
    kim.app.close();
    assert!(!kim.folders().progress().exists() && kim.folders().sessions().paths().is_empty());
}

#[test]
fn a_fifth_friend_is_offered_the_game_to_watch_and_later_a_seat() {
    let mut friends = Friends::playing(&clearing(&[]), &["A", "B", "C", "D"]);
    friends.come("");
    friends.players[4].sees("The party is full, but you can watch.").sees("› Watch the game");
    friends.types(4, "\r");
    friends.players[4].sees("Watching A").sees_no("take a seat");
    friends.tell(HostCommand::Remove("D".to_owned()));
    friends.players[4].sees("f take a seat");
    friends.types(4, "f");
    friends.players[4].sees("g point");
    friends.players[0].sees("Guest 1").sees_no("watching");
}
