//! How one creature's weight or light affects another.

use super::fetch::clearing;
use super::tenant::logs;
use super::*;

const THREAD_AT_77: &str = "enemies: [Enemy(kind: Weaver, at: (38, 1), patrol: [(38, 1), (38, 11)])]";

#[test]
fn a_snare_holds_a_fetch_for_five_seconds() {
    let mut game = clearing(&[(36, 6, 'R')]).start();
    game.meet_the_fetch().act(&[Move(E)]).until_state(RootSnare, Bursting);
    let caught_at = game.wait(1).enemy(Fetch).at;
    assert_eq!(game.until_state(RootSnare, Spent), 149);
    assert!(game.x() > 100.0 && game.me().health == 100 && game.enemy(Fetch).at == caught_at);
}

#[test]
fn a_fetch_baits_a_snatcher_and_is_stunned_by_it() {
    let mut game = clearing(&[(37, 6, 'S')]).start();
    game.meet_the_fetch().act(&[Move(E)]).until_state(TreeBranchSnatcher, Charging);
    game.act(&[Stop]).until_state(TreeBranchSnatcher, Returning);
    let stunned_at = game.enemy(Fetch).at;
    assert_eq!((game.act(&[Move(E)]).wait(40).enemy(Fetch).at, game.me().health), (stunned_at, 100));
    assert_ne!(game.wait(10).enemy(Fetch).at, stunned_at);
}

#[test]
fn the_path_monster_sweeps_a_fetch_away() {
    let mut game = clearing(&[(28, 5, 'o')]).with("sweeps: [Sweep(after: 2, from: Ahead)]").start();
    game.meet_the_fetch().act(&[Interact]).until_state(PathMonster, Charging);
    game.until(|game| game.find(PathMonster).is_none());
    assert!(game.find(Fetch).is_none() && game.me().health == 100);
}

#[test]
fn the_path_monster_takes_a_tenant_that_was_shone_out() {
    let mut game = logs(1).with("sweeps: [Sweep(from: Ahead)]").start();
    game.put(77.0, 5.0).until_state(Tenant, Fleeing);
    game.act(&[Interact]).until(|game| game.find(PathMonster).is_none());
    assert!(game.find(Tenant).is_none() && game.me().health == 100);
}

#[test]
fn a_fetch_breaks_a_thread_and_draws_its_weaver() {
    let mut game = clearing(&[]).listing(THREAD_AT_77).start();
    game.meet_the_fetch().act(&[Look(N), Move(E)]).until_state(Weaver, Descending);
    game.act(&[Stop]).until_state(Weaver, Mending);
    assert!(game.enemy(Weaver).at.is_within(woodlands_core::grid::Studs::TILE, Point::from_studs(77.0, 13.0)));
    assert_eq!(game.me().health, 100);
}

#[test]
fn a_fleeing_tenant_springs_a_snare() {
    let mut game = logs(1).listing("enemies: [Enemy(kind: RootSnare, at: (45, 2))]").start();
    game.put_by(Tenant, -8.0).until_state(RootSnare, Holding);
    assert!(game.wait(100).state(Tenant) == Fleeing && !game.me().snared);
    game.until_state(Tenant, Idle);
    assert_eq!(game.state(RootSnare), Spent);
}

#[test]
fn a_fetchs_lantern_holds_a_flower_that_the_player_has_turned_from() {
    let mut game = clearing(&[(32, 4, 'F')]).start();
    game.put(73.0, 13.0).act(&[Look(W)]).wait(2).act(&[Look(E)]).wait(120);
    assert_eq!((game.enemy(FlowerTrap).at.to_studs(), game.me().health), ((65.0, 9.0), 100));
    game.act(&[Shutter(true)]).until_state(FlowerTrap, Attacking);
}

#[test]
fn a_fetchs_lantern_shines_a_tenant_out() {
    let mut game = clearing(&[(37, 5, 'N')]).start();
    assert_eq!(game.meet_the_fetch().wait(5).state(Tenant), Fleeing);
}

#[test]
fn a_fetchs_lantern_burns_a_thread() {
    let mut game = clearing(&[]).listing(THREAD_AT_77).start();
    assert_eq!(game.meet_the_fetch().wait(20).state(Weaver), Mending);
}

#[test]
fn a_flaring_wisp_holds_a_flower_shines_a_tenant_out_and_burns_a_thread() {
    let weaver = "enemies: [Enemy(kind: Weaver, at: (12, 0), patrol: [(12, 0), (12, 4)])]";
    let mut game =
        stage(&["......N.......", "", "@=========w==========================>", "", ".....F"]).listing(weaver).start();
    game.act(&[Shutter(true)]).put(19.0, 5.0).wait(3);
    let flower = game.enemy(FlowerTrap);
    assert!(flower.observed && game.wait(50).enemy(FlowerTrap).at == flower.at);
    assert_eq!((game.state(Tenant), game.state(Weaver)), (Fleeing, Mending));
}

#[test]
fn a_bush_that_kills_breaks_a_fetch() {
    let mut game = clearing(&[]).listing("enemies: [Enemy(kind: GigglingBush, at: (39, 5), lethal: true)]").start();
    game.put(74.5, 11.0).until_state(GigglingBush, Attacking);
    assert_eq!((game.wait(1).state(Fetch), game.me().health), (Fading, 100));
}
