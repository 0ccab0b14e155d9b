//! `woodlands check`: reports a level's errors and warnings.

mod map;
mod solve;

use std::path::{Path, PathBuf};

use woodlands_core::common::{Content, Tuning};
use woodlands_core::level::{LegPlan, Level, LevelSource, Pack};
use woodlands_core::parse::{Report, Severity, Source, counted, printable};
use woodlands_game::server::Setup;

use super::game_args::open_tuning;
use super::level_arg::{self, Opened};
use super::{Failure, output};

const EXAMPLES: &str = "\
Examples:
  woodlands check mine.ron --solve
  woodlands check the-long-stare --map
  woodlands check my-pack --solve

Warnings alone exit 0. An error, or a level that --solve never wins, exits 1.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Level files, packs, PACK/N, or names from `woodlands levels`
    #[arg(value_name = "LEVEL", required = true)]
    levels: Vec<PathBuf>,

    /// Let the careful bot try each leg alone, and then a whole road, on several seeds
    #[arg(long)]
    solve: bool,

    /// Print each level with its chunks, path nodes, enemies and props
    #[arg(long)]
    map: bool,
}

pub fn run(args: &Args, tuning: Option<&Path>) -> Result<(), Failure> {
    let tuning = open_tuning(tuning)?;
    let failed = count_failures(&args.levels, |path| check_level_or_pack(path, args, tuning.as_ref()));
    if failed > 0 { Err(Failure::AlreadyReported) } else { Ok(()) }
}

/// For a command that needs a sound level. Prints its warnings, or fails with its errors.
pub fn refuse_broken_level(source: &LevelSource) -> Result<Level, Failure> {
    let (level, warnings) = source.check(Content::built_in())?;
    print_problems(&warnings);
    Ok(level)
}

/// Like [`refuse_broken_level`], for every level of a pack.
pub fn refuse_broken_pack(pack: &Pack) -> Result<(), Failure> {
    warn_of_unlisted_files(pack);
    match count_failures(0..pack.count(), |index| refuse_broken_level(&pack.level(index)?).map(drop)) {
        0 => Ok(()),
        failed => Err(Failure::Other(format!("{}, so nothing was written", failed_levels(failed, pack)))),
    }
}

/// Runs a check on each thing, and prints why it fails. A closed pipe ends the checking.
fn count_failures<T>(things: impl IntoIterator<Item = T>, check: impl Fn(T) -> Result<(), Failure>) -> usize {
    let failures = things.into_iter().filter_map(|thing| check(thing).err());
    let reported = failures.take_while(|failure| !matches!(failure, Failure::ClosedPipe)).inspect(Failure::report);
    reported.fold(0, |count, _| count + 1)
}

fn check_level_or_pack(path: &Path, args: &Args, tuning: Option<&Source>) -> Result<(), Failure> {
    let pack = match level_arg::open(path)? {
        Opened::Level(source) => return check(&source, args, tuning),
        Opened::Pack(pack) => pack,
    };
    warn_of_unlisted_files(&pack);
    let failed = count_failures(0..pack.count(), |index| check(&pack.level(index)?, args, tuning));
    let result =
        if failed > 0 { failed_levels(failed, &pack) } else { format!("ok ({})", counted(pack.count(), "level")) };
    let printed = output::print(printable(&format!("{}: {result}", path.display())) + "\n");
    if failed > 0 { Err(Failure::AlreadyReported) } else { printed }
}

fn failed_levels(failed: usize, pack: &Pack) -> String {
    format!("{failed} of {} failed", counted(pack.count(), "level"))
}

fn warn_of_unlisted_files(pack: &Pack) {
    for file in pack.unlisted_files() {
        output::warn(&format!("{} is not in the `levels` of pack.ron, so it is left out", file.display()));
    }
}

fn check(text: &LevelSource, args: &Args, tuning: Option<&Source>) -> Result<(), Failure> {
    let source = &text.source;
    let say = |result: &str| output::print(printable(&format!("{}: {result}", text.label)) + "\n");
    let (level, warnings) = text.check(&Tuning::content_of(tuning)?).map_err(|report| {
        print_problems(&report);
        // The check has failed even if this line cannot be printed.
        say(&problems(&report)).ok();
        Failure::AlreadyReported
    })?;
    print_problems(&warnings);
    let setup = Setup::new(&level, 0).tuned(tuning)?;
    say(&summary(&level, &warnings))?;
    for leg in level.plan().all_legs().filter(|_| args.map) {
        let ways = if leg.ways.is_empty() { "the way out".to_owned() } else { leg.ways.join(", ") };
        let heading = title(&level, leg).map(|title| format!("\n{}\n", printable(&format!("{title}, to {ways}"))));
        output::print(heading.unwrap_or_default() + &map::draw(&level.layouts()[leg.index], leg))?;
    }
    let mut blamed = Vec::new();
    let mut printed = Ok(());
    for leg in level.plan().all_legs().filter(|_| args.solve) {
        let alone = level.leg_as_level(leg.index).map_err(Failure::Other)?;
        let tries = solve::SolveAttempts::play(&Setup { level: alone, ..setup.clone() });
        let heading = title(&level, leg).map(|title| title + ": ").unwrap_or_default();
        printed = printed.and_then(|()| say(&format!("{heading}{tries}")));
        blamed.extend(tries.blame(&level, leg.index).into_iter().map(|finding| (leg.index, finding)));
    }
    // Oil and health carry over, so legs that can each be won may still be too much in a row. Switches carry over too,
    // so a leg that is lost alone may be won after another.
    if args.solve && level.has_legs() && (blamed.is_empty() || !level.plan().rules.is_empty()) {
        let tries = solve::SolveAttempts::play(&setup);
        printed = printed.and_then(|()| say(&format!("a whole road: {tries}")));
        blamed.retain(|&(leg, _)| !tries.has_won_through(leg));
        if blamed.is_empty() {
            blamed.extend(tries.blame(&level, 0).into_iter().map(|finding| (0, finding)));
        }
    }
    let blamed: Vec<_> = blamed.into_iter().map(|(_, finding)| finding).collect();
    if blamed.is_empty() { printed } else { Err(source.report(blamed).into()) }
}

/// What to call a leg, in a level that has several.
fn title(level: &Level, leg: LegPlan) -> Option<String> {
    level.has_legs().then(|| if leg.index == 0 { "the first leg".to_owned() } else { format!("leg `{}`", leg.name) })
}

fn print_problems(report: &Report) {
    if !problems(report).is_empty() {
        Failure::File(report.clone()).report();
    }
}

/// As in "2 errors, 1 warning", and empty when there are none.
fn problems(report: &Report) -> String {
    let counts = [(report.count(Severity::Error), "error"), (report.count(Severity::Warning), "warning")];
    counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|&(count, noun)| counted(count, noun))
        .collect::<Vec<_>>()
        .join(", ")
}

fn summary(level: &Level, warnings: &Report) -> String {
    let layouts = level.layouts();
    let problems = problems(warnings);
    let trails = layouts.iter().map(|layout| &layout.map.trail);
    let props = level.plan().all_chunks().map(|chunk| chunk.props.len()).sum();
    let if_any = |count, noun| if count > 0 { counted(count, noun) + ", " } else { String::new() };
    format!(
        "ok{}{problems} ({}{}, {}, {}{}{:.0} studs of trail)",
        if problems.is_empty() { "" } else { ", " },
        if level.has_legs() { counted(layouts.len(), "leg") + ", " } else { String::new() },
        counted(level.plan().all_chunks().count(), "chunk"),
        counted(layouts.iter().map(|layout| layout.enemies.len()).sum(), "enemy"),
        if_any(props, "prop"),
        if_any(level.plan().rules.len(), "rule"),
        trails.map(|trail| trail.along(trail.last()).to_f64()).sum::<f64>(),
    )
}
