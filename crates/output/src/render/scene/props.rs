//! The props of a scene, each as it was last seen. A gate's own tiles are part of the ground.

use woodlands_core::grid::{Point, Ticks, Tile};
use woodlands_core::level::PropKind;
use woodlands_core::sort;
use woodlands_game::client::{TileLight, View};

use super::ground::GroundLayer;

/// How long it shows that a prop has changed.
const CHANGE_TIME: Ticks = Ticks(15);
/// By this age every figure has finished arriving. With flicker off, that is how each is shown.
const SETTLED: Ticks = Ticks::seconds(60);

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
#[allow(clippy::struct_excessive_bools, reason = "they are independent")]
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
    /// It shows with no light on it.
    pub is_moonlit: bool,
    /// How long a figure has been there, if it was not at the start. Its drawing's time counts from then.
    pub age: Option<Ticks>,
}

impl<'a> PropFigure<'a> {
    /// One that is lit, and that has not changed.
    pub(super) fn plain(tile: Tile, shape: PropShape<'a>, is_on: bool) -> Self {
        let at = tile.centre();
        Self { at, shape, is_on, is_lit: true, is_in_reach: false, change: 0.0, is_moonlit: false, age: None }
    }
}

pub(super) fn figure<'a>(tile: Tile, art: &'a str, ground: &GroundLayer) -> PropFigure<'a> {
    PropFigure {
        is_lit: ground.light(tile) >= TileLight::Glow,
        ..PropFigure::plain(tile, PropShape::Figure(art), true)
    }
}

pub(super) fn all<'a>(view: &View<'a>, ground: &GroundLayer, flicker: bool) -> Vec<PropFigure<'a>> {
    let at_hand = view.prop_to_work().map(|prop| prop.id);
    let radius = ground.area.width.max(ground.area.height) as i32;
    let mut figures = Vec::new();
    for prop in view.props_near(radius).into_iter().chain(view.moonlit_figures(radius)) {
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
        let came_at = prop.changed_at.filter(|_| prop.kind == PropKind::Figure);
        let shows = |&tile: &Tile| prop.is_moonlit || ground.is_known(tile);
        figures.extend([first].into_iter().chain(last).filter(shows).map(|tile| PropFigure {
            is_lit: prop.is_moonlit || ground.light(tile) >= TileLight::Glow,
            is_in_reach: at_hand == Some(prop.id),
            change: left as f32 / CHANGE_TIME.0 as f32,
            is_moonlit: prop.is_moonlit,
            age: came_at.map(|at| if flicker { Ticks(view.tick().saturating_sub(at.0)) } else { SETTLED }),
            ..PropFigure::plain(tile, shape, prop.is_on)
        }));
    }
    sort::by_key(&mut figures, |figure| figure.at.y);
    figures
}
