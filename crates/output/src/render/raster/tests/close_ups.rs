//! Close-ups can be told apart, and never flash.

use std::collections::BTreeSet;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use woodlands_core::common::EnemyKind;
use woodlands_party::profile::Settings;

use crate::render::canvas::Canvas;
use crate::render::raster::{RasterRenderer, Rgb, close_up_cells};
use crate::render::scene::CloseUp;
use crate::render::theme::{Display, Theme};

fn cells(renderer: &mut RasterRenderer, close_up: CloseUp, seconds: f32, flicker: bool) -> Vec<Rgb> {
    let area = Rect::new(0, 0, 48, 14);
    let settings = Settings { flicker, ..Settings::default() };
    let mut buffer = Buffer::empty(area);
    let keys = settings.bindings();
    let canvas = &mut Canvas::new(&mut buffer, Theme::new(Display::BEST, &settings), &keys, renderer);
    close_up_cells(canvas, area, close_up, seconds)
}

fn brightness(cells: &[Rgb]) -> f32 {
    cells.iter().map(|it| it.light().brightness()).sum::<f32>() / cells.len() as f32
}

/// The mean brightness at each tenth of a second.
fn brightnesses(close_up: CloseUp, flicker: bool) -> Vec<f32> {
    let renderer = &mut RasterRenderer::default();
    (0..=12_u8).map(|tenth| brightness(&cells(renderer, close_up, f32::from(tenth) / 10.0, flicker))).collect()
}

fn all() -> impl Iterator<Item = CloseUp> {
    EnemyKind::ALL.iter().copied().map(Some).chain([None]).map(CloseUp::Death).chain([CloseUp::Dawn])
}

#[test]
fn each_killer_and_the_dry_lantern_and_the_dawn_have_their_own() {
    let renderer = &mut RasterRenderer::default();
    let pictures: BTreeSet<_> = all().map(|close_up| cells(renderer, close_up, 0.7, true)).collect();
    assert!(pictures.len() >= 18, "{}", pictures.len());
    for picture in &pictures {
        assert!(picture.iter().any(|it| it.light().brightness() > 0.2));
    }
}

#[test]
fn none_flashes() {
    // WCAG counts a change of a tenth of the full brightness, and back, as a flash.
    for close_up in all() {
        let steps = brightnesses(close_up, true);
        let jumps = steps.windows(2).filter(|pair| (pair[1] - pair[0]).abs() > 0.1);
        let turns: BTreeSet<_> = jumps.map(|pair| pair[1] > pair[0]).collect();
        assert!(turns.len() < 2, "{close_up:?}: {steps:?}");
    }
}

#[test]
fn without_flicker_a_death_fades_in_and_out_and_does_not_move() {
    let death = CloseUp::Death(Some(EnemyKind::ALL[0]));
    let steps = brightnesses(death, false);
    assert!(steps[0] < 0.01 && steps[..7].is_sorted() && steps[7..].is_sorted_by(|a, b| a >= b), "{steps:?}");
    let renderer = &mut RasterRenderer::default();
    assert_eq!(cells(renderer, death, 0.58, false), cells(renderer, death, 0.67, false));
    assert_ne!(cells(renderer, death, 0.58, true), cells(renderer, death, 0.67, true));
}
