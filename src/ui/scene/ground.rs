//! The ground: lit, remembered or unknown, and never one like another.

use ratatui::style::{Modifier, Style};

use super::forest::{Forest, Swatch};
use super::{Map, scatter};
use crate::client::Light;
use crate::grid::{Rect, Studs, Ticks, Tile};
use crate::level::Look;
use crate::rules::Ground;
use crate::ui::theme::{Colour, Depth, Theme};

/// How far lit ground has faded towards the dark, in percent, from the lantern outwards. Few bands
/// keep a frame small, and the last is well above the glow, so the cone's edge is plain.
pub const BANDS: [u32; 4] = [0, 14, 28, 40];
const GLOW: u32 = 76;

pub fn draw(map: &mut Map) {
    let (view, theme, shown) = (map.view, map.canvas.theme, map.camera.tiles());
    let regions: Vec<(Rect, Look)> =
        view.regions().filter(|(bounds, _)| bounds.intersection(shown).area() > 0).collect();
    let (radius, beat) = (view.tuning().campfire.radius, map.beat(Ticks(6)));
    let fires: Vec<Tile> = view.campfires(Studs::whole(i64::from(shown.width + shown.height) * 2)).collect();
    let (player, reach) = (view.at().tile().centre(), view.me().traits.reach);
    for tile in shown.intersection(view.bounds()).tiles() {
        let light = view.light(tile);
        let Some(ground) = (light != Light::Unknown).then(|| view.ground_at(tile)).flatten() else { continue };
        let look = regions.iter().find(|(bounds, _)| bounds.contains(tile)).or(regions.first()).map(|&(_, look)| look);
        let swatch = Forest::of(look.unwrap_or_default()).swatch(ground, tile, beat, theme.palette);
        let fire = fires.iter().find(|fire| fire.centre().is_within(radius, tile.centre()));
        let (swatch, modifier) = match (light, fire) {
            _ if matches!(ground, Ground::Campfire | Ground::Goal) => (swatch, Modifier::BOLD),
            (Light::Lit, _) if theme.display.depth == Depth::Indexed => {
                (lit_in_256(ground, swatch, fire.is_some()), Modifier::empty())
            }
            (Light::Lit, _) => {
                let band = (tile.centre().distance(player).0 * BANDS.len() as i64 / (reach.0 + 1)) as usize;
                // A safe zone's edge must show in the lantern's light too.
                let swatch =
                    Swatch { paper: swatch.paper.towards(ember(theme), if fire.is_some() { 45 } else { 0 }), ..swatch };
                (lit(theme, ground, swatch, BANDS[band.min(BANDS.len() - 1)]), Modifier::empty())
            }
            (_, Some(fire)) => {
                let band = (tile.centre().distance(fire.centre()).0 * 3 / (radius.0 + 1)) as u32;
                (
                    firelit(theme, ground, swatch, 30 + 16 * band + 3 * (scatter(band as i32, 0, beat) % 3)),
                    Modifier::empty(),
                )
            }
            (Light::Glow, _) if theme.has_shades() => (faded(theme, swatch, GLOW, 55), Modifier::empty()),
            _ => remembered(theme, ground, swatch, tile),
        };
        paint(map, tile, ground, swatch, modifier);
    }
    draw_footprints(map);
}

fn paint(map: &mut Map, tile: Tile, ground: Ground, swatch: Swatch, modifier: Modifier) {
    let (ink, paper, camera) = (map.canvas.colour(swatch.ink), map.canvas.colour(swatch.paper), map.camera);
    // In a larger tile a tuft or a pebble shows in one corner, a log or a fire in the middle, and all else fills it.
    let is_sparse = camera.zoom > 1 && matches!(ground, Ground::Grass | Ground::Trail) && map.canvas.theme.has_shades();
    let is_single = camera.zoom > 1 && matches!(ground, Ground::Log | Ground::Campfire);
    for (corner, (x, y)) in (0..).zip(camera.pairs(tile)) {
        let is_blank = is_single || is_sparse && corner != scatter(tile.col, tile.row, 4) % 4;
        for (glyph, x) in if is_blank { "  " } else { swatch.glyphs }.chars().zip(x..) {
            if let Some(cell) = map.canvas.cell(camera.area, (x, y)) {
                cell.set_char(glyph).set_fg(ink).set_bg(paper).modifier = modifier;
            }
        }
    }
    if is_single {
        map.put(camera.middle(tile), swatch.glyphs, Style::new().fg(ink).add_modifier(modifier));
    }
}

fn faded(theme: Theme, swatch: Swatch, paper: u32, ink: u32) -> Swatch {
    let night = theme.palette.night;
    Swatch { ink: swatch.ink.towards(night, ink), paper: swatch.paper.towards(night, paper), ..swatch }
}

/// Without shades of background, lit ground is the ground that has a glyph in every column.
pub fn lit(theme: Theme, ground: Ground, swatch: Swatch, fade: u32) -> Swatch {
    match ground {
        _ if theme.has_shades() => faded(theme, swatch, fade, fade * 3 / 4),
        Ground::Trail => Swatch { glyphs: "::", ..swatch },
        Ground::Grass => Swatch { glyphs: "..", ..swatch },
        Ground::Water => Swatch { glyphs: "~~", ..swatch },
        _ => swatch,
    }
}

/// The nearest of the 256 colours to a dim brown or green is a grey, so these are picked by eye.
fn lit_in_256(ground: Ground, swatch: Swatch, is_by_a_fire: bool) -> Swatch {
    let index = match ground {
        Ground::Trail if is_by_a_fire => 130,
        Ground::Trail => 94,
        Ground::Grass | Ground::TallGrass if is_by_a_fire => 58,
        Ground::Grass | Ground::TallGrass => 22,
        Ground::Water => 24,
        _ => return swatch,
    };
    Swatch { paper: Colour { rgb: Colour::of_index(index), ..swatch.paper }, ..swatch }
}

fn ember(theme: Theme) -> Colour {
    theme.palette.fire.towards(theme.palette.night, 45)
}

fn firelit(theme: Theme, ground: Ground, swatch: Swatch, fade: u32) -> Swatch {
    let glyphs =
        if theme.has_shades() || !matches!(ground, Ground::Trail | Ground::Grass) { swatch.glyphs } else { "' " };
    let ink = swatch.ink.towards(theme.palette.fire, 55).or_basic(Colour::RED);
    faded(theme, Swatch { glyphs, ink, paper: swatch.paper.towards(ember(theme), 55) }, fade, fade / 2)
}

/// One ink on one paper for nearly all, which is calm to look at and cheap to scroll.
fn remembered(theme: Theme, ground: Ground, swatch: Swatch, tile: Tile) -> (Swatch, Modifier) {
    let palette = theme.palette;
    let dark = Swatch { ink: palette.memory, paper: palette.night, ..swatch };
    let swatch = match ground {
        Ground::Trail if theme.has_shades() => {
            Swatch { glyphs: "  ", paper: palette.night.towards(palette.memory, 36), ..dark }
        }
        Ground::Trail => Swatch { glyphs: "- ", ..dark },
        Ground::Grass if theme.has_shades() && scatter(tile.col, tile.row, 2).is_multiple_of(3) => dark,
        Ground::Grass => {
            Swatch { glyphs: if scatter(tile.col, tile.row, 2).is_multiple_of(5) { "` " } else { "  " }, ..dark }
        }
        Ground::Water => Swatch { glyphs: "~ ", ..dark },
        Ground::Log => {
            Swatch { ink: palette.bark.towards(palette.memory, 45).or_basic(Colour::BLUE + Colour::BRIGHT), ..dark }
        }
        _ => dark,
    };
    (swatch, if theme.display.depth == Depth::None { Modifier::DIM } else { Modifier::empty() })
}

/// Footprints lead on along the middle of the trail, so that nobody has to guess at a fork.
fn draw_footprints(map: &mut Map) {
    let (view, palette) = (map.view, map.canvas.palette);
    for tile in view
        .footprints()
        .take(map.camera.tiles().width as usize)
        .filter(|&tile| view.ground_at(tile) == Some(Ground::Trail))
    {
        let ink = if view.light(tile) == Light::Lit {
            palette.lantern.towards(palette.night, 25)
        } else {
            palette.quiet.towards(palette.memory, 50)
        };
        map.put(map.camera.middle(tile), "·", map.canvas.theme.ink(ink));
    }
}
