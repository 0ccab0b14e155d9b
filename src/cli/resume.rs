//! `woodlands resume`: continues an unfinished game.

use std::path::PathBuf;

use woodlands_host::host::Host;
use woodlands_party::party::GameChoice;
use woodlands_party::profile::Folders;
use woodlands_ui::ui::StartScreen;

use super::display_args::DisplayArgs;
use super::host::HostingArgs;
use super::{Failure, session_args};

const EXAMPLES: &str = "\
Examples:
  woodlands resume
  woodlands resume 2026-12-25-203000-run-7
  woodlands resume --port 7000           a party's game is hosted again, with a new invite";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A session file, or a name from `woodlands sessions` [default: the newest unfinished one]
    session: Option<PathBuf>,

    #[command(flatten)]
    hosting: HostingArgs,
}

pub fn run(args: &Args, display: DisplayArgs) -> Result<(), Failure> {
    let folder = Folders::find().sessions();
    let session = match &args.session {
        Some(session) => session_args::read(session)?,
        None => folder
            .newest_unfinished(usize::MAX)
            .ok_or_else(|| Failure::Other("there is no unfinished session".to_owned()))?,
    };
    if session.outcome().is_some() {
        return Err(Failure::Other(format!(
            "the game in {} has ended; `woodlands replay` shows it, and can take over from any tick",
            session.name()
        )));
    }
    if session.info().needs_hosting() && session.path().is_file() {
        return args.hosting.host(GameChoice::Saved(session.path().to_owned()), None, display);
    }
    if args.hosting.are_given() {
        return Err(Failure::Usage(format!(
            "{} is no file of a party's game, so there is nothing to host",
            session.name()
        )));
    }
    // A session from a pipe has no file to append to, so it continues in a copy.
    let resume = || {
        if session.path().is_file() {
            Host::resume(session.path(), &folder)
        } else {
            Host::resume_copy(&session, &folder)
        }
    };
    display.open(None, |_| Ok(StartScreen::Resume(Box::new(resume()?))))
}
