//! Shrines, and each bargain.

use woodlands_game::client::Interaction;

use super::*;

fn shrine(stage: Stage, bargain: &str) -> Stage {
    stage.listing(&format!("shrines: [Shrine(at: (1, 2), bargain: {bargain:?})]"))
}

fn struck(middle: &str, bargain: &str) -> Game {
    let mut game = shrine(night(middle), bargain).start();
    assert_eq!(game.act(&[Interact]).boon_names().first(), Some(&bargain));
    game
}

/// The player's oil, health, maximum health, items, and boons other than the bargain.
fn belongings(game: &Game) -> (f64, u16, u16, usize, usize) {
    let me = game.view().me();
    (game.oil_left().round(), me.vitals.health, me.stats.health, game.carried(), me.boons.len() - 1)
}

#[test]
fn a_random_boon_is_one_that_could_act() {
    for seed in 0..40 {
        let mut game = shrine(night(""), "glass heart").seed(seed).start();
        let boons = game.act(&[Interact]).boon_names();
        assert!(boons.len() == 3 && !boons.contains(&"tinder"), "{boons:?}");
    }
}

#[test]
fn each_bargain_takes_its_price_and_gives_its_prize() {
    let table = [
        ("red well", (100.0, 70, 100, 0, 0)),
        ("pedlar's niche", (30.0, 100, 100, 3, 0)),
        ("wax doll", (10.0, 70, 100, 0, 0)),
        ("open eye", (110.0, 100, 100, 0, 0)),
        ("lame saint", (50.0, 140, 140, 0, 0)),
    ];
    for (bargain, after) in table {
        assert_eq!(belongings(&struck("", bargain)), after, "{bargain}");
    }
    for (bargain, boons) in [("hungry stone", 1), ("glass heart", 2), ("leper's bell", 1)] {
        assert_eq!(belongings(&struck("", bargain)).4, boons, "{bargain}");
    }
    let mut game = shrine(night("S"), "white well").start();
    assert_eq!(belongings(game.get_hurt().get_hurt().get_hurt().act(&[Interact])).1, 85);
}

#[test]
fn some_prices_are_paid_for_good() {
    let unblessed = |middle, bargain| {
        let mut setup = shrine(night(middle), bargain).setup();
        Arc::make_mut(&mut setup.tuning).content.boons.retain(|boon| boon.found == DropPool::Shrine);
        let mut game = Game { sim: simulation_with_history(setup), audit: Audit::default(), heard: Vec::new() };
        game.wait(1).act(&[Interact]);
        game
    };
    assert_eq!(unblessed("", "hungry stone").view().me().stats.health, 85);
    assert_eq!(unblessed("S", "glass heart").get_hurt().me().health, 62);
    let mut leper = unblessed("L", "leper's bell");
    assert_eq!(leper.put(41.0, 8.0).act(&[Move(E), Look(W)]).until_state(Listener, Harking), 120);
    assert_eq!(struck("", "lame saint").act(&[Move(E), Sprint(true)]).until(|game| game.me().stance.winded), 44);
    assert_near(struck("", "open eye").view().dread(), 1.0);
    let mut blind = struck("", "blind saint");
    assert_near(blind.view().lantern().lens().reach.to_f64(), 15.0);
    assert_near(blind.oil_burn_rate(), 0.2);
    let prices = |game: &mut Game| game.put(123.0, 3.0).wait(1).view().wares().next().unwrap().0.price;
    let mut cold = struck("S====================^", "cold hearth");
    assert_eq!(prices(cold.get_hurt()), prices(&mut night("=====================^").start()) / 2);
    assert_eq!(cold.me().health, 75);
}

#[test]
fn a_wax_doll_dies_once_in_the_players_place() {
    let sweeps = "sweeps: [Sweep(after: 1, from: Ahead), Sweep(after: 20, from: Ahead)]";
    let mut game = shrine(night("").with(sweeps), "wax doll").start();
    game.act(&[Interact]).put(121.0, 3.0).until(|game| game.me().health == 1);
    game.until(|game| game.boon_names().is_empty());
    assert_eq!(game.me().health, 41);
    game.until(|game| game.killer() == Some(PathMonster));
}

#[test]
fn a_shrine_deals_once_with_each_player_who_is_in_reach_and_can_pay() {
    let well = || shrine(night(""), "red well");
    assert_reach(4.0, |gap| well().start().put(3.0 + gap, 5.0).act(&[Interact]).me().health == 70);
    let mut game = well().for_two().start();
    game.act(&[Interact]).act(&[Interact]).friend_will(Interact).wait(1);
    assert_eq!((game.me().health, game.player(1).health, game.view().interaction()), (70, 70, None));
    let mut poor = shrine(lane("").with("oil: 29"), "white well").start();
    assert!(poor.view().interaction().is_none() && poor.act(&[Interact]).boon_names().is_empty());
    let bowl = |items: &str| shrine(night("").listing(&format!("items: [{items}]")), "beggar's bowl").start();
    let salt = |col| format!("Item(kind: \"salt\", at: ({col}, 1)),");
    assert!(bowl(&salt(0)).act(&[Interact]).boon_names().is_empty());
    assert_eq!(bowl(&(salt(0) + &salt(1))).act(&[Interact]).boon_names().len(), 2);
}

#[test]
fn in_a_howl_the_key_hides_and_strikes_no_bargain() {
    let mut game =
        shrine(stage(&["", &format!("@{}>", "=".repeat(80)), "o"]).with("oil: 50").with(HOWL), "red well").start();
    assert_eq!(game.view().interaction(), Some(Interaction::Bargain));
    game.until_state(PathMonster, Warning);
    assert_eq!(game.view().interaction(), Some(Interaction::Hide));
    assert!(game.act(&[Interact]).me().stance.hiding && game.boon_names().is_empty());
}

#[test]
fn the_seed_deals_no_bargain_twice_and_none_in_oil_where_there_is_none() {
    let dealt = |stage: Stage, seed| {
        let shrines: Vec<_> = (0..8).map(|col| format!("Shrine(at: ({}, 5))", 5 * col)).collect();
        let game = stage.listing(&format!("shrines: [{}]", shrines.join(","))).seed(seed).start();
        game.view()
            .current_leg()
            .shrines
            .iter()
            .map(|&(_, boon)| game.view().tuning().boon(boon).clone())
            .collect::<Vec<_>>()
    };
    let first = dealt(night(""), 0);
    let second = dealt(night(""), 1);
    assert!(first != second && first.iter().all(|one| first.iter().filter(|&other| other == one).count() == 1));
    assert!(dealt(lane(""), 0).iter().all(|bargain| !bargain.needs_oil()));
}

#[test]
fn a_shrine_that_cannot_be_is_an_error_that_says_why() {
    let cases = [
        ("at: (1, 1)", "the shrine at (1, 1) is in a rock"),
        ("at: (9, 9)", "outside the chunk"),
        ("at: (0, 1), bargain: \"red wel\"", "did you mean `red well`"),
        ("at: (0, 1), bargain: \"red well\"", "deals in oil, and this level has none"),
    ];
    for (shrine, cause) in cases {
        let text = format!("Level(chunks: [Chunk(rows: [\"@==>\", \".#..\"], shrines: [Shrine({shrine})])])");
        let report = Level::from_ron(&text).unwrap_err().to_string();
        assert!(report.contains(cause), "{report}");
    }
}
