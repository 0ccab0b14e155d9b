//! The one way in which a region changes play.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Weather {
    Fog,
    Rain,
    Wind,
    DryLeaves,
}
