//! `woodlands sim`

mod batch;
mod run;
mod tally;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Failure;
use super::game_args::{GameArgs, open_tuning};
use super::output::{self, Output, is_dash};
use crate::bots::BotName;
use crate::grid::Ticks;
use crate::level::{Level, Origin};
use crate::server::Setup;
use crate::sim::{Script, write_trace};
use crate::text::Source;
use run::{Rehearsal, Saving};
use tally::Tally;

const EXAMPLES: &str = "\
Examples:
  echo '[(0, Move(E)), (45, Sprint(true))]' > walk.ron
  woodlands sim the-long-stare --script walk.ron
  woodlands sim mine.ron --script walk.ron --script friend.ron --trace game.jsonl
  woodlands sim --bot careful --runs 100 --audit --json

`-` as a FILE is standard input or output. The seed is 0 unless given.";

impl clap::ValueEnum for BotName {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        let (name, about) = self.described();
        Some(clap::builder::PossibleValue::new(name).help(about))
    }
}

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// One player's actions, each with its tick. Repeat it for more players
    #[arg(long = "script", value_name = "FILE", required_unless_present = "bot", conflicts_with = "bot")]
    scripts: Vec<PathBuf>,

    /// Let a bot play
    #[arg(long, value_name = "NAME", ignore_case = true)]
    bot: Option<BotName>,

    /// Stop a game after this many ticks, 30 to the second
    #[arg(long, value_name = "N", default_value_t = Ticks::seconds(30 * 60).0)]
    ticks: u32,

    /// Write the server's state after each tick, as a line of JSON
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,

    /// Record the game as a session. With --runs, FILE is a folder that gets one for each seed
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Play this many seeds, counting up from --seed, on all cores
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    runs: u64,

    /// Check the rules' invariants on every tick, and fail on a breach
    #[arg(long)]
    audit: bool,

    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, tuning: Option<&Path>) -> Result<(), Failure> {
    args.check(tuning)?;
    let (origin, tuning) = (args.game.origin()?, open_tuning(tuning)?);
    let setup = Setup::of(&origin, args.game.seed.unwrap_or(0), args.game.difficulty, tuning.as_ref())?;
    let setup = Setup { players: args.scripts.len().max(1), ..setup };
    let scripts = args.scripts.iter().map(|path| Script::read(&Source::open(path)?)).collect::<Result<_, _>>()?;
    let rehearsal =
        Rehearsal { scripts, bot: args.bot, ticks: args.ticks, audit: args.audit, save: args.saving(origin)? };
    let tally = match &args.trace {
        Some(path) => traced(&rehearsal, setup, path)?,
        None => batch::play(setup.seed, args.runs, |seed| {
            let level = if args.game.level.is_none() && seed != setup.seed {
                Level::generate(seed, setup.difficulty)
            } else {
                setup.level.clone()
            };
            rehearsal.play(Setup { level, seed, ..setup.clone() }, |_| Ok(()))
        })?,
    };
    let result = if args.json { tally.to_json()? } else { tally.to_string() } + "\n";
    if args.outputs().any(is_dash) {
        return io::stderr().write_all(result.as_bytes()).map_err(|error| Failure::writing("standard error", &error));
    }
    output::print(result)
}

fn traced(rehearsal: &Rehearsal, setup: Setup, path: &Path) -> Result<Tally, Failure> {
    let mut trace = Output::create(path)?;
    let tally = rehearsal.play(setup, |game| trace.write(|out| write_trace(out, &game.server().census())))?;
    trace.finish().map(|()| tally)
}

impl Args {
    fn outputs(&self) -> impl Iterator<Item = &Path> {
        self.trace.iter().chain(&self.save).map(PathBuf::as_path)
    }

    fn saving(&self, origin: Origin) -> Result<Option<Saving>, Failure> {
        let Some(path) = self.save.clone() else { return Ok(None) };
        if self.runs > 1 {
            std::fs::create_dir_all(&path).map_err(|error| Failure::writing(&path.to_string_lossy(), &error))?;
        }
        Ok(Some(Saving { path, is_folder: self.runs > 1, origin }))
    }

    /// Refuses arguments that cannot go together, before any file is read or written.
    fn check(&self, tuning: Option<&Path>) -> Result<(), Failure> {
        let inputs = || self.scripts.iter().chain(&self.game.level).map(PathBuf::as_path).chain(tuning);
        let cause = if inputs().filter(|&path| is_dash(path)).count() > 1 {
            "only one file can come from standard input"
        } else if self.trace.is_some() && self.runs > 1 {
            "a trace is of one game: leave out --runs, and pick the game with --seed"
        } else if self.trace.is_some() && self.trace == self.save {
            "--trace and --save need a file each"
        } else if self.ticks == 0 && self.save.is_some() {
            "a session needs at least one tick, and --ticks is 0"
        } else if self.runs > 1 && self.outputs().any(is_dash) {
            "with --runs, --save takes a folder"
        } else if self.outputs().any(|output| inputs().any(|input| output::is_same_file(input, output))) {
            "--trace or --save would overwrite a file that this command reads"
        } else if self.game.seed.is_some_and(|seed| seed.checked_add(self.runs - 1).is_none()) {
            "--runs goes past the largest seed, 18446744073709551615"
        } else {
            return Ok(());
        };
        Err(Failure::Usage(cause.to_owned()))
    }
}
