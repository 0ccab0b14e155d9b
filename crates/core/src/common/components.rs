//! Makes components of the types that the server keeps on a player and that the client predicts with.

use specs::{Component, DenseVecStorage};

use super::{Breath, Intent, JumpState, Lantern, Stats};

macro_rules! components {
    ($($name:ty),*) => { $(impl Component for $name { type Storage = DenseVecStorage<Self>; })* };
}

components!(Breath, Intent, JumpState, Lantern, Stats);
