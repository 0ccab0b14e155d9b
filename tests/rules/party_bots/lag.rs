//! Bots over a slow connection.

use std::time::Duration;

use woodlands_game::client::PredictedView;
use woodlands_host::sim::Lag;

use super::*;

fn lane(lag: Lag) -> Simulation {
    let level = Level::from_ron(r#"Level(chunks: [Chunk(rows: ["@==================>"])])"#).unwrap();
    Simulation::new(&level, 0).lagged(lag)
}

fn steady(millis: u64) -> Lag {
    Lag::Steady(Duration::from_millis(millis))
}

#[test]
fn a_step_is_confirmed_one_round_trip_late() {
    let ticks_lost = |millis| {
        let mut game = lane(steady(millis));
        game.step(&[Move(E)]);
        while game.view().me().intent.walk.is_none() {
            game.step(&[]);
        }
        game.ticks() - 1
    };
    assert_eq!([0, 30, 100, 150, 300].map(ticks_lost), [0, 1, 3, 5, 9]);
}

#[test]
fn an_uneven_line_keeps_the_order_and_delivers_the_ending() {
    let mut game = lane(Lag::Uneven { most: Duration::from_millis(300), seed: 1 });
    let mut audit = Audit::default();
    let mut heard = vec![0];
    while game.outcome().is_none() {
        game.step(&[Move(E)]);
        audit.check(&game).unwrap();
        heard.push(game.view().tick());
    }
    let gaps: Vec<_> = heard.windows(2).map(|pair| i64::from(pair[1]) - i64::from(pair[0])).collect();
    assert!(gaps.iter().all(|&gap| gap >= 0) && gaps[10..].contains(&0) && gaps[10..].contains(&3), "{gaps:?}");
    assert_eq!(game.view().me().ending.map(|ending| ending.outcome), Some(Outcome::Escaped));
}

#[test]
fn a_bot_on_a_slow_line_sees_its_own_steps_as_soon_as_one_on_a_quick_line() {
    let mut slow = lane(steady(300));
    let mut quick = lane(steady(0));
    let mut predicted_view = PredictedView::default();
    for actions in [&[Move(E)][..], &[], &[Jump], &[Look(N)], &[], &[Sprint(true)], &[], &[Stop]].repeat(3) {
        slow.step(actions);
        quick.step(actions);
        let known = |view: View| (view.at(), view.gaze(), view.me().intent, view.me().stance.airborne);
        assert_eq!(known(predicted_view.view(&slow.clients()[0])), known(quick.view()));
    }
    assert!(slow.view().at() != quick.view().at());
}
