//! Runs a level's own rules.
//!
//! A rule sleeps until something that it waits for changes or its time comes, so rules at rest cost nothing. Sleep
//! never changes a game: all conditions are read before any rule acts, and waking a rule needlessly does nothing.

use std::collections::{BTreeMap, BTreeSet};

use woodlands_core::common::{Condition, Effect, ModifierId, Rule};
use woodlands_core::level::Level;

use super::run_rules::RuleData;
use crate::protocol::PlayerId;
use crate::server::prelude::*;

/// The effects of a level's rule are cast in the name of this modifier, which does not exist.
const NO_MODIFIER: ModifierId = ModifierId::Gear(usize::MAX);

/// Whether a condition holds: for each standing player if it is about a player, or else just once.
type Readings = Vec<bool>;

pub struct RunLevelRules {
    level: Level,
    /// The standing players. `None` before the first tick.
    roster: Option<Vec<Player>>,
    awake: BTreeSet<usize>,
    on_switch: BTreeMap<SwitchId, BTreeSet<usize>>,
    /// A condition that names no switch is read in every tick, but only once for all the rules that wait for it.
    on_condition: BTreeMap<String, (Condition, Readings, BTreeSet<usize>)>,
    alarms: BTreeSet<(Ticks, usize)>,
}

impl RunLevelRules {
    pub fn new(level: &Level) -> Self {
        Self {
            level: level.clone(),
            roster: None,
            awake: BTreeSet::new(),
            on_switch: BTreeMap::new(),
            on_condition: BTreeMap::new(),
            alarms: BTreeSet::new(),
        }
    }
}

impl RunNow<'_> for RunLevelRules {
    fn run_now(&mut self, world: &World) {
        let Some(has_new_roster) = self.wake(world) else { return };
        if self.awake.is_empty() && self.on_condition.is_empty() {
            return;
        }
        let mut data = world.system_data::<RuleData>();
        let level = self.level.clone();
        let rules = &level.plan().rules;
        let roster = self.roster.as_deref().unwrap_or_default();
        if has_new_roster && rules.iter().flat_map(|rule| &rule.when).any(Condition::is_about_last_tick) {
            for &player in roster {
                data.inventory.rule_state(player);
            }
        }
        let changed = self.on_condition.extract_if(.., |_, (condition, was, _)| read(&data, condition, roster) != *was);
        self.awake.extend(changed.flat_map(|(_, (.., waiting))| waiting));
        let read_all = |index: usize| rules[index].when.iter().map(|it| read(&data, it, roster)).collect();
        let due: Vec<(usize, Vec<Readings>)> =
            std::mem::take(&mut self.awake).into_iter().map(|index| (index, read_all(index))).collect();
        let has_new_perks = due.iter().any(|&(index, _)| !rules[index].perks.is_empty());
        for (index, readings) in due {
            let alarm = run(&mut data, index, &rules[index], &readings, self.roster.as_deref().unwrap_or_default());
            self.alarms.extend(alarm.map(|time| (time, index)));
            self.sleep(&data.around.switches.switch_index, index, &rules[index], readings);
        }
        if has_new_perks {
            update_perks(&mut data, rules);
        }
    }

    fn setup(&mut self, world: &mut World) {
        <RuleData as SystemData>::setup(world);
    }
}

impl RunLevelRules {
    /// Wakes the rules whose switches have changed or whose time has come, and says if other players now stand.
    /// `None` in the first tick of a leg, when nothing is known yet of who is where and what is seen.
    fn wake(&mut self, world: &World) -> Option<bool> {
        let (game, party, mut switches): (ReadExpect<GameContext>, Read<Party>, Write<Switches>) = world.system_data();
        if switches.state.sensed_leg != Some(game.leg) {
            return None;
        }
        let is_same = |roster: &Vec<Player>| roster.iter().map(|it| it.id).eq(party.standing().map(|it| it.id));
        let has_new_roster = !self.roster.as_ref().is_some_and(is_same);
        if has_new_roster {
            self.roster = Some(party.standing().collect());
            self.awake.extend(0..self.level.plan().rules.len());
            self.on_condition.clear();
        }
        for id in switches.changed.drain(..) {
            self.awake.extend(self.on_switch.remove(&id).into_iter().flatten());
        }
        while let Some(&(_, rule)) = self.alarms.first().filter(|&&(time, _)| time <= game.now) {
            self.alarms.pop_first();
            self.awake.insert(rule);
        }
        Some(has_new_roster)
    }

    /// A rule with a condition that holds for nobody waits for that one alone. Any other waits for all of them.
    fn sleep(&mut self, switch_index: &SwitchIndex, index: usize, rule: &Rule, readings: Vec<Readings>) {
        let barring = (0..readings.len()).filter(|&nth| !readings[nth].contains(&true));
        let cheapest = barring.min_by_key(|&nth| rule.when[nth].switch().is_none());
        let all = rule.when.iter().zip(readings).enumerate();
        for (_, (condition, readings)) in all.filter(|&(nth, _)| cheapest.is_none_or(|only| nth == only)) {
            let waiting = match condition.switch().map(|name| switch_index.named(name)) {
                Some(Some(id)) => self.on_switch.entry(id).or_default(),
                Some(None) => continue,
                None => {
                    let entry = self.on_condition.entry(format!("{condition:?}"));
                    &mut entry.or_insert_with(|| (condition.clone(), readings, BTreeSet::new())).2
                }
            };
            waiting.insert(index);
        }
    }
}

fn read(data: &RuleData, condition: &Condition, roster: &[Player]) -> Readings {
    if condition.is_about_player() {
        roster.iter().map(|&player| data.holds(condition, player)).collect()
    } else {
        vec![data.holds_for_level(condition)]
    }
}

/// Advances a rule by one tick, and returns when it next needs to run if nothing changes.
fn run(data: &mut RuleData, index: usize, rule: &Rule, readings: &[Readings], roster: &[Player]) -> Option<Ticks> {
    let holds_for = |nth: usize| {
        let mut all = rule.when.iter().zip(readings);
        all.all(|(condition, readings)| readings[if condition.is_about_player() { nth } else { 0 }])
    };
    if !rule.when.iter().any(Condition::is_about_player) {
        return advance(data, (index, PlayerId::NOBODY), rule, holds_for(0), roster);
    }
    let under_way = data.around.switches.state.rules.range((index, PlayerId(0))..(index + 1, PlayerId(0)));
    let fallen: Vec<_> = under_way.map(|(&key, _)| key).filter(|key| roster.iter().all(|it| it.id != key.1)).collect();
    for key in fallen {
        advance(data, key, rule, false, &[]);
    }
    let each = roster.iter().enumerate();
    each.filter_map(|(nth, &player)| advance(data, (index, player.id), rule, holds_for(nth), &[player])).min()
}

/// Advances a rule for one player or for the level. `players` are those on whom it acts.
fn advance(data: &mut RuleData, key: (usize, PlayerId), rule: &Rule, holds: bool, players: &[Player]) -> Option<Ticks> {
    let now = data.inventory.game.now;
    let can_pay = |data: &RuleData, effects: &[Effect]| {
        players.is_empty() || players.iter().any(|&it| data.can_pay(it, &effects_on(data, it, effects)))
    };
    let before = data.around.switches.state.rules.get(&key).copied().unwrap_or_default();
    let (progress, step) = before.advance(rule, holds, now, || can_pay(data, &rule.then));
    let all = &mut data.around.switches.state.rules;
    if progress == RuleProgress::default() {
        all.remove(&key);
    } else {
        all.insert(key, progress);
    }
    match step {
        Some(RuleStep::Begin) => act(data, key.1, &rule.then, players),
        Some(RuleStep::End) if can_pay(data, &rule.finally) => act(data, key.1, &rule.finally, players),
        _ => {}
    }
    progress.due_at(rule).map(|time| time.max(now + Ticks::ONE))
}

/// What happens to the level happens once. What happens to a player happens to each who can pay for it.
fn act(data: &mut RuleData, whose: PlayerId, effects: &[Effect], players: &[Player]) {
    let cause = data.party.find(whose);
    for effect in effects.iter().filter(|effect| effect.is_on_level()) {
        data.around.switches.request(Request::Effect(effect.clone(), cause));
    }
    for &player in players {
        let own = effects_on(data, player, effects);
        if !own.is_empty() && data.can_pay(player, &own) {
            data.effects(player, NO_MODIFIER).cast(&own);
        }
    }
}

/// The effects that act on a player. By a campfire, none harms them.
fn effects_on(data: &RuleData, player: Player, effects: &[Effect]) -> Vec<Effect> {
    let is_spared =
        |effect: &Effect| data.stances[player].safe && matches!(effect, Effect::Bleed(_) | Effect::Fright(_));
    effects.iter().filter(|effect| !effect.is_on_level() && !is_spared(effect)).cloned().collect()
}

fn update_perks(data: &mut RuleData, rules: &[Rule]) {
    for player in data.party.all().collect::<Vec<_>>() {
        let applies = |&(&(index, whose), progress): &(&(usize, PlayerId), &RuleProgress)| {
            progress.has_begun
                && [player.id, PlayerId::NOBODY].contains(&whose)
                && rules.get(index).is_some_and(|rule| !rule.perks.is_empty())
        };
        let begun = data.around.switches.state.rules.iter().filter(applies).map(|(&(index, _), _)| index);
        let begun: Vec<_> = begun.filter(|_| data.party.stands(player)).collect();
        if data.inventory.rule_states.get(player.entity).map_or(&[][..], |it| &it.level_rules) != begun {
            data.inventory.rule_state(player).level_rules = begun;
            data.inventory.update_stats_if_changed(player);
        }
    }
}
