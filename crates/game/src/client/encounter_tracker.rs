//! Tracks the player's encounters with creatures, for the bestiary. The same rule applies to every kind.

use std::collections::BTreeSet;

use woodlands_core::common::{EnemyKind, EnemyState};
use woodlands_core::grid::{Studs, Ticks};

use super::View;
use crate::protocol::{Creature, NetworkId, Outcome, Packet, Status, SyncEvent};

/// An encounter begins this near to an idle creature, or at twice the distance from an active one.
const NEAR: Studs = Studs::whole(10);
const LEFT_BEHIND: Studs = Studs::whole(28);
/// An active creature this close for this long counts as harm, even if it does no damage.
const CONTACT: (Studs, Ticks) = (Studs::whole(4), Ticks(16));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EncounterResult {
    Met,
    /// Has just been harmed for the first time in an encounter.
    Hurt,
    /// Got away, but was harmed.
    Survived,
    /// Got away unharmed.
    Outwitted,
    Killed,
}

#[derive(Debug)]
struct OpenEncounter {
    creature: NetworkId,
    kind: EnemyKind,
    contact_for: Ticks,
    was_harmed: bool,
    has_reported_harm: bool,
}

#[derive(Debug, Default)]
pub struct EncounterTracker {
    /// How many of the view's `kinds_met` have been reported.
    met: usize,
    open: Vec<OpenEncounter>,
    /// The creatures of open and finished encounters. Each counts only once.
    counted: BTreeSet<NetworkId>,
}

impl EncounterTracker {
    /// Call this after the client has received `packet`.
    pub fn update(&mut self, view: &View, packet: &Packet) -> Vec<(EnemyKind, EncounterResult)> {
        let mut results: Vec<_> =
            view.hud().kinds_met().iter().skip(self.met).map(|&kind| (kind, EncounterResult::Met)).collect();
        self.met = view.hud().kinds_met().len();
        for event in &packet.events {
            if let SyncEvent::WentBack { killer, .. } = *event {
                results.extend(killer.map(|killer| (killer, EncounterResult::Killed)));
                self.abandon_open();
            }
        }
        self.begin(view);
        self.record_harm(view, packet);
        for encounter in self.open.iter_mut().filter(|it| it.was_harmed && !it.has_reported_harm) {
            encounter.has_reported_harm = true;
            results.push((encounter.kind, EncounterResult::Hurt));
        }
        match view.me().ending {
            Some(ending) if ending.outcome == Outcome::Died => {
                results.extend(ending.killer.map(|killer| (killer, EncounterResult::Killed)));
            }
            None if matches!(view.status(), Status::Downed | Status::Lost | Status::Away) => self.abandon_open(),
            _ => results.extend(self.end(view)),
        }
        results.retain(|(kind, _)| kind.is_in_bestiary());
        results
    }

    /// Whether an encounter with this kind is under way.
    pub fn is_facing(&self, kind: EnemyKind) -> bool {
        self.open.iter().any(|encounter| encounter.kind == kind)
    }

    /// The encounters that were not seen through may begin again.
    fn abandon_open(&mut self) {
        for encounter in self.open.drain(..) {
            self.counted.remove(&encounter.creature);
        }
    }

    fn begin(&mut self, view: &View) {
        for creature in view.replica().creatures.iter().filter(|it| is_a_threat(it, view)) {
            self.open_with(creature);
        }
    }

    fn open_with(&mut self, &Creature { id, kind, .. }: &Creature) {
        if self.counted.insert(id) {
            self.open.push(OpenEncounter {
                creature: id,
                kind,
                contact_for: Ticks(0),
                was_harmed: false,
                has_reported_harm: false,
            });
        }
    }

    fn record_harm(&mut self, view: &View, packet: &Packet) {
        let me = view.me();
        let creatures = &view.replica().creatures;
        let mut kinds = BTreeSet::new();
        for event in &packet.events {
            let SyncEvent::Hurt { by, .. } = *event else { continue };
            if !kinds.insert(by) {
                continue;
            }
            // A hit from an unseen creature also begins an encounter.
            let culprit = creatures.iter().filter(|it| it.kind == by).min_by_key(|it| it.at.distance_squared(me.at));
            if let Some(culprit) = culprit {
                self.open_with(culprit);
            }
            self.open.iter_mut().for_each(|encounter| encounter.was_harmed |= encounter.kind == by);
        }
        for encounter in &mut self.open {
            let Some(creature) = view.replica().creature(encounter.creature) else { continue };
            let is_upon = is_active(creature)
                && !creature.model.state_info(creature.state).harmless
                && !view.is_hiding()
                && creature.at.is_within(CONTACT.0, me.at);
            let holds = me.snare.is_some_and(|snare| snare.by == encounter.creature)
                || view.is_dragged() && view.drag().flower == encounter.creature
                || view.is_controlled() && is_active(creature);
            encounter.contact_for = if is_upon { encounter.contact_for + Ticks::ONE } else { Ticks(0) };
            encounter.was_harmed |= holds || encounter.contact_for >= CONTACT.1;
        }
    }

    fn end(&mut self, view: &View) -> impl Iterator<Item = (EnemyKind, EncounterResult)> {
        let is_left = |encounter: &mut OpenEncounter| {
            let creature = view.replica().creature(encounter.creature);
            view.me().ending.is_some() || creature.is_none_or(|it| !it.at.is_within(LEFT_BEHIND, view.me().at))
        };
        self.open.extract_if(.., is_left).map(|encounter| {
            (encounter.kind, if encounter.was_harmed { EncounterResult::Survived } else { EncounterResult::Outwitted })
        })
    }
}

fn is_active(creature: &Creature) -> bool {
    !matches!(creature.state, EnemyState::Idle | EnemyState::Cooldown | EnemyState::Spent)
}

/// A creature that looks like something harmless is no threat until it reveals itself.
fn is_a_threat(creature: &Creature, view: &View) -> bool {
    let level = &creature.kind.definition().level;
    let state_info = creature.model.state_info(creature.state);
    let may_be_scenery = || level.fields.iter().any(|field| field == "hostile") && state_info.tell.is_none();
    let may_be_a_friend = level.must_be_reached && state_info.tell.is_none();
    creature.at.is_within(if is_active(creature) { NEAR + NEAR } else { NEAR }, view.me().at)
        && view.hearing().cue_of(creature).is_some()
        && !may_be_a_friend
        && (is_active(creature) || creature.state == EnemyState::Idle && !may_be_scenery())
}
