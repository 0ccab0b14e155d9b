//! Debuffs. Each is an entity that is attached to a player until its countdown ends.
//!
//! Attaching, extending and ending work the same for all kinds. A kind only supplies its [`DebuffRule`].

use specs::prelude::*;

use super::if_due::{IfDue, Occasional};
use super::spawn::Spawner;
use super::woods::{Prey, Woods};
use crate::grid::Ticks;
use crate::protocol::{Debuff, NetworkId, PlayerId};
use crate::rules::Traits;
use crate::server::components::{Attached, Classified, Held, TargetPlayer, give};

pub trait DebuffRule {
    const KIND: Debuff;

    /// The countdown that attaching or extending sets.
    fn countdown(&self, level: u8) -> Ticks;
    /// Advances the debuff by one tick.
    fn advance(&self, debuff: &mut Attached, now: Ticks);
    fn is_shielded(&self, target: Prey, traits: &Traits) -> bool;
    /// Applies the debuff. Called in each tick while it lasts.
    fn apply(&self, debuff: &Attached, target: Prey, woods: &mut Woods);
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
    pub fn attach_or_extend<R: DebuffRule>(&mut self, woods: &mut Woods, rule: &R, target: PlayerId, by: NetworkId) {
        if !self.is_on(R::KIND, target) {
            self.attach(woods, Attached { kind: R::KIND, target, source: by, level: 0, until: woods.game.now });
        }
        for debuff in (&mut self.attached).join().filter(|debuff| (debuff.kind, debuff.target) == (R::KIND, target)) {
            debuff.until = woods.after(rule.countdown(debuff.level));
        }
    }

    pub fn attach(&mut self, woods: &mut Woods, debuff: Attached) {
        let (_, entity) = self.spawner.spawn(woods);
        give(&mut self.attached, entity, debuff);
        give(&mut self.classified, entity, Classified);
        give(&mut woods.lives.targets, entity, TargetPlayer(debuff.target));
    }

    pub fn is_on(&self, kind: Debuff, target: PlayerId) -> bool {
        self.attached.join().any(|debuff| (debuff.kind, debuff.target) == (kind, target))
    }
}

/// The system that runs and ends the debuffs of one kind.
pub struct Countdown<Rule>(pub Rule);

#[derive(SystemData)]
pub struct CountdownData<'a> {
    woods: Woods<'a>,
    attached: WriteStorage<'a, Attached>,
    ids: ReadStorage<'a, NetworkId>,
    traits: ReadStorage<'a, Traits>,
}

impl<'a> Occasional<'a> for CountdownData<'a> {
    type Check = ReadStorage<'a, Attached>;

    fn is_due(attached: Self::Check) -> bool {
        !attached.is_empty()
    }
}

impl<'a, Rule: DebuffRule> System<'a> for Countdown<Rule> {
    type SystemData = IfDue<CountdownData<'a>>;

    fn run(&mut self, IfDue(data): Self::SystemData) {
        let Some(CountdownData { mut woods, mut attached, ids, traits }) = data else { return };
        let (Self(rule), now) = (self, woods.game.now);
        for (debuff, &id) in (&mut attached, &ids).join().filter(|(debuff, _)| debuff.kind == Rule::KIND) {
            let Some(player) = woods.party.find(debuff.target) else { continue };
            rule.advance(debuff, now);
            let lasts_on = |&target: &Prey| now < debuff.until && !rule.is_shielded(target, &traits[player]);
            if let Some(target) = woods.find(Some(player.id)).filter(lasts_on) {
                rule.apply(debuff, target, &mut woods);
            } else {
                rule.undo(&mut woods.held[player]);
                woods.roster.despawned.push(id);
            }
        }
    }
}
