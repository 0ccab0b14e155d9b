//! `woodlands check`: reports a level's errors and warnings.

mod map;
mod solve;

use std::path::{Path, PathBuf};

use super::game_args::{locate_level, open_tuning};
use super::{Failure, output};
use crate::common::Tuning;
use crate::level::{BuiltIn, LegPlan, Level, Origin};
use crate::parse::{Report, Severity, Source, counted, printable};
use crate::server::Setup;

const EXAMPLES: &str = "\
Examples:
  woodlands check mine.ron --solve
  woodlands check the-long-stare --map

Warnings alone exit 0. An error, or a level that --solve never wins, exits 1.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Level files, or names from `woodlands levels`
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
    let mut has_failed = false;
    for level in &args.levels {
        match check(level, args, tuning.as_ref()) {
            Ok(()) => {}
            Err(Failure::ClosedPipe) => break,
            Err(failure) => {
                failure.report();
                has_failed = true;
            }
        }
    }
    if has_failed { Err(Failure::AlreadyReported) } else { Ok(()) }
}

fn check(path: &Path, args: &Args, tuning: Option<&Source>) -> Result<(), Failure> {
    let source = open(path)?;
    let say = |result: &str| output::print(printable(&format!("{}: {result}", source.name())) + "\n");
    let (level, warnings) = Level::check(&source, &Tuning::content_of(tuning)?).map_err(|report| {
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
        blamed.extend(tries.blame(&level, leg.index));
    }
    // Oil and health carry over, so legs that can each be won may still be too much in a row.
    if args.solve && level.has_legs() && blamed.is_empty() {
        let tries = solve::SolveAttempts::play(&setup);
        printed = printed.and_then(|()| say(&format!("a whole road: {tries}")));
        blamed = tries.blame(&level, 0);
    }
    if blamed.is_empty() { printed } else { Err(source.report(blamed).into()) }
}

/// What to call a leg, in a level that has several.
fn title(level: &Level, leg: LegPlan) -> Option<String> {
    level.has_legs().then(|| if leg.index == 0 { "the first leg".to_owned() } else { format!("leg `{}`", leg.name) })
}

fn open(path: &Path) -> Result<Source, Failure> {
    let origin = locate_level(path)?;
    if origin.is_night() {
        return Ok(Source::new(Origin::NIGHT, &origin.level(0, None)?.plan().to_string()));
    }
    let built_in = BuiltIn::ALL.iter().find(|level| level.origin() == origin);
    let file = if let Origin::File(file) = &origin { file } else { path };
    Ok(built_in.map_or_else(|| Source::open(file), |level| Ok(level.source()))?)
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
