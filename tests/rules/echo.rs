//! The Echo.

use super::*;

/// The player has walked by one, and it has just set off after them.
pub(super) fn followed(stage: &Stage) -> Game {
    let mut game = stage.start();
    game.put_by(Echo, 0.0).act(&[Move(E)]).wait(75);
    game
}

fn long(middle: &str) -> Stage {
    lane(&format!("{middle}{}", "=".repeat(150)))
}

#[test]
fn it_rises_within_6_studs_and_touches_nobody_for_two_and_a_half_seconds() {
    assert_reach(6.0, |gap| lane("E").start().put_by(Echo, -gap).wait(1).state(Echo) == Following);
    let mut game = lane("E").start();
    assert_eq!(game.put_by(Echo, 0.0).wait(1).until(|game| game.me().health < 100), 75);
    assert_eq!((game.me().health, game.state(Echo)), (70, Fading));
    assert_eq!(game.until(|game| game.find(Echo).is_none()), 30);
}

#[test]
fn it_keeps_25_studs_behind_a_walk_lit_or_not_and_gives_up_after_30_seconds() {
    let mut game = followed(&long("E"));
    assert!((game.wait(300).gap(Echo) - 25.0).abs() < 1.0, "{}", game.gap(Echo));
    assert_near(game.act(&[Look(W)]).speed_of(30, |game| game.enemy(Echo).at), 10.0);
    assert_eq!(game.act(&[LookAhead]).until_state(Echo, Fading), 900 - 75 - 332);
    assert_eq!(game.me().health, 100);
}

#[test]
fn it_walks_the_track_and_cuts_no_corner() {
    let mut game = followed(&lane("E"));
    let corner = game.me().at;
    game.act(&[Move(S)]).wait(74);
    assert!(game.enemy(Echo).at.distance(corner).to_f64() < 1.0);
}

#[test]
fn a_stop_spends_the_lead_and_a_sprint_wins_it_back_up_to_40_studs() {
    let mut game = followed(&long("E"));
    assert_near(game.act(&[Stop]).wait(44).gap(Echo).round(), 10.0);
    assert_near(game.act(&[Move(E), Sprint(true)]).wait(59).gap(Echo).round(), 22.0);
    assert!((39.0..41.0).contains(&(0..600).map(|_| game.wait(1).gap(Echo)).fold(0.0, f64::max)));
}

#[test]
fn turning_back_walks_into_it() {
    assert_eq!(followed(&lane("E")).act(&[Move(W)]).wait(40).me().health, 70);
}

#[test]
fn it_waits_for_a_player_who_is_held_and_a_second_more() {
    let mut game = followed(&lane("E===============R"));
    game.until(|game| game.me().snared);
    let waiting_at = game.enemy(Echo).at;
    game.until(|game| !game.me().snared);
    assert!((29..=31).contains(&game.until(|game| game.enemy(Echo).at != waiting_at)));
}

#[test]
fn it_waits_for_a_player_who_hides_and_fades_at_a_fire() {
    let mut game = followed(&stage(&["@====E========================^==>", "..................o"]));
    assert_eq!(game.act(&[Interact]).wait(200).state(Echo), Following);
    game.act(&[Move(NE)]).until_state(Echo, Fading);
    assert!(game.view().me().stance.safe && game.me().health == 100);
}

#[test]
fn only_one_follows_a_player_at_a_time() {
    let mut game = followed(&long("E=====E"));
    let states = |game: &Game| game.all(Echo).iter().map(|it| it.state).collect::<Vec<_>>();
    assert_eq!(states(&game), [Following, Idle]);
    game.until(|game| game.all(Echo).len() == 1);
    assert_eq!(states(game.put_by(Echo, -3.0).wait(1)), [Following]);
}

#[test]
fn it_catches_up_when_over_40_studs_off_in_a_straight_line_and_not_along_a_track_that_doubles_back() {
    let speed_after = |east: f64| {
        let mut game = followed(&long("E"));
        let x = game.act(&[Stop]).x();
        game.put(x, 23.0).wait(1).put(x + east, 23.0).wait(1).speed_of(5, |game| game.enemy(Echo).at)
    };
    assert_near(speed_after(-25.0), 10.0);
    assert_near(speed_after(25.0), 60.0);
}
