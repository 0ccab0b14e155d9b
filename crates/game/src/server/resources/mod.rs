//! The specs resources: state that belongs to the game and not to one entity.

mod context;
mod creature_variants;
mod entity_registry;
mod item_noises;
mod lamps;
mod leg_progress;
mod loot_table;
mod modifier_usefulness;
mod pathfinder;
mod player_list;
mod queues;
mod road_ahead;
mod score_tracker;
mod switch_index;
mod switches;
mod things_on_traps;

pub use context::{GameContext, PETAL_HUES};
pub use creature_variants::Variants;
pub use entity_registry::EntityRegistry;
pub use item_noises::ItemNoises;
pub use lamps::{Lamp, LampId, Lamps};
pub use leg_progress::{LegFirstId, LegTracker};
pub use loot_table::LootTable;
pub use modifier_usefulness::ModifierUsefulness;
pub use pathfinder::{Mobility, Pathfinder};
pub use player_list::{MemberState, Party, Player, PlayerEntry};
pub use queues::{Inbox, Outbox, PendingEffects, PointRequests};
pub use score_tracker::{ScoreTracker, ScoreTrackers};
pub use switch_index::{Switch, SwitchId, SwitchIndex, Thing};
pub use switches::{Request, SwitchState, Switches};
pub use things_on_traps::{Weight, Weights};
