//! Opening and closing the camp, and carrying out what is chosen in it.

use super::Play;
use crate::grid::Ticks;
use crate::protocol::ToHost;
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::screens::Next;
use crate::ui::screens::camp::{Camp, CampWish};
use crate::ui::screens::campfire::Campfire;

impl Play {
    /// Opens the camp at a new campfire, if there is anything to choose. `has_boons` is whether it offers a boon.
    pub(super) fn sit_down(&mut self, has_boons: bool, context: &Context) -> Next {
        let view = self.client.view();
        if !Camp::is_for(&view) {
            return if has_boons { self.hold_for(Campfire::new(&view), context) } else { Next::Stay };
        }
        let has_a_choice =
            has_boons || view.wares().next().is_some() || view.chart().ways.len() > 1 && view.vote().is_none();
        if has_a_choice && view.me().stance.safe {
            self.open_camp(Camp::new(&view).map(|camp| camp.unasked(context.now)));
        }
        Next::Stay
    }

    pub(super) fn ask_for_camp(&mut self, context: &Context) -> Next {
        let view = self.client.view();
        if !Camp::is_for(&view) {
            return self.hold_for(Campfire::new(&view), context);
        }
        self.open_camp(Camp::new(&view));
        Next::Stay
    }

    pub(super) fn open_map(&mut self) {
        self.open_camp(Camp::new(&self.client.view()).map(Camp::at_the_map));
    }

    /// Time stops for a player who is alone.
    fn open_camp(&mut self, camp: Option<Camp>) {
        let Some(camp) = camp else { return };
        (self.camp, self.has_changed) = (Some(camp), true);
        self.steering.cancel_stint();
        self.steering.let_go();
        if !self.is_in_party {
            self.connection.send(ToHost::Wait);
            self.next_tick = None;
        }
    }

    /// Opens or closes the camp after a tick. A party's game never pauses, so there the map does not open by itself,
    /// and the camp closes when the player is in danger.
    pub(super) fn follow_the_road(&mut self, context: &Context) {
        let view = self.client.view();
        if self.passage.follow(&view, context.now) {
            self.animator.settle(&self.client);
            (self.camp, self.has_seen_fork) = (None, false);
        } else if self.is_in_party {
            let is_in_danger = !view.me().stance.safe && (view.is_held() || view.howl().is_some());
            self.camp.take_if(|_| is_in_danger || view.hurt_within(Ticks::ONE).is_some());
        } else if view.is_on_the_brink()
            && view.vote().is_none()
            && self.camp.is_none()
            && !std::mem::replace(&mut self.has_seen_fork, true)
        {
            self.open_camp(Camp::new(&view).map(|camp| camp.at_the_map().unasked(context.now)));
        }
    }

    pub(super) fn camp_input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        let Some(camp) = &mut self.camp else { return Next::Stay };
        let (wish, mut next) = (camp.input(input, &self.client.view(), context), Next::Stay);
        if let CampWish::Do(action) | CampWish::DoAndGo(action) = wish {
            self.steering.queue(action);
            if !self.is_in_party {
                next = self.tick(context);
            }
        }
        if matches!(wish, CampWish::DoAndGo(_) | CampWish::Go) {
            self.camp = None;
            self.walk_on(context);
        }
        next
    }
}
