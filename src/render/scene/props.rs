//! The props of a scene, each as it was last seen. A gate's own tiles are part of the ground.

use crate::grid::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PropShape<'a> {
    Brazier,
    Lever,
    Plate,
    Note,
    /// One end of a gate. A gate that moves unseen has none, because it must pass for plain woods.
    GatePost,
    /// With the name of its drawing.
    Figure(&'a str),
}

#[derive(Clone, Copy, Debug)]
pub struct PropFigure<'a> {
    pub at: Point,
    pub shape: PropShape<'a>,
    /// Lit, pulled, pressed, read or open.
    pub is_on: bool,
    /// If not, it is only remembered.
    pub is_lit: bool,
    /// `Interact` would work it now.
    pub is_in_reach: bool,
    /// From 1, as it is seen to change, to 0.
    pub change: f32,
}
