//! One game, played to its end without a terminal.

use std::path::PathBuf;

use super::Tally;
use crate::bots::BotName;
use crate::cli::Failure;
use crate::cli::output::is_dash;
use crate::level::Origin;
use crate::server::Setup;
use crate::session::{About, Recorder, SessionFolder};
use crate::sim::{Audit, Script, Simulation};

/// How every game of one `sim` command is played, whatever its level and seed.
pub struct Rehearsal {
    /// One for each player.
    pub scripts: Vec<Script>,
    pub bot: Option<BotName>,
    pub ticks: u32,
    pub audit: bool,
    pub save: Option<Saving>,
}

/// Where `--save` puts sessions.
pub struct Saving {
    pub path: PathBuf,
    pub is_folder: bool,
    pub origin: Origin,
}

impl Saving {
    fn begin(&self, game: &Simulation) -> Result<Recorder, Failure> {
        let about = About::new(game.setup(), Some(self.origin.clone()));
        let path = if self.is_folder {
            SessionFolder(self.path.clone()).path_of(&about.seed.to_string())
        } else {
            self.path.clone()
        };
        if is_dash(&path) {
            return Ok(game.begin_recording(std::io::stdout(), &path, about));
        }
        Ok(game.begin_recording(SessionFolder::create_at(&path)?, &path, about))
    }
}

impl Rehearsal {
    /// `record` sees each tick before the audit does, so a trace ends with the tick of a breach.
    pub fn play(
        &self,
        setup: Setup,
        mut record: impl FnMut(&Simulation) -> Result<(), Failure>,
    ) -> Result<Tally, Failure> {
        let (mut game, mut audit) = (Simulation::start(setup), self.audit.then(Audit::default));
        let mut recorder = self.save.as_ref().map(|saving| saving.begin(&game)).transpose()?;
        let mut bot = self.bot.map(|name| name.bot(game.setup().seed));
        while game.outcome().is_none() && game.ticks() < self.ticks {
            self.act(&mut game);
            game.step(&bot.as_mut().map(|bot| bot.act(&game.view())).unwrap_or_default());
            record(&game)?;
            if let Some(recorder) = &mut recorder {
                game.record(recorder);
            }
            if let Some(audit) = &mut audit {
                audit.check(&game)?;
            }
        }
        if let Some(recorder) = &mut recorder {
            if game.outcome().is_none() {
                game.record_state(recorder, false);
            }
            recorder.close()?;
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
