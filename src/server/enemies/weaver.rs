//! Strings a thread across the way.

use crate::server::prelude::*;

tags! { IsWeaver }

#[derive(Clone)]
pub struct Weaver;

impl Species for Weaver {
    fn new(_: &Tuning) -> Self {
        Self
    }

    fn born(&self, newborn: &Newborn) {
        newborn.give(IsWeaver);
    }
}

impl<'a> System<'a> for Weaver {
    type SystemData = Turns<'a, IsWeaver>;

    fn run(&mut self, _: Self::SystemData) {}
}
