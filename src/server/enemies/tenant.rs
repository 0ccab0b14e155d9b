//! Lives in a hollow log.

use crate::server::prelude::*;

tags! { IsTenant }

#[derive(Clone)]
pub struct Tenant;

impl Species for Tenant {
    fn new(_: &Tuning) -> Self {
        Self
    }

    fn born(&self, newborn: &Newborn) {
        newborn.give(IsTenant);
    }
}

impl<'a> System<'a> for Tenant {
    type SystemData = Turns<'a, IsTenant>;

    fn run(&mut self, _: Self::SystemData) {}
}
