//! The Stalker, and its mind control.

use woodlands_game::protocol::Entity;

use super::*;

fn staring(stage: &Stage, gap: f64) -> Game {
    let mut game = stage.start();
    game.put_by(Stalker, -gap);
    game
}

/// Looks at the Stalker until the mind control level is `level`, and then moves out of its reach at once.
fn escaping_at(level: u32) -> Game {
    let mut game = staring(&lane("K"), 18.0);
    game.wait(level).put_by(Stalker, -40.0);
    game
}

#[test]
fn a_stalker_channels_while_observed_from_within_eighteen_studs() {
    assert_reach(18.0, |gap| staring(&lane("K"), gap).wait(1).state(Stalker) == Channelling);
    assert_eq!(staring(&lane("K"), -5.0).wait(60).me().mind, 0);
}

#[test]
fn the_level_rises_by_one_a_tick_to_135_and_controls_from_110() {
    let mut game = staring(&lane("K"), 18.0);
    for tick in 1..=200 {
        let me = game.wait(1).me();
        let level = tick.min(135);
        assert_eq!((me.mind, me.controlled), (level, tick >= 110));
        assert!((game.view().mind() - f64::from(level) / 135.0).abs() < 1e-9);
        assert_eq!(game.view().is_controlled(), tick >= 110);
    }
    let levels = game.ticks_of(|event| matches!(event, SyncEvent::MindControlLevel { .. }));
    assert_eq!(levels, (1..=200).collect::<Vec<_>>());
    assert_eq!(game.ticks_of(|event| *event == SyncEvent::MindControlled), (110..=200).collect::<Vec<_>>());
}

#[test]
fn below_110_it_lingers_for_3_and_25_ticks() {
    let mut game = escaping_at(40);
    assert_eq!(game.until(|game| game.me().mind == 0), 28);
    assert_eq!((game.view().mind_level().0, game.wait(1).state(Stalker)), (0, Idle));
}

#[test]
fn from_82_on_looking_away_is_too_late() {
    assert_eq!([81, 82].map(|level| escaping_at(level).wait(40).me().controlled), [false, true]);
}

#[test]
fn looking_away_for_a_second_clears_the_mind() {
    assert_eq!(staring(&lane("K"), 10.0).wait(70).act(&[Look(W)]).wait(30).me().mind, 0);
}

#[test]
fn control_lasts_3_and_105_ticks_and_the_stalker_cools_down_for_fifteen_seconds() {
    let mut game = staring(&lane("K"), 18.0);
    assert_eq!(game.wait(111).state(Stalker), Cooldown);
    assert_eq!(game.until(|game| !game.me().controlled) + 1, 108);
    assert_eq!(game.put_by(Stalker, -10.0).until_state(Stalker, Idle) + 107, 450);
    assert_eq!(game.me().mind, 0);
}

#[test]
fn a_controlled_player_walks_to_it_at_five_studs_a_second_whatever_they_press() {
    let mut game = staring(&lane("K"), 18.0);
    assert_near(game.wait(110).act(&[Move(W), Sprint(true), Jump, Look(W)]).wait(29).x(), 68.0);
    assert_eq!(game.view().gaze().direction(), E);
    game.until(|game| !game.me().controlled);
    assert_near(game.speed(), 16.0);
}

#[test]
fn its_touch_costs_thirty_once_per_cooldown() {
    assert_reach(2.0, |gap| staring(&lane("K"), -gap).wait(1).me().health == 70);
    assert_eq!(staring(&lane("K"), -1.0).wait(1).until(|game| game.me().health == 40), 450);
    assert_eq!(staring(&lane("K"), 10.0).wait(300).me().health, 70);
}

#[test]
fn only_its_target_is_told_of_a_mindcontroller() {
    let is_told = |event: &SyncEvent| {
        use SyncEvent::*;
        matches!(event, EntitySpawned { entity: Entity::Debuff { .. }, .. } | MindControlLevel { .. } | MindControlled)
            || matches!(event, EntityDespawned { .. })
    };
    for target in 0..2 {
        let mut game = lane("K").for_two().start();
        game.put_player(target, 71.0, 3.0).put_player(1 - target, 91.0, 3.0).wait(120);
        assert!(game.sim.clients()[target].view().is_controlled() && game.player(1 - target).mind == 0);
        assert_eq!(game.wait(120).ticks_of(is_told).is_empty(), target == 1);
    }
}

#[test]
fn each_of_two_gazers_gets_a_mindcontroller_of_their_own() {
    let mut game = staring(&lane("K").for_two(), 10.0);
    game.wait(20).put_player(1, 71.0, 3.0).wait(10);
    assert_eq!((game.me().mind, game.player(1).mind), (30, 10));
}

#[test]
fn two_stalkers_take_a_mind_no_faster_than_one() {
    assert_eq!(staring(&lane("KK"), 10.0).wait(50).me().mind, 50);
}

#[test]
fn a_safe_zone_ends_control() {
    assert_eq!(staring(&lane("K==========^"), 10.0).wait(120).put(103.0, 3.0).wait(1).me().mind, 0);
}

#[test]
fn a_stalker_patrols_at_three_studs_a_second_until_it_is_looked_at() {
    let stage = lane("").listing("enemies: [Enemy(kind: Stalker, at: (40, 1), patrol: [(50, 1), (40, 1)])]");
    let speed = |gap| staring(&stage, gap).speed_of(30, |game| game.enemy(Stalker).at);
    assert_near(speed(30.0), 3.0);
    assert_near(speed(10.0), 0.0);
}
