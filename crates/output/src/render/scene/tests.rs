//! Tests that a scene holds what the player may know, and no more.

#![allow(clippy::unwrap_used, reason = "a test's fixtures may panic as the test does")]

use woodlands_core::common::Ground;
use woodlands_core::level::Level;
use woodlands_fixtures::random_games;
use woodlands_game::client::TileLight;
use woodlands_game::protocol::{Action, PlayerId};
use woodlands_host::sim::Simulation;

use super::*;

fn options(area: Rect) -> SceneOptions {
    SceneOptions { area, palette: &Palette::USUAL, flicker: true, lock: None }
}

#[test]
fn unknown_ground_shows_only_its_trees() {
    let rows = [format!("{:.<30}", "To"), format!("{}@==============>", ".".repeat(14))];
    let mut game = Simulation::new(&Level::from_ron(&format!("(chunks: [(rows: {rows:?})])")).unwrap(), 1);
    game.step(&[]);
    let view = game.clients()[0].view();
    let ground = Scene::new(&view, &Animator::default(), options(view.bounds())).ground;
    let tree = view.bounds().corner;
    let other = tree.offset(1, 0);
    assert_eq!([ground.at(tree), ground.at(other)], [None, None]);
    assert_eq!([ground.in_moonlight(tree), ground.in_moonlight(other)], [Some(Ground::Tree), None]);
}

#[test]
fn a_scene_agrees_with_its_view() {
    for seed in 1..=12 {
        let level = if seed <= 4 { random_games::level(seed) } else { random_games::night_level(seed) };
        let mut game = Simulation::new(&level, seed);
        let scripts = [random_games::script(seed, 0, 200)];
        while game.outcome().is_none() && game.ticks() < 200 {
            woodlands_host::sim::Script::perform(&scripts, &mut game);
            game.act(PlayerId::FIRST, Action::Shutter(game.ticks() % 100 > 20));
            game.advance();
            let view = game.clients()[0].view();
            let area = Rect::around(view.at().tile(), 12);
            let scene = Scene::new(&view, &Animator::default(), options(area));
            for tile in area.tiles() {
                assert_eq!(scene.ground.light(tile), view.tile_light(tile));
                assert_eq!(scene.ground.at(tile), view.ground_at(tile));
                assert_eq!(scene.ground.can_make_out(tile), view.can_make_out(tile));
            }
            assert_eq!(scene.ground.light(area.corner.offset(-1, 0)), TileLight::Unknown);
            let seen = scene.creatures.iter().filter(|it| it.is_seen).count();
            assert_eq!(seen, view.creatures().filter(woodlands_game::client::Sighting::is_seen).count());
            assert_eq!(scene.creatures.len(), view.creatures().count());
        }
    }
}
