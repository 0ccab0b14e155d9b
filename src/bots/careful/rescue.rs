//! Goes to help a friend who is downed or held.

use crate::bots::intent::BotIntent;
use crate::bots::pathfinding::{self, PathFollower, TileCosts};
use crate::bots::perception::{Perception, SeenFriend};
use crate::client::View;
use crate::grid::{Studs, Ticks};
use crate::protocol::{Action, Status};

/// From further away than this, the hold would end before the bot arrived.
const FREEING_RANGE: Studs = Studs::whole(20);
/// When a downed friend has less time left than this, the bot goes even if someone else is nearer.
const URGENT: Ticks = Ticks::seconds(24);
const SPRINT_BEYOND: Studs = Studs::whole(12);

/// `None` if nobody needs this bot's help.
pub fn help_friend(
    view: &View,
    perception: &Perception,
    route: &mut PathFollower,
    costs: &TileCosts,
) -> Option<BotIntent> {
    let at = view.at();
    let helped = view.helping().and_then(|(id, _)| perception.friends.iter().find(|mate| mate.id == id));
    let needy = perception.friends.iter().filter(|mate| needs_help(mate, view, perception));
    let mate = helped.or_else(|| needy.min_by_key(|mate| mate.at.distance_squared(at)))?;
    let is_beside = mate.at.is_within(view.tuning().player.reach - Studs::whole(1), at);
    Some(match (is_beside, helped) {
        (true, Some(_)) => BotIntent::default(),
        (true, None) => BotIntent::press(Action::Interact),
        (false, _) => {
            let sprint = !mate.at.is_within(SPRINT_BEYOND, at) && perception.to_watch.is_empty();
            BotIntent {
                sprint,
                ..BotIntent::walk(route.towards(view, pathfinding::way_to_friend(view, mate.at), costs))
            }
        }
    })
}

fn needs_help(mate: &SeenFriend, view: &View, perception: &Perception) -> bool {
    let is_nearer = |other: &SeenFriend| {
        !other.is_held
            && (other.at.distance_squared(mate.at), other.id) < (view.at().distance_squared(mate.at), view.you())
    };
    // Leaving the path would give the Watcher a second victim, and the next campfire brings the friend back.
    let is_bait = || perception.hunter().is_some() && !pathfinding::is_near_trail(view, mate.at);
    let is_in_need = match mate.status {
        Status::Downed => {
            mate.downed_until.is_some_and(|until| until < view.now() + URGENT)
                || !perception.standing_friends().any(is_nearer)
        }
        Status::Standing => mate.is_held && mate.at.is_within(FREEING_RANGE, view.at()),
        _ => false,
    };
    is_in_need && !view.is_held() && !is_bait()
}
