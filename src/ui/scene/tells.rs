//! Each danger's tell, drawn on the ground that it threatens.

use super::{Map, arrow_between, scatter};
use crate::client::{Light, Sighting};
use crate::grid::{Point, Rect, Studs, Ticks, Tile};
use crate::rules::EnemyKind::*;
use crate::rules::EnemyState::*;
use crate::rules::Ground;
use crate::ui::theme::Colour;

pub fn draw(map: &mut Map) {
    let (view, palette) = (map.view, map.canvas.palette);
    let tuning = view.tuning();
    for it in view.creatures() {
        match (it.kind(), it.state()) {
            _ if it.is_cracked_earth() => cracks(map, &it),
            _ if !it.is_seen() => {}
            (TreeBranchSnatcher, Idle) => falling_leaves(map, it.at()),
            (TreeBranchSnatcher, Charging | Dropping) => circle(map, it.at(), tuning.snatcher.reach, palette.danger),
            (GigglingBush, Giggling) => circle(map, it.at(), tuning.bush.reach, palette.warning),
            (GigglingBush, Attacking) => circle(map, it.at(), tuning.bush.reach, palette.danger),
            (LostQuirkymal, Revealing | Attacking) => circle(map, it.at(), tuning.mimic.reach, palette.danger),
            (PathMonster, _) => circle(map, it.at(), tuning.monster.reach, palette.danger),
            _ => {}
        }
    }
    if view.howl().is_some() && !view.is_hiding() {
        way_to_refuge(map);
    }
}

/// The paper of a tile inside a danger's circle.
pub fn threatened(colour: Colour, night: Colour) -> Colour {
    colour.towards(night, 74).or_basic(Colour::BLACK)
}

fn tiles_within(centre: Point, radius: Studs) -> impl Iterator<Item = Tile> {
    Rect::around(centre.tile(), radius.tiles().min(30) + 1)
        .tiles()
        .filter(move |tile| tile.centre().is_within(radius, centre))
}

/// Tints the ground that will be struck, and rings it with marks for those who see no tint.
fn circle(map: &mut Map, centre: Point, radius: Studs, colour: Colour) {
    let (theme, view) = (map.canvas.theme, map.view);
    // A cell is in it if any part of that cell could be struck.
    let column = Studs(map.camera.row_height().0 / 2);
    let radius = radius + Studs(column.0 / 2);
    let paper = theme.resolve(threatened(colour, theme.palette.night));
    for tile in Rect::around(centre.tile(), radius.tiles().min(30) + 1).tiles() {
        let is_open = view.ground_at(tile).is_none_or(|ground| ground.is_walkable() && !ground.hides());
        // By the column, as the player is drawn, so that standing outside it is being outside it.
        for place in map.camera.pairs(tile).flat_map(|(x, y)| [(x, y), (x + 1, y)]) {
            let point = map.camera.point_at(place);
            let Some(cell) = map.canvas.cell(map.camera.area, place).filter(|_| point.is_within(radius, centre)) else {
                continue;
            };
            cell.set_bg(paper);
            if is_open && !point.is_within(radius - column, centre) {
                map.put(place, if theme.has_shades() { "·" } else { "!" }, theme.bold(colour));
            }
        }
    }
}

/// Cracks run as far as the snare would spring, so its edge can be read and not guessed.
fn cracks(map: &mut Map, snare: &Sighting) {
    let (view, theme) = (map.view, map.canvas.theme);
    let palette = theme.palette;
    for tile in tiles_within(snare.at(), view.tuning().snare.trigger) {
        let (cols, rows) = (tile.col - snare.at().tile().col, tile.row - snare.at().tile().row);
        let glyphs = match (cols.signum(), rows.signum()) {
            (_, 0) => "──",
            (0, -1) => "╲╱",
            (0, _) => "╱╲",
            (-1, -1) => " ╲",
            (1, 1) => "╲ ",
            (1, _) => "╱ ",
            _ => " ╱",
        };
        let style = if snare.is_seen() && view.light(tile) == Light::Lit {
            theme
                .ink(palette.warning.towards(palette.fire, 50))
                .bg(theme.resolve(threatened(palette.fire, palette.night)))
        } else {
            theme.ink(palette.warning.towards(palette.memory, 60)).bg(theme.resolve(palette.night))
        };
        if view.ground_at(tile).is_some_and(|ground| ground.is_walkable() && !ground.hides()) {
            map.camera.pairs(tile).for_each(|pair| map.put(pair, glyphs, style));
        }
    }
}

/// Leaves drift down over all the lit ground on which a step would wake the snatcher.
fn falling_leaves(map: &mut Map, perch: Point) {
    let (view, theme, beat) = (map.view, map.canvas.theme, map.beat(Ticks(6)));
    for tile in tiles_within(perch, view.tuning().snatcher.wake).filter(|&tile| view.light(tile) == Light::Lit) {
        // A row lower and a beat later is the same leaf.
        let leaf = scatter(tile.col, tile.row - beat as i32, 3);
        if leaf.is_multiple_of(2) && view.ground_at(tile).is_some_and(|ground| ground.is_walkable() && !ground.hides())
        {
            let (x, y) = map.camera.middle(tile);
            let ink = if leaf.is_multiple_of(4) { theme.palette.warning } else { theme.palette.lantern };
            map.put((x + (tile.row & 1), y), ["♠", "•", ","][(leaf / 4 % 3) as usize], theme.bold(ink));
        }
    }
}

/// Arrows along the way to the nearest hiding place, seen before or not.
fn way_to_refuge(map: &mut Map) {
    let (way, theme) = (map.view.way_to_refuge(), map.canvas.theme);
    for step in way.windows(2).skip(1) {
        map.put(
            map.camera.middle(step[0]),
            arrow_between(step[0].centre(), step[1].centre()),
            theme.bold(theme.palette.good),
        );
    }
    if let Some(&refuge) = way.last() {
        let is_bush = map.view.ground_at(refuge) == Some(Ground::Bush);
        map.put(map.camera.middle(refuge), if is_bush { "%%" } else { "(O" }, theme.banner(theme.palette.good));
    }
}
