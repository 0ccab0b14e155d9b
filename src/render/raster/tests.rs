//! Tests that the pixel picture shows what the rules allow, and nothing else.

#![allow(clippy::unwrap_used, reason = "a test's fixtures may panic as the test does")]

use std::collections::BTreeSet;

use ratatui::layout::Rect;

use super::viewport::Viewport;
use super::*;
use crate::client::{Animator, Client, SpriteMedium, SpriteStyle, TileLight, View};
use crate::common::{Difficulty, EnemyKind, EnemyState, Ground, Model, Tuning};
use crate::grid::{Studs, Ticks};
use crate::level::Level;
use crate::protocol::Welcome;
use crate::render::Camera;
use crate::render::raster::menu_art;
use crate::render::scene::{Framing, Scene, SceneOptions};
use crate::render::theme::Palette;
use crate::server::Setup;
use crate::sim::tests::random_games;
use crate::sim::{Script, Simulation};

/// The least differences in CIELAB, where 2.3 can just be seen, that `docs/picture.md` states.
const LIT_FROM_DARK: f32 = 14.0;
const REMEMBERED_FROM_UNKNOWN: f32 = 5.0;

struct Fixture<'a> {
    viewport: Viewport<'a>,
    camera: Camera,
    view: View<'a>,
}

fn with_frame<T>(client: &Client, area: Rect, look: impl FnOnce(&Fixture) -> T) -> T {
    let mut animator = Animator::default();
    animator.settle(client);
    let view = animator.view(client);
    let camera = Camera::for_pixels(area, Framing::of(&view));
    let palette = &Palette::USUAL;
    let options = SceneOptions { area: camera.scene_area(), palette, flicker: true, lock: None };
    let scene = Scene::new(&view, &animator, options);
    look(&Fixture { viewport: Viewport::new(&scene, camera, palette), camera, view })
}

impl Fixture<'_> {
    fn whole(&self, renderer: &mut RasterRenderer) -> Vec<Rgb> {
        renderer.paint_layers(&self.viewport, self.camera);
        renderer.bitmap.dots.clone()
    }
}

/// Paints a layer on black and on white. For each dot, returns the layer's colour if it is opaque there, and
/// whether the layer changes the dot at all.
fn layer(renderer: &mut RasterRenderer, paint: impl Fn(&mut RasterRenderer)) -> Vec<(Option<Rgb>, bool)> {
    let [dark, pale] = [Rgb(0, 0, 0), Rgb::WHITE].map(|under| {
        renderer.bitmap.dots.fill(under);
        paint(renderer);
        renderer.bitmap.dots.clone()
    });
    dark.into_iter().zip(pale).map(|(a, b)| ((a == b).then_some(a), (a, b) != (Rgb(0, 0, 0), Rgb::WHITE))).collect()
}

/// Seeds up to this one are played alone. Later seeds have two to four players.
const ALONE: u64 = 18;

/// Calls `each` for frames of random play in every region, on three screen sizes, alone and in a party.
/// The last few games each have one of the night's creatures.
fn for_each_sample_frame(mut each: impl FnMut(&Client, Rect, &mut RasterRenderer)) {
    for seed in 1..=2 * ALONE + random_games::NIGHT_CAST.len() as u64 {
        let level = if seed > 2 * ALONE { random_games::night_level(seed) } else { random_games::level(seed) };
        let mut plan = level.plan().clone();
        let looks = ["Birchwood", "Meadow", "Bog", "Thicket", "OldGrowth", "Dawn"];
        plan.chunks[0].look = Some(crate::parse::built_in(looks[seed as usize % 6]));
        // Every fourth is in one of the night's looks, and has weather.
        if let (nth, 3) = (seed as usize / 4, seed % 4) {
            let weathers = ["Frost", "Embers", "Spores", "Fog", "Rain", "Wind", "Moon", "DryLeaves"];
            plan.chunks[0].look = Some(crate::parse::built_in(["Snowfield", "Burn", "Toadstools"][nth % 3]));
            plan.chunks[0].weather = Some(crate::parse::built_in(weathers[nth % 8]));
        }
        let together = seed > ALONE;
        let players = if seed > ALONE { 2 + (seed as usize + seed as usize / 6) % 3 } else { 1 };
        let mut game =
            Simulation::start(Setup { players, together, ..Setup::new(&Level::from_plan(plan).unwrap(), seed) });
        let area = [Rect::new(0, 0, 80, 22), Rect::new(0, 0, 90, 37), Rect::new(0, 0, 100, 47)][seed as usize / 6 % 3];
        let scripts: Vec<_> = (0..players).map(|player| random_games::script(seed, player, 600)).collect();
        let mut renderer = RasterRenderer::default();
        while game.outcome().is_none() && game.ticks() < 600 {
            Script::perform(&scripts, &mut game);
            game.advance();
            if game.ticks() % 47 == 1 {
                each(&game.clients()[game.ticks() as usize / 47 % players], area, &mut renderer);
            }
        }
    }
}

#[test]
fn a_hidden_creature_leaves_no_trace_except_its_ghost() {
    let mut hidden = 0;
    for_each_sample_frame(|client, area, renderer| {
        let mut knowledge = client.knowledge();
        let known = client.view().creatures().collect::<Vec<_>>();
        hidden += client.replica().creatures.len() - known.len();
        knowledge.state.replica.creatures.retain(|creature| known.iter().any(|it| it.creature.id == creature.id));
        let welcomed = |knowledge| Client::new(Welcome { scenario: client.scenario().clone(), knowledge });
        let with = welcomed(client.knowledge());
        let without = welcomed(knowledge);
        assert!(
            with_frame(&with, area, |frame| frame.whole(renderer))
                == with_frame(&without, area, |frame| frame.whole(renderer))
        );
        with_frame(client, area, |frame| {
            let whole = frame.whole(renderer);
            for ghost in frame.viewport.scene.creatures.iter().filter(|it| !it.is_seen) {
                let (x, y) = frame.viewport.dot(ghost.pose.at);
                let sprite = creatures::sprite(ghost, &frame.viewport);
                let shows = |((across, down), colour): ((i32, i32), Rgb)| {
                    renderer.bitmap.index((x + 2 * across, y + down)).is_some_and(|at| whole[at] == colour)
                };
                assert!(!sprite.pixels().all(shows), "a ghost is drawn as itself");
            }
        });
    });
    assert!(hidden > 500, "{hidden}");
}

#[test]
fn only_a_figure_may_cover_a_creature_a_tell_or_a_hiding_place() {
    let mut kinds = BTreeSet::new();
    let mut checked = [0; 4];
    let mut by_a_friend = 0;
    for_each_sample_frame(|client, area, renderer| {
        with_frame(client, area, |frame @ Fixture { viewport, view, .. }| {
            let whole = frame.whole(renderer);
            let figures = layer(renderer, |renderer| renderer.paint_figures(viewport));
            let hiding = layer(renderer, |renderer| renderer.paint_hiding_places(viewport));
            let tells = layer(renderer, |renderer| tells::draw(&mut renderer.bitmap, viewport));
            let harmless = layer(renderer, |renderer| creatures::draw(&mut renderer.bitmap, viewport, false));
            for (at, &dot) in whole.iter().enumerate() {
                let topmost = [figures[at], hiding[at], tells[at], harmless[at]]
                    .into_iter()
                    .enumerate()
                    .find(|(_, (_, touches))| *touches);
                if let Some((layer, (Some(colour), _))) = topmost {
                    assert_eq!(dot, colour, "layer {layer}");
                    checked[layer] += 1;
                }
            }
            for it in viewport.scene.creatures.iter().filter(|it| it.is_seen) {
                let (x, y) = viewport.dot(it.pose.at);
                let sprite = creatures::sprite(it, viewport);
                let mut dots =
                    sprite.pixels().map(|((across, down), _)| renderer.bitmap.index((x + 2 * across, y + down)));
                assert!(
                    sprite.pixels().count() > 0
                        && dots.all(|at| at.is_none_or(|at| figures[at].0.or(harmless[at].0).is_some())),
                    "{it:?}"
                );
            }
            for it in view.creatures().filter(crate::Sighting::is_seen) {
                assert!(
                    viewport.scene.creatures.iter().any(|figure| figure.is_seen && figure.pose.at == it.at()),
                    "{it:?}"
                );
                kinds.insert(it.kind());
                by_a_friend += usize::from(view.is_in_light(it.at()) && !view.is_in_own_light(it.at()));
            }
        });
    });
    assert!(kinds.len() == EnemyKind::ALL.len() && checked.iter().all(|&count| count > 500), "{kinds:?}, {checked:?}");
    assert!(by_a_friend > 100, "{by_a_friend}");
}

fn lab(Rgb(red, green, blue): Rgb) -> [f32; 3] {
    let linear = |value: f32| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) };
    let rgb = [red, green, blue].map(|value| linear(f32::from(value) / 255.0));
    let [x, y, z] =
        [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]].map(|weights: [f32; 3]| {
            let value: f32 = weights.iter().zip(rgb).map(|(weight, value)| weight * value).sum();
            if value > 0.008_856 { value.cbrt() } else { 7.787 * value + 16.0 / 116.0 }
        });
    [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
}

fn nearest(one: &BTreeSet<[u8; 3]>, other: &BTreeSet<[u8; 3]>) -> (f32, [u8; 3], [u8; 3]) {
    let labs = |set: &BTreeSet<[u8; 3]>| set.iter().map(|&it| (it, lab(Rgb(it[0], it[1], it[2])))).collect::<Vec<_>>();
    let one = labs(one);
    let other = labs(other);
    let apart = |a: [f32; 3], b: [f32; 3]| (0..3).map(|at| (a[at] - b[at]).powi(2)).sum::<f32>().sqrt();
    let pairs = one.iter().flat_map(|a| other.iter().map(move |b| (apart(a.1, b.1), a.0, b.0)));
    pairs.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f32::MAX, [0; 3], [0; 3]))
}

#[test]
fn the_middle_of_lit_remembered_and_unknown_ground_never_look_alike() {
    let mut least = [(f32::MAX, [0; 3], [0; 3]); 3];
    let mut compared = 0;
    let mut shared = 0;
    for_each_sample_frame(|client, area, renderer| {
        with_frame(client, area, |Fixture { viewport, camera, view }| {
            renderer.paint_ground(viewport, *camera);
            let [mut lit, mut remembered, mut unknown] = [const { BTreeSet::new() }; 3];
            let bare = [Ground::Grass, Ground::Trail, Ground::Water];
            for tile in
                viewport.scene.ground.area.tiles().filter(|&tile| bare.contains(&view.map().terrain.ground(tile)))
            {
                // The glow and a fire show ground in lights of their own.
                let is_dark = !tile.centre().is_within(Studs::whole(7), view.at())
                    && viewport
                        .scene
                        .objects
                        .campfires
                        .iter()
                        .all(|fire| !fire.tile.centre().is_within(Studs::whole(12), tile.centre()));
                let Some(Rgb(red, green, blue)) =
                    renderer.bitmap.index(viewport.dot(tile.centre())).map(|at| renderer.bitmap.dots[at])
                else {
                    continue;
                };
                shared += usize::from(view.tile_light(tile) == TileLight::Lit && !view.lantern().lights(tile));
                match view.tile_light(tile) {
                    TileLight::Lit => lit.insert([red, green, blue]),
                    TileLight::Remembered => is_dark && remembered.insert([red, green, blue]),
                    TileLight::Unknown => unknown.insert([red, green, blue]),
                    TileLight::Glow => false,
                };
            }
            compared += lit.len().min(remembered.len());
            for (least, found) in least.iter_mut().zip([
                nearest(&lit, &remembered),
                nearest(&lit, &unknown),
                nearest(&remembered, &unknown),
            ]) {
                *least = if found.0 < least.0 { found } else { *least };
            }
        });
    });
    assert!(
        least[0].0.min(least[1].0) >= LIT_FROM_DARK && least[2].0 >= REMEMBERED_FROM_UNKNOWN && compared > 1000,
        "{least:?}, {compared}"
    );
    assert!(shared > 1000, "{shared}");
}

#[test]
fn moonlight_shows_only_trees_on_unknown_ground() {
    let behind = |things: &str| {
        let rows = [format!("{things:.<14}{}", ".".repeat(16)), format!("{}@==============>", ".".repeat(14))];
        let mut game = Simulation::new(&Level::from_ron(&format!("(chunks: [(rows: {rows:?})])")).unwrap(), 1);
        game.step(&[]);
        with_frame(&game.clients()[0], Rect::new(0, 0, 80, 22), |frame| frame.whole(&mut RasterRenderer::default()))
    };
    assert!(behind("") == behind("=o*,~#!&f") && behind("") != behind("...T"));
}

#[test]
fn every_state_has_a_sprite_and_every_creature_and_item_has_a_unique_silhouette() {
    let palette = &Palette::USUAL;
    let sprite_style = SpriteStyle { medium: SpriteMedium::Pixels, reduce_flicker: false };
    let models = EnemyKind::ALL.iter().flat_map(|&kind| [Model::of(kind), Model::neutral(kind)]);
    for (model, state) in models.flat_map(|model| model.definition().states.listed().map(move |state| (model, state))) {
        let parts = sprite_style.parts(sprite_style.pose(model, state, false).unwrap(), Ticks(0));
        assert!(Sprite::new(parts, palette, None).pixels().count() > 3, "{model:?}, {state:?}");
    }
    let tuning = Tuning::of(Difficulty::Normal);
    let others = tuning.content.items.iter().map(|item| item.name.as_str()).chain(["item", "stand", "fire"]);
    let creatures = EnemyKind::ALL.iter().map(|&kind| menu_art::creature(kind, EnemyState::Idle, palette, false));
    let sprites: Vec<_> = creatures.chain(others.map(|name| Sprite::named(name, Ticks(0), palette, None))).collect();
    let silhouettes: BTreeSet<Vec<_>> = sprites.iter().map(|it| it.pixels().map(|(at, _)| at).collect()).collect();
    assert_eq!(silhouettes.len(), sprites.len());
}

#[test]
fn every_letter_of_every_sprite_is_a_colour() {
    let creatures = EnemyKind::ALL.iter().flat_map(|kind| kind.models()).flat_map(|figure| &figure.sprites);
    for pose in creatures.chain(sprite::POSES.values()) {
        for time in (0..pose.frames.len() as u32).map(|frame| Ticks(frame * pose.every.0)) {
            let parts = || SpriteStyle { medium: SpriteMedium::Pixels, reduce_flicker: false }.parts(pose, time);
            assert_eq!(Sprite::new(parts(), &Palette::USUAL, None).pixels().count(), parts().count(), "{pose:?}");
        }
    }
}
