//! Downed, raised, lost and brought back, and how a party's game ends.

use super::*;

/// The friend has just fallen, and lies two studs east of the first player at x = 41.
fn beside_the_fallen(stage: Stage) -> Game {
    let mut game = stage.party(2).start();
    game.put(41.0, 3.0).knock_down(1, 43.0);
    game
}

#[test]
fn a_player_who_falls_lies_downed_for_thirty_seconds_and_is_then_lost() {
    let mut game = beside_the_fallen(lane_with_lethal_bush(""));
    let until = Some(game.sim.now() + Ticks(899));
    assert_eq!(
        (game.view_of(1).party().downed_until(), game.view().party().friend(FRIEND).unwrap().downed_until),
        (until, until)
    );
    assert_eq!(game.view().hud().notice(), Some(Notice::Party(PartyEvent::Fell(FRIEND))));
    assert_eq!(game.until(|game| game.status(1) == Status::Lost), 900);
    assert_eq!((game.sim.outcome(), game.view_of(1).me().ending), (None, None));
}

#[test]
fn wounds_fell_a_player_as_a_lethal_touch_does_and_the_flower_lets_go() {
    let mut game = lane("F").party(2).start();
    game.get_grabbed().until(|game| game.status(0) == Status::Downed);
    assert!(game.me().drag.is_none() && !game.view().is_dragged());
    assert_eq!(game.wait(1).state(FlowerTrap), Cooldown);
}

#[test]
fn a_player_who_is_downed_can_only_turn_and_their_lantern_guards_their_rescuer() {
    let mut game = beside_the_fallen(lane_with_lethal_bush("Fo").item("berries"));
    game.put_player(1, 85.0, 3.0).friend_will(Look(W)).wait(1);
    for action in [Move(S), Jump, Interact, Use(0)] {
        game.friend_will(action).wait(5);
    }
    assert_eq!((game.player(1).at.to_studs(), game.player(1).stance.airborne), ((85.0, 3.0), false));
    game.put(87.0, 3.0).raise();
    assert_eq!((game.state(FlowerTrap), game.me().health), (Idle, 100));
}

#[test]
fn nothing_hunts_a_player_who_is_downed() {
    let mut game = beside_the_fallen(lane_with_lethal_bush("FSRK").watched());
    game.put_player(1, 83.0, 7.0).wait(300).put_player(1, 85.0, 3.0).wait(150);
    let woken = [FlowerTrap, TreeBranchSnatcher, RootSnare, Stalker].map(|kind| game.state(kind));
    assert_eq!((woken, game.find(Watcher), game.player(1).mind), ([Idle; 4], None, 0));
}

#[test]
fn interact_within_four_studs_and_two_seconds_of_standing_by_raise_them_with_thirty_health() {
    assert_reach(4.0, |gap| {
        beside_the_fallen(lane_with_lethal_bush("")).put(43.0 - gap, 3.0).act(&[Interact]).wait(60).status(1)
            == Status::Standing
    });
    let mut game = beside_the_fallen(lane_with_lethal_bush(""));
    assert_eq!(game.wait(1).view().interaction(), Some(woodlands_game::client::Interaction::Raise(FRIEND)));
    game.act(&[Move(E), Interact]).wait(30);
    let half = woodlands_core::grid::Ratio::of(1, 2);
    assert_eq!(
        (game.view().party().helping(), game.view_of(1).party().helped_by()),
        (Some((FRIEND, half)), Some((ME, half)))
    );
    assert_eq!(game.until(|game| game.status(1) == Status::Standing), 30);
    assert_eq!((game.player(1).health, game.view().party().helping()), (30, None));
    assert!(game.was_told(PartyEvent::Raised { who: FRIEND, by: ME }));
}

#[test]
fn walking_away_ends_a_raising() {
    let mut game = beside_the_fallen(lane_with_lethal_bush(""));
    game.act(&[Interact]).wait(20).act(&[Move(W)]).wait(10).act(&[Move(E)]).wait(10).act(&[Stop]).wait(60);
    assert_eq!((game.status(1), game.view().party().helping()), (Status::Downed, None));
}

#[test]
fn a_second_fall_between_two_fires_loses_a_player_at_once() {
    let mut game = beside_the_fallen(lane_with_lethal_bush("^"));
    assert_eq!(game.raise().knock_down(1, 43.0).status(1), Status::Lost);
    let mut game = beside_the_fallen(lane_with_lethal_bush("^"));
    game.raise().put_player(1, 81.0, 3.0).wait(1);
    assert_eq!(game.knock_down(1, 43.0).status(1), Status::Downed);
    game.raise().put_player(1, 81.0, 3.0).wait(1);
    assert_eq!(game.knock_down(1, 43.0).status(1), Status::Lost, "the same fire does not count twice");
}

#[test]
fn a_player_who_is_lost_comes_back_at_a_new_campfire_with_thirty_health_empty_pockets_and_a_boon_of_their_own() {
    let stage = lane_with_lethal_bush(&format!("^{}^", "=".repeat(20))).with("boons: true");
    let mut game = stage.listing(r#"items: [Item(kind: "knife", at: (10, 2))]"#).party(2).start();
    game.put(81.0, 3.0).knock_down(1, 43.0).until(|game| game.status(1) == Status::Lost);
    assert!(game.view_of(1).me().pockets[0].is_some());
    assert_eq!(game.put(60.0, 3.0).wait(5).put(81.0, 3.0).wait(5).status(1), Status::Lost);
    game.put(116.0, 3.0).wait(1);
    let friend = game.player(1);
    let view = game.view_of(1);
    assert_eq!((friend.status, friend.health, friend.at), (Some(Status::Standing), 30, game.me().at));
    assert_eq!((view.me().pockets, view.me().offer.len(), view.party().spectated_player()), ([None; 3], 3, None));
    assert!(game.was_told(PartyEvent::Returned(FRIEND)));
    game.friend_will(Choose(1)).wait(1);
    assert_eq!(
        [0, 1].map(|it| (game.view_of(it).me().boons.len(), game.view_of(it).me().offer.len())),
        [(0, 3), (1, 0)]
    );
}

#[test]
fn a_player_who_is_lost_watches_through_each_friends_eyes_in_turn_and_can_point() {
    let mut game = lane_with_lethal_bush(&format!("{}f", "=".repeat(40))).party(3).start();
    game.put_player(1, 41.0, 3.0)
        .put_player(2, 151.0, 3.0)
        .knock_down(0, 5.0)
        .until(|game| game.status(0) == Status::Lost);
    assert_eq!((game.view().party().spectated_player(), game.view().position()), (Some(FRIEND), (41.0, 3.0)));
    assert!(!game.has_heard_of(FlowerTrap));
    game.act(&[Interact, Point]);
    assert_eq!((game.view().party().spectated_player(), game.view().position()), (Some(THIRD), (151.0, 3.0)));
    assert!(game.sees(FlowerTrap));
    assert_eq!(
        game.view_of(2).party().marks().map(|it| (it.by, it.kind)).collect::<Vec<_>>(),
        [(ME, Some(FlowerTrap))]
    );
    assert!(!game.will(2, Look(W)).wait(1).sees(FlowerTrap));
    assert_eq!(game.act(&[Interact]).view().party().spectated_player(), Some(FRIEND));
}

#[test]
fn the_game_is_lost_for_all_in_the_tick_that_nobody_stands() {
    let mut game = beside_the_fallen(lane_with_lethal_bush(""));
    game.knock_down(0, 41.0);
    assert_eq!((game.sim.outcome(), game.status(0), game.status(1)), (Some(Outcome::Died), Status::Lost, Status::Lost));
    assert_eq!([0, 1].map(|it| game.view_of(it).me().ending.unwrap().killer), [Some(GigglingBush); 2]);
}

#[test]
fn an_escaped_player_spectates_and_the_ending_has_each_players_summary() {
    let mut game = beside_the_fallen(lane_with_lethal_bush(""));
    game.raise().put(237.0, 3.0).wait(2);
    assert_eq!(
        (game.status(0), game.view().party().spectated_player(), game.view().me().ending),
        (Status::Escaped, Some(FRIEND), None)
    );
    assert!(game.view().party().player_summaries().is_empty());
    game.knock_down(1, 43.0);
    assert_eq!(game.sim.outcome(), Some(Outcome::Escaped));
    let [mine, theirs] = game.view().party().player_summaries() else { panic!("each has a summary") };
    assert_eq!((&*mine.name, mine.status, &*mine.raised, mine.falls), ("Player 1", Status::Escaped, &[FRIEND][..], 0));
    assert_eq!((theirs.status, theirs.falls, theirs.killer), (Status::Lost, 2, Some(GigglingBush)));
    assert_eq!((mine.score, theirs.score), (236 + 500 + 1000, 42));
    assert_eq!(game.view_of(1).party().player_summaries(), game.view().party().player_summaries());
}

#[test]
fn a_companion_stays_by_a_player_who_is_downed_and_takes_to_a_friend_once_they_are_lost() {
    let mut game = lane_with_lethal_bush("Q").party(2).start();
    game.put_player(1, 79.0, 3.0).wait(1).friend_will(Interact).until_state(LostQuirkymal, Following);
    game.put(41.0, 3.0).knock_down(1, 23.0).wait(60);
    assert_eq!(game.enemy(LostQuirkymal).target, Some(FRIEND));
    game.until(|game| game.status(1) == Status::Lost);
    assert_eq!(game.wait(1).enemy(LostQuirkymal).target, Some(ME));
}
