//! The story from night to night: the book, the stranger, the lost lantern, and the summary that leads to another night.

use woodlands_game::protocol::GameId;
use woodlands_host::host::Host;
use woodlands_party::party::{GameChoice, HostCommand};
use woodlands_party::profile::{Book, PagePlace};
use woodlands_session::session::{Session, SessionInfo};

use super::camp::camp;
use super::party::Friends;
use super::*;

/// A page beside the start, and another further on.
fn library() -> Level {
    let note = |name: &str, col: u8| format!(r#"Note(name: "{name}", at: ({col}, 0), text: "{{page}}")"#);
    let chunk =
        format!(r#"Chunk(rows: ["...............", "@=============>"], props: [{}, {}])"#, note("a", 1), note("b", 9));
    Level::from_ron(&format!("Level(watcher: false, chunks: [{chunk}])")).unwrap()
}

fn start_night<'a>(player: &'a mut Player, level: &Level) -> &'a mut Player {
    let game = NewGame { setup: Setup::new(level, 1), origin: Some(plain_night()), takes_turns: false };
    player.reopen(StartScreen::Play(game))
}

/// A member with files and an `ssh` guest. They resume a saved game, because a new night would be generated.
fn party_night(level: &Level, home: &TempDir) -> Friends {
    let setup = Setup { players: 2, together: true, ..Setup::new(level, 1) };
    let mut host = Host::new(setup.clone(), SessionInfo::new(&setup, Some(plain_night())));
    host.name_seats(&["Wren".to_owned(), "Ash".to_owned()]);
    host.record_once_played(Folders::under(home.path()).sessions());
    (0..3).for_each(|_| host.tick());
    host.save().unwrap();
    let mut friends = Friends::with_choice(GameChoice::Saved(host.recording.path.clone().unwrap()));
    drop(host);
    for (name, seat, to) in [("Robin", "Wren", "Robin"), ("", "Ash", "Guest 1")] {
        friends.come(name);
        friends.tell(HostCommand::GiveSeat { seat: seat.to_owned(), to: to.to_owned() });
    }
    friends.tell(HostCommand::Start);
    friends
}

fn read_pages(progress: &mut Progress, count: usize) {
    for leg in 0..count {
        progress.story.pick_up_page(PagePlace {
            game: GameId::default(),
            leg,
            at: woodlands_core::grid::Tile::new(0, 0),
        });
    }
}

#[test]
fn each_note_of_the_book_is_the_next_page_and_stays_that_page_after_resuming() {
    let mut player = Fixture::default().open(None);
    start_night(&mut player, &library()).press("x").wait(200).press("f").wait(400).sees("Page 1: Stores");
    player.sees("Forty lamps").press("enter p").click("Save and leave").click("Continue");
    player.press("x").wait(200).press("f").wait(400).sees("Page 1: Stores").press("enter");
    player.hold("d", KEYBOARDS[0], 1700).press("x").wait(600).press("f").wait(400).sees("Page 2: A hand");
    player.press("enter p").sees_no("Notes").click("The book").sees("2 of 24").sees("never needed a hand");
    player.press("up").sees("Forty lamps").sees_no("The birch").press("esc esc").press("D").wait_for("Escaped");
    player.sees("Found  pages 1 to 2 of the book").wait(400).press("b").sees("never needed a hand");
    start_night(&mut player, &library()).press("x").wait(200).press("f").wait(400).sees("Page 3: The birch");
}

#[test]
fn a_replay_and_the_log_say_only_that_a_page_was_read() {
    let mut player = Fixture::default().open(None);
    start_night(&mut player, &library()).press("x").wait(200).press("f").wait(400).press("enter").wait(1000);
    player.press("p").click("Messages").sees("You read a page of the lamplighter's book.").send(UiEvent::Quit);
    let session = Session::open(&player.folders().sessions().paths()[0]).unwrap();
    player.reopen(StartScreen::Replay(session, 15, None)).sees("lamplighter's").sees_no("Forty").sees_no("{page}");
    assert_eq!(player.progress().story.pages_read(), 1);
}

#[test]
fn every_page_shows_whole_on_the_smallest_screen_and_after_the_last_they_are_blank() {
    let mut player = Fixture::default().open(None);
    player.click("Journal").click("Pages").sees("0 of 24").sees("torn out").sees_no("Stores");
    player.with_progress(|progress| read_pages(progress, 24));
    start_night(&mut player, &library()).press("x").wait(200).press("f").wait(400).sees("This page is blank.");
    player.press("enter p").click("The book");
    for page in Book::get().pages.iter().rev() {
        player.sees(&page.title).sees(page.text().split_whitespace().last().unwrap()).sees_no("▼").press("up");
    }
}

#[test]
fn in_a_party_each_reader_finds_their_own_next_page_even_with_no_files() {
    let mut friends = Friends::in_lobby(&library(), &["Wren", ""]);
    Progress::update(&friends.players[0].folders().progress(), |progress| read_pages(progress, 2)).unwrap();
    friends.tell(HostCommand::Start);
    (0..2).for_each(|who| friends.types(who, "f"));
    friends.players[0].sees("Page 3: The birch");
    friends.players[1].sees("Page 1: Stores");
}

#[test]
fn the_stranger_sits_at_a_nights_first_fire_and_remembers_the_last_death() {
    let mut player = Fixture::default().open(None);
    start_night(&mut player, &camp()).press("D").wait_for("By the fire").sees("There you are. Sit, if you like.");
    player.sees("Choose the road").wait(400).press("1 esc x").wait_for("The stranger: \"There you are.").sees("/█\\");
    start_night(&mut player, &level(&DOOMED, "watcher: false")).press("x").wait_for("You died");
    start_night(&mut player, &camp()).press("D").wait_for("By the fire").sees("You have petals in your hair.");
}

#[test]
fn no_stranger_comes_to_a_written_level_but_a_party_and_its_ssh_guest_meet_one_at_night() {
    Fixture::default().open(Some(&camp())).press("D").wait_for("By the fire").sees_no("There you are");
    let home = TempDir::new().unwrap();
    let mut friends = party_night(&camp(), &home);
    (0..2).for_each(|who| friends.types(who, "D"));
    (0..2).for_each(|who| friends.wait_for(who, "There you are."));
    friends.players[1].sees("Choose the road").sees_no("not being saved");
}

#[test]
fn the_lantern_of_the_last_fall_lies_as_far_along_the_next_night_until_an_escape() {
    let road = level(&[".........................", "@=======================>"], "watcher: false");
    let mut player = Fixture::default().open(None);
    start_night(&mut player, &level(&["F..=====@=======>"], "watcher: false")).press("x").wait_for("You died");
    start_night(&mut player, &road).press("x").wait(200).sees("[o]");
    player.sees("Your lantern, from another night. It is full of petals.").press("D").wait_for("Escaped");
    start_night(&mut player, &road).press("x").wait(200).sees_no("[o]").sees_no("another night");
}

#[test]
fn a_death_leads_with_the_counter_what_was_found_and_what_is_near_and_keeps_its_sums_behind() {
    let mut player = Fixture::default().open(None);
    player.with_progress(|progress| drop(progress.earned.add(4, None)));
    start_night(&mut player, &level(&DOOMED, "watcher: false")).press("x").wait_for("You died").wait(400);
    player.sees("Turn to a rustle").sees("Next   The candle, 4 of 5.").sees("enter  Wake by the first fire.");
    player.sees_no("Score").sees("esc menu").press("tab").sees("Score 0").sees_no("The candle").press("tab");
    player.sees("Found  the flower");
}

#[test]
fn after_the_other_ending_the_stranger_has_turned() {
    let mut player = Fixture::default().open(None);
    player.with_progress(|progress| progress.story.has_seen_kneeling = true);
    start_night(&mut player, &camp()).press("D").wait_for("By the fire").sees("Let me look at you.");
}
