//! Shared light, and what is told of a friend who is far off.

use woodlands_core::grid::Tile;
use woodlands_game::client::TileLight;

use super::*;

/// The friend watches a creature at x = 81 from ten studs, and the first player has their back to it.
fn lit_by_a_friend(middle: &str, gap: f64) -> Game {
    let mut game = lane(middle).party(2).start();
    game.put_player(1, 71.0, 3.0).put(71.0 - gap, 3.0).act(&[Look(W)]);
    game
}

#[test]
fn a_player_sees_what_a_friend_lights_from_within_forty_studs() {
    assert_reach(40.0, |gap| lit_by_a_friend("f", gap).sees(FlowerTrap));
    assert_reach(40.0, |gap| lit_by_a_friend("f", gap).view().tile_light(Tile::new(40, 1)) == TileLight::Lit);
    let mut game = lit_by_a_friend("f", 10.0);
    assert!(!game.friend_will(Look(W)).wait(1).sees(FlowerTrap));
    assert_eq!(game.view().tile_light(Tile::new(40, 1)), TileLight::Remembered);
}

#[test]
fn players_who_are_no_party_share_nothing() {
    let mut game = lane("f").for_two().start();
    game.put_player(1, 71.0, 3.0).put(69.0, 3.0).act(&[Look(W), Point]);
    assert!(
        !game.sees(FlowerTrap)
            && game.view().party().friends().next().is_none()
            && game.view().party().marks().next().is_none()
    );
    assert_eq!(game.me().status, None);
}

#[test]
fn a_friends_gaze_freezes_a_flower() {
    let mut game = lit_by_a_friend("F", -14.0);
    assert_eq!(game.act(&[Look(E)]).wait(90).state(FlowerTrap), Idle);
    assert!(game.friend_will(Look(N)).until(|game| game.me().drag.is_some()) < 40);
}

#[test]
fn a_stalker_takes_only_the_one_who_looks_though_both_see_it() {
    let mut game = lit_by_a_friend("K", 2.0);
    assert!(game.wait(120).sees(Stalker));
    assert_eq!((game.me().mind, game.player(1).controlled), (0, true));
    assert!(game.ticks_of(|event| matches!(event, SyncEvent::MindControlLevel { .. })).is_empty());
}

#[test]
fn of_a_friend_beyond_forty_studs_only_the_way_and_the_health_are_sent() {
    let far = |x: f64, actions: &[Action]| {
        let mut game = lane("o").party(2).start();
        game.put_player(1, x, 3.0);
        for &action in actions {
            game.friend_will(action).wait(10);
        }
        game.wait(40 - 10 * actions.len() as u32);
        game
    };
    let still = far(70.0, &[]);
    let busy = far(79.0, &[Interact, Look(N), Move(E), Jump]);
    assert_eq!(still.heard, busy.heard);
    let friend = busy.view().party().friend(FRIEND).unwrap();
    assert_eq!((friend.far, friend.health, friend.lens), (Some(E), 100, None));
}

#[test]
fn the_trace_has_each_seats_status_only_in_a_game_that_is_together() {
    let traced = |game: &Game| {
        let mut line = Vec::new();
        woodlands_host::sim::write_trace(&mut line, &game.sim.setup().level, &game.sim.server().world_facts()).unwrap();
        let line: serde_json::Value = serde_json::from_slice(&line).unwrap();
        line["players"].as_array().unwrap().iter().map(|it| it.get("status").cloned()).collect::<Vec<_>>()
    };
    assert_eq!(
        traced(lane_with_lethal_bush("").party(2).start().knock_down(1, 5.0)),
        [Some("Standing".into()), Some("Downed".into())]
    );
    assert_eq!(traced(&lane("").for_two().start()), [None, None]);
}
