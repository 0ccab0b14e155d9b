//! What reaches the disk and when, and what a party is told about its game.

use std::io::{self, Write};
use std::sync::mpsc::{self, Sender};
use std::thread::ThreadId;

use woodlands_game::protocol::{Action, Bye, Command};
use woodlands_host::host::Host;
use woodlands_party::party::{GameChoice, HostCommand, NextGame};
use woodlands_session::session::{KEYFRAME_EVERY, Session, SessionInfo, SessionSink};

use super::party::Friends;
use super::*;

const SEED: u64 = 285_462_099;

#[test]
fn a_purchase_is_written_while_the_fire_is_still_open() {
    let mut player = Fixture::default().open(Some(&super::camp::camp()));
    player.press("D").wait_for("By the fire").wait(400).press("enter").sees("yours").wait(1000);
    let is_choice = |(_, command): (_, Command)| matches!(command, Command::Act(Action::Choose(_) | Action::Buy(_)));
    let is_written = || {
        let session = Session::open(&player.folders().sessions().paths()[0]);
        session.is_ok_and(|it| it.ticks_from(0).flatten().flat_map(|tick| tick.commands).any(is_choice))
    };
    // Another thread writes the file. Only a failing test waits long.
    let started = std::time::Instant::now();
    while !is_written() {
        assert!(started.elapsed() < Duration::from_mins(1), "it was never written");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Reports the thread of each sync, and how many bytes had been written.
struct SyncLog(usize, Sender<(ThreadId, usize)>);

impl Write for SyncLog {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl SessionSink for SyncLog {
    fn sync(&mut self) -> io::Result<()> {
        self.1.send((std::thread::current().id(), self.0)).map_err(io::Error::other)
    }
}

#[test]
fn a_session_is_synced_by_another_thread_at_each_keyframe_and_when_it_is_closed() {
    let setup = Setup::new(&clearing(&[]), 1);
    let mut host = Host::new(setup.clone(), SessionInfo::new(&setup, None));
    let (log, syncs) = mpsc::channel();
    host.record_to(SyncLog(0, log), "log".as_ref());
    (0..=2 * KEYFRAME_EVERY.0).for_each(|_| host.tick());
    host.recording.finish();
    let (threads, lengths): (Vec<_>, Vec<_>) = syncs.try_iter().unzip();
    assert!(lengths.len() == 3 && lengths.is_sorted_by(|before, after| before < after), "{lengths:?}");
    assert!(!threads.contains(&std::thread::current().id()));
}

#[test]
fn guests_are_told_that_the_game_is_saved_only_if_it_is() {
    for (is_disk_broken, bye) in [(false, Bye::HostLeft), (true, Bye::HostLeftUnsaved)] {
        let mut friends = Friends::in_lobby(&clearing(&[]), &["Wren"]);
        let folder = friends.sessions().0;
        if is_disk_broken {
            std::fs::remove_dir(&folder).unwrap();
            std::fs::write(&folder, "").unwrap();
        }
        friends.tell(HostCommand::Start);
        friends.tell(HostCommand::Disband);
        let report = friends.players[0].app.close();
        std::fs::remove_file(&folder).ok();
        assert_eq!((report.bye, report.has_failed()), (Some(bye), false));
    }
}

/// A party that has not yet set out on a short saved night, whose name has its seed.
fn before_a_saved_night(origin: Origin, home: &TempDir) -> Friends {
    let ron = format!(r#"Level(name: "Night {SEED}", chunks: [Chunk(rows: ["@=====>"])], watcher: false)"#);
    let setup = Setup { together: true, ..Setup::new(&Level::from_ron(&ron).unwrap(), SEED) };
    let mut host = Host::new(setup.clone(), SessionInfo::new(&setup, Some(origin)));
    host.record_once_played(Folders::under(home.path()).sessions());
    (0..3).for_each(|_| host.tick());
    host.save().unwrap();
    let mut friends = Friends::with_choice(GameChoice::Saved(host.recording.path.clone().unwrap()));
    friends.come("Wren");
    friends.players[0].resize(140, 40);
    friends
}

#[test]
fn a_party_is_told_the_seed_only_at_the_end_unless_it_is_the_daily() {
    let seed = SEED.to_string();
    for (origin, is_known) in [(plain_night(), false), (Origin::DailyNight, true)] {
        let home = TempDir::new().unwrap();
        let mut friends = before_a_saved_night(origin, &home);
        assert_eq!(friends.players[0].sees("on from").shows(&seed), is_known);
        friends.tell(HostCommand::Start);
        assert_eq!(friends.players[0].sees("g point").shows(&seed), is_known);
        friends.types(0, "D");
        friends.wait_for(0, &format!("seed {seed}"));
    }
}

#[test]
fn the_lobby_does_not_show_a_seed_that_the_host_chose() {
    let setup = Setup::new(&Level::generate(SEED, woodlands_core::common::Difficulty::Normal), SEED);
    let next = NextGame { setup, origin: plain_night(), keeps_seed: true, is_practice: false };
    Friends::choosing(next, &["Wren"]).players[0].sees("A chosen night").sees_no(&SEED.to_string());
}

#[test]
fn join_without_an_invite_asks_for_one_and_esc_ends_the_program() {
    let mut player = Fixture::default().open(None);
    player.reopen(StartScreen::Join { name: None, watches: false }).sees("Paste the invite").press("esc");
    assert!(!player.app.is_running());
}
