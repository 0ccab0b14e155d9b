//! Decides whether a friend's session has earned its score.

use woodlands_core::level::Origin;
use woodlands_game::protocol::{Command, GameResult, PlayerId};
use woodlands_game::server::Setup;

use super::friend_session_check::{OTHER_NUMBERS, check_is_whole, check_night, check_runs_alike, refusal};
use super::game_result::result_for;
use woodlands_session::session::{Session, SessionError, SessionInfo};

/// How far a friend's clock may be ahead of ours, in seconds.
const CLOCK_SLACK: i64 = 3600;
/// A daily's seed is chosen a moment before its game starts, and midnight may come between.
const START_SLACK: i64 = 60;

pub struct CheckedScore {
    pub result: GameResult,
    /// False for a session of another release, whose night and rules this one cannot check.
    pub is_verified: bool,
}

/// The error says why the session does not count.
pub fn check_score(session: &Session) -> Result<CheckedScore, SessionError> {
    check_is_whole(session)?;
    if let Some(why) = why_unscored(session) {
        return Err(refusal(session, why));
    }
    let setup = session.setup()?;
    let is_verified = session.info().is_of_this_release();
    if is_verified {
        check_night(session)?;
        check_header(session, &setup)?;
        check_commands(session)?;
    }
    check_runs_alike(session)?;
    let client = session.play_through(PlayerId::FIRST, 0, |_, _| ())?;
    let result = result_for(&client.view(), session.info(), &setup.level);
    let result = result.filter(|result| Some(result.ending) == session.ending());
    let result = result.ok_or_else(|| refusal(session, "it has been altered: its game does not end with its score"))?;
    Ok(CheckedScore { result, is_verified })
}

fn why_unscored(session: &Session) -> Option<&'static str> {
    let info = session.info();
    let reasons = [
        (info.is_automatic, "a bot or a script played it"),
        (!info.origin.as_ref().is_some_and(Origin::is_generated), "it is not a night, and only nights have scores"),
        (info.together || info.players > 1, "a party played it, and the tables are for nights walked alone"),
        (info.practice, "it is practice"),
        (!info.scored, "it is not marked as a game that counts, so a bot or a script may have played it"),
        (session.outcome().is_none(), "its night is unfinished"),
        (info.started > SessionInfo::now() + CLOCK_SLACK, "it is dated in the future"),
    ];
    reasons.into_iter().find(|&(applies, _)| applies).map(|(_, why)| why)
}

/// Checks that the game was set up as its header says: alone, with that lantern, and a daily on its own day.
fn check_header(session: &Session, recorded: &Setup) -> Result<(), SessionError> {
    let info = session.info();
    let origin = info.origin.as_ref();
    if origin.map(Origin::loadout) != Some(recorded.tuning.loadout) || recorded.together || !recorded.rivals.is_empty()
    {
        return Err(refusal(session, OTHER_NUMBERS));
    }
    let days = [info.started, info.started.saturating_sub(START_SLACK)].map(Origin::daily_seed);
    if origin.is_some_and(Origin::is_daily) && !days.contains(&info.seed) {
        return Err(refusal(session, "it claims to be a daily night, but was played on another day"));
    }
    Ok(())
}

/// A crafted session could bring in a second player, or the extra time that a slow connection is given.
fn check_commands(session: &Session) -> Result<(), SessionError> {
    for tick in session.ticks_from(0) {
        let tick = tick?;
        let is_for_a_party = |(from, command): &_| *from != PlayerId::FIRST || matches!(command, Command::Seat(_));
        if tick.joined > 0 || tick.commands.iter().any(is_for_a_party) {
            return Err(refusal(session, format!("it has been altered: tick {} has a party's commands", tick.number)));
        }
    }
    Ok(())
}
