//! Strikes whatever moves while it stares.

use crate::server::prelude::*;

tags! { IsOwl }

#[derive(Clone)]
pub struct Owl;

impl Species for Owl {
    fn new(_: &Tuning) -> Self {
        Self
    }

    fn born(&self, newborn: &Newborn) {
        newborn.give(IsOwl);
    }
}

impl<'a> System<'a> for Owl {
    type SystemData = Turns<'a, IsOwl>;

    fn run(&mut self, _: Self::SystemData) {}
}
