//! The threads that the player can see, and the creature that holds the player.

use super::View;
use crate::client::Sighting;
use crate::common::Tell;
use crate::grid::{Segment, Studs};
use crate::protocol::Creature;

impl<'a> View<'a> {
    /// The thread that a creature has, or had when it was last seen.
    pub(crate) fn thread_of(&self, it: &Sighting) -> Option<Segment> {
        matches!(it.bearing().tell, Some(Tell::Thread(_))).then(|| self.client.state.threads.of(it.creature.id))?
    }

    /// Whether any of a creature's thread can be made out.
    pub(super) fn shows_thread_of(&self, creature: &Creature) -> bool {
        let thread = self.client.state.threads.of(creature.id);
        thread.is_some_and(|thread| thread.points(Studs::whole(1)).any(|at| self.can_make_out(at.tile())))
    }

    /// What the player is struggling against.
    pub(crate) fn captor(&self) -> Option<&'a Creature> {
        self.replica().creature(self.drag().flower).filter(|_| self.is_dragged())
    }
}
