//! What the pages of a camp answer with.

use crate::protocol::Action;

/// What an input asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CampWish {
    Nothing,
    Do(Action),
    /// The same, and back to the woods.
    DoAndGo(Action),
    /// The other of the two pages.
    Turn,
    Go,
}
