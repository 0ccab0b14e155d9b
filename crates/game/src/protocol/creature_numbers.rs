//! The numbers and the tint of one creature, as far as a client has been told them.

use woodlands_core::common::{KnownVariant, Tint, TuningKey, Unit};

use super::message::Scenario;
use super::player_knowledge::Creature;

impl Scenario {
    /// Its variant's value of a number, or else the level's.
    pub fn number<T: Unit>(&self, creature: &Creature, key: &TuningKey<T>) -> T {
        let own = self.variant_of(creature).and_then(|variant| variant.numbers.get(key));
        own.unwrap_or_else(|| self.tuning.get(key))
    }

    /// The lowest value that a number has for any creature, for one whose variant may still be a secret.
    pub fn least<T: Unit + Ord>(&self, key: &TuningKey<T>) -> T {
        self.variants.iter().filter_map(|variant| variant.numbers.get(key)).fold(self.tuning.get(key), T::min)
    }

    pub fn tint(&self, creature: &Creature) -> Option<Tint> {
        self.variant_of(creature)?.tint
    }

    fn variant_of(&self, creature: &Creature) -> Option<&KnownVariant> {
        self.variants.get(usize::from(creature.variant?))
    }
}
