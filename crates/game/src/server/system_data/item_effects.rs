//! Applies a modifier's effects to its user and to the place where they land.

use std::sync::Arc;

use specs::prelude::*;
use woodlands_core::common::{self, BoonId, Effect, Ground, Lens, ModifierId};
use woodlands_core::grid::{Heading, Point, PointIndex, Ratio, Studs, Ticks};

use super::inventory::Inventory;
use super::lazy::{Lazy, LazyRead, LazyWrite};
use super::player_body::Bodies;
use crate::protocol::{SyncEvent, Ware};
use crate::server::components::*;
use crate::server::resources::{
    EntityRegistry, ItemNoises, Lamp, LampId, Lamps, PendingEffects, Player, Request, Switches, Weights,
};
use crate::server::species::AllSpecies;

/// A thrown item is traced in steps of this length, and lands on a creature within the hit radius.
const THROW_STEP: Studs = Studs::whole(1);
const THROW_HIT_RADIUS: Studs = Studs::whole(3);
/// Lamp 0 is the lantern that a player sets down. When a player has too many other lamps, a new one replaces
/// the one that would go out first.
const SET_DOWN_LAMP: u32 = 0;
const MAX_LAMPS_PER_PLAYER: usize = 6;

/// Everything that an effect can change, apart from the player's body and inventory.
#[derive(SystemData)]
pub struct Surroundings<'a> {
    pub dread: LazyWrite<'a, Dread>,
    pub registry: Lazy<'a, Read<'a, EntityRegistry>>,
    pub kinds: LazyRead<'a, EnemyType>,
    pub states: LazyRead<'a, EnemyState>,
    pub observed: LazyRead<'a, ObservedBy>,
    pub switches: Lazy<'a, Write<'a, Switches>>,
    hostile: LazyRead<'a, IsHostile>,
    species: Lazy<'a, ReadExpect<'a, AllSpecies>>,
    effects: Lazy<'a, Write<'a, PendingEffects>>,
    lamps: Lazy<'a, Write<'a, Lamps>>,
    noises: Lazy<'a, Write<'a, ItemNoises>>,
    weights: Lazy<'a, Write<'a, Weights>>,
}

/// A copy of the basic facts about a creature that is awake.
#[derive(Clone, Copy)]
pub struct AwakeCreature {
    pub entity: Entity,
    pub kind: common::EnemyKind,
    variant: Option<usize>,
    pub state: common::EnemyState,
    pub at: Point,
}

impl Surroundings<'_> {
    pub fn is_howl(&self) -> bool {
        common::is_howl(self.registry.awake.iter().filter_map(|&(_, entity)| Some(self.kinds.get(entity)?.0)))
    }

    /// The creatures that are awake, in id order.
    pub fn creatures(&self, bodies: &Bodies) -> impl Iterator<Item = AwakeCreature> {
        self.creatures_of(None, bodies)
    }

    /// Like `creatures`, but only those of the `wanted` kind if there is one.
    pub fn creatures_of(
        &self,
        wanted: Option<common::EnemyKind>,
        bodies: &Bodies,
    ) -> impl Iterator<Item = AwakeCreature> {
        self.registry.awake.iter().filter_map(move |&(id, entity)| {
            let kind = self.kinds.get(entity).map(|it| it.0).filter(|&kind| wanted.is_none_or(|it| it == kind))?;
            let variant = self.registry.variant_of(id);
            let state = self.states.get(entity)?.0;
            Some(AwakeCreature { entity, kind, variant, state, at: bodies.positions.get(entity)?.0 })
        })
    }

    pub fn is_observed_by(&self, creature: AwakeCreature, player: Player) -> bool {
        self.observed.get(creature.entity).is_some_and(|it| it.players.contains(&player.id))
    }
}

/// One player's use of one modifier.
pub struct Effects<'c, 'a> {
    pub player: Player,
    pub modifier: ModifierId,
    pub inventory: &'c mut Inventory<'a>,
    pub bodies: &'c mut Bodies<'a>,
    pub held: &'c mut Held,
    pub around: &'c mut Surroundings<'a>,
}

impl Effects<'_, '_> {
    /// Applies the modifier when it is used or gained. Each species decides how an effect changes its creatures.
    pub fn invoke(&mut self) {
        let tuning = Arc::clone(&self.inventory.game.tuning);
        let modifier = tuning.modifier(self.modifier);
        if !modifier.perks.is_empty() {
            self.inventory.update_stats(self.player);
        }
        if self.inventory.game.runs_rules_of(modifier) {
            self.inventory.rule_state(self.player);
        }
        if self.cast(&modifier.now)
            && self.inventory.game.options.announces_boons
            && matches!(self.modifier, ModifierId::Boon(_))
        {
            self.inventory.notify_acted(self.player, self.modifier);
        }
    }

    /// Gives the player a boon that did not come from a campfire's offer.
    pub fn gain(&mut self, boon: BoonId) {
        self.inventory.modifiers[self.player].boons.push(boon);
        self.inventory.take_off_sale(self.player, |ware| ware == Ware::Boon(boon));
        self.send_event(SyncEvent::BoonGained { boon });
        let giver = std::mem::replace(&mut self.modifier, ModifierId::Boon(boon));
        self.invoke();
        self.modifier = giver;
    }

    /// Applies the effects in order. Returns true if any of them changed something.
    pub fn cast(&mut self, effects: &[Effect]) -> bool {
        let mut places = vec![self.bodies.positions[self.player].0];
        let mut had_effect = false;
        for effect in effects {
            match *effect {
                Effect::Throw(range) => places = vec![self.throw(range)],
                Effect::AtGaze => places = self.observed_positions(),
                Effect::Checkpoint => {}
                _ if effect.is_on_level() => {
                    self.around.switches.request(Request::Effect(effect.clone(), Some(self.player)));
                }
                _ => {
                    self.apply_silently(effect);
                    had_effect |= self.apply_to_user(effect);
                    had_effect |= self.apply_at_all(effect, &places);
                }
            }
        }
        had_effect
    }

    fn send_event(&mut self, event: SyncEvent) {
        self.inventory.outbox.to(self.player).push(event);
    }

    /// Returns true if the effect helped or harmed the player.
    fn apply_to_user(&mut self, effect: &Effect) -> bool {
        let player = self.player;
        let inventory = &mut *self.inventory;
        match *effect {
            Effect::Heal(health) => return inventory.heal(player, health) > 0,
            Effect::Calm => self.around.dread[player].level = Ratio::ZERO,
            Effect::Fright(more) => self.frighten(more),
            Effect::Refresh => self.bodies.breath[player].left = Ratio::ONE,
            Effect::Forage => inventory.fill_pockets(player),
            Effect::Pour(oil) => inventory.flames[player].pour(oil, Ratio::ONE),
            Effect::Bleed(health) => inventory.bleed(player, health),
            Effect::Forfeit(items) => inventory.forfeit(player, items),
            Effect::Give(ref item) => return inventory.give(player, item, self.bodies.positions[player].0),
            Effect::Bless => self.bless(),
            Effect::Crumble => self.crumble(),
            Effect::SetDown(time) => self.set_down(time),
            _ => return false,
        }
        true
    }

    /// Applies the parts of an effect that the player gets no notice about.
    fn apply_silently(&mut self, effect: &Effect) {
        let player = self.player;
        let Inventory { game, flames, outbox, .. } = &mut *self.inventory;
        let grace_until = game.now + game.holds.drag.grace;
        match *effect {
            Effect::Spend(oil) => drop(flames[player].pay(oil)),
            Effect::TakeUp => self.around.lamps.remove(LampId::Player(player.id, SET_DOWN_LAMP)),
            Effect::Cut(_) => {
                self.held.free_from_snare(outbox.to(player));
                self.held.free_from_drag(grace_until, outbox.to(player));
            }
            Effect::Wilt(..) => self.held.free_from_drag(grace_until, outbox.to(player)),
            _ => {}
        }
    }

    /// Returns true if the effect changed anything at any of the places.
    fn apply_at_all(&mut self, effect: &Effect, places: &[Point]) -> bool {
        if matches!(effect, Effect::Cut(_) | Effect::Wilt(..) | Effect::Scare(..)) {
            self.around.effects.0.extend(places.iter().map(|&at| (effect.clone(), at)));
            return self.affects_any_creature(effect, &places.iter().map(|&at| (at, ())).collect());
        }
        places.iter().fold(false, |had_effect, &at| self.apply_at(effect, at) | had_effect)
    }

    /// Returns true if the effect changed anything at that place.
    fn apply_at(&mut self, effect: &Effect, at: Point) -> bool {
        match *effect {
            Effect::Noise(carries) => self.around.noises.make(self.inventory.game.now, at, carries),
            Effect::Weigh => self.around.weights.thrown.push(at),
            Effect::Shine(radius, time) => self.light_lamp(at, radius, time),
            Effect::Drop => return self.inventory.drop_item(self.player, at),
            _ => return false,
        }
        true
    }

    fn affects_any_creature(&self, effect: &Effect, places: &PointIndex<()>) -> bool {
        let mut hostile = self.around.creatures(self.bodies).filter(|it| self.around.hostile.contains(it.entity));
        hostile.any(|it| {
            let outcome = self.around.species.of(it.kind, it.variant).when_affected_by(effect, it.state);
            outcome.is_some_and(|outcome| places.any_within(outcome.radius, it.at, |()| true))
        })
    }

    /// The position of each creature that the player observes.
    fn observed_positions(&self) -> Vec<Point> {
        let creatures = self.around.creatures(self.bodies);
        creatures.filter(|&it| self.around.is_observed_by(it, self.player)).map(|it| it.at).collect()
    }

    /// Where a thrown item lands. It flies along the gaze, also over water, and stops before a trunk, or on a
    /// creature or a plate.
    fn throw(&mut self, range: Studs) -> Point {
        let body = self.bodies.get(self.player);
        let terrain = self.inventory.game.terrain();
        let from = body.at;
        let way = body.gaze.vector();
        let flight = (1..=range.0 / THROW_STEP.0).map(|step| from + way.with_length(Studs(THROW_STEP.0 * step)));
        let ground = |at: &Point| terrain.ground(at.tile());
        let flight = flight.take_while(|at| ground(at).is_walkable() || ground(at) == Ground::Water);
        let can_be_hit =
            |it: &AwakeCreature| !matches!(it.state, common::EnemyState::Spent | common::EnemyState::Following);
        let creatures = self.around.creatures(self.bodies).filter(can_be_hit).map(|it| it.at);
        let plates = self.around.switches.free_plates(self.inventory.game.leg, from, range);
        let is_ahead = |&at: &Point| way.dot(at - from) > 0 && !at.is_within(THROW_HIT_RADIUS, from);
        let targets: Vec<_> = creatures.chain(plates).filter(is_ahead).collect();
        let mut at = from;
        for point in flight.filter(|at| ground(at).is_walkable()) {
            let hit = targets.iter().find(|target| target.is_within(THROW_HIT_RADIUS, point));
            at = hit.copied().unwrap_or(point);
            if hit.is_some() {
                break;
            }
        }
        self.inventory.outbox.for_all.push(SyncEvent::Thrown { from, at });
        self.around.switches.request(Request::Land(at));
        at
    }

    fn light_lamp(&mut self, at: Point, radius: Studs, time: Ticks) {
        let id = |nth| LampId::Player(self.player.id, nth);
        let lamps = &mut self.around.lamps;
        let goes_out = |&nth: &u32| lamps.all().find(|&(other, _)| other == id(nth)).map(|(_, lamp)| lamp.until);
        let free = (SET_DOWN_LAMP + 1..).take(MAX_LAMPS_PER_PLAYER).min_by_key(goes_out).unwrap_or(SET_DOWN_LAMP);
        let lens = Lens { halo: radius, ..Lens::default() };
        let until = self.inventory.game.now + time;
        lamps.set(id(free), Lamp { at, gaze: Heading::default(), lens, until });
    }

    fn set_down(&mut self, time: Ticks) {
        let player = self.player;
        let Inventory { game, flames, stats, .. } = &*self.inventory;
        let body = self.bodies.get(player);
        let lens = flames[player].lens(&stats[player], &game.tuning);
        let lamp = Lamp { at: body.at, gaze: body.intent.gaze(body.gaze), lens, until: game.now + time };
        self.around.lamps.set(LampId::Player(player.id, SET_DOWN_LAMP), lamp);
    }

    /// Adds dread. Full dread is set slightly above 1, because the path drains some before the Watcher checks it.
    fn frighten(&mut self, more: Ratio) {
        let dread = &mut self.around.dread[self.player].level;
        let drain = self.inventory.game.tuning.dread.drain;
        *dread = if *dread + more < Ratio::ONE { *dread + more } else { Ratio::ONE + Ratio::per_tick(drain) };
    }

    fn bless(&mut self) {
        let game = &self.inventory.game;
        let had = &self.inventory.modifiers[self.player];
        let is_new = |boon: &BoonId| !had.boons.contains(boon) && !had.offer.contains(boon);
        // Skip boons that also bless, or one blessing could give every boon in the tuning.
        let is_plain = |&boon: &BoonId| !game.tuning.boon(boon).now.contains(&Effect::Bless);
        let mut boons: Vec<_> = game.loot_table.boons.iter().copied().filter(is_new).filter(is_plain).collect();
        let chunk = game.layout().map.chunk_at(self.bodies.positions[self.player].0.tile(), 0).unwrap_or(0);
        self.inventory.keep_useful_boons(self.player, chunk, &mut boons);
        if let Some(&boon) = boons.get(game.dice("blessing", had.boons.len() as u64).below(boons.len().max(1))) {
            self.gain(boon);
        }
    }

    fn crumble(&mut self) {
        if let ModifierId::Boon(boon) = self.modifier {
            self.inventory.modifiers[self.player].boons.retain(|&other| other != boon);
            self.send_event(SyncEvent::BoonEnded { boon });
            self.inventory.update_stats(self.player);
        }
    }
}
