//! What a camp page asks the play screen to do after an input.

use crate::protocol::Action;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CampWish {
    Nothing,
    Do(Action),
    DoAndGo(Action),
    /// Switches between the fire and the map.
    Turn,
    Go,
}
