//! Most systems have nothing to do in most ticks, and find that out before they pay for their storages.

use specs::prelude::*;

/// `SystemData` that is only worth fetching now and then.
pub trait Occasional<'a>: SystemData<'a> {
    /// The little that it takes to tell.
    type Sign: SystemData<'a>;

    fn is_due(sign: Self::Sign) -> bool;
}

/// The data, in the ticks in which it is due. It declares all that it may read and write.
pub struct IfDue<Data>(pub Option<Data>);

impl<'a, Data: Occasional<'a>> SystemData<'a> for IfDue<Data> {
    fn setup(world: &mut World) {
        <(Data::Sign, Data)>::setup(world);
    }

    fn fetch(world: &'a World) -> Self {
        Self(Data::is_due(Data::Sign::fetch(world)).then(|| Data::fetch(world)))
    }

    fn reads() -> Vec<ResourceId> {
        <(Data::Sign, Data)>::reads()
    }

    fn writes() -> Vec<ResourceId> {
        Data::writes()
    }
}
