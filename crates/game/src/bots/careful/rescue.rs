//! Goes to help a friend who is downed or held.

use woodlands_core::grid::{Studs, Ticks};

use crate::bots::intent::BotIntent;
use crate::bots::pathfinding::{self, PathFollower, TileCosts};
use crate::bots::perception::{Perception, SeenFriend};
use crate::client::View;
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
    let helped = view.party().helping().and_then(|(id, _)| perception.friends.iter().find(|friend| friend.id == id));
    let needy = perception.friends.iter().filter(|friend| needs_help(friend, view, perception));
    let friend = helped.or_else(|| needy.min_by_key(|friend| friend.at.distance_squared(at)))?;
    let is_beside = friend.at.is_within(view.tuning().player.reach - Studs::whole(1), at);
    Some(match (is_beside, helped) {
        (true, Some(_)) => BotIntent::default(),
        (true, None) => BotIntent::press(Action::Interact),
        (false, _) => {
            let sprint = !friend.at.is_within(SPRINT_BEYOND, at) && perception.to_watch.is_empty();
            BotIntent {
                sprint,
                ..BotIntent::walk(route.towards(view, pathfinding::way_to_friend(view, friend.at), costs))
            }
        }
    })
}

fn needs_help(friend: &SeenFriend, view: &View, perception: &Perception) -> bool {
    let is_nearer = |other: &SeenFriend| {
        !other.is_held
            && (other.at.distance_squared(friend.at), other.id) < (view.at().distance_squared(friend.at), view.you())
    };
    // Leaving the path would give the Watcher a second victim, and the next campfire brings the friend back.
    let is_bait = || perception.hunter().is_some() && !pathfinding::is_near_trail(view, friend.at);
    let is_in_need = match friend.status {
        Status::Downed => {
            friend.downed_until.is_some_and(|until| until < view.now() + URGENT)
                || !perception.standing_friends().any(is_nearer)
        }
        Status::Standing => friend.is_held && friend.at.is_within(FREEING_RANGE, view.at()),
        _ => false,
    };
    is_in_need && !view.is_held() && !is_bait()
}
