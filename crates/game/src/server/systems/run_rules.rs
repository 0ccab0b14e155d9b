//! Runs the rules of each player's modifiers, and evaluates their conditions.

use std::sync::Arc;

use woodlands_core::common::{Body, Condition, DropPool, Effect, Lantern, ModifierId, Rule};

use crate::protocol::PlayerId;
use crate::server::prelude::*;

pub struct RunRules;

#[derive(SystemData)]
pub struct RuleData<'a> {
    pub(super) party: Read<'a, Party>,
    pub(super) inventory: Inventory<'a>,
    bodies: Lazy<'a, Bodies<'a>>,
    held: LazyWrite<'a, Held>,
    pub(super) around: Surroundings<'a>,
    pub(super) stances: LazyRead<'a, Stance>,
    velocities: LazyRead<'a, Velocity>,
    targets: LazyRead<'a, TargetPlayer>,
    lanterns: LazyRead<'a, Lantern>,
}

impl<'a> Skippable<'a> for RuleData<'a> {
    type Check = ReadStorage<'a, RuleState>;

    fn is_due(rule_states: Self::Check) -> bool {
        !rule_states.as_slice().is_empty()
    }
}

impl<'a> System<'a> for RunRules {
    type SystemData = (IfDue<RuleData<'a>>, Lazy<'a, Read<'a, Party>>);

    fn run(&mut self, (IfDue(data), party): Self::SystemData) {
        let Some(mut data) = data else { return };
        let tuning = Arc::clone(&data.inventory.game.tuning);
        for player in party.in_woods() {
            if data.inventory.rule_states.contains(player.entity) {
                data.give_starting_boons(player, &tuning);
                data.run_rules(player, &tuning);
            }
        }
    }
}

impl<'a> RuleData<'a> {
    pub(super) fn effects(&mut self, player: Player, modifier: ModifierId) -> Effects<'_, 'a> {
        let Self { inventory, bodies, held, around, .. } = self;
        Effects { player, modifier, inventory, bodies, held: &mut held[player], around }
    }

    fn give_starting_boons(&mut self, player: Player, tuning: &Tuning) {
        if !std::mem::replace(&mut self.inventory.rule_states[player].has_starting_boons, true) {
            for boon in tuning.content.boons_in_pool(DropPool::Given) {
                self.effects(player, ModifierId::Boon(boon)).gain(boon);
            }
        }
    }

    fn run_rules(&mut self, player: Player, tuning: &Tuning) {
        let now = self.inventory.game.now;
        let mut in_progress = Vec::new();
        let mut has_changed = false;
        if self.inventory.outbox.to(player).iter().any(|event| matches!(event, SyncEvent::ItemUsed { .. })) {
            self.inventory.rule_states[player].recent_events.push(Condition::Using);
        }
        for modifier in self.inventory.modifiers[player].with_rules(tuning) {
            for (nth, rule) in tuning.modifier(modifier).rules.iter().enumerate() {
                let before = self.inventory.rule_states[player].progress((modifier, nth));
                let progress = self.advance(player, modifier, rule, before);
                has_changed |= progress.has_begun != before.has_begun && !rule.perks.is_empty();
                in_progress.extend(
                    (progress.since.is_some() || now < progress.rests_until).then_some(((modifier, nth), progress)),
                );
            }
        }
        // When a modifier is removed, so are the perks of its rules.
        let before = std::mem::replace(&mut self.inventory.rule_states[player].rules_in_progress, in_progress);
        if has_changed || before.iter().any(|&((modifier, _), _)| !self.inventory.modifiers[player].has(modifier)) {
            self.inventory.update_stats_if_changed(player);
        }
    }

    /// Advances a rule by one tick. In a safe zone, only the rules of items act.
    fn advance(&mut self, player: Player, modifier: ModifierId, rule: &Rule, progress: RuleProgress) -> RuleProgress {
        let now = self.inventory.game.now;
        let is_awake = !self.stances[player].safe || matches!(modifier, ModifierId::Item(_));
        let is_depth = matches!(modifier, ModifierId::Gear(index) if index >= self.inventory.game.tuning.first_depth());
        let is_awake = is_awake && self.party.stands(player) && !(is_depth && self.inventory.stats[player].respite);
        let holds = is_awake && rule.when.iter().all(|condition| self.holds(condition, player));
        let (progress, step) = progress.advance(rule, holds, now, || self.can_pay(player, &rule.then));
        match step {
            Some(RuleStep::Begin) => {
                self.act(player, modifier, rule, &rule.then, !rule.perks.is_empty() || rule.only_shows_sign());
            }
            Some(RuleStep::End) if is_awake && self.can_pay(player, &rule.finally) => {
                self.act(player, modifier, rule, &rule.finally, false);
            }
            _ => {}
        }
        progress
    }

    pub(super) fn can_pay(&self, player: Player, effects: &[Effect]) -> bool {
        effects.is_empty() || self.inventory.funds(player).after_paying(effects).is_some()
    }

    /// Applies a rule's effects. An item needs no notice, because the player has just used it.
    fn act(&mut self, player: Player, modifier: ModifierId, rule: &Rule, effects: &[Effect], always_notify: bool) {
        let had_effect = self.effects(player, modifier).cast(effects) || always_notify;
        if had_effect && !rule.quiet && !matches!(modifier, ModifierId::Item(_)) {
            self.inventory.notify_acted(player, modifier);
        }
    }

    /// Evaluates a condition from this tick's input and the state that the last tick left.
    pub(super) fn holds(&self, condition: &Condition, player: Player) -> bool {
        let Inventory { game, flames, pockets, .. } = &self.inventory;
        let stance = self.stances[player];
        let is_covered = || game.terrain().ground(self.bodies.positions[player].0.tile()).hides();
        match *condition {
            Condition::Lit => !flames[player].shutter.is_shut(game.now),
            Condition::Dark => flames[player].shutter.is_shut(game.now),
            Condition::Shutting => flames[player].shutter.dark_for(game.now) == Ticks::ONE,
            Condition::Guttering => flames[player].oil().is_some_and(|oil| oil < game.tuning.oil.gutters_below),
            Condition::Low(less_than) => flames[player].oil().is_some_and(|oil| oil < less_than),
            Condition::Still
            | Condition::Walking
            | Condition::Sprinting
            | Condition::Backwards
            | Condition::Airborne
            | Condition::Flung => {
                is_moving_like(condition, &self.bodies.get(player), game) && !self.held[player].is_held()
            }
            Condition::Hiding => stance.hiding,
            Condition::Covered => is_covered(),
            Condition::Uncovered => !is_covered(),
            Condition::InTheOpen => !stance.hiding && !self.held[player].is_held(),
            Condition::OffPath => !stance.on_path,
            Condition::Snared => self.held[player].has(HeldBy::Snare),
            Condition::Dragged => self.held[player].has(HeldBy::Drag),
            Condition::Hurt => self.inventory.funds(player).health < self.inventory.stats[player].health,
            Condition::Below(health) => self.inventory.funds(player).health < health,
            Condition::Afraid(level) => self.around.dread[player].level >= level,
            Condition::EmptyHanded => pockets[player].0.iter().all(Option::is_none),
            Condition::Carrying => pockets[player].0.iter().any(Option::is_some),
            Condition::Wounded | Condition::Pouring | Condition::Using => {
                self.inventory.rule_states.get(player.entity).is_some_and(|it| it.recent_events.contains(condition))
            }
            Condition::In(_) | Condition::Used(_) => self.around.switches.holds(condition, player.id, &self.party),
            _ if !condition.is_about_player() => self.holds_for_level(condition),
            Condition::Near(kind, _)
            | Condition::Coming(kind, _)
            | Condition::With(kind, _)
            | Condition::Facing(kind) => self.holds_for_any_creature(Some(kind), condition, player),
            _ => self.holds_for_any_creature(None, condition, player),
        }
    }

    fn holds_for_any_creature(&self, kind: Option<EnemyKind>, condition: &Condition, player: Player) -> bool {
        self.around.creatures_of(kind, &self.bodies).any(|it| self.holds_for_creature(it, condition, player))
    }

    /// Evaluates a condition that is about no player.
    pub(super) fn holds_for_level(&self, condition: &Condition) -> bool {
        match condition {
            Condition::Howl => self.around.is_howl(),
            _ => self.around.switches.holds(condition, PlayerId::NOBODY, &self.party),
        }
    }

    /// The creature is already known to be of the kind that the condition names.
    fn holds_for_creature(&self, it: AwakeCreature, condition: &Condition, player: Player) -> bool {
        let at = self.bodies.positions[player].0;
        let is_active = !matches!(it.state, Idle | Cooldown | Spent);
        match *condition {
            Condition::Near(_, radius) => it.at.is_within(radius, at),
            Condition::Coming(_, radius) if it.at.is_within(radius, at) => {
                self.velocities.get(it.entity).is_some_and(|step| step.0.dot(at - it.at) > 0)
            }
            Condition::With(_, state) if it.state == state => {
                self.targets.get(it.entity).is_some_and(|target| target.0 == player.id)
            }
            Condition::Facing(_) => is_active && self.around.is_observed_by(it, player),
            Condition::Lingering if is_active && !self.lanterns[player].shows(it.at) => {
                let is_afterglow =
                    |&(who, until): &(PlayerId, Ticks)| who == PlayerId::NOBODY && self.inventory.game.now <= until;
                self.around.observed.get(it.entity).is_some_and(|observed| observed.lately.iter().any(is_afterglow))
            }
            _ => false,
        }
    }
}

fn is_moving_like(condition: &Condition, body: &Body, game: &GameContext) -> bool {
    let Body { at, intent, breath, leap, gaze } = *body;
    let now = game.now;
    let is_up = now < leap.lands_at;
    match (condition, intent.walk.filter(|_| !intent.is_blocked(at, game.terrain()))) {
        (Condition::Airborne, _) => is_up,
        (Condition::Flung, _) => leap.is_fling(now),
        (Condition::Still, None) => !is_up,
        (Condition::Walking, Some(_)) => true,
        (Condition::Sprinting, Some(_)) => intent.sprint && !breath.is_winded,
        (Condition::Backwards, Some(walk)) => walk.stride(Studs::TILE).dot(intent.gaze(gaze).vector()) < 0,
        _ => false,
    }
}

/// Records what happened to each player in this tick, for rules to react to in the next.
pub struct RecordRuleEvents;

impl<'a> System<'a> for RecordRuleEvents {
    type SystemData = (WriteStorage<'a, RuleState>, Lazy<'a, Read<'a, Party>>, Lazy<'a, Write<'a, Outbox>>);

    fn run(&mut self, (mut rule_states, party, mut outbox): Self::SystemData) {
        if rule_states.as_slice().is_empty() {
            return;
        }
        let condition = |event: &SyncEvent| match *event {
            SyncEvent::Hurt { .. } => Some(Condition::Wounded),
            SyncEvent::ItemFound { item: common::ItemId::OIL } => Some(Condition::Pouring),
            _ => None,
        };
        for player in party.all() {
            if let Some(rule_state) = rule_states.get_mut(player.entity) {
                rule_state.recent_events = outbox.to(player).iter().filter_map(condition).collect();
            }
        }
    }
}
