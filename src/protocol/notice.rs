//! News for the line under the map.

use serde::{Deserialize, Serialize};

use super::lantern_state::Ware;
use super::party_state::PartyEvent;
use crate::common::{BoonId, EnemyKind, Headline, ItemId};

/// Something that just happened and is worth a line on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Notice {
    Hurt(EnemyKind),
    BrokeFree,
    Rescued,
    Saved,
    Found(ItemId),
    Used(ItemId),
    Rested(u16),
    Boon(BoonId),
    /// A message defined in an enemy's data file.
    Headline(&'static Headline),
    Party(PartyEvent),
    Bought(Ware),
}
