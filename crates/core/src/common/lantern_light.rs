//! Computes the light that a player casts. Server and client both use this, so they agree on what is seen.

use serde::{Deserialize, Serialize};

use super::{Stats, Terrain};
use crate::grid::{Heading, Patch, Point, Studs, Tile};

/// A cone of light. Shadows are cast again only when its tile changes, so turning is very cheap.
#[derive(Clone, Debug, Default)]
pub struct Lantern {
    at: Point,
    /// `None` while the player observes nothing.
    gaze: Option<Heading>,
    lens: Option<Lens>,
    /// Where it points, while its shutter is closed.
    shut: Option<Heading>,
    /// Three discs: the cone's reach, the halo, and the larger of the two.
    discs: [Patch; 3],
    in_view: Patch,
    /// The version of the terrain that cast its shadows.
    terrain_version: u32,
    beam: Patch,
    lit: Patch,
}

/// The shape of a light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lens {
    pub cone: i32,
    pub reach: Studs,
    pub halo: Studs,
    pub mirror: bool,
}

impl Lens {
    pub fn of(stats: &Stats) -> Self {
        Self { cone: stats.cone, reach: stats.reach, halo: stats.halo, mirror: stats.mirror }
    }

    /// Clamps the values so that rendering cannot overflow. The same tiles are lit.
    pub fn clamped(self) -> Self {
        let [reach, halo] = [self.reach, self.halo].map(|it| it.clamp(Studs(0), Studs::whole(10_000)));
        Self { cone: self.cone.clamp(0, 360), reach, halo, ..self }
    }
}

impl Lantern {
    /// Moves and turns a lantern that may be shut. The halo does not come from the lantern, so it stays on.
    pub fn update(&mut self, lens: Lens, terrain: &Terrain, at: Point, gaze: Heading, is_shut: bool) -> bool {
        let has_changed = match is_shut {
            false => self.cast(lens, terrain, at, Some(gaze)),
            true if lens.halo == Studs(0) => self.cast(lens, terrain, at, None),
            true => self.cast(Lens { halo: lens.halo, ..Lens::default() }, terrain, at, Some(gaze)),
        };
        self.shut = is_shut.then_some(gaze);
        has_changed
    }

    /// Moves and turns the light. Returns whether the lit tiles may have changed.
    pub fn cast(&mut self, lens: Lens, terrain: &Terrain, at: Point, gaze: Option<Heading>) -> bool {
        let reshaped = self.lens != Some(lens);
        let moved = reshaped || at.tile() != self.at.tile() || terrain.version() != self.terrain_version;
        let turned = reshaped || gaze != self.gaze;
        self.at = at;
        self.gaze = gaze;
        self.lens = Some(lens);
        self.shut = None;
        self.terrain_version = terrain.version();
        if reshaped {
            self.discs = [lens.reach, lens.halo, lens.reach.max(lens.halo)].map(Patch::within);
        }
        if moved {
            self.in_view = terrain.clearings().cast(at.tile(), &self.discs[2]);
        }
        if turned {
            self.beam = gaze.map_or_else(Patch::default, |gaze| self.beam(gaze, lens));
        }
        if moved || turned {
            self.lit = self.in_view & self.beam;
        }
        moved || turned
    }

    fn beam(&self, gaze: Heading, lens: Lens) -> Patch {
        let mut wedge = Patch::wedge(gaze, lens.cone);
        if lens.mirror {
            wedge = wedge | Patch::wedge(gaze.reversed(), lens.cone);
        }
        wedge & self.discs[0] | self.discs[1]
    }

    pub fn at(&self) -> Point {
        self.at
    }

    pub fn gaze(&self) -> Option<Heading> {
        self.gaze
    }

    pub fn is_shut(&self) -> bool {
        self.shut.is_some()
    }

    /// Where it points, lit or shut.
    pub fn heading(&self) -> Option<Heading> {
        self.gaze.or(self.shut)
    }

    pub fn lens(&self) -> Lens {
        self.lens.unwrap_or_default()
    }

    #[inline]
    pub fn tile(&self) -> Tile {
        self.at.tile()
    }

    /// The lit tiles, around [`Self::tile`].
    pub fn lit(&self) -> &Patch {
        &self.lit
    }

    /// The tiles that would be lit by turning to them, around [`Self::tile`].
    pub fn in_view(&self) -> &Patch {
        &self.in_view
    }

    #[inline]
    pub fn lights(&self, tile: Tile) -> bool {
        self.lit.contains(self.tile(), tile)
    }

    /// Whether a creature at this point is observed. Its tile must be lit. On the player's own tile, it must also not
    /// be behind them.
    pub fn shows(&self, creature: Point) -> bool {
        let is_all_round = || self.lens.is_some_and(|lens| lens.mirror || lens.cone >= 360 || lens.halo > Studs(0));
        let is_in_front = || self.gaze.is_some_and(|gaze| gaze.vector().dot(creature - self.at) >= 0);
        self.lights(creature.tile()) && (creature.tile() != self.tile() || is_in_front() || is_all_round())
    }
}
