//! `woodlands play`, and the title menu.

use std::io::{self, IsTerminal};
use std::path::Path;

use super::game_args::GameArgs;
use super::{Failure, output};
use crate::level::Origin;
use crate::profile::{Folders, Settings};
use crate::text::Source;
use crate::ui::{self, Context, Depth, Display, Opening, Outing, Workshop};

const EXAMPLES: &str = "\
Examples:
  woodlands play                         a new run
  woodlands play --daily
  woodlands play --seed 7 --difficulty gentle --turns
  woodlands play tutorial
  woodlands play my-level.ron --watch";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// Play the run that everyone has today, by the UTC date
    #[arg(long, conflicts_with_all = ["seed", "level"])]
    daily: bool,

    /// Let time pass only when you act or wait
    #[arg(long)]
    turns: bool,

    /// Start the level again whenever its file is saved
    #[arg(long, requires = "level")]
    watch: bool,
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
    let origin = if args.daily { Origin::Daily } else { args.game.origin()? };
    let seed = args.game.seed.unwrap_or_else(|| Outing::seed_for(&origin));
    let opening = match origin {
        Origin::File(path) if args.watch && path.is_file() => {
            Opening::Watch(Workshop::new(path, seed, args.game.difficulty, args.turns))
        }
        _ if args.watch => {
            return Err(Failure::Usage("--watch needs a level's file, and there is none of that name".to_owned()));
        }
        _ => Opening::Play(Outing {
            setup: args.game.setup(tuning, seed)?,
            origin: Some(origin),
            takes_turns: args.turns,
        }),
    };
    screen.open(tuning, || Ok(opening))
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
        let parting = shown.map_err(|error| Failure::Other(format!("cannot use the terminal: {error}")))?;
        parting.warning.iter().for_each(|warning| output::warn(warning));
        for line in parting.to_share {
            // The terminal may have closed, which is no failure: the run is in the scores.
            output::print(line + "\n").ok();
        }
        Ok(())
    }
}
