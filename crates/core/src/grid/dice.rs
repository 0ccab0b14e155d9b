//! Portable randomness: the same seed gives the same rolls on every machine, in every release.

use std::ops::RangeInclusive;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// A stream of random numbers for one purpose. It maps them to ranges itself, as `rand` may change its method.
#[derive(Clone, Debug)]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// The stream for item `index` of a `purpose`. Streams are independent, and none needs saving:
    /// the same three values give the same stream again.
    pub fn new(seed: u64, purpose: &str, index: u64) -> Self {
        let stir = |state: u64, value: u64| Xoshiro256PlusPlus::seed_from_u64(state ^ value).next_u64();
        let named = purpose.bytes().map(u64::from).fold(stir(seed, 0), stir);
        Self(Xoshiro256PlusPlus::seed_from_u64(stir(named, index)))
    }

    /// A number from 0 up to but not including `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    pub fn between(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + self.below(range.clone().count()) as i32
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.below(100) < percent as usize
    }

    pub fn pick<'a, T>(&mut self, from: &'a [T]) -> Option<&'a T> {
        from.get(self.below(from.len()))
    }

    /// Picks from `(weight, value)` pairs.
    pub fn pick_weighted<T: Copy>(&mut self, from: &[(u32, T)]) -> Option<T> {
        let mut roll = self.below(from.iter().map(|&(weight, _)| weight as usize).sum()) as u32;
        let picked = from.iter().find(|&&(weight, _)| roll.checked_sub(weight).map(|left| roll = left).is_none());
        picked.map(|&(_, thing)| thing)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
