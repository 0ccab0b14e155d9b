//! Whatever warns of danger can be read on any ground, by WCAG's ratio for graphics.

use std::collections::BTreeSet;

use ratatui::style::{Color, Modifier};

use super::*;
use crate::client::{Eye, Ink};
use crate::grid::Direction::{E, N, S, W};
use crate::protocol::Action;
use crate::sim::Simulation;
use crate::ui::Depth;
use crate::ui::canvas::Canvas;
use crate::ui::scene::{Scene, ghostly, standing_out};
use crate::ui::theme::{Colour, Theme};

const LEAST: f64 = 3.0;
const LOOKS: [&str; 6] = ["Birchwood", "Meadow", "Bog", "Thicket", "OldGrowth", "Dawn"];
/// Every ground but the goal. The campfire comes last.
const GROUNDS: &str = "=.~&o*,T#^";

fn themes() -> impl Iterator<Item = Theme> {
    [Depth::True, Depth::Indexed, Depth::Basic].into_iter().flat_map(|depth| {
        let settings = [false, true].map(|colour_blind| Settings { colour_blind, ..Settings::default() });
        settings.map(|settings| Theme::new(Display { depth, ascii: false }, &settings))
    })
}

fn luminance(colour: Color) -> f64 {
    let rgb = match colour {
        Color::Rgb(red, green, blue) => [red, green, blue],
        Color::Indexed(index) => Colour::of_index(index),
        _ => panic!("{colour} is the terminal's to choose"),
    };
    let linear = |value: f64| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) };
    rgb.iter().zip([0.2126, 0.7152, 0.0722]).map(|(&value, weight)| weight * linear(f64::from(value) / 255.0)).sum()
}

fn ratio(ink: Color, paper: Color) -> f64 {
    let (ink, paper) = (luminance(ink) + 0.05, luminance(paper) + 0.05);
    ink.max(paper) / ink.min(paper)
}

#[test]
fn a_creature_or_its_ghost_brings_a_paper_that_its_ink_stands_out_on() {
    use Ink::*;
    for theme in themes() {
        let inks = [Petal, InnerPetal, Stem, Bark, Bone, Faded, Friend, Warning, Danger, Dread, Mind];
        for ink in inks.into_iter().chain((0..360).map(Hue)) {
            for style in [standing_out, ghostly].map(|style| style(theme, theme.palette.ink(ink))) {
                let ratio = ratio(style.fg.unwrap(), style.bg.unwrap());
                assert!(ratio >= LEAST, "{ink:?} at {:?}: {ratio:.2} in {style:?}", theme.display);
            }
        }
    }
}

/// A field of one ground, with a trail through it and `things` by tile.
fn field(look: &str, ground: char, things: &[(usize, usize, char)]) -> Level {
    let mut rows = vec![vec![ground; 36]; 19];
    if ground == '^' {
        rows = vec![vec!['='; 36]; 19];
        rows[8][9] = ground;
    }
    rows[9].fill('=');
    for &(col, row, glyph) in [(8, 9, '@'), (35, 9, '>'), (20, 16, 'o')].iter().chain(things) {
        rows[row][col] = glyph;
    }
    let rows: Vec<String> = rows.into_iter().map(String::from_iter).collect();
    let chunk = format!("Chunk(look: {look}, rows: {rows:?})");
    Level::from_ron(&format!("Level(chunks: [{chunk}], sweeps: [Sweep(after: 1, from: Behind)])")).unwrap()
}

/// The map, with the gaze locked on a creature.
fn map(game: &Simulation, theme: Theme) -> Buffer {
    let (client, mut eye, area) = (&game.clients()[0], Eye::default(), Rect::new(0, 0, 80, 21));
    eye.settle(client);
    let (mut scene, mut frame) = (Scene::new(client, &eye), Buffer::empty(area));
    scene.lock = scene.view.creatures().last().map(|it| it.creature.id);
    scene.draw_map(&mut Canvas::new(&mut frame, theme, &Settings::default().bindings()), area);
    frame
}

#[test]
fn every_tell_stands_out_on_every_ground_in_every_look_and_light() {
    // The perches are near and far, so that leaves fall in every band of the light.
    let things = [(10, 9, 'S'), (16, 9, 'S'), (13, 9, 'R'), (9, 9, 'B'), (1, 9, 'F'), (17, 9, 'Q'), (14, 9, 'f')];
    let mut checked = BTreeSet::new();
    for (look, ground) in LOOKS.into_iter().flat_map(|look| GROUNDS.chars().map(move |ground| (look, ground))) {
        let mut game = Simulation::start(Setup::new(&field(look, ground, &things), 1));
        for gaze in [E, E, N, S, E, W] {
            for _ in 0..6 {
                game.step(&[Action::Look(gaze)]);
            }
            for theme in themes() {
                // That forest's trees are drawn with the glyphs of a crack.
                let is_a_crack = |cell: &Cell| "─╲╱".contains(cell.symbol()) && look != "OldGrowth";
                let is_a_tell = |cell: &&Cell| cell.modifier.contains(Modifier::BOLD) || is_a_crack(cell);
                for cell in map(&game, theme).content.iter().filter(|cell| cell.symbol() != " ").filter(is_a_tell) {
                    let ratio = ratio(cell.fg, cell.bg);
                    assert!(ratio >= LEAST, "{ratio:.2} for {cell:?} on {ground} in {look}");
                    checked.extend(cell.symbol().chars());
                }
            }
        }
    }
    let missed: String = "@↑→↓←↘─╳♠•·!?[Ψ✿ö".chars().filter(|tell| !checked.contains(tell)).collect();
    assert_eq!(missed, "", "these tells were never drawn");
}

#[test]
fn lit_remembered_and_unknown_ground_differ_in_every_look_at_every_depth() {
    for (look, ground) in LOOKS.into_iter().flat_map(|look| GROUNDS.chars().take(9).map(move |ground| (look, ground))) {
        for depth in [Depth::True, Depth::Indexed, Depth::Basic, Depth::None] {
            let level = field(look, '=', &[(2, 8, ground)]);
            let mut player = Rig { display: Display { depth, ascii: false }, ..Rig::default() }.open(Some(&level));
            let (x, y) = player.at();
            let tile = |player: &Player| {
                let ink =
                    |cell: &Cell| (cell.symbol() != " ").then(|| (cell.symbol().to_owned(), cell.fg, cell.modifier));
                [-13, -12].map(|across| player.cell((x + across, y - 1))).map(|cell| (ink(cell), cell.bg))
            };
            let unknown = tile(&player);
            let lit = tile(player.press("left").wait(200));
            let remembered = tile(player.press("right").wait(200));
            // Remembered grass is a few tufts on the dark, so one tile of it may be bare.
            let is_told = remembered != unknown || ground == '.';
            assert!(unknown != lit && lit != remembered && is_told, "{ground} in {look} at {depth:?}");
        }
    }
}
