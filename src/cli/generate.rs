//! `woodlands gen`: writes a generated level to a file.

use std::io::Write;
use std::path::PathBuf;

use super::Failure;
use super::game_args::{DEPTH_NEEDS_THE_NIGHT, depths, difficulties};
use super::overwrite_guard::OverwriteGuard;
use crate::common::Difficulty;
use crate::generate::{self, RUN_CHUNKS};
use crate::level::Origin;

const EXAMPLES: &str = "\
Examples:
  woodlands gen night --seed 7 --depth 3
  woodlands gen --seed 7 -o seven.ron
  woodlands play seven.ron --seed 7      the same run as `woodlands play --seed 7`
  woodlands gen --seed 7 --chunks 6 --difficulty cruel | less";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// `night` for a night [default: the old forest]
    #[arg(value_name = "LEVEL", ignore_case = true, value_parser = [Origin::NIGHT], conflicts_with = "chunks")]
    night: Option<String>,

    /// How many of the night's ten further rules hold [default: 0]
    #[arg(long, value_name = "N", value_parser = depths())]
    depth: Option<u8>,

    /// Which one to grow
    #[arg(long, value_name = "N")]
    seed: u64,

    /// How hard it is [default: normal]
    #[arg(long, value_name = "D", ignore_case = true, value_parser = difficulties())]
    difficulty: Option<Difficulty>,

    /// How long the old forest is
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
    let players = args.players.into();
    let difficulty = args.difficulty.unwrap_or_default();
    let plan = match (&args.night, args.depth) {
        (Some(_), depth) => generate::night::plan(players, args.seed, difficulty, depth.unwrap_or(0)),
        (None, None) => generate::plan_for(players, args.seed, difficulty, args.chunks.into()),
        (None, Some(_)) => return Err(Failure::Usage(DEPTH_NEEDS_THE_NIGHT.to_owned())),
    };
    let mut output = OverwriteGuard::new().open_level(&args.output)?;
    output.write(|out| write!(out, "{plan}"))?;
    output.finish()
}
