//! The Lost Quirkymal, and its mimic.

use woodlands_core::common::SoundKind;

use super::*;

/// The game in the tick that a rescue begins.
pub(super) fn helping(stage: &Stage) -> Game {
    let mut game = stage.start();
    game.put_by(LostQuirkymal, -2.0).wait(1).act(&[Interact]);
    game
}

#[test]
fn it_cries_out_within_forty_studs() {
    assert_reach(40.0, |gap| lane("Q").start().put_by(LostQuirkymal, gap).wait(1).state(LostQuirkymal) == Downed);
}

#[test]
fn it_despawns_after_thirty_seconds_downed_and_the_player_knows_where_and_when() {
    let mut game = lane("Q").start();
    let (at, left) = game.put_by(LostQuirkymal, 30.0).wait(301).view().cries().next().unwrap();
    assert_eq!((at.to_studs(), left.0), ((81.0, 3.0), 600));
    assert_eq!(game.view().sounds().next().unwrap().kind(), SoundKind::Cry);
    assert_eq!(game.until(|game| game.find(LostQuirkymal).is_none()), 600);
}

#[test]
fn a_rescue_is_interact_within_four_studs_and_two_seconds_of_standing_by() {
    assert_reach(4.0, |gap| {
        lane("Q").start().put_by(LostQuirkymal, gap).wait(1).act(&[Interact]).wait(60).state(LostQuirkymal) == Following
    });
    assert_eq!(helping(&lane("Q")).until_state(LostQuirkymal, Following), 60);
    assert_eq!(lane("Q").start().put_by(LostQuirkymal, 1.0).wait(120).state(LostQuirkymal), Downed);
}

#[test]
fn walking_away_ends_a_rescue() {
    let mut game = helping(&lane("Q"));
    game.act(&[Move(W)]).wait(10).act(&[Move(E)]).wait(10).act(&[Stop]).wait(90);
    assert_eq!((game.state(LostQuirkymal), game.view().me().rescue), (Downed, None));
}

#[test]
fn it_keeps_up_with_a_sprint_and_always_shows() {
    let mut game = helping(&lane("Q"));
    game.wait(60).act(&[Move(E), Sprint(true)]).wait(80);
    assert!(game.gap(LostQuirkymal) < 4.0 && game.sees(LostQuirkymal) && !game.enemy(LostQuirkymal).observed);
}

#[test]
fn it_is_saved_and_scored_at_a_campfire_or_the_goal() {
    for (middle, saved_early) in [("Q==========^", 1), ("Q===========", 0)] {
        let mut game = helping(&lane(middle));
        assert_eq!(game.wait(60).act(&[Move(E)]).wait(60).view().me().saved, saved_early);
        let ending = game.wait(600).view().me().ending.unwrap();
        assert_eq!((ending.saved, ending.score), (1, 260 + 250 + 500 + 1000));
    }
}

#[test]
fn it_squeaks_when_something_moves_behind_you() {
    let squeaks = |look| {
        let mut game = helping(&lane("Q").listing("enemies: [Enemy(kind: FlowerTrap, at: (50, 1))]"));
        game.wait(60).put(89.0, 3.0).act(&[Look(look)]).wait(25);
        game.view().sounds().any(|sound| sound.kind() == SoundKind::Squeak)
    };
    assert!(squeaks(W) && !squeaks(E));
}

#[test]
fn a_mimic_unmasks_for_a_second_strikes_its_rescuer_for_thirty_five_and_flees() {
    let mut game = helping(&lane("M").for_two());
    game.put_player(1, 82.0, 3.0);
    assert_eq!([Revealing, Attacking].map(|state| game.until_state(LostQuirkymal, state)), [60, 30]);
    assert_eq!((game.me().health, game.player(1).health), (65, 100));
    assert_eq!(game.until_state(LostQuirkymal, Fleeing), 9);
    assert_near(game.wait(30).gap(LostQuirkymal), 2.0 + 18.0);
    assert_eq!((game.until(|game| game.find(LostQuirkymal).is_none()), game.view().me().saved), (30, 0));
}

#[test]
fn a_mimic_reaches_five_studs_so_backing_away_works() {
    assert_reach(5.0, |gap| helping(&lane("M")).wait(60).put_by(LostQuirkymal, gap).wait(30).me().health < 100);
    assert_eq!(helping(&lane("M")).wait(70).act(&[Look(E), Move(W)]).wait(60).me().health, 100);
}

#[test]
fn it_runs_at_seventeen_studs_a_second_to_within_three_of_its_friend() {
    let following = |gap| {
        let mut game = helping(&lane("Q"));
        game.wait(60).put_by(LostQuirkymal, gap).speed_of(15, |game| game.enemy(LostQuirkymal).at)
    };
    assert_near(following(20.0), 17.0);
    assert_reach(3.0, |gap| following(gap) < 0.01);
}

#[test]
fn it_squeaks_at_what_is_within_eighteen_studs_and_once_in_two_seconds() {
    let squeaks = |gap: f64| {
        // The Stalker paces to and fro, and comes no further east than x = 61.
        let pacer = "enemies: [Enemy(kind: Stalker, at: (30, 1), patrol: [(29, 1), (30, 1)])]";
        let mut game = helping(&lane("Q").listing(pacer));
        game.put(80.0, 3.0).wait(60).put(61.0 + gap, 3.0).wait(200);
        game.ticks_of(|event| matches!(event, SyncEvent::Squeak { .. }))
    };
    assert_reach(18.0, |gap| !squeaks(gap).is_empty());
    let ticks = squeaks(10.0);
    assert_eq!(ticks[1] - ticks[0], 60);
}
