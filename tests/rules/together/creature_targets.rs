//! Which player the Moths, Listener, Owl and Echo choose in a party, and how they behave with lag.

use super::lag::extra_time;
use super::*;

#[test]
fn each_of_their_warnings_grows_by_the_round_trip() {
    let moths = extra_time(&lane("m"), |game| game.put_by(Moths, 1.0).until_state(Moths, Clinging));
    let listener = extra_time(&lane("L"), |game| game.put_by(Listener, 1.0).until_state(Listener, Rushing));
    let echo = extra_time(&lane("E"), |game| game.put_by(Echo, 1.0).until_state(Echo, Fading));
    let owl = extra_time(&lane("O"), |game| {
        game.act(&[Move(E)]).wait(30).put_by(Owl, -15.0).until_state(Owl, Staring);
        game.until_state(Owl, Swooping)
    });
    assert_eq!([moths, listener, echo], [[5, 9, 9]; 3]);
    assert_eq!(owl, [4, 8, 8], "it takes a tick to see in any case");
}

#[test]
fn moths_smother_only_the_lantern_that_is_open() {
    let mut game = lane("m").party(2).start();
    game.act(&[Shutter(true)]).put(79.0, 3.0).put_player(1, 71.0, 3.0).until_state(Moths, Clinging);
    game.act(&[Shutter(false)]).wait(5);
    assert_eq!(
        [0, 1].map(|player| game.view_of(player).lantern().lens().reach),
        [20, 6].map(woodlands_core::grid::Studs::whole)
    );
}

#[test]
fn a_friends_noise_draws_a_listener_off() {
    let mut game = lane("L").party(2).start();
    game.put(65.0, 3.0).put_player(1, 81.0, 19.0).will(1, Jump).until_state(Listener, Harking);
    game.put_player(1, 60.0, 39.0).until_state(Listener, Sniffing);
    game.act(&[Move(E)]).wait(90);
    assert!(game.x() > 90.0 && game.me().health == 100);
}

#[test]
fn an_owl_strikes_only_the_one_who_moves_and_alarms_only_those_who_are_near() {
    let mut game = lane("O").party(3).start();
    game.put(75.0, 3.0).put_player(1, 68.0, 3.0).put_player(2, 45.0, 3.0).until_state(Owl, Staring);
    let is_alarmed = |view: View| view.creatures().any(|it| view.hud().alarm_of(&it).is_some());
    assert_eq!([0, 1, 2].map(|player| is_alarmed(game.view_of(player))), [true, true, false]);
    game.will(1, Move(S)).will(2, Move(S)).until_state(Owl, Returning);
    assert_eq!([0, 1, 2].map(|player| game.player(player).health), [100, 75, 100]);
}

#[test]
fn an_echo_follows_one_and_touches_a_friend_who_stands_on_their_track() {
    let mut game = lane("E").party(2).start();
    game.put_by(Echo, 0.0).put_player(1, 95.0, 3.0).act(&[Move(E)]).until_state(Echo, Fading);
    assert_eq!([0, 1].map(|player| game.player(player).health), [100, 70]);
}
