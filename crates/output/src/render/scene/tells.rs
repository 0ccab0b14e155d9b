//! The tells of a scene: the signs on the ground that warn of each creature, and the way to a hiding place.

use woodlands_core::common::{CreatureSight, Ink, Tell};
use woodlands_core::grid::{Point, Studs, Tile};
use woodlands_game::client::{Sighting, View};
use woodlands_game::protocol::Status;

use super::ground::GroundLayer;
use super::web_thread::ThreadFigure;

pub enum TellShape {
    /// Ground that is about to be struck.
    Circle(Ink),
    /// Leaves that fall where a step would wake the creature above.
    Leaves,
    /// Cracked earth, as far as the snare's trigger radius.
    Cracks,
    /// Specks over the ground on which the creature would feel a player.
    Motes(Ink),
    /// The ground that the creature sees.
    Stare(Box<CreatureSight>, Ink),
    /// How far the creature would hear the player's steps. `is_quiet` while the player creeps and cannot be heard.
    Earshot {
        is_quiet: bool,
    },
    Thread(ThreadFigure),
}

pub struct TellFigure {
    pub shape: TellShape,
    pub at: Point,
    /// 0 for a thread.
    pub radius: Studs,
    /// If not, it is only remembered.
    pub is_seen: bool,
    /// A number that stays with the creature, for patterns that must not change.
    pub seed: u32,
}

impl TellFigure {
    fn of(sighting: &Sighting, view: &View, flicker: bool) -> Option<Self> {
        let number = |key| view.number(&sighting.creature, key);
        let at = sighting.at();
        let is_seen = sighting.is_seen();
        let (shape, radius) = match sighting.state_info().tell.as_ref()? {
            // These show what a creature is doing now, so a ghost has none.
            Tell::Circle(..) | Tell::Leaves(_) | Tell::Stare(..) if !is_seen => return None,
            Tell::Circle(radius, ink) => (TellShape::Circle(*ink), number(radius)),
            Tell::Leaves(radius) => (TellShape::Leaves, number(radius)),
            Tell::Cracks(radius) => (TellShape::Cracks, number(radius)),
            Tell::Motes(radius, ink) => (TellShape::Motes(*ink), number(radius)),
            Tell::Stare(reach, ink) => {
                let reach = number(reach);
                let sight = CreatureSight::new(&view.map().terrain, at, reach);
                (TellShape::Stare(Box::new(sight), *ink), reach)
            }
            Tell::Earshot => {
                let (radius, is_quiet) = view.picture().hearing_ring();
                (TellShape::Earshot { is_quiet }, radius)
            }
            Tell::Thread(state) => (TellShape::Thread(ThreadFigure::of(sighting, *state, view, flicker)?), Studs(0)),
        };
        Some(Self { shape, at, radius, is_seen, seed: sighting.id() })
    }

    /// Whether the part of the tell that is on this tile may be shown.
    pub fn shows_on(&self, tile: Tile, ground: &GroundLayer) -> bool {
        match self.shape {
            TellShape::Leaves => ground.can_make_out(tile),
            TellShape::Motes(_) => ground.is_known(tile),
            _ => true,
        }
    }
}

pub(super) fn all(view: &View, flicker: bool) -> Vec<TellFigure> {
    view.creatures().filter_map(|sighting| TellFigure::of(&sighting, view, flicker)).collect()
}

/// A downed player needs no hiding place, because a sweep passes over them.
pub(super) fn way_to_refuge<'a>(view: &View<'a>) -> &'a [Tile] {
    let is_exposed = match view.party().spectated_player().and_then(|watched| view.party().friend(watched)) {
        Some(friend) => friend.status == Status::Standing && !friend.is_hiding,
        None => view.status() == Status::Standing && !view.is_hiding(),
    };
    if is_exposed && view.howl().is_some() { view.way_to_refuge() } else { &[] }
}
