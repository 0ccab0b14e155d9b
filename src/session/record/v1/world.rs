//! A keyframe's server.

use crate::server;
use crate::session::record::stored::{Loaded, Stored};

pub type World = server::Snapshot;

impl Stored<Self> for World {
    fn store(live: &Self) -> Self {
        live.clone()
    }
    fn load(self) -> Loaded<Self> {
        Ok(self)
    }
}
