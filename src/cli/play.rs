//! `woodlands play`: starts a game without the title menu.

use std::path::Path;

use woodlands_core::level::Origin;
use woodlands_ui::ui::{LevelWatcher, NewGame, StartScreen};

use super::Failure;
use super::display_args::DisplayArgs;
use super::game_args::{GameArgs, open_tuning};

const EXAMPLES: &str = "\
Examples:
  woodlands play                         a new night
  woodlands play --seed 7 --lantern candle --depth 2
  woodlands play --daily
  woodlands play --seed 7 --difficulty gentle --turns
  woodlands play tutorial
  woodlands play campaign                a pack, from the first level that you have not escaped
  woodlands play my-pack/2
  woodlands play my-level.ron --watch";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// Play the night that everyone has today, by the UTC date
    #[arg(long, conflicts_with_all = ["seed", "level", "lantern", "depth"])]
    daily: bool,

    /// Let time pass only when you act or wait
    #[arg(long)]
    turns: bool,

    /// Start the level again whenever its file is saved
    #[arg(long, requires = "level", conflicts_with = "lantern")]
    watch: bool,
}

pub fn run(args: &Args, tuning: Option<&Path>, display: DisplayArgs) -> Result<(), Failure> {
    let tuning = open_tuning(tuning)?;
    let origin = args.game.origin_to_go_on_with(args.daily)?;
    let play = if args.game.is_practice() { StartScreen::Practice } else { StartScreen::Play };
    let opening = match origin.file().filter(|file| args.watch && file.is_file()) {
        Some(file) => {
            let seed = args.game.seed.unwrap_or_else(Origin::random_seed);
            StartScreen::Watch(LevelWatcher::new(file, seed, args.game.difficulty, args.turns).playing(origin))
        }
        None if args.watch => {
            return Err(Failure::Usage("--watch needs a level's file, and there is none of that name".to_owned()));
        }
        None => play(NewGame {
            setup: args.game.setup(&origin, tuning.as_ref())?,
            origin: Some(origin),
            takes_turns: args.turns,
        }),
    };
    display.open(tuning, |_| Ok(opening))
}
