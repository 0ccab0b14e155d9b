//! Walks your own track behind you.

use crate::server::prelude::*;

tags! { IsEcho }

#[derive(Clone)]
pub struct Echo;

impl Species for Echo {
    fn new(_: &Tuning) -> Self {
        Self
    }

    fn born(&self, newborn: &Newborn) {
        newborn.give(IsEcho);
    }
}

impl<'a> System<'a> for Echo {
    type SystemData = Turns<'a, IsEcho>;

    fn run(&mut self, _: Self::SystemData) {}
}
