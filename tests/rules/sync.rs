//! The events that the server sends to a client.

use super::*;

#[test]
fn what_has_not_changed_sends_nothing() {
    let mut game = lane("F=f=r=S=B").start();
    game.put(71.0, 3.0).wait(1).heard.clear();
    assert_eq!(game.client().replica().creatures.len(), 5);
    assert_eq!(game.wait(100).heard, []);
}

#[test]
fn a_creature_is_spawned_for_a_client_within_64_studs_and_despawned_beyond() {
    assert_reach(64.0, |gap| lane("f").start().put_by(FlowerTrap, gap).wait(1).has_heard_of(FlowerTrap));
    let mut game = lane("f").start();
    for gap in [64.0, 65.0, 64.0] {
        game.put_by(FlowerTrap, gap).wait(1);
    }
    assert_eq!(game.ticks_of(|event| matches!(event, SyncEvent::EntitySpawned { .. })), [1, 3]);
    assert_eq!(game.ticks_of(|event| matches!(event, SyncEvent::EntityDespawned { .. })), [2]);
}

#[test]
fn the_monster_and_the_watcher_are_heard_anywhere() {
    let game = lane("W").with("sweeps: [Sweep(from: Ahead)]").start();
    assert!([Watcher, PathMonster].into_iter().all(|kind| game.gap(kind) > 64.0 && game.has_heard_of(kind)));
}

#[test]
fn a_move_and_a_change_of_state_are_each_sent_once_in_their_tick() {
    let mut game = lane("F").start();
    game.put_by(FlowerTrap, 15.0).wait(19).act(&[Look(W)]).wait(30);
    assert_eq!(game.ticks_of(|event| matches!(event, SyncEvent::EntityStateChange { .. })), [16]);
    assert_eq!(game.ticks_of(|event| matches!(event, SyncEvent::EntityUpdate { .. })), [17, 18, 19]);
}

#[test]
fn idle_enemies_out_of_range_sleep() {
    let mut game = lane(&"f".repeat(200)).start();
    assert_eq!(game.sim.server().awake_world_facts().enemies.len(), 0);
    assert!((65..75).contains(&game.put(281.0, 3.0).wait(1).sim.server().awake_world_facts().enemies.len()));
}

#[test]
fn players_hear_of_each_other_until_one_leaves() {
    let mut game = stage(&["@====>"]).for_two().start();
    game.friend_will(Move(E)).wait(6);
    assert_eq!(game.client().replica().others, [(woodlands_game::protocol::PlayerId(1), Point::from_studs(3.0, 1.0))]);
    assert_eq!(game.wait(30).view().picture().other_players().count(), 0);
}

#[test]
fn a_sign_is_sent_once_and_as_plain_text() {
    let mut game = lane("").listing(r#"signs: [Sign(at: (10, 1), text: "Turn\u{1b}[2J back")]"#).start();
    let sign = game.act(&[Move(E)]).wait(90).view().lines_to_read()[0].to_owned();
    assert!(sign.ends_with(" back") && !sign.contains('\u{1b}'));
    assert_eq!(game.ticks_of(|event| matches!(event, SyncEvent::Sign { .. })).len(), 1);
}

#[test]
fn commands_that_make_no_sense_change_nothing() {
    let mut game = lane("").start();
    game.heard.clear();
    for action in [Use(0), Use(usize::MAX), Choose(0), Choose(usize::MAX), Struggle, Interact, LookAt(1.0, 3.0)] {
        game.forge(Command::Act(action));
    }
    game.forge(Command::Sees(vec![NetworkId(u32::MAX)]));
    assert_eq!(game.wait(2).heard, []);
    game.act(&[LookAt(f64::NAN, f64::INFINITY), LookAt(-1e300, 1e300), Move(E)]).wait(5);
    assert!(game.x() > 1.0);
}
