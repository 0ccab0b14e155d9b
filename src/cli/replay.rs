//! `woodlands replay`

use std::path::{Path, PathBuf};

use super::display_args::DisplayArgs;
use super::game_args::open_tuning;
use super::{Failure, output, session_args};
use crate::grid::Ticks;
use crate::profile::Folders;
use crate::session::Session;
use crate::ui::Opening;

const EXAMPLES: &str = "\
Examples:
  woodlands replay
  woodlands replay saves/the-long-stare.session --at 0:20";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A session file, or a name from `woodlands sessions` [default: the newest]
    session: Option<PathBuf>,

    /// Where to begin: 90, 90s or 1:30
    #[arg(long, value_name = "TIME", value_parser = session_args::time)]
    at: Option<Ticks>,
}

pub fn run(args: &Args, tuning: Option<&Path>, display: DisplayArgs) -> Result<(), Failure> {
    let open = |path| Session::open(path).map_err(|error| output::warn(&format!("passing over {error}"))).ok();
    let newest = || Folders::find().sessions().paths().into_iter().find_map(open);
    let session = match &args.session {
        Some(session) => session_args::open(session)?,
        None => newest()
            .ok_or_else(|| Failure::Other("there is no session yet: play a game, or name a session file".to_owned()))?,
    };
    display.open(open_tuning(tuning)?, || Ok(Opening::Replay(session, args.at.unwrap_or_default().0)))
}
