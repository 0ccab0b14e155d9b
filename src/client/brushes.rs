//! Tracks the player's encounters with creatures, for the bestiary. The same rule applies to every kind.

use super::View;
use crate::grid::{Studs, Ticks};
use crate::protocol::{Creature, NetworkId, Outcome, Packet, Status, SyncEvent};
use crate::rules::{EnemyKind, EnemyState};

/// An encounter begins this near to an idle creature, or at twice the distance from an active one.
const NEAR: Studs = Studs::whole(10);
const LEFT_BEHIND: Studs = Studs::whole(28);
/// An active creature this close for this long counts as harm, even if it does no damage.
const UPON: (Studs, Ticks) = (Studs::whole(4), Ticks(16));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Experience {
    Met,
    /// Got away, but was harmed.
    Survived,
    /// Got away unharmed.
    Outwitted,
    Killed,
}

#[derive(Debug)]
struct Brush {
    with: NetworkId,
    kind: EnemyKind,
    upon_for: Ticks,
    has_cost: bool,
}

#[derive(Debug, Default)]
pub struct Brushes {
    /// How many of the view's `kinds_met` have been reported.
    met: usize,
    open: Vec<Brush>,
    /// Each creature counts only once.
    over: Vec<NetworkId>,
}

impl Brushes {
    /// Call this after the client has received `packet`.
    pub fn watch(&mut self, view: &View, packet: &Packet) -> Vec<(EnemyKind, Experience)> {
        let mut learnt: Vec<_> = view.met().iter().skip(self.met).map(|&kind| (kind, Experience::Met)).collect();
        self.met = view.met().len();
        self.begin(view);
        self.count_the_cost(view, packet);
        match view.me().ending {
            Some(ending) if ending.outcome == Outcome::Died => {
                learnt.extend(ending.killer.map(|killer| (killer, Experience::Killed)));
            }
            None if matches!(view.status(), Status::Downed | Status::Lost | Status::Away) => self.open.clear(),
            _ => learnt.extend(self.end(view)),
        }
        learnt
    }

    fn begin(&mut self, view: &View) {
        for creature in view.replica().creatures.iter().filter(|it| is_a_threat(it, view)) {
            self.open_with(creature);
        }
    }

    fn open_with(&mut self, &Creature { id, kind, .. }: &Creature) {
        if self.open.iter().all(|brush| brush.with != id) && !self.over.contains(&id) {
            self.open.push(Brush { with: id, kind, upon_for: Ticks(0), has_cost: false });
        }
    }

    fn count_the_cost(&mut self, view: &View, packet: &Packet) {
        let (me, creatures) = (view.me(), &view.replica().creatures);
        for event in &packet.events {
            let SyncEvent::Hurt { by, .. } = *event else { continue };
            // A hit from an unseen creature also begins an encounter.
            let culprit = creatures.iter().filter(|it| it.kind == by).min_by_key(|it| it.at.distance_squared(me.at));
            if let Some(culprit) = culprit {
                self.open_with(culprit);
            }
            self.open.iter_mut().for_each(|brush| brush.has_cost |= brush.kind == by);
        }
        for brush in &mut self.open {
            let Some(creature) = view.replica().creature(brush.with) else { continue };
            let is_upon = stirs(creature)
                && !creature.model.bearing(creature.state).harmless
                && !view.is_hiding()
                && creature.at.is_within(UPON.0, me.at);
            let holds = me.snare.is_some_and(|snare| snare.by == brush.with)
                || view.is_dragged() && view.drag().flower == brush.with
                || view.is_controlled() && stirs(creature);
            brush.upon_for = if is_upon { brush.upon_for + Ticks::ONE } else { Ticks(0) };
            brush.has_cost |= holds || brush.upon_for >= UPON.1;
        }
    }

    fn end(&mut self, view: &View) -> impl Iterator<Item = (EnemyKind, Experience)> {
        let is_left = |brush: &mut Brush| {
            let creature = view.replica().creature(brush.with);
            view.me().ending.is_some() || creature.is_none_or(|it| !it.at.is_within(LEFT_BEHIND, view.me().at))
        };
        self.open.extract_if(.., is_left).map(|brush| {
            self.over.push(brush.with);
            (brush.kind, if brush.has_cost { Experience::Survived } else { Experience::Outwitted })
        })
    }
}

fn stirs(creature: &Creature) -> bool {
    !matches!(creature.state, EnemyState::Idle | EnemyState::Cooldown | EnemyState::Spent)
}

/// A creature that looks like something harmless is no threat until it reveals itself.
fn is_a_threat(creature: &Creature, view: &View) -> bool {
    let (level, bearing) = (&creature.kind.definition().level, creature.model.bearing(creature.state));
    let may_be_scenery = || level.fields.iter().any(|field| field == "hostile") && bearing.tell.is_none();
    let may_be_a_friend = level.must_be_reached && bearing.tell.is_none();
    creature.at.is_within(if stirs(creature) { NEAR + NEAR } else { NEAR }, view.me().at)
        && view.cue_of(creature).is_some()
        && !may_be_a_friend
        && (stirs(creature) || creature.state == EnemyState::Idle && !may_be_scenery())
}
