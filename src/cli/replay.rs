//! `woodlands replay`: shows a recorded game.

use std::path::PathBuf;

use woodlands_core::grid::Ticks;
use woodlands_game::protocol::PlayerId;
use woodlands_party::profile::Folders;
use woodlands_session::session::{Replay, Session};
use woodlands_ui::ui::StartScreen;

use super::display_args::DisplayArgs;
use super::{Failure, output, session_args};

const EXAMPLES: &str = "\
Examples:
  woodlands replay
  woodlands replay saves/the-long-stare.session --at 0:20
  woodlands replay party.session --player 2";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A session file, or a name from `woodlands sessions` [default: the newest]
    session: Option<PathBuf>,

    /// Where to begin: 90, 90s or 1:30
    #[arg(long, value_name = "TIME", value_parser = session_args::time)]
    at: Option<Ticks>,

    #[command(flatten)]
    viewpoint: PlayerArg,
}

#[derive(Debug, clap::Args)]
pub struct PlayerArg {
    /// Whose eyes to see through, counted from 1 in the order of the seats [default: the first]
    #[arg(long, value_name = "N")]
    player: Option<usize>,
}

impl PlayerArg {
    /// Returns the chosen player, and the tick at which they joined.
    pub fn find_in(&self, session: &Session) -> Result<(PlayerId, u32), Failure> {
        let seats = session.seats()?;
        let (first, came) = seats.first().copied().unwrap_or_default();
        let Some(wanted) = self.player else { return Ok((first, came)) };
        let mut replay = Replay::new(session.clone(), first)?;
        replay.seek(u32::MAX)?;
        let view = replay.view();
        // A guest's own session holds one seat, which need not be the first.
        let numbered = seats.iter().zip(1 + view.party().seat_of(first)..);
        if let Some((&seat, _)) = numbered.clone().find(|&(_, number)| number == wanted) {
            return Ok(seat);
        }
        let name = |(&(player, _), number): (&(PlayerId, u32), usize)| {
            if view.options().is_party {
                format!("{number} ({})", view.party().name_of(player))
            } else {
                number.to_string()
            }
        };
        let held = numbered.take(8).map(name).collect::<Vec<_>>().join(", ");
        let more = if seats.len() > 8 { format!(" and so on to {}", seats.len()) } else { String::new() };
        Err(Failure::Usage(format!("this session does not have the eyes of player {wanted}; it has {held}{more}")))
    }
}

pub fn run(args: &Args, display: DisplayArgs) -> Result<(), Failure> {
    let open = |path| Session::open(path).map_err(|error| output::warn(&format!("passing over {error}"))).ok();
    let newest = || Folders::find().sessions().paths().into_iter().find_map(open);
    let session = match &args.session {
        Some(session) => session_args::open(session)?,
        None => newest()
            .ok_or_else(|| Failure::Other("there is no session yet: play a game, or name a session file".to_owned()))?,
    };
    let player = args.viewpoint.player.map(|_| args.viewpoint.find_in(&session)).transpose()?.map(|(player, _)| player);
    display.open(None, |_| Ok(StartScreen::Replay(session, args.at.unwrap_or_default().0, player)))
}
