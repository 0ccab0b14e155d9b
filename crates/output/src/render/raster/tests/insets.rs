//! Insets show what the player knows, and cover nothing that matters.

use ratatui::layout::Rect;
use woodlands_core::grid::Direction;
use woodlands_core::level::Level;
use woodlands_game::client::Animator;
use woodlands_game::protocol::Action;
use woodlands_game::server::Setup;
use woodlands_host::sim::Simulation;
use woodlands_party::profile::Settings;

use crate::render::Camera;
use crate::render::raster::bitmap::{FIGURE, Pixel};
use crate::render::raster::{RasterRenderer, Resolution};
use crate::render::scene::{Framing, Scene, SceneOptions, ScreenEffects};
use crate::render::theme::{Display, Palette, Theme};

fn start(rows: &[&str], more: &str) -> Simulation {
    let level = Level::from_ron(&format!("Level(chunks: [Chunk(rows: {rows:?})], watcher: false, {more})"));
    Simulation::start(Setup::new(&level.expect("the level is sound"), 1))
}

fn with_scene<T>(game: &Simulation, look: impl FnOnce(Scene, Camera) -> T) -> T {
    let client = &game.clients()[0];
    let mut animator = Animator::default();
    animator.settle(client);
    let view = animator.view(client);
    let camera = Camera::for_pixels(Rect::new(0, 0, 80, 22), Framing::of(&view));
    let options = SceneOptions { area: camera.scene_area(), palette: &Palette::USUAL, flicker: true, lock: None };
    look(Scene::new(&view, &animator, options), camera)
}

/// Checks that the insets show, and that each figure and hiding place has the same dots as it would without them.
fn assert_shown_beneath_all_else(game: &Simulation) {
    with_scene(game, |mut scene, camera| {
        let theme = Theme::new(Display::BEST, &Settings::default());
        let paint = |scene: &Scene| -> Vec<Pixel> {
            RasterRenderer::default().paint(scene, camera, Resolution::BLOCKS, theme).dots.clone()
        };
        let with = paint(&scene);
        scene.effects = ScreenEffects { grip: None, hideout: None, ..scene.effects };
        let without = paint(&scene);
        assert!(with.iter().zip(&without).filter(|(a, b)| a != b).count() > 200);
        assert!(with.iter().map(|dot| dot[3]).eq(without.iter().map(|dot| dot[3])));
        assert!(with.iter().any(|dot| dot[3] == FIGURE));
    });
}

#[test]
fn a_sweep_crosses_the_mouth_of_the_log_only_as_it_goes_by() {
    let trail = "=".repeat(40);
    let mut game = start(
        &[&format!("@{trail}{trail}>"), &format!("{0}o{0}.", ".".repeat(40))],
        "sweeps: [Sweep(after: 9, from: Behind)]",
    );
    assert!(with_scene(&game, |scene, _| scene.effects.hideout.is_none()));
    while game.clients()[0].view().position().0 < 80.5 {
        game.step(&[Action::Move(Direction::E)]);
    }
    game.step(&[Action::Stop, Action::Interact]);
    let mut places = Vec::new();
    for _ in 0..420 {
        game.step(&[]);
        let passer = with_scene(&game, |scene, _| scene.effects.hideout.and_then(|it| it.passer));
        places.extend(passer.map(|it| it.across));
        if passer.is_some() && places.len() == 10 {
            assert_shown_beneath_all_else(&game);
        }
    }
    assert!(with_scene(&game, |scene, _| scene.effects.hideout.is_some_and(|it| it.is_log && it.passer.is_none())));
    assert!((15..45).contains(&places.len()) && places.is_sorted(), "{places:?}");
    assert!(places[0] < -1.0 && places[places.len() - 1] > 1.0, "{places:?}");
}

#[test]
fn the_teeth_close_while_a_flower_holds_the_player_and_go_at_their_death() {
    let mut game = start(&["F..@==>"], "");
    let mut grips = Vec::new();
    while game.clients()[0].view().me().ending.is_none() {
        grips.extend(with_scene(&game, |scene, _| scene.effects.grip));
        if grips.len() == 30 {
            assert_shown_beneath_all_else(&game);
        }
        game.step(&[]);
    }
    assert!(grips.len() > 30 && grips.is_sorted() && grips[0] < grips[grips.len() - 1], "{grips:?}");
    assert_eq!(with_scene(&game, |scene, _| scene.effects.grip), None);
}
