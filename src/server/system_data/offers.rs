//! Keeps a campfire from offering what gives no decision: a boon that cannot act, or a ware that another beats.

use super::inventory::Inventory;
use crate::common::{BoonId, Condition, Effect, EnemyKind, ItemId, Modifier, Perk, Property, Rule, Stats};
use crate::grid::Ratio;
use crate::server::resources::{GameContext, Player};

const FULL_CIRCLE: i32 = 360;

/// What decides whether a modifier is of any use to a player.
struct Prospects {
    kinds_ahead: Vec<EnemyKind>,
    stats: Stats,
    has_item: bool,
    has_room: bool,
}

impl Inventory<'_> {
    /// Drops the boons that could do nothing for this player. A level without a shop offers them all.
    pub(super) fn keep_useful_boons(&self, player: Player, boons: &mut Vec<BoonId>) {
        if self.game.options.campfires_sell {
            let prospects = self.prospects(player);
            boons.retain(|&boon| prospects.can_use(self.game.tuning.boon(boon)));
        }
    }

    /// The item on sale at the `nth` campfire that a player reaches.
    pub(super) fn item_to_sell(&self, player: Player, nth: usize) -> Option<ItemId> {
        let prospects = self.prospects(player);
        let is_a_choice = |item: &Modifier| prospects.can_use(item) && !self.beats_other_wares(item);
        let mut items = self.game.loot_table.items.clone();
        items.retain(|&item| is_a_choice(self.game.tuning.item(item)));
        (!items.is_empty()).then(|| items[self.game.dice("wares", nth as u64).below(items.len())])
    }

    /// Whether an item heals more cheaply than the fire does, or gives back the oil that it costs.
    fn beats_other_wares(&self, item: &Modifier) -> bool {
        let prices = self.game.tuning.wares;
        item.now.iter().chain(item.rules.iter().flat_map(|rule| &rule.then)).any(|effect| match *effect {
            Effect::Heal(health) => {
                u32::from(health) * u32::from(prices.healing) >= u32::from(prices.heals) * u32::from(prices.item)
            }
            Effect::Pour(oil) => oil >= prices.item,
            _ => false,
        })
    }

    fn prospects(&self, player: Player) -> Prospects {
        let tuning = &self.game.tuning;
        let pockets = self.pockets[player].0;
        Prospects {
            kinds_ahead: kinds_ahead(&self.game),
            stats: Stats::new(tuning, tuning.perks_of(&self.modifiers[player].boons, [])),
            has_item: pockets.iter().any(Option::is_some),
            has_room: pockets.contains(&None),
        }
    }
}

impl Prospects {
    /// Whether any part of a modifier could act.
    fn can_use(&self, modifier: &Modifier) -> bool {
        let effects = modifier.now.iter().map(|effect| self.can_use_effect(effect));
        let perks = modifier.perks.iter().map(|&perk| self.can_use_perk(perk));
        let rules = modifier.rules.iter().filter(|rule| !rule.only_shows_sign()).map(|rule| self.can_use_rule(rule));
        let mut parts = effects.chain(perks).chain(rules).peekable();
        modifier.is_useful(|kind| self.kinds_ahead.contains(kind)) && (parts.peek().is_none() || parts.any(|acts| acts))
    }

    fn can_use_rule(&self, rule: &Rule) -> bool {
        let needs_item = rule.when.iter().any(|it| matches!(it, Condition::Using | Condition::Carrying));
        let acts = rule.then.iter().chain(&rule.finally).any(|effect| self.can_use_effect(effect))
            || rule.perks.iter().any(|&perk| self.can_use_perk(perk));
        acts && (self.has_item || !needs_item)
    }

    fn can_use_effect(&self, effect: &Effect) -> bool {
        match effect {
            Effect::Forage => self.has_room,
            Effect::Wilt(..) => self.will_meet(Property::FrozenByLight),
            _ => true,
        }
    }

    fn can_use_perk(&self, perk: Perk) -> bool {
        let has_dark_side = self.stats.cone < FULL_CIRCLE;
        match perk {
            Perk::Ward => self.will_meet(Property::ControlsMind),
            Perk::Mirror | Perk::Sentry => has_dark_side,
            Perk::Halo(radius) => has_dark_side || radius > self.stats.reach,
            Perk::Thirst(times) => times < Ratio::ONE && self.stats.thirst > Ratio::ZERO,
            _ => true,
        }
    }

    fn will_meet(&self, property: Property) -> bool {
        self.kinds_ahead.iter().any(|kind| kind.has(property))
    }
}

/// The kinds that can still be met from this leg's first campfire on, by any road.
fn kinds_ahead(game: &GameContext) -> Vec<EnemyKind> {
    let layouts = game.level.layouts();
    let map = &game.layout().map;
    let fire_chunk = map.terrain.campfires().iter().filter_map(|&fire| map.chunk_at(fire, 0)).min().unwrap_or(0);
    let mut is_reached = vec![false; layouts.len()];
    let mut unvisited = vec![(game.leg, fire_chunk)];
    let mut kinds = Vec::new();
    while let Some((leg, first_chunk)) = unvisited.pop() {
        if std::mem::replace(&mut is_reached[leg], true) {
            continue;
        }
        let layout = &layouts[leg];
        let is_walked = first_chunk > 0 && first_chunk + 1 == layout.map.regions.len();
        let has_sweeps = !is_walked && !game.level.plan().leg(leg).sweeps.is_empty();
        let placed = layout.enemies.iter().filter(|it| it.chunk >= first_chunk).map(|it| it.enemy.kind);
        for kind in placed.chain(has_sweeps.then(|| EnemyKind::with(Property::SweepsTrail))) {
            if !kinds.contains(&kind) {
                kinds.push(kind);
            }
        }
        unvisited.extend(layout.ways.iter().map(|&way| (way, 0)));
    }
    kinds
}
