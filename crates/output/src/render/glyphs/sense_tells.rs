//! Draws the tells that show how far a creature sees, hears or feels, in glyphs.

use woodlands_core::common::{CreatureSight, Ink};
use woodlands_core::grid::{Point, Studs};

use super::tell_style::{TellColours, is_bare, squares_around};
use crate::render::camera::Square;
use crate::render::map_canvas::MapCanvas;
use crate::render::position_hash;
use crate::render::scene::TellFigure;

/// The bare cells of an area within `reach` of `centre`, each with whether it is on the area's edge.
fn cells(map: &MapCanvas, centre: Point, reach: Studs, covers: impl Fn(Point) -> bool) -> Vec<((i32, i32), bool)> {
    let is_inside = |place| covers(map.camera.point_at(place));
    let is_edge = |(x, y)| ![(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().all(is_inside);
    let bare = squares_around(map, centre, reach).filter(|&square| is_bare(&map.scene.ground, square));
    bare.flat_map(Square::cells).filter(|&place| is_inside(place)).map(|place| (place, is_edge(place))).collect()
}

/// Tints all that the creature sees, so that each trunk's shadow shows as safe. Between stares only the edge shows.
pub fn stare(map: &mut MapCanvas, tell: &TellFigure, sight: &CreatureSight, ink: Ink) {
    let theme = map.canvas.theme;
    let colours = TellColours::of(theme, ink);
    let is_due = matches!(ink, Ink::Danger | Ink::Warning);
    for (place, is_edge) in cells(map, tell.at, tell.radius, |at| sight.covers(at)) {
        if let Some(cell) = map.canvas.cell(map.camera.area, place).filter(|_| is_due) {
            cell.set_bg(colours.paper);
        }
        // Without shades there may be no tint, and the edge alone does not say which side is safe.
        let is_hatched = is_due && !theme.has_shades() && (place.0 + 2 * place.1) % 4 == 0;
        if is_edge || is_hatched {
            map.put(place, if ink == Ink::Danger { "!" } else { "·" }, theme.bold(colours.ring));
        }
    }
}

/// A ring as wide as the player's steps can be heard. It is grey while they creep.
pub fn earshot(map: &mut MapCanvas, tell: &TellFigure, is_quiet: bool) {
    let theme = map.canvas.theme;
    let middle = map.camera.cell(tell.at).0;
    let reach = tell.radius + Studs(map.camera.row_height().0 / 4);
    let ring =
        cells(map, tell.at, reach, |at| at.is_within(reach, tell.at)).into_iter().filter(|&(_, is_edge)| is_edge);
    for (place, _) in ring {
        match (is_quiet, place.0 < middle) {
            (true, _) => map.put(place, "·", theme.ink(theme.palette.quiet)),
            (false, is_west) => map.put(place, if is_west { "(" } else { ")" }, theme.ink(theme.palette.warning)),
        }
    }
}

/// Specks rise over the known ground on which the creature would feel a player, most thickly at its edge.
pub fn motes(map: &mut MapCanvas, tell: &TellFigure, ink: Ink) {
    let reach = tell.radius;
    let theme = map.canvas.theme;
    let camera = map.camera;
    let risen = map.scene.beat(9) as i32;
    let colour = theme.palette.ink(ink);
    let (left, top) = camera.cell(tell.at);
    let style = theme.ink(if tell.is_seen { colour } else { colour.towards(theme.palette.memory, 45) });
    for ((x, y), is_edge) in cells(map, tell.at, reach, |at| at.is_within(reach, tell.at)) {
        let is_shown = tell.shows_on(camera.point_at((x, y)).tile(), &map.scene.ground);
        if is_shown && position_hash(x - left, y - top + risen, 11).is_multiple_of(if is_edge { 2 } else { 12 }) {
            map.put((x, y), "°", style);
        }
    }
}
