//! Finds what a player points at, and tells every player.

use woodlands_core::common::{Intent, Lantern, ShowWhen};
use woodlands_core::grid::Heading;

use crate::server::prelude::*;

pub struct MarkPointedSpots;

#[derive(SystemData)]
pub struct PointData<'a> {
    game: ReadExpect<'a, GameContext>,
    party: Read<'a, Party>,
    registry: Read<'a, EntityRegistry>,
    positions: ReadStorage<'a, Position>,
    gazes: ReadStorage<'a, Gaze>,
    intents: ReadStorage<'a, Intent>,
    lanterns: ReadStorage<'a, Lantern>,
    stats: ReadStorage<'a, Stats>,
    kinds: ReadStorage<'a, EnemyType>,
    models: ReadStorage<'a, ModelRef>,
    states: ReadStorage<'a, EnemyState>,
}

impl<'a> Skippable<'a> for PointData<'a> {
    type Check = Read<'a, PointRequests>;

    fn is_due(point_requests: Self::Check) -> bool {
        !point_requests.0.is_empty()
    }
}

impl<'a> System<'a> for MarkPointedSpots {
    type SystemData = (IfDue<PointData<'a>>, Write<'a, PointRequests>, Lazy<'a, Write<'a, Outbox>>);

    fn run(&mut self, (IfDue(data), mut point_requests, mut outbox): Self::SystemData) {
        let Some(data) = data else { return };
        for player in point_requests.0.drain(..) {
            // A spectator points from their friend's position, and along the friend's gaze unless they aim.
            let eye = data.party.viewpoint(player);
            let gaze = data.intents[player].aim.unwrap_or(data.gazes[eye].0);
            let (at, kind) = data.creature_along(eye, gaze).unwrap_or_else(|| (data.ground_along(eye, gaze), None));
            outbox.for_all.push(SyncEvent::Pointed { by: player.id, at, kind });
        }
    }
}

impl PointData<'_> {
    /// The visible creature that is nearest to the line of the gaze.
    fn creature_along(&self, eye: Player, gaze: Heading) -> Option<(Point, Option<EnemyKind>)> {
        let from = self.positions[eye].0;
        let half_cone = i32::from(self.game.tuning.together.point_cone) / 2;
        let ahead = self.registry.awake.iter().filter_map(|&(_, entity)| {
            let at = self.positions.get(entity)?.0;
            let kind = self.kinds.get(entity)?.0;
            let shows = self.models.get(entity)?.0.state_info(self.states.get(entity)?.0).shows;
            (gaze.is_within(half_cone, at - from) && self.is_visible_to(eye, at, shows)).then_some((at, Some(kind)))
        });
        let lean = |at: Point| Heading::between(from, at).map_or(0, |it| -it.vector().dot(gaze.vector()));
        ahead.min_by_key(|&(at, _)| (lean(at), at.distance_squared(from)))
    }

    /// Pointing must not reveal anything that the screen does not show.
    fn is_visible_to(&self, eye: Player, at: Point, shows: ShowWhen) -> bool {
        let from = self.positions[eye].0;
        let tuning = &self.game.tuning;
        let near = self.party.in_woods().filter(|&it| self.positions[it].0.is_within(tuning.together.share, from));
        let mut lanterns = near.map(|it| &self.lanterns[it]);
        at.is_within(tuning.sight.hearing, from)
            && match shows {
                ShowWhen::Never => false,
                ShowWhen::Always => true,
                ShowWhen::BesideLight => lanterns.any(|it| at.tile().block().any(|tile| it.lights(tile))),
                ShowWhen::Close => at.is_within(self.stats[eye].snare_tell, from) && lanterns.any(|it| it.shows(at)),
                ShowWhen::Lit | ShowWhen::InOutline | ShowWhen::Dragging | ShowWhen::WithThread => {
                    lanterns.any(|it| it.shows(at))
                }
            }
    }

    /// The first obstacle along the gaze, or else the ground some steps ahead.
    fn ground_along(&self, eye: Player, gaze: Heading) -> Point {
        let from = self.positions[eye].0;
        let reach = self.game.tuning.together.point_reach.min(Studs::whole(30));
        let along = |length| (from + gaze.vector().with_length(length)).tile();
        let mut tiles = (1..=2 * i64::from(reach.tiles())).map(|studs| along(Studs::whole(studs)));
        let is_solid = |&tile: &Tile| tile != from.tile() && self.game.terrain().ground(tile).blocks_sight();
        tiles.find(is_solid).unwrap_or(along(reach)).centre()
    }
}
