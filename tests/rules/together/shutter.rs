//! The lantern's shutter in a party, and over a slow connection.

use woodlands_core::grid::Dice;
use woodlands_game::client::Animator;

use super::lag::{lagging, play_with_uneven_lag};
use super::*;

#[test]
fn friends_see_by_a_guttering_light_as_far_as_it_reaches_and_not_at_all_once_it_is_shut() {
    let mut game = lane("").fuelled(10).party(2).start();
    let shared = |game: &Game| game.view_of(1).party().friends_lanterns().map(|(_, it)| it.lens()).next();
    assert_eq!(shared(game.wait(1)), game.sim.server().light_of(ME));
    assert_near(shared(&game).unwrap().reach.to_f64(), 12.8);
    assert_eq!(shared(game.act(&[Shutter(true)])), None);
}

#[test]
fn one_lantern_guards_two_and_each_pays_for_their_own() {
    let mut game = lane("F").fuelled(100).party(2).start();
    game.act(&[Shutter(true)]).put(70.0, 3.0).put_player(1, 68.0, 3.0).wait(150);
    assert!(game.sees(FlowerTrap) && game.state(FlowerTrap) == Idle);
    assert_near(game.fuel() - game.player(1).oil.unwrap(), 2.0);
}

#[test]
fn the_shutter_shows_closed_and_open_before_the_host_has_heard() {
    let mut game = lagging(lane(""), 300);
    let mut animator = Animator::default();
    for shut in [true, false] {
        animator.predict(game.client(), &[Shutter(shut)]);
        assert_eq!(animator.view(game.client()).is_shuttered(), shut);
        for tick in 0..15 {
            game.act(&[Shutter(shut)][..usize::from(tick == 0)]);
            animator.predict(game.client(), &[]);
            assert_eq!(animator.view(game.client()).is_shuttered(), shut, "tick {tick}");
        }
    }
}

#[test]
fn however_the_shutter_is_worked_on_a_bad_line_no_flower_moves_while_it_shows() {
    let rows = [&*format!("@{}>", "=".repeat(80)), "", &"......F".repeat(10)];
    let mut compared = 0;
    for seed in 0..4 {
        let mut dice = Dice::new(seed, "shutter", 0);
        let mut screens = [(); 2].map(|()| (Animator::default(), Vec::new()));
        play_with_uneven_lag(stage(&rows).fuelled(30).seed(seed).party(2).setup(), 300, |seat, client| {
            let actions = match dice.below(14) {
                0 => vec![Shutter(true)],
                1 | 2 => vec![Shutter(false)],
                3 => vec![Move(E), Struggle],
                4 => vec![Look([E, S, W][dice.below(3)])],
                _ => vec![Struggle],
            };
            let (animator, before) = &mut screens[seat];
            animator.predict(client, &actions);
            let view = animator.view(client);
            let lit: Vec<_> = view.creatures().filter(|it| it.is_seen() && it.state() == Chasing).collect();
            for (now, was) in lit.iter().filter_map(|it| {
                Some((it, before.iter().find(|was: &&woodlands_game::client::Sighting| was.id() == it.id())?))
            }) {
                assert_eq!(now.at(), was.at(), "seed {seed}");
                compared += 1;
            }
            *before = lit;
            actions
        });
    }
    assert!(compared > 200, "{compared}");
}
