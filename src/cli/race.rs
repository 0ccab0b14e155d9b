//! `woodlands race`: plays a recorded game's level beside its players' ghosts.

use std::path::PathBuf;

use woodlands_game::protocol::MAX_RIVALS;
use woodlands_host::host::Race;
use woodlands_ui::ui::{NewGame, StartScreen};

use super::display_args::DisplayArgs;
use super::{Failure, session_args};

const EXAMPLES: &str = "\
Examples:
  woodlands race from-a-friend.session
  woodlands race monday.session tuesday.session      up to four games of one level";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Session files, names from `woodlands sessions`, or - for standard input
    #[arg(value_name = "SESSION", required = true)]
    sessions: Vec<PathBuf>,

    /// Let time pass only when you act or wait
    #[arg(long)]
    turns: bool,
}

pub fn run(args: &Args, display: DisplayArgs) -> Result<(), Failure> {
    let Some((first, others)) = args.sessions.split_first().filter(|(_, others)| others.len() < MAX_RIVALS) else {
        return Err(Failure::Usage(format!("a race has at most {MAX_RIVALS} ghosts; name fewer sessions")));
    };
    let mut race = Race::against(&session_args::read(first)?)?;
    for other in others {
        race.add(&session_args::read(other)?)?;
    }
    display.open(None, |_| Ok(StartScreen::Race(NewGame::race(race, args.turns))))
}
