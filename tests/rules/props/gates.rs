//! Gates: what they stop, when they may change, and who learns of it.

use woodlands_game::server::GateReport;
use woodlands_host::sim::audit::gates::check;

use super::*;

/// A wall across the lane at x = 81.
fn gated(fields: &str) -> Stage {
    let gate = format!(r#"Gate(name: "gate", from: (40, 0), to: (40, 19), {fields})"#);
    lane("").props(&gate)
}

const OPENS_LATER: &str = r#"(after: 1, then: [TurnOn("gate")])"#;
const CLOSES_LATER: &str = r#"(after: 1, then: [TurnOff("gate")])"#;

#[test]
fn a_closed_gate_stops_a_player_just_where_their_client_predicts() {
    let mut game = gated("").rules(r#"(after: 2, then: [TurnOn("gate")])"#).start();
    game.put(77.0, 3.0).act(&[Move(E)]).wait(30);
    assert_near(game.x(), 79.4);
    assert_eq!(game.client().predict(&[]).unwrap().body.at, game.me().at);
    assert_eq!(game.view().ground(40, 1), Some(Ground::Thorns));
    assert!(game.wait(50).x() > 83.0);
    assert_eq!((game.view().ground(40, 1), game.sounded()), (Some(Ground::Trail), vec!["gate_on"]));
}

#[test]
fn a_gate_of_trees_casts_a_shadow_until_it_opens_and_one_of_thorns_casts_none() {
    let is_seen = |ground| {
        let stage = gated(ground).listing("enemies: [Enemy(kind: FlowerTrap, hostile: false, at: (42, 1))]");
        let mut game = stage.rules(OPENS_LATER).start();
        game.put(75.0, 3.0);
        [15, 20].map(|ticks| game.wait(ticks).sees(FlowerTrap) && game.enemy(FlowerTrap).observed)
    };
    assert_eq!([is_seen("ground: 'T'"), is_seen("ground: '&'")], [[false, true], [true, true]]);
}

#[test]
fn a_closed_gate_keeps_a_flower_back() {
    let stage = gated("").listing("enemies: [Enemy(kind: FlowerTrap, at: (38, 1))]");
    let mut game = stage.rules(r#"(after: 5, then: [TurnOn("gate")])"#).start();
    assert!(game.put(93.0, 3.0).wait(140).enemy(FlowerTrap).at.to_studs().0 < 80.0);
    game.until(|game| game.me().drag.is_some());
}

#[test]
fn a_gate_waits_to_close_for_a_player_a_creature_and_a_path_monster() {
    let mut game = gated("on: true").rules(CLOSES_LATER).start();
    assert!(game.put(82.5, 3.0).wait(60).is_on("gate"));
    assert!(!game.put(82.7, 3.0).wait(1).is_on("gate"));

    let stage = gated("on: true").listing("enemies: [Enemy(kind: FlowerTrap, hostile: false, at: (40, 9))]");
    assert!(stage.rules(CLOSES_LATER).start().wait(60).is_on("gate"));

    let mut game = gated("on: true").with("sweeps: [Sweep(from: Ahead)]").rules(CLOSES_LATER).start();
    game.put(41.0, 35.0).wait(1).until(|game| game.find(PathMonster).is_none() || !game.is_on("gate"));
    assert!(game.sim.ticks() > 60 && game.is_on("gate") && !game.wait(1).is_on("gate"));
}

#[test]
fn a_gate_on_the_start_of_a_leg_closes_once_the_player_has_left_it() {
    let next = r#"ways: ["on"], legs: [Leg(name: "on", chunks: [Chunk(rows: ["@========>"],
        props: [Gate(name: "gate", from: (0, 0), to: (0, 0), on: true)])])]"#;
    let mut game = stage(&["@==========>"]).with(next).rules(r#"(then: [TurnOff("gate")])"#).start();
    assert!(!game.wait(2).is_on("gate"));
    game.put(23.0, 1.0).until(|game| game.leg() == "on");
    assert!(game.wait(5).is_on("gate") && !game.act(&[Move(E)]).wait(10).is_on("gate"));
}

#[test]
fn an_unseen_gate_changes_in_silence_once_no_light_or_glow_is_on_it() {
    let mut game = gated("ground: 'T', unseen: true, on: true").rules(CLOSES_LATER).start();
    assert!(game.put(71.0, 3.0).wait(60).is_on("gate"), "it is in the light");
    assert!(game.put(77.0, 3.0).act(&[Look(W)]).wait(5).is_on("gate"), "it is in the glow");
    assert!(!game.put(71.0, 3.0).wait(1).is_on("gate"));
    assert_eq!((game.wait(30).view().ground(40, 1), game.sounded()), (Some(Ground::Trail), vec![]));
    assert_eq!(game.act(&[Look(E)]).view().ground(40, 1), Some(Ground::Tree));
}

#[test]
fn a_friends_light_holds_an_unseen_gate() {
    let mut game = gated("unseen: true").rules(OPENS_LATER).with_a_friend().start();
    assert!(!game.put_player(1, 71.0, 3.0).wait(60).is_on("gate"));
    assert!(game.friend_will(Look(W)).wait(1).is_on("gate"));
}

#[test]
fn a_client_learns_nothing_of_a_gate_out_of_hearing_and_only_a_sound_of_one_out_of_sight() {
    let mut game = gated("").rules(OPENS_LATER).start();
    assert!(game.wait(60).is_on("gate") && game.heard.iter().all(|&(tick, _)| tick == 0));
    let mut game = gated("").rules(OPENS_LATER).start();
    game.put(51.0, 3.0).wait(60);
    assert_eq!((game.sounded(), game.believed(40, 1)), (vec!["gate_on"], Ground::Thorns));
}

#[test]
fn gates_that_overlap_each_keep_their_own_ground() {
    let gates =
        r#"Gate(name: "gate", from: (2, 0), to: (2, 2)), Gate(name: "other", from: (1, 2), to: (3, 2), ground: '~')"#;
    let mut game = lane("").props(gates).rules(OPENS_LATER).start();
    assert_eq!([game.wait(40).believed(2, 1), game.believed(2, 2)], [Ground::Trail, Ground::Water]);
}

#[test]
fn a_fair_sweep_waits_while_a_gate_bars_the_only_log() {
    let stage = stage(&["@=========================================================>", "TT.T", "TToT"]);
    let stage = stage.props(r#"Gate(name: "gate", from: (2, 1), to: (2, 1))"#);
    let mut game = stage.rules(r#"(then: [Howl(Ahead)]), (after: 2, then: [TurnOn("gate")])"#).start();
    assert!(game.wait(55).find(PathMonster).is_none());
    assert!(game.wait(20).find(PathMonster).is_some());
}

#[test]
fn the_audit_catches_a_gate_that_closes_on_a_player_or_changes_in_the_light() {
    let rule = |fields: &str, x: f64, gaze| {
        let mut game = gated(fields).start();
        let before = game.put(x, 3.0).act(&[Look(gaze)]).sim.server().gate_report().unwrap();
        let mut now: GateReport = before.clone();
        now.gates[0].is_open = false;
        check(game.sim.setup(), Some(&before), &now, &[game.me()]).err().map(|(_, rule)| rule)
    };
    assert_eq!(rule("on: true", 81.0, E), Some("a gate closed on a player"));
    assert_eq!(rule("on: true", 71.0, E), None);
    assert_eq!(rule("on: true, unseen: true", 71.0, E), Some("an unseen gate changed in the light"));
    assert_eq!(rule("on: true, unseen: true", 77.0, W), Some("an unseen gate changed in the light"));
    assert_eq!(rule("on: true, unseen: true", 71.0, W), None);
}
