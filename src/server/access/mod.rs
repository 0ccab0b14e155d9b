//! The building blocks of systems' `SystemData`. Each borrows some storages and offers operations on them.

mod actor;
mod belongings;
mod body;
mod conjuring;
mod debuffs;
mod earshot;
mod fellows;
mod if_due;
mod lazy;
mod life;
mod quarry;
mod spawn;
mod stall;
mod woods;

pub use actor::{Actor, Turns};
pub use belongings::Belongings;
pub use body::Bodies;
pub use conjuring::{Conjuring, Neighbour, Surroundings};
pub use debuffs::{Countdown, DebuffRule, Debuffs};
pub use earshot::Earshot;
pub use fellows::Fellows;
pub use if_due::{IfDue, Occasional};
pub use lazy::{Lazy, LazyRead, LazyWrite};
pub use life::{Life, Lives};
pub use quarry::Quarry;
pub use spawn::Nursery;
pub use woods::{Prey, Woods};
