//! Rushes at noises.

use crate::server::prelude::*;

tags! { IsListener }

#[derive(Clone)]
pub struct Listener;

impl Species for Listener {
    fn new(_: &Tuning) -> Self {
        Self
    }

    fn born(&self, newborn: &Newborn) {
        newborn.give(IsListener);
    }
}

impl<'a> System<'a> for Listener {
    type SystemData = Turns<'a, IsListener>;

    fn run(&mut self, _: Self::SystemData) {}
}
