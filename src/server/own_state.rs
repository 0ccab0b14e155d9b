//! Saves and restores, by name, the components and resources whose types a snapshot does not know.

use std::collections::BTreeMap;

use ciborium::Value;
use serde::{Serialize, de::DeserializeOwned};
use specs::prelude::*;

use super::components::{
    Charms, Flame, Helping, Latency, Manners, PlayerName, SentOfLights, SentOfParty, Stall, Sway, Tale, give,
};
use super::resources::{AllFeats, FirstOfLeg, GameContext, Lamps, Party, Wayfaring};
use crate::rules::Knacks;

/// Saved values by name. Sessions store this, so each name and the shape of its value are part of their format.
pub type OwnState = BTreeMap<String, Value>;

/// How to save and restore one type: a component if an entity is given, and otherwise a resource.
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

    pub fn of_the_road(world: &World) -> Vec<Self> {
        let level = &world.fetch::<GameContext>().level;
        let road = [Self::resource::<Wayfaring>("road"), Self::resource::<FirstOfLeg>(FirstOfLeg::KEPT_AS)];
        let feats = level.is_scored_as_a_night().then(|| Self::resource::<AllFeats>("feats"));
        road.into_iter().filter(|_| level.has_legs()).chain(feats).collect()
    }

    /// The extra state of each party member. Restoring it from nothing gives the starting values.
    pub fn of_a_fellow(world: &World) -> Vec<Self> {
        if !world.fetch::<GameContext>().together {
            return Vec::new();
        }
        vec![
            Self::fate(),
            Self::always::<PlayerName>("name"),
            Self::always::<Latency>("latency"),
            Self::always::<Manners>("manners"),
            Self::always::<Tale>("tale"),
            Self::always::<SentOfParty>("told_of_party"),
            Self::component::<Helping>("helping"),
        ]
    }

    /// Each player's flame, shop and sent lights. They are saved only once they differ from their defaults.
    pub fn of_a_flame() -> [Self; 3] {
        [
            Self::once_used::<Flame>("flame"),
            Self::once_used::<Stall>("stall"),
            Self::once_used::<SentOfLights>("lights"),
        ]
    }

    /// The state of a player's rules. Restoring it also recomputes their stats.
    pub fn sway() -> Self {
        let restore = |world: &World, entity: Option<Entity>, saved: Option<&Value>| {
            let Some((entity, sway)) = entity.zip(saved.and_then(|saved| saved.deserialized::<Sway>().ok())) else {
                return;
            };
            let (tuning, charms) = (&world.fetch::<GameContext>().tuning, world.read_storage::<Charms>());
            let perks = charms.get(entity).into_iter().flat_map(|charms| charms.perks(tuning));
            give(&mut world.write_storage(), entity, Knacks::new(tuning, perks.chain(sway.perks(tuning))));
            give(&mut world.write_storage(), entity, sway);
        };
        Self { restore, ..Self::component::<Sway>("sway") }
    }

    pub fn lamps() -> Self {
        let save = |world: &World, entity: Option<Entity>| {
            let lamps = entity.is_none().then(|| world.fetch::<Lamps>())?;
            lamps.all().next().and_then(|_| Value::serialized(&*lamps).ok())
        };
        Self { save, ..Self::resource::<Lamps>("lamps") }
    }

    /// A component that every player has, and that is saved only if it differs from its default.
    fn once_used<C: Component + Default + PartialEq + Serialize + DeserializeOwned>(name: &'static str) -> Self {
        let save = |world: &World, entity: Option<Entity>| {
            Value::serialized(world.read_storage::<C>().get(entity?).filter(|&it| *it != C::default())?).ok()
        };
        Self { save, ..Self::always::<C>(name) }
    }

    /// A component that its entity always has. Restoring it from nothing gives its default.
    fn always<C: Component + Default + Serialize + DeserializeOwned>(name: &'static str) -> Self {
        let restore = |world: &World, entity: Option<Entity>, saved: Option<&Value>| {
            if let Some(entity) = entity {
                give(&mut world.write_storage(), entity, or_default::<C>(saved));
            }
        };
        Self { restore, ..Self::component::<C>(name) }
    }

    fn fate() -> Self {
        Self {
            name: "fate",
            save: |world, entity| {
                Value::serialized(&world.fetch::<Party>().0.iter().find(|it| Some(it.player.entity) == entity)?.fate)
                    .ok()
            },
            restore: |world, entity, saved| {
                if let Some(member) =
                    world.fetch_mut::<Party>().0.iter_mut().find(|it| Some(it.player.entity) == entity)
                {
                    member.fate = or_default(saved);
                }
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
                    *world.fetch_mut::<R>() = or_default(saved);
                }
            },
        }
    }
}

fn or_default<T: Default + DeserializeOwned>(saved: Option<&Value>) -> T {
    saved.and_then(|saved| saved.deserialized().ok()).unwrap_or_default()
}
