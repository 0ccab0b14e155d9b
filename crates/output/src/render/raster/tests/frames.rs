//! Frames of random play, and the measure of how different two colours look.

use std::collections::BTreeSet;

use ratatui::layout::Rect;
use woodlands_core::level::Level;
use woodlands_fixtures::random_games;
use woodlands_game::client::{Animator, Client, View};
use woodlands_game::server::Setup;
use woodlands_host::sim::{Script, Simulation};
use woodlands_party::profile::Settings;

use crate::render::Camera;
use crate::render::raster::viewport::Viewport;
use crate::render::raster::{RasterRenderer, Resolution, Rgb};
use crate::render::scene::{Framing, Scene, SceneOptions};
use crate::render::theme::{Display, Palette, Theme};

#[derive(Clone, Copy)]
pub struct Screen {
    pub area: Rect,
    pub resolution: Resolution,
    pub palette: &'static Palette,
    pub shows_ranges: bool,
}

impl Screen {
    pub const BLOCKS: Self = Self {
        area: Rect::new(0, 0, 80, 22),
        resolution: Resolution::BLOCKS,
        palette: &Palette::USUAL,
        shows_ranges: false,
    };
    /// The coarsest that the game uses, with 24 pixels a tile. It is small, to keep the tests quick.
    pub const IMAGE: Self = Self { area: Rect::new(0, 0, 44, 16), resolution: Resolution::image(12), ..Self::BLOCKS };

    fn theme(self) -> Theme {
        Theme {
            palette: self.palette,
            shows_ranges: self.shows_ranges,
            ..Theme::new(Display::BEST, &Settings::default())
        }
    }
}

pub struct Frame<'a> {
    pub viewport: Viewport<'a>,
    pub view: View<'a>,
    camera: Camera,
    screen: Screen,
}

impl Frame<'_> {
    pub fn whole(&self, renderer: &mut RasterRenderer) -> Vec<Rgb> {
        renderer
            .paint(self.viewport.scene, self.camera, self.screen.resolution, self.screen.theme())
            .colours()
            .collect()
    }
}

pub fn with_frame<T>(client: &Client, screen: Screen, look: impl FnOnce(&Frame) -> T) -> T {
    let mut animator = Animator::default();
    animator.settle(client);
    let view = animator.view(client);
    let camera = Camera::for_pixels(screen.area, Framing::of(&view));
    let palette = screen.palette;
    let options = SceneOptions { area: camera.scene_area(), palette, flicker: true, lock: None };
    let scene = Scene::new(&view, &animator, options);
    look(&Frame { viewport: Viewport::new(&scene, camera, screen.resolution, screen.theme()), view, camera, screen })
}

/// Seeds up to this one are played alone. Later seeds have two to four players.
const ALONE: u64 = 18;

/// Calls `each` for frames of random play in every region, on three screen sizes, alone and in a party.
/// Every fifth frame is drawn as an image too, and every other game has the colour-blind palette. The last few games each have one of the night's creatures.
pub fn for_each_sample_frame(mut each: impl FnMut(&Client, Screen, &mut RasterRenderer)) {
    for seed in 1..=2 * ALONE + random_games::NIGHT_CAST.len() as u64 {
        let level = if seed > 2 * ALONE { random_games::night_level(seed) } else { random_games::level(seed) };
        let mut plan = level.plan().clone();
        let looks = ["Birchwood", "Meadow", "Bog", "Thicket", "OldGrowth", "Dawn"];
        plan.chunks[0].look = Some(woodlands_core::parse::built_in(looks[seed as usize % 6]));
        // Every fourth is in one of the night's looks, and has weather.
        if let (nth, 3) = (seed as usize / 4, seed % 4) {
            let weathers = ["Frost", "Embers", "Spores", "Fog", "Rain", "Wind", "Moon", "DryLeaves"];
            plan.chunks[0].look = Some(woodlands_core::parse::built_in(["Snowfield", "Burn", "Toadstools"][nth % 3]));
            plan.chunks[0].weather = Some(woodlands_core::parse::built_in(weathers[nth % 8]));
        }
        let together = seed > ALONE;
        let players = if seed > ALONE { 2 + (seed as usize + seed as usize / 6) % 3 } else { 1 };
        let mut game =
            Simulation::start(Setup { players, together, ..Setup::new(&Level::from_plan(plan).unwrap(), seed) });
        let area = [Rect::new(0, 0, 80, 22), Rect::new(0, 0, 90, 37), Rect::new(0, 0, 100, 47)][seed as usize / 6 % 3];
        let scripts: Vec<_> = (0..players).map(|player| random_games::script(seed, player, 600)).collect();
        let palette = if seed % 2 == 0 { &Palette::USUAL } else { &Palette::COLOUR_BLIND };
        let mut blocks = RasterRenderer::default();
        let mut image = RasterRenderer::default();
        while game.outcome().is_none() && game.ticks() < 600 {
            Script::perform(&scripts, &mut game);
            game.advance();
            if game.ticks() % 47 == 1 {
                let nth = game.ticks() as usize / 47;
                let client = &game.clients()[nth % players];
                each(client, Screen { area, palette, ..Screen::BLOCKS }, &mut blocks);
                if nth % 5 == seed as usize % 5 {
                    each(client, Screen { palette, ..Screen::IMAGE }, &mut image);
                }
            }
        }
    }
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

fn distance(one: [f32; 3], other: [f32; 3]) -> f32 {
    one.iter().zip(other).map(|(one, other)| (one - other).powi(2)).sum::<f32>().sqrt()
}

/// In CIELAB, where 2.3 can just be seen.
pub fn difference(one: Rgb, other: Rgb) -> f32 {
    distance(lab(one), lab(other))
}

/// The least difference between a colour of one set and a colour of the other, and those two.
pub fn nearest(one: &BTreeSet<Rgb>, other: &BTreeSet<Rgb>) -> (f32, Rgb, Rgb) {
    let other: Vec<_> = other.iter().map(|&it| (it, lab(it))).collect();
    let pairs =
        one.iter().map(|&it| (it, lab(it))).flat_map(|a| other.iter().map(move |b| (distance(a.1, b.1), a.0, b.0)));
    pairs.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f32::MAX, Rgb::NIGHT, Rgb::NIGHT))
}
