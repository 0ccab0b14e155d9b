//! Keeps a bot with its party: not far ahead of the last player, not crowding another, and not leaving alone.

use crate::bots::route::{self, Route, Tolls};
use crate::bots::senses::{Mate, Senses};
use crate::bots::urge::Urge;
use crate::client::View;
use crate::grid::{Point, Studs};

/// It waits when it is this far ahead of the last player, and goes on when they have caught up.
const LEAD: Studs = Studs::whole(14);
const CAUGHT_UP: Studs = Studs::whole(9);
/// This far ahead of the last player it walks back. This far behind the first it runs.
const STRAYED: Studs = Studs::whole(28);
/// It lets a friend who is this near go first, until they are the second distance away.
const ELBOW: Studs = Studs::whole(2);
const IN_FILE: Studs = Studs::whole(4);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Pace {
    #[default]
    Onwards,
    GivingWay,
    Waiting,
    GoingBack,
}

#[derive(Default)]
pub struct Escort(Pace);

impl Escort {
    /// `None` if the bot is free to walk on.
    pub fn hold_back(&mut self, view: &View, senses: &Senses, route: &mut Route, tolls: &Tolls) -> Option<Urge> {
        let last = senses.standing().min_by_key(|mate| along(view, mate.at))?;
        self.0 = self.pace(view, senses, last);
        // It is only safe to stand on the path or in a hiding place.
        let stance = view.me().stance;
        match self.0 {
            Pace::GoingBack if senses.hunter().is_none() => {
                Some(Urge::walk(route.towards(view, route::way_to_friend(view, last.at), tolls)))
            }
            Pace::Onwards => None,
            _ => (stance.on_path || stance.hiding && senses.hunter().is_some()).then(Urge::default),
        }
    }

    fn pace(&self, view: &View, senses: &Senses, last: &Mate) -> Pace {
        let (trail, here) = (&view.map().trail, along(view, view.at()));
        let (lead, to_goal) = (here - along(view, last.at), trail.along(trail.last()) - here);
        let room = if self.0 == Pace::GivingWay { IN_FILE } else { ELBOW };
        let goes_first = |mate: &Mate| mate.id < view.you() && mate.is_walking && mate.at.is_within(room, view.at());
        match self.0 {
            _ if lead > STRAYED => Pace::GoingBack,
            Pace::GoingBack if lead > LEAD => Pace::GoingBack,
            Pace::GoingBack | Pace::Waiting if lead > CAUGHT_UP => Pace::Waiting,
            _ if lead > LEAD.min(to_goal) => Pace::Waiting,
            _ if senses.to_watch.is_empty() && senses.hunter().is_none() && senses.standing().any(goes_first) => {
                Pace::GivingWay
            }
            _ => Pace::Onwards,
        }
    }
}

/// Whether to run after the others. It saves some breath in case of a howl.
pub fn is_left_behind(view: &View, senses: &Senses) -> bool {
    let is_far_ahead = |mate: &Mate| along(view, mate.at) > along(view, view.at()) + STRAYED;
    let breath = if view.me().intent.sprint { 50 } else { 80 };
    view.me().vitals.breath > breath && senses.to_watch.is_empty() && senses.standing().any(is_far_ahead)
}

/// How far along the trail a place is.
fn along(view: &View, at: Point) -> Studs {
    let trail = &view.map().trail;
    trail.along(trail.nearest(at.tile()))
}
