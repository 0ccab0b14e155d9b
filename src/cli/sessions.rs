//! `woodlands sessions`: lists or deletes recorded games.

use std::path::PathBuf;

use serde::Serialize;
use woodlands_core::grid::Ticks;
use woodlands_core::parse::printable;
use woodlands_game::protocol::Outcome;
use woodlands_party::profile::Folders;
use woodlands_session::session::Session;

use super::{Failure, output, session_args};

const EXAMPLES: &str = "\
Examples:
  woodlands sessions
  woodlands sessions --json | jq -r '.[0].path'
  woodlands sessions --delete 2026-12-25-203000-run-7";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print a JSON array
    #[arg(long)]
    json: bool,

    /// Delete these sessions, by name or by file, without asking
    #[arg(long, value_name = "SESSION", num_args = 1.., conflicts_with = "json")]
    delete: Vec<PathBuf>,
}

#[derive(Serialize)]
#[allow(clippy::struct_excessive_bools, reason = "they are the fields of the JSON")]
struct SessionListing {
    name: String,
    path: String,
    level: String,
    /// `None` in a guest's session, as is the difficulty, because a guest is not told them.
    seed: Option<u64>,
    ticks: u32,
    outcome: Option<Outcome>,
    score: Option<u64>,
    difficulty: Option<&'static str>,
    started: i64,
    practice: bool,
    damaged: bool,
    together: bool,
    /// The name of a player who was alone, if they chose one.
    player: Option<String>,
    automatic: bool,
    turns: bool,
    slowed: bool,
    #[serde(skip)]
    remarks: String,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    if !args.delete.is_empty() {
        return delete(&args.delete);
    }
    let opened = Folders::find().sessions().paths().into_iter().map(Session::open);
    let readable = opened.filter_map(|session| session.map_err(|error| output::warn(&error.to_string())).ok());
    let sessions: Vec<SessionListing> = readable.map(|session| SessionListing::of(&session)).collect();
    if args.json {
        return output::print(
            serde_json::to_string(&sessions).map_err(|error| Failure::Other(error.to_string()))? + "\n",
        );
    }
    let width = sessions.iter().map(|session| session.name.chars().count()).max().unwrap_or(0);
    sessions.iter().try_for_each(|session| output::print(session.line(width)))
}

/// Deletes the sessions, and carries on past any that cannot be deleted.
fn delete(sessions: &[PathBuf]) -> Result<(), Failure> {
    if sessions.iter().any(|session| output::is_dash(session)) {
        return Err(Failure::Usage("standard input cannot be deleted; name a session".to_owned()));
    }
    let folder = Folders::find().sessions();
    let mut result = Ok(());
    for session in sessions {
        match session_args::locate(session).and_then(|path| Ok(folder.delete(&path)?)) {
            // The session is deleted even if this line cannot be printed.
            Ok(()) => drop(output::print(printable(&format!("{}: deleted", session.display())) + "\n")),
            Err(failure) => {
                failure.report();
                result = Err(Failure::AlreadyReported);
            }
        }
    }
    result
}

impl SessionListing {
    fn of(session: &Session) -> Self {
        let about = session.info();
        Self {
            name: session.name(),
            path: session.path().to_string_lossy().into_owned(),
            level: about.level.clone(),
            seed: about.guest.is_none().then_some(about.seed),
            ticks: session.ticks(),
            outcome: session.outcome(),
            score: session.ending().map(|ending| ending.score),
            difficulty: about.guest.is_none().then(|| about.difficulty.name()),
            started: about.started,
            practice: about.practice,
            damaged: session.is_damaged(),
            together: about.together,
            player: Some(about.player_name.clone()).filter(|name| !name.is_empty()),
            automatic: about.is_automatic,
            turns: about.takes_turns,
            slowed: about.is_slowed,
            remarks: about.remarks().flat_map(|remark| [", ", remark]).collect(),
        }
    }

    fn line(&self, width: usize) -> String {
        let Self { name, level, seed, .. } = self;
        let outcome =
            self.outcome.map_or_else(|| "unfinished".to_owned(), |outcome| format!("{outcome:?}").to_lowercase());
        let remarks = [(self.practice, ", practice"), (self.damaged, ", damaged")]
            .map(|(applies, remark)| if applies { remark } else { "" })
            .concat();
        let game = match seed {
            Some(seed) if self.together => format!("seed {seed}, together"),
            Some(seed) => format!("seed {seed}"),
            None => "as a guest".to_owned(),
        };
        format!("{name:width$}  {:>6}  {outcome:10}  {level}, {game}{remarks}{}\n", Ticks(self.ticks), self.remarks)
    }
}
