//! Format 2: the server state of a keyframe.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use woodlands_game::protocol::MAX_PLAYERS;
use woodlands_game::server::WorldSnapshot;

use super::extra_state::ExtraState;
use crate::session::format::convert::{Loaded, Stored};
use crate::session::format::v1::world;

/// `extra` holds the state that format 1 has no field for. Its key is a player's or enemy's id, or `None` for resources.
#[derive(Serialize, Deserialize)]
#[allow(clippy::struct_field_names, reason = "the names are those of the file")]
pub struct World {
    world: world::World,
    #[serde(rename = "own")]
    extra: BTreeMap<Option<u32>, ExtraState>,
    /// Since format 3.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    checkpoint: Option<Box<World>>,
}

impl Stored<WorldSnapshot> for World {
    fn store(live: &WorldSnapshot) -> Self {
        let mut extra = BTreeMap::<_, ExtraState>::new();
        extra.entry(None).or_default().store_resources(&live.resources);
        for player in &live.players {
            let state = extra.entry(Some(player.id.0)).or_default();
            state.store_player(&player.player_state);
            state.store_party_member(&player.party_state);
            state.store_creature(&player.creature_state);
        }
        extra.retain(|_, state| !state.is_empty());
        for enemy in &live.enemies {
            let mut state = ExtraState::default();
            state.store_creature(&enemy.creature_state);
            if !state.is_empty() {
                extra.insert(Some(enemy.id.0), state);
            }
        }
        Self { world: Stored::store(live), extra, checkpoint: Stored::store(&live.checkpoint) }
    }

    fn load(mut self) -> Loaded<WorldSnapshot> {
        if self.world.players.len() > MAX_PLAYERS {
            return Err("it has more players than a game can hold");
        }
        let mut live: WorldSnapshot = self.world.load()?;
        if self.checkpoint.as_ref().is_some_and(|checkpoint| checkpoint.checkpoint.is_some()) {
            return Err("its checkpoint has a checkpoint");
        }
        live.checkpoint = self.checkpoint.load()?;
        if let Some(state) = self.extra.get_mut(&None) {
            state.load_resources(&mut live.resources)?;
        }
        for player in &mut live.players {
            if let Some(state) = self.extra.get_mut(&Some(player.id.0)) {
                state.load_player(&mut player.player_state)?;
                state.load_party_member(&mut player.party_state)?;
                state.load_creature(&mut player.creature_state)?;
            }
        }
        for enemy in &mut live.enemies {
            if let Some(state) = self.extra.get_mut(&Some(enemy.id.0)) {
                state.load_creature(&mut enemy.creature_state)?;
            }
        }
        if self.extra.values().all(ExtraState::is_empty) {
            Ok(live)
        } else {
            Err("it has the state of a player or enemy that is not there")
        }
    }
}

pub fn world_from_v1(world: world::World) -> World {
    World { world, extra: BTreeMap::new(), checkpoint: None }
}
