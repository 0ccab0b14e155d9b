//! What a campfire offers, as cards: one shelf (row) of boons, and one of other things to buy.

use crate::client::View;
use crate::protocol::{Action, Listing, Snag, Ware};
use crate::rules::BoonId;

pub struct Card {
    pub name: String,
    pub about: String,
    /// In oil.
    pub price: u16,
    /// Why it cannot be bought. An empty string means that it costs too much.
    pub snag: Option<&'static str>,
    pub action: Action,
}

/// Empty shelves are left out.
pub fn shelves(view: &View) -> Vec<Vec<Card>> {
    let (mut boons, mut others) = (Vec::new(), Vec::new());
    for (index, (listing, snag)) in view.wares().enumerate() {
        let shelf = if matches!(listing.ware, Ware::Boon(_)) { &mut boons } else { &mut others };
        shelf.push(for_sale(view, listing, snag, index));
    }
    // The boons are free until one is taken. After that, the others are for sale.
    if !view.me().offer.is_empty() {
        boons = view.me().offer.iter().enumerate().map(|(index, &boon)| free(view, boon, index)).collect();
    }
    [boons, others].into_iter().filter(|shelf| !shelf.is_empty()).collect()
}

fn free(view: &View, boon: BoonId, index: usize) -> Card {
    let boon = view.tuning().boon(boon);
    Card { name: boon.name.clone(), about: boon.about.clone(), price: 0, snag: None, action: Action::Choose(index) }
}

fn for_sale(view: &View, Listing { ware, price, .. }: Listing, snag: Option<Snag>, index: usize) -> Card {
    let tuning = view.tuning();
    let (name, about) = match ware {
        Ware::Healing(health) => ("dress wounds".to_owned(), format!("Mends {health} health.")),
        Ware::NewOffer => ("stir the embers".to_owned(), "Other boons, in place of these.".to_owned()),
        Ware::Item(item) => (tuning.item(item).name.clone(), tuning.item(item).about.clone()),
        Ware::Boon(boon) => (tuning.boon(boon).name.clone(), tuning.boon(boon).about.clone()),
    };
    let snag = snag.map(|snag| match (snag, ware) {
        (Snag::Sold, Ware::Boon(boon)) if view.me().boons.contains(&boon) => "yours",
        (Snag::Sold, Ware::Boon(_) | Ware::NewOffer) => "gone",
        (Snag::Sold, _) => "bought",
        (Snag::AwayFromFire, _) => "by the fire",
        (Snag::Unhurt, _) => "unhurt",
        (Snag::NoRoom, _) => "no room",
        (Snag::FreeFirst, _) => "not yet",
        (Snag::TooDear, _) => "",
    });
    Card { name, about, price, snag, action: Action::Buy(index) }
}
