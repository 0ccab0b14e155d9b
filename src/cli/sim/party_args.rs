//! The `sim` arguments for a game that is played together.

use std::time::Duration;

use woodlands_game::protocol::MAX_PARTY_SIZE;
use woodlands_game::server::Setup;
use woodlands_host::sim::Lag;

use crate::cli::{Failure, output};

#[derive(Debug, clap::Args)]
pub struct PartyArgs {
    /// Play by the rules of playing together, with one player a --script, or --players of a --bot
    #[arg(long)]
    pub together: bool,

    /// How many bots play together, up to 4 [default: as many as the level needs]
    #[arg(long, value_name = "N", requires = "together", value_parser = clap::value_parser!(u8).range(1..=MAX_PARTY_SIZE as i64))]
    players: Option<u8>,

    /// Each player's round trip to the host, in milliseconds, up to 1000
    #[arg(long, value_name = "MS", requires = "together", value_parser = clap::value_parser!(u64).range(..=1000))]
    lag: Option<u64>,
}

impl PartyArgs {
    /// The number of players, given the number of scripts.
    pub fn players(&self, scripts: usize) -> usize {
        self.players.map_or(scripts.max(1), usize::from)
    }

    /// Seats as many bots as the level needs, unless their number was given. Warns if that leaves too few players.
    pub fn seat(&self, setup: Setup, has_bot: bool) -> Setup {
        match setup.missing_players() {
            0 => setup,
            missing if has_bot && self.players.is_none() => {
                Setup { players: setup.players + missing, together: true, ..setup }
            }
            _ => {
                output::warn(&format!("this level needs {} players, and has {}", setup.min_players(), setup.players));
                setup
            }
        }
    }

    pub fn lag(&self) -> Option<Lag> {
        self.lag.filter(|&millis| millis > 0).map(Duration::from_millis).map(Lag::Steady)
    }

    pub fn check(&self, scripts: usize) -> Result<(), Failure> {
        let players = self.players(scripts);
        let cause = if self.together && scripts > MAX_PARTY_SIZE {
            format!("too many scripts: at most {MAX_PARTY_SIZE} play together")
        } else if scripts > 0 && players != scripts {
            format!("--players {players} is for a --bot: each --script is one player, and that makes {scripts}")
        } else {
            return Ok(());
        };
        Err(Failure::Usage(cause))
    }
}
