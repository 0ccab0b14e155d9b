//! The specs resources: state that belongs to the game and not to one entity.

mod chances;
mod context;
mod feats;
mod lamps;
mod noises;
mod party;
mod paths;
mod queues;
mod road;
mod roster;
mod weights;

pub use chances::Chances;
pub use context::{GameContext, PETAL_HUES};
pub use feats::{AllFeats, Feats};
pub use lamps::{Lamp, LampId, Lamps};
pub use noises::Noises;
pub use party::{Fate, Member, Party, Player};
pub use paths::{Gait, Paths};
pub use queues::{EffectsCast, Inbox, Outbox, Pointers};
pub use road::{FirstOfLeg, Wayfaring};
pub use roster::Roster;
pub use weights::{Weight, Weights};
