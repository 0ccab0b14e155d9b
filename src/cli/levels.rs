//! `woodlands levels`: lists the built-in levels and packs, and then the user's.

use std::path::{Path, PathBuf};

use woodlands_core::common::Content;
use woodlands_core::level::{BuiltIn, LevelSource, Origin, Pack, Playable, levels_in};
use woodlands_core::parse::{Report, counted, printable};
use woodlands_party::profile::Folders;

use super::{Failure, add_level, output};

const EXAMPLES: &str = "\
Examples:
  woodlands levels | grep tutorial
  woodlands levels --add from-a-friend.ron";

const HAS_ERRORS: &str = "(has errors)";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Check a level or a pack, and install it. An older version is replaced, and a copy of that is kept
    #[arg(long, value_name = "FILE")]
    add: Option<PathBuf>,
}

/// A name on the command line, and what it names.
type Line = (String, String);

pub fn run(args: &Args) -> Result<(), Failure> {
    if let Some(file) = &args.add {
        return add_level::run(file);
    }
    let mut lines: Vec<Line> = BuiltIn::alone().map(|it| (it.name.to_owned(), about(Ok(it.level_source())))).collect();
    for pack in Pack::all_built_in() {
        lines.extend(pack_lines(&pack.path.to_string_lossy(), pack));
    }
    lines.extend(levels_in(&Folders::find().levels()).iter().flat_map(|path| own_lines(path)));
    let width = lines.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    lines.iter().try_for_each(|(name, about)| output::print(printable(&format!("{name:width$}  {about}")) + "\n"))
}

fn own_lines(path: &Path) -> Vec<Line> {
    let name = Playable::name_of(path);
    let mut lines = match Playable::at(path) {
        Ok(Playable::Pack(pack)) => pack_lines(&name, &pack),
        Ok(Playable::Level(origin)) => vec![(name, about(origin.source()))],
        Err(_) => vec![(name, HAS_ERRORS.to_owned())],
    };
    lines[0].1 = format!("{} ({})", lines[0].1, path.display());
    lines
}

/// A line for the pack, and then one for each of its levels.
fn pack_lines(name: &str, pack: &Pack) -> Vec<Line> {
    let author = if pack.author.is_empty() { String::new() } else { format!(" by {}", pack.author) };
    let heading = format!("{}, a pack of {}{author}. {}", pack.name, counted(pack.count(), "level"), pack.about);
    let level = |index| match pack.origin(index) {
        Origin::BuiltIn(own) => (own, about(pack.level(index))),
        _ => (format!("{name}/{}", index + 1), about(pack.level(index))),
    };
    [(name.to_owned(), heading.trim_end().to_owned())].into_iter().chain((0..pack.count()).map(level)).collect()
}

/// A level's line for the menu, or else its name.
fn about(source: Result<LevelSource, Report>) -> String {
    match source.and_then(|source| source.read(Content::built_in())) {
        Ok(level) if level.plan().about.is_empty() => level.name().to_owned(),
        Ok(level) => level.plan().about.clone(),
        Err(_) => HAS_ERRORS.to_owned(),
    }
}
