//! What the lantern lights, and what counts as observed.

use woodlands_core::common::SoundKind;
use woodlands_core::grid::Tile;
use woodlands_game::client::TileLight;

use super::*;

#[test]
fn the_lantern_reaches_twenty_studs() {
    let is_lit = |gap: f64| lane("f").start().put_by(FlowerTrap, -gap).wait(1).enemy(FlowerTrap).observed;
    assert!(is_lit(20.0) && !is_lit(22.0));
    assert!(!lane("f").start().put(61.0, 5.0).wait(1).enemy(FlowerTrap).observed, "a tile aside is 20.1 studs");
}

#[test]
fn the_cone_is_a_hundred_degrees_wide() {
    let is_lit = |degrees: f64| {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let look = LookAt(63.0 + 100.0 * cos, 3.0 + 100.0 * sin);
        lane("f").start().put(63.0, 3.0).act(&[look]).enemy(FlowerTrap).observed
    };
    assert_eq!([-51.0, -49.0, 49.0, 51.0].map(is_lit), [false, true, true, false]);
}

#[test]
fn trees_rocks_and_tall_grass_block_sight_and_nothing_else_does() {
    for (between, is_seen) in [('T', false), ('#', false), (',', false), ('~', true), ('o', true), ('*', true)] {
        let mut game = stage(&["@========>", "", &format!("..{between}.f")]).start();
        game.put(1.0, 5.0).wait(15);
        assert_eq!((game.enemy(FlowerTrap).observed, game.sees(FlowerTrap)), (is_seen, is_seen), "{between}");
    }
}

#[test]
fn the_glow_shows_five_studs_of_ground_all_round_but_no_creature() {
    let mut game = lane("f").start();
    game.put(85.0, 3.0).wait(1);
    let light = |col, row| game.view().tile_light(Tile::new(col, row));
    assert_eq!([light(40, 1), light(40, 2)], [TileLight::Glow; 2]);
    assert_eq!([light(40, 3), light(39, 1)], [TileLight::Unknown; 2]);
    assert!(!game.sees(FlowerTrap) && !game.enemy(FlowerTrap).observed);
}

#[test]
fn seen_ground_stays_on_the_map_and_a_creature_leaves_a_ghost() {
    let mut game = lane("f").start();
    game.put_by(FlowerTrap, -10.0).wait(1).act(&[Look(W)]);
    assert_eq!(game.view().tile_light(Tile::new(40, 1)), TileLight::Remembered);
    let ghost = game.view().creatures().next().unwrap();
    assert_eq!((ghost.is_seen(), ghost.position()), (false, (81.0, 3.0)));
}

#[test]
fn a_ghost_stays_behind_and_a_sound_marks_where_the_creature_is() {
    let mut game = lane("F").start();
    game.put_by(FlowerTrap, -15.0).wait(1).act(&[Look(W)]).until_state(FlowerTrap, Chasing);
    let sound = game.wait(9).view().sounds().next().unwrap();
    assert_eq!((sound.kind(), sound.position()), (SoundKind::Rustle, (75.0, 3.0)));
    assert_eq!(game.view().creatures().next().unwrap().position(), (81.0, 3.0));
}

#[test]
fn a_creature_in_the_players_own_tile_is_observed_only_in_front_of_them() {
    let is_observed = |east| lane("f").start().put_by(FlowerTrap, east).wait(1).enemy(FlowerTrap).observed;
    assert!(is_observed(-0.5) && !is_observed(0.5));
}

#[test]
fn the_client_reports_what_it_sees_each_third_tick() {
    let mut game = lane("f").start();
    game.put_by(FlowerTrap, -10.0);
    let mut reports = Vec::new();
    for turn in 0..30 {
        game.act(&[Look(if turn % 2 == 0 { E } else { W })]);
        let has_reported =
            game.sim.host.last_tick().commands.iter().any(|(_, command)| matches!(command, Command::Sees(_)));
        reports.extend(has_reported.then_some(game.view().tick()));
    }
    assert!(reports.len() >= 9 && reports.windows(2).all(|pair| pair[1] - pair[0] == 3), "{reports:?}");
}

#[test]
fn the_client_reports_only_changes() {
    let mut game = lane("f").start();
    game.put_by(FlowerTrap, -10.0).wait(6);
    assert!((0..12).all(|_| game.wait(1).sim.host.last_tick().commands.is_empty()));
}

fn claim_to_see_the_flower(game: &mut Game) -> bool {
    game.forge(Command::Sees(vec![game.enemy(FlowerTrap).id]));
    game.wait(1).enemy(FlowerTrap).observed
}

#[test]
fn a_report_is_believed_for_nine_ticks_after_the_cone_has_left() {
    let mut game = lane("f").start();
    game.put_by(FlowerTrap, -10.0).wait(6).sim.act(ME, Look(W));
    assert_eq!((0..30).take_while(|_| claim_to_see_the_flower(&mut game)).count(), 9);
}

#[test]
fn a_false_report_freezes_nothing() {
    let mut game = lane("F").start();
    game.put_by(FlowerTrap, 10.0);
    assert!((0..45).all(|_| !claim_to_see_the_flower(&mut game)));
    assert_eq!(game.state(FlowerTrap), Attacking);
}
