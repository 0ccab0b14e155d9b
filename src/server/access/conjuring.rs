//! Applies a modifier's effects to its user and to the place where they land.

use std::sync::Arc;

use specs::prelude::*;

use super::belongings::Belongings;
use super::body::Bodies;
use super::lazy::{Lazy, LazyRead, LazyWrite};
use crate::grid::{Heading, Point, Ratio, Studs, Ticks};
use crate::protocol::{SyncEvent, Ware};
use crate::rules::{self, BoonId, CharmId, Effect, Ground, Lens};
use crate::server::components::*;
use crate::server::resources::{EffectsCast, Lamp, LampId, Lamps, Noises, Player, Roster, Weights};
use crate::server::species::AllSpecies;

/// A thrown item is traced in steps of this length, and lands on a creature within the hit radius.
const THROW_STEP: Studs = Studs::whole(1);
const THROW_HITS: Studs = Studs::whole(3);
/// Lamp 0 is the lantern that a player sets down. When a player has too many other lamps, a new one replaces
/// the one that would go out first.
const SET_DOWN: u32 = 0;
const MOST_KINDLED: usize = 6;

/// Everything that an effect can change, apart from the player's body and inventory.
#[derive(SystemData)]
pub struct Surroundings<'a> {
    pub dread: LazyWrite<'a, Dread>,
    pub roster: Lazy<'a, Read<'a, Roster>>,
    pub kinds: LazyRead<'a, EnemyType>,
    pub states: LazyRead<'a, EnemyState>,
    pub observed: LazyRead<'a, ObservedBy>,
    hostile: LazyRead<'a, IsHostile>,
    species: Lazy<'a, ReadExpect<'a, AllSpecies>>,
    effects: Lazy<'a, Write<'a, EffectsCast>>,
    lamps: Lazy<'a, Write<'a, Lamps>>,
    noises: Lazy<'a, Write<'a, Noises>>,
    weights: Lazy<'a, Write<'a, Weights>>,
}

/// A copy of the basic facts about a creature that is awake.
#[derive(Clone, Copy)]
pub struct Neighbour {
    pub entity: Entity,
    pub kind: rules::EnemyKind,
    pub state: rules::EnemyState,
    pub at: Point,
}

impl Surroundings<'_> {
    /// The creatures that are awake, in id order.
    pub fn creatures(&self, bodies: &Bodies) -> impl Iterator<Item = Neighbour> {
        self.roster.awake.iter().filter_map(|&(_, entity)| {
            let (kind, state) = (self.kinds.get(entity)?.0, self.states.get(entity)?.0);
            Some(Neighbour { entity, kind, state, at: bodies.positions.get(entity)?.0 })
        })
    }

    pub fn is_observed_by(&self, creature: Neighbour, player: Player) -> bool {
        self.observed.get(creature.entity).is_some_and(|it| it.players.contains(&player.id))
    }
}

/// One player's use of one modifier.
pub struct Conjuring<'c, 'a> {
    pub player: Player,
    pub charm: CharmId,
    pub belongings: &'c mut Belongings<'a>,
    pub bodies: &'c mut Bodies<'a>,
    pub held: &'c mut Held,
    pub around: &'c mut Surroundings<'a>,
}

impl Conjuring<'_, '_> {
    /// Applies the modifier when it is used or gained. Each species decides how an effect changes its creatures.
    pub fn invoke(&mut self) {
        let tuning = Arc::clone(&self.belongings.game.tuning);
        let charm = tuning.charm(self.charm);
        if !charm.perks.is_empty() {
            self.belongings.review_traits(self.player);
        }
        if self.belongings.game.heeds_rules_of(charm) {
            self.belongings.sway(self.player);
        }
        if self.cast(&charm.now) && self.belongings.game.is_night() && matches!(self.charm, CharmId::Boon(_)) {
            self.belongings.sign(self.player, self.charm);
        }
    }

    /// Gives the player a boon that did not come from a campfire's offer.
    pub fn gain(&mut self, boon: BoonId) {
        self.belongings.charms[self.player].boons.push(boon);
        self.belongings.take_off_sale(self.player, |ware| ware == Ware::Boon(boon));
        self.tell(SyncEvent::Gained { boon });
        let giver = std::mem::replace(&mut self.charm, CharmId::Boon(boon));
        self.invoke();
        self.charm = giver;
    }

    /// Applies the effects in order. Returns true if any of them changed something.
    pub fn cast(&mut self, effects: &[Effect]) -> bool {
        let (mut places, mut has_told) = (vec![self.bodies.positions[self.player].0], false);
        for &effect in effects {
            match effect {
                Effect::Throw(range) => places = vec![self.throw(range)],
                Effect::AtGaze => places = self.in_the_light(),
                _ => {
                    self.see_to(effect);
                    has_told |= self.touch_user(effect);
                    for &at in &places {
                        has_told |= self.touch_place(effect, at);
                    }
                }
            }
        }
        has_told
    }

    fn tell(&mut self, event: SyncEvent) {
        self.belongings.outbox.to(self.player).push(event);
    }

    /// Returns true if the effect helped or harmed the player.
    fn touch_user(&mut self, effect: Effect) -> bool {
        let (player, belongings) = (self.player, &mut *self.belongings);
        match effect {
            Effect::Heal(health) => return belongings.heal(player, health) > 0,
            Effect::Calm => self.around.dread[player].level = Ratio::ZERO,
            Effect::Fright(more) => self.frighten(more),
            Effect::Refresh => self.bodies.breath[player].left = Ratio::ONE,
            Effect::Forage => belongings.forage(player),
            Effect::Pour(oil) => belongings.flames[player].pour(oil, Ratio::ONE),
            Effect::Bleed(health) => belongings.bleed(player, health),
            Effect::Forfeit(items) => belongings.forfeit(player, items),
            Effect::Bless => self.bless(),
            Effect::Crumble => self.crumble(),
            Effect::SetDown(time) => self.set_down(time),
            _ => return false,
        }
        true
    }

    /// Applies the parts of an effect that the player gets no notice about.
    fn see_to(&mut self, effect: Effect) {
        let (player, Belongings { game, flames, outbox, .. }) = (self.player, &mut *self.belongings);
        let grace_until = game.now + game.holds.drag.grace;
        match effect {
            Effect::Spend(oil) => drop(flames[player].pay(oil)),
            Effect::TakeUp => self.around.lamps.remove(LampId::Player(player.id, SET_DOWN)),
            Effect::Cut(_) => {
                self.held.free_from_snare(outbox.to(player));
                self.held.free_from_drag(grace_until, outbox.to(player));
            }
            Effect::Wilt(..) => self.held.free_from_drag(grace_until, outbox.to(player)),
            _ => {}
        }
    }

    /// Returns true if the effect changed anything at that place.
    fn touch_place(&mut self, effect: Effect, at: Point) -> bool {
        match effect {
            Effect::Noise(carries) => self.around.noises.make(self.belongings.game.now, at, carries),
            Effect::Weigh => self.around.weights.thrown.push(at),
            Effect::Shine(radius, time) => self.kindle(at, radius, time),
            Effect::Drop => return self.belongings.drop_item(self.player, at),
            Effect::Cut(_) | Effect::Wilt(..) | Effect::Scare(..) => {
                self.around.effects.0.push((effect, at));
                return self.subdues(effect, at);
            }
            _ => return false,
        }
        true
    }

    fn subdues(&self, effect: Effect, at: Point) -> bool {
        let mut hostile = self.around.creatures(self.bodies).filter(|it| self.around.hostile.contains(it.entity));
        hostile.any(|it| {
            let subdual = self.around.species.of(it.kind).subdued_by(effect, it.state);
            subdual.is_some_and(|subdual| it.at.is_within(subdual.radius, at))
        })
    }

    /// The position of each creature that the player observes.
    fn in_the_light(&self) -> Vec<Point> {
        let creatures = self.around.creatures(self.bodies);
        creatures.filter(|&it| self.around.is_observed_by(it, self.player)).map(|it| it.at).collect()
    }

    /// Where a thrown item lands. It flies along the gaze, also over water, and stops before a trunk or on a creature.
    fn throw(&mut self, range: Studs) -> Point {
        let (body, terrain) = (self.bodies.get(self.player), self.belongings.game.terrain());
        let (from, way) = (body.at, body.gaze.vector());
        let flight = (1..=range.0 / THROW_STEP.0).map(|step| from + way.with_length(Studs(THROW_STEP.0 * step)));
        let ground = |at: &Point| terrain.ground(at.tile());
        let flight = flight.take_while(|at| ground(at).is_walkable() || ground(at) == Ground::Water);
        let is_in_the_way = |it: &Neighbour| {
            !matches!(it.state, rules::EnemyState::Spent | rules::EnemyState::Following)
                && way.dot(it.at - from) > 0
                && !it.at.is_within(THROW_HITS, from)
        };
        let targets: Vec<_> = self.around.creatures(self.bodies).filter(is_in_the_way).map(|it| it.at).collect();
        let mut at = from;
        for point in flight.filter(|at| ground(at).is_walkable()) {
            let hit = targets.iter().find(|target| target.is_within(THROW_HITS, point));
            at = hit.copied().unwrap_or(point);
            if hit.is_some() {
                break;
            }
        }
        self.belongings.outbox.for_all.push(SyncEvent::Thrown { from, at });
        at
    }

    fn kindle(&mut self, at: Point, radius: Studs, time: Ticks) {
        let (id, lamps) = (|nth| LampId::Player(self.player.id, nth), &mut self.around.lamps);
        let goes_out = |&nth: &u32| lamps.all().find(|&(other, _)| other == id(nth)).map(|(_, lamp)| lamp.until);
        let free = (SET_DOWN + 1..).take(MOST_KINDLED).min_by_key(goes_out).unwrap_or(SET_DOWN);
        let (lens, until) = (Lens { halo: radius, ..Lens::default() }, self.belongings.game.now + time);
        lamps.set(id(free), Lamp { at, gaze: Heading::default(), lens, until });
    }

    fn set_down(&mut self, time: Ticks) {
        let (player, Belongings { game, flames, traits, .. }) = (self.player, &*self.belongings);
        let (body, lens) = (self.bodies.get(player), flames[player].lens(&traits[player], &game.tuning));
        let lamp = Lamp { at: body.at, gaze: body.intent.gaze(body.gaze), lens, until: game.now + time };
        self.around.lamps.set(LampId::Player(player.id, SET_DOWN), lamp);
    }

    /// Adds dread. Full dread is set slightly above 1, because the path drains some before the Watcher checks it.
    fn frighten(&mut self, more: Ratio) {
        let (dread, drain) = (&mut self.around.dread[self.player].level, self.belongings.game.tuning.dread.drain);
        *dread = if *dread + more < Ratio::ONE { *dread + more } else { Ratio::ONE + Ratio::per_tick(drain) };
    }

    fn bless(&mut self) {
        let (game, had) = (&self.belongings.game, &self.belongings.charms[self.player]);
        let is_new = |boon: &BoonId| !had.boons.contains(boon) && !had.offer.contains(boon);
        // Skip boons that also bless, or one blessing could give every boon in the tuning.
        let is_plain = |&boon: &BoonId| !game.tuning.boon(boon).now.contains(&Effect::Bless);
        let boons: Vec<_> = game.chances.boons.iter().copied().filter(is_new).filter(is_plain).collect();
        if let Some(&boon) = boons.get(game.dice("blessing", had.boons.len() as u64).below(boons.len().max(1))) {
            self.gain(boon);
        }
    }

    fn crumble(&mut self) {
        if let CharmId::Boon(boon) = self.charm {
            self.belongings.charms[self.player].boons.retain(|&other| other != boon);
            self.tell(SyncEvent::Parted { boon });
            self.belongings.review_traits(self.player);
        }
    }
}
