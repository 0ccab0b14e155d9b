//! Format 2: the server state of a keyframe.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::protocol::MAX_PLAYERS;
use crate::server::{ExtraState, WorldSnapshot};
use crate::session::format::convert::{Loaded, Stored};
use crate::session::format::v1::world::{self, OWN_FIELDS};

/// `own` holds the state that format 1 has no field for. Its key is a player's or enemy's id, or `None` for resources.
#[derive(Serialize, Deserialize)]
pub struct World {
    world: world::World,
    own: BTreeMap<Option<u32>, ExtraState>,
}

fn owners(live: &mut WorldSnapshot) -> impl Iterator<Item = (Option<u32>, &mut ExtraState)> {
    let players = live.players.iter_mut().map(|player| (Some(player.id.0), &mut player.own));
    let enemies = live.enemies.iter_mut().map(|enemy| (Some(enemy.id.0), &mut enemy.own));
    players.chain(enemies).chain([(None, &mut live.own)])
}

impl Stored<WorldSnapshot> for World {
    fn store(live: &WorldSnapshot) -> Self {
        let newer = |own: &mut ExtraState| own.extract_if(.., |name, _| !OWN_FIELDS.contains(&name.as_str())).collect();
        let mut own: BTreeMap<_, ExtraState> = owners(&mut live.clone()).map(|(id, own)| (id, newer(own))).collect();
        own.retain(|_, own| !own.is_empty());
        Self { world: Stored::store(live), own }
    }
    fn load(mut self) -> Loaded<WorldSnapshot> {
        if self.world.players.len() > MAX_PLAYERS {
            return Err("it has more players than a game can hold");
        }
        let mut live = self.world.load()?;
        owners(&mut live).for_each(|(id, own)| own.extend(self.own.remove(&id).unwrap_or_default()));
        if self.own.is_empty() { Ok(live) } else { Err("it has the state of a player or enemy that is not there") }
    }
}

pub fn world_from_v1(world: world::World) -> World {
    World { world, own: BTreeMap::new() }
}
