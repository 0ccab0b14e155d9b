//! `woodlands scores`: lists the best nights, or adds friends' sessions to them.

use std::path::{Path, PathBuf};

use serde_json::json;
use woodlands_core::level::Origin;
use woodlands_core::parse::{plural, printable};
use woodlands_game::protocol::Outcome;
use woodlands_party::profile::{
    Addition, Entry, Folders, FriendScores, Progress, ScoreBoard, Settings, Table, day_as_date,
};
use woodlands_session::session::SessionInfo;

use super::{Failure, output, session_args};

const EXAMPLES: &str = "\
Examples:
  woodlands scores
  woodlands scores --daily                today's table, and your streak
  woodlands scores --daily 2026-12-25 --json
  woodlands scores --add from-a-friend.session";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Show the table of one day's night: 2026-12-25, or by default today by the UTC date
    #[arg(long, value_name = "DATE", num_args = 0..=1, default_missing_value = "today", value_parser = day)]
    daily: Option<u64>,

    /// Print a JSON array, best first
    #[arg(long)]
    json: bool,

    /// Show only friends' scores from other releases, which --json otherwise leaves out
    #[arg(long)]
    unverified: bool,

    /// Check friends' sessions, and add those that count
    #[arg(id = "sessions", long = "add", value_name = "SESSION", num_args = 1..)]
    #[arg(conflicts_with_all = ["daily", "json", "unverified"])]
    add: Vec<PathBuf>,
}

/// Parses a DATE into that day's seed.
fn day(text: &str) -> Result<u64, String> {
    let days_ago = |days: i64| Origin::daily_seed(SessionInfo::now() - days * 24 * 3600);
    match text {
        "today" => Ok(days_ago(0)),
        "yesterday" => Ok(days_ago(1)),
        _ => {
            let date = text.parse::<jiff::civil::Date>().ok().filter(|date| date.year() > 0);
            date.map(Origin::seed_of_day).ok_or_else(|| "a date is written 2026-12-25, today or yesterday".to_owned())
        }
    }
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let folders = Folders::find();
    if !args.add.is_empty() {
        return add_all(&args.add, &folders);
    }
    let progress = Progress::load(&folders.progress())?;
    let own_name = Settings::load(&folders.settings()).map(|settings| printable(&settings.name)).unwrap_or_default();
    let board = ScoreBoard::new(&progress, &FriendScores::load(&folders)?, &folders, &own_name);
    let is_wanted = |entry: &&Entry| {
        let is_unverified = entry.table == Table::Unverified;
        let is_in_table = if args.unverified { is_unverified } else { !is_unverified || !args.json };
        is_in_table && args.daily.is_none_or(|day| entry.day() == Some(day))
    };
    let entries: Vec<&Entry> = board.entries().iter().filter(is_wanted).collect();
    if args.json {
        return output::print(format!("{}\n", entries.into_iter().map(as_json).collect::<serde_json::Value>()));
    }
    let mut lines = Vec::new();
    if let Some(day) = args.daily {
        let streak = board.streak(SessionInfo::now());
        lines.push(format!(
            "The night of {}. Your streak is {streak} {}.",
            day_as_date(day),
            plural("day", streak == 1)
        ));
    }
    if entries.is_empty() {
        output::note("There are no scores yet.");
    }
    for table in Table::ALL {
        let mut rows = entries.iter().filter(|entry| entry.table == table).zip(1..).peekable();
        if rows.peek().is_some() {
            lines.extend((!lines.is_empty()).then(String::new));
            lines.extend([table.title().to_owned(), Entry::heading()]);
            lines.extend(rows.map(|(entry, rank)| entry.line(rank)));
        }
    }
    lines.iter().try_for_each(|line| output::print(format!("{line}\n")))
}

fn as_json(entry: &Entry) -> serde_json::Value {
    let night = &entry.night;
    json!({
        "name": entry.name,
        "seed": night.seed,
        "score": night.score,
        "outcome": if entry.has_escaped() { Outcome::Escaped } else { Outcome::Died },
        "date": entry.date(),
        "daily": night.daily,
        "own": entry.is_own,
        "ticks": night.ticks,
        "difficulty": night.difficulty.name(),
        "lantern": night.outfit.map(|outfit| outfit.lantern.name()),
        "depth": night.outfit.map(|outfit| outfit.depth),
        "turns": night.turns,
        "slowed": night.slowed,
        "verified": entry.table != Table::Unverified,
        "session": entry.session.as_ref().map(|path| path.to_string_lossy()),
    })
}

/// Adds the sessions, and carries on past any that does not count.
fn add_all(sessions: &[PathBuf], folders: &Folders) -> Result<(), Failure> {
    let bar = output::progress_bar(sessions.len() as u64, "sessions");
    let mut result = Ok(());
    for session in sessions {
        let added = add(session, folders);
        bar.suspend(|| match added {
            // The score is added even if this line cannot be printed.
            Ok(news) => drop(output::print(printable(&format!("{}: {news}", session.display())) + "\n")),
            Err(failure) => {
                failure.report();
                result = Err(Failure::AlreadyReported);
            }
        });
        bar.inc(1);
    }
    result
}

fn add(name: &Path, folders: &Folders) -> Result<String, Failure> {
    Ok(match FriendScores::add(folders, &session_args::read(name)?).map_err(Failure::Other)? {
        Addition::New(score) => {
            let who = if score.name.is_empty() { "a friend" } else { &score.name };
            let how = if score.verified { "verified" } else { "as unverified, because another release recorded it" };
            format!("added {who}'s score of {}, {how}", score.night.score)
        }
        Addition::AlreadyAdded => "it was added before".to_owned(),
        Addition::Own => "it is your own game, and is in your scores already".to_owned(),
    })
}
