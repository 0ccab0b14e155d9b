//! The specs resources: state that belongs to the game and not to one entity.

mod context;
mod entity_registry;
mod lamps;
mod leg_progress;
mod loot_table;
mod noises;
mod pathfinder;
mod player_list;
mod prospects;
mod queues;
mod road_ahead;
mod score_tracker;
mod switches;
mod trap_weights;
mod variants;
mod wiring;

pub use context::{GameContext, PETAL_HUES};
pub use entity_registry::EntityRegistry;
pub use lamps::{Lamp, LampId, Lamps};
pub use leg_progress::{LegFirstId, LegTracker};
pub use loot_table::LootTable;
pub use noises::Noises;
pub use pathfinder::{Mobility, Pathfinder};
pub use player_list::{MemberState, Party, Player, PlayerEntry};
pub use prospects::Prospects;
pub use queues::{Inbox, Outbox, PendingEffects, PointRequests};
pub use score_tracker::{ScoreTracker, ScoreTrackers};
pub use switches::{Request, SwitchState, Switches};
pub use trap_weights::{Weight, Weights};
pub use variants::Variants;
pub use wiring::{Switch, SwitchId, Thing, Wiring};
