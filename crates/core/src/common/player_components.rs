//! Makes components of the types that the server keeps on a player and that the client predicts with.

use super::{Breath, Intent, JumpState, Lantern, Stats};

/// Makes components of types that hold data.
#[macro_export]
macro_rules! components {
    ($($name:ty),*) => { $(impl specs::Component for $name { type Storage = specs::DenseVecStorage<Self>; })* };
}

components!(Breath, Intent, JumpState, Lantern, Stats);
