//! `woodlands play`

use std::path::Path;

use super::Failure;
use super::display_args::DisplayArgs;
use super::game_args::{GameArgs, open_tuning};
use crate::level::Origin;
use crate::server::Setup;
use crate::ui::{NewGame, Opening, WatchedLevel};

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

pub fn run(args: &Args, tuning: Option<&Path>, display: DisplayArgs) -> Result<(), Failure> {
    let tuning = open_tuning(tuning)?;
    let origin = if args.daily { Origin::Daily } else { args.game.origin()? };
    let seed = args.game.seed.unwrap_or_else(|| origin.fresh_seed());
    let opening = match origin {
        Origin::File(path) if args.watch && path.is_file() => {
            Opening::Watch(WatchedLevel::new(path, seed, args.game.difficulty, args.turns))
        }
        _ if args.watch => {
            return Err(Failure::Usage("--watch needs a level's file, and there is none of that name".to_owned()));
        }
        _ => Opening::Play(NewGame {
            setup: Setup::of(&origin, seed, args.game.difficulty, tuning.as_ref())?,
            origin: Some(origin),
            takes_turns: args.turns,
        }),
    };
    display.open(tuning, |_| Ok(opening))
}
