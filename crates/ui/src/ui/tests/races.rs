//! Racing a recorded game, and friends in the scores.

use woodlands_fixtures::{adas_night, recorded};
use woodlands_host::host::Race;
use woodlands_party::profile::FriendScores;
use woodlands_session::session::{Session, SessionInfo};

use super::*;

const TWO_FIRES: [&str; 1] = ["@===========^==============^==========>"];

fn newest(player: &Player) -> Session {
    Session::open(&player.folders().sessions().paths()[0]).unwrap()
}

/// Plays a level as Ada, and starts a race against that game from the list of replays.
fn racing(rows: &[&str], play: impl FnOnce(&mut Player)) -> Player {
    let mut player = Fixture::with(Settings { name: "Ada".to_owned(), ..Settings::default() }).play(rows);
    play(&mut player);
    player.reopen(StartScreen::Title).goes_to("Replays").sees("Test  Ada").press("r").sees("racing Ada");
    player
}

#[test]
fn a_ghost_walks_where_its_player_did_and_each_fire_says_how_far_behind_you_are() {
    let mut player = racing(&TWO_FIRES, |player| _ = player.press("D").wait_for("Escaped"));
    player.press("x").wait(1000);
    let (ghost, _) = player.sees("Ada").find("[°]").unwrap();
    assert!(ghost > player.at().0 + 6, "{}", player.text());
    // Beyond the light the ground is unknown, and a ghost there would show where the trail leads.
    player.wait(2000).sees_no("[°]");
    player.press("D").wait_for("3.0 s behind Ada");

    player.send(UiEvent::Quit).app.close();
    let race = newest(&player);
    assert!(race.info().practice);
    let resumed = woodlands_host::host::Host::resume(race.path(), &player.folders().sessions()).unwrap();
    player.reopen(StartScreen::Resume(Box::new(resumed))).sees("3.0 s behind Ada");
    player.press("D").wait_for("Escaped").sees("s behind Ada").sees("Practice, not counted");
    player.wait(400).press("enter").sees("racing Ada");
}

#[test]
fn the_fire_and_the_ending_have_room_for_four_ghosts() {
    let setup = Setup::new(&campsite(), 1);
    let info = SessionInfo { player_name: "Wilhelmina".to_owned(), ..SessionInfo::new(&setup, None) };
    let session = Session::from_pipe("gift".as_ref(), &recorded(setup, info)[..]).unwrap();
    let mut race = Race::against(&session).unwrap();
    (1..4).for_each(|_| race.add(&session).unwrap());
    let mut player = Fixture::default().open(None);
    player.reopen(StartScreen::Race(NewGame::race(race, false))).press("x").wait(2000);
    for (keys, page) in [("D", "By the fire"), ("esc D", "Escaped")] {
        player.wait(400).press(keys).wait_for(page);
        (1..=4).for_each(|number| _ = player.sees(&format!("s behind Wilhelmina {number}")));
    }
}

#[test]
fn a_grave_stands_where_a_ghost_fell() {
    let rows = ["TTTTTTTTTTTTTTTTTTTTTTTT", "F..@===================>"];
    let mut player = racing(&rows, |player| _ = player.press("x").wait_for("You died"));
    // The flower covers one end of the grave.
    player.press("left").sees_no("+_").wait_for("+_").sees_no("[°]");
}

#[test]
fn a_fall_ends_the_race_and_says_who_lasted_longer() {
    let rows = ["TTTTTTTTTTTTTTTTTTTTTTTT", "F..@===================>"];
    let fall: fn(&mut Player) = |player| _ = player.press("x").wait_for("You died");
    let fall_later: fn(&mut Player) = |player| _ = player.press("left").wait(3000).press("right").wait_for("You died");
    let escape: fn(&mut Player) = |player| _ = player.press("left D").wait_for("Escaped");
    for (ada, you, verdict) in
        [(fall, fall_later, "outlasted Ada"), (fall_later, fall, "Ada lasted longer"), (escape, fall, "Ada got out")]
    {
        let mut player = racing(&rows, ada);
        you(&mut player);
        player.sees(verdict).sees_no("racing");
    }
}

#[test]
fn a_slowed_game_says_so_in_its_session_and_its_score() {
    let mut player = Fixture::with(Settings { speed: 60, ..Settings::default() }).open(None);
    let setup = Setup::new(&level(&DOOMED, "watcher: false"), 1);
    let context = Context::new(player.folders(), Settings { speed: 60, ..Settings::default() }, GLYPHS, None);
    player.app =
        App::new(context, StartScreen::Play(NewGame { setup, origin: Some(plain_night()), takes_turns: false }));
    player.press("x").wait_for("You died");
    assert!(newest(&player).info().is_slowed && player.progress().nights()[0].slowed);
    let mut player = Fixture::default().run(plain_night(), &DOOMED);
    player.press("x").wait_for("You died");
    assert!(!newest(&player).info().is_slowed);
}

#[test]
fn a_friends_daily_is_in_todays_table_and_neither_watching_nor_racing_spoils_it_unasked() {
    let mut player = Fixture::default().open(None);
    let daily = adas_night(Origin::DailyNight, Origin::DailyNight.fresh_seed());
    FriendScores::add(&player.folders(), &Session::from_pipe("gift".as_ref(), &daily[..]).unwrap()).unwrap();
    player.goes_to("Scores").sees("Ada").press("right").sees("day by day").sees("Today").sees("Ada        fell");
    player.press("enter").sees("You have not walked this night").press("enter esc").sees("Today");
    player.press("r").sees("only your first try").press("esc");
    assert_eq!(player.progress(), Progress::default());
    player.press("r y").sees("racing Ada");
}
