//! A player added to a running server, and what a snapshot keeps that the level did not place.

use woodlands_core::grid::Tile;
use woodlands_game::server::{Server, WorldSnapshot};
use woodlands_session::session::{FORMAT, Payload};

use super::*;

fn stored(snapshot: &WorldSnapshot) -> WorldSnapshot {
    WorldSnapshot::from_cbor(&snapshot.to_cbor().unwrap(), FORMAT).unwrap()
}

fn events(server: &mut Server, commands: &[(PlayerId, Command)]) -> Vec<(PlayerId, Vec<SyncEvent>)> {
    server.step(commands).into_iter().map(|news| (news.player, news.events)).collect()
}

#[test]
fn a_late_joiner_is_sent_idle_players_taken_items_and_nearby_creatures() {
    let mut server =
        Server::new(&stage(&["@=========>", ".....f"]).listing(r#"items: [Item(kind: "knife", at: (0, 1))]"#).setup());
    (0..10).for_each(|_| drop(server.step(&[])));
    let at = server.scenario().legs[0].start;
    let flower = server.world_facts().enemies[0].id;
    let new = server.add_player();
    let [(_, old_hears), (id, new_hears)] = &events(&mut server, &[])[..] else { panic!("two should have news") };
    assert_eq!((*id, &old_hears[..]), (new, &[SyncEvent::PlayerMoved { id: new, at }][..]));
    assert!(new_hears.contains(&SyncEvent::PlayerMoved { id: ME, at }));
    assert!(new_hears.contains(&SyncEvent::ItemLies { tile: Tile::new(0, 1), item: None }));
    assert!(new_hears.iter().any(|event| matches!(event, SyncEvent::EntitySpawned { id, .. } if *id == flower)));
    assert!(events(&mut server, &[]).iter().all(|(_, events)| events.is_empty()));
}

#[test]
fn a_game_that_players_join_goes_on_exactly_from_a_snapshot_at_any_tick() {
    for seed in 1..8 {
        let setup = Setup::new(&random_games::level(seed), seed);
        let scripts = [0, 1, 2].map(|it| random_games::script(seed, it, 400));
        let mut server = Server::new(&setup);
        for tick in 0..400 {
            if [seed * 9, 200 + seed].contains(&tick) {
                server.add_player();
            }
            let now = server.ticks();
            let mut copy = Server::restore(&setup, stored(&server.snapshot())).unwrap();
            let acts = |(id, script): (PlayerId, &woodlands_host::sim::Script)| {
                script.actions_at(now).map(|action| (id, Command::Act(action))).collect::<Vec<_>>()
            };
            let commands: Vec<_> = server.players().into_iter().zip(&scripts).flat_map(acts).collect();
            assert_eq!(events(&mut copy, &commands), events(&mut server, &commands), "seed {seed}, tick {tick}");
            assert_eq!(copy.snapshot(), server.snapshot(), "seed {seed}, tick {tick}");
        }
        assert_eq!(server.players().len(), 3);
    }
}

#[test]
fn a_session_stores_the_own_state_of_a_creature_that_format_1_never_knew() {
    let mut snapshot = lane("F").start().get_grabbed().sim.host.server().snapshot();
    snapshot.resources.leg_first_id =
        Some(woodlands_game::server::resources::LegFirstId(woodlands_game::protocol::NetworkId(1)));
    let pinned_until = |tick| Some(woodlands_game::server::components::PinnedUntil(woodlands_core::grid::Ticks(tick)));
    snapshot.players[0].creature_state.pinned_until = pinned_until(2);
    snapshot.enemies[0].creature_state.pinned_until = pinned_until(3);
    assert_eq!(stored(&snapshot), snapshot);
}
