//! Whatever warns of danger can be read on any ground, by WCAG's ratio for graphics.

use std::collections::BTreeSet;

use ratatui::style::{Color, Modifier};
use woodlands_core::common::Ground;
use woodlands_core::common::Ink;
use woodlands_core::grid::Direction::{E, N, S, W};
use woodlands_game::client::{Animator, TileLight};
use woodlands_game::protocol::Action;
use woodlands_host::sim::Simulation;
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::glyphs::{ghost_style, highlight_style};
use woodlands_output::render::raster::RasterRenderer;
use woodlands_output::render::scene::Framing;
use woodlands_output::render::theme::{Colour, Theme};
use woodlands_output::render::{Camera, GameFrame};

use super::*;

const LEAST: f64 = 3.0;
const LOOKS: [&str; 9] =
    ["Birchwood", "Meadow", "Bog", "Thicket", "OldGrowth", "Dawn", "Snowfield", "Burn", "Toadstools"];
/// Every ground but the goal. The campfire comes last.
const GROUNDS: &str = "=.~&o*,T#^";

fn themes() -> impl Iterator<Item = Theme> {
    [Depth::True, Depth::Indexed, Depth::Basic].into_iter().flat_map(|depth| {
        let settings = [false, true].map(|colour_blind| Settings { colour_blind, ..Settings::default() });
        settings.map(|settings| Theme::new(Display { depth, ascii: false, ..GLYPHS }, &settings))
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
    let ink = luminance(ink) + 0.05;
    let paper = luminance(paper) + 0.05;
    ink.max(paper) / ink.min(paper)
}

#[test]
fn creatures_and_ghosts_have_a_contrasting_background() {
    use Ink::*;
    for theme in themes() {
        let inks = [Petal, InnerPetal, Stem, Bark, Bone, Faded, Quiet, Good, Friend, Warning, Danger, Dread, Mind];
        for ink in inks.into_iter().chain((0..360).map(Hue)) {
            for style in [highlight_style, ghost_style].map(|style| style(theme, theme.palette.ink(ink))) {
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

/// The map at its two sizes.
const MAPS: [Rect; 2] = [Rect::new(0, 0, 80, 21), Rect::new(0, 0, 84, 42)];

/// The map, with the gaze locked on a creature.
fn map(game: &Simulation, theme: Theme, area: Rect) -> Buffer {
    let client = &game.clients()[0];
    let mut animator = Animator::default();
    animator.settle(client);
    let mut game_frame = GameFrame::new(client, &animator);
    let mut frame = Buffer::empty(area);
    game_frame.lock = game_frame.view.creatures().last().map(|it| it.creature.id);
    game_frame.draw_map(
        &mut Canvas::new(&mut frame, theme, &Settings::default().bindings(), &mut RasterRenderer::default()),
        area,
    );
    frame
}

/// Looks about on every ground in every look, and checks each tell. Gives those that were drawn.
fn checked_tells(area: Rect) -> BTreeSet<char> {
    // The perches are near and far, so that leaves fall in every band of the light.
    let things =
        [(10, 'S'), (16, 'S'), (13, 'R'), (9, 'B'), (1, 'F'), (17, 'Q'), (14, 'f'), (15, 'K'), (3, '!'), (4, 'r')];
    let mut checked = BTreeSet::new();
    for (look, ground) in LOOKS.into_iter().flat_map(|look| GROUNDS.chars().map(move |ground| (look, ground))) {
        let mut game = Simulation::start(Setup::new(&field(look, ground, &things.map(|(col, it)| (col, 9, it))), 1));
        // All else that warns is bold. Rocks are drawn with the shades of a howl and of the dark.
        let faint = if ground == '#' { "─│╲╱◆" } else { "─│╲╱◆◉░▒▓" };
        let is_a_tell = |cell: &&Cell| cell.modifier.contains(Modifier::BOLD) || faint.contains(cell.symbol());
        for gaze in [E, E, N, S, E, W] {
            (0..6).for_each(|_| game.step(&[Action::Look(gaze)]));
            for frame in themes().map(|theme| map(&game, theme, area)) {
                for cell in frame.content.iter().filter(|cell| cell.symbol() != " ").filter(is_a_tell) {
                    let ratio = ratio(cell.fg, cell.bg);
                    assert!(ratio >= LEAST, "{ratio:.2} for {cell:?} on {ground} in {look}");
                    checked.extend(cell.symbol().chars());
                }
            }
        }
    }
    checked
}

#[test]
fn every_tell_stands_out_on_every_ground_in_every_look_and_light_at_both_sizes() {
    for area in MAPS {
        let checked = checked_tells(area);
        let missed: String = "@↑→↓←↘─╳♠•·!?[Ψ✿öΩ§◆░▒▓".chars().filter(|tell| !checked.contains(tell)).collect();
        assert_eq!(missed, "", "these tells were never drawn at {area}");
    }
}

#[test]
fn no_ground_wears_the_glyph_of_a_creature_or_a_tell_even_in_ascii() {
    for ascii in [false, true] {
        let theme = Theme::new(Display { depth: Depth::None, ascii, ..GLYPHS }, &Settings::default());
        let glyphs = |mut frame: Buffer| {
            theme.finish(&mut frame);
            frame.content.iter().map(|cell| cell.symbol().to_owned()).collect::<BTreeSet<_>>()
        };
        let tells = glyphs(Buffer::with_lines(["✿Ψ♠•╳Ωö§◆"]));
        for (look, ground) in LOOKS.into_iter().flat_map(|look| GROUNDS.chars().map(move |ground| (look, ground))) {
            let game = Simulation::start(Setup::new(&field(look, ground, &[]), 1));
            for area in MAPS {
                let drawn = glyphs(map(&game, theme, area));
                assert_eq!(drawn.intersection(&tells).next(), None, "{ground} in {look}");
            }
        }
    }
}

#[test]
fn on_a_large_map_what_looks_lit_is_lit_and_all_that_is_lit_shows() {
    let theme = Theme::new(Display { depth: Depth::Basic, ascii: false, ..GLYPHS }, &Settings::default());
    let trunks = [(11, 8, 'T'), (12, 11, 'T'), (6, 6, 'T'), (5, 10, 'T'), (8, 12, 'T')];
    for gaze in woodlands_core::grid::Direction::ALL {
        let mut game = Simulation::start(Setup::new(&field("Birchwood", '=', &trunks), 1));
        game.step(&[Action::Look(gaze)]);
        let view = game.view();
        let frame = map(&game, theme, MAPS[1]);
        let camera = Camera::for_glyphs(frame.area, Framing::of(&view));
        let looks_lit: Vec<_> = frame.area.positions().filter(|&at| frame[at].symbol() == ":").collect();
        let shown: BTreeSet<_> = looks_lit.iter().map(|&at| camera.point(at).tile()).collect();
        let is_lit_trail =
            |&tile: &_| view.tile_light(tile) == TileLight::Lit && view.ground_at(tile) == Some(Ground::Trail);
        assert_eq!(shown, view.bounds().tiles().filter(is_lit_trail).collect(), "looking {gaze:?}");
        assert_eq!(camera.zoom, 2);
    }
}

#[test]
fn with_few_colours_a_seen_creature_is_a_solid_block_and_its_ghost_is_not() {
    for depth in [Depth::Basic, Depth::None] {
        let fixture = Fixture { display: Display { depth, ascii: false, ..GLYPHS }, ..Fixture::default() };
        let mut player = fixture.open(Some(&clearing(&[(12, 9, 'f')])));
        let is_a_block = |player: &Player| {
            let cell = player.cell(player.find("✿").unwrap());
            cell.modifier.contains(Modifier::REVERSED) || matches!(cell.bg, Color::Indexed(1..))
        };
        assert!(is_a_block(&player) && !is_a_block(player.press("left").wait(500)), "{depth:?}");
    }
}

#[test]
fn lit_remembered_and_unknown_ground_differ_in_every_look_at_every_depth() {
    for (look, ground) in LOOKS.into_iter().flat_map(|look| GROUNDS.chars().take(9).map(move |ground| (look, ground))) {
        for depth in DEPTHS {
            let level = field(look, '=', &[(2, 8, ground)]);
            let mut player =
                Fixture { display: Display { depth, ascii: false, ..GLYPHS }, ..Fixture::default() }.open(Some(&level));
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
