//! The Tenant, the Weaver, the Wisp and the Fetch, in a party and over a slow connection.

use super::super::{fetch::clearing, tenant::logs, weaver::thread, wisp::lure};
use super::lag::extra_time;
use super::*;

#[test]
fn a_friend_frees_a_player_who_is_caught_in_a_thread_before_the_bite() {
    let mut game = thread("", 6, "").party(2).start();
    game.put_player(1, 78.0, 3.0).friend_will(Look(W)).get_caught(&[]).wait(9).friend_will(Interact).wait(1);
    assert_eq!(game.until(|game| game.me().drag.is_none()), 30);
    assert!(game.was_told(PartyEvent::Freed { who: ME, by: FRIEND }));
    assert_eq!((game.wait(90).me().health, game.state(Weaver)), (100, Mending));
}

#[test]
fn a_friends_light_shines_a_tenant_out_for_a_player_who_goes_dark() {
    let mut game = logs(1).party(2).start();
    game.act(&[Shutter(true)]).put(79.0, 3.0).put_player(1, 73.0, 5.0).until_state(Tenant, Fleeing);
    assert_eq!((game.act(&[Interact]).wait(60).me().health, game.me().stance.hiding), (100, true));
}

#[test]
fn a_fetch_mirrors_one_and_a_friend_walks_round_it() {
    let mut game = clearing(&[]).party(2).start();
    game.meet_the_fetch().put_player(1, 61.0, 7.0).friend_will(Move(E)).wait(90);
    assert_eq!((game.enemy(Fetch).at.to_studs(), game.player(1).health), ((81.0, 13.0), 100));
}

#[test]
fn a_wisp_drinks_from_every_open_lantern_near_it() {
    let mut game = lure(false).party(3).start();
    game.will(2, Shutter(true)).put_player(1, 81.0, 12.0).put_player(2, 85.0, 17.0).put_by(Wisp, 0.0).wait(22);
    assert_eq!([0, 1, 2].map(|player| game.view_of(player).oil()), [Some(30), Some(30), Some(50)]);
}

#[test]
fn each_warning_grows_by_the_round_trip_up_to_300_ms() {
    let is_hurt = |game: &Game| game.me().health < 100;
    let bite = extra_time(&logs(1), |game| game.put(81.0, 5.0).until(is_hurt));
    let descent = extra_time(&thread("", 0, ""), |game| game.put(81.0, 3.0).until(is_hurt));
    let flare = extra_time(&lure(false), |game| {
        game.put_by(Wisp, 0.0).until(|game| game.sim.host.last_tick().events_of(ME).iter().any(is_full_dread))
    });
    let raising = extra_time(&clearing(&[]), |game| game.put_by(Fetch, -20.0).until_state(Fetch, Mirroring));
    assert_eq!([bite, descent, flare, raising], [[5, 9, 9]; 4]);
}

fn is_full_dread(event: &SyncEvent) -> bool {
    matches!(event, SyncEvent::VitalsChanged(vitals) if vitals.dread == 100)
}
