//! Decides what the careful bot buys at a campfire.

use crate::client::View;
use crate::protocol::{Action, ShopEntry, Ware};

/// The oil that it keeps for the next leg. It keeps less if it badly needs healing.
const OIL_RESERVE: u16 = 80;
const MIN_OIL_AFTER_HEALING: u16 = 20;
/// Below this, it badly needs healing.
const LOW_HEALTH: u16 = 65;

/// Health first, then a boon, then an item.
pub fn purchase(view: &View) -> Option<Action> {
    let oil = view.oil()?;
    let me = view.me();
    let rank = |ShopEntry { ware, price, .. }| {
        let (rank, keeps) = match ware {
            Ware::Healing(_) if me.vitals.health < LOW_HEALTH => (0, MIN_OIL_AFTER_HEALING),
            Ware::Healing(health) if me.vitals.health.saturating_add(health) <= me.stats.health => (1, OIL_RESERVE),
            Ware::Boon(_) => (2, OIL_RESERVE),
            Ware::Item(_) => (3, price.saturating_add(OIL_RESERVE)),
            Ware::Healing(_) | Ware::NewOffer => return None,
        };
        (oil >= price.saturating_add(keeps)).then_some(rank)
    };
    let on_sale = view.wares().enumerate().filter(|(_, (_, error))| error.is_none());
    on_sale.filter_map(|(index, (entry, _))| Some((rank(entry)?, index))).min().map(|(_, index)| Action::Buy(index))
}
