//! Format 3: the rivals of a race.

use woodlands_core::grid::{Point, Ticks};
use woodlands_game::protocol::{self, Outcome};

use crate::session::format::convert::{Loaded, Stored, stored};

stored! {
    struct Rival = protocol::Rival {
        name: String, since: Ticks, track: Vec<(usize, Point)>, fires: Vec<FireVisit>, until: Ticks,
        outcome: Option<Outcome>,
    }

    struct FireVisit = protocol::FireVisit { tick: Ticks, leg: usize, order: (usize, usize), at: Point }
}
