//! Lets a system skip a tick cheaply. Most systems have nothing to do in most ticks, and fetching storages is slow.

use specs::prelude::*;

/// `SystemData` that is only fetched in the ticks that need it.
pub trait Skippable<'a>: SystemData<'a> {
    /// The small amount of data that `is_due` needs.
    type Check: SystemData<'a>;

    fn is_due(check: Self::Check) -> bool;
}

/// The data, or `None` in a tick that does not need it. It still declares everything that it may read and write.
pub struct IfDue<Data>(pub Option<Data>);

impl<'a, Data: Skippable<'a>> SystemData<'a> for IfDue<Data> {
    fn setup(world: &mut World) {
        <(Data::Check, Data)>::setup(world);
    }

    fn fetch(world: &'a World) -> Self {
        Self(Data::is_due(Data::Check::fetch(world)).then(|| Data::fetch(world)))
    }

    fn reads() -> Vec<ResourceId> {
        <(Data::Check, Data)>::reads()
    }

    fn writes() -> Vec<ResourceId> {
        Data::writes()
    }
}
