//! `woodlands gen`: writes a generated level to a file.

use std::io::Write;
use std::path::PathBuf;

use woodlands_core::common::Difficulty;
use woodlands_core::generate;
use woodlands_core::level::Origin;

use super::Failure;
use super::game_args::{depths, difficulties};
use super::overwrite_guard::OverwriteGuard;

const EXAMPLES: &str = "\
Examples:
  woodlands gen --seed 7 --depth 3
  woodlands gen --seed 7 -o seven.ron
  woodlands play seven.ron --seed 7      the same night as `woodlands play --seed 7`
  woodlands gen --seed 7 --difficulty cruel | less";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What to generate [default: night]
    #[arg(value_name = "LEVEL", ignore_case = true, value_parser = [Origin::NIGHT])]
    night: Option<String>,

    /// How many of the night's ten further rules hold [default: 0]
    #[arg(long, value_name = "N", value_parser = depths())]
    depth: Option<u8>,

    /// Which night to generate
    #[arg(long, value_name = "N")]
    seed: u64,

    /// How hard it is [default: normal]
    #[arg(long, value_name = "D", ignore_case = true, value_parser = difficulties())]
    difficulty: Option<Difficulty>,

    /// How many play it together
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=4))]
    players: u8,

    /// Where to write the level
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let players = args.players.into();
    let difficulty = args.difficulty.unwrap_or_default();
    let plan = generate::plan(players, args.seed, difficulty, args.depth.unwrap_or(0));
    let mut output = OverwriteGuard::new().open_level(&args.output)?;
    output.write(|out| write!(out, "{plan}"))?;
    output.finish()
}
