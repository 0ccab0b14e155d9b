//! Does as you do, east for west.

use crate::server::prelude::*;

tags! { IsFetch }

#[derive(Clone)]
pub struct Fetch;

impl Species for Fetch {
    fn new(_: &Tuning) -> Self {
        Self
    }

    fn born(&self, newborn: &Newborn) {
        newborn.give(IsFetch);
    }
}

impl<'a> System<'a> for Fetch {
    type SystemData = Turns<'a, IsFetch>;

    fn run(&mut self, _: Self::SystemData) {}
}
