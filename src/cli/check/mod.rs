//! `woodlands check`

mod map;
mod solve;

use std::path::{Path, PathBuf};

use super::game_args::{locate_level, open_tuning};
use super::{Failure, output};
use crate::level::{BuiltIn, Level, Origin};
use crate::server::Setup;
use crate::text::{Report, Severity, Source, counted, printable};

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

    /// Let the careful bot try each level on several seeds
    #[arg(long)]
    solve: bool,

    /// Print each level with its chunks, path nodes and enemies
    #[arg(long)]
    map: bool,
}

pub fn run(args: &Args, tuning: Option<&Path>) -> Result<(), Failure> {
    let (tuning, mut has_failed) = (open_tuning(tuning)?, false);
    for level in &args.levels {
        match check(level, args, tuning.as_ref()) {
            Ok(()) => {}
            Err(Failure::ClosedPipe) => break,
            Err(failure) => {
                failure.tell();
                has_failed = true;
            }
        }
    }
    if has_failed { Err(Failure::Told) } else { Ok(()) }
}

fn check(path: &Path, args: &Args, tuning: Option<&Source>) -> Result<(), Failure> {
    let source = open(path)?;
    let say = |result: &str| output::print(printable(&format!("{}: {result}", source.name())) + "\n");
    let (level, warnings) = Level::check(&source).map_err(|report| {
        tell(&report);
        // It has failed, whether or not anyone reads this.
        say(&problems(&report)).ok();
        Failure::Told
    })?;
    tell(&warnings);
    let setup = Setup::new(&level, 0).tuned(tuning)?;
    say(&summary(&level, &warnings))?;
    if args.map {
        output::print(map::draw(&level))?;
    }
    if args.solve {
        let tries = solve::Tries::at(&setup);
        let said = say(&tries.to_string());
        return tries.blame(&level).map_or(said, |findings| Err(source.report(findings).into()));
    }
    Ok(())
}

fn open(path: &Path) -> Result<Source, Failure> {
    let origin = locate_level(path)?;
    let built_in = BuiltIn::ALL.iter().find(|level| level.origin() == origin);
    let file = if let Origin::File(file) = &origin { file } else { path };
    Ok(built_in.map_or_else(|| Source::open(file), |level| Ok(level.source()))?)
}

fn tell(report: &Report) {
    if !problems(report).is_empty() {
        Failure::File(report.clone()).tell();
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
    let (layout, problems) = (level.layout(), problems(warnings));
    let (trail, enemies) = (&layout.map.trail, layout.enemies.len());
    format!(
        "ok{}{problems} ({}, {}, {:.0} studs of trail)",
        if problems.is_empty() { "" } else { ", " },
        counted(layout.map.regions.len(), "chunk"),
        counted(enemies, "enemy"),
        trail.along(trail.last()).to_f64(),
    )
}
