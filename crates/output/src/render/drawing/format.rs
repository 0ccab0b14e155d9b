//! What a file in `data/drawings/` holds. Lengths are in tiles, with y upwards from the figure's feet.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::notation::{Paths, Placement, Placements};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Drawing {
    pub(super) inks: BTreeMap<String, String>,
    /// A parent comes before its children.
    pub(super) joints: Placements,
    /// Parts that `Use` draws by name.
    pub(super) pieces: BTreeMap<String, Vec<Part>>,
    /// From back to front.
    pub(super) parts: Vec<Part>,
    /// A key may be several names, with spaces between them.
    pub(super) poses: BTreeMap<String, Pose>,
    /// The middle of its close-up, and as `size` the height that this shows.
    pub(super) close_up: Option<Placement>,
}

/// The first text of a shape is its ink.
#[derive(Debug, Deserialize)]
pub enum Part {
    /// A curve that tapers from radius to radius. One point makes a ball.
    Stroke(String, Paths),
    /// A stroke with a corner at every point.
    Line(String, Paths),
    /// The inside of a closed curve.
    Fill(String, Paths),
    /// A fill with a corner at every point.
    Polygon(String, Paths),
    /// A fill of which only the right half is given.
    Symmetric(String, Paths),
    /// A light with a halo at each point.
    Glow(String, Paths),
    /// Placed pixels, centred on a point. Each letter names an ink.
    Dots(Paths, Vec<String>),
    On(Placement, Vec<Part>),
    /// The parts and their reflection, in which the joint `hand` becomes `hand'` if there is one.
    Mirror(Vec<Part>),
    /// Copies, each placed on the one before.
    Repeat(u16, Placement, Vec<Part>),
    /// Upright copies along a path, sized by its radius. The placement is the most by which they vary.
    Scatter(u16, Paths, Placement, Vec<Part>),
    /// A scatter whose copies turn with the path, and stand on its left side.
    Along(u16, Paths, Placement, Vec<Part>),
    OneOf(Vec<Part>),
    /// Shows in any of these poses.
    When(String, Vec<Part>),
    Unless(String, Vec<Part>),
    /// Shows only at the sizes of block cells.
    Small(Vec<Part>),
    Large(Vec<Part>),
    /// Shows only from so many pixels a tile.
    Above(f32, Vec<Part>),
    Use(String),
    /// Another drawing, in this one's poses and some more.
    Include(String, String),
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pose {
    /// Other poses that it includes.
    pub like: String,
    pub moves: Placements,
    /// The seconds of its cycle.
    pub cycle: f32,
    /// Moves that go to and fro in each cycle.
    pub swings: Placements,
    /// Moves that hold at its start, and are gone after `settles` seconds.
    pub starts: Placements,
    pub settles: f32,
}

impl Drawing {
    pub(super) fn poses_named(&self, name: &str) -> impl Iterator<Item = &Pose> {
        self.poses.iter().filter(move |(names, _)| names.split(' ').any(|own| own == name)).map(|(_, pose)| pose)
    }
}
