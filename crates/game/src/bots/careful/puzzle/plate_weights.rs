//! Ways to weigh down a plate without standing on it: a thrown thing, or a creature that rushes at noise.

use woodlands_core::common::{Effect, EnemyState, Footstep, Ground, Modifier, Property};
use woodlands_core::grid::{Segment, Studs, Ticks, Tile};

use super::errand::{Deed, Errand};
use super::survey::Survey;
use crate::client::View;

/// How long a throw is watched.
const THROW_WAIT: Ticks = Ticks(10);
/// A throw from nearer than this could pass over the plate.
const SHORTEST_THROW: Studs = Studs::whole(4);
/// The margin on the range of a throw or a noise, because the bot never stands exactly on a tile's centre.
const MARGIN: Studs = Studs::whole(1);

/// How far the item in a slot is thrown, if it has weight or makes a noise where it lands.
pub fn throw_range(view: &View, slot: usize) -> Option<Studs> {
    range_of(view.tuning().item((*view.me().pockets.get(slot)?)?))
}

pub fn range_of(item: &Modifier) -> Option<Studs> {
    let has_use = item.now.iter().any(|effect| matches!(effect, Effect::Weigh | Effect::Noise(_)));
    item.now.iter().find_map(|effect| if let Effect::Throw(range) = effect { has_use.then_some(*range) } else { None })
}

/// A throw on to the plate, from the nearest spot with a clear line.
pub fn throw(view: &View, survey: &Survey, plate: Tile) -> Option<Errand> {
    let (slot, range) = (0..view.me().pockets.len()).find_map(|slot| Some((slot, throw_range(view, slot)?)))?;
    let flies_over = |tile| view.ground_at(tile).is_some_and(|ground| ground.is_walkable() || ground == Ground::Water);
    let has_clear_line = |spot: &Tile| {
        let line = Segment(spot.centre(), plate.centre());
        (SHORTEST_THROW..=range - MARGIN).contains(&spot.centre().distance(plate.centre()))
            && line.points(Studs(MARGIN.0 / 2)).all(|at| flies_over(at.tile()))
    };
    // Along a row or a column, an error of a stud does not bring a trunk into the line.
    let is_square = |spot: &Tile| spot.col == plate.col || spot.row == plate.row;
    let stand = survey.tiles().filter(is_square).chain(survey.tiles()).find(has_clear_line)?;
    Some(Errand::new(stand, Deed::Use { slot, target: plate }, THROW_WAIT))
}

/// A noise on the plate, or as near to it as the bot can get, if a creature would hear it.
pub fn lure(view: &View, survey: &Survey, plate: Tile) -> Option<Errand> {
    let spot = survey.closest_to(plate);
    let listeners =
        view.creatures().filter(|it| it.kind().has(Property::HearsSteps) && it.state() != EnemyState::Spent);
    let gap = listeners.map(|it| it.at().distance(spot.centre())).min()?;
    let is_heard = |step| gap + MARGIN <= view.steering().earshot(step);
    if is_heard(Footstep::Landing) {
        return Some(Errand::new(spot, Deed::Lure { runs: false }, view.stats().jump + Ticks::ONE));
    }
    is_heard(Footstep::Sprint).then(|| Errand::new(spot, Deed::Lure { runs: true }, Ticks::ONE))
}
