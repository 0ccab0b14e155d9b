//! Who does what when a party is barred. The player with the lowest id leads, and a bot beside them holds plates.

use woodlands_core::level::PropKind;

use super::survey::{Barrier, Survey};
use crate::bots::perception::{Perception, SeenFriend};
use crate::client::View;

/// The friend who leads on this side of the barrier, unless the bot does.
pub fn leader<'a>(view: &View, perception: &'a Perception, survey: &Survey) -> Option<&'a SeenFriend> {
    perception.standing_friends().find(|friend| friend.id < view.you() && survey.reaches(friend.at.tile()))
}

/// Whether a friend has yet to pass. Of two who each hold a plate, the one with the lower id goes.
pub fn is_anyone_waiting(view: &View, perception: &Perception, survey: &Survey, barrier: Barrier) -> bool {
    let holds_for_bot = |friend: &SeenFriend| {
        !barrier.traps_friend
            && friend.id > view.you()
            && survey.props_of(PropKind::Plate).any(|plate| plate.tile == friend.at.tile())
    };
    perception.standing_friends().any(|friend| !barrier.is_passed(view, friend.at) && !holds_for_bot(friend))
}

pub fn is_left_behind(view: &View, perception: &Perception, barrier: Barrier) -> bool {
    perception.standing_friends().any(|friend| barrier.is_passed(view, friend.at))
}

/// A gate that moves only when unseen needs the whole party to look away.
pub fn is_leader_looking_away(view: &View, perception: &Perception, barrier: Barrier) -> bool {
    let side = |at| barrier.is_passed(view, at);
    let leader =
        perception.standing_friends().find(|friend| friend.id < view.you() && side(friend.at) == side(view.at()));
    leader.is_some_and(|leader| {
        let lantern = view.party().friends_lanterns().find(|(friend, _)| friend.id == leader.id);
        let gaze = lantern.and_then(|(_, lantern)| lantern.gaze());
        gaze.is_none_or(|gaze| gaze.vector().dot(barrier.tile.centre() - leader.at) < 0)
    })
}
