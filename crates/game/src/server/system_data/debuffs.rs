//! Debuffs. Each is an entity that is attached to a player until its countdown ends.
//!
//! Attaching, extending and ending work the same for all kinds. A kind only supplies its [`DebuffRule`].

use specs::prelude::*;
use woodlands_core::common::Stats;
use woodlands_core::grid::Ticks;

use super::enemy_world::{EnemyWorld, Prey};
use super::skip_idle_ticks::{IfDue, Skippable};
use super::spawn::Spawner;
use crate::protocol::{Debuff, NetworkId, PlayerId};
use crate::server::components::{Attached, Classified, Held, TargetPlayer, insert};

pub trait DebuffRule {
    const KIND: Debuff;

    /// The countdown that attaching or extending sets.
    fn countdown(&self, level: u8) -> Ticks;
    /// Advances the debuff by one tick.
    fn advance(&self, debuff: &mut Attached, now: Ticks);
    fn is_shielded(&self, target: Prey, stats: &Stats) -> bool;
    /// Applies the debuff. Called in each tick while it lasts.
    fn apply(&self, debuff: &Attached, target: Prey, world: &mut EnemyWorld);
    fn undo(&self, held: &mut Held);
}

#[derive(SystemData)]
pub struct Debuffs<'a> {
    spawner: Spawner<'a>,
    attached: WriteStorage<'a, Attached>,
    classified: WriteStorage<'a, Classified>,
}

impl Debuffs<'_> {
    /// A player has at most one debuff of a kind: attaching another extends it.
    pub fn attach_or_extend<R: DebuffRule>(
        &mut self,
        world: &mut EnemyWorld,
        rule: &R,
        target: PlayerId,
        by: NetworkId,
    ) {
        if !self.is_on(R::KIND, target) {
            self.attach(world, Attached { kind: R::KIND, target, source: by, level: 0, until: world.game.now });
        }
        for debuff in (&mut self.attached).join().filter(|debuff| (debuff.kind, debuff.target) == (R::KIND, target)) {
            debuff.until = world.after(rule.countdown(debuff.level));
        }
    }

    pub fn attach(&mut self, world: &mut EnemyWorld, debuff: Attached) {
        let (_, entity) = self.spawner.spawn(world);
        insert(&mut self.attached, entity, debuff);
        insert(&mut self.classified, entity, Classified);
        insert(&mut world.statuses.targets, entity, TargetPlayer(debuff.target));
    }

    pub fn is_on(&self, kind: Debuff, target: PlayerId) -> bool {
        self.attached.join().any(|debuff| (debuff.kind, debuff.target) == (kind, target))
    }
}

/// The system that runs and ends the debuffs of one kind.
pub struct Countdown<Rule>(pub Rule);

#[derive(SystemData)]
pub struct CountdownData<'a> {
    world: EnemyWorld<'a>,
    attached: WriteStorage<'a, Attached>,
    ids: ReadStorage<'a, NetworkId>,
}

impl<'a> Skippable<'a> for CountdownData<'a> {
    type Check = ReadStorage<'a, Attached>;

    fn is_due(attached: Self::Check) -> bool {
        !attached.is_empty()
    }
}

impl<'a, Rule: DebuffRule> System<'a> for Countdown<Rule> {
    type SystemData = IfDue<CountdownData<'a>>;

    fn run(&mut self, IfDue(data): Self::SystemData) {
        let Some(CountdownData { mut world, mut attached, ids }) = data else { return };
        let Self(rule) = self;
        let now = world.game.now;
        for (debuff, &id) in (&mut attached, &ids).join().filter(|(debuff, _)| debuff.kind == Rule::KIND) {
            let Some(player) = world.party.find(debuff.target) else { continue };
            rule.advance(debuff, now);
            let lasts_on = |&target: &Prey| now < debuff.until && !rule.is_shielded(target, world.stats(target));
            if let Some(target) = world.find(Some(player.id)).filter(lasts_on) {
                rule.apply(debuff, target, &mut world);
            } else {
                rule.undo(&mut world.held[player]);
                world.registry.despawned.push(id);
            }
        }
    }
}
