//! What a creature with eyes of its own can see. The server strikes by it, and the picture draws it.

use super::Terrain;
use crate::grid::{Patch, Point, Studs};

pub struct Stare {
    eye: Point,
    reach: Studs,
    in_view: Patch,
}

impl Stare {
    pub fn new(terrain: &Terrain, eye: Point, reach: Studs) -> Self {
        Self { eye, reach, in_view: terrain.clearings().cast(eye.tile(), &Patch::within(reach + Studs::TILE)) }
    }

    /// Whatever stops a lantern's light casts a shadow in it.
    pub fn covers(&self, at: Point) -> bool {
        at.is_within(self.reach, self.eye) && self.in_view.contains(self.eye.tile(), at.tile())
    }
}
