//! Tests of the ground, the scenery and their caches.

use std::collections::BTreeSet;

use woodlands_core::common::Ground;
use woodlands_core::grid::{Studs, Tile};
use woodlands_core::level::Level;
use woodlands_game::client::TileLight;
use woodlands_host::sim::Simulation;

use super::frames::{Screen, for_each_sample_frame, nearest, with_frame};
use crate::render::raster::bitmap::colour_of;
use crate::render::raster::projection::Place;
use crate::render::raster::rgb::Light;
use crate::render::raster::{Bitmap, RasterRenderer, Rgb};

/// The least differences that `docs/picture.md` states.
const LIT_FROM_DARK: f32 = 14.0;
const REMEMBERED_FROM_UNKNOWN: f32 = 5.0;

/// The dot in a tile's middle. An image has single blades and stones, so there it is the mean of the middle quarter.
fn middle(bitmap: &Bitmap, centre: Place) -> Option<Rgb> {
    let projection = bitmap.projection;
    let (x, y) = projection.dot(centre);
    let reach = if projection.scale.is_blocks() { 0 } else { projection.scale.down / 8 };
    let dots = (-reach..=reach).flat_map(|down| (-reach..=reach).map(move |across| (x + across, y + down)));
    let colours: Vec<Light> =
        dots.map(|dot| Some(colour_of(bitmap.dots[projection.index(dot)?]).light())).collect::<Option<_>>()?;
    Some((colours.iter().fold(Light::NONE, |sum, &it| sum + it) * (1.0 / colours.len() as f32)).rgb())
}

#[test]
fn the_middle_of_lit_remembered_and_unknown_ground_never_look_alike() {
    // For blocks, and for images.
    let mut least = [[(f32::MAX, Rgb::NIGHT, Rgb::NIGHT); 3]; 2];
    let mut compared = [0; 2];
    let mut shared = 0;
    for_each_sample_frame(|client, screen, renderer| {
        with_frame(client, screen, |frame| {
            let viewport = &frame.viewport;
            let view = &frame.view;
            frame.whole(renderer);
            renderer.background.paint_ground(viewport);
            let [mut lit, mut remembered, mut unknown] = [const { BTreeSet::new() }; 3];
            let is_bare =
                |&tile: &Tile| matches!(view.map().terrain.ground(tile), Ground::Grass | Ground::Trail | Ground::Water);
            for tile in viewport.scene.ground.area.tiles().filter(is_bare) {
                assert_eq!(viewport.scene.ground.light(tile), view.tile_light(tile));
                // The glow and a fire show ground in lights of their own.
                let mut fires = viewport.scene.objects.campfires.iter();
                let is_dark = !tile.centre().is_within(Studs::whole(7), view.at())
                    && fires.all(|fire| !fire.tile.centre().is_within(Studs::whole(12), tile.centre()));
                let Some(colour) = middle(&renderer.background.bitmap, viewport.centre(tile)) else { continue };
                shared += usize::from(view.tile_light(tile) == TileLight::Lit && !view.lantern().lights(tile));
                match view.tile_light(tile) {
                    TileLight::Lit => lit.insert(colour),
                    TileLight::Remembered => is_dark && remembered.insert(colour),
                    TileLight::Unknown => unknown.insert(colour),
                    TileLight::Glow => false,
                };
            }
            let picture = usize::from(!viewport.is_blocks());
            compared[picture] += lit.len().min(remembered.len());
            let found = [nearest(&lit, &remembered), nearest(&lit, &unknown), nearest(&remembered, &unknown)];
            for (least, found) in least[picture].iter_mut().zip(found) {
                *least = if found.0 < least.0 { found } else { *least };
            }
        });
    });
    let holds = |it: &[(f32, Rgb, Rgb); 3]| it[0].0.min(it[1].0) >= LIT_FROM_DARK && it[2].0 >= REMEMBERED_FROM_UNKNOWN;
    assert!(least.iter().all(holds) && compared.iter().all(|&count| count > 1000), "{least:?}, {compared:?}");
    assert!(shared > 1000, "{shared}");
}

/// The first frame of a level with these things to the north of the trail. The player starts 14 tiles in.
fn first_frame(things: &str, screen: Screen, renderer: &mut RasterRenderer) -> Vec<Rgb> {
    let rows = [format!("{things:.<30}"), format!("{}@==============>", ".".repeat(14))];
    let mut game = Simulation::new(&Level::from_ron(&format!("(chunks: [(rows: {rows:?})])")).unwrap(), 1);
    game.step(&[]);
    with_frame(&game.clients()[0], screen, |frame| frame.whole(renderer))
}

#[test]
fn moonlight_shows_only_trees_on_unknown_ground() {
    for screen in [Screen::BLOCKS, Screen::IMAGE] {
        let behind = |things| first_frame(things, screen, &mut RasterRenderer::default());
        assert!(behind("") == behind("=o*,~#!&f") && behind("") != behind("...T"));
    }
}

#[test]
fn a_tile_that_changes_is_painted_again() {
    for screen in [Screen::BLOCKS, Screen::IMAGE] {
        let mut renderer = RasterRenderer::default();
        let mut last = Vec::new();
        for thing in ['.', '~', '&', '#', 'o', ','] {
            let things = format!("{thing:.>18}");
            let frame = first_frame(&things, screen, &mut renderer);
            assert!(frame != last && frame == first_frame(&things, screen, &mut RasterRenderer::default()), "{thing}");
            last = frame;
        }
    }
}

#[test]
fn a_backdrop_is_the_same_whatever_was_drawn_before() {
    let mut frames = 0;
    for_each_sample_frame(|client, screen, renderer| {
        frames += 1;
        with_frame(client, screen, |frame| {
            frame.whole(renderer);
            if frames % 13 == 0 {
                let mut fresh = RasterRenderer::default();
                frame.whole(&mut fresh);
                assert!(renderer.background.bitmap.dots == fresh.background.bitmap.dots, "frame {frames}");
            }
        });
    });
}
