//! What the screens leave for the app to pass on, to the terminal or to the user when the program ends.

use std::time::Duration;

use woodlands_game::protocol::Bye;

#[derive(Default)]
pub struct UiOutbox {
    /// The last warning, and until when it shows.
    pub warning: Option<(String, Duration)>,
    /// Text for the terminal's clipboard.
    pub to_copy: Option<String>,
    /// A line to share for each finished daily night. They are printed on exit.
    pub to_share: Vec<String>,
    /// Why a party ended, if the program ends with it.
    pub bye: Option<Bye>,
}
