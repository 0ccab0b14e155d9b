//! Macros and helpers for declaring and inserting components.

use specs::{Component, Entity, WriteStorage};
pub(crate) use woodlands_core::components;

/// Declares components that hold nothing.
macro_rules! tags {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Default)]
        pub struct $name;
        impl specs::Component for $name { type Storage = specs::NullStorage<Self>; }
    )*};
}
pub(crate) use tags;

/// Adds or replaces a component. The only possible error is a deleted entity, which is ignored.
pub fn insert<C: Component>(storage: &mut WriteStorage<C>, entity: Entity, component: C) {
    storage.insert(entity, component).ok();
}
