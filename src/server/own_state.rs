//! How a creature's own components and resources survive a snapshot, which knows nothing of their types.

use std::collections::BTreeMap;

use ciborium::Value;
use serde::{Serialize, de::DeserializeOwned};
use specs::prelude::*;

/// By name. Sessions store this, so a name and its value's shape are part of their format.
pub type OwnState = BTreeMap<String, Value>;

/// One type that is kept: a component of any enemy or player, or with no entity a resource.
pub struct Kept {
    pub name: &'static str,
    pub save: fn(&World, Option<Entity>) -> Option<Value>,
    pub restore: fn(&World, Option<Entity>, Option<&Value>),
}

impl Kept {
    pub fn component<C: Component + Serialize + DeserializeOwned>(name: &'static str) -> Self {
        Self {
            name,
            save: |world, entity| Value::serialized(world.read_storage::<C>().get(entity?)?).ok(),
            restore: |world, entity, saved| match (entity, saved.and_then(|saved| saved.deserialized::<C>().ok())) {
                (Some(entity), Some(component)) => drop(world.write_storage().insert(entity, component)),
                (Some(entity), None) => drop(world.write_storage::<C>().remove(entity)),
                (None, _) => {}
            },
        }
    }

    pub fn resource<R: Resource + Serialize + DeserializeOwned>(name: &'static str) -> Self {
        Self {
            name,
            save: |world, entity| entity.is_none().then(|| Value::serialized(&*world.fetch::<R>()).ok())?,
            restore: |world, entity, saved| {
                if let (None, Some(Ok(resource))) = (entity, saved.map(Value::deserialized)) {
                    *world.fetch_mut::<R>() = resource;
                }
            },
        }
    }
}
