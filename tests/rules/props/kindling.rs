//! Damp braziers, `Teleport` and `Respite`.

use super::*;

fn by_a_damp_brazier() -> Game {
    let stage = lane("").props(r#"Brazier(name: "fire", at: (1, 1), takes: 2)"#);
    stage.rules(r#"(when: [Used("fire")], then: [TurnOn("a")])"#).start()
}

fn glow(game: &Game) -> f64 {
    game.view().picture().lamps().map(|(lamp, _)| lamp.lens.halo.to_f64()).sum()
}

#[test]
fn a_damp_brazier_catches_after_its_time_in_all_and_glows_more_until_then() {
    let mut game = by_a_damp_brazier();
    game.wait(29).act(&[Look(W)]).wait(200);
    assert_eq!((game.is_on("fire"), glow(&game)), (false, 4.0));
    game.act(&[Look(E), Shutter(true)]).wait(200);
    assert_eq!(game.act(&[Shutter(false)]).until(|game| game.is_on("fire")), 29);
    assert!(game.wait(1).is_on("a") && glow(&game) > 9.0);
}

#[test]
fn interact_only_turns_the_player_to_a_damp_brazier() {
    let mut game = by_a_damp_brazier();
    game.act(&[Look(W)]).wait(5).act(&[Interact]).wait(5);
    assert_eq!((game.is_on("fire"), game.view().gaze().direction()), (false, E));
    assert!(game.wait(60).is_on("fire"));
}

#[test]
fn a_teleport_frees_and_moves_the_player_whose_rule_it_is() {
    let stage = lane("R").props(r#"Area(name: "home", from: (4, 0), to: (6, 2))"#).with_a_friend();
    let mut game = stage.rules(r#"(when: [Snared], after: 1, then: [Teleport("home")])"#).start();
    game.put(81.0, 3.0).until(|game| game.me().snared);
    game.until(|game| !game.me().snared);
    assert_eq!((game.view().position(), game.player(1).at.to_studs()), ((11.0, 3.0), (1.0, 3.0)));
}

#[test]
fn in_a_respite_light_is_free_and_full_and_no_dread_depth_or_countdown_acts() {
    let stage = lane("Q").watched().with("oil: 0, depth: 10");
    let mut game = stage.rules("(perks: [Respite])").start();
    game.wait(2).put(71.0, 21.0).wait(40 * 30);
    assert_eq!((game.me().health, game.view().dread(), game.state(LostQuirkymal)), (100, 0.0, Downed));
    assert_near(game.view().lantern().lens().reach.to_f64(), 20.0);
    assert!(!game.act(&[Shutter(true)]).act(&[Shutter(false)]).view().is_shuttered());
}

#[test]
fn in_a_respite_a_friend_who_is_down_is_never_lost() {
    let stage = lane("").listing("enemies: [Enemy(kind: GigglingBush, at: (10, 1), lethal: true)]").with_a_friend();
    let mut game = stage.rules("(perks: [Respite])").start();
    game.put(21.0, 3.0).until(|game| game.me().health == 0);
    assert_eq!(game.wait(40 * 30).me().status, Some(Status::Downed));
    assert_eq!(game.view().party().downed_until(), None);
}
