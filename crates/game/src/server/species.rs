//! The `Species` trait: the properties of a kind of creature that the rest of the server needs.

use specs::prelude::*;
use woodlands_core::common::{Effect, EnemyKind, EnemyState, Tuning};
use woodlands_core::grid::{Studs, Ticks};
use woodlands_core::level::Placement;

use super::components::{IsHostile, insert};
use super::resources::GameContext;
use super::schedule_builder::ScheduleBuilder;
use crate::protocol::NetworkId;

pub trait Species {
    /// Reads its numbers.
    fn new(tuning: &Tuning) -> Self
    where
        Self: Sized;

    /// Adds a new enemy's tag, and makes it the variant that the level asks for.
    fn init(&self, new_enemy: &NewEnemy);

    /// How near a player must be for an idle one to act. `None` means anywhere within hearing.
    fn active_within(&self) -> Option<Studs> {
        None
    }

    /// Adds the systems of its own that run before any enemy acts.
    fn before_turns(&self, _tick: &mut ScheduleBuilder) {}

    /// Adds the systems of its own that run after all enemies have acted.
    fn after_turns(&self, _tick: &mut ScheduleBuilder) {}

    /// What an item or a boon does to a hostile one in this state.
    fn when_affected_by(&self, _effect: &Effect, _state: EnemyState) -> Option<EffectOutcome> {
        None
    }

    /// The state that another creature's attack puts a hostile one in, and its cooldown.
    fn when_attacked(&self, _blow: CreatureAttack, _state: EnemyState) -> Option<(EnemyState, Ticks)> {
        None
    }

    /// How a hostile one hinders a dash for cover. `is_near` says if the way passes within a distance of it.
    fn hindrance(&self, _state: EnemyState, _is_near: &dyn Fn(Studs) -> bool) -> Option<Hindrance> {
        None
    }
}

pub struct AllSpecies {
    /// In the order of the list of enemies.
    pub kinds: Vec<Box<dyn Species>>,
    /// With the numbers of each of the level's variants.
    pub variants: Vec<Box<dyn Species>>,
}

impl AllSpecies {
    pub fn of(&self, kind: EnemyKind, variant: Option<usize>) -> &dyn Species {
        &**variant.map_or(&self.kinds[kind as usize], |variant| &self.variants[variant])
    }
}

/// An enemy that has only the common components so far, while the world is being built or restored.
pub struct NewEnemy<'a> {
    pub world: &'a World,
    pub game: &'a GameContext,
    pub id: NetworkId,
    pub entity: Entity,
    /// Its index and entry in the level, unless it spawned during play.
    pub placed: Option<(usize, &'a Placement)>,
}

impl NewEnemy<'_> {
    pub fn insert(&self, component: impl Component) {
        insert(&mut self.world.write_storage(), self.entity, component);
    }

    pub fn pacify(&self) {
        self.world.write_storage::<IsHostile>().remove(self.entity);
    }

    /// Reads one of the options that the level set for it.
    pub fn variant(&self, choice: impl Fn(&Placement) -> Option<bool>) -> Option<bool> {
        choice(self.placed?.1)
    }
}

/// How one creature strikes another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CreatureAttack {
    /// From the air, at what moves.
    Talons,
    /// On the ground, at whatever is there.
    Jaws,
}

/// Creatures within `radius` enter `state`, with a cooldown of `rest`.
pub struct EffectOutcome {
    pub radius: Studs,
    pub state: EnemyState,
    pub rest: Ticks,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hindrance {
    BarsTheWay,
    MustBeWatched,
    MustNotBeSeen,
}

#[cfg(test)]
mod tests {
    use woodlands_core::common::{Difficulty, Model};

    use super::*;
    use crate::server::enemies::Enemies;

    /// An attack may land in the tick in which a creature changes state, and the audit then sees a single change.
    #[test]
    fn the_state_after_an_attack_is_also_legal_one_state_earlier() {
        let species = Enemies::new(&Tuning::of(Difficulty::Normal), &[]).species();
        for (&kind, attack) in
            EnemyKind::ALL.iter().flat_map(|kind| [(kind, CreatureAttack::Talons), (kind, CreatureAttack::Jaws)])
        {
            let states = &Model::of(kind).definition().states;
            for before in states.listed() {
                let next = &states.of(before).next;
                for (felled, _) in next.iter().filter_map(|&state| species.of(kind, None).when_attacked(attack, state))
                {
                    assert!(felled == before || next.contains(&felled), "{kind:?}: {before:?} to {felled:?}");
                }
            }
        }
    }
}
