//! The score of a level with oil or legs.

use woodlands_game::protocol::ScorePart;
use woodlands_host::host::VerifyResult;
use woodlands_host::sim::Script;

use super::sessions::Saved;
use super::*;

/// Three legs of 60 studs. An `S` is a snatcher that hurts whoever walks under it.
fn road(middles: [&str; 3]) -> Stage {
    let [first, second, third] = middles.map(|middle| format!("@{0}{middle}{0}>", "=".repeat(14)));
    let leg = |name, row, ways| format!("Leg(name: {name:?}, ways: [{ways}], chunks: [Chunk(rows: [{row:?}])])");
    stage(&[&first]).with(&format!(
        "oil: 100, ways: [\"b\"], legs: [{}, {}]",
        leg("b", second, "\"c\""),
        leg("c", third, "")
    ))
}

fn walked(stage: &Stage) -> Game {
    let mut game = stage.start();
    game.act(&[Move(E)]).until(|game| game.sim.outcome().is_some());
    game
}

impl Game {
    fn points(&self, merit: ScorePart) -> u64 {
        self.view().hud().scorecard().parts.iter().find(|&&(it, _)| it == merit).unwrap().1
    }

    fn score(&self) -> u64 {
        self.view().me().ending.unwrap().score
    }
}

#[test]
fn legs_unhurt_in_a_row_are_worth_more_and_more_and_a_mauled_night_far_less() {
    let [flawless, broken, mauled] = [["="; 3], ["=", "S", "="], ["S"; 3]].map(|it| walked(&road(it)));
    assert_eq!([&flawless, &broken, &mauled].map(|it| it.points(ScorePart::Unhurt)), [400 + 600 + 800, 400 + 400, 0]);
    assert_eq!(broken.view().hud().scorecard().unhurt, [true, false, true]);
    assert_eq!(mauled.view().hud().scorecard().wounds, [(TreeBranchSnatcher, 75)]);
    assert_eq!(flawless.score(), 600 + 1800 + 500 + 10 * u64::from(flawless.view().oil().unwrap()) + 1000);
    assert!(2 * flawless.score() > 3 * mauled.score());
}

#[test]
fn a_death_scores_the_road_so_far_and_no_oil() {
    let mut game = road(["=", "F", "="]).start();
    game.act(&[Move(E)]).until_leg("b");
    game.act(&[Stop]).get_grabbed().until(|game| game.sim.outcome().is_some());
    assert_eq!(
        (game.killer(), game.points(ScorePart::Oil), game.points(ScorePart::Unhurt)),
        (Some(FlowerTrap), 0, 400)
    );
    assert!((201..400).contains(&game.points(ScorePart::Road)));
}

#[test]
fn each_depth_adds_a_tenth() {
    let game = walked(&road(["="; 3]).with("depth: 3"));
    assert_eq!(game.points(ScorePart::Depth), (game.score() - game.points(ScorePart::Depth)) * 3 / 10);
}

#[test]
fn only_a_pickup_off_the_path_counts_as_a_detour_and_once_per_chunk() {
    let items = |rows: [u8; 2]| {
        format!("items: [Item(kind: \"oil\", at: (9, {})), Item(kind: \"knife\", at: (20, {}))]", rows[0], rows[1])
    };
    for (row, points) in [(1, 0), (9, 100)] {
        let mut game = lane("").with("oil: 50").listing(&items([row; 2])).start();
        for x in [19.0, 41.0] {
            game.put(x, f64::from(2 * row + 1)).wait(3);
        }
        game.put(230.0, 3.0).act(&[Move(E)]).until(|game| game.sim.outcome().is_some());
        assert_eq!((game.carried(), game.points(ScorePart::Detours)), (1, points));
    }
}

#[test]
fn a_level_without_oil_or_legs_keeps_the_old_score() {
    let game = walked(&stage(&["@====>"]));
    assert_eq!((game.score(), game.ticks_of(|it| matches!(it, SyncEvent::Scored(_))).len()), (10 + 500 + 1000, 0));
}

#[test]
fn each_party_member_has_their_own_score_in_the_summaries() {
    let mut game = Stage { together: true, ..road(["="; 3]).for_two() }.start();
    game.friend_will(Move(E)).act(&[Move(E)]).until(|game| game.sim.outcome().is_some());
    let scores: Vec<_> = game.view().party().player_summaries().iter().map(|deeds| deeds.score).collect();
    assert_eq!((scores, game.points(ScorePart::Unhurt)), (vec![game.score(); 2], 1800));
}

#[test]
fn wounds_are_remembered_through_keyframes() {
    let saved = Saved::new(road(["S", "=", "S"]).setup(), &[Script::new(vec![(0, Move(E))])], 3000);
    let session = saved.open();
    assert_eq!(Host::verify(&session).unwrap(), VerifyResult::Same);
    saved.is_shown_by(&session, (0..session.ticks()).rev().step_by(23));
}
