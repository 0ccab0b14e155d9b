//! Swarm to an open lantern, and smother it.

use crate::server::prelude::*;

tags! { IsMoths }

#[derive(Clone)]
pub struct Moths;

impl Species for Moths {
    fn new(_: &Tuning) -> Self {
        Self
    }

    fn born(&self, newborn: &Newborn) {
        newborn.give(IsMoths);
    }
}

impl<'a> System<'a> for Moths {
    type SystemData = Turns<'a, IsMoths>;

    fn run(&mut self, _: Self::SystemData) {}
}
