//! Goes to help a friend who is downed or held.

use crate::bots::route::{self, Route, Tolls};
use crate::bots::senses::{Mate, Senses};
use crate::bots::urge::Urge;
use crate::client::View;
use crate::grid::{Studs, Ticks};
use crate::protocol::{Action, Status};

/// From further away than this, the hold would end before the bot arrived.
const FREEING_RANGE: Studs = Studs::whole(20);
/// When a downed friend has less time left than this, the bot goes even if someone else is nearer.
const PRESSING: Ticks = Ticks::seconds(24);
const FAR: Studs = Studs::whole(12);

/// `None` if nobody needs this bot's help.
pub fn give(view: &View, senses: &Senses, route: &mut Route, tolls: &Tolls) -> Option<Urge> {
    let at = view.at();
    let helped = view.helping().and_then(|(id, _)| senses.friends.iter().find(|mate| mate.id == id));
    let needy = senses.friends.iter().filter(|mate| needs(mate, view, senses));
    let mate = helped.or_else(|| needy.min_by_key(|mate| mate.at.distance_squared(at)))?;
    let is_beside = mate.at.is_within(view.tuning().player.reach - Studs::whole(1), at);
    Some(match (is_beside, helped) {
        (true, Some(_)) => Urge::default(),
        (true, None) => Urge::to(Action::Interact),
        (false, _) => {
            let sprint = !mate.at.is_within(FAR, at) && senses.to_watch.is_empty();
            Urge { sprint, ..Urge::walk(route.towards(view, route::way_to_friend(view, mate.at), tolls)) }
        }
    })
}

fn needs(mate: &Mate, view: &View, senses: &Senses) -> bool {
    let is_nearer = |other: &Mate| {
        !other.is_held
            && (other.at.distance_squared(mate.at), other.id) < (view.at().distance_squared(mate.at), view.you())
    };
    // Leaving the path would give the Watcher a second victim, and the next campfire brings the friend back.
    let is_bait = || senses.hunter().is_some() && !route::is_near_trail(view, mate.at);
    let is_in_need = match mate.status {
        Status::Downed => {
            mate.downed_until.is_some_and(|until| until < view.now() + PRESSING) || !senses.standing().any(is_nearer)
        }
        Status::Standing => mate.is_held && mate.at.is_within(FREEING_RANGE, view.at()),
        _ => false,
    };
    is_in_need && !view.is_held() && !is_bait()
}
