//! Format 3: the rivals of a race.

use crate::grid::{Point, Ticks};
use crate::protocol::{self, Outcome};
use crate::session::format::convert::{Loaded, Stored, stored};

stored! {
    struct Rival = protocol::Rival {
        name: String, since: Ticks, track: Vec<(usize, Point)>, fires: Vec<FireVisit>, until: Ticks,
        outcome: Option<Outcome>,
    }

    struct FireVisit = protocol::FireVisit { tick: Ticks, leg: usize, order: (usize, usize), at: Point }
}
