//! The rivals of a race. They give no light, and show only on ground that the player knows, so they reveal nothing.

use woodlands_core::grid::{Point, Ticks};
use woodlands_game::client::View;
use woodlands_game::protocol::Rival;

use super::ground::GroundLayer;

#[derive(Clone, Copy, Debug)]
pub struct RivalFigure<'a> {
    pub at: Point,
    pub name: &'a str,
    /// If so, it is a grave. If not, it is a pale lantern.
    pub has_fallen: bool,
    pub is_walking: bool,
    pub faces_west: bool,
}

pub(super) fn all<'a>(view: &View<'a>, ground: &GroundLayer) -> Vec<RivalFigure<'a>> {
    let figure = |rival: &'a Rival| {
        let grave = rival.grave_at(view.now());
        let (leg, at) = grave.or_else(|| rival.place_at(view.now()))?;
        let before = rival.place_at(Ticks(view.now().0.saturating_sub(1))).map_or(at, |(_, before)| before);
        let figure = RivalFigure {
            at,
            name: &rival.name,
            has_fallen: grave.is_some(),
            is_walking: before != at,
            faces_west: at.x < before.x,
        };
        (leg == view.road().leg() && ground.is_known(at.tile())).then_some(figure)
    };
    view.rivals().iter().filter_map(figure).collect()
}
