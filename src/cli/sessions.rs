//! `woodlands sessions`

use serde::Serialize;

use super::{Failure, output};
use crate::grid::Ticks;
use crate::profile::Folders;
use crate::protocol::Outcome;
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  woodlands sessions
  woodlands sessions --json | jq -r '.[0].path'";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print a JSON array
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Listed {
    name: String,
    path: String,
    level: String,
    seed: u64,
    ticks: u32,
    outcome: Option<Outcome>,
    score: Option<u64>,
    difficulty: &'static str,
    started: i64,
    practice: bool,
    damaged: bool,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let opened = Folders::find().sessions().paths().into_iter().map(Session::open);
    let readable = opened.filter_map(|session| session.map_err(|error| output::warn(&error.to_string())).ok());
    let sessions: Vec<Listed> = readable.map(|session| Listed::of(&session)).collect();
    if args.json {
        return output::print(
            serde_json::to_string(&sessions).map_err(|error| Failure::Other(error.to_string()))? + "\n",
        );
    }
    let width = sessions.iter().map(|session| session.name.chars().count()).max().unwrap_or(0);
    sessions.iter().try_for_each(|session| output::print(session.line(width)))
}

impl Listed {
    fn of(session: &Session) -> Self {
        let about = session.about();
        Self {
            name: session.name(),
            path: session.path().to_string_lossy().into_owned(),
            level: about.level.clone(),
            seed: about.seed,
            ticks: session.ticks(),
            outcome: session.outcome(),
            score: session.ending().map(|ending| ending.score),
            difficulty: about.difficulty.name(),
            started: about.started,
            practice: about.practice,
            damaged: session.is_damaged(),
        }
    }

    fn line(&self, width: usize) -> String {
        let Self { name, level, seed, .. } = self;
        let outcome =
            self.outcome.map_or_else(|| "unfinished".to_owned(), |outcome| format!("{outcome:?}").to_lowercase());
        let remarks = [(self.practice, ", practice"), (self.damaged, ", damaged")]
            .map(|(applies, remark)| if applies { remark } else { "" })
            .concat();
        format!("{name:width$}  {:>6}  {outcome:10}  {level}, seed {seed}{remarks}\n", Ticks(self.ticks))
    }
}
