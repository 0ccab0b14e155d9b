//! The area that a creature can see. The server uses it to decide attacks, and the renderer draws it.

use super::Terrain;
use crate::grid::{Patch, Point, Studs, Tile};

pub struct CreatureSight {
    eye: Point,
    reach: Studs,
    in_view: Patch,
}

impl CreatureSight {
    pub fn new(terrain: &Terrain, eye: Point, reach: Studs) -> Self {
        Self { eye, reach, in_view: terrain.clearings().cast(eye.tile(), &Patch::within(reach + Studs::TILE)) }
    }

    /// Whether it can see this point. Anything that blocks a lantern's light also blocks its sight.
    pub fn covers(&self, at: Point) -> bool {
        at.is_within(self.reach, self.eye) && self.has_in_view(at.tile())
    }

    /// Whether nothing stands between it and a tile that is about within its reach.
    pub fn has_in_view(&self, tile: Tile) -> bool {
        self.in_view.contains(self.eye.tile(), tile)
    }
}
