//! Moves a snapshot to a later tick, so that a game can go on from it while the tick number only ever counts up.

use woodlands_core::grid::Ticks;

use super::components::{Drag, Knock};
use super::extra_state::CreatureState;
use super::snapshot::{SavedPlayer, WorldSnapshot};

impl WorldSnapshot {
    /// Makes every moment that it mentions this much later, so each timer has as long left as before.
    pub(super) fn delay(&mut self, by: Ticks) {
        self.ticks += by;
        for player in &mut self.players {
            player.delay(by);
        }
        for enemy in &mut self.enemies {
            enemy.status.since += by;
            enemy.status.cooldown_until += by;
            enemy.observed.lately.iter_mut().for_each(|(_, when)| *when += by);
            enemy.creature_state.delay(by);
        }
        self.debuffs.iter_mut().for_each(|(_, debuff)| debuff.until += by);
        let resources = &mut self.resources;
        resources.sweep_clocks.waiting.iter_mut().for_each(|(due, _)| *due += by);
        delay(&mut resources.sweep_clocks.rests_until, by);
        resources.lamps.iter_mut().flatten().for_each(|(_, lamp)| lamp.until += by);
        resources.leg_tracker.iter_mut().for_each(|it| delay(&mut it.progress.leaves_at, by));
        if let Some(switches) = &mut resources.switches {
            switches.rules.values_mut().for_each(|progress| progress.delay(by));
            delay(&mut switches.asked_at, by);
        }
    }
}

impl SavedPlayer {
    fn delay(&mut self, by: Ticks) {
        self.body.leap.lands_at += by;
        self.body.leap.next_at += by;
        self.held.grace_until += by;
        if let Some(knock) = self.held.get::<Knock>() {
            self.held.set(Knock { until: knock.until + by, ..knock });
        }
        if let Some(drag) = self.held.get::<Drag>() {
            self.held.set(Drag { next_struggle: drag.next_struggle + by, ..drag });
        }
        self.rescue.iter_mut().for_each(|rescue| rescue.until += by);
        self.modifiers.items.iter_mut().for_each(|(_, until)| *until += by);
        if let Some(flame) = &mut self.player_state.flame {
            delay(&mut flame.shutter.shut_from, by);
            delay(&mut flame.shutter.opened_at, by);
        }
        if let Some(rules) = &mut self.player_state.rule_state {
            rules.rules_in_progress.iter_mut().for_each(|(_, progress)| progress.delay(by));
            rules.last_notices.iter_mut().for_each(|(_, when)| *when += by);
        }
        if let Some(member) = &mut self.party_state.member_state {
            member.downed_until += by;
            member.safe_until += by;
        }
        self.creature_state.delay(by);
    }
}

impl CreatureState {
    fn delay(&mut self, by: Ticks) {
        self.downed_until.iter_mut().for_each(|it| it.0 += by);
        self.mirrored_position.iter_mut().for_each(|it| it.1 += by);
        self.pinned_until.iter_mut().for_each(|it| it.0 += by);
    }
}

fn delay(moment: &mut Option<Ticks>, by: Ticks) {
    *moment = moment.map(|moment| moment + by);
}
