//! What holds for Moths, Listeners, Owls and Echoes alike.

use woodlands_game::bots::BotName;

use super::invariants::restored;
use super::*;

/// A trail with no way round what is in its middle.
fn narrow_trail(middle: &str) -> Stage {
    let wall = "T".repeat(100);
    let verge = ".".repeat(100);
    stage(&[&wall, &verge, &verge, &format!("@{}{middle:=<78}>", "=".repeat(20)), &verge, &verge, &wall])
}

#[test]
fn a_careful_player_passes_each_unhurt_and_pays_for_ignoring_it() {
    for (kind, middle) in [(Listener, "L"), (Owl, "O"), (Echo, "E======================Q======Q")] {
        let health = [None, Some(kind)].map(|ignored| {
            let mut game = simulation_with_history(narrow_trail(middle).setup());
            assert_eq!(game.play(BotName::Careful.ignoring(ignored, 0).as_mut(), 1500), Some(Outcome::Escaped));
            game.view().health()
        });
        assert!(health[0] == 100 && health[1] <= 75, "{kind:?}: {health:?}");
    }
    let oil = [None, Some(Moths)].map(|ignored| {
        let mut game = simulation_with_history(narrow_trail("m").with("oil: 200").setup());
        game.play(BotName::Careful.ignoring(ignored, 0).as_mut(), 1500);
        game.view().oil().unwrap()
    });
    assert!(oil[1] + 10 <= oil[0], "{oil:?}");
}

#[test]
fn a_game_with_all_four_goes_on_exactly_from_any_tick() {
    let mut game = narrow_trail("mE=====O==========L=====E=====L").start();
    let mut copy = restored(&game.sim);
    let mut states = std::collections::BTreeSet::new();
    for tick in 0..600 {
        let actions: &[Action] = if tick % 150 == 135 { &[Stop] } else { &[Move(E)][..usize::from(tick % 150 == 0)] };
        copy.step(actions);
        assert_eq!(copy.server().world_facts(), game.act(actions).sim.server().world_facts(), "{tick}");
        states.extend(copy.server().world_facts().enemies.iter().map(|it| it.state));
        if tick % 3 == 0 {
            copy = restored(&copy);
        }
    }
    assert!([Clinging, Following, Rushing, Swooping, Fading].iter().all(|it| states.contains(it)), "{states:?}");
}
