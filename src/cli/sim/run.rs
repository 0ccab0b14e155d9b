//! One game, played to its end without a terminal.

use super::Tally;
use crate::cli::Failure;
use crate::server::Setup;
use crate::sim::{Audit, Script, Simulation};

/// How every game of one `sim` command is played, whatever its level and seed.
pub struct Rehearsal {
    /// One for each player.
    pub scripts: Vec<Script>,
    pub ticks: u32,
    pub audit: bool,
}

impl Rehearsal {
    /// `record` sees each tick before the audit does, so a trace ends with the tick of a breach.
    pub fn play(
        &self,
        setup: Setup,
        mut record: impl FnMut(&Simulation) -> Result<(), Failure>,
    ) -> Result<Tally, Failure> {
        let (mut game, mut audit) = (Simulation::start(setup), self.audit.then(Audit::default));
        while game.outcome().is_none() && game.ticks() < self.ticks {
            self.act(&mut game);
            game.advance();
            record(&game)?;
            if let Some(audit) = &mut audit {
                audit.check(&game)?;
            }
        }
        Ok(Tally::of(&game))
    }

    fn act(&self, game: &mut Simulation) {
        for (player, script) in self.scripts.iter().enumerate() {
            for action in script.actions_at(game.now()) {
                game.act(player, action);
            }
        }
    }
}
