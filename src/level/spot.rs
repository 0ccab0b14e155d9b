//! Says which part of a level a finding is about, so that the editor can go there.

use super::Plan;
use crate::grid::Tile;
use crate::parse::PathStep::{Character, Field, Item};
use crate::parse::ValuePath;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub leg: usize,
    pub chunk: Option<usize>,
    /// Counted from the chunk's corner. It may lie outside the chunk, if that is the mistake.
    pub tile: Option<Tile>,
    /// An index into the level's `rules`.
    pub rule: Option<usize>,
}

impl Spot {
    pub fn of(plan: &Plan, path: &ValuePath) -> Self {
        let (leg, steps) = match path.steps() {
            [Field("rules"), Item(rule), ..] => return Self { rule: Some(*rule), ..Self::default() },
            [Field("legs"), Item(listed), rest @ ..] => (listed + 1, rest),
            steps => (0, steps),
        };
        let [Field("chunks"), Item(index), within @ ..] = steps else { return Self { leg, ..Self::default() } };
        let tile = plan.leg(leg).chunks.get(*index).and_then(|chunk| match *within {
            [Field("rows"), Item(row), Character(col)] => Some(Tile::new(col as i32, row as i32)),
            [Field("enemies"), Item(nth), Field("patrol"), Item(stop)] => {
                chunk.enemies.get(nth)?.patrol.get(stop).copied()
            }
            [Field("enemies"), Item(nth), ..] => Some(chunk.enemies.get(nth)?.at),
            [Field("items"), Item(nth), ..] => Some(chunk.items.get(nth)?.at),
            [Field("shrines"), Item(nth), ..] => Some(chunk.shrines.get(nth)?.at),
            [Field("signs"), Item(nth), ..] => Some(chunk.signs.get(nth)?.at),
            [Field("props"), Item(nth), Field("to")] => Some(chunk.props.get(nth)?.corners().1),
            [Field("props"), Item(nth), ..] => Some(chunk.props.get(nth)?.corners().0),
            _ => None,
        });
        Self { leg, chunk: Some(*index), tile, rule: None }
    }
}
