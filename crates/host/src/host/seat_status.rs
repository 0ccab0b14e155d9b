//! Tells the server of a party game each seat's name, presence and latency. These are sent as commands, so that they
//! are recorded and the session can be verified.

use std::time::Duration;

use woodlands_core::grid::Ticks;
use woodlands_game::protocol::SeatCommand;

/// More than the server compensates for. The cap stops a very bad connection from filling the session with updates.
const MAX_ROUND_TRIP: Duration = Duration::from_secs(1);

/// What the server has been told so far.
#[derive(Default)]
pub struct SeatStatus {
    is_named: bool,
    is_away: bool,
    round_trip: Option<Ticks>,
}

impl SeatStatus {
    pub fn new(is_named: bool, is_away: bool) -> Self {
        Self { is_named, is_away, round_trip: None }
    }

    /// The commands that bring the server up to date. `round_trip` is `None` while the seat is empty.
    pub fn changes(&self, name: Option<&String>, round_trip: Option<Duration>) -> Vec<SeatCommand> {
        let ticks = round_trip
            .map(|time| Ticks((time.min(MAX_ROUND_TRIP).as_millis() as u32 * Ticks::PER_SECOND).div_ceil(1000)));
        let named = name.filter(|_| !self.is_named).cloned().map(SeatCommand::Named);
        let moved = (self.is_away != ticks.is_none()).then_some(if self.is_away {
            SeatCommand::Back
        } else {
            SeatCommand::Away
        });
        let measured = ticks.filter(|_| ticks != self.round_trip).map(SeatCommand::RoundTrip);
        [named, moved, measured].into_iter().flatten().collect()
    }

    /// Makes [`Self::changes`] send the name again.
    pub fn forget_name(&mut self) {
        self.is_named = false;
    }

    pub fn apply(&mut self, command: &SeatCommand) {
        match *command {
            SeatCommand::Named(_) => self.is_named = true,
            SeatCommand::Away => self.is_away = true,
            SeatCommand::Back => self.is_away = false,
            SeatCommand::RoundTrip(ticks) => self.round_trip = Some(ticks),
            SeatCommand::Late => {}
        }
    }
}
