//! Shines like a flask of oil.

use crate::server::prelude::*;

tags! { IsWisp }

#[derive(Clone)]
pub struct Wisp;

impl Species for Wisp {
    fn new(_: &Tuning) -> Self {
        Self
    }

    fn born(&self, newborn: &Newborn) {
        newborn.give(IsWisp);
    }
}

impl<'a> System<'a> for Wisp {
    type SystemData = Turns<'a, IsWisp>;

    fn run(&mut self, _: Self::SystemData) {}
}
