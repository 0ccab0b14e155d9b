//! Sets up a race: the level of some sessions, with their players as rivals.

use std::sync::Arc;

use woodlands_core::level::Origin;
use woodlands_game::protocol::{MAX_RIVALS, Rival, Scenario};
use woodlands_game::server::{Server, Setup};

use super::friend_session_check::{check_is_whole, check_night, check_runs_alike, refusal};
use woodlands_session::session::{Session, SessionError};

/// A game for one player, with the first session's level, seed and numbers.
pub struct Race {
    first: Session,
    setup: Setup,
    scenario: Arc<Scenario>,
    /// The players of each session, in seat order.
    entrants: Vec<Vec<Rival>>,
}

impl Race {
    /// The error says why the session cannot be raced.
    pub fn against(first: &Session) -> Result<Self, SessionError> {
        check_can_be_raced(first)?;
        let setup = Setup { players: 1, together: false, rivals: Vec::new(), ..first.setup()? };
        if setup.missing_players() > 0 {
            return Err(refusal(first, "its level needs more than one player, and a race is run alone"));
        }
        let scenario = Arc::clone(Server::new(&setup).scenario());
        let mut race = Self { first: first.clone(), setup, scenario, entrants: Vec::new() };
        race.enter(first).map(|()| race)
    }

    /// Adds another game of the same level. One that is refused leaves the race as it was.
    pub fn add(&mut self, session: &Session) -> Result<(), SessionError> {
        if self.entrants.len() == MAX_RIVALS {
            return Err(refusal(session, format!("a race has at most {MAX_RIVALS} ghosts")));
        }
        check_can_be_raced(session)?;
        if session.setup()?.level.plan() != self.setup.level.plan() {
            return Err(refusal(session, format!("it is not a game of the same level as {}", self.first.name())));
        }
        self.enter(session)
    }

    fn enter(&mut self, session: &Session) -> Result<(), SessionError> {
        check_night(session)?;
        check_runs_alike(session)?;
        let seats = session.seats()?.into_iter().take(MAX_RIVALS);
        let rivals = seats.map(|(player, first)| session.rival(player, first)).collect::<Result<Vec<_>, _>>()?;
        // Nothing else checks the events of other rules, and a race with such a ghost could not be opened again.
        if !self.scenario.are_valid_rivals(&rivals) {
            return Err(refusal(session, "it has been altered: its player walks off the map"));
        }
        self.entrants.push(rivals);
        Ok(())
    }

    pub fn origin(&self) -> Option<Origin> {
        self.first.info().origin.clone()
    }

    /// Each session gives a rival. A party's gives one for each of its players, while there is room.
    pub fn into_setup(self) -> Setup {
        let mut rivals = Vec::new();
        let mut sessions_left = self.entrants.len();
        for players in self.entrants {
            sessions_left -= 1;
            let room = MAX_RIVALS - rivals.len() - sessions_left;
            rivals.extend(players.into_iter().take(room));
        }
        name_the_nameless(&mut rivals);
        Setup { rivals, ..self.setup }
    }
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
