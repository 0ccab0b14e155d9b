//! `woodlands gen`

use std::io::Write;
use std::path::PathBuf;

use super::Failure;
use super::game_args::difficulties;
use super::guard::Guard;
use crate::generate::{self, RUN_CHUNKS};
use crate::rules::Difficulty;

const EXAMPLES: &str = "\
Examples:
  woodlands gen --seed 7 -o seven.ron
  woodlands play seven.ron --seed 7      the same run as `woodlands play --seed 7`
  woodlands gen --seed 7 --chunks 6 --difficulty cruel | less";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The forest to grow
    #[arg(long, value_name = "N")]
    seed: u64,

    /// How hard it is [default: normal]
    #[arg(long, value_name = "D", ignore_case = true, value_parser = difficulties())]
    difficulty: Option<Difficulty>,

    /// How long it is
    #[arg(long, value_name = "N", default_value_t = RUN_CHUNKS as u16, value_parser = clap::value_parser!(u16).range(1..=4096))]
    chunks: u16,

    /// How many play it together
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=4))]
    players: u8,

    /// Where to write the level
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let plan =
        generate::plan_for(args.players.into(), args.seed, args.difficulty.unwrap_or_default(), args.chunks.into());
    let mut output = Guard::new().open_level(&args.output)?;
    output.write(|out| write!(out, "{plan}"))?;
    output.finish()
}
