//! The checks that a friend's session must pass before it is raced or scored.

use super::game_host::Host;
use super::resume::VerifyResult;
use crate::grid::Ticks;
use crate::server::Server;
use crate::session::{Session, SessionError, SessionErrorKind};

/// Checking runs every tick, and a small file can claim very many.
const MAX_HOURS: u32 = 4;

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
