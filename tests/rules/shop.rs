//! What a campfire sells for oil.

use woodlands_core::common::BoonId;
use woodlands_game::protocol::{PurchaseError, Ware};

use super::*;

const HEALING: usize = 0;
const ITEM: usize = 1;
const NEW_OFFER: usize = 2;
const FIRST_BOON: usize = 3;

fn at_shop(oil: u16) -> Stage {
    lane("S==============================^").fuelled(oil).with("boons: true")
}

impl Game {
    fn reach_the_fire(&mut self) -> &mut Self {
        self.put(143.0, 3.0).wait(1)
    }

    fn refusal(&self, index: usize) -> Option<PurchaseError> {
        self.view().wares().nth(index).unwrap().1
    }

    fn price_paid(&mut self, index: usize) -> i32 {
        self.cost_of(|game| game.act(&[Buy(index)])).round() as i32
    }

    fn boons_on_offer(&self) -> Vec<BoonId> {
        self.view()
            .wares()
            .filter_map(|(it, _)| if let Ware::Boon(boon) = it.ware { Some(boon) } else { None })
            .collect()
    }
}

#[test]
fn one_boon_is_free_and_a_second_costs_50_and_there_is_no_third() {
    let mut game = at_shop(200).start();
    let offer = game.reach_the_fire().view().me().offer.clone();
    assert_eq!((game.refusal(FIRST_BOON), game.price_paid(FIRST_BOON)), (Some(PurchaseError::FreeBoonFirst), 0));
    assert_near(game.cost_of(|game| game.act(&[Choose(0)])), 0.0);
    assert_eq!([0, 1, 2].map(|boon| game.price_paid(FIRST_BOON + boon)), [0, 50, 0]);
    assert_eq!(game.view().me().boons, offer[..2]);
    assert_eq!(game.refusal(NEW_OFFER), Some(PurchaseError::Sold));
}

#[test]
fn a_healing_is_sold_once_and_only_to_a_player_who_is_hurt() {
    assert_eq!(at_shop(200).start().reach_the_fire().refusal(HEALING), Some(PurchaseError::Unhurt));
    let mut game = at_shop(200).start();
    assert_eq!(game.get_hurt().get_hurt().get_hurt().reach_the_fire().me().health, 55);
    assert_eq!([game.price_paid(HEALING), game.price_paid(HEALING)], [30, 0]);
    assert_eq!(game.me().health, 80);
}

#[test]
fn the_item_that_is_shown_is_the_one_that_is_sold_to_one_with_room() {
    let mut game = at_shop(200).start();
    let Ware::Item(item) = game.reach_the_fire().view().wares().nth(ITEM).unwrap().0.ware else { panic!("no item") };
    assert_eq!([game.price_paid(ITEM), game.price_paid(ITEM)], [20, 0]);
    assert_eq!(game.view().me().pockets, [Some(item), None, None]);
    let laden = at_shop(200).listing(&format!(
        "items: [{}]",
        [0, 1, 2].map(|row| format!(r#"Item(kind: "salt", at: (0, {row}))"#)).join(",")
    ));
    assert_eq!(laden.start().reach_the_fire().refusal(ITEM), Some(PurchaseError::NoRoom));
}

#[test]
fn each_new_offer_has_other_boons_and_costs_10_more_and_one_of_them_is_still_free() {
    let mut game = at_shop(200).start();
    let first = game.reach_the_fire().boons_on_offer();
    assert_eq!(game.price_paid(NEW_OFFER), 10);
    let second = game.boons_on_offer();
    assert!(second.len() == 3 && second.iter().all(|boon| !first.contains(boon)));
    assert_eq!(game.view().me().offer, second);
    assert_eq!(game.act(&[Choose(1)]).view().me().boons, [second[1]]);
    assert_eq!(game.price_paid(NEW_OFFER), 20);
    assert!(game.view().me().offer.is_empty() && !game.boons_on_offer().contains(&second[1]));
}

#[test]
fn nothing_is_sold_on_credit_or_away_from_the_fire_or_in_a_level_without_oil() {
    let mut poor = at_shop(19).start();
    assert_eq!((poor.reach_the_fire().refusal(ITEM), poor.price_paid(ITEM)), (Some(PurchaseError::TooExpensive), 0));
    let mut gone = at_shop(200).start();
    gone.reach_the_fire().put(160.0, 3.0).wait(1);
    assert_eq!(
        (gone.refusal(ITEM), gone.price_paid(ITEM), gone.price_paid(usize::MAX)),
        (Some(PurchaseError::NotAtCampfire), 0, 0)
    );
    let mut old = lane("^").with("boons: true").start();
    assert_eq!(old.put(81.0, 3.0).wait(1).act(&[Buy(ITEM)]).view().wares().count() + old.carried(), 0);
}

/// The names of all that the fire shows to a player who keeps asking for other boons.
fn all_boons_offered(stage: &Stage) -> Vec<String> {
    let mut names = Vec::new();
    for seed in 0..5 {
        let mut game = stage.clone().seed(seed).start();
        game.reach_the_fire();
        for _ in 0..13 {
            let boons = game.act(&[Buy(NEW_OFFER)]).boons_on_offer();
            names.extend(boons.into_iter().map(|boon| game.view().tuning().boon(boon).name.clone()));
        }
    }
    names
}

#[test]
fn a_boon_that_could_not_act_is_not_offered() {
    let has = |names: &[String], name: &str| names.iter().any(|it| it == name);
    let empty_handed = all_boons_offered(&at_shop(1000));
    assert!(has(&empty_handed, "full pockets") && !has(&empty_handed, "tinder"));
    let salt = [0, 1, 2].map(|row| format!(r#"Item(kind: "salt", at: (0, {row}))"#)).join(",");
    let laden = all_boons_offered(&at_shop(1000).listing(&format!("items: [{salt}]")));
    assert!(has(&laden, "tinder") && !has(&laden, "full pockets"));
}

#[test]
fn no_item_is_sold_that_beats_the_healing_beside_it_or_pays_for_itself() {
    for seed in 0..60 {
        let mut game = at_shop(200).seed(seed).start();
        let Ware::Item(item) = game.reach_the_fire().view().wares().nth(ITEM).unwrap().0.ware else { panic!("none") };
        assert!(!["berries", "tallow", "red cap"].contains(&game.view().tuning().item(item).name.as_str()));
    }
}

/// A level whose first leg ends at a fire at x = 143, and whose second holds this creature.
fn before_a_leg_with(letter: char) -> Stage {
    let leg = format!(r#"Leg(name: "on", chunks: [Chunk(rows: ["@=========={letter}==>"])])"#);
    let road = format!("@{}", "=".repeat(60));
    let camp = format!("{0}^{0}>", "=".repeat(10));
    let legs = format!(r#"boons: true, ways: ["on"], legs: [{leg}]"#);
    stage(&["", &road, ""]).item("salt").chunk(&["", &camp, ""]).fuelled(1000).with(&legs)
}

#[test]
fn the_fire_before_the_last_lamp_offers_nothing_that_is_about_oil_dread_or_hiding() {
    let [woods, lamp] = ['S', 'Z'].map(|letter| all_boons_offered(&before_a_leg_with(letter)));
    let idle = ["tinder", "crab's eye", "blood lamp", "strong drink", "thrill", "poacher", "poultice", "last drop"];
    for name in idle.map(str::to_owned) {
        assert!(woods.contains(&name) && !lamp.contains(&name), "{name}");
    }
    assert!(["oak skin", "kite", "night skin"].iter().all(|&name| lamp.iter().any(|it| it == name)));
}

#[test]
fn a_level_can_have_oil_and_no_shop() {
    let mut game = at_shop(200).with("shop: false").start();
    assert_eq!((game.reach_the_fire().view().wares().count(), game.view().me().offer.len()), (0, 3));
}
