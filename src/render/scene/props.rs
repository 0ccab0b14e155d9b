//! The props of a scene, each as it was last seen. A gate's own tiles are part of the ground.

use super::ground::GroundLayer;
use crate::client::{TileLight, View};
use crate::grid::{Point, Ticks, Tile};
use crate::level::PropKind;

/// How long it shows that a prop has changed.
const CHANGE_TIME: Ticks = Ticks(15);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PropShape<'a> {
    Brazier,
    Lever,
    Plate,
    Note,
    /// One end of a gate. A gate that moves unseen has none, because it must pass for plain woods.
    GatePost,
    /// With the name of its drawing.
    Figure(&'a str),
}

impl<'a> PropShape<'a> {
    /// The name of its drawing.
    pub fn name(self) -> &'a str {
        match self {
            Self::Brazier => "brazier",
            Self::Lever => "lever",
            Self::Plate => "plate",
            Self::Note => "note",
            Self::GatePost => "gate post",
            Self::Figure(name) => name,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct PropFigure<'a> {
    pub at: Point,
    pub shape: PropShape<'a>,
    /// Lit, pulled, pressed, read or open.
    pub is_on: bool,
    /// If not, it is only remembered.
    pub is_lit: bool,
    /// `Interact` would work it now.
    pub is_in_reach: bool,
    /// From 1, as it is seen to change, to 0.
    pub change: f32,
}

pub(super) fn figure<'a>(tile: Tile, art: &'a str, ground: &GroundLayer) -> PropFigure<'a> {
    let is_lit = ground.light(tile) >= TileLight::Glow;
    PropFigure {
        at: tile.centre(),
        shape: PropShape::Figure(art),
        is_on: true,
        is_lit,
        is_in_reach: false,
        change: 0.0,
    }
}

pub(super) fn all<'a>(view: &View<'a>, ground: &GroundLayer, flicker: bool) -> Vec<PropFigure<'a>> {
    let at_hand = view.prop_to_work().map(|prop| prop.id);
    let mut figures = Vec::new();
    for prop in view.props_near(ground.area.width.max(ground.area.height) as i32) {
        let shape = match prop.kind {
            PropKind::Brazier => PropShape::Brazier,
            PropKind::Lever => PropShape::Lever,
            PropKind::Plate => PropShape::Plate,
            PropKind::Note => PropShape::Note,
            PropKind::Gate if !prop.unseen => PropShape::GatePost,
            PropKind::Figure if prop.is_on => PropShape::Figure(prop.art),
            PropKind::Gate | PropKind::Figure | PropKind::Area => continue,
        };
        // A figure that has come must seem to have been there all along.
        let changed_at = prop.changed_at.filter(|_| flicker && prop.kind != PropKind::Figure);
        let left = changed_at.map_or(0, |at| (at + CHANGE_TIME).0.saturating_sub(view.tick()));
        let first = prop.bounds.corner;
        let last = Some(prop.bounds.end().offset(-1, -1)).filter(|&last| last != first);
        figures.extend([first].into_iter().chain(last).filter(|&tile| ground.is_known(tile)).map(|tile| PropFigure {
            at: tile.centre(),
            shape,
            is_on: prop.is_on,
            is_lit: ground.light(tile) >= TileLight::Glow,
            is_in_reach: at_hand == Some(prop.id),
            change: left as f32 / CHANGE_TIME.0 as f32,
        }));
    }
    figures.sort_by_key(|figure| figure.at.y);
    figures
}
