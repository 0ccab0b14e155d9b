//! Draws the tells that show how far a creature sees, hears or feels, in glyphs.

use super::threat::{Threat, is_bare, spots_around};
use crate::client::Sighting;
use crate::grid::{Point, Studs, Ticks};
use crate::picture::camera::Spot;
use crate::picture::scatter;
use crate::picture::scene::stage::MapCanvas;
use crate::rules::{Ink, Stare};

/// The bare cells of an area within `reach` of `centre`, each with whether it is on the area's edge.
fn cells(map: &MapCanvas, centre: Point, reach: Studs, covers: impl Fn(Point) -> bool) -> Vec<((i32, i32), bool)> {
    let is_inside = |place| covers(map.camera.point_at(place));
    let is_edge = |(x, y)| ![(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().all(is_inside);
    let bare = spots_around(map, centre, reach).filter(|&spot| is_bare(&map.view, spot));
    bare.flat_map(Spot::cells).filter(|&place| is_inside(place)).map(|place| (place, is_edge(place))).collect()
}

/// Tints all that the creature sees, so that each trunk's shadow shows as safe. Between stares only the edge shows.
pub fn stare(map: &mut MapCanvas, it: &Sighting, reach: Studs, ink: Ink) {
    let (theme, stare) = (map.canvas.theme, Stare::new(&map.view.map().terrain, it.at(), reach));
    let (threat, is_due) = (Threat::of(theme, ink), matches!(ink, Ink::Danger | Ink::Warning));
    for (place, is_edge) in cells(map, it.at(), reach, |at| stare.covers(at)) {
        if let Some(cell) = map.canvas.cell(map.camera.area, place).filter(|_| is_due) {
            cell.set_bg(threat.paper);
        }
        // Without shades there may be no tint, and the edge alone does not say which side is safe.
        let is_hatched = is_due && !theme.has_shades() && (place.0 + 2 * place.1) % 4 == 0;
        if is_edge || is_hatched {
            map.put(place, if ink == Ink::Danger { "!" } else { "·" }, theme.bold(threat.ring));
        }
    }
}

/// A ring as wide as the player's steps can be heard. It is grey while they creep.
pub fn earshot(map: &mut MapCanvas, it: &Sighting) {
    let (theme, (heard_from, is_quiet)) = (map.canvas.theme, map.view.ring_of_hearing());
    let (middle, reach) = (map.camera.cell(it.at()).0, heard_from + Studs(map.camera.row_height().0 / 4));
    let ring =
        cells(map, it.at(), reach, |at| at.is_within(reach, it.at())).into_iter().filter(|&(_, is_edge)| is_edge);
    for (place, _) in ring {
        match (is_quiet, place.0 < middle) {
            (true, _) => map.put(place, "·", theme.ink(theme.palette.quiet)),
            (false, is_west) => map.put(place, if is_west { "(" } else { ")" }, theme.ink(theme.palette.warning)),
        }
    }
}

/// Specks rise over the known ground on which the creature would feel a player, most thickly at its edge.
pub fn motes(map: &mut MapCanvas, it: &Sighting, reach: Studs, ink: Ink) {
    let (theme, camera, risen) = (map.canvas.theme, map.camera, map.beat(Ticks(9)) as i32);
    let (colour, (left, top)) = (theme.palette.ink(ink), camera.cell(it.at()));
    let style = theme.ink(if it.is_seen() { colour } else { colour.towards(theme.palette.memory, 45) });
    for ((x, y), is_edge) in cells(map, it.at(), reach, |at| at.is_within(reach, it.at())) {
        let is_known = map.view.ground_at(camera.point_at((x, y)).tile()).is_some();
        if is_known && scatter(x - left, y - top + risen, 11).is_multiple_of(if is_edge { 2 } else { 12 }) {
            map.put((x, y), "°", style);
        }
    }
}
