//! Plays one game of `sim` to its end, and writes its trace and session.

use std::path::PathBuf;

use woodlands_core::common::EnemyKind;
use woodlands_core::level::Origin;
use woodlands_game::bots::BotName;
use woodlands_game::server::Setup;
use woodlands_host::host::Host;
use woodlands_host::sim::{Audit, BotTeam, Lag, LossTracker, Script, Simulation, write_trace};
use woodlands_session::session::{SessionFolder, SessionInfo};

use super::Tally;
use crate::cli::Failure;
use crate::cli::output::Output;
use crate::cli::overwrite_guard::OverwriteGuard;

/// How every game of one `sim` command is played, whatever its level and seed.
pub struct GameRunner {
    /// One for each player.
    pub scripts: Vec<Script>,
    pub bot: Option<BotName>,
    pub ignored: Option<EnemyKind>,
    pub lag: Option<Lag>,
    pub ticks: u32,
    pub audit: bool,
    pub save: Option<SaveTarget>,
}

/// Where `--save` puts sessions.
pub struct SaveTarget {
    pub path: PathBuf,
    pub is_folder: bool,
    pub origin: Origin,
    pub guard: OverwriteGuard,
}

impl SaveTarget {
    fn begin(&self, setup: Setup) -> Result<(Simulation, Option<Output>), Failure> {
        // Whoever resumes it must not earn anything from what a bot or a script has played.
        let about =
            SessionInfo { practice: true, is_automatic: true, ..SessionInfo::new(&setup, Some(self.origin.clone())) };
        let path = if self.is_folder {
            SessionFolder(self.path.clone()).path_of(&about.seed.to_string())
        } else {
            self.path.clone()
        };
        let output = self.guard.open(&path)?;
        let mut host = Host::new(setup, about);
        host.record_to(output.unbuffered()?, &path);
        Ok((Simulation::on(host), Some(output)))
    }
}

impl GameRunner {
    pub fn play(&self, setup: Setup, trace: Option<Output>) -> Result<Tally, Failure> {
        let mut audit = self.audit.then(Audit::default);
        self.play_checked(setup, trace, |game| Ok(audit.as_mut().map_or(Ok(()), |audit| audit.check(game))?))
    }

    /// A failed check ends the game, and leaves the trace and the session that lead up to it.
    fn play_checked(
        &self,
        setup: Setup,
        mut trace: Option<Output>,
        mut check: impl FnMut(&Simulation) -> Result<(), Failure>,
    ) -> Result<Tally, Failure> {
        let (mut game, session) = match &self.save {
            Some(saving) => saving.begin(setup)?,
            None => (Simulation::start(setup), None),
        };
        if let Some(lag) = self.lag {
            game = game.lagged(lag);
        }
        let mut bot_team =
            self.bot.map(|name| BotTeam::new(name, game.server().players(), game.setup().seed, self.ignored));
        let mut traced = Ok(());
        let mut checked = Ok(());
        let mut tracker = LossTracker::default();
        while game.outcome().is_none() && game.ticks() < self.ticks && traced.is_ok() && checked.is_ok() {
            Script::perform(&self.scripts, &mut game);
            if let Some(bot_team) = &mut bot_team {
                bot_team.act(&mut game);
            }
            game.advance();
            tracker.update(&game.view());
            if let Some(trace) = &mut trace {
                traced = trace.write(|out| write_trace(out, &game.setup().level, &game.server().world_facts()));
            }
            checked = check(&game);
        }
        let kept = finish_outputs([(trace, traced), (session, game.host.save().map_err(Failure::from))]);
        checked.and(kept).map(|()| Tally::of(&game, tracker.losses))
    }
}

/// Moves the outputs into place, unless writing one has failed. A closed pipe does not stop the other output.
fn finish_outputs(outputs: [(Option<Output>, Result<(), Failure>); 2]) -> Result<(), Failure> {
    let mut whole = Vec::new();
    let mut result = Ok(());
    for (mut output, written) in outputs {
        match written.and_then(|()| output.as_mut().map_or(Ok(()), Output::flush)) {
            Ok(()) => whole.extend(output),
            Err(Failure::ClosedPipe) => result = Err(Failure::ClosedPipe),
            Err(failure) => return Err(failure),
        }
    }
    whole.into_iter().try_for_each(Output::finish).and(result)
}

#[cfg(test)]
mod tests {
    use woodlands_core::level::Level;
    use woodlands_session::session::Session;

    use super::*;

    #[test]
    fn a_failed_audit_leaves_the_trace_and_the_session_up_to_its_tick() {
        let folder = tempfile::tempdir().unwrap();
        let [trace, path] = ["trace", "session"].map(|name| folder.path().join(name));
        let save = Some(SaveTarget {
            path: path.clone(),
            is_folder: false,
            origin: Origin::DailyNight,
            guard: OverwriteGuard::new(),
        });
        let runner =
            GameRunner { scripts: Vec::new(), bot: None, ignored: None, lag: None, ticks: 90, audit: true, save };
        let setup = Setup::new(&Level::built_in("tutorial").unwrap(), 0);
        let check = |game: &Simulation| if game.ticks() < 7 { Ok(()) } else { Err(Failure::AlreadyReported) };
        let played = runner.play_checked(setup, OverwriteGuard::new().open(&trace).ok(), check);
        assert!(matches!(played, Err(Failure::AlreadyReported)));
        assert_eq!(std::fs::read_to_string(trace).unwrap().lines().count(), 7);
        assert_eq!(Session::open(path).unwrap().ticks(), 7);
    }
}
