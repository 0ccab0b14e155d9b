//! The `Species` trait: the properties of a kind of creature that the rest of the server needs.

use specs::prelude::*;

use super::chain::Chain;
use super::components::{IsHostile, give};
use super::own_state::Kept;
use super::resources::GameContext;
use crate::grid::{Studs, Ticks};
use crate::level::Placement;
use crate::protocol::NetworkId;
use crate::rules::{Effect, EnemyKind, EnemyState, Tuning};

pub trait Species {
    /// Reads its numbers.
    fn new(tuning: &Tuning) -> Self
    where
        Self: Sized;

    /// Adds a new enemy's tag, and makes it the variant that the level asks for.
    fn born(&self, newborn: &Newborn);

    /// How near a player must be for an idle one to act. `None` means anywhere within hearing.
    fn stirs_within(&self) -> Option<Studs> {
        None
    }

    /// Its own components and resources that change during play, and so must be saved.
    fn kept(&self) -> Vec<Kept> {
        Vec::new()
    }

    /// Adds the systems of its own that run before any enemy acts.
    fn before_turns(&self, _tick: &mut Chain) {}

    /// Adds the systems of its own that run after all enemies have acted.
    fn after_turns(&self, _tick: &mut Chain) {}

    /// What an item or a boon does to a hostile one in this state.
    fn subdued_by(&self, _effect: Effect, _state: EnemyState) -> Option<Subdual> {
        None
    }

    /// The state that another creature's attack puts a hostile one in, and its cooldown.
    fn felled_by(&self, _blow: Blow, _state: EnemyState) -> Option<(EnemyState, Ticks)> {
        None
    }

    /// How a hostile one hinders a dash for cover. `is_near` says if the way passes within a distance of it.
    fn hindrance(&self, _state: EnemyState, _is_near: &dyn Fn(Studs) -> bool) -> Option<Hindrance> {
        None
    }
}

/// Every species, in the order of the list of enemies.
pub struct AllSpecies(pub Vec<Box<dyn Species>>);

impl AllSpecies {
    pub fn of(&self, kind: EnemyKind) -> &dyn Species {
        &*self.0[kind as usize]
    }

    /// The saved state of all creatures. It is all cleared when the leg ends.
    pub fn kept(&self) -> Vec<Kept> {
        self.0.iter().flat_map(|species| species.kept()).collect()
    }
}

/// An enemy that has only the common components so far, while the world is being built or restored.
pub struct Newborn<'a> {
    pub world: &'a World,
    pub game: &'a GameContext,
    pub id: NetworkId,
    pub entity: Entity,
    /// Its index and entry in the level, unless it spawned during play.
    pub placed: Option<(usize, &'a Placement)>,
}

impl Newborn<'_> {
    pub fn give(&self, component: impl Component) {
        give(&mut self.world.write_storage(), self.entity, component);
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
pub enum Blow {
    /// From the air, at what moves.
    Talons,
    /// On the ground, at whatever is there.
    Jaws,
}

/// Creatures within `radius` enter `state`, with a cooldown of `rest`.
pub struct Subdual {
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
    use super::*;
    use crate::rules::{Difficulty, Model};
    use crate::server::enemies::Enemies;

    /// An attack may land in the tick in which a creature changes state, and the audit then sees a single change.
    #[test]
    fn the_state_after_an_attack_is_also_legal_one_state_earlier() {
        let species = Enemies::new(&Tuning::of(Difficulty::Normal)).species();
        for (&kind, blow) in EnemyKind::ALL.iter().flat_map(|kind| [(kind, Blow::Talons), (kind, Blow::Jaws)]) {
            let states = &Model::of(kind).figure().states;
            for before in states.listed() {
                let next = &states.of(before).next;
                for (felled, _) in next.iter().filter_map(|&state| species.of(kind).felled_by(blow, state)) {
                    assert!(felled == before || next.contains(&felled), "{kind:?}: {before:?} to {felled:?}");
                }
            }
        }
    }
}
