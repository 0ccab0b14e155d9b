//! A friend's session, as a score to add and as a game to race.

use std::fs;
use std::path::Path;

use ciborium::Value;
use tempfile::TempDir;
use woodlands_core::common::{Difficulty, Loadout};
use woodlands_core::grid::{Dice, Ticks};
use woodlands_core::level::Origin;
use woodlands_fixtures::{adas_night, recorded};
use woodlands_host::host::{Race, VerifyResult};
use woodlands_party::profile::{Addition, Folders, FriendScores, Progress, Score, ScoreBoard, Table};
use woodlands_session::session::{Session, SessionError, SessionInfo};

use super::sessions_altered::{ABOUT, TICKS, WELCOME, field, rewritten};
use super::*;

const LEVEL: u8 = 2;
const END: u8 = 7;

fn plain_night() -> Vec<u8> {
    adas_night(Origin::Night(Loadout::default()), 7)
}

fn open(bytes: &[u8]) -> Result<Session, String> {
    Session::from_pipe(Path::new("gift"), bytes).map_err(|error| error.to_string())
}

fn race_setup(first: &Session, others: &[Session]) -> Result<Setup, SessionError> {
    let mut race = Race::against(first)?;
    others.iter().try_for_each(|other| race.add(other))?;
    Ok(race.into_setup())
}

struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn folders(&self) -> Folders {
        Folders::under(self.0.path())
    }

    fn add(&self, bytes: &[u8]) -> Result<Addition, String> {
        FriendScores::add(&self.folders(), &open(bytes)?)
    }

    fn board(&self) -> ScoreBoard {
        let folders = self.folders();
        let progress = Progress::load(&folders.progress()).unwrap();
        ScoreBoard::new(&progress, &FriendScores::load(&folders).unwrap(), &folders, "")
    }
}

fn with_info(bytes: &[u8], name: &str, value: impl Into<Value>) -> Vec<u8> {
    let value = value.into();
    rewritten(bytes, |kind, info| {
        if kind == ABOUT {
            let fields = info.as_map_mut().unwrap();
            fields.retain(|(key, _)| key.as_text() != Some(name));
            fields.push((name.into(), value.clone()));
        }
    })
}

fn with_block(bytes: &[u8], wanted: u8, change: impl Fn(&mut Value)) -> Vec<u8> {
    rewritten(bytes, |kind, value| {
        if kind == wanted {
            change(value);
        }
    })
}

#[test]
fn a_friends_night_is_added_once_with_its_replay_and_stays_unspoilt_until_it_is_played() {
    let night = plain_night();
    let ending = open(&night).unwrap().ending().unwrap();
    let home = Home::new();
    assert!(matches!(home.add(&night), Ok(Addition::New(score)) if score.verified));
    assert_eq!(home.add(&night), Ok(Addition::AlreadyAdded));
    let board = home.board();
    let [entry] = board.entries() else { panic!("{:?}", board.entries()) };
    assert_eq!((entry.name.as_str(), entry.night.score, entry.table), ("Ada", ending.score, Table::Nights));
    assert_eq!(fs::read(entry.session.as_ref().unwrap()).unwrap(), night);
    assert!(!home.folders().progress().exists() && home.folders().sessions().paths().is_empty());

    let killer = &ending.killer.unwrap().page().name;
    assert!(!entry.line(1).contains(killer), "{}", entry.line(1));
    let own = Score { seed: 7, outfit: Some(Loadout::default()), ..Score::default() };
    Progress::update(&home.folders().progress(), |progress| progress.add_run(own)).unwrap();
    assert!(home.board().entries()[0].line(1).contains(killer));
}

#[test]
fn a_session_that_does_not_count_is_refused_with_the_reason() {
    let night = plain_night();
    let cases = [
        (with_info(&night, "practice", true), "it is practice"),
        (with_info(&night, "automatic", true), "a bot or a script played it"),
        (with_info(&night, "scored", false), "not marked as a game that counts"),
        (with_info(&night, "together", true), "a party played it"),
        (with_info(&night, "origin", Value::Null), "it is not a night"),
        (with_info(&night, "origin", "DailyNight"), "played on another day"),
        (with_info(&night, "started", SessionInfo::now() + 90_000), "in the future"),
        (with_info(&night, "seed", 8), "not the night that seed 8 generates"),
        (with_block(&night, LEVEL, |plan| *field(plan, "watcher") = false.into()), "not the night that seed 7"),
        (
            with_block(&night, WELCOME, |it| *field(field(field(it, "tuning"), "player"), "health") = 200.into()),
            "numbers are not the built-in ones",
        ),
        (with_block(&night, END, |end| *field(field(end, "ending"), "score") = 9999.into()), "has been altered"),
        (night[..night.len() - 5].to_vec(), "damaged or cut short"),
    ];
    let home = Home::new();
    for (bytes, reason) in cases {
        let refusal = home.add(&bytes).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}, and not {reason}");
    }
    assert!(home.board().entries().is_empty());
}

#[test]
fn a_session_of_another_release_is_listed_apart() {
    let home = Home::new();
    home.add(&with_info(&plain_night(), "release", "0.0.1")).unwrap();
    home.add(&with_info(&plain_night(), "rules", 1)).unwrap();
    let tables: Vec<Table> = home.board().entries().iter().map(|entry| entry.table).collect();
    assert_eq!(tables, [Table::Unverified; 2]);
}

#[test]
fn a_name_in_a_session_stays_text() {
    let session = open(&with_info(&plain_night(), "player_name", "\u{1b}[2JAda\n".repeat(9))).unwrap();
    let name = &session.info().player_name;
    assert!(name.contains("Ada") && name.chars().count() <= 16 && !name.contains(char::is_control), "{name:?}");
}

#[test]
fn a_streak_counts_the_days_in_a_row_up_to_today_or_yesterday() {
    let mut progress = Progress::default();
    for seed in [20_261_228, 20_261_230, 20_261_231, 20_270_101] {
        progress.add_run(Score { seed, daily: true, outfit: Some(Loadout::default()), ..Score::default() });
    }
    let board = ScoreBoard::new(&progress, &FriendScores::default(), &Folders::nowhere(), "");
    let new_year = "2027-01-01T12:00Z".parse::<jiff::Timestamp>().unwrap().as_second();
    assert_eq!([-3, -2, 0, 1, 2].map(|days| board.streak(new_year + days * 86_400)), [1, 1, 3, 3, 0]);
}

#[test]
fn a_race_changes_no_rule_is_practice_and_verifies() {
    let night = open(&plain_night()).unwrap();
    let setup = race_setup(&night, std::slice::from_ref(&night)).unwrap();
    let names: Vec<&str> = setup.rivals.iter().map(|rival| rival.name.as_str()).collect();
    assert_eq!(names, ["Ada 1", "Ada 2"]);
    let info = SessionInfo::new(&setup, night.info().origin.clone());
    let race = open(&recorded(setup.clone(), info)).unwrap();
    let ticks = |session: &Session| session.ticks_from(0).map(Result::unwrap).collect::<Vec<_>>();
    assert!(ticks(&race) == ticks(&night));
    assert!(race.info().practice);
    assert_eq!(Host::verify(&race).unwrap(), VerifyResult::Same);
    assert_eq!(race.setup().unwrap().rivals, setup.rivals);

    let mut replay = night.replay().unwrap();
    for tick in (0..night.ticks()).step_by(60) {
        replay.seek(tick).unwrap();
        assert_eq!(setup.rivals[0].place_at(Ticks(tick)), Some((replay.view().road().leg(), replay.view().me().at)));
    }
    replay.seek(u32::MAX).unwrap();
    assert_eq!(setup.rivals[0].grave_at(Ticks(night.ticks())).unwrap().1, replay.view().me().at);
}

#[test]
fn a_race_needs_one_level_and_gives_no_unfinished_night_away() {
    let night = plain_night();
    let other = open(&adas_night(Origin::Night(Loadout::default()), 8)).unwrap();
    let refusal = race_setup(&open(&night).unwrap(), &[other]).unwrap_err().to_string();
    assert!(refusal.contains("not a game of the same level"), "{refusal}");
    let mut whole_blocks = (1..200).filter_map(|cut| open(&night[..night.len() - cut]).ok());
    let unfinished = whole_blocks.find(|session| !session.is_damaged()).unwrap();
    assert!(race_setup(&unfinished, &[]).unwrap_err().to_string().contains("unfinished"));
}

#[test]
fn a_partys_session_gives_a_ghost_for_each_player_and_for_one_who_joined_late() {
    let party = open(include_bytes!("../samples/two-players-2.session")).unwrap();
    let setup = race_setup(&party, &[]).unwrap();
    assert_eq!((setup.rivals.len(), setup.players, setup.together), (3, 1, false));
}

#[test]
fn a_session_that_is_refused_leaves_the_others_in_the_race() {
    let night = plain_night();
    let mut race = Race::against(&open(&night).unwrap()).unwrap();
    let altered = with_block(&night, END, |end| *field(field(end, "ending"), "score") = 9999.into());
    race.add(&open(&altered).unwrap()).unwrap_err();
    race.add(&open(&with_info(&night, "player_name", "Bo")).unwrap()).unwrap();
    let names: Vec<String> = race.into_setup().rivals.into_iter().map(|rival| rival.name).collect();
    assert_eq!(names, ["Ada", "Bo"]);
}

#[test]
fn a_ghost_that_walks_off_the_map_is_refused_even_if_other_rules_recorded_it() {
    let small = recorded(stage(&["@=>"]).setup(), SessionInfo::default());
    let mut small_level = Value::Null;
    rewritten(&small, |kind, value| {
        if kind == LEVEL {
            small_level = value.clone();
        }
    });
    let long = recorded(stage(&["@==========================>"]).setup(), SessionInfo::default());
    let altered = with_block(&long, LEVEL, |level| *level = small_level.clone());
    let refusal = race_setup(&open(&altered).unwrap(), &[]).unwrap_err().to_string();
    assert!(refusal.contains("walks off the map"), "{refusal}");
}

#[test]
fn a_partys_night_is_raced_on_the_level_that_was_made_for_the_party() {
    let origin = Origin::Night(Loadout::default());
    let level = origin.level_for(2, 7, Some(Difficulty::Cruel)).unwrap();
    let setup = Setup { players: 2, together: true, ..Setup::at(&level, 7, Difficulty::Cruel) };
    let party = open(&recorded(setup.clone(), SessionInfo::new(&setup, Some(origin)))).unwrap();
    assert!(party.info().is_scored());
    assert_eq!(race_setup(&party, &[]).unwrap().rivals.len(), 2);
}

/// Every number in a value.
fn numbers<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
    match value {
        Value::Integer(_) => found.push(value),
        Value::Array(items) => items.iter_mut().for_each(|item| numbers(item, found)),
        Value::Map(fields) => fields.iter_mut().for_each(|(_, field)| numbers(field, found)),
        _ => {}
    }
}

/// Flips a bit, cuts the file short, or changes one number in each block of one kind.
fn spoiled(night: &[u8], dice: &mut Dice) -> Vec<u8> {
    let mut bytes = night.to_vec();
    let at = dice.below(night.len());
    match dice.below(6) {
        0 => bytes[at] ^= 1 << dice.below(8),
        1 => bytes.truncate(at),
        choice => {
            let wanted = [LEVEL, WELCOME, TICKS, END][choice - 2];
            let change = |kind, value: &mut Value| {
                let mut found = Vec::new();
                numbers(value, &mut found);
                if kind == wanted && !found.is_empty() {
                    let number = found.swap_remove(dice.below(found.len()));
                    let old = i128::from(number.as_integer().unwrap()) as i64;
                    *number = old.saturating_add([1, -1, 1000, i64::MAX][dice.below(4)]).into();
                }
            };
            return rewritten(night, change);
        }
    }
    bytes
}

#[test]
fn damaged_and_altered_sessions_are_refused_and_leave_the_progress_alone() {
    let night = plain_night();
    let home = Home::new();
    Progress::update(&home.folders().progress(), |progress| progress.add_run(Score::default())).unwrap();
    let progress = fs::read(home.folders().progress()).unwrap();
    for seed in 0..40 {
        let bytes = spoiled(&night, &mut Dice::new(seed, "spoil", 0));
        let refusal = home.add(&bytes).expect_err(&format!("seed {seed}"));
        assert!(refusal.starts_with("gift: ") && !refusal.contains(char::is_control), "seed {seed}: {refusal}");
        let race = open(&bytes).and_then(|session| race_setup(&session, &[]).map_err(|error| error.to_string()));
        assert!(race.is_err_and(|refusal| refusal.starts_with("gift: ")), "seed {seed}");
    }
    assert_eq!(fs::read(home.folders().progress()).unwrap(), progress);
    assert!(FriendScores::load(&home.folders()).unwrap().scores.is_empty());
}

#[test]
fn the_sample_list_of_friends_scores_opens_whole() {
    let home = Home::new();
    let friends = home.folders().friends().0;
    fs::create_dir(&friends).unwrap();
    fs::write(friends.join("scores.ron"), include_bytes!("../samples/friend-scores-1.ron")).unwrap();
    let lines: Vec<String> = home.board().entries().iter().map(|entry| entry.line(1)).collect();
    let expected = [
        "  1  4210  Ada        escaped          ? 11:06  2027-01-01 slowed, normal, daily",
        "  1   328  A friend   fell             ?  0:41  2026-12-30 turns, cruel",
    ];
    assert_eq!(lines, expected);
}
