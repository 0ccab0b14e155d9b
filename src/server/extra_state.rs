//! Saves and restores, by name, the components and resources whose types a snapshot does not know.

use std::collections::BTreeMap;

use ciborium::Value;
use serde::{Serialize, de::DeserializeOwned};
use specs::prelude::*;

use super::components::{
    Flame, Helping, Latency, PartyRecord, PlayerName, RateLimits, SentLights, SentPartyState, Shop, insert,
};
use super::resources::{GameContext, Lamps, LegFirstId, LegTracker, Party, ScoreTrackers};
use crate::common::Scoring;

/// Saved values by name. Sessions store this, so each name and the shape of its value are part of their format.
pub type ExtraState = BTreeMap<String, Value>;

/// How to save and restore one type: a component if an entity is given, and otherwise a resource.
pub struct Persisted {
    pub name: &'static str,
    pub save: fn(&World, Option<Entity>) -> Option<Value>,
    restore: fn(&World, Option<Entity>, Option<&Value>) -> Result<(), String>,
}

impl Persisted {
    /// Fails if `saved` has a value under this name that does not decode.
    pub fn restore(&self, world: &World, entity: Option<Entity>, saved: &ExtraState) -> Result<(), String> {
        (self.restore)(world, entity, saved.get(self.name)).map_err(|why| format!("`{}`: {why}", self.name))
    }

    /// Removes the value, or puts it back to its default.
    pub fn reset(&self, world: &World, entity: Option<Entity>) {
        // Only decoding can fail, and there is nothing to decode.
        (self.restore)(world, entity, None).ok();
    }

    pub fn component<C: Component + Serialize + DeserializeOwned>(name: &'static str) -> Self {
        Self {
            name,
            save: |world, entity| Value::serialized(world.read_storage::<C>().get(entity?)?).ok(),
            restore: |world, entity, saved| {
                match (entity, decode::<C>(saved)?) {
                    (Some(entity), Some(component)) => insert(&mut world.write_storage(), entity, component),
                    (Some(entity), None) => drop(world.write_storage::<C>().remove(entity)),
                    (None, _) => {}
                }
                Ok(())
            },
        }
    }

    pub fn leg_state(world: &World) -> Vec<Self> {
        let options = world.fetch::<GameContext>().options;
        let road = [Self::resource::<LegTracker>("road"), Self::resource::<LegFirstId>(LegFirstId::SAVED_AS)];
        let score_tracker = (options.scoring == Scoring::Scorecard).then(|| Self::resource::<ScoreTrackers>("feats"));
        road.into_iter().filter(|_| options.has_legs).chain(score_tracker).collect()
    }

    /// The extra state of each party member. Restoring it from nothing gives the starting values.
    pub fn party_state(world: &World) -> Vec<Self> {
        if !world.fetch::<GameContext>().options.is_party {
            return Vec::new();
        }
        vec![
            Self::member_state(),
            Self::always::<PlayerName>("name"),
            Self::always::<Latency>("latency"),
            Self::always::<RateLimits>("manners"),
            Self::always::<PartyRecord>("tale"),
            Self::always::<SentPartyState>("told_of_party"),
            Self::component::<Helping>("helping"),
        ]
    }

    /// Each player's flame, shop and sent lights. They are saved only once they differ from their defaults.
    pub fn light_state() -> [Self; 3] {
        [
            Self::unless_default::<Flame>("flame"),
            Self::unless_default::<Shop>("stall"),
            Self::unless_default::<SentLights>("lights"),
        ]
    }

    pub fn lamps() -> Self {
        let save = |world: &World, entity: Option<Entity>| {
            let lamps = entity.is_none().then(|| world.fetch::<Lamps>())?;
            lamps.all().next().and_then(|_| Value::serialized(&*lamps).ok())
        };
        Self { save, ..Self::resource::<Lamps>("lamps") }
    }

    /// A component that every player has, and that is saved only if it differs from its default.
    fn unless_default<C: Component + Default + PartialEq + Serialize + DeserializeOwned>(name: &'static str) -> Self {
        let save = |world: &World, entity: Option<Entity>| {
            Value::serialized(world.read_storage::<C>().get(entity?).filter(|&it| *it != C::default())?).ok()
        };
        Self { save, ..Self::always::<C>(name) }
    }

    /// A component that its entity always has. Restoring it from nothing gives its default.
    fn always<C: Component + Default + Serialize + DeserializeOwned>(name: &'static str) -> Self {
        let restore = |world: &World, entity: Option<Entity>, saved: Option<&Value>| {
            if let Some(entity) = entity {
                insert(&mut world.write_storage(), entity, decode::<C>(saved)?.unwrap_or_default());
            }
            Ok(())
        };
        Self { restore, ..Self::component::<C>(name) }
    }

    fn member_state() -> Self {
        Self {
            name: "fate",
            save: |world, entity| {
                Value::serialized(
                    &world.fetch::<Party>().0.iter().find(|it| Some(it.player.entity) == entity)?.member_state,
                )
                .ok()
            },
            restore: |world, entity, saved| {
                if let Some(member) =
                    world.fetch_mut::<Party>().0.iter_mut().find(|it| Some(it.player.entity) == entity)
                {
                    member.member_state = decode(saved)?.unwrap_or_default();
                }
                Ok(())
            },
        }
    }

    /// Restoring it from nothing gives its default.
    pub fn resource<R: Resource + Default + Serialize + DeserializeOwned>(name: &'static str) -> Self {
        Self {
            name,
            save: |world, entity| entity.is_none().then(|| Value::serialized(&*world.fetch::<R>()).ok())?,
            restore: |world, entity, saved| {
                if entity.is_none() {
                    *world.fetch_mut::<R>() = decode(saved)?.unwrap_or_default();
                }
                Ok(())
            },
        }
    }
}

/// It also fails if decoding would drop part of the value. Without that check, a renamed field would take its default.
fn decode<T: Serialize + DeserializeOwned>(saved: Option<&Value>) -> Result<Option<T>, String> {
    let Some(saved) = saved else { return Ok(None) };
    let decoded: T = saved.deserialized().map_err(|ciborium::value::Error::Custom(why)| why)?;
    if Value::serialized(&decoded).is_ok_and(|again| contains_all(&again, saved)) {
        Ok(Some(decoded))
    } else {
        Err("it has parts that this game does not know".to_owned())
    }
}

/// Whether `read` has everything in `stored`. It may have extra fields.
pub fn contains_all(read: &Value, stored: &Value) -> bool {
    match (read, stored) {
        (Value::Map(read), Value::Map(stored)) => {
            stored.iter().all(|(key, stored)| read.iter().any(|(own, read)| own == key && contains_all(read, stored)))
        }
        (Value::Array(read), Value::Array(stored)) => {
            read.len() == stored.len() && read.iter().zip(stored).all(|(read, stored)| contains_all(read, stored))
        }
        _ => read == stored,
    }
}
