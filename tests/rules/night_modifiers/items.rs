//! Each item, in both its uses.

use super::*;

fn holding(middle: &str, item: &str) -> Game {
    night(middle).item(item).start()
}

#[test]
fn a_stone_springs_a_snare_drops_a_snatcher_and_draws_a_listener_in_any_level() {
    let thrown =
        |middle, kind| lane(middle).item("stone").start().put_by(kind, -14.0).wait(1).act(&[Use(0)]).state(kind);
    assert_eq!([thrown("R", RootSnare), thrown("S", TreeBranchSnatcher)], [Bursting, Charging]);
    let mut game = holding("L", "stone");
    game.put_by(Listener, -12.0).act(&[Look(S)]).act(&[Use(0)]).until_state(Listener, Sniffing);
    assert!(game.enemy(Listener).at.to_studs().1 > 18.0 && game.me().health == 100);
}

#[test]
fn a_throw_goes_twenty_studs_and_falls_short_of_a_trunk() {
    let fall = |second: &str| {
        let mut game = stage(&["", "@=============>", second]).item("stone").start();
        game.put(1.0, 5.0).act(&[Use(0)]).view().picture().recent_throw().unwrap().1
    };
    assert_eq!([fall(""), fall("..~~~"), fall(".....#")], [21.0, 21.0, 9.0].map(|x| Point::from_studs(x, 5.0)));
}

#[test]
fn a_pine_torch_holds_a_flower_from_afar_and_springs_a_snare() {
    let mut game = holding("F", "pine torch");
    game.put_by(FlowerTrap, -15.0).wait(1).act(&[Use(0)]).act(&[Shutter(true)]);
    assert_eq!(game.until(|game| !game.enemy(FlowerTrap).observed), 299);
    assert_eq!(holding("R", "pine torch").put_by(RootSnare, -9.0).wait(1).act(&[Use(0)]).state(RootSnare), Bursting);
}

#[test]
fn a_candle_end_watches_for_twenty_seconds_and_takes_the_moths() {
    let mut game = holding("f", "candle end");
    assert_eq!(game.put_by(FlowerTrap, 10.0).act(&[Use(0)]).until(|game| !game.sees(FlowerTrap)), 600);
    let mut game = holding("m", "candle end");
    game.put_by(Moths, -6.0).until_state(Moths, Clinging);
    assert!(game.act(&[Use(0), Move(E)]).wait(60).gap(Moths) > 15.0);
}

#[test]
fn tallow_is_oil_in_the_light_and_health_in_the_dark_even_by_a_fire() {
    let gain = |shut| {
        let mut game = holding("S", "tallow");
        let oil = game.get_hurt().act(&[Shutter(shut)]).oil_left();
        game.act(&[Use(0)]).act(&[Shutter(true)]).wait(5);
        ((game.oil_left() - oil).round(), game.me().health)
    };
    assert_eq!([gain(false), gain(true)], [(25.0, 75), (0.0, 100)]);
    assert_near(holding("^", "tallow").put(81.0, 3.0).wait(1).act(&[Use(0)]).oil_left().round(), 75.0);
}

#[test]
fn a_hand_bell_scares_three_kinds_and_calls_a_fourth() {
    for (middle, kind, astir, scared) in
        [("m", Moths, Clinging, Fading), ("E", Echo, Following, Fading), ("O", Owl, Staring, Idle)]
    {
        let mut game = holding(middle, "hand bell");
        game.put_by(kind, -5.0).until_state(kind, astir);
        assert_eq!(game.act(&[Use(0)]).state(kind), scared);
    }
    let mut game = holding("O", "hand bell");
    assert_eq!(game.put_by(Owl, -10.0).wait(2).act(&[Use(0)]).until_state(Owl, Waking), 360);
    assert_eq!(holding("L", "hand bell").put_by(Listener, -40.0).wait(1).act(&[Use(0)]).state(Listener), Harking);
}

#[test]
fn thistledown_wakes_nothing_for_twelve_seconds() {
    for (middle, kind) in [("R", RootSnare), ("S", TreeBranchSnatcher)] {
        assert_eq!(
            holding(middle, "thistledown").act(&[Use(0)]).put_by(kind, 0.0).until(|game| game.state(kind) != Idle),
            360
        );
    }
    let mut game = holding("L", "thistledown");
    assert_eq!(game.put(71.0, 8.0).act(&[Use(0), Move(E), Sprint(true)]).wait(40).state(Listener), Idle);
}

#[test]
fn a_hagstone_stops_wounds_and_not_the_path_monster() {
    assert_eq!(holding("S", "hagstone").act(&[Use(0)]).get_hurt().me().health, 100);
    let mut game = night("").with(HOWL).item("hagstone").start();
    game.put(121.0, 3.0).until_state(PathMonster, Charging);
    assert_eq!(game.act(&[Use(0)]).wait(170).killer(), Some(PathMonster));
}

#[test]
fn eyebright_shows_what_is_behind_and_does_not_observe_it() {
    let mut game = holding("K==R", "eyebright");
    game.put_by(Stalker, 19.0).act(&[Use(0)]).wait(10);
    assert!(game.sees(Stalker) && game.sees(RootSnare) && game.me().mind == 0);
    assert_eq!(game.until(|game| !game.sees(Stalker)), 590);
}

#[test]
fn a_red_cap_mends_and_wakes_the_watcher_even_on_the_path() {
    let mut game = night("S").watched().item("red cap").start();
    assert_eq!(game.get_hurt().act(&[Use(0)]).wait(1).me().health, 100);
    assert!(game.find(Watcher).is_some());
}
