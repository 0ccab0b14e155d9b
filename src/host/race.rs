//! Sets up a race: the level of some sessions, with their players as rivals.

use super::shared_session::{check_is_whole, check_runs_alike, refusal};
use crate::protocol::{MAX_RIVALS, Rival};
use crate::server::Setup;
use crate::session::{Session, SessionError};

/// A game for one player, with the first session's seed and numbers. A party's session gives a rival for each of its
/// players, while there is room.
pub fn race_setup(first: &Session, others: &[Session]) -> Result<Setup, SessionError> {
    let sessions: Vec<&Session> = std::iter::once(first).chain(others).take(MAX_RIVALS).collect();
    sessions.iter().try_for_each(|session| check_can_be_raced(session))?;
    let setup = first.setup()?;
    if setup.level.plan().min_players > 1 {
        return Err(refusal(first, "its level needs more than one player, and a race is run alone"));
    }
    for session in &sessions[1..] {
        if session.setup()?.level.plan() != setup.level.plan() {
            return Err(refusal(session, format!("it is not a game of the same level as {}", first.name())));
        }
    }
    let mut rivals = Vec::new();
    for (index, session) in sessions.iter().enumerate() {
        check_runs_alike(session)?;
        let room = MAX_RIVALS - rivals.len() - (sessions.len() - index - 1);
        for (player, first_tick) in session.seats()?.into_iter().take(room) {
            rivals.push(session.rival(player, first_tick)?);
        }
    }
    name_the_nameless(&mut rivals);
    Ok(Setup { players: 1, together: false, rivals, ..setup })
}

fn check_can_be_raced(session: &Session) -> Result<(), SessionError> {
    check_is_whole(session)?;
    if session.hides_unseen() {
        return Err(refusal(session, "its night is unfinished, and a race would give away what lies ahead"));
    }
    Ok(())
}

/// Gives each rival a name that no other has.
fn name_the_nameless(rivals: &mut [Rival]) {
    for rival in rivals.iter_mut().filter(|rival| rival.name.is_empty()) {
        "Ghost".clone_into(&mut rival.name);
    }
    let names: Vec<String> = rivals.iter().map(|rival| rival.name.clone()).collect();
    for (rival, number) in rivals.iter_mut().zip(1..) {
        if names.iter().filter(|name| **name == rival.name).count() > 1 {
            rival.name = format!("{} {number}", rival.name);
        }
    }
}
