//! One game, played to its end without a terminal.

use std::path::PathBuf;

use super::Tally;
use crate::bots::BotName;
use crate::cli::Failure;
use crate::cli::output::is_dash;
use crate::host::Host;
use crate::level::Origin;
use crate::server::Setup;
use crate::session::{About, SessionFolder};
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
    fn begin(&self, setup: Setup) -> Result<Simulation, Failure> {
        let about = About::new(&setup, Some(self.origin.clone()));
        let path = if self.is_folder {
            SessionFolder(self.path.clone()).path_of(&about.seed.to_string())
        } else {
            self.path.clone()
        };
        let mut host = Host::new(setup, about);
        if is_dash(&path) {
            host.record_to(std::io::stdout(), &path);
        } else {
            host.record_to(SessionFolder::create_at(&path)?, &path);
        }
        Ok(Simulation::on(host))
    }
}

impl Rehearsal {
    /// `record` sees each tick before the audit does, so a trace ends with the tick of a breach.
    pub fn play(
        &self,
        setup: Setup,
        mut record: impl FnMut(&Simulation) -> Result<(), Failure>,
    ) -> Result<Tally, Failure> {
        let mut game = match &self.save {
            Some(saving) => saving.begin(setup)?,
            None => Simulation::start(setup),
        };
        let (mut bot, mut audit) = (self.bot.map(|name| name.bot(game.setup().seed)), self.audit.then(Audit::default));
        while game.outcome().is_none() && game.ticks() < self.ticks {
            Script::perform(&self.scripts, &mut game);
            game.step(&bot.as_mut().map(|bot| bot.act(&game.view())).unwrap_or_default());
            record(&game)?;
            if let Some(audit) = &mut audit {
                audit.check(&game)?;
            }
        }
        game.host.save()?;
        Ok(Tally::of(&game))
    }
}
