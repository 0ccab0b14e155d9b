//! The player's items and boons, and the shrines that offer more.

use woodlands_core::common::{Funds, ItemId, Modifier, Stats};
use woodlands_core::grid::{Point, Studs, Ticks, Tile};

use super::View;

/// The distance within which a shrine's candles show through trees.
pub(super) const SHRINE_VISIBLE_WITHIN: Studs = Studs::whole(30);

/// A shrine, as the player knows it.
#[derive(Clone, Copy, Debug)]
pub struct KnownShrine<'a> {
    pub tile: Tile,
    pub bargain: &'a Modifier,
    pub is_spent: bool,
}

/// Why a shrine cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShrineRefusal {
    Spent,
    /// So that a key pressed to hide never accepts a bargain.
    Howl,
    TooPoor,
}

#[doc(hidden)]
impl<'a> View<'a> {
    pub fn stats(&self) -> &'a Stats {
        &self.me().stats
    }

    /// What the player's stats would be without the perks that rules are granting at this moment.
    pub(crate) fn stats_without_rules(&self) -> Stats {
        let tuning = self.tuning();
        Stats::new(tuning, tuning.perks_of(&self.me().boons, self.active_items().map(|(item, _)| item)))
    }

    /// The used items that are still in effect, each with its remaining time.
    pub fn active_items(&self) -> impl Iterator<Item = (ItemId, Ticks)> + use<'a> {
        let now = self.now();
        self.me()
            .active_items
            .iter()
            .filter(move |&&(_, until)| now < until)
            .map(move |&(item, until)| (item, until - now))
    }

    pub(crate) fn funds(&self) -> Funds {
        let health = self.me().vitals.health;
        let items = self.me().pockets.iter().flatten().count();
        Funds { oil: self.oil().unwrap_or(0), health, items }
    }

    /// The shrines that have been seen, or shine from near enough.
    pub fn shrines(&self) -> impl Iterator<Item = KnownShrine<'a>> + use<'a> {
        let view = *self;
        self.current_leg().shrines.iter().filter_map(move |&(tile, boon)| {
            let is_spent = view.client.state.tokens.spent.contains(&tile);
            let shines = !is_spent && tile.centre().is_within(SHRINE_VISIBLE_WITHIN, view.at());
            let bargain = view.tuning().boon(boon);
            (shines || view.ground_at(tile).is_some()).then_some(KnownShrine { tile, bargain, is_spent })
        })
    }

    /// The nearest unused shrine within `radius`.
    pub(crate) fn shrine_within(&self, radius: Studs, of: Point) -> Option<KnownShrine<'a>> {
        let near = self.shrines().filter(|it| !it.is_spent && it.tile.centre().is_within(radius, of));
        near.min_by_key(|it| it.tile.centre().distance_squared(of))
    }

    pub fn shrine_refusal(&self, shrine: KnownShrine) -> Option<ShrineRefusal> {
        Some(match () {
            () if shrine.is_spent => ShrineRefusal::Spent,
            () if self.replica().is_howl() => ShrineRefusal::Howl,
            () if self.funds().after_paying(&shrine.bargain.now).is_none() => ShrineRefusal::TooPoor,
            () => return None,
        })
    }

    /// Whether `Interact` would strike a bargain there.
    pub fn can_bargain(&self, at: Point) -> bool {
        self.shrine_within(self.tuning().player.reach, at).is_some_and(|shrine| self.shrine_refusal(shrine).is_none())
    }
}
