//! Keeps a bot with its party: not far ahead of the last player, not crowding another, and not leaving alone.

use woodlands_core::grid::{Point, Studs};

use crate::bots::intent::BotIntent;
use crate::bots::pathfinding::{self, PathFollower, TileCosts};
use crate::bots::perception::{Perception, SeenFriend};
use crate::client::View;

/// It waits when it is this far ahead of the last player, and goes on when they have caught up.
const MAX_LEAD: Studs = Studs::whole(14);
const CAUGHT_UP: Studs = Studs::whole(9);
/// This far ahead of the last player it walks back. This far behind the first it runs.
const STRAYED: Studs = Studs::whole(28);
/// It lets a friend who is this near go first, until they are the second distance away.
const GIVE_WAY_WITHIN: Studs = Studs::whole(2);
const GIVE_WAY_UNTIL: Studs = Studs::whole(4);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum FormationState {
    #[default]
    Onwards,
    GivingWay,
    Waiting,
    GoingBack,
}

#[derive(Default)]
pub struct Formation(FormationState);

impl Formation {
    /// `None` if the bot is free to walk on.
    pub fn hold_back(
        &mut self,
        view: &View,
        perception: &Perception,
        route: &mut PathFollower,
        costs: &TileCosts,
    ) -> Option<BotIntent> {
        // Once a player waits at the end of the leg, the party leaves soon, and whoever is late pays for it.
        if view.road().leaves_at.is_some() {
            return None;
        }
        let last = perception.standing_friends().min_by_key(|friend| trail_distance(view, friend.at))?;
        self.0 = self.next_state(view, perception, last);
        // It is only safe to stand on the path or in a hiding place.
        let stance = view.me().stance;
        match self.0 {
            FormationState::GoingBack if perception.hunter().is_none() => {
                Some(BotIntent::walk(route.towards(view, pathfinding::way_to_friend(view, last.at), costs)))
            }
            FormationState::Onwards => None,
            _ => (stance.on_path || stance.hiding && perception.hunter().is_some()).then(BotIntent::default),
        }
    }

    fn next_state(&self, view: &View, perception: &Perception, last: &SeenFriend) -> FormationState {
        let trail = &view.map().trail;
        let here = trail_distance(view, view.at());
        let lead = here - trail_distance(view, last.at);
        let to_goal = trail.along(trail.last()) - here;
        let room = if self.0 == FormationState::GivingWay { GIVE_WAY_UNTIL } else { GIVE_WAY_WITHIN };
        let goes_first =
            |friend: &SeenFriend| friend.id < view.you() && friend.is_walking && friend.at.is_within(room, view.at());
        match self.0 {
            _ if lead > STRAYED => FormationState::GoingBack,
            FormationState::GoingBack if lead > MAX_LEAD => FormationState::GoingBack,
            FormationState::GoingBack | FormationState::Waiting if lead > CAUGHT_UP => FormationState::Waiting,
            _ if lead > MAX_LEAD.min(to_goal) => FormationState::Waiting,
            _ if perception.to_watch.is_empty()
                && perception.hunter().is_none()
                && perception.standing_friends().any(goes_first) =>
            {
                FormationState::GivingWay
            }
            _ => FormationState::Onwards,
        }
    }
}

/// Whether to run after the others. It saves some breath in case of a howl.
pub fn is_left_behind(view: &View, perception: &Perception) -> bool {
    let is_far_ahead =
        |friend: &SeenFriend| trail_distance(view, friend.at) > trail_distance(view, view.at()) + STRAYED;
    let breath = if view.me().intent.sprint { 50 } else { 80 };
    view.me().vitals.breath > breath
        && perception.to_watch.is_empty()
        && perception.standing_friends().any(is_far_ahead)
}

/// How far along the trail a place is.
fn trail_distance(view: &View, at: Point) -> Studs {
    let trail = &view.map().trail;
    trail.along(trail.nearest(at.tile()))
}
