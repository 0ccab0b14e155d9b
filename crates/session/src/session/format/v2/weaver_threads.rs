//! Format 2: the Weavers' threads that a client knows about.

use serde::{Deserialize, Serialize};
use woodlands_core::grid::{Point, Segment};
use woodlands_game::protocol;

use crate::session::format::convert::{Loaded, Stored};

#[derive(Serialize, Deserialize)]
pub struct Ends(Point, Point);

/// Each thread with the id of the creature that made it.
#[derive(Default, Serialize, Deserialize)]
pub struct Threads(Vec<(u32, Ends)>);

impl Threads {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Stored<Segment> for Ends {
    fn store(live: &Segment) -> Self {
        Self(live.0, live.1)
    }
    fn load(self) -> Loaded<Segment> {
        Ok(Segment(self.0, self.1))
    }
}

impl Stored<protocol::Threads> for Threads {
    fn store(live: &protocol::Threads) -> Self {
        Self(live.by_maker.iter().map(|(id, thread)| (id.0, Ends::store(thread))).collect())
    }
    fn load(self) -> Loaded<protocol::Threads> {
        Ok(protocol::Threads { by_maker: self.0.into_iter().map(Stored::load).collect::<Loaded<_>>()? })
    }
}
