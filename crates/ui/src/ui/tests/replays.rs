//! Continuing a game, the browser, the viewer and the last seconds.

use std::fs;

use woodlands_game::client::Client;
use woodlands_host::host::{Host, ResumedGame, VerifyResult};
use woodlands_session::session::{Session, SessionFolder, SessionInfo};

use super::*;

fn folder(player: &Player) -> SessionFolder {
    player.folders().sessions()
}

fn host(things: &[(usize, usize, char)], scored: bool) -> Host {
    let setup = Setup::new(&clearing(things), 1);
    let about = SessionInfo { scored, ..SessionInfo::new(&setup, None) };
    Host::new(setup, about)
}

/// The title, with one session in the folder: a player who stands for `ticks`, or until they die.
fn after_standing(things: &[(usize, usize, char)], ticks: u32, scored: bool) -> Player {
    let mut player = Fixture::default().open(None);
    let mut host = host(things, scored);
    let (file, path) = folder(&player).create(&host.info).unwrap();
    host.record_to(file, &path);
    (0..ticks).for_each(|_| host.tick());
    host.save().unwrap();
    player.reopen(StartScreen::Title);
    player
}

/// The viewer, paused at the first tick.
fn watching(things: &[(usize, usize, char)], ticks: u32, scored: bool) -> Player {
    let mut player = after_standing(things, ticks, scored);
    player.goes_to("Replays");
    player.press("enter space home").sees("paused 1×").sees("0:00.00");
    player
}

const FLOWER_BEHIND: [(usize, usize, char); 1] = [(2, 9, 'F')];

#[test]
fn a_game_that_was_paused_and_left_continues_from_the_title_in_the_same_file() {
    let mut player = in_clearing(&[]);
    player.press("d").wait(1000).press("p").wait(60_000).press("p d").wait(1000);
    let at = player.at();
    player.press("p").wait(400).click("Save and leave");
    player.click("Continue");
    assert_eq!(player.sees("first key").at(), at);
    player.press("d").wait(1000).send(UiEvent::Quit);
    let [path] = &folder(&player).paths()[..] else { panic!("there is one session") };
    let session = Session::open(path).unwrap();
    assert!((90..97).contains(&session.ticks()), "{}", session.ticks());
    assert_eq!(Host::verify(&session).unwrap(), VerifyResult::Same);
}

#[test]
fn the_browser_tells_each_fate_and_continues_only_the_unfinished() {
    let mut player = after_standing(&FLOWER_BEHIND, 3000, false);
    player.sees_no("Continue").goes_to("Replays");
    player.sees("died: ").press("c").sees_no("Health");
    let mut player = after_standing(&[], 90, false);
    player.goes_to("Replays");
    player.sees("unfinished").press("c").sees("Health");
}

#[test]
fn the_viewer_goes_by_ticks_tenths_and_seconds() {
    let mut player = watching(&[], 1500, false);
    let keys = [(".", "0:00.03"), (",", "0:00.00"), ("] ]", "0:00.20"), ("[", "0:00.10"), ("right right", "0:10.10")];
    let more = [("left", "0:05.10"), ("end", "0:49.96"), ("5", "0:25.00"), ("home", "0:00.00"), ("9 0", "0:00.00")];
    for (keys, clock) in keys.into_iter().chain(more) {
        player.press(keys).wait(100).sees(clock);
    }
    player.types("\x1b[1;2C").sees("0:01.00");
    player.press("?").sees("Replay keys").wait(400).press("esc esc").sees("unfinished");
}

#[test]
fn the_viewer_plays_from_a_quarter_speed_to_32_times() {
    let mut player = watching(&[], 1500, false);
    player.press("down - - space").sees("1/4×").wait(4100).sees("0:01.0");
    player.press("space home up up up + + + + + space").sees("32×").wait(990).sees("0:32.00");
    player.wait(2000).sees("paused").sees("0:49.96").press("space").sees("0:01.06");
}

#[test]
fn the_timeline_marks_the_hit_and_the_death_and_goes_where_it_is_clicked() {
    let mut player = watching(&FLOWER_BEHIND, 3000, false);
    let column =
        |player: &Player, glyph| player.row(22).chars().skip(13).position(|it| it == glyph).unwrap() as u16 + 13;
    let hit = column(&player, '!');
    let death = column(&player, '×');
    player.send(UiEvent::Click((hit - 2, 22).into())).sees(" 100 ");
    player.send(UiEvent::Drag((hit + 1, 22).into())).sees_no(" 100 ");
    player.send(UiEvent::Click((death, 22).into())).press("t").sees("The game is over here");
    let before_death = column(player.press("home n n n"), '█');
    assert!(hit < before_death && before_death < death, "{}", player.text());
    assert!(column(player.press("b"), '█') < hit);
}

#[test]
fn reveal_shows_the_flower_behind() {
    watching(&FLOWER_BEHIND, 3000, false).press("] ]").sees_no("✿").press("v").sees("✿").press("v").sees_no("✿");
}

#[test]
fn taking_over_plays_on_from_that_tick_as_practice() {
    let mut player = watching(&FLOWER_BEHIND, 3000, false);
    let original = folder(&player).paths().remove(0);
    let before = fs::read(&original).unwrap();
    player.press("] t").sees("first key").press("d").wait(100).press("p").wait(400);
    player.click("Save and leave");
    player.sees("0:00.10").press("esc").sees("practice, unfinished");
    assert_eq!(fs::read(original).unwrap(), before);
}

#[test]
fn a_scored_run_is_revealed_or_taken_over_only_once_it_has_ended() {
    let mut player = watching(&FLOWER_BEHIND, 12, true);
    player.press("] ] v").sees("This run is not over").sees_no("✿").press("t").sees_no("first key");
    assert_eq!(folder(&player).paths().len(), 1);
    player.press("esc c").sees("first key").press("x").wait_for("You died").wait(400);
    player.press("v space home ] ] v").sees("✿").press("t").sees("first key");
}

#[test]
fn the_death_screen_shows_the_last_seconds_again() {
    let mut player = in_clearing(&FLOWER_BEHIND);
    player.press("x").wait_for("You died").sees_no("Your last seconds").wait_for("Your last seconds");
    let first = player.text();
    player.wait_until(|player| player.text() != first).sees("Your last seconds");
    player.wait(7000).sees_no("Your last seconds").press("space").sees("Your last seconds");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_said_and_the_game_goes_on() {
    let mut player = Fixture::default().open(None);
    let mut host = host(&[], false);
    host.record_to(fs::File::options().write(true).open("/dev/full").unwrap(), "full".as_ref());
    let started = std::time::Instant::now();
    while host.recording.is_active() {
        assert!(started.elapsed() < Duration::from_mins(1), "the write never failed");
        host.tick();
    }
    player.reopen(StartScreen::Resume(Box::new(ResumedGame { host, note: None })));
    assert_eq!(player.press("d").wait(1000).sees("not being saved: No space left").walked(), (1, 0));
}

#[test]
fn a_pause_stops_the_world_only_for_a_player_who_is_alone() {
    let mut player = Fixture::default().open(None);
    let mut host = host(&[], false);
    let friends = host.connect();
    player.reopen(StartScreen::Resume(Box::new(ResumedGame { host, note: None })));
    player.press("x").wait(1000).press("p").wait(5000).sees("Paused");
    Client::greet(&friends, "friend");
    player.refresh();
    let mut friend = Client::poll_welcome(&friends).unwrap().unwrap();
    let joined_at = friend.view().tick();
    player.wait(1010).sees("Paused");
    while friend.poll_packet(&friends).unwrap().is_some() {}
    assert_eq!((joined_at, friend.view().tick()), (31, 61));
}

#[test]
fn the_browser_deletes_a_session_only_on_a_yes() {
    let mut player = after_standing(&[], 60, false);
    player.sees("Continue").goes_to("Replays");
    for answer in ["esc", "enter", "d", "n"] {
        player.press("d").sees("Delete this session?").press(answer).sees_no("Delete this").sees("unfinished");
    }
    player
        .press("d y")
        .sees("will be here")
        .press("d")
        .sees_no("Delete this")
        .press("esc esc")
        .sees("Levels")
        .sees_no("Continue");
    assert!(folder(&player).paths().is_empty());
}

#[test]
fn only_an_unfinished_scored_run_keeps_an_unseen_creature_out_of_its_events() {
    use woodlands_output::export::{Export, Format};

    let tells = |ticks, scored| {
        let player = after_standing(&FLOWER_BEHIND, ticks, scored);
        let session = &Session::open(&folder(&player).paths()[0]).unwrap();
        let mut out = Vec::new();
        let format = Format::Jsonl;
        let size = (80, 24).into();
        let export = Export {
            player: woodlands_game::protocol::PlayerId::FIRST,
            session,
            format,
            clips: std::slice::from_ref(&(0..5)),
            size,
            pixels: format.usual_pixels(size),
            picture: woodlands_party::profile::Picture::Pixels,
            frames_per_second: 30,
            reveal: false,
            progress: &|_| std::ops::ControlFlow::Continue(()),
        };
        export.write(&mut out).unwrap();
        String::from_utf8(out).unwrap().contains("FlowerTrap")
    };
    assert_eq!([tells(5, true), tells(5, false), tells(3000, true)], [false, true, true]);
}
