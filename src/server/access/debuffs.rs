//! Debuffs: entities of their own, attached to a player until their countdown ends.
//!
//! Attaching, extending and stopping are the same for all. A kind gives only its [`DebuffRule`].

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

    /// What attaching or extending sets the countdown to.
    fn countdown(&self, level: u8) -> Ticks;
    /// Moves it on by a tick.
    fn advance(&self, debuff: &mut Attached, now: Ticks);
    fn is_shielded(&self, target: Prey, traits: &Traits) -> bool;
    /// What it does in each tick that it lasts.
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

/// The system that runs the debuffs of one kind, and stops them.
pub struct Countdown<Rule>(pub Rule);

#[derive(SystemData)]
pub struct CountdownData<'a> {
    woods: Woods<'a>,
    attached: WriteStorage<'a, Attached>,
    ids: ReadStorage<'a, NetworkId>,
    traits: ReadStorage<'a, Traits>,
}

impl<'a> Occasional<'a> for CountdownData<'a> {
    type Sign = ReadStorage<'a, Attached>;

    fn is_due(attached: Self::Sign) -> bool {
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
