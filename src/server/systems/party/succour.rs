//! Brings party members back: a friend revives or frees them, or reaches a new campfire.

use crate::protocol::{Status, Tiding};
use crate::server::prelude::*;

/// Continues each reviving or freeing that `Interact` began, while the helper stays in reach.
pub struct Succour;

#[derive(SystemData)]
pub struct SuccourData<'a> {
    fellows: Fellows<'a>,
    debuffs: WriteStorage<'a, Attached>,
}

impl<'a> Occasional<'a> for SuccourData<'a> {
    type Check = ReadStorage<'a, Helping>;

    fn is_due(helping: Self::Check) -> bool {
        !helping.is_empty()
    }
}

impl<'a> System<'a> for Succour {
    type SystemData = IfDue<SuccourData<'a>>;

    fn run(&mut self, IfDue(data): Self::SystemData) {
        let Some(mut data) = data else { return };
        for helper in data.fellows.party.standing().collect::<Vec<_>>() {
            let Some(&helping) = data.fellows.helping.get(helper.entity) else { continue };
            let friend = data.fellows.party.find(helping.aid.friend).filter(|&it| data.can_help(helper, it, helping));
            if friend.is_none_or(|friend| data.help(helper, friend, helping)) {
                data.fellows.helping.remove(helper.entity);
            }
        }
    }
}

impl SuccourData<'_> {
    fn can_help(&self, helper: Player, friend: Player, helping: Helping) -> bool {
        let fellows = &self.fellows;
        let is_in_need = match fellows.party.status(friend) {
            Status::Downed => helping.is_raising,
            Status::Standing => !helping.is_raising && fellows.held[friend].is_held(),
            _ => false,
        };
        let stands_by = fellows.at(helper).is_within(fellows.game.tuning.player.reach, fellows.at(friend));
        is_in_need && stands_by && !fellows.held[helper].is_helpless()
    }

    /// Returns true when the help is complete.
    fn help(&mut self, helper: Player, friend: Player, helping: Helping) -> bool {
        let (fellows, who, by) = (&mut self.fellows, friend.id, helper.id);
        let (now, held) = (fellows.game.now, &mut fellows.held[friend]);
        // A mind-controlled player would walk out of reach, so that ends at once.
        if held.has(HeldBy::Compulsion) {
            (&mut self.debuffs).join().filter(|debuff| debuff.target == who).for_each(|debuff| debuff.until = now);
        }
        if now < helping.aid.until && (helping.is_raising || held.has(HeldBy::Snare) || held.has(HeldBy::Drag)) {
            return false;
        }
        if helping.is_raising {
            fellows.stand_up(friend);
            fellows.shield(friend, fellows.game.tuning.together.raised_safety);
            fellows.tales[helper].raised.push(who);
            fellows.announce(Tiding::Raised { who, by });
        } else {
            held.free_from_snare(fellows.outbox.to(friend));
            held.free_from_drag(now + fellows.game.holds.drag.grace, fellows.outbox.to(friend));
            fellows.tales[helper].freed = fellows.tales[helper].freed.saturating_add(1);
            fellows.announce(Tiding::Freed { who, by });
        }
        true
    }
}

/// When a player reaches a new campfire, their earlier fall is cleared and all lost players respawn.
pub struct Rekindle;

impl<'a> System<'a> for Rekindle {
    type SystemData = (Fellows<'a>, ReadStorage<'a, Journey>, LazyWrite<'a, Pockets>);

    fn run(&mut self, (mut fellows, journeys, mut pockets): Self::SystemData) {
        let is_at_new_fire = |&player: &Player| {
            let fire = fellows.game.campfire_at(fellows.at(player));
            fire.is_some_and(|fire| !journeys[player].campfires.contains(&fire))
        };
        for arriving in fellows.party.standing().filter(is_at_new_fire).collect::<Vec<_>>() {
            fellows.party.fate_mut(arriving).has_fallen = false;
            let is_lost = |&player: &Player| fellows.party.fate(player).state == Status::Lost;
            for lost in fellows.party.all().filter(is_lost).collect::<Vec<_>>() {
                pockets[lost].0 = rules::Slots::default();
                bring_back(&mut fellows, lost, arriving);
            }
        }
    }
}

fn bring_back(fellows: &mut Fellows, lost: Player, friend: Player) {
    fellows.stand_up(lost);
    fellows.put(lost, fellows.at(friend));
    fellows.bodies.change(lost, |body| body.intent = rules::Intent::default());
    let fate = fellows.party.fate_mut(lost);
    (fate.has_fallen, fate.eyes, fate.returned_at) = (false, None, Some(fellows.game.now));
    fellows.announce(Tiding::Returned(lost.id));
}
