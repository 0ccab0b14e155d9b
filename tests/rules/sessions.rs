//! Recording a game, and getting the same game back.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use woodlands_host::host::{ResumedGame, VerifyResult};
use woodlands_host::sim::Script;
use woodlands_session::session::{Session, SessionFolder};

use super::*;

/// A game as it was played and saved.
pub struct Saved {
    pub home: TempDir,
    pub path: PathBuf,
    /// The first player's client after each tick.
    pub played: Vec<Client>,
    pub game: Simulation,
}

impl Saved {
    pub fn new(setup: Setup, scripts: &[Script], ticks: u32) -> Self {
        let home = TempDir::new().unwrap();
        let mut game = simulation_with_history(setup);
        let (file, path) = SessionFolder(home.path().to_owned()).create(&game.host.info).unwrap();
        game.host.record_to(file, &path);
        let mut played = Vec::new();
        while game.outcome().is_none() && game.ticks() < ticks {
            step(&mut game, scripts);
            played.push(game.clients()[0].clone());
        }
        // Leave the file as a killed game would, with no last keyframe.
        game.host.recording.finish();
        Self { home, path, played, game }
    }

    pub fn menagerie(ticks: u32) -> Self {
        let (level, script) = random_games::menagerie();
        Self::new(Setup::new(&level, 0), &[script], ticks)
    }

    pub fn folder(&self) -> SessionFolder {
        SessionFolder(self.home.path().to_owned())
    }

    pub fn open(&self) -> Session {
        Session::open(&self.path).unwrap()
    }

    /// Checks that a session shows these ticks as they were played.
    #[track_caller]
    pub fn is_shown_by(&self, session: &Session, ticks: impl IntoIterator<Item = u32>) {
        let mut replay = session.replay().unwrap();
        for tick in ticks {
            replay.seek(tick).unwrap();
            assert!(replay.view() == self.played[tick as usize].view(), "tick {tick} differs");
        }
    }

    #[track_caller]
    pub fn round_trips(&self) {
        let session = self.open();
        assert_eq!(
            (session.ticks(), session.seed(), session.outcome()),
            (self.game.ticks(), self.game.setup().seed, self.game.outcome())
        );
        assert_eq!(Host::verify(&session).unwrap(), VerifyResult::Same);
        self.is_shown_by(&session, 0..session.ticks());
        let resumed = Simulation::on(Host::resume(&self.path, &self.folder()).unwrap().host);
        assert_eq!(resumed.server().snapshot(), self.game.server().snapshot());
        assert!(resumed.view() == self.game.view());
    }
}

/// Plays the rest of the menagerie's script, and opens what was recorded.
pub fn play_on(continued: ResumedGame) -> Session {
    let mut game = Simulation::on(continued.host);
    let scripts = [random_games::menagerie().1];
    while game.outcome().is_none() && game.ticks() < 1000 {
        step(&mut game, &scripts);
    }
    game.host.save().unwrap();
    Session::open(game.host.recording.path.unwrap()).unwrap()
}

#[test]
fn seeking_any_tick_shows_what_playing_there_showed() {
    let saved = Saved::menagerie(2000);
    let session = saved.open();
    let ticks = saved.game.ticks();
    assert_eq!(session.outcome(), Some(Outcome::Escaped));
    saved.is_shown_by(&session, (0..ticks).chain((0..ticks).rev()));
    saved.is_shown_by(&session, (0..100).map(|jump| jump * 379 % ticks));
}

#[test]
fn the_least_and_greatest_seeds_round_trip() {
    let (level, script) = random_games::menagerie();
    for seed in [0, 1 << 32, u64::MAX] {
        Saved::new(Setup::new(&level, seed), std::slice::from_ref(&script), 300).round_trips();
    }
}

#[test]
fn five_thousand_commands_in_a_tick_and_one_on_the_last_tick_round_trip() {
    let flood = (0..5000).map(|index| (3, LookAt(f64::from(index) / 7.0, 9.0)));
    let saved = Saved::new(lane("").setup(), &[Script::new(flood.chain([(49, Jump)]).collect())], 50);
    let counts: Vec<_> =
        saved.open().ticks_from(1).map(Result::unwrap).map(|tick| (tick.number, tick.commands.len())).collect();
    assert_eq!(counts, [(3, 5000), (49, 1)]);
    saved.round_trips();
}

#[test]
fn a_walk_into_a_tree_and_a_long_stand_round_trip() {
    let script = Script::new(vec![(0, Move(S)), (60, Stop), (600, Move(E))]);
    let saved = Saved::new(stage(&["@====>", "TTTTTT"]).setup(), &[script], 700);
    assert!(saved.played[599].view().position().1 < 2.0 && saved.game.outcome().is_some());
    saved.round_trips();
}

#[test]
fn random_games_for_one_and_two_players_round_trip() {
    for seed in 1..13 {
        let players = 1 + seed as usize % 2;
        let scripts: Vec<_> = (0..players).map(|player| random_games::script(seed, player, 600)).collect();
        Saved::new(Setup { players, ..Setup::new(&random_games::level(seed), seed) }, &scripts, 600).round_trips();
    }
}

#[test]
fn resuming_a_whole_file_appends_to_it_and_goes_on_as_if_never_stopped() {
    let whole = Saved::menagerie(1000);
    for stop in (1..whole.game.ticks()).step_by(53).chain([240]) {
        let saved = Saved::menagerie(stop);
        let before = fs::read(&saved.path).unwrap();
        let session = play_on(Host::resume(&saved.path, &saved.folder()).unwrap());
        assert!(session.path() == saved.path && fs::read(&saved.path).unwrap().starts_with(&before));
        assert_eq!(Host::verify(&session).unwrap(), VerifyResult::Same, "stopped at {stop}");
        assert_eq!(session.outcome(), Some(Outcome::Escaped), "stopped at {stop}");
        whole.is_shown_by(&session, 0..=stop);
    }
}

#[test]
fn resuming_a_damaged_file_copies_its_good_part() {
    let saved = Saved::menagerie(400);
    let mut bytes = fs::read(&saved.path).unwrap();
    bytes.pop();
    fs::write(&saved.path, &bytes).unwrap();
    let continued = Host::resume(&saved.path, &saved.folder()).unwrap();
    assert!(continued.note.as_ref().unwrap().contains("damaged"));
    let copy = play_on(continued);
    assert_eq!((Host::verify(&copy).unwrap(), copy.is_damaged()), (VerifyResult::Same, false));
    saved.is_shown_by(&copy, 0..400);
    assert_eq!(fs::read(&saved.path).unwrap(), bytes);
    let touched = fs::File::options().append(true).open(&saved.path).unwrap();
    touched.set_modified(std::time::SystemTime::now() + std::time::Duration::from_mins(1)).unwrap();
    assert!(saved.folder().newest_unfinished(9).is_none(), "the game was finished in its copy");
}

#[test]
fn taking_over_makes_a_practice_session_and_leaves_the_original() {
    let saved = Saved::menagerie(1000);
    let before = fs::read(&saved.path).unwrap();
    for ticks in [1, 239, 240, 241, 700] {
        let continued = Host::take_over(&saved.open(), ticks, &saved.folder()).unwrap();
        assert!(continued.host.view_of(ME).unwrap() == saved.played[ticks as usize - 1].view());
        let practice = play_on(continued);
        assert!(practice.info().practice && !saved.open().info().practice);
        assert_eq!(Host::verify(&practice).unwrap(), VerifyResult::Same);
        saved.is_shown_by(&practice, 0..ticks);
    }
    assert_eq!(fs::read(&saved.path).unwrap(), before);
}
