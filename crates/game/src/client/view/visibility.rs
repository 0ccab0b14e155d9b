//! Decides whether the player can see a creature or its thread.

use woodlands_core::common::{EnemyState, Property, ShowWhen, Tell};
use woodlands_core::grid::{Segment, Studs, Ticks};

use super::View;
use crate::client::Sighting;
use crate::protocol::Creature;

/// A dazzled flower stops showing, and is heard instead, this long before it can move again.
const AFTERIMAGE_FADES: Ticks = Ticks(15);

#[doc(hidden)]
impl View<'_> {
    /// Whether a creature is drawn as itself.
    pub(in crate::client) fn shows(&self, creature: &Creature) -> bool {
        let state = &self.client.state;
        let at = creature.at;
        match creature.model.state_info(creature.state).shows {
            ShowWhen::Never => false,
            _ if self.reveal => true,
            _ if self.unconfirmed.binary_search(&creature.id).is_ok() => false,
            _ if self.is_afterimage(creature) => true,
            _ if at.is_within(self.stats().insight, self.at()) && self.stats().insight.0 > 0 => true,
            ShowWhen::Always => true,
            _ if self.is_close_enough_to_show(creature) => true,
            ShowWhen::WithThread => self.sees(at) || self.shows_thread_of(creature),
            ShowWhen::BesideLight => at.tile().block().any(|tile| self.can_make_out(tile)),
            ShowWhen::Dragging => self.sees(at) || state.drag.active && state.drag.flower == creature.id,
            ShowWhen::InOutline if self.is_shuttered() && self.can_make_out(at.tile()) => true,
            ShowWhen::Lit | ShowWhen::InOutline => self.sees(at) || state.mind.controller() == Some(creature.id),
            ShowWhen::Close => {
                let is_made_out = self.is_in_light(at) || self.is_shuttered() && self.can_make_out(at.tile());
                at.is_within(self.me().stats.snare_tell, self.at()) && is_made_out
            }
        }
    }

    /// Whether a flower is still dazzled after the light left it, and so still shows. It fades in time to be lit again.
    fn is_afterimage(&self, creature: &Creature) -> bool {
        let ghosts = &self.client.state.memory.ghosts;
        let is_as_seen = |ghost: &Creature| (ghost.at, ghost.state) == (creature.at, creature.state);
        self.is_shuttered()
            && creature.kind.has(Property::FrozenByLight)
            && creature.state != EnemyState::Idle
            && self.dark_for() + AFTERIMAGE_FADES < self.stats().afterglow
            && ghosts.binary_search_by_key(&creature.id, |it| it.id).is_ok_and(|index| is_as_seen(&ghosts[index]))
    }

    fn is_close_enough_to_show(&self, it: &Creature) -> bool {
        let within = it.model.state_info(it.state).shows_within.as_ref();
        within.is_some_and(|reach| it.at.is_within(self.number(it, reach), self.at()))
    }

    /// Whether any of a creature's thread can be made out.
    fn shows_thread_of(&self, creature: &Creature) -> bool {
        let thread = self.client.state.threads.of(creature.id);
        thread.is_some_and(|thread| thread.points(Studs::whole(1)).any(|at| self.can_make_out(at.tile())))
    }

    /// The thread that a creature has, or had when it was last seen.
    pub fn thread_of(&self, it: &Sighting) -> Option<Segment> {
        matches!(it.state_info().tell, Some(Tell::Thread(_))).then(|| self.client.state.threads.of(it.creature.id))?
    }
}
