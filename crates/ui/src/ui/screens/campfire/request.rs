//! What a camp page asks the play screen to do after an input.

use woodlands_game::protocol::Action;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CampRequest {
    Nothing,
    Do(Action),
    DoAndClose(Action),
    /// Switches between the fire and the map.
    SwitchPage,
    Close,
    /// Opens the chat line.
    Chat,
}
