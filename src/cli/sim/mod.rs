//! `woodlands sim`: plays games with scripts or bots, without a terminal.

mod batch;
mod party_args;
mod runner;
mod tally;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use party_args::PartyArgs;
use runner::{GameRunner, SaveTarget};
use tally::Tally;
use woodlands_core::common::{BoonId, DropPool, EnemyKind};
use woodlands_core::fs::FileId;
use woodlands_core::grid::Ticks;
use woodlands_core::level::Origin;
use woodlands_core::parse::{Source, did_you_mean, printable, same_name};
use woodlands_game::bots::BotName;
use woodlands_game::protocol::MAX_PLAYERS;
use woodlands_game::server::Setup;
use woodlands_host::sim::Script;

use super::Failure;
use super::choices::Choice;
use super::game_args::{GameArgs, open_tuning};
use super::output::{self, is_dash};
use super::overwrite_guard::OverwriteGuard;

const EXAMPLES: &str = "\
Examples:
  echo '[(0, Move(E)), (45, Sprint(true))]' > walk.ron
  woodlands sim the-long-stare --script walk.ron
  woodlands sim mine.ron --script walk.ron --script friend.ron --trace game.jsonl
  woodlands sim night --bot careful --runs 100 --audit --json
  woodlands sim --bot novice --together --players 2 --lag 150 --runs 100

`-` as a FILE is standard input or output. The seed is 0 unless given.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// One player's actions, each with its tick. Repeat it for more players
    #[arg(long = "script", value_name = "FILE", required_unless_present = "bot", conflicts_with = "bot")]
    scripts: Vec<PathBuf>,

    /// Let a bot play
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = BotName::parser())]
    bot: Option<BotName>,

    /// Take away the careful bot's counter to one kind of creature, such as Owl
    #[arg(long, value_name = "KIND", requires = "bot", value_parser = kind_named)]
    ignore: Option<EnemyKind>,

    #[command(flatten)]
    party: PartyArgs,

    /// Start with this boon. Repeat it for more
    #[arg(long = "boon", value_name = "NAME")]
    boons: Vec<String>,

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
    args.check()?;
    let origin = args.game.origin_to_play(false)?;
    let mut guard = args.guard(&origin, tuning);
    let tuning = open_tuning(tuning)?;
    let players = args.party.players(args.scripts.len());
    let together = args.party.together;
    // Players who are not together each walk the night of one player.
    let grown_for = if together { players } else { 1 };
    let seed = args.game.seed.unwrap_or(0);
    let difficulty = args.game.difficulty;
    let level = Setup::load_level(&origin, grown_for, seed, difficulty, tuning.as_ref())?;
    let setup = Setup::at(&level, seed, difficulty.unwrap_or(level.difficulty())).tuned(tuning.as_ref())?;
    let setup = args.party.seat(Setup { players, together, ..setup }, args.bot.is_some());
    let setup = setup.with_lantern(args.game.lantern.unwrap_or_default());
    let setup = args.boons.iter().try_fold(setup, |setup, name| with_boon(setup, name))?;
    let scripts = args.scripts.iter().map(|path| Script::read(&Source::open(path)?)).collect::<Result<_, _>>()?;
    let trace = args.trace.as_deref().map(|path| guard.open(path)).transpose()?;
    args.trace.iter().for_each(|path| guard.protect_output(path, "the trace's file too"));
    let save = args.saving(origin.clone(), guard)?;
    let runner = GameRunner {
        scripts,
        bot: args.bot,
        ignored: args.ignore,
        lag: args.party.lag(),
        ticks: args.ticks,
        audit: args.audit,
        save,
    };
    let tally = match trace {
        Some(trace) => runner.play(setup, Some(trace))?,
        None => batch::play(setup.seed, args.runs, |seed| {
            let level = if origin.is_generated() && seed != setup.seed {
                origin.level_for(grown_for, seed, difficulty)?
            } else {
                setup.level.clone()
            };
            runner.play(Setup { level, seed, ..setup.clone() }, None)
        })?,
    };
    let result = if args.json { tally.to_json()? } else { tally.to_string() } + "\n";
    if args.writes_to_stdout() {
        return io::stderr().write_all(result.as_bytes()).map_err(|error| Failure::writing("standard error", &error));
    }
    output::print(result)
}

/// Accepts a kind's name in level files, or its name in the bestiary.
fn kind_named(name: &str) -> Result<EnemyKind, String> {
    let names: Vec<String> = EnemyKind::ALL.iter().map(|kind| format!("{kind:?}")).collect();
    let is_meant = |kind: &&EnemyKind| same_name(&names[**kind as usize], name) || same_name(&kind.page().name, name);
    let known: Vec<_> = names.iter().map(String::as_str).collect();
    EnemyKind::ALL.iter().find(is_meant).copied().ok_or_else(|| did_you_mean(name, &known))
}

fn with_boon(mut setup: Setup, name: &str) -> Result<Setup, Failure> {
    let Some(BoonId(index)) = setup.tuning.content.boon_named(name) else {
        let known: Vec<_> = setup.tuning.content.boons.iter().map(|boon| boon.name.as_str()).collect();
        return Err(Failure::Usage(format!(
            "there is no boon named `{}`: {}",
            printable(name),
            did_you_mean(name, &known)
        )));
    };
    Arc::make_mut(&mut setup.tuning).content.boons[index].found = DropPool::Given;
    Ok(setup)
}

impl Args {
    /// Whether the session or trace goes to standard output, so that the result must go to standard error. A trace in a
    /// pipe that is not named `-` does not count: the result may follow it.
    fn writes_to_stdout(&self) -> bool {
        let stdout = FileId::stdout();
        let is_stdout = |path: &Path| is_dash(path) || FileId::of(path) == stdout && !stdout.is_null();
        self.save.as_deref().is_some_and(is_stdout)
            || self.trace.as_deref().is_some_and(|path| is_dash(path) || stdout.is_file() && is_stdout(path))
    }

    fn guard(&self, origin: &Origin, tuning: Option<&Path>) -> OverwriteGuard {
        let mut guard = OverwriteGuard::new();
        if let Some(level) = origin.file() {
            guard.protect_input(&level, "the level that this command reads");
        }
        self.scripts.iter().for_each(|script| guard.protect_input(script, "a script that this command reads"));
        if let Some(tuning) = tuning {
            guard.protect_input(tuning, "the tuning that this command reads");
        }
        guard
    }

    fn saving(&self, origin: Origin, guard: OverwriteGuard) -> Result<Option<SaveTarget>, Failure> {
        let Some(path) = self.save.clone() else { return Ok(None) };
        if self.runs > 1 {
            std::fs::create_dir_all(&path).map_err(|error| Failure::writing(&path.to_string_lossy(), &error))?;
        }
        Ok(Some(SaveTarget { path, is_folder: self.runs > 1, origin, guard }))
    }

    /// Refuses arguments that cannot go together, before any file is read or written.
    fn check(&self) -> Result<(), Failure> {
        self.party.check(self.scripts.len())?;
        let cause = if self.scripts.len() > MAX_PLAYERS {
            "too many scripts: the limit is 1,024 players"
        } else if self.ignore.is_some() && self.bot != Some(BotName::Careful) {
            "only the careful bot takes --ignore"
        } else if self.trace.is_some() && self.runs > 1 {
            "a trace is of one game: leave out --runs, and pick the game with --seed"
        } else if self.trace.is_some() && self.trace == self.save {
            "--trace and --save need a file each"
        } else if self.ticks == 0 && self.save.is_some() {
            "a session needs at least one tick, and --ticks is 0"
        } else if self.runs > 1 && self.save.as_deref().is_some_and(is_dash) {
            "with --runs, --save takes a folder"
        } else if self.game.seed.is_some_and(|seed| seed.checked_add(self.runs - 1).is_none()) {
            "--runs goes past the largest seed, 18446744073709551615"
        } else {
            return Ok(());
        };
        Err(Failure::Usage(cause.to_owned()))
    }
}
