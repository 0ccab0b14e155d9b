//! Which games count: each at most once, only the first try at a daily night, and no practice.

use std::io::Write;

use woodlands_core::common::Loadout;
use woodlands_fixtures::sample;
use woodlands_game::bots::BotName;
use woodlands_host::host::{Host, ResumedGame};
use woodlands_host::sim::Simulation;
use woodlands_party::party::{HostCommand, NextGame};
use woodlands_party::profile::{Score, Standing};
use woodlands_session::session::{Session, SessionInfo};

use super::camp::fork;
use super::party::Friends;
use super::*;

const DAY: u64 = 20_260_309;

fn short_night() -> Setup {
    Setup::new(&level(&["@========>"], "watcher: false, boons: false"), DAY)
}

fn start(player: &mut Player, origin: Origin) -> &mut Player {
    player.reopen(StartScreen::Play(NewGame { setup: short_night(), origin: Some(origin), takes_turns: false }))
}

fn escape(player: &mut Player) -> &mut Player {
    player.press("D").wait_for("Escaped").wait(400)
}

/// Plays a moment of a game and quits. Returns its session's file.
fn leave_unfinished(player: &mut Player, origin: Origin) -> std::path::PathBuf {
    start(player, origin).press("x").wait(200).send(UiEvent::Quit);
    player.folders().sessions().paths().remove(0)
}

fn resume<'a>(player: &'a mut Player, path: &std::path::Path) -> &'a mut Player {
    let resumed = Host::resume(path, &player.folders().sessions()).unwrap();
    player.reopen(StartScreen::Resume(Box::new(resumed)))
}

fn party_night(origin: Origin, is_practice: bool) -> Friends {
    let next = NextGame { setup: Setup::new(&fork(), DAY), origin, keeps_seed: true, is_practice };
    Friends::choosing(next, &["Wren", "Ash"])
}

/// Resumes a short night that was saved by a party, so that no whole generated night has to be played.
fn before_a_short_night(origin: Origin, practice: bool, home: &TempDir) -> Friends {
    let setup = Setup { players: 2, together: true, ..short_night() };
    let info = SessionInfo { practice, ..SessionInfo::new(&setup, Some(origin)) };
    let mut host = Host::new(setup, info);
    host.name_seats(&["Wren".to_owned(), "Ash".to_owned()]);
    host.record_once_played(Folders::under(home.path()).sessions());
    (0..3).for_each(|_| host.tick());
    host.save().unwrap();
    let mut friends =
        Friends::with_choice(host.recording.path.clone().map(woodlands_party::party::GameChoice::Saved).unwrap());
    for name in ["Wren", "Ash"] {
        friends.come(name);
        friends.tell(HostCommand::GiveSeat { seat: name.to_owned(), to: format!("{name} 2") });
    }
    friends
}

fn escape_as_a_party(origin: Origin, practice: bool, prepare: impl Fn(&mut Player)) -> Friends {
    let home = TempDir::new().unwrap();
    let mut friends = before_a_short_night(origin, practice, &home);
    prepare(&mut friends.players[0]);
    friends.tell(HostCommand::Start);
    (0..2).for_each(|who| friends.types(who, "D"));
    (0..2).for_each(|who| friends.wait_for(who, "Escaped"));
    friends
}

#[test]
fn a_partys_night_unlocks_a_depth_for_every_member_and_is_not_ranked() {
    for player in &mut escape_as_a_party(Origin::Night(Loadout::default()), false, |_| {}).players {
        let progress = player.sees("depth 1").progress();
        assert_eq!((progress.earned.deepest(), progress.nights().len()), (1, 0));
    }
}

#[test]
fn a_member_who_is_away_at_the_end_gets_their_result_once_when_they_come_back() {
    let home = TempDir::new().unwrap();
    let mut friends = before_a_short_night(plain_night(), false, &home);
    friends.tell(HostCommand::Start);
    friends.types(1, "D");
    friends.wait(4000);
    assert_eq!(friends.players[1].reopen(StartScreen::Title).progress().earned.deepest(), 0);
    friends.types(0, "D");
    friends.wait_for(0, "Escaped");
    friends.come_back(1, "Ash");
    assert_eq!(friends.players[1].sees("while you were away. You escaped").progress().earned.deepest(), 1);
    assert_ne!(friends.players[1].progress().story, woodlands_party::profile::StoryProgress::default());
    for (who, name) in [(0, "Wren"), (1, "Ash")] {
        let before = friends.players[who].progress();
        friends.come_back(who, name);
        assert_eq!(friends.players[who].sees("At the edge").sees_no("while you were away").progress(), before);
    }
}

#[test]
fn a_partys_practice_earns_nothing() {
    for player in &mut escape_as_a_party(Origin::Night(Loadout::default()), true, |_| {}).players {
        assert_eq!(player.sees("Practice, not counted").progress().earned.deepest(), 0);
    }
}

#[test]
fn a_partys_daily_is_practice_only_for_a_member_who_has_tried_it() {
    let played_before = |player: &mut Player| {
        let score = Score { daily: true, seed: DAY, outfit: Some(Loadout::default()), ..Score::default() };
        Progress::update(&player.folders().progress(), |progress| progress.add_run(score)).unwrap();
    };
    let friends = escape_as_a_party(Origin::DailyNight, false, played_before);
    let depths: Vec<_> = friends.players.iter().map(|player| player.progress().earned.deepest()).collect();
    assert_eq!(depths, [0, 1]);
    assert!(friends.players[1].progress().new_game_info(&short_night(), Some(Origin::DailyNight), false).practice);
}

#[test]
fn an_unfinished_party_night_cannot_be_revealed_unless_it_is_practice() {
    for is_practice in [false, true] {
        let mut friends = party_night(Origin::Night(Loadout::default()), is_practice);
        friends.tell(HostCommand::Start);
        friends.tell(HostCommand::Stop);
        let session = Session::open(&friends.sessions().paths()[0]).unwrap();
        assert_eq!((session.info().practice, session.hides_unseen()), (is_practice, !is_practice));
    }
}

#[test]
fn only_the_first_try_at_the_daily_is_ranked_and_a_retry_says_so_in_its_line() {
    let mut player = Fixture::default().open(None);
    escape(start(&mut player, Origin::DailyNight)).sees("Your best run!").sees_no("practice");
    escape(player.press("r")).sees("Practice, not counted").sees(", practice");
    escape(start(&mut player, Origin::DailyNight)).sees("Practice, not counted");
    assert!(player.app.close().to_share[0].ends_with(", practice"));
    assert_eq!(player.progress().nights().len(), 1);
}

#[test]
fn a_daily_that_was_left_unfinished_is_still_the_first_try_but_one_that_was_only_opened_is_not() {
    let mut player = Fixture::default().open(None);
    start(&mut player, Origin::DailyNight).send(UiEvent::Quit);
    let first_try = leave_unfinished(&mut player, Origin::DailyNight);
    escape(start(&mut player, Origin::DailyNight).sees("first try")).sees("Practice, not counted");
    escape(resume(&mut player, &first_try)).sees("Your best run!");
}

#[test]
fn a_night_with_todays_seed_is_a_try_at_the_daily() {
    let setup = Setup { seed: Origin::DailyNight.fresh_seed(), ..short_night() };
    let mut progress = Progress::default();
    let rehearsal = progress.new_game_info(&setup, Some(Origin::Night(Loadout::default())), false);
    progress.record_try(&rehearsal.game_info());
    assert!(progress.new_game_info(&setup, Some(Origin::DailyNight), false).practice);
}

#[test]
fn a_damaged_night_scores_once_however_often_it_is_resumed() {
    let mut player = Fixture::default().open(None);
    let path = leave_unfinished(&mut player, Origin::Night(Loadout::default()));
    std::fs::File::options().append(true).open(&path).unwrap().write_all(b"damage").unwrap();
    escape(resume(&mut player, &path).sees("in a copy")).sees("Your best run!");
    escape(resume(&mut player, &path).sees("counted already")).sees("Practice, not counted");
    assert_eq!(player.progress().nights().len(), 1);
}

#[test]
fn a_night_from_before_games_had_a_nonce_scores_once() {
    let mut player = Fixture::default().open(None);
    let info = SessionInfo { nonce: 0, scored: true, ..SessionInfo::new(&short_night(), Some(plain_night())) };
    let mut host = Host::new(short_night(), info);
    host.record_once_played(player.folders().sessions());
    (0..3).for_each(|_| host.tick());
    host.save().unwrap();
    let original = Session::open(host.recording.path.as_ref().unwrap()).unwrap();
    for verdict in ["Your best run!", "Practice, not counted"] {
        let copy = Host::resume_copy(&original, &player.folders().sessions()).unwrap();
        escape(player.reopen(StartScreen::Resume(Box::new(copy)))).sees(verdict);
    }
    assert_eq!(player.progress().nights().len(), 1);
}

#[test]
fn a_game_that_an_earlier_release_scored_does_not_score_again() {
    let info = SessionInfo { started: 1_798_761_600, scored: true, ..SessionInfo::default() };
    let mut progress = Progress::default();
    assert_eq!(progress.standing(&info.game_info()), Standing::Counts);
    let copy = format!("{}-night-7-2", info.format_start_time(SessionInfo::TIME_IN_NAME));
    progress.add_run(Score { session: Some(copy), ..Score::default() });
    assert_eq!(progress.standing(&info.game_info()), Standing::AlreadyCounted);
}

/// Lets a bot play a saved game to its end, and leaves its seat empty.
fn finished_by_a_bot(resumed: ResumedGame) -> Host {
    let mut game = Simulation::on(resumed.host);
    assert!(game.play(BotName::Reckless.bot(1).as_mut(), 30_000).is_some());
    game.host
}

#[test]
fn an_unfinished_session_of_format_1_scores_once() {
    let mut player = Fixture::default().open(None);
    let path = player.home.path().join("old.session");
    std::fs::copy(sample("tests/samples/daily-1.session"), &path).unwrap();
    assert_eq!(std::fs::read(&path).unwrap()[8], 1, "the format");
    for verdict in ["Your best run!", "Practice, not counted"] {
        let mut host = finished_by_a_bot(Host::resume(&path, &player.folders().sessions()).unwrap());
        host.poll();
        player.reopen(StartScreen::Resume(Box::new(ResumedGame { host, note: None }))).wait(9000).sees(verdict);
    }
    assert_eq!(player.progress().runs().len(), 1);
}
