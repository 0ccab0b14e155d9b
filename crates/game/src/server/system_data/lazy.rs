//! Fetches system data on first use. Each borrow from the world costs several atomic operations, and most go unused.

use std::cell::OnceCell;
use std::ops::{Deref, DerefMut};

use specs::prelude::*;

/// `SystemData` that is fetched when it is first used. It declares all that it may read and write.
pub struct Lazy<'a, Data> {
    world: &'a World,
    data: OnceCell<Data>,
}

pub type LazyRead<'a, C> = Lazy<'a, ReadStorage<'a, C>>;
pub type LazyWrite<'a, C> = Lazy<'a, WriteStorage<'a, C>>;

impl<'a, Data: SystemData<'a>> SystemData<'a> for Lazy<'a, Data> {
    fn setup(world: &mut World) {
        Data::setup(world);
    }

    fn fetch(world: &'a World) -> Self {
        Self { world, data: OnceCell::new() }
    }

    fn reads() -> Vec<ResourceId> {
        Data::reads()
    }

    fn writes() -> Vec<ResourceId> {
        Data::writes()
    }
}

impl<'a, Data: SystemData<'a>> Deref for Lazy<'a, Data> {
    type Target = Data;

    fn deref(&self) -> &Data {
        self.data.get_or_init(|| Data::fetch(self.world))
    }
}

impl<'a, Data: SystemData<'a>> DerefMut for Lazy<'a, Data> {
    fn deref_mut(&mut self) -> &mut Data {
        self.data.get_or_init(|| Data::fetch(self.world));
        self.data.get_mut().expect("it has just been fetched")
    }
}
