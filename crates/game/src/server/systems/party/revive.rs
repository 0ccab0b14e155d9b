//! Brings party members back: a friend revives or frees them, or reaches a new campfire.

use crate::protocol::{PartyEvent, Status};
use crate::server::prelude::*;

/// Continues each reviving or freeing that `Interact` began, while the helper stays in reach.
pub struct Revive;

#[derive(SystemData)]
pub struct ReviveData<'a> {
    members: PartyAccess<'a>,
    debuffs: WriteStorage<'a, Attached>,
}

impl<'a> Skippable<'a> for ReviveData<'a> {
    type Check = ReadStorage<'a, Helping>;

    fn is_due(helping: Self::Check) -> bool {
        !helping.is_empty()
    }
}

impl<'a> System<'a> for Revive {
    type SystemData = IfDue<ReviveData<'a>>;

    fn run(&mut self, IfDue(data): Self::SystemData) {
        let Some(mut data) = data else { return };
        for helper in data.members.party.standing().collect::<Vec<_>>() {
            let Some(&helping) = data.members.helping.get(helper.entity) else { continue };
            let friend =
                data.members.party.find(helping.assist.friend).filter(|&it| data.can_help(helper, it, helping));
            if friend.is_none_or(|friend| data.help(helper, friend, helping)) {
                data.members.helping.remove(helper.entity);
            }
        }
    }
}

impl ReviveData<'_> {
    fn can_help(&self, helper: Player, friend: Player, helping: Helping) -> bool {
        let members = &self.members;
        let is_in_need = match members.party.status(friend) {
            Status::Downed => helping.is_reviving,
            Status::Standing => !helping.is_reviving && members.held[friend].is_held(),
            _ => false,
        };
        let stands_by = members.at(helper).is_within(members.game.tuning.player.reach, members.at(friend));
        is_in_need && stands_by && !members.held[helper].is_helpless()
    }

    /// Returns true when the help is complete.
    fn help(&mut self, helper: Player, friend: Player, helping: Helping) -> bool {
        let members = &mut self.members;
        let who = friend.id;
        let by = helper.id;
        let now = members.game.now;
        let held = &mut members.held[friend];
        // A mind-controlled player would walk out of reach, so that ends at once.
        if held.has(HeldBy::Compulsion) {
            (&mut self.debuffs).join().filter(|debuff| debuff.target == who).for_each(|debuff| debuff.until = now);
        }
        if now < helping.assist.until && (helping.is_reviving || held.has(HeldBy::Snare) || held.has(HeldBy::Drag)) {
            return false;
        }
        if helping.is_reviving {
            members.stand_up(friend);
            members.shield(friend, members.game.tuning.together.raised_safety);
            members.records[helper].raised.push(who);
            members.announce(PartyEvent::Raised { who, by });
        } else {
            held.free_from_snare(members.outbox.to(friend));
            held.free_from_drag(now + members.game.holds.drag.grace, members.outbox.to(friend));
            members.records[helper].freed = members.records[helper].freed.saturating_add(1);
            members.announce(PartyEvent::Freed { who, by });
        }
        true
    }
}

/// When a player reaches a new campfire, their earlier fall is cleared and all lost players respawn.
pub struct RespawnAtCampfire;

impl<'a> System<'a> for RespawnAtCampfire {
    type SystemData = (PartyAccess<'a>, ReadStorage<'a, Journey>, LazyWrite<'a, Pockets>);

    fn run(&mut self, (mut members, journeys, mut pockets): Self::SystemData) {
        let is_at_new_fire = |&player: &Player| {
            let fire = members.game.campfire_at(members.at(player));
            fire.is_some_and(|fire| !journeys[player].campfires.contains(&fire))
        };
        for arriving in members.party.standing().filter(is_at_new_fire).collect::<Vec<_>>() {
            members.party.member_state_mut(arriving).has_fallen = false;
            let is_lost = |&player: &Player| members.party.member_state(player).state == Status::Lost;
            for lost in members.party.all().filter(is_lost).collect::<Vec<_>>() {
                pockets[lost].0 = common::Slots::default();
                bring_back(&mut members, lost, arriving);
            }
        }
    }
}

fn bring_back(members: &mut PartyAccess, lost: Player, friend: Player) {
    members.stand_up(lost);
    members.teleport(lost, members.at(friend));
    members.bodies.change(lost, |body| body.intent = common::Intent::default());
    let member_state = members.party.member_state_mut(lost);
    member_state.has_fallen = false;
    member_state.spectating = None;
    member_state.returned_at = Some(members.game.now);
    members.announce(PartyEvent::Returned(lost.id));
}
