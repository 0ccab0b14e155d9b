//! `woodlands play`, and the title menu.

use std::io::{self, IsTerminal};
use std::path::Path;

use super::game_args::GameArgs;
use super::{Failure, output};
use crate::profile::{Folders, Settings};
use crate::text::Source;
use crate::ui::{self, Context, Depth, Display, Opening, Outing};

const EXAMPLES: &str = "\
Examples:
  woodlands play the-long-stare
  woodlands play my-level.ron --seed 7 --difficulty gentle";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
}

/// How the game is shown.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Screen {
    /// How many colours to use [default: what the terminal says it has]
    #[arg(long, global = true, value_name = "DEPTH", display_order = 101)]
    color: Option<Depth>,

    /// Write only 7-bit characters [default outside UTF-8 locales, and in CJK ones]
    #[arg(long, global = true, display_order = 102)]
    ascii: bool,
}

pub fn run(args: &Args, tuning: Option<&Path>, screen: Screen) -> Result<(), Failure> {
    let origin = args.game.origin()?;
    let setup = args.game.setup(tuning, Outing::fresh_seed())?;
    screen.open(tuning, || Ok(Opening::Play(Outing { setup, origin: Some(origin), takes_turns: false })))
}

impl Screen {
    /// Runs the game in the terminal. Without one, `opening` is not called, so no file is touched.
    pub fn open(
        self,
        tuning: Option<&Path>,
        opening: impl FnOnce() -> Result<Opening, Failure>,
    ) -> Result<(), Failure> {
        let folders = Folders::find();
        let settings = Settings::load(&folders.settings())?;
        let tuning = tuning.map(Source::open).transpose()?;
        if !io::stdout().is_terminal() {
            let cause = "this needs a terminal, and standard output is not one; `woodlands sim` runs a game without";
            return Err(Failure::Usage(cause.to_owned()));
        }
        let detected = Display::detect(|name| std::env::var(name).ok());
        let display = Display { depth: self.color.unwrap_or(detected.depth), ascii: self.ascii || detected.ascii };
        let shown = ui::run(Context::new(folders, settings, display, tuning), opening()?);
        let warning = shown.map_err(|error| Failure::Other(format!("cannot use the terminal: {error}")))?;
        warning.into_iter().for_each(|warning| output::warn(&warning));
        Ok(())
    }
}
