//! Freeing a friend who is held, and handing them an item.

use super::*;

#[test]
fn a_friend_ends_a_snare_in_one_second() {
    let mut game = lane("R").party(2).start();
    game.put_player(1, 81.0, 3.0).wait(1).put(78.0, 3.0).wait(1);
    assert_eq!(game.view().interaction(), Some(woodlands_game::client::Interaction::Free(FRIEND)));
    assert_eq!(game.act(&[Interact]).until(|game| !game.player(1).snared), 30);
    assert!(game.was_told(PartyEvent::Freed { who: FRIEND, by: ME }) && !game.view_of(1).is_held());
    assert_eq!(game.state(RootSnare), Spent);
}

#[test]
fn a_friend_ends_a_drag_in_one_second_and_the_flower_rests() {
    let mut game = lane("F").party(2).start();
    game.get_grabbed().put_player(1, 95.0, 5.0).friend_will(Look(S)).friend_will(Interact).wait(1);
    assert_eq!(game.until(|game| game.me().drag.is_none()), 30);
    assert_eq!((game.state(FlowerTrap), game.view().is_dragged()), (Cooldown, false));
}

#[test]
fn a_friend_shakes_off_a_stalkers_control_at_once() {
    let mut game = lane("K").party(2).start();
    game.put_by(Stalker, -18.0).until(|game| game.me().controlled);
    game.put_player(1, 63.0, 5.0).friend_will(Look(S)).friend_will(Interact).wait(1);
    assert_eq!((game.me().controlled, game.me().mind, game.view().is_held()), (false, 0, false));
    assert_eq!(game.wait(30).me().mind, 0);
}

#[test]
fn a_player_who_is_held_frees_nobody_and_players_who_are_no_party_do_not_either() {
    for (stage, x) in [(lane("RR").party(2), 85.0), (lane("R").for_two(), 85.0)] {
        let mut game = stage.start();
        game.put(x, 3.0).wait(1).put_player(1, 81.0, 3.0).wait(1);
        assert!(game.act(&[Interact]).wait(60).player(1).snared);
    }
}

#[test]
fn an_item_is_handed_to_a_friend_within_four_studs() {
    let given = |gap: f64, slot| {
        let mut game = lane("").item("knife").party(2).start();
        game.put_player(1, 1.0 + gap, 3.0).act(&[Give(slot)]);
        game
    };
    assert_reach(4.0, |gap| given(gap, 0).view_of(1).me().pockets[0].is_some());
    assert_eq!(
        [given(4.0, 0), given(5.0, 0), given(4.0, 1), given(4.0, usize::MAX)].map(|it| it.carried()),
        [0, 1, 1, 1]
    );
    assert!(matches!(
        given(4.0, 0).view_of(1).hud().notice(),
        Some(Notice::Party(PartyEvent::Gave { by: ME, to: FRIEND, .. }))
    ));
}

#[test]
fn an_item_stays_with_its_owner_if_the_friend_has_no_room() {
    let mut game = lane("!!!").item("knife").party(2).start();
    game.put_player(1, 83.0, 3.0).wait(1).put(85.0, 3.0).act(&[Give(0)]);
    assert_eq!((game.carried(), game.view_of(1).me().pockets.iter().flatten().count()), (1, 3));
}
