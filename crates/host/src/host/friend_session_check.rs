//! The checks that a friend's session must pass before it is raced or scored.

use woodlands_core::grid::Ticks;
use woodlands_game::protocol::MAX_PARTY_SIZE;
use woodlands_game::server::{Server, Setup};

use super::game_host::Host;
use super::resume::VerifyResult;
use woodlands_session::session::{Session, SessionError, SessionErrorKind};

/// Checking runs every tick, and a small file can claim very many.
const MAX_HOURS: u32 = 4;

pub(super) const OTHER_NUMBERS: &str = "its numbers are not the built-in ones";

pub(super) fn refusal(session: &Session, why: impl Into<String>) -> SessionError {
    SessionError::new(session.path(), SessionErrorKind::Refused(why.into()))
}

/// Checks what can be told without running the game again.
pub(super) fn check_is_whole(session: &Session) -> Result<(), SessionError> {
    if let Some(damage) = session.damage_message() {
        return Err(refusal(session, damage));
    }
    if session.ticks() > Ticks::seconds(MAX_HOURS * 3600).0 {
        return Err(refusal(session, format!("it is too long: the limit is {MAX_HOURS} hours of play")));
    }
    if session.info().guest.is_some() {
        return Err(refusal(session, "a guest recorded it, so it has no level; ask the host for their session"));
    }
    Ok(())
}

/// Checks that a night which counts has the level of its seed, and the built-in numbers. Any other game may have its own.
pub(super) fn check_night(session: &Session) -> Result<(), SessionError> {
    let info = session.info();
    if !info.is_scored() || !info.is_of_this_release() {
        return Ok(());
    }
    let recorded = session.setup()?;
    let players = info.players.min(MAX_PARTY_SIZE);
    let origin = info.origin.as_ref().filter(|origin| origin.is_night());
    let level = origin.and_then(|origin| origin.level_for(players, info.seed, Some(info.difficulty)).ok());
    let Some(level) = level.filter(|level| level.plan() == recorded.level.plan()) else {
        return Err(refusal(session, format!("its level is not the night that seed {} generates", info.seed)));
    };
    let expected = Setup::at(&level, info.seed, info.difficulty).with_lantern(recorded.tuning.loadout.lantern);
    if expected.tuning != recorded.tuning {
        return Err(refusal(session, OTHER_NUMBERS));
    }
    Ok(())
}

/// Runs the game again. A session of other rules may well go differently, and passes.
pub(super) fn check_runs_alike(session: &Session) -> Result<(), SessionError> {
    // A replay shows the stored map, which running the commands again does not check.
    if session.info().is_of_this_release() && *Server::new(&session.setup()?).scenario() != session.scenario()? {
        return Err(refusal(session, "it has been altered: its map is not that of its level"));
    }
    match Host::verify(session)? {
        VerifyResult::Same | VerifyResult::OtherRules(_) => Ok(()),
        VerifyResult::DiffersAt(tick) => {
            Err(refusal(session, format!("it has been altered: running it again differs at tick {tick}")))
        }
    }
}
