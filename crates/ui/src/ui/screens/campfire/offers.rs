//! What a campfire offers, as cards: one shelf (row) of boons, and one of other things to buy.

use woodlands_core::common::BoonId;
use woodlands_game::client::View;
use woodlands_game::protocol::{Action, PurchaseError, ShopEntry, Ware};

pub struct Card {
    pub name: String,
    pub about: String,
    /// In oil.
    pub price: u16,
    /// Why it cannot be bought. An empty string means that it costs too much.
    pub unavailable: Option<&'static str>,
    pub action: Action,
}

/// Empty shelves are left out, and so is healing for a player who is not hurt.
pub fn shelves(view: &View) -> Vec<Vec<Card>> {
    let mut boons = Vec::new();
    let mut others = Vec::new();
    for (index, (entry, unavailable)) in view.wares().enumerate() {
        if unavailable == Some(PurchaseError::Unhurt) {
            continue;
        }
        let shelf = if matches!(entry.ware, Ware::Boon(_)) { &mut boons } else { &mut others };
        shelf.push(sale_card(view, entry, unavailable, index));
    }
    // The boons are free until one is taken. After that, the others are for sale.
    if !view.me().offer.is_empty() {
        boons = view.me().offer.iter().enumerate().map(|(index, &boon)| free_card(view, boon, index)).collect();
    }
    [boons, others].into_iter().filter(|shelf| !shelf.is_empty()).collect()
}

fn free_card(view: &View, boon: BoonId, index: usize) -> Card {
    let boon = view.tuning().boon(boon);
    Card {
        name: boon.name.clone(),
        about: boon.about.clone(),
        price: 0,
        unavailable: None,
        action: Action::Choose(index),
    }
}

fn sale_card(
    view: &View,
    ShopEntry { ware, price, .. }: ShopEntry,
    unavailable: Option<PurchaseError>,
    index: usize,
) -> Card {
    let tuning = view.tuning();
    let (name, about) = match ware {
        Ware::Healing(health) => ("dress wounds".to_owned(), format!("Mends {health} health.")),
        Ware::NewOffer => ("stir the embers".to_owned(), "Other boons, in place of these.".to_owned()),
        Ware::Item(item) => (tuning.item(item).name.clone(), tuning.item(item).about.clone()),
        Ware::Boon(boon) => (tuning.boon(boon).name.clone(), tuning.boon(boon).about.clone()),
    };
    let unavailable = unavailable.map(|unavailable| match (unavailable, ware) {
        (PurchaseError::Sold, Ware::Boon(boon)) if view.me().boons.contains(&boon) => "yours",
        (PurchaseError::Sold, Ware::Boon(_) | Ware::NewOffer) => "gone",
        (PurchaseError::Sold, _) => "bought",
        (PurchaseError::NotAtCampfire, _) => "by the fire",
        (PurchaseError::Unhurt, _) => "unhurt",
        (PurchaseError::NoRoom, _) => "no room",
        (PurchaseError::FreeBoonFirst, _) => "not yet",
        (PurchaseError::TooExpensive, _) => "",
    });
    Card { name, about, price, unavailable, action: Action::Buy(index) }
}
