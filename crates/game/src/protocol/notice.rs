//! News for the line under the map.

use serde::{Deserialize, Serialize};
use woodlands_core::common::{BoonId, EnemyKind, Headline, ItemId};

use super::lantern_state::Ware;
use super::party_state::PartyEvent;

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
